// A blit must cover the pixels, and read the texels, that the general placement gives its quad.
#include "render/blit.h"

#include <algorithm>
#include <array>
#include <limits>
#include <tuple>

#include "render/raster_quad.h"
#include "scenes.h"

namespace bestiary::test {
namespace {

using render::raster::blit_corner;

TEST(Blit, CoversThePixelsAndReadsTheTexelsOfTheGeneralPlacement) {
    const Atlas atlas = varied_atlas();
    Dice dice(5);
    int blits = 0;
    for (int round = 0; round < 20'000; ++round) {
        const Size target{dice.roll(1, 120), dice.roll(1, 120)};
        Quad quad = random_quad(dice, atlas, target);
        make_like_a_blit(dice, quad);
        const Rect rect = quad.picture == PictureId::none ? Rect{0, 0, 1, 1} : atlas.region(quad.picture).rect;
        const std::optional<Point> corner = blit_corner(quad);
        if (!corner) continue;
        const Point first{corner->x - (quad.flip_x ? rect.width : 0), corner->y - (quad.flip_y ? rect.height : 0)};
        const int left = std::max(first.x, 0), right = std::min(first.x + rect.width, target.width);
        const int top = std::max(first.y, 0), bottom = std::min(first.y + rect.height, target.height);
        quad.tint = white;
        const auto placed = render::raster::prepare_quad(quad, atlas, target);
        ASSERT_EQ(placed.has_value(), left < right && top < bottom) << "round " << round;
        const auto blit = render::raster::prepare_blit(quad, *corner, atlas, target);
        ASSERT_EQ(blit.has_value(), placed.has_value()) << "round " << round;
        if (!placed || !blit) continue;
        ++blits;
        for (const auto& [bounds, u, v, filter] : {std::tie(placed->bounds, placed->u, placed->v, placed->filter),
                                                   std::tie(blit->bounds, blit->u, blit->v, blit->filter)}) {
            ASSERT_EQ(filter, render::raster::Filter::nearest) << "round " << round;
            ASSERT_EQ((std::array{bounds.left, bounds.top, bounds.right, bounds.bottom}),
                      (std::array{left, top, right, bottom}));
            for (const Point pixel : {Point{left, top}, Point{right - 1, bottom - 1}}) {
                ASSERT_EQ(u.at(pixel.x - left, pixel.y - top) >> u.fraction_bits,
                          quad.flip_x ? corner->x - 1 - pixel.x : pixel.x - corner->x);
                ASSERT_EQ(v.at(pixel.x - left, pixel.y - top) >> v.fraction_bits,
                          quad.flip_y ? corner->y - 1 - pixel.y : pixel.y - corner->y);
            }
        }
    }
    EXPECT_GT(blits, 5000);
}

TEST(Blit, IsNeverAQuadThatIsFarAwayOrNowhere) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    for (const float x : {32768.0F, -32769.0F, 4194304.0F, -12582912.0F, -25165824.0F, 4294967296.0F, 3e38F, -3e38F,
                          infinity, -infinity, std::numeric_limits<float>::quiet_NaN()})
        EXPECT_FALSE(blit_corner({.at = {x, 0}})) << x;
    for (const float x : {32767.0F, -32768.0F}) EXPECT_EQ(blit_corner({.at = {x, 3}}), (Point{static_cast<int>(x), 3}));
}

}  // namespace
}  // namespace bestiary::test
