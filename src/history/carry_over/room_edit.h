// Moves what levels remember over to a new version of the game.
#pragma once

#include "history/carry_over/edited_keys.h"
#include "history/carry_over/level_edit.h"

namespace bestiary::history {

// The two versions of a game that a record is carried between.
struct Versions {
    const NameTable& old;
    const NameTable& now;
    const Translation& translation;
    const Content& content;  // The new version.
};

struct CarriedRoom {
    StoredRoom room;
    std::vector<EditedRecord> edited;  // These still need `evaluate_edited_keys`.
};

// Converts the record of one level, which is now the level `level`. Its map is aligned with the old one just as that of
// the level being played is.
CarriedRoom carry_room(const StoredRoom& room, const RoomNotes& notes, std::size_t level, const Versions& versions);
// Converts the record of the travellers who came to the level being played, which `edit` describes.
CarriedRoom carry_arrivals(const StoredRoom& arrivals, const LevelEdit& edit, const Versions& versions);

}  // namespace bestiary::history
