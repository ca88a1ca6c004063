// Tests the layout of text: line breaks, wrapping, alignment and right-to-left scripts.
#include <set>

#include "bake/text/text_fixture.h"

namespace bestiary::test {
namespace {

// In a source and in a result, X, Y and Z stand for Hebrew letters.
std::string hebrew(const std::string& text) {
    std::string result;
    for (const char c : text) {
        result += c == 'X' ? "\u05D0" : c == 'Y' ? "\u05D1" : c == 'Z' ? "\u05D2" : std::string(1, c);
    }
    return result;
}

Rows hebrew(Rows rows) {
    for (std::string& row : rows) row = hebrew(row);
    return rows;
}

Rows laid_out(const std::string& source, int wrap = 0, const Values& values = {}, Align align = Align::left) {
    const ReadableFont readable(alphabet(hebrew("abcXYZ():/%!日本語。")), {{hebrew(source), wrap}});
    EXPECT_EQ(readable.fixture.messages, "");
    return readable.lines(0, values, align);
}

std::vector<PictureId> pictures(const TextFixture& fixture, std::size_t sample, const Values& values = {}) {
    std::vector<PictureId> ids;
    for (const Quad& quad : fixture.quads(sample, values).quads) ids.push_back(quad.picture);
    return ids;
}

TEST(Layout, BreaksAtLineEnds) {
    EXPECT_EQ(laid_out("ab\n\nc\r\na\tb\n"), (Rows{"ab_", "___", "c__", "a b", "___"}));
    EXPECT_EQ(TextFixture("", {{""}}).size(), (Size{0, 12}));
}

TEST(Layout, ALetterAndItsAccentAreTheAccentedLetter) {
    const TextFixture fixture("", {{"Ça gêne"}, {"C\u0327a ge\u0302ne"}});
    EXPECT_EQ(fixture.messages, "");
    EXPECT_EQ(pictures(fixture, 1), pictures(fixture, 0));
}

TEST(Layout, AlignsEachLine) {
    EXPECT_EQ(laid_out("abcab\nc", 0, {}, Align::center), (Rows{"abcab", "__c__"}));
    EXPECT_EQ(laid_out("abcab\n{n}", 0, {{12}}, Align::right), (Rows{"abcab", "___12"}));
}

TEST(Layout, WrapsBetweenWords) {
    EXPECT_EQ(laid_out("aa bb  cc a", 5), (Rows{"aa bb", "cc a_"}));
    EXPECT_EQ(laid_out("aa-bbb", 5), (Rows{"aa-", "bbb"}));
    EXPECT_EQ(laid_out("a b\u00A0c", 3), (Rows{"a__", "b c"}));
    EXPECT_EQ(laid_out("aa\u200Bbbb", 4), (Rows{"aa_", "bbb"}));
}

TEST(Layout, CutsAWordWiderThanTheLine) {
    EXPECT_EQ(laid_out("a bbbbbbb c", 3), (Rows{"a__", "bbb", "bbb", "b c"}));
    EXPECT_EQ(TextFixture("", {{"WW W", 1}}).size(), (Size{8, 36}));
}

TEST(Layout, WrapsIdeographsButStartsNoLineWithAFullStop) {
    EXPECT_EQ(laid_out("日本語。日本", 3), (Rows{"日本_", "語。日", "本__"}));
}

TEST(Layout, KeepsRoomForFourDigitsInAPlaceholder) {
    EXPECT_EQ(laid_out("a {n}", 6, {{1234}}), Rows{"a 1234"});
    EXPECT_EQ(laid_out("a {n}", 5, {{1}}), (Rows{"a", "1"}));
}

TEST(Layout, SpacesLinesAsTold) {
    EXPECT_EQ(ReadableFont(alphabet("a"), {{"a\na"}}, "line_spacing = 2").lines(), (Rows{"a", "_", "a"}));
}

TEST(Layout, OrdersMixedDirections) {
    EXPECT_EQ(laid_out("XYZ!"), hebrew(Rows{"!ZYX"}));
    EXPECT_EQ(laid_out("ab XY Z c"), hebrew(Rows{"ab Z YX c"}));
    EXPECT_EQ(laid_out("XY (ab c) Z"), hebrew(Rows{"Z (ab c) YX"}));
}

TEST(Layout, PositionsPlaceholdersInRightToLeftLines) {
    EXPECT_EQ(laid_out("XY: {a}", 0, {{-12.5}}), hebrew(Rows{"-12.5 :YX"}));
    EXPECT_EQ(laid_out("{a} X {b} Y", 0, {{12}, {34}}), hebrew(Rows{"Y 34 X 12"}));
    EXPECT_EQ(laid_out("X {a}/{b} {c}%", 0, {{1}, {20}, {3}}), hebrew(Rows{"3% 1/20 X"}));
    const ReadableFont named(alphabet(hebrew("XYZ!")), {{hebrew("X {name}!")}, {hebrew("YZ")}});
    EXPECT_EQ(named.lines(0, {{.text = named.fixture.text(1)}}), hebrew(Rows{"!ZY X"}));
}

TEST(Layout, WrapsInReadingOrderAndKeepsTheParagraphsDirection) {
    EXPECT_EQ(laid_out("XY YZ ab X!", 5), hebrew(Rows{"ZY YX", "!X ab"}));
}

TEST(Layout, JoinsArabicInABitmapFontThatHasTheForms) {
    const ReadableFont readable(alphabet("\u0628\uFE90\uFE91\uFE92"), {{"\u0628\u0628\u0628"}});
    EXPECT_EQ(readable.lines(), Rows{"\uFE90\uFE92\uFE91"});
}

TEST(Shaping, JoinsArabicAndPutsItsPlaceholderOnTheLeft) {
    const TextFixture fixture("fonts.text = { file = 'sans.ttf', size = 24 }",
                              {{"\u0628\u0628\u0628 {n}"}, {"12 \uFE90"}, {"\uFE92"}, {"\uFE91"}, {"\u0644\u0627"}},
                              dejavu());
    ASSERT_EQ(fixture.messages, "");
    const std::vector<PictureId> digits_last = pictures(fixture, 1);
    EXPECT_THAT(pictures(fixture, 0, {{12}}), testing::ElementsAre(digits_last[1], digits_last[2], digits_last[0],
                                                                   pictures(fixture, 2)[0], pictures(fixture, 3)[0]));
    EXPECT_EQ(pictures(fixture, 4).size(), 1U) << "lam and alef make one glyph";
}

TEST(Shaping, KernsAndPlacesMarks) {
    const TextFixture fixture("fonts.text = { file = 'sans.ttf', size = 40 }",
                              {{"AV"}, {"A"}, {"V"}, {"e\u0301"}, {"é"}}, dejavu());
    EXPECT_LT(fixture.size(0).width, fixture.size(1).width + fixture.size(2).width);
    EXPECT_EQ(fixture.image(3), fixture.image(4));
}

TEST(Shaping, FallsBackThroughTheList) {
    const TextFixture fixture(
        R"(fonts.text = { file = ['serif.ttf', 'sans.ttf'], size = 20 }
                         fonts.serif = { file = 'serif.ttf', size = 20 }
                         fonts.sans = { file = 'sans.ttf', size = 20 }
                         fonts.mixed = { file = ['stock', 'sans.ttf'], size = 20 })",
        {{hebrew("aX")}, {"a", 0, "serif"}, {hebrew("X"), 0, "sans"}, {hebrew("aX"), 0, "mixed"}, {"a", 0, "title"}},
        dejavu());
    ASSERT_EQ(fixture.messages, "");
    EXPECT_THAT(pictures(fixture, 0), testing::ElementsAre(pictures(fixture, 1)[0], pictures(fixture, 2)[0]));
    EXPECT_THAT(pictures(fixture, 3), testing::ElementsAre(pictures(fixture, 4)[0], pictures(fixture, 2)[0]));
}

TEST(Shaping, DrawsInsideWhatItMeasures) {
    for (const int wrap : {0, 90, 200}) {
        const TextFixture fixture("fonts.text = { file = 'sans.ttf', size = 18 }",
                                  {{hebrew("Hold on, XYZ YZ {n} times\nand then again"), wrap}}, dejavu());
        const Values values{{250}};
        const Size size = fixture.size(0, values);
        EXPECT_TRUE(wrap == 0 || size.width <= wrap);
        std::set<float> columns, rows;
        for (const Quad& quad : fixture.quads(0, values).quads) {
            const Rect rect = fixture.atlas.region(quad.picture).rect;
            columns.insert({quad.at.x, quad.at.x + rect.width});
            rows.insert({quad.at.y, quad.at.y + rect.height});
        }
        EXPECT_NEAR(*columns.begin(), 1, 1);
        EXPECT_NEAR(*columns.rbegin(), size.width - 1, 2);
        EXPECT_NEAR(*rows.begin(), 3, 3);
        EXPECT_NEAR(*rows.rbegin(), size.height - 3, 3);
    }
}

}  // namespace
}  // namespace bestiary::test
