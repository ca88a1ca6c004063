// Holds the files that define creatures, both the game's own and the stock ones, and composes a creature from the files
// that its `like` leads to.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "bake/compose/composition.h"
#include "bake/game_files.h"

namespace bestiary::baker {

struct CreatureFile {
    std::string name;
    std::string path;
    std::optional<Node> tree;  // Empty if the file could not be read.
};

// A stock trait has its own name as a tag. It never becomes a kind, so a game is free to use that name for a value of a
// variable or for an object in a map.
bool is_stock_trait(const CreatureFile& file);

// One of the files that a creature inherits from.
struct Ancestor {
    const CreatureFile* file = nullptr;
    const CreatureFile* child = nullptr;  // The file whose `like` named it.
    bool is_in_trait = false;             // Whether it is a trait, or was reached through one.
};

struct ComposedCreature {
    Node tree;
    std::vector<Ancestor> ancestors;
};

class CreatureLibrary {
public:
    using Files = std::map<std::string, CreatureFile>;  // Keyed by the creature's name in lower case.

    CreatureLibrary(const GameFiles& files, const detail::AddedCreatures& added, Problems& problems);

    const Files& own() const { return own_; }
    const Files& stock() const { return stock_; }
    std::vector<std::string> names() const;

    // Tells whether one of the game's files serves as a trait, only as a parent of traits, or as a parent whose sprite
    // has `{kind}`. Such a file may not work alone, so it becomes a kind only if it is placed or spawned.
    bool is_only_trait(const CreatureFile& file) const { return only_traits_.contains(&file); }
    // Returns nothing if the file could not be read. Errors in its states go to `state_problems`.
    std::optional<ComposedCreature> compose(const CreatureFile& file, Problems& state_problems);

private:
    // The state of one call of `compose`.
    struct Work {
        Composition composition;
        std::vector<Ancestor> ancestors;
    };

    Files read_folder(const GameFiles& files, std::string_view prefix, const detail::AddedCreatures& added);
    void find_traits();
    void find_parents_without_art();
    const CreatureFile* find_parent(const std::string& name, const Node& like, const CreatureFile& child) const;
    const CreatureFile* checked_parent(const Node& like, const CreatureFile& child);
    std::optional<Node> resolve(const CreatureFile& file, bool is_in_trait, Work& work);
    std::optional<Node> inherited_sprite(const Node& like, const CreatureFile& child);
    void add_trait_tags(ComposedCreature& creature) const;

    Problems& problems_;
    Files own_;
    Files stock_;
    std::set<const CreatureFile*> traits_;  // The files that some `like` lists after its base.
    std::set<const CreatureFile*> only_traits_;
    std::map<const Node*, std::optional<std::string>> misspelt_likes_;  // The name that each probably meant.
    std::vector<const CreatureFile*> open_files_;  // The files that are being resolved, to detect a cycle.
    // The sprite of each creature that a `sprite.like` has named. It is empty if the creature is incomplete, and has
    // no key if the creature has no sprite. Without this cache, the work could double at each level of inheritance.
    std::map<const CreatureFile*, std::optional<Node>> sprites_;
};

}  // namespace bestiary::baker
