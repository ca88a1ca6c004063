// Moves what levels remember over to a new version of the game.
#pragma once

#include "history/carry_over/level_edit.h"
#include "history/carry_over/translation.h"

namespace bestiary::history {

// The two versions of a game that a record is carried between.
struct Versions {
    const NameTable& old;
    const NameTable& now;
    const Translation& translation;
    const Content& content;  // The new version.
};

// Converts the record of one level, which is now the level `level`. Its map is aligned with the old one just as that of
// the level being played is.
StoredRoom carry_room(const StoredRoom& room, const RoomNotes& notes, std::size_t level, const Versions& versions);
// Converts the record of the travellers who came to the level being played, which `edit` describes.
StoredRoom carry_arrivals(const StoredRoom& arrivals, const LevelEdit& edit, const Versions& versions);

}  // namespace bestiary::history
