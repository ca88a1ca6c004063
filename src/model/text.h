// Texts whose glyphs the baker has already laid out, so that a running game needs no font library. A text can contain
// placeholders, such as `{score}`, which are filled in during play. Lengths are in whole pixels.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <bestiary/error.h>
#include <bestiary/sprite.h>

#include "model/layer.h"

// These limits together guarantee that no sum of lengths overflows an int.
namespace bestiary::core::limits {
inline constexpr int fonts = 256;
inline constexpr int languages = 64;
inline constexpr int source_bytes = 16'384;
inline constexpr int placeholders = 32;
inline constexpr int text_lines = 1024;
inline constexpr int line_width = 65'536;
inline constexpr int glyph_side = 1024;
}  // namespace bestiary::core::limits

namespace bestiary::model {

// A part of a text that is filled in during play, such as `{score}`.
struct Placeholder {
    std::string source;      // The expression between the braces.
    std::size_t offset = 0;  // The byte at which that expression starts in the text.
};

// Returns a text's placeholders in order. `{{` and `}}` are literal braces. An error's place has only a column, which
// counts bytes from 1.
Result<std::vector<Placeholder>> find_placeholders(std::string_view text);

// The pictures of one glyph. Their offsets are relative to the pen position on the baseline.
struct Glyph {
    Cutout face;     // The glyph itself. It is white, unless the font's art is coloured.
    Cutout outline;  // The outline, in white. It also covers the area of `face`.
};

struct PlacedGlyph {
    std::uint32_t glyph = 0;  // Index into ShapedTexts::glyphs.
    Point at;                 // Relative to the start of the glyph's run.
};

inline constexpr std::int32_t no_placeholder = -1;

// A sequence of glyphs with fixed positions, and the placeholder that follows on its right, if there is one.
struct GlyphRun {
    std::vector<PlacedGlyph> glyphs;
    std::int32_t width = 0;
    std::int32_t placeholder = no_placeholder;  // An index into the result of `find_placeholders`.
};

struct TextLine {
    std::vector<GlyphRun> runs;  // Ordered from left to right, even in a right-to-left script.
};

// The characters that a number can contain.
inline constexpr std::string_view numeral_characters = "0123456789-.";

struct Font {
    std::string name;
    std::int32_t ascent = 0;     // The distance from the top of a line to its baseline.
    std::int32_t height = 0;     // The height of one line.
    std::int32_t line_step = 0;  // The distance from one baseline to the next.
    Color color = white;
    Color outline_color = black;
    Color shadow_color = black;
    Point shadow;  // The offset of the drop shadow, or [0, 0] for none.
    // One run for each of `numeral_characters`. It is empty if no text in this font has a placeholder.
    std::vector<GlyphRun> numerals;
};

struct Text {
    std::uint32_t font = 0;  // Index into ShapedTexts::fonts.
    std::int32_t wrap = 0;   // The width at which lines wrap, or 0 for no wrapping.
    std::string source;
    std::vector<TextLine> lines;  // There is always at least one line.
};

// All the fonts and texts of a game.
struct ShapedTexts {
    std::vector<Font> fonts;
    std::vector<Glyph> glyphs;
    std::vector<Text> texts;  // Sorted by font, then by wrap, then by source.
};

std::optional<std::uint32_t> find_font(const ShapedTexts& shaped_texts, std::string_view name);
std::optional<std::uint32_t> find_text(const ShapedTexts& shaped_texts, std::uint32_t font, std::string_view source,
                                       int wrap = 0);

// The texts that together make the label of a key, from left to right. See key_hints.h.
class LabelTexts {
public:
    void add(std::uint32_t text) { texts_.at(count_++) = text; }
    const std::uint32_t* begin() const { return texts_.data(); }
    const std::uint32_t* end() const { return texts_.data() + count_; }

private:
    // The longest label has four keys, a slash between each two, and an alternative such as " or arrows".
    std::array<std::uint32_t, 8> texts_{};
    std::uint32_t count_ = 0;
};

// The value of a placeholder: `{.number = score}`, `{.text = name}` or `{.label = keys}`.
struct PlaceholderValue {
    Number number;     // The number is shown rounded to two decimals.
    int decimals = 0;  // How many decimals are shown even if they are zeros.
    // The index of a text to show instead of the number. Only its first line is shown, unless the baker has made a
    // version of the outer text that includes it (see text_versions.h).
    std::optional<std::uint32_t> text;
    std::optional<LabelTexts> label;
};

// Returns the size of a text's lines, not counting any outline or shadow. A placeholder without a value is empty. This
// function allocates nothing and uses only integers, so the simulation can rely on it.
Size measure(const ShapedTexts& shaped_texts, std::uint32_t text, std::span<const PlaceholderValue> values = {});

}  // namespace bestiary::model
