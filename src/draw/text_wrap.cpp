#include "draw/text_wrap.h"

#include <algorithm>

#include "model/text_walk.h"

namespace bestiary::draw {
namespace {

// A glyph of a baked line, with the x at which the next glyph starts or the line ends.
struct LineGlyph {
    PlacedGlyph placed;
    int right = 0;
    bool is_space = false;
};

// Whether the first letter outside the placeholders is Hebrew or Arabic. In UTF-8, the first byte of a character is
// enough to tell.
bool reads_right_to_left(std::string_view source) {
    bool is_in_placeholder = false;
    for (const char character : source) {
        const auto byte = static_cast<unsigned char>(character);
        if (byte == '{' || byte == '}') is_in_placeholder = byte == '{';
        const bool is_latin = (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
        const bool is_other_letter = byte >= 0xc3 && byte != 0xe2;  // Dashes, quotes and arrows start with 0xe2.
        if (!is_in_placeholder && (is_latin || is_other_letter)) return byte >= 0xd7 && byte <= 0xdf;
    }
    return false;
}

std::vector<LineGlyph> glyphs_of(const ShapedTexts& shaped_texts, const FittedText& fitted, const TextLine& line) {
    std::vector<LineGlyph> glyphs;
    const int width = walk_line(
        shaped_texts, shaped_texts.fonts[fitted.text().font], line, fitted.values(),
        [&](const Font& /*font*/, const GlyphRun& run, int x) {
            for (const PlacedGlyph& placed : run.glyphs) {
                glyphs.push_back({.placed = {placed.glyph, {x + placed.at.x, placed.at.y}},
                                  .is_space = shaped_texts.glyphs[placed.glyph].face.picture == PictureId::none});
            }
        });
    for (std::size_t i = 0; i < glyphs.size(); ++i)
        glyphs[i].right = i + 1 < glyphs.size() ? glyphs[i + 1].placed.at.x : width;
    return glyphs;
}

// The glyphs are in reading order, which can run either way.
int width_of(std::span<const LineGlyph> glyphs) {
    if (glyphs.empty()) return 0;
    return std::max(glyphs.front().right, glyphs.back().right) -
           std::min(glyphs.front().placed.at.x, glyphs.back().placed.at.x);
}

// Returns how many of the glyphs go on the next line. It breaks at the last run of several spaces that fits, or else at
// the last space, or else in the middle of the word.
std::size_t line_length(std::span<const LineGlyph> glyphs, int width) {
    std::size_t fitting = 1, word_end = 0, phrase_end = 0;
    for (; fitting < glyphs.size(); ++fitting) {
        if (glyphs[fitting].is_space && !glyphs[fitting - 1].is_space) {
            word_end = fitting;
            if (fitting + 1 < glyphs.size() && glyphs[fitting + 1].is_space) phrase_end = fitting;
        }
        if (width_of(glyphs.first(fitting + 1)) > width) break;
    }
    if (fitting >= glyphs.size()) return glyphs.size();
    return phrase_end > 0 ? phrase_end : word_end > 0 ? word_end : fitting;
}

TextLine line_of(std::span<const LineGlyph> glyphs) {
    GlyphRun run{.width = width_of(glyphs)};
    for (const LineGlyph& glyph : glyphs) {
        const int left = std::min(glyphs.front().placed.at.x, glyphs.back().placed.at.x);
        run.glyphs.push_back({glyph.placed.glyph, {glyph.placed.at.x - left, glyph.placed.at.y}});
    }
    return {{run}};
}

}  // namespace

WrappedText wrap_text(const ShapedTexts& shaped_texts, std::uint32_t text, std::span<const PlaceholderValue> values,
                      int width) {
    const FittedText fitted(shaped_texts, text, values);
    WrappedText wrapped{.text = {.font = fitted.text().font}};
    for (const TextLine& line : fitted.text().lines) {
        std::vector<LineGlyph> glyphs = glyphs_of(shaped_texts, fitted, line);
        if (reads_right_to_left(fitted.text().source)) std::reverse(glyphs.begin(), glyphs.end());
        std::span<const LineGlyph> rest = glyphs;
        do {
            const std::size_t length = line_length(rest, width);
            wrapped.text.lines.push_back(line_of(rest.first(length)));
            wrapped.size.width = std::max(wrapped.size.width, width_of(rest.first(length)));
            rest = rest.subspan(length);
            while (!rest.empty() && rest.front().is_space) rest = rest.subspan(1);
        } while (!rest.empty());
    }
    const Font& font = shaped_texts.fonts[wrapped.text.font];
    wrapped.size.height = font.height + font.line_step * static_cast<int>(wrapped.text.lines.size() - 1);
    return wrapped;
}

}  // namespace bestiary::draw
