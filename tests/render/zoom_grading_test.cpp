// Zoom and colour grading, against values worked out on paper.
#include <vector>

#include <gtest/gtest.h>

#include "scenes.h"

namespace bestiary::test {
namespace {

// Returns the red of each pixel, where the world is black with every second column white.
std::vector<int> zoomed_stripes(Zoom zoom, int width) {
    zoom.size = {40, 1};
    DrawList list{.size = {width, 1}, .zoom = zoom};
    for (int x = 1; x < 40; x += 2) list.quads.push_back({.at = {static_cast<float>(x), 0}});
    std::vector<int> reds;
    for (const Color pixel : draw_reference(list, {}).pixels) reds.push_back(pixel.r);
    return reds;
}

TEST(Zoom, AWholeFactorIsExact) {
    EXPECT_EQ(zoomed_stripes({.factor = 3}, 7), (std::vector{0, 0, 0, 255, 255, 255, 0}));
    EXPECT_EQ(zoomed_stripes({.factor = 2, .corner = {0.5F, 0}}, 4), (std::vector{0, 255, 255, 0}));
}

TEST(Zoom, AtAnyOtherFactorEveryPixelOfTheArtLooksEquallyWide) {
    for (const float factor : {1.3F, 1.5F, 2.25F, 3.7F}) {
        const std::vector<int> reds = zoomed_stripes({.factor = factor}, static_cast<int>(38 * factor));
        for (int stripe = 1; stripe < 35; stripe += 2) {
            int total = 0;
            const auto edge = [&](int texel) { return static_cast<float>(texel) * factor; };
            for (int x = static_cast<int>(edge(stripe)); static_cast<float>(x) < edge(stripe + 1) - 0.001F; ++x)
                total += reds[x];
            ASSERT_NEAR(total, 255 * factor, 8) << "factor " << factor << ", stripe " << stripe;
        }
    }
}

TEST(Zoom, ZoomingOutAverages) {
    for (const int red : zoomed_stripes({.factor = 0.5F}, 20)) EXPECT_NEAR(red, 128, 1);
}

TEST(Zoom, TheInterfaceKeepsItsSizeAndItsColours) {
    const DrawList list{.size = {6, 1},
                        .quads = {{}, {.at = {4, 0}, .layer = interface_layer}},
                        .zoom = {{3, 1}, 2},
                        .grading = {.tint = magenta}};
    EXPECT_EQ(draw_reference(list, {}).pixels, (std::vector{magenta, magenta, black, black, white, black}));
}

Color graded(Color color, const Grading& grading) {
    return draw_reference({.size = {1, 1}, .background = color, .grading = grading}, {}).at(0, 0);
}

TEST(Grading, EachSettingHasItsUsualMeaning) {
    constexpr Color color{200, 100, 40, 255};
    EXPECT_EQ(graded(color, {.hue = 120}), (Color{40, 200, 100, 255}));
    EXPECT_EQ(graded(color, {.hue = 360}), color);
    EXPECT_EQ(graded(color, {.saturation = 0}), (Color{123, 123, 123, 255}));
    EXPECT_EQ(graded(color, {.contrast = 2}), (Color{255, 73, 0, 255}));
    EXPECT_EQ(graded(color, {.brightness = 0.5F}), (Color{100, 50, 20, 255}));
    EXPECT_EQ(graded(color, {.saturation = 0, .tint = {255, 51, 0, 255}}), (Color{123, 25, 0, 255}));
}

TEST(Grading, AVignetteLeavesTheMiddleAndCoversTheCorners) {
    const Image image = draw_reference({.size = {201, 101}, .background = white, .grading = {.vignette = black}}, {});
    EXPECT_EQ(image.at(100, 50), white);
    EXPECT_NEAR(image.at(0, 50).r, 128, 4);
    EXPECT_NEAR(image.at(100, 100).r, 128, 6);
    EXPECT_LE(image.at(200, 0).r, 3);
}

}  // namespace
}  // namespace bestiary::test
