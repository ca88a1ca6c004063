// Tests placeholders such as `{score}`: finding them in a text, and filling them in.
#include "bake/text/text_fixture.h"
#include "support/allocations.h"

namespace bestiary::test {
namespace {

using testing::HasSubstr;

TEST(Placeholders, AreFoundWithTheirOffsets) {
    const std::vector<Placeholder> placeholders = find_placeholders("é {score} {{x}} {{{ a + 1 }}}").or_exit();
    ASSERT_EQ(placeholders.size(), 2U);
    EXPECT_EQ(placeholders[0].source, "score");
    EXPECT_EQ(placeholders[0].offset, 4U);
    EXPECT_EQ(placeholders[1].source, " a + 1 ");
    EXPECT_EQ(placeholders[1].offset, 20U);
}

TEST(Placeholders, ThatAreMalformedSayWhereAndWhy) {
    const auto why = [](const std::string& text) { return find_placeholders(text).problems().at(0); };
    EXPECT_THAT(why("ab {score").message, HasSubstr("never closed"));
    EXPECT_EQ(why("ab {score").place.column, 4);
    EXPECT_THAT(why("{a {b}").message, HasSubstr("never closed"));
    EXPECT_THAT(why("a}").message, HasSubstr("closes nothing"));
    EXPECT_THAT(why("{ }").message, HasSubstr("is empty"));
    std::string many;
    for (int i = 0; i < limits::placeholders; ++i) many += "{a}";
    EXPECT_TRUE(find_placeholders(many));
    EXPECT_THAT(why(many + "{a}").message, HasSubstr("limit of 32 placeholders"));
}

TEST(Placeholders, ShowNumbersWithUpToTwoDecimals) {
    const ReadableFont readable(alphabet(""), {{"{n}"}});
    const auto shown = [&](Number number, int decimals = 0) { return readable.lines(0, {{number, decimals}}).at(0); };
    EXPECT_EQ(shown(0), "0");
    EXPECT_EQ(shown(1200), "1200");
    EXPECT_EQ(shown(-7), "-7");
    EXPECT_EQ(shown(0.5), "0.5");
    EXPECT_EQ(shown(-0.05), "-0.05");
    EXPECT_EQ(shown(2.345), "2.35");
    EXPECT_EQ(shown(9.999), "10");
    EXPECT_EQ(shown(-0.001), "0");
    EXPECT_EQ(shown(3, 2), "3.00");
    EXPECT_EQ(shown(3, 9), "3.00");
    EXPECT_EQ(shown(Number::from_raw(INT64_MIN)), "-9223372036854.78");
}

TEST(Placeholders, ShowOtherTexts) {
    const ReadableFont readable(alphabet("abc{}"), {{"{{a{x}b{y}}}"}, {"cc"}, {"c{z}c\na"}});
    EXPECT_EQ(readable.lines(0, {{.text = readable.fixture.text(1)}, {5}}), Rows{"{accb5}"});
    EXPECT_EQ(readable.lines(0, {{.text = readable.fixture.text(2)}}), Rows{"{accb}"});
    EXPECT_EQ(readable.lines(0, {{.text = 999}}), Rows{"{ab}"});
}

TEST(Placeholders, PutATextOfAnotherFontOnTheSameBaseline) {
    const TextFixture fixture("", {{"H{x}"}, {"H", 0, "title"}});
    const Values name{{.text = fixture.text(1)}};
    const std::vector<Quad> quads = fixture.quads(0, name).quads;
    ASSERT_EQ(quads.size(), 2U);
    EXPECT_EQ(quads[0].at.y + 7, quads[1].at.y + 14);
    EXPECT_EQ(fixture.size(0, name).width, 6 + 12);
}

TEST(Placeholders, KeepTheirWidthAsDigitsChange) {
    const TextFixture fixture("fonts.text.file = 'f.bdf'", {{"{n}"}},
                              {{"f.bdf", [] {
                                    std::string font = "STARTFONT 2.1\nFONTBOUNDINGBOX 0 1 0 0\n";
                                    for (int code = '-'; code <= '9'; ++code) {
                                        font += "STARTCHAR x\nENCODING " + std::to_string(code) +
                                                (code == '1' ? "\nDWIDTH 1 0" : "\nDWIDTH 3 0") +
                                                "\nBBX 1 1 0 0\nBITMAP\n80\n";
                                    }
                                    return font + "ENDFONT\n";
                                }()}});
    EXPECT_EQ(fixture.rows(0, {{181}}), Rows{".#.#...#."});
}

TEST(Placeholders, AreMeasuredAndDrawnWithoutAllocating) {
    const TextFixture fixture("fonts.text = { outline = 1, shadow = [1, 1] }", {{"Score {a}\nby {b}"}, {"Ann"}});
    const Values values{{-12.5}, {.text = fixture.text(1)}};
    DrawList list;
    list.quads.reserve(100);
    const long before = allocations();
    const Size size = measure(fixture.shaped_texts, fixture.text(), values);
    draw_text(fixture.shaped_texts, fixture.text(), values, {.align = Align::center}, list);
    EXPECT_EQ(allocations(), before);
    EXPECT_EQ(size.height, 24);
    EXPECT_EQ(list.quads.size(), 3 * 15U);
}

}  // namespace
}  // namespace bestiary::test
