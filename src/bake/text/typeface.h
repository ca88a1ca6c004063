// A typeface is one font file at one size. A game's font is a list of typefaces, of which the later ones are fallbacks.
// Lengths are in whole pixels, and offsets are from the pen, which moves along the baseline.
#pragma once

#include <cstdint>
#include <memory>

#include "bake/game_files.h"
#include "bake/text/font_keys.h"
#include "import/font/bitmap_font.h"

namespace bestiary::baker {

// A glyph that shaping has chosen and positioned.
struct ShapedGlyph {
    std::uint32_t id = 0;  // The id has meaning only to the typeface that returned it.
    Point offset;
    int advance = 0;  // How far the pen moves after this glyph.
};

struct GlyphPicture {
    Image image;
    Point offset;  // From the pen to the image's top left corner.
};

// Returns the glyph's shape in white, grown by `width` pixels. Its corners are square if `hard`, and otherwise round.
GlyphPicture outlined(const GlyphPicture& glyph, int width, bool hard);

class Typeface {
public:
    virtual ~Typeface() = default;

    // The ascent and the descent are how far a line reaches above and below its baseline.
    virtual int ascent() const = 0;
    virtual int descent() const = 0;
    // Whether the glyphs have no anti-aliasing.
    virtual bool has_hard_edges() const = 0;
    virtual bool has(char32_t character) const = 0;
    // Takes characters of one direction in reading order, and gives glyphs from left to right.
    virtual std::vector<ShapedGlyph> shape(std::u32string_view run, bool right_to_left) const = 0;
    // Draws a glyph. Returns nothing if the glyph is damaged, or larger than `limits::glyph_side`.
    virtual std::optional<GlyphPicture> picture(std::uint32_t id) const = 0;
};

// The typefaces of one font, in order of preference.
using Typefaces = std::vector<std::unique_ptr<Typeface>>;

// The size, in pixels, at which the built-in font is drawn without scaling.
inline constexpr int stock_font_size = 10;

// Opens each file of a font. If the definition gives no size, all the files get the first one's: its own size for a
// bitmap font, or `default_size` for an outline font or the built-in font. If any file has an error, the result is
// empty.
Typefaces open_typefaces(const FontDef& def, int default_size, const GameFiles& files, Problems& problems);
// Makes a typeface of a bitmap font, enlarged by the whole factor that comes nearest to `size`.
std::unique_ptr<Typeface> bitmap_typeface(BitmapFont font, int size);
// Makes a typeface of a TrueType or OpenType file. A problem names no file, so the caller must add that.
Result<std::unique_ptr<Typeface>> outline_typeface(std::string bytes, int size, bool smooth, std::string language);

}  // namespace bestiary::baker
