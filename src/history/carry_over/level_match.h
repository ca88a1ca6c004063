// Finds a game's levels again after the list of them was edited.
#pragma once

#include "history/recording/renumbering.h"
#include "history/save/level_notes.h"

namespace bestiary::history {

// Returns each old level's index in `game`, or nothing for a level that is gone. `played` is the index of the level
// that `old` describes. `now` is a name table of `game`, made for any of its levels.
IndexMap match_levels(const NameTable& old, const LevelNotes& notes, std::size_t played, const NameTable& now,
                      const Game& game);

}  // namespace bestiary::history
