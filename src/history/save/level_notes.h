// Describes a game's levels in a save, so that the saved level can be found and aligned again after the game is edited.
#pragma once

#include "history/save/name_table.h"

namespace bestiary::history {

// Hashes that identify a level when its name and its index in the list of levels do not.
struct LevelFingerprint {
    std::uint64_t file = 0;    // The hash of the path of the TOML file that defines the level.
    std::uint64_t keys = 0;    // The hash of all the level's keys except `map`.
    std::uint64_t layout = 0;  // The hash of the level's tiles and placements.

    static void fields(auto& self, auto visit) { visit("file", self.file, "keys", self.keys, "layout", self.layout); }
};

// Saves of release 0.1.0 have no level notes, so each of these lists may be empty.
struct LevelNotes {
    std::vector<LevelFingerprint> fingerprints;  // One for each level.
    std::vector<std::uint16_t> cells;            // The saved level's map, row by row, as indices into NameTable::tiles.
    std::vector<Vec2> starts;                    // The position of each of NameTable::placements.
    std::vector<std::uint64_t> editor_ids;       // See Level::editor_ids.

    static void fields(auto& self, auto visit) {
        visit("fingerprints", self.fingerprints, "cells", self.cells, "starts", self.starts, "editor_ids",
              self.editor_ids);
    }
};

// Returns one fingerprint for each level.
std::vector<LevelFingerprint> fingerprints_of(const Game& game);
LevelNotes level_notes_of(const Game& game, const Level& level);
// Empties each list that disagrees with the name table, which must itself be valid.
void drop_invalid_notes(LevelNotes& notes, const NameTable& names);

}  // namespace bestiary::history
