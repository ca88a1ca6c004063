// Sets texts in fonts that a test describes, and shows the result.
#pragma once

#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "draw/text.h"
#include "support/art.h"

namespace bestiary::test {

using namespace draw;

struct Copy {
    std::string source;
    int wrap = 0;
    std::string font = "text";
};

using Rows = std::vector<std::string>;
using Values = std::vector<PlaceholderValue>;

// Bakes `toml` as game.toml, and the texts as if they stood on its lines 100, 101 and so on.
class Press {
public:
    Press(const std::string& toml, const std::vector<Copy>& copies, const Files& files = {}, Size screen = {320, 180});

    // `copy` counts the texts as they were given.
    std::uint32_t text(std::size_t copy = 0) const { return texts_.at(copy); }
    Size size(std::size_t copy = 0, const Values& values = {}) const;
    DrawList quads(std::size_t copy = 0, const Values& values = {}, const TextLook& look = {}) const;
    // The measured box and a margin around it, on green.
    Image image(std::size_t copy = 0, const Values& values = {}, TextLook look = {}, int margin = 0) const;
    // The same with a letter a pixel: # for white, r, b, k, a dot for the green, and ? for any other.
    Rows rows(std::size_t copy = 0, const Values& values = {}, const TextLook& look = {}, int margin = 0) const;

    ShapedTexts shaped_texts;
    Atlas atlas;
    std::string messages;

private:
    std::vector<std::uint32_t> texts_;
};

// "sans.ttf", which has Latin, Hebrew and Arabic, and "serif.ttf", which has only the first.
const Files& dejavu();

// A font of cells one pixel wide, in which a text can be read back from its picture. `more` is further keys.
class Proof {
public:
    Proof(std::vector<std::string> alphabet, const std::vector<Copy>& copies, const std::string& more = "");

    // Each line's characters from left to right.
    Rows lines(std::size_t copy = 0, const Values& values = {}, Align align = Align::left) const;

    std::vector<std::string> letters;
    Press press;
};

// The characters of the text, with the digits, a sign, a point and a space.
std::vector<std::string> alphabet(const std::string& text);

}  // namespace bestiary::test
