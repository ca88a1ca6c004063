// Works out what an edit did to the level that a world is in: where its places went, and which placement is which.
#pragma once

#include "history/carry_over/level_notes.h"
#include "history/carry_over/level_shift.h"

namespace bestiary::history {

struct LevelEdit {
    LevelShift shift;
    // For each old placement, the present one that is the same. A player's start that has moved counts as the same.
    recording::Places placements;
};

// From the level that `old` and `notes` describe to `level` of `game`.
LevelEdit find_level_edit(const NameTable& old, const LevelNotes& notes, const Game& game, std::size_t level);
// For a level that has nothing to do with the old one: no place moves, and no placement is the same.
LevelEdit unrelated_level(const NameTable& old, const Game& game, std::size_t level);

}  // namespace bestiary::history
