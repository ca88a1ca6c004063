// Describes a game's levels in a save, so that they can be found and aligned again after the game is edited.
#pragma once

#include "history/save/name_table.h"
#include "sim/state/simulation.h"

namespace bestiary::history {

// Hashes that identify a level when its name and its index in the list of levels do not.
struct LevelFingerprint {
    std::uint64_t file = 0;    // The hash of the path of the TOML file that defines the level.
    std::uint64_t keys = 0;    // The hash of all the level's keys except `map`.
    std::uint64_t layout = 0;  // The hash of the level's tiles and placements.

    static void fields(auto& self, auto visit) { visit("file", self.file, "keys", self.keys, "layout", self.layout); }
};

// One map as it was when the game was saved. Saves of release 0.1.0 have no notes, so each list may be empty.
struct MapNotes {
    std::vector<std::uint16_t> cells;       // Row by row, as indices into NameTable::tiles.
    std::vector<Vec2> starts;               // The position of each placement.
    std::vector<std::uint64_t> editor_ids;  // See Level::editor_ids.
};

// The map of a level that remembers something. NameTable has the placements only of the level being played.
struct RoomNotes : MapNotes {
    std::vector<NameTable::Placement> placements;

    static void fields(auto& self, auto visit) {
        visit("cells", self.cells, "starts", self.starts, "editor_ids", self.editor_ids, "placements", self.placements);
    }
};

// The members of MapNotes describe the level being played.
struct LevelNotes : MapNotes {
    std::vector<LevelFingerprint> fingerprints;  // One for each level.
    std::vector<RoomNotes> rooms;                // One for each of WorldState::rooms.

    static void fields(auto& self, auto visit) {
        visit("fingerprints", self.fingerprints, "cells", self.cells, "starts", self.starts, "editor_ids",
              self.editor_ids, "rooms", self.rooms);
    }
};

// Returns one fingerprint for each level.
std::vector<LevelFingerprint> fingerprints_of(const Game& game);
// Passing the fingerprints saves computing them.
LevelNotes level_notes_of(const Simulation& sim, const std::vector<LevelFingerprint>* fingerprints = nullptr);
// Empties each list that disagrees with the name table or the state, which must themselves be valid.
void drop_invalid_notes(LevelNotes& notes, const NameTable& names, const WorldState& state);

}  // namespace bestiary::history
