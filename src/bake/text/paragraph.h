// Characters to lines of glyphs: the choice of typeface, the order of mixed directions, and where lines break.
#pragma once

#include <optional>
#include <span>

#include "bake/text/typeface.h"
#include "model/text.h"

namespace bestiary::baker {

// The part of a text between two line ends.
struct Paragraph {
    std::u32string characters;  // A hole stands as a digit, so that it is ordered and broken as a number is.
    std::vector<std::int32_t> placeholders;  // For each character: its hole, or `no_placeholder`.
};

// Nothing if the source is not UTF-8.
std::optional<std::vector<Paragraph>> split_paragraphs(std::string_view source,
                                                       const std::vector<Placeholder>& placeholders);

// A glyph, or else a hole, whose advance is the room that wrapping keeps for it.
struct LineItem {
    ShapedGlyph glyph;
    std::size_t typeface = 0;
    std::int32_t placeholder = no_placeholder;
};

using ShapedLine = std::vector<LineItem>;  // From left to right.

// At least one line. `wrap` is 0 for no wrapping. `placeholder_widths` has the room to keep for each hole of the text.
std::vector<ShapedLine> lay_out(const Paragraph& paragraph, const Typefaces& typefaces, int wrap,
                                std::span<const int> placeholder_widths);

}  // namespace bestiary::baker
