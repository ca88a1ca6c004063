// Works out what an edit did to the level that a world is in: how its rows and columns moved, and which of the
// creatures that it places are the same as before.
#pragma once

#include "history/carry_over/level_shift.h"
#include "history/save/level_notes.h"

namespace bestiary::history {

struct LevelEdit {
    LevelShift shift;
    // For each old placement (a creature that the level starts with), the index of the same placement now, or nothing
    // if it was removed or changed. That of a player, or of a creature with `remember`, is the same even if it has
    // moved.
    IndexMap placements;
};

// Compares the level that `old` and `notes` describe with `level` of `game`.
LevelEdit find_level_edit(const NameTable& old, const MapNotes& notes, const Game& game, const Level& level);
// Returns the edit for a level that is unrelated to the old one: nothing moves, and no placement is the same.
LevelEdit unrelated_level(const NameTable& old, const Game& game, const Level& level);

}  // namespace bestiary::history
