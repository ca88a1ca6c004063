#include "import/font/bitmap_font.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"
#include "import/sprite/sprite_formats.h"

namespace bestiary::importers {
namespace {

// Makes the background of an opaque image transparent. In a greyscale image on black, brightness becomes alpha. In any
// other, the colour of the bottom right pixel is the background.
void clear_background(std::vector<Color>& pixels) {
    if (!std::ranges::all_of(pixels, [](Color pixel) { return pixel.a == 255; })) return;
    const auto is_grey = [](Color pixel) { return pixel.r == pixel.g && pixel.g == pixel.b; };
    const Color corner = pixels.back();
    const bool is_coverage = corner == black && std::ranges::all_of(pixels, is_grey);
    for (Color& pixel : pixels) {
        if (is_coverage) {
            pixel = {255, 255, 255, pixel.r};
        } else if (pixel == corner) {
            pixel = {};
        }
    }
}

void whiten_single_color(std::vector<Color>& pixels) {
    const auto ink = std::ranges::find_if(pixels, [](Color pixel) { return pixel.a != 0; });
    const auto matches = [&](Color pixel) { return pixel.a == 0 || pixel == Color{ink->r, ink->g, ink->b, pixel.a}; };
    if (!std::ranges::all_of(pixels, matches)) return;
    for (Color& pixel : pixels) pixel = {255, 255, 255, pixel.a};
}

}  // namespace

Result<Image> decode_font_sheet(std::string_view picture) {
    Result<Image> sheet = import_picture(picture);
    if (sheet) {
        clear_background(sheet->pixels);
        whiten_single_color(sheet->pixels);
    }
    return sheet;
}

Result<BitmapFont> read_font_grid(std::string_view picture, Size cell, std::u32string_view characters) {
    Result<Image> sheet = decode_font_sheet(picture);
    if (!sheet) return sheet.problems();
    const int columns = sheet->width / cell.width, rows = sheet->height / cell.height;
    BitmapFont font{.size = cell.height, .ascent = cell.height};
    Point next;
    for (const char32_t character : characters) {
        if (character == '\r') continue;
        if (character == '\n' || next.x == columns) next = {0, next.y + 1};
        if (character == '\n') continue;
        if (next.y >= rows || columns == 0) {
            return Problem{{},
                           fmt::format(R"(its {} by {} cells are too few for "characters"; check that and "frame")",
                                       columns, rows)};
        }
        const Rect area{next.x * cell.width, next.y * cell.height, cell.width, cell.height};
        font.glyphs.emplace(character, BitmapGlyph{0, area, {0, -cell.height}, cell.width});
        ++next.x;
    }
    font.glyphs.emplace(' ', BitmapGlyph{.advance = cell.width});
    font.sheets.push_back(std::move(*sheet));
    return font;
}

std::optional<int> whole_number(std::string_view text, int max) {
    const std::optional<int> value = parse_number<int>(text);
    return value >= -max && value <= max ? value : std::nullopt;
}

}  // namespace bestiary::importers
