// Texts that baking has shaped, so that a running game needs no strings and no font library. Lengths are whole pixels.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <bestiary/error.h>
#include <bestiary/sprite.h>

#include "model/layer.h"

// Together these keep every sum of lengths inside an int.
namespace bestiary::core::limits {
inline constexpr int fonts = 256;
inline constexpr int source_bytes = 16'384;
inline constexpr int holes = 32;
inline constexpr int text_lines = 1024;
inline constexpr int line_width = 65'536;
inline constexpr int glyph_side = 1024;
}  // namespace bestiary::core::limits

namespace bestiary::model {

// A place in a text that is filled in play: `{score}`.
struct Placeholder {
    std::string source;      // What stands between the braces.
    std::size_t offset = 0;  // Of that source's first byte in the text.
};

// In the order written. `{{` and `}}` are plain braces. A problem's place has only a column: its byte, from 1.
Result<std::vector<Placeholder>> find_placeholders(std::string_view text);

// Offsets are from the pen, which runs along the baseline.
struct Glyph {
    Cutout face;     // White, unless the font's own art has colours.
    Cutout outline;  // White. It covers the face too.
};

struct PlacedGlyph {
    std::uint32_t glyph = 0;  // Index into ShapedTexts::glyphs.
    Point at;                 // From the start of its run.
};

inline constexpr std::int32_t no_placeholder = -1;

// Glyphs that keep their distances whatever the holes hold, and the hole on their right.
struct GlyphRun {
    std::vector<PlacedGlyph> glyphs;
    std::int32_t width = 0;
    std::int32_t hole = no_placeholder;  // Counted as `find_placeholders` does.
};

struct TextLine {
    std::vector<GlyphRun> runs;  // From left to right, in any script.
};

// What numbers are spelled with.
inline constexpr std::string_view numeral_characters = "0123456789-.";

struct Font {
    std::string name;
    std::int32_t ascent = 0;     // From the top of a line to its baseline.
    std::int32_t height = 0;     // Of one line.
    std::int32_t line_step = 0;  // From one baseline to the next.
    Color color = white;
    Color outline_color = black;
    Color shadow_color = black;
    Point shadow;                    // [0, 0] for none.
    std::vector<GlyphRun> numerals;  // One for each of `numeral_characters`; none if no text in this font has a hole.
};

struct Text {
    std::uint32_t font = 0;  // Index into ShapedTexts::fonts.
    std::int32_t wrap = 0;   // 0 for none.
    std::string source;
    std::vector<TextLine> lines;  // Never empty.
};

// All the fonts and texts of a game.
struct ShapedTexts {
    std::vector<Font> fonts;
    std::vector<Glyph> glyphs;
    std::vector<Text> texts;  // By rising font, then wrap, then source.
};

std::optional<std::uint32_t> find_font(const ShapedTexts& shaped_texts, std::string_view name);
std::optional<std::uint32_t> find_text(const ShapedTexts& shaped_texts, std::uint32_t font, std::string_view source,
                                       int wrap = 0);

// What fills a hole: `{.number = score}` or `{.text = name}`.
struct PlaceholderValue {
    Number number;     // Rounded to two decimals.
    int decimals = 0;  // How many of those show even when they are zeros.
    // Shown in place of the number. If baking made no version with it written in, just its first line is shown.
    std::optional<std::uint32_t> text;
};

// The box that the lines fill; an outline or a shadow may reach past it. A hole with no value is empty. It allocates
// nothing and uses integers alone, so the simulation may depend on it.
Size measure(const ShapedTexts& shaped_texts, std::uint32_t text, std::span<const PlaceholderValue> values = {});

}  // namespace bestiary::model
