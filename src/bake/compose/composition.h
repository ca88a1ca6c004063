// Builds one definition out of the files that its `like` leads to. The caller finds those files, since a creature names
// them and a level gives their paths. This class merges them, and expands and checks what they say about states.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "bake/layer.h"
#include "language/keys/keys.h"

namespace bestiary::baker {

// What one file gets from the files that its `like` lists.
struct Inheritance {
    Node tree;                 // The base, with the traits laid over it.
    std::vector<Node> traits;  // Each of those traits by itself.
};

class Composition {
public:
    explicit Composition(Problems& problems) : problems_(problems) {}

    // Tells whether a parent should be read. It is false for a file that has been applied already, so each file counts
    // once however many paths lead to it, and false after an error if there are too many files.
    bool is_new(const std::string& file, const Node& like);
    // Adds a parent to `inherited`, as the base or as a trait. `parent` is empty if it could not be read.
    void add_parent(Inheritance& inherited, std::optional<Node> parent, bool is_base);
    // Merges a file's own keys over all that it inherits.
    Node add_own_keys(Inheritance inherited, Node own);
    // Completes the definition, once the keys of its own file have been added.
    Node finish(Node tree);

private:
    void share_keys(Node& states, const std::vector<Node>& shared);
    void check_state_names(Node& states, const std::string& own_file);
    void check_start_exists(const Node& tree, const Node& states);
    void keep_start_state(Node& tree) const;

    Problems& problems_;
    std::set<std::string> files_;
    std::set<std::string> defined_states_;  // The states that some file defines under their own name.
    std::set<std::string> trait_states_;    // The states that a trait was the first to define.
    std::vector<Located> shared_names_;     // Each name in a key such as `states."idle, walk"`.
    std::int64_t shared_bytes_ = 0;
    bool is_incomplete_ = false;
};

}  // namespace bestiary::baker
