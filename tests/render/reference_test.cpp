// Pixels worked out on paper.
#include "render/soft/reference.h"

#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "scenes.h"

namespace bestiary::test {

using namespace render;

namespace {

using Rows = std::vector<std::string>;

// The picture "abc" over "def", drawn on dots. Each letter is an opaque pixel with that code as its red.
Rows draw_letters(Quad quad, Size size) {
    Image letters({3, 2});
    for (int index = 0; index < 6; ++index) letters.pixels[index] = {static_cast<std::uint8_t>('a' + index), 0, 0, 255};
    Atlas atlas;
    quad.picture = add_picture(atlas, letters);
    const Image image = draw_reference({size, {'.', 0, 0, 255}, {quad}}, atlas);
    Rows rows(size.height);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) rows[y] += static_cast<char>(image.at(x, y).r);
    }
    return rows;
}

Color draw_texel(Color texel, Color background, Quad quad = {}) {
    Atlas atlas;
    quad.picture = add_picture(atlas, Image({1, 1}, texel));
    return draw_reference({{1, 1}, background, {quad}}, atlas).at(0, 0);
}

TEST(Reference, TheBackgroundIsOpaque) {
    EXPECT_EQ(draw_reference({{2, 1}, {1, 2, 3, 4}}, {}), Image({2, 1}, {1, 2, 3, 255}));
}

TEST(Reference, BlendsPremultipliedColour) {
    // 127/255 of (200, 100, 50) is (99.6, 49.8, 24.9).
    EXPECT_EQ(draw_texel({100, 0, 20, 128}, {200, 100, 50, 255}), (Color{200, 50, 45, 255}));
    EXPECT_EQ(draw_texel({}, {200, 100, 50, 255}), (Color{200, 100, 50, 255}));
    EXPECT_EQ(draw_texel({1, 2, 3, 255}, white), (Color{1, 2, 3, 255}));
}

TEST(Reference, TintMultipliesColourAndAlpha) {
    EXPECT_EQ(draw_texel({200, 100, 50, 255}, black, {.tint = {255, 51, 0, 255}}), (Color{200, 20, 0, 255}));
    // A fifth of the texel and four fifths of the background.
    EXPECT_EQ(draw_texel({200, 100, 50, 255}, {0, 0, 100, 255}, {.tint = {255, 255, 255, 51}}),
              (Color{40, 20, 90, 255}));
}

TEST(Reference, FlashMovesColourAndKeepsTheOutline) {
    EXPECT_EQ(draw_texel({200, 100, 50, 255}, black, {.flash = white}), white);
    EXPECT_EQ(draw_texel({200, 100, 50, 255}, black, {.flash = {255, 0, 0, 51}}), (Color{211, 80, 40, 255}));
    EXPECT_EQ(draw_texel({10, 0, 0, 60}, black, {.flash = white}), (Color{60, 60, 60, 255}));
    EXPECT_EQ(draw_texel({}, black, {.flash = white}), black);
    EXPECT_EQ(draw_texel(white, black, {.tint = {255, 0, 0, 255}, .flash = white}), white);
}

TEST(Reference, ThePivotLandsOnThePosition) {
    EXPECT_EQ(draw_letters({.at = {2, 2}, .pivot = {1, 1}}, {5, 3}), (Rows{".....", ".abc.", ".def."}));
    EXPECT_EQ(draw_letters({.at = {-1, -1}}, {3, 2}), (Rows{"ef.", "..."}));
}

TEST(Reference, APixelIsDrawnWhenItsCentreIsInside) {
    EXPECT_EQ(draw_letters({.at = {0.4F, 0}}, {4, 1}), Rows{"abc."});
    EXPECT_EQ(draw_letters({.at = {0.5F, 0}}, {4, 1}), Rows{"abc."});
    EXPECT_EQ(draw_letters({.at = {0.6F, 0}}, {4, 1}), Rows{".abc"});
    EXPECT_EQ(draw_letters({.at = {3.5F, 0}, .flip_x = true}, {4, 1}), Rows{"cba."});
}

TEST(Reference, FlipsAreAboutThePivot) {
    EXPECT_EQ(draw_letters({.at = {2, 0}, .pivot = {1, 0}, .flip_x = true}, {4, 2}), (Rows{"cba.", "fed."}));
    EXPECT_EQ(draw_letters({.at = {0, 2}, .flip_y = true}, {3, 3}), (Rows{"def", "abc", "..."}));
}

TEST(Reference, TurnsClockwise) {
    EXPECT_EQ(draw_letters({.at = {2, 0}, .rotation = 90}, {3, 3}), (Rows{"da.", "eb.", "fc."}));
    EXPECT_EQ(draw_letters({.at = {3, 2}, .rotation = 180}, {3, 3}), (Rows{"fed", "cba", "..."}));
    EXPECT_EQ(draw_letters({.at = {0, 3}, .rotation = -90}, {3, 3}), (Rows{"cf.", "be.", "ad."}));
    EXPECT_EQ(draw_letters({.rotation = 720}, {3, 2}), (Rows{"abc", "def"}));
}

TEST(Reference, FlipsThenScalesThenTurns) {
    EXPECT_EQ(draw_letters({.at = {4, 3}, .scale = {1, 2}, .rotation = 90, .flip_x = true}, {4, 3}),
              (Rows{"ffcc", "eebb", "ddaa"}));
}

TEST(Reference, ScalesByTheNearestTexel) {
    EXPECT_EQ(draw_letters({.scale = {2, 1.5F}}, {7, 3}), (Rows{"aabbcc.", "ddeeff.", "ddeeff."}));
    EXPECT_EQ(draw_letters({.scale = {0.5F, 0.5F}}, {3, 1}), Rows{"e.."});
}

TEST(Reference, ScalingIsExactFromHalfSizeUp) {
    Image ramp({64, 1});
    for (int x = 0; x < 64; ++x) ramp.at(x, 0) = {static_cast<std::uint8_t>(x), 0, 0, 255};
    Atlas atlas;
    const PictureId picture = add_picture(atlas, ramp);
    for (int size = 32; size <= 256; ++size) {
        const float scale = static_cast<float>(size) / 64;
        const Quad plain{.picture = picture, .scale = {scale, 1}};
        const Quad flipped{
            .picture = picture, .at = {static_cast<float>(size), 1}, .scale = {scale, 1}, .flip_x = true};
        const Image image = draw_reference({{size, 2}, white, {plain, flipped}}, atlas);
        for (int x = 0; x < size; ++x) {
            ASSERT_EQ(image.at(x, 0).r, (2 * x + 1) * 32 / size) << "size " << size;
            ASSERT_EQ(image.at(x, 1).r, 63 - (2 * x + 1) * 32 / size) << "size " << size;
        }
    }
}

// A thin line is what shimmers: with the nearest texel it is either all there or missing, as the picture moves.
TEST(Reference, ASmallPictureKeepsItsBrightnessWhereverItIs) {
    Image line({128, 128}, black);
    for (int y = 0; y < 128; ++y) line.at(64, y) = white;
    Atlas atlas;
    const PictureId picture = add_picture(atlas, line);
    for (const float scale : {0.49F, 0.3F, 0.25F, 0.1F, 0.0625F}) {
        for (int step = 0; step < 10; ++step) {
            const Quad quad{.picture = picture, .at = {static_cast<float>(step) / 10, 0}, .scale = {scale, scale}};
            int total = 0;
            for (const Color pixel : draw_reference({{70, 1}, black, {quad}}, atlas).pixels) total += pixel.r;
            ASSERT_NEAR(total, 255 * scale, 2) << "scale " << scale << ", step " << step;
        }
    }
}

TEST(Reference, AddingBrightensByTheOpaquePart) {
    constexpr Color below{100, 100, 200, 255};
    EXPECT_EQ(draw_texel({10, 20, 90, 255}, below, {.blend = Blend::add}), (Color{110, 120, 255, 255}));
    EXPECT_EQ(draw_texel({200, 100, 0, 255}, below, {.tint = {255, 255, 255, 51}, .blend = Blend::add}),
              (Color{140, 120, 200, 255}));
}

TEST(Reference, MultiplyingDarkensByTheOpaquePart) {
    constexpr Color below{100, 100, 200, 255};
    EXPECT_EQ(draw_texel({255, 51, 0, 255}, below, {.blend = Blend::multiply}), (Color{100, 20, 0, 255}));
    EXPECT_EQ(draw_texel({51, 0, 0, 51}, below, {.blend = Blend::multiply}), (Color{100, 80, 160, 255}));
    EXPECT_EQ(draw_texel({}, below, {.blend = Blend::multiply}), below);
}

TEST(Reference, SmoothBlendsNeighboursAndRepeatsTheEdge) {
    Image pair({2, 1}, black);
    pair.at(1, 0).r = 200;
    Atlas atlas;
    const Quad quad{.picture = add_picture(atlas, pair), .scale = {2, 1}, .smooth = true};
    EXPECT_EQ(draw_reference({{4, 1}, white, {quad}}, atlas).pixels,
              (std::vector<Color>{black, {50, 0, 0, 255}, {150, 0, 0, 255}, {200, 0, 0, 255}}));
}

TEST(Reference, NoPictureFillsABox) {
    Image expected({4, 3}, black);
    expected.at(1, 1) = expected.at(2, 1) = magenta;
    EXPECT_EQ(draw_reference({{4, 3}, black, {{.at = {1, 1}, .scale = {2, 1}, .tint = magenta}}}, {}), expected);
}

TEST(Reference, AThinTurnedBoxIsALine) {
    // 500 pixels across and down, and thin enough to cover the diagonal alone.
    const Quad line{.pivot = {0, 0.5F}, .scale = {707.1F, 1}, .rotation = 45};
    Image expected({510, 510}, black);
    for (int index = 0; index < 500; ++index) expected.at(index, index) = white;
    EXPECT_TRUE(same_pixels(draw_reference({{510, 510}, black, {line}}, {}), expected));
}

}  // namespace
}  // namespace bestiary::test
