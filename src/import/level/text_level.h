// A level typed as rows of characters.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "content/package.h"

namespace bestiary {

struct LevelGlyph {
    std::uint16_t tile = 0;
    std::optional<std::uint32_t> creature;
};

struct TextLevelKey {
    std::map<std::string, LevelGlyph, std::less<>> glyphs;  // By character, in UTF-8. Tile 0 fills short rows.
    int tile_side = 0;
    Vec2 standing_place;  // Of a creature within its tile.
};

std::optional<Level> read_text_level(std::string_view text, const std::string& file, const TextLevelKey& key,
                                     Problems& problems);

}  // namespace bestiary
