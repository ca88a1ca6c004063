// Lays out a paragraph as lines of glyphs. It chooses a typeface for each character, orders mixed left-to-right and
// right-to-left text, and wraps the lines. A placeholder is a part such as `{score}`, which the running game fills in.
#pragma once

#include <optional>
#include <span>

#include "bake/text/typeface.h"
#include "model/text.h"

namespace bestiary::baker {

// The part of a text between two line breaks.
struct Paragraph {
    // Each placeholder appears here as one digit, so that it is ordered and wrapped as a number would be.
    std::u32string characters;
    // For each character, the index of its placeholder, or `no_placeholder`.
    std::vector<std::int32_t> placeholders;
};

// Splits a text at its line breaks. Returns nothing if the text is not valid UTF-8.
std::optional<std::vector<Paragraph>> split_paragraphs(std::string_view source,
                                                       const std::vector<Placeholder>& placeholders);

// A glyph or a placeholder on a line. For a placeholder, `glyph.advance` is the width that is reserved for it.
struct LineItem {
    ShapedGlyph glyph;
    std::size_t typeface = 0;
    std::int32_t placeholder = no_placeholder;
};

using ShapedLine = std::vector<LineItem>;  // The items are in order from left to right.

// Returns at least one line. `wrap` is the maximum width of a line in pixels, or 0 for no wrapping.
// `placeholder_widths` has the width to reserve for each placeholder of the text.
std::vector<ShapedLine> lay_out(const Paragraph& paragraph, const Typefaces& typefaces, int wrap,
                                std::span<const int> placeholder_widths);

}  // namespace bestiary::baker
