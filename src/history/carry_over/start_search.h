// Recovers where a save's placements stood, when it holds only their hashes and no LevelNotes::starts.
#pragma once

#include "history/save/name_table.h"

namespace bestiary::history {

// For each old placement, its position. It is found by moving the placements of `level` by whole tiles until their
// hashes match, so there is none for an old placement that is unlike all of those.
std::vector<std::optional<Vec2>> search_for_starts(const NameTable& old, const Game& game, const Level& level);

}  // namespace bestiary::history
