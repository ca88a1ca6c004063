// What all kinds of body share: their speeds, being placed, and the order in which they move. body_kind.h has the rest.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

inline constexpr Fixed max_body_speed = 2000;  // In pixels a tick.

// Rules give speeds in pixels a second. These return pixels a tick, and accelerations in pixels a tick squared.
Fixed per_tick_squared(Number per_second_squared);
Fixed speed_from(Value per_second);
Fixed acceleration_from(Value per_second);
Fixed speed_of(const Simulation& sim, Slot slot);
Fixed acceleration_of(const Simulation& sim, Slot slot);

// How far a body is pushed out of a solid creature in one tick, beyond the distance that the solid itself has moved. It
// is in pixels. Without this limit, a body that is squeezed against a wall would jump out all at once.
inline constexpr Fixed squeeze_speed = 2;

// Puts a body at a point, or as near to it as it fits: inside the level and, if it walks, out of walls and solid
// creatures.
void place_body(Simulation& sim, Slot slot, Vec2 wanted);
// Reports a jump or a landing, as an event and as a message to the creature.
void announce_move(Simulation& sim, Slot slot, Event::Type type, MessageId message, Number value);
// Sends the message `hazard` or `fall_out`. A creature that has no rule for it loses all its health.
void harm_by_ground(Simulation& sim, Slot slot, MessageId message);

// Moves every body by one tick: free and grid bodies, then platformers, then the creatures that ride on their owners.
void move_bodies(Simulation& sim);

}  // namespace bestiary::sim
