// What a save notes about the game's levels, so that its own can be found and lined up again after an edit.
#pragma once

#include "history/save/name_table.h"
#include "history/save/parts.h"

namespace bestiary::history {

// Hashes that tell one level from another when its name or its place in the list does not.
struct LevelFingerprint {
    std::uint64_t file = 0;    // Of the path of the TOML file that defines it.
    std::uint64_t keys = 0;    // Of all its keys but `map`.
    std::uint64_t layout = 0;  // Of its tiles and its placements.
};

// A save may lack these parts, and then each list is empty.
struct LevelNotes {
    std::vector<LevelFingerprint> fingerprints;  // By level.
    std::vector<std::uint16_t> cells;            // Of the world's level as it was made. Indices into NameTable::tiles.
    std::vector<Vec2> starts;                    // The position of each of NameTable::placements.
};

// By level.
std::vector<LevelFingerprint> fingerprints_of(const Game& game);
LevelNotes level_notes_of(const Game& game, std::size_t level);

void append_parts(const LevelNotes& notes, std::vector<StatePart>& parts);
// A part that does not fit the glossary is left out.
LevelNotes level_notes_from(const std::vector<StatePart>& parts, const NameTable& name_table);

}  // namespace bestiary::history
