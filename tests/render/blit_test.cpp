// A blit must cover the pixels, and read the texels, that the general placement gives its quad.
#include "render/blit.h"

#include <algorithm>
#include <limits>

#include "scenes.h"

namespace bestiary::test {
namespace {

using render::raster::blit_bounds;

TEST(Blit, CoversThePixelsAndReadsTheTexelsOfTheGeneralPlacement) {
    const Atlas atlas = varied_atlas();
    Dice dice(5);
    int blits = 0;
    for (int round = 0; round < 20'000; ++round) {
        const Size target{dice.roll(1, 120), dice.roll(1, 120)};
        Quad quad = random_quad(dice, atlas, target);
        make_like_a_blit(dice, quad);
        const Rect rect = quad.picture == PictureId::none ? Rect{0, 0, 1, 1} : atlas.region(quad.picture).rect;
        const auto blit = blit_bounds(quad, {rect.width, rect.height}, target);
        if (!blit) continue;
        ++blits;
        quad.tint = white;
        const auto placed = render::raster::prepare_quad(quad, atlas, target);
        ASSERT_TRUE(placed) << "round " << round;
        const auto [left, top, right, bottom] = placed->bounds;
        ASSERT_EQ(placed->filter, render::raster::Filter::nearest) << "round " << round;
        ASSERT_EQ((std::array{left, top, right, bottom}),
                  (std::array{std::max(blit->left, 0), std::max(blit->top, 0), std::min(blit->right, target.width),
                              std::min(blit->bottom, target.height)}));
        for (const Point pixel : {Point{left, top}, Point{right - 1, bottom - 1}}) {
            ASSERT_EQ(placed->u.at(pixel.x - left, pixel.y - top) >> placed->u.fraction_bits,
                      quad.flip_x ? blit->right - 1 - pixel.x : pixel.x - blit->left);
            ASSERT_EQ(placed->v.at(pixel.x - left, pixel.y - top) >> placed->v.fraction_bits,
                      quad.flip_y ? blit->bottom - 1 - pixel.y : pixel.y - blit->top);
        }
    }
    EXPECT_GT(blits, 5000);
}

TEST(Blit, IsNeverAQuadThatIsFarAwayOrNowhere) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    for (const float x : {100.0F, -8.0F, 4194304.0F, -12582912.0F, -25165824.0F, 4294967296.0F, 3e38F, -3e38F, infinity,
                          -infinity, std::numeric_limits<float>::quiet_NaN()})
        EXPECT_FALSE(blit_bounds({.at = {x, 0}}, {8, 8}, {100, 100})) << x;
    for (const float x : {99.0F, -7.0F}) EXPECT_TRUE(blit_bounds({.at = {x, 0}}, {8, 8}, {100, 100})) << x;
}

}  // namespace
}  // namespace bestiary::test
