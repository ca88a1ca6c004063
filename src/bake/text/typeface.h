// One font file at one size. Lengths are whole pixels from the pen, which runs along the baseline.
#pragma once

#include <cstdint>
#include <memory>

#include "bake/game_files.h"
#include "bake/text/font_keys.h"
#include "import/font/bitmap_font.h"

namespace bestiary::baker {

struct ShapedGlyph {
    std::uint32_t id = 0;  // Its typeface's own.
    Point offset;
    int advance = 0;
};

struct GlyphPicture {
    Image image;
    Point offset;  // Of its top left corner.
};

// Returns the glyph's shape in white, grown by `width` pixels. Its corners are square if `hard`, and otherwise round.
GlyphPicture outlined(const GlyphPicture& glyph, int width, bool hard);

class Typeface {
public:
    virtual ~Typeface() = default;

    virtual int ascent() const = 0;
    virtual int descent() const = 0;
    virtual bool has_hard_edges() const = 0;
    virtual bool has(char32_t character) const = 0;
    // Takes characters of one direction in reading order, and gives glyphs from left to right.
    virtual std::vector<ShapedGlyph> shape(std::u32string_view run, bool right_to_left) const = 0;
    // Nothing if the glyph is damaged, or larger than `limits::glyph_side`.
    virtual std::optional<GlyphPicture> picture(std::uint32_t id) const = 0;
};

// In order of preference.
using Typefaces = std::vector<std::unique_ptr<Typeface>>;

// The size, in pixels, at which the built-in font is drawn without scaling.
inline constexpr int stock_font_size = 10;

// Opens each file of a font. `default_size` is used if neither the definition nor the file gives a size. If any file
// has an error, the result is empty.
Typefaces open_typefaces(const FontDef& def, int default_size, const GameFiles& files, Problems& problems);
// Enlarged by the whole factor that comes nearest to `size`.
std::unique_ptr<Typeface> bitmap_typeface(BitmapFont font, int size);
// TrueType or OpenType. Problems come with no place.
Result<std::unique_ptr<Typeface>> outline_typeface(std::string bytes, int size, bool smooth, std::string language);

}  // namespace bestiary::baker
