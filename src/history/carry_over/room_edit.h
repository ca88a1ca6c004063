// Moves what levels remember over to a new version of the game.
#pragma once

#include "history/carry_over/translation.h"

namespace bestiary::history {

// Converts the record of one level, which is now the level `level`. A save holds no map but that of the level being
// played, so the creatures are found again by their ids in the editor and by where they started.
StoredRoom carry_room(const StoredRoom& room, std::size_t level, const NameTable& old, const NameTable& now,
                      const Translation& translation, const Content& content);

}  // namespace bestiary::history
