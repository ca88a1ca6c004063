// Light and shadows in 2D, against values worked out on paper and against rays that are cast one by one.
#include <algorithm>
#include <vector>

#include <gtest/gtest.h>

#include "render/light_map.h"
#include "scenes.h"

namespace bestiary::test {
namespace {

constexpr Color grey{100, 100, 100, 255};

// A grey floor in the dark, with one white light on the centre of the pixel (50, 50).
DrawList dark_room(Size size = {101, 101}) {
    return {.size = size, .background = grey, .lighting = {.ambient = black, .lights = {{{50.5F, 50.5F}, 40}}}};
}

TEST(Light, AmbientLightMultipliesTheWorldButNotWhatGlowsOrTheInterface) {
    const DrawList list{.size = {6, 1},
                        .background = grey,
                        .quads = {{.at = {1, 0}},
                                  {.at = {2, 0}, .glows = true},
                                  {.at = {3, 0}, .tint = grey, .blend = Blend::add},
                                  {.at = {4, 0}, .layer = overlay_layer},
                                  {.at = {5, 0}, .layer = interface_layer}},
                        .lighting = {.ambient = {255, 128, 0, 255}}};
    EXPECT_EQ(draw_reference(list, {}).pixels,
              (std::vector<Color>{{100, 50, 0, 255}, {255, 127, 0, 255}, white, {200, 150, 100, 255}, white, white}));
}

TEST(Light, FadesFromItsCentreToNothingAtItsRadius) {
    const Image image = draw_reference(dark_room(), {});
    EXPECT_EQ(image.at(50, 50), grey);
    EXPECT_EQ(image.at(70, 50).r, 56);  // (1 - 0.5²)² of 100.
    EXPECT_EQ(image.at(50, 30).r, 56);
    EXPECT_EQ(image.at(90, 50), black);
    EXPECT_EQ(image.at(80, 80), black);
}

TEST(Light, LightsAddUpToTwiceTheArtsBrightness) {
    DrawList list = dark_room();
    list.lighting.lights.push_back({{50.5F, 50.5F}, 40, {255, 51, 0, 255}, 2.5F});
    EXPECT_EQ(draw_reference(list, {}).at(50, 50), (Color{199, 150, 100, 255}));
}

TEST(Light, AConeShinesOnlyAhead) {
    DrawList list = dark_room();
    list.lighting.lights[0].cone = 60;
    list.lighting.lights[0].direction = 90;
    const Image image = draw_reference(list, {});
    EXPECT_EQ(image.at(50, 70).r, 56);
    EXPECT_GT(image.at(58, 68).r, 10);   // 24° off the middle.
    EXPECT_EQ(image.at(62, 68), black);  // 34°.
    EXPECT_EQ(image.at(50, 30), black);
}

TEST(Light, OnIsometricGroundItIsAnEllipse) {
    DrawList list = dark_room();
    list.lighting.aspect = 0.5F;
    const Image image = draw_reference(list, {});
    EXPECT_EQ(image.at(70, 50).r, 56);
    EXPECT_EQ(image.at(50, 60).r, 56);
}

TEST(Light, AWallIsLitAndWhatIsBehindItIsNot) {
    DrawList list = dark_room();
    add_block(list.lighting, {65, 45}, {8, 11});
    const Image image = draw_reference(list, {});
    EXPECT_EQ(image.at(70, 50).r, 56);
    EXPECT_EQ(image.at(73, 50), black);
    list.lighting.lights[0].casts_shadows = false;
    EXPECT_EQ(draw_reference(list, {}), draw_reference(dark_room(), {}));
}

TEST(Light, AnUprightPictureTakesTheLightAtItsFeet) {
    DrawList list = dark_room();
    list.quads.push_back({.at = {70, 0}, .scale = {1, 50}, .tint = grey, .ground_row = 50});
    EXPECT_EQ(draw_reference(list, {}).at(70, 0).r, 56);
}

TEST(Light, InALargePictureShadowsMoveWithTheLevel) {
    const auto shifted = [](int by) {
        DrawList list = dark_room({1000, 600});
        list.lighting.lights[0].at.x += static_cast<float>(by);
        add_block(list.lighting, {static_cast<float>(60 + by), 45}, {8, 11});
        list.lighting.origin = {by, 0};
        return draw_reference(list, {});
    };
    const Image first = shifted(0), second = shifted(3);
    ASSERT_GT(first.at(50, 50).r, 90);
    for (int y = 0; y < 100; ++y) {
        for (int x = 0; x < 100; ++x) ASSERT_NEAR(first.at(x, y).r, second.at(x + 3, y).r, 1) << x << ", " << y;
    }
}

// Whether the ray from the light to `at` leaves a wall on its way.
bool is_shadowed(const Lighting& lighting, FloatPair at) {
    const auto side = [](FloatPair a, FloatPair b, FloatPair point) {
        return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
    };
    const FloatPair light = lighting.lights[0].at;
    return std::any_of(lighting.edges.begin(), lighting.edges.end(), [&](const ShadowEdge& edge) {
        return side(edge.from, edge.to, light) > 0 && side(edge.from, edge.to, at) < 0 &&
               side(light, at, edge.from) * side(light, at, edge.to) <= 0;
    });
}

TEST(Light, ShadowsAgreeWithRaysAwayFromTheirEdges) {
    Dice dice(4);
    render::raster::LightMap shadowed, open;
    const render::raster::LightGrid grid{.size = {40, 30}};
    int dark = 0, bright = 0;
    for (int round = 0; round < 60; ++round) {
        const auto place = [&] { return FloatPair{dice.real(-15, 55), dice.real(-15, 45)}; };
        Lighting lighting{.ambient = black, .lights = {{place(), dice.real(20, 300)}}};
        open.fill(lighting, grid);
        for (int i = dice.roll(1, 4); i > 0; --i) {
            dice.one_in(2) ? add_block(lighting, place(), {dice.real(4, 20), dice.real(4, 20)})
                           : lighting.edges.push_back({place(), place()});
        }
        shadowed.fill(lighting, grid);
        for (int i = 0; i < 40 * 30; ++i) {
            int rays = 0;
            for (int k = 0; k < 25; ++k) {
                const auto along = [](int texel, int step) { return static_cast<float>(4 * texel + 3 * step - 4) / 4; };
                rays += is_shadowed(lighting, {along(i % 40, k % 5), along(i / 40, k / 5)}) ? 1 : 0;
            }
            const int full = open.texels().pixels[i].r, found = shadowed.texels().pixels[i].r;
            if (rays == 25) {
                // A thin beam of light can pass between the rays, and so can a thin shadow.
                ASSERT_LE(found, full / 2) << "round " << round << ", texel " << i;
                dark += full > 50 && found == 0 ? 1 : 0;
            } else if (rays == 0) {
                ASSERT_GE(found, full / 2) << "round " << round << ", texel " << i;
                bright += full > 50 && found == full ? 1 : 0;
            }
        }
    }
    EXPECT_GT(dark, 3000);
    EXPECT_GT(bright, 3000);
}

}  // namespace
}  // namespace bestiary::test
