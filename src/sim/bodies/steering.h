// A player's directions, and the walking actions that are the same for every kind of body. BodyOperations has the
// others. Each action only says where the body wants to go in this tick, and the last one wins.
#pragma once

#include <optional>

#include "sim/rules/rules.h"

namespace bestiary::sim {

// A press shorter than a tick still counts for that tick.
inline bool is_down(const PlayerInput& input, Action action) {
    return ((input.held | input.pressed) & PlayerInput::bit(action)) != 0;
}

// Of two buttons and a stick together, from -1 to 1.
Fixed push_of(const PlayerInput& input, Action less, Action more, Axis axis);
// Where its player points, each part from -1 to 1. In the first person that turns with the creature.
Vec2 pointing_of(const Simulation& sim, Slot slot);
// The way that this makes it walk, at most 1 long.
Vec2 steering_of(const Simulation& sim, Slot slot);

void patrol(Simulation& sim, Slot slot);
void chase(Simulation& sim, Slot slot, std::optional<Fixed> stand_off);
// The same with no stand-off, for creatures of one kind.
void chase(Simulation& sim, const Batch& batch);
void keep_distance(Simulation& sim, Slot slot, Fixed near, Fixed far);
void flee(Simulation& sim, Slot slot);
void face(Simulation& sim, Slot slot, Vec2 point);
void push(Simulation& sim, Slot slot, Number x, Number y);

}  // namespace bestiary::sim
