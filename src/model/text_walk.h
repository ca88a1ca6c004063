// The one walk along a line with its holes filled, so that measuring and drawing cannot disagree.
#pragma once

#include <array>

#include "model/text_versions.h"

namespace bestiary::model {

// A number as indices into `numeral_characters`.
class Spelling {
public:
    Spelling(Number number, int least_decimals);

    std::span<const std::uint8_t> numerals() const { return std::span<const std::uint8_t>(numerals_).subspan(first_); }

private:
    std::array<std::uint8_t, longest_number_length> numerals_{};  // A sign, 13 digits, a point and 2 decimals.
    std::size_t first_ = numerals_.size();
};

// Calls `visit(font, run, x)` for each run from left to right, and gives the line's width.
template <typename Visit>
int walk_line(const ShapedTexts& shaped_texts, const Font& font, const TextLine& line,
              std::span<const PlaceholderValue> values, Visit visit) {
    int x = 0;
    const auto pass = [&](const Font& its_font, const GlyphRun& run) {
        visit(its_font, run, x);
        x += run.width;
    };
    for (const GlyphRun& run : line.runs) {
        pass(font, run);
        if (run.hole == no_placeholder || static_cast<std::size_t>(run.hole) >= values.size()) continue;
        const PlaceholderValue& value = values[static_cast<std::size_t>(run.hole)];
        if (!value.text) {
            const Spelling spelling(value.number, value.decimals);
            for (const std::uint8_t numeral : spelling.numerals()) pass(font, font.numerals[numeral]);
        } else if (*value.text < shaped_texts.texts.size()) {
            const Text& name = shaped_texts.texts[*value.text];
            for (const GlyphRun& part : name.lines.front().runs) pass(shaped_texts.fonts[name.font], part);
        }
    }
    return x;
}

inline int line_width(const ShapedTexts& shaped_texts, const Font& font, const TextLine& line,
                      std::span<const PlaceholderValue> values) {
    return walk_line(shaped_texts, font, line, values, [](const Font&, const GlyphRun&, int) {});
}

}  // namespace bestiary::model
