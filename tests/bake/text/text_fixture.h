// Test fixtures that shape texts in fonts that a test describes, and then measure or draw them.
#pragma once

#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "draw/text.h"
#include "support/art.h"

namespace bestiary::test {

using namespace draw;

struct TextSample {
    std::string source;
    int wrap = 0;
    std::string font = "text";
};

using Rows = std::vector<std::string>;
using Values = std::vector<PlaceholderValue>;

// Reads the fonts from `toml`, as from game.toml, and shapes the samples. Their errors have the lines 100, 101 and so
// on.
class TextFixture {
public:
    TextFixture(const std::string& toml, const std::vector<TextSample>& samples, const Files& files = {},
                Size screen = {320, 180});

    // `sample` is an index into the samples that the constructor was given.
    std::uint32_t text(std::size_t sample = 0) const { return texts_.at(sample); }
    Size size(std::size_t sample = 0, const Values& values = {}) const;
    DrawList quads(std::size_t sample = 0, const Values& values = {}, const TextLook& look = {}) const;
    // Draws the text, with a margin around its measured box, on a green background.
    Image image(std::size_t sample = 0, const Values& values = {}, TextLook look = {}, int margin = 0) const;
    // Returns `image` with a letter for each pixel: # for white, r, b, k, a dot for green, and ? for any other colour.
    Rows rows(std::size_t sample = 0, const Values& values = {}, const TextLook& look = {}, int margin = 0) const;

    ShapedTexts shaped_texts;
    Atlas atlas;
    std::string messages;

private:
    std::vector<std::uint32_t> texts_;
};

// Returns two font files: "sans.ttf" has Latin, Hebrew and Arabic, and "serif.ttf" has only Latin.
const Files& dejavu();

// A font whose glyphs are one pixel wide and all differ in colour, so that a text can be read back from its picture.
// `more` holds further keys for the font.
class ReadableFont {
public:
    ReadableFont(std::vector<std::string> alphabet, const std::vector<TextSample>& samples,
                 const std::string& more = "");

    // Each line's characters from left to right.
    Rows lines(std::size_t sample = 0, const Values& values = {}, Align align = Align::left) const;

    std::vector<std::string> letters;
    TextFixture fixture;
};

// Returns the characters of the text, with the digits, a sign, a point and a space.
std::vector<std::string> alphabet(const std::string& text);

}  // namespace bestiary::test
