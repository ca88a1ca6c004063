// What an object's fields make of its creature: first values for variables, and changes to its other keys.
#pragma once

#include "bake/level/map_bake.h"

namespace bestiary {

// With its place in the map's file, and a path made one from the game's folder.
Node placed_field(const MapField& field, const MapBake& map);

// The entry of the tree's `vars`, or the built-in variable, that a field's name means. For a built-in one it is made
// up.
std::optional<Node> variable_for(const std::string& field, const Node& tree);
// As the variable's type, where an editor holds a number or a flag as text.
Node as_value_of(const Node& variable, Node value);

// A table that holds only this key of a creature, if it is one.
std::optional<Node> as_creature_key(Node value);

}  // namespace bestiary
