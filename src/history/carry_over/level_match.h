// Finds a game's levels again after the list of them was edited.
#pragma once

#include "history/carry_over/level_notes.h"
#include "history/recording/renumbering.h"

namespace bestiary::history {

// For each old level, its index in `game`, or nothing if it is gone. `played` is the one that `old` describes.
// `now` is a glossary of `game`, for any of its levels.
recording::Places match_levels(const NameTable& old, const LevelNotes& notes, std::size_t played, const NameTable& now,
                               const Game& game);

}  // namespace bestiary::history
