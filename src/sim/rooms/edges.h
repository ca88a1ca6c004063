// Finds when a player's character leaves its room by an edge, and where it then is in the neighbouring room.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// A position in one of the game's levels.
struct Arrival {
    std::size_t level = 0;
    Vec2 at;
    bool is_in_wall = false;
};

// Returns the room that contains a point, which is given in the pixels of the room `from`, and the point in that room.
std::optional<Arrival> room_at(const Game& game, std::size_t from, Vec2 point);

// Returns where a body of this kind arrives if it leaves the present room at `position` in the direction `outward`,
// which is one of the four unit vectors. Returns nothing if no room is there, or if a wall of that room is in the way
// of anything but a platformer's fall.
std::optional<Arrival> arrival_across(const Simulation& sim, const Kind& kind, Vec2 position, Vec2 outward);

// Requests the change of level for a leader that is about to cross an edge. It must run just before bodies move,
// because the edge would stop the body like a wall, and take away its speed.
void find_crossing(Simulation& sim);

}  // namespace bestiary::sim
