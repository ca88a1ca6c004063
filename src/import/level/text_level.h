// Reads a text level: rows of characters, rows of numbers, or a spreadsheet's CSV or TSV file.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "import/layer.h"
#include "model/package.h"

namespace bestiary::importers {

// What one entry of the legend puts in a cell: a tile, and perhaps a creature on it.
struct LegendEntry {
    std::uint16_t tile = 0;
    std::optional<std::uint32_t> creature;
    Angle facing;
    std::vector<std::string> route;  // The characters that mark the creature's waypoints, in order.
    bool marks_corner = false;       // Two such characters mark the opposite corners of one creature's body.
};

// The game's legend, which says what each character or number of a level stands for. It comes from [legend] in
// game.toml.
struct TextLegend {
    // Keyed by a UTF-8 character or a number. Short rows are padded with tile 0.
    std::map<std::string, LegendEntry, std::less<>> glyphs;
    int tile_size = 0;  // The width and height of a tile, in pixels.
    Vec2 spawn_offset;  // A creature's position within its tile, in pixels.
};

// Whether the text is a positive integer with no leading zero, and so can stand for a tile in a level of numbers.
bool is_level_code(std::string_view text);

// Returns the level, or reports errors and returns nothing. `file` is the name for messages, and its extension can mark
// the text as a table. A creature that has marked corners gets an initial value for the key `body.size`.
std::optional<Level> read_text_level(std::string_view text, const std::string& file, const TextLegend& key,
                                     Problems& problems);

}  // namespace bestiary::importers
