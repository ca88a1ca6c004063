// Decides which kinds of creature a game has, and holds their definitions with inheritance resolved.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bake/compose/creature_library.h"
#include "bake/compose/inherited_errors.h"
#include "model/package.h"

namespace bestiary::baker {

// The definitions of a game's kinds of creature, with inheritance resolved. A kind's index here is its index in
// Package::creatures, except for a variant: see `add_variant`.
class CreatureTrees {
public:
    CreatureTrees(const GameFiles& files, const detail::AddedCreatures& added, Problems& problems);

    // Returns a kind's index, or reports an unknown name. A stock creature or a trait is added to the game when it is
    // first named.
    std::optional<std::uint32_t> find(const Located& name);
    // Looks up one of the game's own creatures by a name from a map editor, ignoring case and separators. It reports
    // nothing.
    std::optional<std::uint32_t> find_own(const std::string& name);
    // Looks up a stock creature in the same way, and adds it to the game if it is found. It reports nothing.
    std::optional<std::uint32_t> find_stock(const std::string& name);
    // Returns the names that `find` accepts.
    std::vector<std::string> names() const;
    const Node& tree(std::uint32_t kind) const {
        return kind < first_variant ? merged_[kind] : variants_[kind - first_variant];
    }

    // Returns the kind for one creature of a map, which has each table of `changes` merged over its keys. If it has no
    // art, it wears `picture`, unless that has no directions. The first picture of a kind also serves those of its
    // creatures that rules spawn. Any other picture, or any change, makes a variant.
    std::uint32_t add_placed(std::uint32_t kind, std::vector<Node> changes, const Clip& picture, const Place& place);
    // Adds each stock creature or trait that a rule of the game, of a level or of any creature might spawn, except
    // those in `left_out`.
    void add_spawned(const Node& game, const Package& package, const std::set<std::string>& left_out);
    // Returns the kinds that have errors, and were added only because a variable or a table holds their name. Such a
    // name often means something else, as when an item is called like a trait. Call it after compiling.
    std::set<std::string> failed_guesses() const;
    // Returns all the definitions, and gives the variants in each map their final indexes. A creature whose file is
    // broken is an empty table, so that using its name causes no second error.
    std::vector<Node> take(Package& package);
    // Tells whether any creature's definition could not be read.
    bool has_broken() const { return has_broken_; }
    InheritedErrors& errors() { return errors_; }

private:
    static constexpr std::uint32_t first_variant = limits::kinds;  // The temporary indexes of variants start here.

    static constexpr std::size_t max_variants = limits::kinds / 4;

    void add(const CreatureFile& file);
    // Returns the index of a variant of a kind. The index is temporary, and `take` replaces it. Variants whose `look`
    // differs are kept apart. If the variants pass a limit, it returns `kind` itself.
    std::uint32_t add_variant(std::uint32_t kind, std::vector<Node> changes, const std::string& look,
                              const Place& place);
    void take_skins(std::vector<Node>& all, Package& package) const;

    Problems& problems_;
    CreatureLibrary library_;
    InheritedErrors errors_;
    std::deque<Node> merged_;
    std::map<std::string, std::uint32_t> indexes_;  // The positions in `merged_`, by name in lower case.
    std::map<std::string, std::string> own_by_loose_name_;
    std::set<std::string> guessed_;  // The kinds that were added though no rule spawns them by name.
    std::deque<Node> variants_;
    std::map<std::string, std::uint32_t> variants_by_changes_;
    std::map<std::uint32_t, Clip> pictures_;  // By kind, the picture that it wears if it has no art.
    std::int64_t bytes_ = 0;                  // The approximate memory use of all the trees, which is limited.
    bool has_broken_ = false;
};

}  // namespace bestiary::baker
