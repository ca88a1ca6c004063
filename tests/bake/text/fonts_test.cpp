// Tests reading each format of font.
#include "bake/text/text_fixture.h"
#include "core/files.h"
#include "core/random.h"

namespace bestiary::test {

using namespace core;

namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

constexpr const char* bdf = R"(STARTFONT 2.1
FONTBOUNDINGBOX 3 3 0 -1
STARTPROPERTIES 4
FONT_ASCENT 2
FONT_DESCENT 1
CHARSET_REGISTRY "ISO10646"
CHARSET_ENCODING "1"
ENDPROPERTIES
STARTCHAR A
ENCODING 65
DWIDTH 4 0
BBX 3 2 0 0
BITMAP
40
A0
ENDCHAR
STARTCHAR comma
ENCODING 44
DWIDTH 2 0
BBX 1 2 1 -1
BITMAP
80
80
ENDCHAR
ENDFONT
)";

constexpr const char* fnt = R"(info face="My size=9 font" size=-3
common lineHeight=3 base=2 pages=1 packed=0
page id=0 file="the page.png"
chars count=2
char id=65   x=0 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=3 page=0
char id=66 x=2 y=0 width=1 height=1 xoffset=0 yoffset=2 xadvance=1 page=0
kerning first=65 second=66 amount=-1
)";

std::string replaced(std::string text, const std::string& old, const std::string& with) {
    return text.replace(text.find(old), old.size(), with);
}

std::string from_windows(const std::string& text) {
    std::string result = "\xEF\xBB\xBF";
    for (const char c : text) result += c == '\n' ? "\r\n" : std::string(1, c);
    return result;
}

TextFixture with_file(const std::string& bytes, const std::string& source = "A", const std::string& keys = "") {
    return {"[fonts.text]\nfile = 'art/font'\n" + keys,
            {{source}},
            {{"art/font", bytes}, {"art/the page.png", png(picture({"w.w", "ww."}))}}};
}

TEST(Bdf, IsRead) {
    const Rows expected{".#....", "#.#..#", ".....#"};
    EXPECT_EQ(with_file(bdf, "A,").rows(), expected);
    EXPECT_EQ(with_file(from_windows(bdf), "A,").rows(), expected);
}

TEST(Bdf, GrowsByWholeFactors) {
    EXPECT_EQ(with_file(bdf, "A", "size = 7").rows(),
              (Rows{"..##....", "..##....", "##..##..", "##..##..", "........", "........"}));
}

TEST(Bdf, ErrorsHaveALine) {
    const auto why = [](const std::string& old, const std::string& with) {
        return with_file(replaced(bdf, old, with)).messages;
    };
    EXPECT_THAT(why("A0\n", "Z0\n"), HasSubstr("art/font:15: BBX calls for 2 rows of 2 hexadecimal digits"));
    EXPECT_THAT(why("A0\n", ""), HasSubstr("art/font:15: BBX calls for"));
    EXPECT_THAT(why("BBX 3 2", "BBX 99999 2"), HasSubstr("art/font:12: BBX needs whole numbers up to 1024"));
    EXPECT_THAT(why("BBX 3 2", "BBX -3 2"), HasSubstr("art/font:12: BBX has a size below 0"));
    EXPECT_THAT(why("ENDFONT\n", ""), HasSubstr("art/font:24: this font is cut short"));
    EXPECT_THAT(why("ISO10646", "KOI8"), HasSubstr("encoded as KOI8-1; save it as Unicode"));
}

TEST(Bmfont, IsReadWithItsKerning) {
    const Rows expected{"#...#..", "##..##.", "..##..."};
    EXPECT_EQ(with_file(fnt, "ABBA").rows(), expected);
    EXPECT_EQ(with_file(from_windows(fnt), "ABBA").rows(), expected);
}

TEST(Bmfont, ErrorsHaveALine) {
    const auto why = [](const std::string& old, const std::string& with) {
        return with_file(replaced(fnt, old, with)).messages;
    };
    EXPECT_THAT(why("the page", "a page"), HasSubstr(R"(art/font:3: no file "art/a page.png")"));
    EXPECT_THAT(why("x=2", "x=3"), HasSubstr("art/font:6: this character reaches outside its page of 3 by 2"));
    EXPECT_THAT(why("xadvance=3", ""), HasSubstr("art/font:5: this line needs xadvance="));
    EXPECT_THAT(why("page=0", "page=1"), HasSubstr(R"(art/font:5: no "page" line above has id=1)"));
    EXPECT_THAT(why("packed=0", "packed=1"), HasSubstr("art/font:2: this font is packed"));
    EXPECT_THAT(with_file("<?xml version='1.0'?>").messages, HasSubstr("export it as text"));
}

TEST(Grid, IsReadRowByRowAndKeepsItsColours) {
    const std::string sheet = png(picture({"r.b.ww", ".w...."}));
    EXPECT_EQ(with_file(sheet, "éa b", "frame = [2, 1]\ncharacters = \"ab\\né\"").rows(), Rows{".#r...b."});
}

TEST(Grid, OfOneColourBecomesWhiteOnClear) {
    for (const char* cells : {"k.", "wk", "rb"}) {
        EXPECT_EQ(with_file(png(picture({cells})), "A", "frame = [2, 1]\ncharacters = 'A'").rows(), Rows{"#."})
            << cells;
    }
}

TEST(Grid, NeedsItsKeysAndEnoughCells) {
    const std::string sheet = png(picture({"w.w."}));
    EXPECT_THAT(with_file(sheet).messages,
                HasSubstr(R"(game.toml:2: "art/font": a font that is a picture needs frame)"));
    EXPECT_THAT(with_file(sheet, "A", "frame = [2, 1]\ncharacters = 'ABC'").messages,
                HasSubstr("2 by 1 cells are too few"));
    EXPECT_THAT(with_file(sheet, "A", "frame = [9, 1]\ncharacters = 'A'").messages,
                HasSubstr("0 by 1 cells are too few"));
}

TEST(TrueType, IsSmoothUnlessToldOtherwise) {
    const std::string& sans = dejavu().at("sans.ttf");
    EXPECT_THAT(with_file(sans, "Ag", "size = 20").rows(), Contains(HasSubstr("?")));
    const Rows hard = with_file(sans, "Ag", "size = 20\nsmooth = false\nlanguage = 'sr'").rows();
    EXPECT_THAT(hard, Not(Contains(HasSubstr("?"))));
    EXPECT_THAT(hard, Contains(HasSubstr("#")));
}

TEST(Fonts, ThatAreBadAreReportedOnce) {
    EXPECT_THAT(with_file("hello").messages, HasSubstr(R"(game.toml:2: "art/font": this is not a font)"));
    EXPECT_THAT(with_file("").messages, HasSubstr("this is not a font"));
    EXPECT_THAT(with_file("\xFF\xFES").messages, HasSubstr("art/font:1: this file is saved as UTF-16"));
    EXPECT_THAT(with_file(dejavu().at("sans.ttf").substr(0, 300)).messages, HasSubstr("damaged or cut short"));
    EXPECT_EQ(TextFixture("fonts.text = 'none.ttf'", {{"a {b}"}}).messages, "game.toml:1: no file \"none.ttf\"\n");
}

TEST(Fonts, WithAlteredBytesAreRefusedOrDrawn) {
    const std::string truetype = read_file(SOURCE_DIR "/games/hydra/art/hydra.ttf").or_exit();
    for (const std::string& whole : {std::string(bdf), std::string(fnt), truetype}) {
        for (std::uint32_t trial = 0; trial < 200; ++trial) {
            std::string bytes = whole;
            bytes[random_bits(1, 0, trial) % std::min<std::size_t>(bytes.size(), 1200)] = "-09 \nF\xFF"[trial % 8];
            const TextFixture fixture = with_file(bytes, "AA", "outline = 1");
            EXPECT_TRUE(!fixture.messages.empty() || fixture.image().height > 0);
        }
    }
}

TEST(Fonts, TextAndTitleSuitTheScreen) {
    const auto heights = [](Size screen) {
        const TextFixture fixture("", {{"a"}, {"a", 0, "title"}}, {}, screen);
        return std::pair(fixture.size(0).height, fixture.size(1).height);
    };
    EXPECT_EQ(heights({64, 64}), std::pair(12, 24));
    EXPECT_EQ(heights({320, 180}), std::pair(12, 24));
    EXPECT_EQ(heights({960, 640}), std::pair(36, 72));
}

TEST(Fonts, TheStockOneCoversEuropeanLanguages) {
    const TextFixture fixture(
        "", {{"Příliš žluťoučký kůň, Zażółć gęślą, Ærø ßþð İığ ȘȚ Ξεσκεπάζω ΐ Съешь ещё Їґђ ←↑→↓ „…” €"}});
    EXPECT_EQ(fixture.messages, "");
}

TEST(Fonts, PutOnlyTheGlyphsInUseIntoTheAtlas) {
    EXPECT_EQ(TextFixture("", {}).atlas.regions.size(), 0U);
    const TextFixture fixture("", {{"abba"}, {"a b"}, {"abba"}});
    EXPECT_EQ(fixture.atlas.regions.size(), 2U);
    EXPECT_EQ(fixture.shaped_texts.texts.size(), 2U);
    EXPECT_EQ(find_text(fixture.shaped_texts, 0, "abba", 50), std::nullopt);
}

TEST(Look, OutlinesLieUnderAllLettersAndShadowsUnderThose) {
    const TextFixture fixture = with_file(png(picture({"w."})), "AA",
                                          "frame = [1, 1]\ncharacters = 'A'\ncolor = '#ff0000'\noutline = 1\n"
                                          "shadow = [1, 1]\nshadow_color = '#0000ff'");
    EXPECT_EQ(fixture.rows(0, {}, {}, 2), (Rows{"......", ".kkkk.", ".krrkb", ".kkkkb", "..bbbb"}));
}

TEST(Look, TheTintColoursOnlyTheLettersAndOpacityFadesAll) {
    const TextFixture fixture = with_file(png(picture({"w."})), "A",
                                          "frame = [1, 1]\ncharacters = 'A'\noutline = 1\noutline_color = '#ffffff'");
    EXPECT_EQ(fixture.rows(0, {}, {.tint = blue}, 1), (Rows{"###", "#b#", "###"}));
    for (const Quad& quad : fixture.quads(0, {}, {.opacity = 0.5F, .layer = 7}).quads) {
        EXPECT_EQ(quad.tint.a, 128);
        EXPECT_EQ(quad.layer, 7);
    }
    EXPECT_TRUE(fixture.quads(0, {}, {.opacity = 0}).quads.empty());
}

TEST(Errors, NameTheCharacterAndTheFix) {
    EXPECT_EQ(TextFixture("", {{"ok"}, {"日本日\x01"}}).messages,
              "game.toml:101: font \"text\" has no \"日\" (U+65E5), \"本\" (U+672C) or U+0001; add a font that does to "
              "the list fonts.text.file\n");
    EXPECT_THAT(TextFixture("", {{"一二三四五六七"}}).messages, HasSubstr("(U+4E94) or 2 more;"));
    EXPECT_THAT(with_file(bdf, "A{n}").messages, HasSubstr(R"(game.toml:100: font "text" has no "0" (U+0030))"));
}

TEST(Errors, InKeysAndTextsHaveALine) {
    EXPECT_THAT(TextFixture("", {{"a", 0, "titel"}}).messages,
                HasSubstr(R"(game.toml:100: no font "titel"; did you mean "title"?)"));
    EXPECT_THAT(TextFixture("\nfonts.text.sise = 3", {}).messages, HasSubstr(R"(game.toml:2: unknown key "sise")"));
    EXPECT_THAT(TextFixture("fonts = 3", {}).messages, HasSubstr("must be a table of fonts"));
    EXPECT_THAT(TextFixture("fonts.a = 3", {}).messages, HasSubstr("must be the path of a font, or a table"));
    EXPECT_THAT(TextFixture("", {{"{a"}}).messages, HasSubstr("game.toml:100: a \"{\" in this text is never closed"));
    for (const char* bytes : {"\xC3", "\x80", "\xC0\xAF", "\xED\xA0\x80"}) {
        EXPECT_THAT(TextFixture("", {{bytes}}).messages, HasSubstr("not valid UTF-8"));
    }
}

TEST(Errors, NameTheLimit) {
    EXPECT_THAT(TextFixture("", {{std::string(16'385, 'a')}}).messages, HasSubstr("limit of 16384 bytes"));
    EXPECT_THAT(TextFixture("", {{std::string(1024, '\n')}}).messages, HasSubstr("limit of 1024 lines"));
    EXPECT_THAT(TextFixture("", {{std::string(16'000, 'W')}}).messages, HasSubstr("limit of 65536 pixels"));
    EXPECT_EQ(TextFixture("", {{std::string(16'000, 'W'), 400}}).messages, "");
    EXPECT_THAT(TextFixture("", {{"a", -1}}).messages, HasSubstr("wrap must be from 0"));
    EXPECT_THAT(with_file(png(picture({"www."})), "A", "frame = [3, 1]\ncharacters = 'A'\nsize = 512").messages,
                HasSubstr("limit of 1024 pixels a side"));
    std::string many;
    for (int i = 0; i < limits::fonts; ++i) many += "fonts.f" + std::to_string(i) + " = 'f'\n";
    EXPECT_THAT(TextFixture(many, {}, {{"f", bdf}}).messages,
                HasSubstr("game.toml:255: a game can have at most 256 fonts"));
}

}  // namespace
}  // namespace bestiary::test
