// Reads game.toml, the levels' and the creatures' files, and merges into each what it is `like`.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bake/game_files.h"
#include "model/package.h"

namespace bestiary::baker {

// Tables merge key by key. A list replaces the inherited one, whose items go where it says "...".
Node merged(Node base, Node over);

// Over the stock one.
std::optional<Node> read_game_tree(const GameFiles& files, Problems& problems);

// An item of `levels`: a map's path, a TOML file's, or a table. It is empty if it cannot be read. Here and for
// creatures, missing_parent.h says what happens when `like` leads nowhere.
Node read_level_tree(const Node& item, const GameFiles& files, Problems& problems);

class CreatureTrees {
public:
    CreatureTrees(const GameFiles& files, const detail::AddedCreatures& added, Problems& problems);

    // The kind's index. A stock creature becomes one of the game's when it is first named.
    std::optional<std::uint32_t> find(const Located& name);
    // These two take a name as an editor may spell it, and report nothing.
    std::optional<std::uint32_t> find_own(const std::string& name) const;
    std::optional<std::uint32_t> find_stock(const std::string& name);
    std::vector<std::string> names() const;
    const Node& tree(std::uint32_t kind) const {
        return kind < first_changed ? merged_[kind] : changed_[kind - first_changed];
    }

    // A kind like this one, with each table merged over it. Its number holds only until `take`.
    std::uint32_t changed(std::uint32_t kind, std::vector<Node> changes, const Place& place);
    // Adds the stock creatures that these, or any creature, can spawn.
    void add_spawned(const Node& game, const std::vector<Level>& levels);
    // One whose file is broken is an empty table, so that naming it is no second mistake. The levels' changed kinds
    // get their last numbers.
    std::vector<Node> take(std::vector<Level>& levels);
    bool has_broken() const { return has_broken_; }

private:
    static constexpr std::uint32_t first_changed = limits::kinds;

    struct File {
        std::string name;
        std::string path;
        std::optional<Node> tree;
    };
    using Files = std::map<std::string, File>;  // By name, in lower case.

    Files read_folder(const GameFiles& files, std::string_view prefix, const detail::AddedCreatures& added);
    std::optional<Node> resolve(const File& file, const std::vector<const File*>& heirs);
    std::optional<Node> resolve_parent(const Node& like, const File& file, std::vector<const File*> heirs);
    const File* find_parent(const std::string& name, const Node& like, const File& heir) const;
    void add(const File& file);

    Problems& problems_;
    std::map<const File*, std::optional<Node>> parents_;  // Those that have a `sprite.like` of their own.
    Files own_;
    Files stock_;
    std::deque<Node> merged_;
    std::map<std::string, std::uint32_t> own_by_loose_name_;
    std::deque<Node> changed_;
    std::map<std::string, std::uint32_t> changed_by_changes_;
    std::int64_t bytes_ = 0;
    bool has_broken_ = false;
};

}  // namespace bestiary::baker
