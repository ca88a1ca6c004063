// Moves the travellers from one level to the next. They are the creatures that have `travels`, and their riders. A
// leader is a traveller that a player controls: see Kind::leads.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Returns a leader that is in the level, dead or alive, if there is one.
std::optional<Slot> first_leader(const Simulation& sim);
// Returns where a level places its first member of a group, in reading order. `travel` arrives there.
std::optional<Vec2> marker_position(const Game& game, const Level& level, std::size_t group);

// Follows a rider's owners to the first that is not itself a rider. For any other creature, it returns `slot`.
Slot carrier_of(const Simulation& sim, Slot slot);
// Returns, for each slot, whether its creature is a traveller.
std::vector<bool> find_travellers(const Simulation& sim);

// Removes every creature but the travellers and the game's director. Travellers stay in their slots, so their ids stay
// valid. The level's director takes the first free slot.
void leave_others_behind(Simulation& sim, const std::vector<bool>& travels);
// Puts the travellers at the arrival that Globals describes, with the speed that they had.
void land_travellers(Simulation& sim, const std::vector<bool>& travels, LevelChange how);

// Returns where a player of this kind starts in the present level when nothing else says where: at the level's own
// player, or else on the open ground that is nearest to its edge, or to the middle of a generated level's start room.
Vec2 entrance_for(const Simulation& sim, const Kind& kind);

}  // namespace bestiary::sim
