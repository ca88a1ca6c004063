// Recovers what a level looked like when a save was made, for saves that have no LevelNotes (those of release 0.1.0).
// Such a save holds only hashes of its level, so these functions try likely edits in reverse until the hashes match.
#pragma once

#include "history/save/name_table.h"

namespace bestiary::history {

// Returns the old level's cells, as indices into the tiles of `game`, or an empty list if they cannot be found. It
// removes or repeats rows and columns of `level`. So it can succeed only if the edit inserted lines, or removed lines
// that were equal to their neighbours.
std::vector<std::uint16_t> recover_cells(const NameTable& old, const Game& game, const Level& level);

// Returns the position of each old placement (a creature that the level started with). It moves the placements of
// `level` by whole tiles, so it finds nothing for an old placement that is unlike all of the new ones. The number of
// tries is limited, so it may miss others too.
std::vector<std::optional<Vec2>> recover_starts(const NameTable& old, const Game& game, const Level& level);

}  // namespace bestiary::history
