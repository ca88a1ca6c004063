// Finds out whether a pool of rooms can make a level, by generating some.
#pragma once

#include "bake/generation/generate_keys.h"
#include "model/package.h"

namespace bestiary::baker {

// Returns a layout to serve as Generator::fallback, or reports why there is none and returns an empty one. It warns of
// a room that can never be used, and of a pool that works so rarely that the fallback would often be played.
RoomLayout try_pool(const std::vector<Room>& rooms, const Generator& generator, const GenerateDef& def, int tile_size,
                    Problems& problems);

}  // namespace bestiary::baker
