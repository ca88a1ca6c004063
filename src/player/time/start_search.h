// Recovers where a save's placements stood, when it holds only their hashes and no LevelNotes::starts.
#pragma once

#include "player/time/glossary.h"

namespace bestiary {

// For each old placement, its position. It is found by moving the placements of `level` by whole tiles until their
// hashes match, so there is none for an old placement that is unlike all of those.
std::vector<std::optional<Vec2>> search_for_starts(const Glossary& old, const Game& game, const Level& level);

}  // namespace bestiary
