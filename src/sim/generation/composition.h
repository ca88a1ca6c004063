// Builds a level out of rooms, by copying the tiles, creatures, routes and scenery of each into one Level.
#pragma once

#include <span>

#include "sim/state/composed_level.h"

namespace bestiary::sim {

// Returns a level with these rooms, whose unused doors are walled up. With no rooms, it is the level as it was baked.
// The layout must pass `is_playable`.
ComposedLevel compose_level(const Content& content, std::uint32_t index, std::span<const PlacedRoom> layout);
// Lays a stamp over the level. Whatever would lie outside the level is left out.
void add_stamp(ComposedLevel& composed, PlacedRoom stamp);
// Returns a level that is not generated, with these stamps laid over it in order.
ComposedLevel stamped_level(const Content& content, std::uint32_t index, std::span<const PlacedRoom> stamps);

// Whether a variable holds a position in its creature's map. A key such as `rides` does not, and nor does a doorway's
// `destination`, which is in the level that `destination_level` names.
bool is_place_in_own_map(const Variable& variable, const Game& game);

}  // namespace bestiary::sim
