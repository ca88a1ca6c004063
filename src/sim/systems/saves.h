// Carries out the actions `save`, `load` and `delete_save`, and decides when a game saves by itself.
#pragma once

#include <optional>
#include <string_view>

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Gives a new world the saves of earlier runs. Call it before any rule runs.
void begin_saves(Simulation& sim, const WorldDef& def);

// Notes one of the three actions, for `apply_saves`. `slot` is a rule's number.
void request_save_action(Simulation& sim, ActionOp action, Value slot);
// Returns the state that a slot holds, or null. `slot` is a rule's number.
const WorldState* saved_state(const Simulation& sim, Value slot);

// Call this when a level has begun, other than the world's first. `change` is how the level before it ended.
void note_new_level(Simulation& sim, LevelChange change);
// Deletes, saves and loads, in that order. It must be the last thing in a tick.
void apply_saves(Simulation& sim);

// Returns why the game should not be saved now, such as "the game is over", or nothing if play can continue from here.
std::optional<std::string_view> reason_not_to_save(const Simulation& sim);
// Whether the host should save the game if it were closed now.
bool saves_on_closing(const Simulation& sim);

// Replaces the state with one that fits the same content, and rebuilds the caches.
void replace_state(Simulation& sim, const WorldState& state);

}  // namespace bestiary::sim
