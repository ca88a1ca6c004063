#include "bake/text/press.h"
#include "support/allocations.h"

namespace bestiary::test {
namespace {

using testing::HasSubstr;

TEST(Holes, AreFoundWithTheirOffsets) {
    const std::vector<Placeholder> holes = find_placeholders("é {score} {{x}} {{{ a + 1 }}}").or_exit();
    ASSERT_EQ(holes.size(), 2U);
    EXPECT_EQ(holes[0].source, "score");
    EXPECT_EQ(holes[0].offset, 4U);
    EXPECT_EQ(holes[1].source, " a + 1 ");
    EXPECT_EQ(holes[1].offset, 20U);
}

TEST(Holes, ThatAreMalformedSayWhereAndWhy) {
    const auto why = [](const std::string& text) { return find_placeholders(text).problems().at(0); };
    EXPECT_THAT(why("ab {score").message, HasSubstr("never closed"));
    EXPECT_EQ(why("ab {score").place.column, 4);
    EXPECT_THAT(why("{a {b}").message, HasSubstr("never closed"));
    EXPECT_THAT(why("a}").message, HasSubstr("closes nothing"));
    EXPECT_THAT(why("{ }").message, HasSubstr("is empty"));
    std::string many;
    for (int i = 0; i < limits::holes; ++i) many += "{a}";
    EXPECT_TRUE(find_placeholders(many));
    EXPECT_THAT(why(many + "{a}").message, HasSubstr("limit of 32 holes"));
}

TEST(Holes, ShowNumbersWithUpToTwoDecimals) {
    const Proof proof(alphabet(""), {{"{n}"}});
    const auto shown = [&](Number number, int decimals = 0) { return proof.lines(0, {{number, decimals}}).at(0); };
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

TEST(Holes, ShowOtherTexts) {
    const Proof proof(alphabet("abc{}"), {{"{{a{x}b{y}}}"}, {"cc"}, {"c{z}c\na"}});
    EXPECT_EQ(proof.lines(0, {{.text = proof.press.text(1)}, {5}}), Rows{"{accb5}"});
    EXPECT_EQ(proof.lines(0, {{.text = proof.press.text(2)}}), Rows{"{accb}"});
    EXPECT_EQ(proof.lines(0, {{.text = 999}}), Rows{"{ab}"});
}

TEST(Holes, PutATextOfAnotherFontOnTheSameBaseline) {
    const Press press("", {{"H{x}"}, {"H", 0, "title"}});
    const Values name{{.text = press.text(1)}};
    const std::vector<Quad> quads = press.quads(0, name).quads;
    ASSERT_EQ(quads.size(), 2U);
    EXPECT_EQ(quads[0].at.y + 7, quads[1].at.y + 14);
    EXPECT_EQ(press.size(0, name).width, 6 + 12);
}

TEST(Holes, KeepTheirWidthAsDigitsChange) {
    const Press press("fonts.text.file = 'f.bdf'", {{"{n}"}},
                      {{"f.bdf", [] {
                            std::string font = "STARTFONT 2.1\nFONTBOUNDINGBOX 0 1 0 0\n";
                            for (int code = '-'; code <= '9'; ++code) {
                                font += "STARTCHAR x\nENCODING " + std::to_string(code) +
                                        (code == '1' ? "\nDWIDTH 1 0" : "\nDWIDTH 3 0") + "\nBBX 1 1 0 0\nBITMAP\n80\n";
                            }
                            return font + "ENDFONT\n";
                        }()}});
    EXPECT_EQ(press.rows(0, {{181}}), Rows{".#.#...#."});
}

TEST(Holes, AreMeasuredAndDrawnWithoutAllocating) {
    const Press press("fonts.text = { outline = 1, shadow = [1, 1] }", {{"Score {a}\nby {b}"}, {"Ann"}});
    const Values values{{-12.5}, {.text = press.text(1)}};
    DrawList list;
    list.quads.reserve(100);
    const long before = allocations();
    const Size size = measure(press.shaped_texts, press.text(), values);
    draw_text(press.shaped_texts, press.text(), values, {.align = Align::center}, list);
    EXPECT_EQ(allocations(), before);
    EXPECT_EQ(size.height, 24);
    EXPECT_EQ(list.quads.size(), 3 * 15U);
}

}  // namespace
}  // namespace bestiary::test
