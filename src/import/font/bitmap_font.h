// A font made of pictures, whatever file it came from.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <bestiary/error.h>
#include <bestiary/image.h>

#include "import/layer.h"

namespace bestiary::importers {

struct BitmapGlyph {
    std::size_t sheet = 0;
    Rect area;     // Inside that sheet. It may be empty.
    Point offset;  // Of its top left corner, from the pen on the baseline.
    int advance = 0;
};

struct BitmapFont {
    int size = 1;  // What its maker calls its height; more than 0.
    int ascent = 0;
    int descent = 0;
    std::vector<Image> sheets;
    std::map<char32_t, BitmapGlyph> glyphs;
    std::map<std::pair<char32_t, char32_t>, int> kerning;
};

// `file` is the name that messages give.
Result<BitmapFont> read_bdf(std::string_view text, const std::string& file);

// Gives the bytes of a file that lies beside the font and is named at that place.
using ReadPage = std::function<Result<std::string>(const std::string& name, const Place&)>;
// The text format of AngelCode's BMFont.
Result<BitmapFont> read_bmfont(std::string_view text, const std::string& file, const ReadPage& read_page);

// Cells go row by row, and a line end in `characters` skips to the next row. Problems come with no place.
Result<BitmapFont> read_font_grid(std::string_view png, Size cell, std::u32string_view characters);

// A PNG of letters, given a clear background if it has none, and made white if it has one colour, so that it tints.
Result<Image> decode_font_sheet(std::string_view png);

// The whole text as a number no further than `max` from 0.
std::optional<int> whole_number(std::string_view text, int max);

}  // namespace bestiary::importers
