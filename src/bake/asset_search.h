// Finds the art that game.toml and the levels use. The compiler checks these keys later, so a value of the wrong form
// is skipped here without a message. Pointers lead into the tree that was searched.
#pragma once

#include <vector>

#include "bake/layer.h"
#include "model/node.h"

namespace bestiary::baker {

// Returns the entries of a key whose value is a table, such as each screen of `screens`. The list is empty if the key
// is missing or is not a table.
const std::vector<Node>& entries_in(const Node& tree, std::string_view key);

// Returns the values of `floor`, `ceiling` and `sky` that are art, in game.toml or a level.
std::vector<const Node*> find_surface_art(const Node& tree);

// Returns the art of game.toml that is not in its legend: the icons, the panels, the particles' sprites, and what
// `find_surface_art` finds.
std::vector<const Node*> find_game_art(const Node& game);

}  // namespace bestiary::baker
