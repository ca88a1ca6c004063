// Tests reading and writing PNG files of every kind, including damaged ones.
#include <random>

#include <gmock/gmock.h>

#include <bestiary/png.h>

#include "import/image/png.h"
#include "support/art.h"

namespace bestiary::test {

using namespace importers;

namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string bytes(std::initializer_list<int> values) { return {values.begin(), values.end()}; }
Color grey(std::uint8_t level, std::uint8_t alpha = 255) { return {level, level, level, alpha}; }

std::vector<Color> decoded(const std::string& file) {
    const Result<Image> image = decode_png(file);
    EXPECT_EQ(messages(image.problems()), "");
    return image ? image->pixels : std::vector<Color>();
}

std::string refusal(const std::string& file) { return messages(decode_png(file).problems()); }

Image noise(Size size) {
    std::mt19937 random(1);
    const auto byte = [&] { return static_cast<std::uint8_t>(random()); };
    Image image(size);
    for (Color& pixel : image.pixels) pixel = {byte(), byte(), byte(), byte()};
    return image;
}

TEST(Png, WhatIsWrittenReadsBack) {
    const Folder folder;
    const Image image = noise({16'384, 5});
    ASSERT_TRUE(write_png(folder / "a.png", image));
    EXPECT_EQ(*read_png(folder / "a.png"), image);
}

TEST(Png, FailuresNameTheFileAndLeaveNothing) {
    const Folder folder(Files{{"text.png", "hello"}});
    EXPECT_THAT(messages(read_png(folder / "none.png").problems()), HasSubstr("none.png: cannot read it"));
    EXPECT_THAT(messages(read_png(folder / "text.png").problems()), HasSubstr("text.png: it is not a PNG file"));
    EXPECT_FALSE(write_png(folder / "none/a.png", picture({"r"})));
    EXPECT_FALSE(write_png(folder / "a.png", Image()));
    EXPECT_FALSE(write_png(folder / "a.JPG", picture({"r"})));
    EXPECT_FALSE(std::filesystem::exists(folder / "a.png"));
}

TEST(Png, GreyOfEveryDepth) {
    EXPECT_THAT(decoded(raw_png({3, 1}, 1, 0, bytes({0, 0b10100000}))), ElementsAre(white, black, white));
    EXPECT_THAT(decoded(raw_png({3, 1}, 2, 0, bytes({0, 0b01101100}))), ElementsAre(grey(85), grey(170), white));
    EXPECT_THAT(decoded(raw_png({2, 1}, 4, 0, bytes({0, 0x1e}))), ElementsAre(grey(0x11), grey(0xee)));
    EXPECT_THAT(decoded(raw_png({1, 1}, 16, 0, bytes({0, 0x12, 0x34}))), ElementsAre(grey(0x12)));
    EXPECT_THAT(decoded(raw_png({1, 1}, 8, 4, bytes({0, 7, 9}))), ElementsAre(grey(7, 9)));
}

TEST(Png, ColourOfEveryDepth) {
    EXPECT_THAT(decoded(raw_png({1, 1}, 8, 2, bytes({0, 1, 2, 3}))), ElementsAre(Color{1, 2, 3, 255}));
    EXPECT_THAT(decoded(raw_png({1, 1}, 16, 6, bytes({0, 1, 9, 2, 9, 3, 9, 4, 9}))), ElementsAre(Color{1, 2, 3, 4}));
}

TEST(Png, PalettesWithAlpha) {
    const std::string palette = png_chunk("PLTE", bytes({255, 0, 0, 0, 255, 0})) + png_chunk("tRNS", bytes({9}));
    EXPECT_THAT(decoded(raw_png({3, 1}, 8, 3, bytes({0, 1, 0, 200}), palette)),
                ElementsAre(green, Color{255, 0, 0, 9}, black));
    EXPECT_THAT(decoded(raw_png({2, 1}, 4, 3, bytes({0, 0x10}), palette)), ElementsAre(green, Color{255, 0, 0, 9}));
}

TEST(Png, OneColourCanBeClear) {
    EXPECT_THAT(
        decoded(raw_png({2, 1}, 8, 2, bytes({0, 1, 2, 3, 1, 2, 4}), png_chunk("tRNS", bytes({0, 1, 0, 2, 0, 3})))),
        ElementsAre(Color{1, 2, 3, 0}, Color{1, 2, 4, 255}));
    EXPECT_THAT(decoded(raw_png({2, 1}, 16, 0, bytes({0, 5, 6, 5, 7}), png_chunk("tRNS", bytes({5, 6})))),
                ElementsAre(grey(5, 0), grey(5)));
}

TEST(Png, EveryFilter) {
    // Sub gives 10 30; up 11 32; average 5+1 and (6+32)/2+2; Paeth takes above, then above again.
    const std::string rows = bytes({1, 10, 20, 2, 1, 2, 3, 1, 2, 4, 1, 250});
    EXPECT_THAT(decoded(raw_png({2, 4}, 8, 0, rows)),
                ElementsAre(grey(10), grey(30), grey(11), grey(32), grey(6), grey(21), grey(7), grey(15)));
}

TEST(Png, Interlacing) {
    const std::vector<std::string> pass_of = {"16462646", "77777777", "56565656", "77777777",
                                              "36463646", "77777777", "56565656", "77777777"};
    for (const Size size : {Size{1, 1}, Size{3, 2}, Size{11, 13}}) {
        const Image image = noise(size);
        std::string rows;
        for (char pass = '1'; pass <= '7'; ++pass) {
            for (int y = 0; y < size.height; ++y) {
                std::string row;
                for (int x = 0; x < size.width; ++x) {
                    if (pass_of[y % 8][x % 8] == pass) row.append(reinterpret_cast<const char*>(&image.at(x, y)), 4);
                }
                if (!row.empty()) rows += '\0' + row;
            }
        }
        EXPECT_EQ(decoded(raw_png(size, 8, 6, rows, "", true)), image.pixels);
    }
}

TEST(Png, RefusesWhatIsTooLargeOrDamaged) {
    EXPECT_THAT(refusal(raw_png({16'385, 1}, 8, 0, "")), HasSubstr("limit of 16384"));
    EXPECT_THAT(refusal(raw_png({0, 1}, 8, 0, "")), HasSubstr("no picture"));
    EXPECT_THAT(refusal(raw_png({16'384, 16'384}, 8, 6, "tiny")), HasSubstr("pixels are missing"));
    EXPECT_THAT(refusal(raw_png({1, 2}, 8, 0, bytes({0, 1}))), HasSubstr("cut short"));
    EXPECT_THAT(refusal(raw_png({1, 1}, 8, 3, bytes({0, 1}))), HasSubstr("no palette"));
    EXPECT_THAT(refusal(raw_png({1, 1}, 3, 0, bytes({0, 1}))), HasSubstr("no known kind"));
    EXPECT_THAT(refusal(raw_png({1, 1}, 8, 0, bytes({5, 1}))), HasSubstr("unknown filter"));
}

TEST(Png, DataPastTheImageIsNotUnpacked) {
    EXPECT_THAT(decoded(raw_png({1, 1}, 8, 0, std::string(1 << 20, '\0'))), ElementsAre(black));
}

// Art tools write all of these faults, and the intended pixels are still unambiguous.
TEST(Png, OpensFilesThatBreakTheFormatsRules) {
    const std::string palette = png_chunk("PLTE", bytes({255, 0, 0, 0, 255, 0, 0, 0, 255}));
    const std::string alphas = png_chunk("tRNS", bytes({9, 8, 7, 6, 5}));
    const std::string rows = bytes({0, 0b01000000}), end = png_chunk("IEND", "");
    std::string bad_checksum = png_chunk("iCCP", "profile");
    bad_checksum.back() ^= 1;
    const auto expected = ElementsAre(Color{255, 0, 0, 9}, Color{0, 255, 0, 8});

    EXPECT_THAT(decoded(raw_png({2, 1}, 1, 3, rows, bad_checksum + png_chunk("WHAT", "") + palette + alphas)),
                expected);
    std::string unfinished = raw_png({2, 1}, 1, 3, rows);
    unfinished.resize(unfinished.size() - end.size());
    EXPECT_THAT(decoded(unfinished + palette + alphas), expected);
}

TEST(Png, DamageNeverGivesAWrongPicture) {
    const Image image = noise({5, 4});
    const std::string file = png(image);
    for (std::size_t at = 0; at < file.size(); ++at) {
        std::string changed = file;
        changed[at] ^= 0x10;
        for (const std::string& damaged : {changed, file.substr(0, at)}) {
            const Result<Image> result = decode_png(damaged);
            EXPECT_TRUE(!result || *result == image) << at;
        }
    }
}

}  // namespace
}  // namespace bestiary::test
