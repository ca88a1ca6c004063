// Converts the custom properties of a map and its objects, which LDtk calls fields, into initial values of variables
// and changes to keys.
#pragma once

#include "bake/level/map_bake.h"

namespace bestiary::baker {

// Sets the source location of a node and of all its descendants.
void set_place(Node& node, const Place& place);
// Returns the warning for a property that is ignored because it is invalid.
std::string left_out_message(const std::string& key, const std::string& reason);

// Returns a field's value, located in the map's file. A path is made relative to the game's folder.
Node placed_field(const MapField& field, const MapBake& map);
// Returns the value, or its first item if the field is a list. It warns if that drops other items.
Node single_value(const MapField& field, Node value, const MapBake& map);

// Returns the entry of the definition's `vars` that a field's name refers to. For a built-in variable, it makes up an
// entry with no source location. Returns nothing if the name is neither.
std::optional<Node> variable_for(const std::string& field, const Node& tree);
// Tells whether a variable that `variable_for` has returned holds a point.
bool holds_point(const Node& variable);
// Converts a field's value to the variable's type. An editor may store a number or a boolean as text, or a single value
// as a list.
Node as_value_of(const Node& variable, const MapField& field, Node value, const MapBake& map);
// Returns the list [x, y], with the key and the source location of `like`.
Node point_node(Vec2 point, const Node& like);

// If the value's key, such as "body.speed", is a key of a creature, this returns a definition that sets only that key.
// Only the part before the first dot is checked, and `like`, `format` and `vars` are refused.
std::optional<Node> as_creature_key(Node value);

// Tells whether a field is `light`, or one of its keys.
bool is_light_field(const MapField& field);

// Merges the map's own properties into its level's definition: `title`, `music`, `background`, `ambient`, `vignette`,
// the keys of `grading`, and values for its `vars`. The map's background colour is used if neither the level nor the
// game sets `background`.
void take_level_fields(const MapBake& map, Node& tree);

}  // namespace bestiary::baker
