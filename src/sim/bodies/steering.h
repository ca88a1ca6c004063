// A player's directions, and the walking actions that are the same for every kind of body. BodyOperations has the
// others. A walking action only says where the body wants to go in this tick, and the last one wins.
#pragma once

#include "sim/rules/rules.h"

namespace bestiary::sim {

inline bool is_pressed(const PlayerInput& input, Action action) {
    return (input.pressed & PlayerInput::bit(action)) != 0;
}

// A press shorter than a tick still counts for that tick.
inline bool is_down(const PlayerInput& input, Action action) {
    return ((input.held | input.pressed) & PlayerInput::bit(action)) != 0;
}

// Combines two opposite buttons and an axis of a stick into a number from -1 to 1.
Fixed axis_value(const PlayerInput& input, Action less, Action more, Axis axis);
// Returns the direction that the creature's player holds, with each part from -1 to 1. In a first-person game that is
// then rotated by the creature's heading, so that up is forward.
Vec2 pointing_of(const Simulation& sim, Slot slot);
// Returns the direction in which that input makes the creature walk. Its length is at most 1.
Vec2 steering_of(const Simulation& sim, Slot slot);

// Returns the waypoints of the level's route that the creature has, or null if it has none.
const std::vector<Vec2>* patrol_route_of(const Simulation& sim, Slot slot);
// Returns the index of the waypoint of that route which the creature is going to.
std::size_t next_waypoint_of(const Simulation& sim, Slot slot, const std::vector<Vec2>& route);

// The remaining functions implement the actions of the same names.
void patrol(Simulation& sim, Slot slot);
void chase(Simulation& sim, Slot slot);
void chase(Simulation& sim, Slot slot, Fixed stand_off);
// A faster `chase` for a batch of creatures of one kind, with no stand-off distance.
void chase(Simulation& sim, const Batch& batch);
void keep_distance(Simulation& sim, Slot slot, Fixed near, Fixed far);
void flee(Simulation& sim, Slot slot);
void face(Simulation& sim, Slot slot, Vec2 point);
// Adds to the body's drift. `x` and `y` are in pixels a second.
void push(Simulation& sim, Slot slot, Number x, Number y);

}  // namespace bestiary::sim
