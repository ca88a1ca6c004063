// Tests the pixels that are drawn from Aseprite files: colour modes, palettes, layers and blending.
#include <gmock/gmock.h>

#include "import/sprite/sprite_formats.h"
#include "support/art.h"
#include "support/aseprite_writer.h"

namespace bestiary::test {

using namespace importers;

namespace {

using namespace ase;
using testing::ElementsAre;

Image flatten(const File& file, int frame = 0) {
    const Result<SourceSprite> art = import_sprite(file.bytes());
    if (!art) throw std::runtime_error(messages(art.problems()));
    return art->draw(frame, Part::flattened, {});
}

File still(Size size, const std::vector<Chunk>& chunks, int flags = 1) {
    return {.size = size, .flags = flags, .frames = {{chunks}}};
}
Image dot(Color color) { return Image({1, 1}, color); }

Color blended(int mode, Color below, Color above, int opacity = 255) {
    return flatten(still({1, 1}, {layer(), layer({.blend = mode, .opacity = opacity}), cel({0}, dot(below)),
                                  cel({1}, dot(above))}))
        .at(0, 0);
}

TEST(AsepritePicture, CelsAreCutAtTheCanvas) {
    const File file = still({3, 2}, {layer(), layer(), layer(), cel({0, {-1, -1}}, picture({"ww", "wr"})),
                                     cel({1, {2, 1}}, {2, 1}, rgba(picture({"gw"})), 0), cel({2, {9, 0}}, dot(white))});
    EXPECT_EQ(flatten(file), picture({"r..", "..g"}));
}

TEST(AsepritePicture, Grey) {
    const File file{.size = {2, 1}, .depth = 16, .frames = {{{layer(), cel({}, {2, 1}, "\x10\xff\x20\x40")}}}};
    EXPECT_THAT(flatten(file).pixels, ElementsAre(Color{16, 16, 16, 255}, Color{32, 32, 32, 64}));
}

TEST(AsepritePicture, TheClearIndexIsDrawnOnlyOnTheBackground) {
    for (const int flags : {1, 9}) {
        const File file{
            .size = {3, 1},
            .depth = 8,
            .clear_index = 1,
            .frames = {{{palette({red, green, blue}), layer({.flags = flags}), cel({}, {3, 1}, {0, 1, 2})}}}};
        EXPECT_EQ(flatten(file), picture({flags == 1 ? "r.b" : "rgb"}));
    }
}

TEST(AsepritePicture, Palettes) {
    const auto color_one = [](std::vector<Chunk> chunks) {
        chunks.push_back(layer());
        chunks.push_back(cel({}, {1, 1}, "\1"));
        return flatten({.depth = 8, .frames = {{chunks}}}).at(0, 0);
    };
    EXPECT_EQ(color_one({old_palette({green}, 1)}), green);
    EXPECT_EQ(color_one({old_palette({{63, 32, 0}}, 1, true)}), (Color{255, 130, 0, 255}));
    // The six-bit palette under the type that Aseprite gives it, and two packets whose skips add up to 1.
    EXPECT_EQ(color_one({chunk(11, {1, 0, 1, 1, 63, 0, 0})}), red);
    EXPECT_EQ(color_one({chunk(11, {2, 0, 0, 1, 63, 0, 0, 1, 1, 0, 63, 0})}), green);
    EXPECT_EQ(color_one({palette({{1, 2, 3, 4}}, 1), old_palette({red, red})}), (Color{1, 2, 3, 4}));
    EXPECT_EQ(color_one({palette(std::vector(300, blue))}), blue);
}

TEST(AsepritePicture, LinkedCelsTakeTheirOwnFramesPalette) {
    const File file{.size = {2, 1},
                    .depth = 8,
                    .frames = {{{palette({clear, red, blue}), layer(), cel({}, {2, 1}, "\1\2")}},
                               {{palette({green}, 1), linked_cel({}, 0)}},
                               {},
                               {{linked_cel({.at = {1, 0}}, 1)}}}};
    EXPECT_EQ(flatten(file, 0), picture({"rb"}));
    EXPECT_EQ(flatten(file, 1), picture({"gb"}));
    EXPECT_EQ(flatten(file, 2), picture({".."}));
    EXPECT_EQ(flatten(file, 3), picture({".g"}));
}

TEST(AsepritePicture, OpacitiesMultiply) {
    const std::vector<Chunk> chunks = {layer({.opacity = 128}), cel({.opacity = 102}, dot(red))};
    EXPECT_EQ(flatten(still({1, 1}, chunks)).at(0, 0).a, 51);
    EXPECT_EQ(flatten(still({1, 1}, chunks, 0)).at(0, 0).a, 102);
}

TEST(AsepritePicture, EveryBlendModeOnOpaqueColours) {
    // Worked out from each mode's formula, for 200, 100, 50 under 60, 120, 240.
    const std::vector<Color> expected = {
        {60, 120, 240},  {47, 47, 47},    {213, 173, 243}, {171, 94, 94},  {60, 100, 50},
        {200, 120, 240}, {255, 189, 255}, {21, 0, 37},     {94, 94, 231},  {177, 96, 106},
        {140, 20, 190},  {166, 126, 196}, {78, 128, 228},  {215, 95, 35},  {69, 129, 249},
        {190, 90, 40},   {255, 220, 255}, {140, 0, 0},     {255, 213, 53},
    };
    for (int mode = 0; mode < std::ssize(expected); ++mode) {
        const auto [r, g, b, a] = expected[mode];
        EXPECT_EQ(blended(mode, {200, 100, 50, 255}, {60, 120, 240, 255}), (Color{r, g, b, 255})) << mode;
    }
}

TEST(AsepritePicture, BlendingWithAlpha) {
    constexpr int normal = 0;
    constexpr int multiply = 1;
    EXPECT_EQ(blended(normal, red, blue, 51), (Color{204, 0, 51, 255}));
    EXPECT_EQ(blended(normal, {255, 0, 0, 128}, {0, 0, 255, 128}), (Color{85, 0, 170, 192}));
    EXPECT_EQ(blended(multiply, clear, green), green);
    // Black counts for 128/255 over the plain 255, and then for as much again over the 127 that is left.
    EXPECT_EQ(blended(multiply, {0, 0, 0, 128}, white), (Color{63, 63, 63, 255}));
}

TEST(AsepritePicture, HiddenGroupsAndReferenceLayersAreNotDrawn) {
    const File file =
        still({4, 1}, {layer({.flags = 0, .type = 1}), layer({.type = 1, .level = 1}), layer({.level = 2}),
                       layer({.flags = 65}), layer({.flags = 0}), layer(), cel({2}, dot(red)),
                       cel({3, {1, 0}}, dot(red)), cel({4, {2, 0}}, dot(red)), cel({5, {3, 0}}, dot(green))});
    EXPECT_EQ(flatten(file), picture({"...g"}));
}

TEST(AsepritePicture, GroupsBlendOnlyWhenTheHeaderSaysSo) {
    const std::vector<Chunk> chunks = {layer({.type = 1, .opacity = 51}), layer({.level = 1}), layer({.level = 1}),
                                       cel({1}, dot(red)), cel({2}, dot(green))};
    EXPECT_EQ(flatten(still({1, 1}, chunks, 1)), dot(green));
    EXPECT_EQ(flatten(still({1, 1}, chunks, 3)), dot({0, 255, 0, 51}));
}

TEST(AsepritePicture, ZIndex) {
    const auto top = [](int lower_z, int upper_z, int lower_flags = 1) {
        return flatten(
                   still({1, 1}, {layer({.flags = lower_flags}), layer(), layer(), cel({.z_index = lower_z}, dot(red)),
                                  cel({.layer = 2, .z_index = upper_z}, dot(green))}))
            .at(0, 0);
    };
    EXPECT_EQ(top(1, 0), green);
    EXPECT_EQ(top(2, 0), red);
    EXPECT_EQ(top(0, -1), green);
    EXPECT_EQ(top(0, -2), red);
    EXPECT_EQ(top(0, -5, 9), green);
}

TEST(AsepritePicture, TilesFlip) {
    const Chunk tiles = tileset(7, {2, 2}, 2, rgba(picture({"kk", "kk", "rg", "bw"})));
    const std::vector<unsigned> map = {1,  1 | flip_x, 1 | flip_y, 0, 1 | flip_diagonal, 1 | flip_diagonal | flip_x,
                                       99, 1};
    const File file =
        still({8, 4}, {tiles, layer({.type = 2, .tileset = 7}), tilemap_cel({.at = {1, 0}}, {4, 2}, map)});
    EXPECT_EQ(flatten(file), picture({".rggrbw.", ".bwwbrg.", ".rbbr..r", ".gwwg..b"}));
}

TEST(AsepritePicture, OldTilesetsDrawTileZero) {
    const File file = still({2, 1}, {tileset(0, {1, 1}, 1, rgba(dot(red)), 2), layer({.type = 2}),
                                     tilemap_cel({}, {2, 1}, {0, 0xffffffff})});
    EXPECT_EQ(flatten(file), picture({"r."}));
}

}  // namespace
}  // namespace bestiary::test
