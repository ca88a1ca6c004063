// Finds a game's levels again after the list of them was edited.
#pragma once

#include "player/recording/renumbering.h"
#include "player/time/level_notes.h"

namespace bestiary {

// For each old level, its index in `game`, or nothing if it is gone. `played` is the one that `old` describes.
// `now` is a glossary of `game`, for any of its levels.
recording::Places match_levels(const Glossary& old, const LevelNotes& notes, std::size_t played, const Glossary& now,
                               const Game& game);

}  // namespace bestiary
