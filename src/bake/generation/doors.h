// Finds a room's doors, which are the openings in its border. They need no markup.
#pragma once

#include "bake/layer.h"
#include "language/keys/asset_keys.h"

namespace bestiary::baker {

// Returns the doors of a room. One can walk inside the room from each of them to every other, whichever are walled up.
// If that is not so, or the room has no wall to close a door with, it returns an error that names no file, and whose
// line is the row of the map, counted from 1.
Result<std::vector<Door>> find_doors(const Level& map, const std::vector<Tile>& tiles, const DisplayDef& display);

// Describes a door, as in "a door of 2 tiles on the left".
std::string describe_door(const Door& door);

}  // namespace bestiary::baker
