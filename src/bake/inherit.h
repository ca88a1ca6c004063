// Reads game.toml, the levels' and the creatures' files, and merges into each what it is `like`.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bake/game_files.h"
#include "content/node.h"

namespace bestiary {

// Over the stock one.
std::optional<Node> read_game_tree(const GameFiles& files, Problems& problems);

// An item of `levels`: a map's path, a TOML file's, or a table. Empty after a mistake.
Node read_level_tree(const Node& item, const GameFiles& files, Problems& problems);

class CreatureTrees {
public:
    CreatureTrees(const GameFiles& files, Problems& problems);

    // The kind's index. A stock creature becomes one of the game's when it is first named.
    std::optional<std::uint32_t> find(const Located& name);
    // Adds the stock creatures that these, or any creature, can spawn.
    void add_spawned(const std::vector<const Node*>& trees);
    // One whose file is broken is an empty table, so that naming it is no second mistake.
    std::vector<Node> take() { return std::move(merged_); }
    bool has_broken() const { return has_broken_; }

private:
    struct File {
        std::string name;
        std::optional<Node> tree;
    };
    using Files = std::map<std::string, File>;  // By name, in lower case.

    Files read_folder(const GameFiles& files, std::string_view prefix);
    std::optional<Node> resolve(const File& file, std::vector<const File*>& heirs);
    const File* find_parent(const Node& like, const File& heir);
    std::vector<std::string> names() const;
    void add(const File& file);

    Problems& problems_;
    Files own_;
    Files stock_;
    std::vector<Node> merged_;
    std::int64_t bytes_ = 0;
    bool has_broken_ = false;
};

}  // namespace bestiary
