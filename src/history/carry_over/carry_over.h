// Puts a world's state into a simulation whose content may be another version of its game.
#pragma once

#include <bestiary/save.h>

#include "history/carry_over/level_notes.h"
#include "sim/state/simulation.h"

namespace bestiary::history {

// The state must be sound by the glossary, and not be the simulation's own.
CarriedOver carry_over(const NameTable& name_table, const LevelNotes& notes, const WorldState& state, Simulation& sim);

}  // namespace bestiary::history
