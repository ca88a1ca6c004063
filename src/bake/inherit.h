// Reads the definitions of the game, its levels and its creatures, and resolves inheritance: each definition is merged
// over the parent that its key `like` names. missing_parent.h explains what happens if the parent cannot be found.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bake/game_files.h"
#include "model/package.h"

namespace bestiary::baker {

// Merges `over` onto `base`. Tables are merged key by key. A list replaces the inherited list, except that its first
// item "..." is replaced by the inherited items. Any other value replaces the inherited one.
Node merged(Node base, Node over);

// Reads game.toml, and merges it over the stock (built-in) game.toml, and for a first-person game also over the stock
// first-person.toml. A game with no game.toml gets the stock one. Returns nothing after an error.
std::optional<Node> read_game_tree(const GameFiles& files, Problems& problems);

// Reads one item of `levels`, which is the path of a map, the path of a TOML file, or a table. The result is an empty
// table if the item cannot be read.
Node read_level_tree(const Node& item, const GameFiles& files, Problems& problems);

// The definitions of a game's kinds of creature, with inheritance resolved. A kind's index here is its index in
// Package::creatures, except for a variant: see `add_variant`.
class CreatureTrees {
public:
    CreatureTrees(const GameFiles& files, const detail::AddedCreatures& added, Problems& problems);

    // Returns a kind's index, or reports an unknown name. A stock creature is added to the game when it is first named.
    std::optional<std::uint32_t> find(const Located& name);
    // Looks up one of the game's own creatures by a name from a map editor, ignoring case and separators. It reports
    // nothing.
    std::optional<std::uint32_t> find_own(const std::string& name) const;
    // Looks up a stock creature by name, and adds it to the game if it is found. It reports nothing.
    std::optional<std::uint32_t> find_stock(const std::string& name);
    std::vector<std::string> names() const;
    const Node& tree(std::uint32_t kind) const {
        return kind < first_variant ? merged_[kind] : variants_[kind - first_variant];
    }

    // Returns the index of a variant of a kind, which has each table of `changes` merged over it. The index is
    // temporary, and `take` replaces it. If the variants pass a limit, it returns `kind` itself.
    std::uint32_t add_variant(std::uint32_t kind, std::vector<Node> changes, const Place& place);
    // Adds each stock creature that a rule of the game, of a level or of any creature might spawn.
    void add_spawned(const Node& game, const std::vector<Level>& levels);
    // Returns all the definitions, and gives the variants in `levels` their final indexes. A creature whose file is
    // broken is an empty table, so that using its name causes no second error.
    std::vector<Node> take(std::vector<Level>& levels);
    // Tells whether any creature's definition could not be read.
    bool has_broken() const { return has_broken_; }

private:
    static constexpr std::uint32_t first_variant = limits::kinds;  // The temporary indexes of variants start here.

    struct File {
        std::string name;
        std::string path;
        std::optional<Node> tree;
    };
    using Files = std::map<std::string, File>;  // Keyed by the creature's name in lower case.

    Files read_folder(const GameFiles& files, std::string_view prefix, const detail::AddedCreatures& added);
    std::optional<Node> resolve(const File& file, const std::vector<const File*>& descendants);
    std::optional<Node> resolve_parent(const Node& like, const File& file, std::vector<const File*> descendants);
    const File* find_parent(const std::string& name, const Node& like, const File& child_file) const;
    void add(const File& file);

    Problems& problems_;
    std::map<const File*, std::optional<Node>> parents_;  // Caches the resolved parents that have a `sprite.like`.
    Files own_;
    Files stock_;
    std::deque<Node> merged_;
    std::map<std::string, std::uint32_t> own_by_loose_name_;
    std::deque<Node> variants_;
    std::map<std::string, std::uint32_t> variants_by_changes_;
    std::int64_t bytes_ = 0;  // The approximate memory use of all the trees, which is limited.
    bool has_broken_ = false;
};

}  // namespace bestiary::baker
