// Carries a level's rooms and stamps over to an edited game, in which their maps may have changed or gone.
#pragma once

#include "history/save/level_notes.h"
#include "sim/state/simulation.h"

namespace bestiary::history {

// Finds the maps of the rooms and stamps in `sim` again by their names, and composes the level. A stamp whose map is
// gone is left out. Returns false, and leaves no rooms, if the generated ones no longer make a playable level.
bool carry_layout(const NameTable& old, Simulation& sim);
// Moves each stamp along with the cell that it lay on, after rows or columns were inserted into the level or removed.
void shift_stamps(const NameTable& old, const LevelNotes& notes, Simulation& sim);

}  // namespace bestiary::history
