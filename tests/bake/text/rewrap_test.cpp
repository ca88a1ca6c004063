// Tests wrapping a text again while the game runs, as a narrow touch screen does.
#include "bake/text/text_fixture.h"
#include "draw/text_wrap.h"

namespace bestiary::test {
namespace {

// Returns the glyphs' pictures of each line from left to right, with their columns.
using Lines = std::vector<std::vector<std::pair<std::uint32_t, int>>>;

Lines wrapped_lines(const TextFixture& fixture, std::size_t sample, int width, const Values& values = {}) {
    Lines lines;
    const WrappedText wrapped = wrap_text(fixture.shaped_texts, fixture.text(sample), values, width);
    EXPECT_LE(wrapped.size.width, width);
    for (const TextLine& line : wrapped.text.lines) {
        lines.emplace_back();
        for (const PlacedGlyph& placed : line.runs.front().glyphs) lines.back().emplace_back(placed.glyph, placed.at.x);
        std::sort(lines.back().begin(), lines.back().end());
    }
    return lines;
}

// `source` must wrap, at the width of `expected`, to the lines that `expected` has.
void expect_wrap(const std::string& source, const std::string& expected, int spare = 0) {
    const TextFixture fixture("fonts.text.file = ['stock', 'sans.ttf']", {{source}, {expected}}, dejavu());
    ASSERT_EQ(fixture.messages, "");
    const Values values{{.number = 42}};
    const Size size = fixture.size(1, values);
    EXPECT_EQ(wrapped_lines(fixture, 0, size.width + spare, values), wrapped_lines(fixture, 1, 10'000, values));
    EXPECT_EQ(wrap_text(fixture.shaped_texts, fixture.text(0), values, size.width + spare).size, size);
}

TEST(Rewrap, BreaksBetweenWordsAndKeepsTheAuthorsLines) {
    expect_wrap("one two three", "one two\nthree");
    expect_wrap("a\n\nb", "a\n\nb");
    expect_wrap("you have {n} coins", "you have {n}\ncoins");
}

TEST(Rewrap, PrefersTheGapBetweenTwoPhrases) { expect_wrap("a: run   b: jump high", "a: run\nb: jump high", 5); }

TEST(Rewrap, BreaksAWordThatIsTooWideAlone) { expect_wrap("aaaaaaa", "aaa\naaa\na"); }

TEST(Rewrap, StartsARightToLeftTextFromItsRightEnd) {
    expect_wrap("\u05D0\u05D0\u05D0 \u05D1\u05D1", "\u05D0\u05D0\u05D0\n\u05D1\u05D1");
}

}  // namespace
}  // namespace bestiary::test
