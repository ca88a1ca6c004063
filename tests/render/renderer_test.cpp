// The fast renderer against the reference.
#include <array>
#include <iterator>
#include <limits>

#include <gtest/gtest.h>

#include <bestiary/renderer.h>
#include <bestiary/threads.h>

#include "render/soft/reference.h"
#include "render/soft/tile.h"
#include "scenes.h"

namespace bestiary::test {

using namespace render;

namespace {

class Renderer : public testing::Test {
protected:
    // The renderers and the image are reused, as in a game, so that anything left from a frame would show.
    void expect_reference(const DrawList& list) {
        const Image expected = draw_reference(list, atlas);
        for_each_simd_target([&] {
            for (SoftRenderer& renderer : renderers_) {
                for (Color& pixel : image_.pixels) pixel = {1, 2, 3, 4};
                renderer.draw(list, image_);
                EXPECT_TRUE(same_pixels(image_, expected)) << "on " << &renderer - renderers_ + 1 << " threads";
            }
        });
    }

    Atlas atlas = varied_atlas();
    Dice dice{1};

private:
    std::unique_ptr<Workers> two_ = make_thread_pool(2);
    std::unique_ptr<Workers> three_ = make_thread_pool(3);
    SoftRenderer renderers_[3] = {SoftRenderer(atlas), SoftRenderer(atlas, two_.get()),
                                  SoftRenderer(atlas, three_.get())};
    Image image_;
};

TEST_F(Renderer, EqualsTheReferenceOnRandomScenes) {
    for (int round = 0; round < 100 && !HasFailure(); ++round) {
        expect_reference(random_list(dice, atlas, {dice.roll(1, 200), dice.roll(1, 150)}, dice.roll(0, 80)));
    }
}

TEST_F(Renderer, EqualsTheReferenceWithEveryMixOfFeatures) {
    for (unsigned round = 0; round < 96 && !HasFailure(); ++round) {
        // A crowded tile is drawn in another way than a sparse one.
        const bool is_crowded = round >= 64;
        DrawList list = is_crowded ? random_list(dice, atlas, {dice.roll(50, 80), 64}, 600)
                                   : random_list(dice, atlas, {dice.roll(1, 150), dice.roll(1, 90)}, dice.roll(0, 30));
        for (std::size_t index = 0; index < random_features.size(); ++index) {
            if ((round >> index & 1) != 0) random_features[index](dice, list);
        }
        expect_reference(list);
    }
}

TEST_F(Renderer, EqualsTheReferenceWhereLightIsComputedInBlocks) {
    DrawList list = random_list(dice, atlas, {601, 301}, 60);
    add_random_lighting(dice, list);
    list.lighting.lights.push_back({.at = {300, 150}, .radius = 200});
    expect_reference(list);
}

TEST_F(Renderer, SurvivesAnyNumberInLightZoomAndGrading) {
    for (const float wild : {0.0F, -1.0F, 1e-30F, 9e5F, 1e30F, std::numeric_limits<float>::infinity(),
                             std::numeric_limits<float>::quiet_NaN()}) {
        for (std::size_t field = 0; field < 14 && !HasFailure(); ++field) {
            DrawList list = random_list(dice, atlas, {30, 20}, 2);
            for (const auto add_feature : random_features) add_feature(dice, list);
            add_block(list.lighting, {8, 8}, {3, 3});
            Light& light = list.lighting.lights.emplace_back(Light{.at = {5, 5}, .radius = 20, .cone = 200});
            ShadowEdge& edge = list.lighting.edges.rbegin()[1];
            *std::array{&light.at.x,
                        &light.radius,
                        &light.intensity,
                        &light.cone,
                        &light.direction,
                        &edge.from.x,
                        &edge.to.y,
                        &list.lighting.aspect,
                        &list.zoom.factor,
                        &list.grading.hue,
                        &list.grading.saturation,
                        &list.grading.contrast,
                        &list.zoom.corner.x,
                        &list.grading.brightness}[field] = wild;
            SCOPED_TRACE(testing::Message() << "field " << field << " = " << wild);
            expect_reference(list);
        }
    }
}

TEST_F(Renderer, EqualsTheReferenceInTheFirstPerson) {
    for (int round = 0; round < 300 && !HasFailure(); ++round) {
        DrawList list =
            random_list(dice, atlas, {dice.one_in(2) ? 160 : dice.roll(1, 200), dice.roll(1, 100)}, dice.roll(0, 3));
        add_random_scene(dice, atlas, list);
        expect_reference(list);
    }
}

TEST_F(Renderer, SurvivesAnyNumberInAScene) {
    for (const float wild : {0.0F, -1.0F, 1e-30F, 9e5F, 1e30F, std::numeric_limits<float>::infinity(),
                             std::numeric_limits<float>::quiet_NaN()}) {
        for (std::size_t field = 0; field < 14 && !HasFailure(); ++field) {
            DrawList list{.size = {70, 40}};
            add_random_scene(dice, atlas, list);
            Scene& s = list.scene;
            Billboard& b =
                s.billboards.emplace_back(Billboard{PictureId{1}, {s.eye.x + s.ahead.x, s.eye.y + s.ahead.y}});
            *std::array{&s.eye.x,        &s.eye_height,   &s.ahead.x,    &s.centre.x, &s.centre.y,
                        &s.focal_length, &s.fog_distance, &s.side_light, &b.at.x,     &b.along.x,
                        &b.left,         &b.right,        &b.bottom,     &b.top}[field] = wild;
            SCOPED_TRACE(testing::Message() << "field " << field << " = " << wild);
            expect_reference(list);
        }
    }
}

TEST_F(Renderer, EqualsTheReferenceAtOddSizes) {
    for (const int width : {0, 1, 3, 15, 17, 63, 64, 65, 129}) {
        for (const int height : {0, 1, 63, 64, 65}) expect_reference(random_list(dice, atlas, {width, height}, 20));
    }
}

TEST_F(Renderer, EqualsTheReferenceInACrowd) { expect_reference(random_list(dice, atlas, {100, 70}, 3000)); }

TEST_F(Renderer, EveryLayerOfADeepTranslucentPileCounts) {
    DrawList list{.size = {raster::tile_width, raster::tile_height}};
    // The last pass is full, and stacks every pixel of every quad.
    for (std::size_t index = 0; index < 2 * raster::TileMemory::quads_per_pass; ++index) {
        list.quads.push_back({.scale = {500, 500}, .tint = {dice.byte(), dice.byte(), dice.byte(), 1}});
    }
    expect_reference(list);
}

TEST_F(Renderer, TakesAnyFloat) {
    using Limits = std::numeric_limits<float>;
    const float wild[] = {0,
                          Limits::quiet_NaN(),
                          Limits::infinity(),
                          Limits::max(),
                          Limits::min(),
                          Limits::denorm_min(),
                          1e-20F,
                          1e-6F,
                          1e-4F,
                          0.004F,
                          1e4F,
                          1e7F,
                          2147483648.0F,
                          1e20F};
    for (int round = 0; round < 300 && !HasFailure(); ++round) {
        DrawList list = random_list(dice, atlas, {70, 66}, 10);
        for (Quad& quad : list.quads) {
            for (float* field :
                 {&quad.at.x, &quad.at.y, &quad.pivot.x, &quad.pivot.y, &quad.scale.x, &quad.scale.y, &quad.rotation}) {
                if (dice.one_in(4)) *field = wild[dice.roll(0, std::size(wild) - 1)] * (dice.one_in(4) ? -1.0F : 1.0F);
            }
        }
        expect_reference(list);
    }
}

TEST_F(Renderer, MeaninglessQuadsDrawNothing) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const DrawList list{.size = {8, 8},
                        .quads = {{.at = {nan, 0}},
                                  {.scale = {0, 4}},
                                  {.at = {4, 4}, .scale = {-2, -2}},
                                  {.rotation = nan},
                                  {.picture = static_cast<PictureId>(1'000'000)}}};
    EXPECT_EQ(draw_reference(list, atlas), Image({8, 8}, black));
    expect_reference(list);
}

TEST_F(Renderer, AHugeQuadFillsTheScreen) {
    for (const float rotation : {0.0F, 30.0F}) {
        const DrawList list{.size = {80, 80},
                            .quads = {{.pivot = {0.5F, 0.5F}, .scale = {1e30F, 1e30F}, .rotation = rotation}}};
        EXPECT_TRUE(same_pixels(draw_reference(list, atlas), Image({80, 80}, white)));
        expect_reference(list);
    }
}

TEST_F(Renderer, DrawsTheWidestPictureTexelForTexel) {
    Image strip({16'384, 1});
    for (Color& pixel : strip.pixels) pixel = {dice.byte(), dice.byte(), dice.byte(), 255};
    const DrawList list{.size = {16'384, 1}, .quads = {{.picture = add_picture(atlas, strip, 0)}}};
    EXPECT_TRUE(same_pixels(draw_reference(list, atlas), strip));
    expect_reference(list);
}

TEST_F(Renderer, KeepsTheSizeWithinLimits) {
    Image image;
    SoftRenderer renderer(atlas);
    renderer.draw({.size = {-5, 10}}, image);
    EXPECT_EQ(image, Image({0, 10}));
    renderer.draw({.size = {2'000'000'000, 1}}, image);
    EXPECT_EQ(image.width, 16'384);
}

// Pins the rounding, which no comparison of two renderers in one build can do.
TEST_F(Renderer, GivesTheSamePictureEverywhere) {
    Image image;
    SoftRenderer(atlas).draw(random_list(dice, atlas, {320, 200}, 300), image);
    std::uint64_t hash = 0;
    for (const Color pixel : image.pixels) hash = scramble(hash ^ (pixel.r << 16 | pixel.g << 8 | pixel.b));
    EXPECT_EQ(hash, 18186191940000308079U);
}

}  // namespace
}  // namespace bestiary::test
