// Recovers the tiles that a save's level had, when it holds only their hash and no LevelNotes::cells.
#pragma once

#include "history/save/name_table.h"

namespace bestiary::history {

// Takes rows and columns out of `level`, or repeats some, until the result has the old hash. So it succeeds only if
// lines were inserted, or lines were removed that were like their neighbours. Otherwise it gives an empty list. The
// values are indices into the tiles of `game`.
std::vector<std::uint16_t> search_for_cells(const NameTable& old, const Game& game, const Level& level);

}  // namespace bestiary::history
