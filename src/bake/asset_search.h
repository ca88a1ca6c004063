// Finds the art and the HUD texts that game.toml and the levels use. The compiler checks these keys later, so a value
// of the wrong form is skipped here without a message. Pointers lead into the tree that was searched.
#pragma once

#include <vector>

#include "bake/layer.h"
#include "model/node.h"

namespace bestiary::baker {

// Returns the entries of a key whose value is a table, such as each screen of `screens`.
const std::vector<Node>& entries_in(const Node& tree, std::string_view key);

// Returns the table of each element of the HUD, and of each screen's `show` and `menu`.
std::vector<const Node*> find_elements(const Node& game);

// Returns the values of `floor`, `ceiling` and `sky` that are art, in game.toml or a level.
std::vector<const Node*> find_surface_art(const Node& tree);

// Returns the icons, the particles' sprites and the surface art of game.toml.
std::vector<const Node*> find_game_art(const Node& game);

}  // namespace bestiary::baker
