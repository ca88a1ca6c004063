// No bleeding, seams or fringes.
#include <algorithm>
#include <cmath>
#include <numbers>

#include <gtest/gtest.h>

#include <bestiary/renderer.h>

#include "scenes.h"

namespace bestiary::test {
namespace {

constexpr Color green{0, 255, 0, 255};
constexpr Size view{70, 50};
constexpr int tile = 16;

class Edges : public testing::Test {
protected:
    PictureId add(const Image& picture) { return add_picture(atlas_, picture); }

    Image draw(const DrawList& list) {
        Image image;
        renderer_.draw(list, image);
        return image;
    }

private:
    Atlas atlas_;
    SoftRenderer renderer_{atlas_};
};

// Tiles in the style of `quad`, each placed by its centre in floats, as a camera would.
DrawList floor_of(Quad quad, float pan, float zoom) {
    DrawList list{.size = view};
    quad.pivot = {tile / 2.0F, tile / 2.0F};
    quad.scale = {zoom, zoom};
    const int first = static_cast<int>(pan) / tile;
    const int last = first + static_cast<int>(view.width / zoom) / tile + 2;
    for (int row = first; row <= last; ++row) {
        for (int column = first; column <= last; ++column) {
            quad.at = {(static_cast<float>(column) + 0.5F) * tile * zoom - pan * zoom,
                       (static_cast<float>(row) + 0.5F) * tile * zoom - pan * zoom};
            list.quads.push_back(quad);
        }
    }
    return list;
}

TEST_F(Edges, P16PannedTilesShowNothingButTheTile) {
    const PictureId picture = add(Image({tile, tile}, green));
    for (const bool smooth : {false, true}) {
        for (const float zoom : {1.0F, 1.5F, 3.0F}) {
            for (int step = 0; step <= 160; ++step) {
                const float pan = static_cast<float>(step) * 0.1F;
                ASSERT_TRUE(
                    same_pixels(draw(floor_of({.picture = picture, .smooth = smooth}, pan, zoom)), Image(view, green)))
                    << "pan " << pan << ", zoom " << zoom;
            }
        }
    }
}

TEST_F(Edges, P16ASmoothTurnedDiscHasNoDarkFringe) {
    Image disc({32, 32});
    for (int y = 0; y < 32; ++y) {
        for (int x = 0; x < 32; ++x) {
            const auto alpha =
                static_cast<std::uint8_t>(255 * std::clamp(14 - std::hypot(x - 15.5, y - 15.5), 0.0, 1.0));
            disc.at(x, y) = {alpha, alpha, alpha, alpha};
        }
    }
    const Quad quad{
        .picture = add(disc), .at = {60, 60}, .pivot = {16, 16}, .scale = {2.5F, 2.5F}, .rotation = 30, .smooth = true};
    EXPECT_TRUE(same_pixels(draw({{120, 120}, white, {quad}}), Image({120, 120}, white)));
    EXPECT_EQ(draw({{120, 120}, black, {quad}}).at(60, 60), white);
}

TEST_F(Edges, FlippedAndTurnedTilesMeetAtAnyPanAndZoom) {
    const PictureId picture = add(Image({tile, tile}, green));
    Dice dice(1);
    for (int round = 0; round < 2000; ++round) {
        const Quad style{.picture = picture,
                         .rotation = static_cast<float>(90 * dice.roll(0, 3)),
                         .flip_x = dice.one_in(2),
                         .flip_y = dice.one_in(2),
                         .smooth = dice.one_in(2)};
        const float pan = dice.real(0, 2000);
        const float zoom = dice.real(0.4F, 5);
        ASSERT_TRUE(same_pixels(draw(floor_of(style, pan, zoom)), Image(view, green)))
            << "pan " << pan << ", zoom " << zoom;
    }
}

TEST_F(Edges, SlantedTilesMeet) {
    const PictureId picture = add(Image({tile, tile}, green));
    for (int degrees = 1; degrees < 90; ++degrees) {
        const double cos = std::cos(degrees * std::numbers::pi / 180);
        const double sin = std::sin(degrees * std::numbers::pi / 180);
        DrawList list{.size = view};
        for (int y = -6 * tile; y < 6 * tile; y += tile) {
            for (int x = 0; x < 6 * tile; x += tile) {
                list.quads.push_back(
                    {.picture = picture,
                     .at = {static_cast<float>(x * cos - y * sin), static_cast<float>(x * sin + y * cos)},
                     .rotation = static_cast<float>(degrees)});
            }
        }
        ASSERT_TRUE(same_pixels(draw(list), Image(view, green))) << degrees << " degrees";
    }
}

TEST_F(Edges, TranslucentTilesDoNotOverlapAtRoundPans) {
    const PictureId picture = add(Image({tile, tile}, {0, 100, 0, 100}));
    for (const float zoom : {1.0F, 1.5F, 3.0F}) {
        for (int step = 0; step <= 20; ++step) {
            const float pan = static_cast<float>(step) * 0.1F;
            ASSERT_TRUE(same_pixels(draw(floor_of({.picture = picture}, pan, zoom)), Image(view, {0, 100, 0, 255})))
                << "pan " << pan << ", zoom " << zoom;
        }
    }
}

}  // namespace
}  // namespace bestiary::test
