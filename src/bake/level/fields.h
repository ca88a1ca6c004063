// What a map's fields make of its level and its creatures: initial values for variables, and changes to other keys.
#pragma once

#include "bake/level/map_bake.h"

namespace bestiary::baker {

// Gives this place to the node and to all that it holds.
void set_place(Node& node, const Place& place);
// The warning for a property that does not fit.
std::string left_out_message(const std::string& key, const std::string& reason);

// With its place in the map's file, and a path made one from the game's folder.
Node placed_field(const MapField& field, const MapBake& map);
// The value itself, or the first item of a list. It warns if other items are lost.
Node single_value(const MapField& field, Node value, const MapBake& map);

// The entry of the tree's `vars`, or the built-in variable, that a field's name means. For a built-in one it is made
// up.
std::optional<Node> variable_for(const std::string& field, const Node& tree);
// Whether the variable, as `variable_for` gives it, holds a point.
bool holds_point(const Node& variable);
// As the variable's type, where an editor holds a number or a flag as text, or gives a list for a single value.
Node as_value_of(const Node& variable, const MapField& field, Node value, const MapBake& map);
// A point as a variable takes it, under the key and at the place of `like`.
Node point_node(Vec2 point, const Node& like);

// A table that holds only this key of a creature, if it is one.
std::optional<Node> as_creature_key(Node value);

// Merges the map's own properties into its level's definition: `music`, `background`, and values for its `vars`.
void take_level_fields(const MapBake& map, Node& tree);

}  // namespace bestiary::baker
