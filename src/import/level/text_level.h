// A level typed as rows of characters, or of numbers, or saved by a spreadsheet.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "import/layer.h"
#include "model/package.h"

namespace bestiary::importers {

struct LevelGlyph {
    std::uint16_t tile = 0;
    std::optional<std::uint32_t> creature;
    Angle facing;
    std::vector<std::string> route;  // The characters of its stops.
};

struct TextLevelKey {
    std::map<std::string, LevelGlyph, std::less<>>
        glyphs;  // By character, in UTF-8, or by code. Tile 0 fills short rows.
    int tile_side = 0;
    Vec2 standing_place;  // Of a creature within its tile.
};

// Whether it is a whole number, as a level of numbers can have.
bool is_level_code(std::string_view text);

std::optional<Level> read_text_level(std::string_view text, const std::string& file, const TextLevelKey& key,
                                     Problems& problems);

}  // namespace bestiary::importers
