// Reads bitmap fonts, whose glyphs are pictures. BDF files, BMFont files and grids all become a `BitmapFont`.
// Lengths are in pixels.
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
    std::size_t sheet = 0;  // An index into `BitmapFont::sheets`.
    Rect area;              // The glyph's pixels in that sheet. The area may be empty.
    Point offset;           // From the pen, which is on the baseline, to the glyph's top left corner.
    int advance = 0;
};

struct BitmapFont {
    int size = 1;  // The font's nominal size, which is at least 1.
    int ascent = 0;
    int descent = 0;
    std::vector<Image> sheets;
    std::map<char32_t, BitmapGlyph> glyphs;
    // What to add to the advance between each pair of characters.
    std::map<std::pair<char32_t, char32_t>, int> kerning;
};

// Reads a BDF font. `file` is used only in error messages.
Result<BitmapFont> read_bdf(std::string_view text, const std::string& file);

// A callback that reads one of a font's page images. `name` is relative to the font, and the `Place` is where the font
// names it.
using ReadPage = std::function<Result<std::string>(const std::string& name, const Place&)>;
// Reads a font in the text format of AngelCode's BMFont.
Result<BitmapFont> read_bmfont(std::string_view text, const std::string& file, const ReadPage& read_page);

// Reads a picture that has one character in each cell of a grid. `characters` lists the cells row by row, and a line
// break in it skips to the next row. An error has no file name, so the caller must add that.
Result<BitmapFont> read_font_grid(std::string_view picture, Size cell, std::u32string_view characters);

// Decodes a picture of letters. An opaque background is made transparent, and letters of a single colour are made white
// so that they can be tinted.
Result<Image> decode_font_sheet(std::string_view picture);

// Parses the whole text as an integer from `-max` to `max`.
std::optional<int> whole_number(std::string_view text, int max);

}  // namespace bestiary::importers
