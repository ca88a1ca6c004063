// Adds creatures to the world and removes them. The columns of Creatures never change size while a rule runs.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Adds a creature at once, between ticks. It returns a null id if the world is at its limit.
CreatureId spawn_now(Simulation& sim, const QueuedSpawn& birth);
// Adds a creature whose body is not yet placed and whose rules have not run. At the limit it returns a null id. Call
// `rebuild_kind_lists` afterwards. A `serial` of 0 takes the next one.
CreatureId add_unstarted(Simulation& sim, const QueuedSpawn& spawn, std::uint32_t serial = 0);
// Returns the serial that `place_creatures` would now give to the creature of a placement.
std::uint32_t serial_for_placement(const Simulation& sim, std::size_t placement);
// Makes a creature for each of the level's placements that is `wanted`. All exist before any rule runs, so the order of
// the map's file does not matter. It returns each placement's creature, whether new or older, or a null id.
std::vector<CreatureId> place_creatures(Simulation& sim, const std::vector<bool>& wanted);
// Adds the hidden creature that runs the game's or the level's rules. It runs none of those rules yet.
void add_director(Simulation& sim, KindId kind);
// Computes the keys of the camera that are expressions.
void compute_game_keys(Simulation& sim);
// Evaluates the level's keys that are expressions, such as `ambient`.
void compute_level_keys(Simulation& sim);
// Rebuilds the lists of creatures by kind. Call it after the state has been replaced, as by loading a snapshot.
void rebuild_kind_lists(Simulation& sim);

// Whether one more spawn may be queued. If not, it records that the limit was reached.
bool has_room_to_spawn(const Simulation& sim);
// Describes a spawn that `parent` owns, and that inherits its master, team and player. What the game's or the level's
// rules spawn has no owner.
QueuedSpawn spawn_by(const Simulation& sim, Slot parent, KindId kind, Vec2 at, Angle heading);
// Makes the queued creatures. Whatever their `enter` rules spawn waits a tick, so that an endless chain of spawns
// cannot hang the game.
void apply_spawns(Simulation& sim);
// The creature stays, with Flag::leaving, until `remove_marked` at the end of the tick.
void mark_for_removal(Simulation& sim, Slot slot);
void remove_marked(Simulation& sim);

}  // namespace bestiary::sim
