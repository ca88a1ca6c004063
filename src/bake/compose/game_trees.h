// Reads the definitions of the game and of its levels, and merges each over what it inherits. missing_parent.h explains
// what happens if a parent cannot be found.
#pragma once

#include <optional>

#include "bake/game_files.h"

namespace bestiary::baker {

// Reads and parses a TOML file. Messages call it by its path with `prefix` in front.
std::optional<Node> read_tree(const GameFiles& files, const std::string& path, std::string_view prefix,
                              Problems& problems);

// Reads game.toml, and merges it over the stock (built-in) game.toml, and over the stock first-person.toml,
// vertical-look.toml and dialogue.toml if the game needs them. A game with no game.toml gets the stock one. Returns
// nothing after an error.
std::optional<Node> read_game_tree(const GameFiles& files, Problems& problems);

// Reads one item of `levels`, which is the path of a map, the path of a TOML file, or a table. The result is an empty
// table if the item cannot be read.
Node read_level_tree(const Node& item, const GameFiles& files, Problems& problems);

}  // namespace bestiary::baker
