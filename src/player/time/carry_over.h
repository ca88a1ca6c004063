// Puts a world's state into a simulation whose content may be another version of its game.
#pragma once

#include <bestiary/save.h>

#include "player/time/level_notes.h"
#include "sim/simulation.h"

namespace bestiary {

// The state must be sound by the glossary, and not be the simulation's own.
CarriedOver carry_over(const Glossary& glossary, const LevelNotes& notes, const WorldState& state, Simulation& sim);

}  // namespace bestiary
