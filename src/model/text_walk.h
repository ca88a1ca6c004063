// Iterates over the glyphs of a line of text with its placeholders filled in. Measuring and drawing both use this code,
// so they cannot disagree.
#pragma once

#include <array>

#include "model/text_versions.h"

namespace bestiary::model {

// Formats a number as indexes into `numeral_characters`, without allocating memory.
class FormattedNumber {
public:
    FormattedNumber(Number number, int min_decimals);

    std::span<const std::uint8_t> numerals() const { return std::span<const std::uint8_t>(numerals_).subspan(first_); }

private:
    // Room for a sign, 13 digits, a point and 2 decimals.
    std::array<std::uint8_t, longest_number_length> numerals_{};
    std::size_t first_ = numerals_.size();
};

// Calls `visit(font, run, x)` for each run from left to right, and returns the line's width.
template <typename Visit>
int walk_line(const ShapedTexts& shaped_texts, const Font& font, const TextLine& line,
              std::span<const PlaceholderValue> values, Visit visit) {
    int x = 0;
    const auto pass = [&](const Font& its_font, const GlyphRun& run) {
        visit(its_font, run, x);
        x += run.width;
    };
    const auto pass_text = [&](std::uint32_t text) {
        const Text& inner = shaped_texts.texts[text];
        for (const GlyphRun& part : inner.lines.front().runs) pass(shaped_texts.fonts[inner.font], part);
    };
    for (const GlyphRun& run : line.runs) {
        pass(font, run);
        if (run.placeholder == no_placeholder || static_cast<std::size_t>(run.placeholder) >= values.size()) continue;
        const PlaceholderValue& value = values[static_cast<std::size_t>(run.placeholder)];
        if (value.label) {
            for (const std::uint32_t text : *value.label) pass_text(text);
        } else if (!value.text) {
            const FormattedNumber formatted(value.number, value.decimals);
            for (const std::uint8_t numeral : formatted.numerals()) pass(font, font.numerals[numeral]);
        } else if (*value.text < shaped_texts.texts.size()) {
            pass_text(*value.text);
        }
    }
    return x;
}

inline int line_width(const ShapedTexts& shaped_texts, const Font& font, const TextLine& line,
                      std::span<const PlaceholderValue> values) {
    return walk_line(shaped_texts, font, line, values, [](const Font&, const GlyphRun&, int) {});
}

// Counts the glyphs of some lines, with spaces.
inline int glyph_count(const ShapedTexts& shaped_texts, const Font& font, std::span<const TextLine> lines,
                       std::span<const PlaceholderValue> values) {
    std::size_t count = 0;
    for (const TextLine& line : lines)
        walk_line(shaped_texts, font, line, values,
                  [&](const Font&, const GlyphRun& run, int) { count += run.glyphs.size(); });
    return static_cast<int>(count);
}

}  // namespace bestiary::model
