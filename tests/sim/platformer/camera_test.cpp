#include <bestiary/draw.h>

#include "sim/platformer/side.h"

namespace bestiary::test {
namespace {

Side runner(const std::string& camera) {
    return Side(side_on(under_sky(12, {std::string(20, '.') + "@" + std::string(99, '.'), std::string(120, '#')}),
                        "body.speed = 83\ntint = '#ff0000'", "", "", "camera = " + camera));
}

// Where the hero's box is drawn.
float on_screen(const Side& side, float between) {
    DrawList list;
    build_draw_list(side.world, {.between = between}, list);
    return std::find_if(list.quads.begin(), list.quads.end(), [](const Quad& quad) { return quad.tint.g == 0; })->at.x;
}

TEST(SideCamera, ItLooksAheadOfAWalkAndStaysThere) {
    Side side = runner("{ look_ahead = 40 }");
    const float middle = on_screen(side, 1);
    side.hold(Action::right, 60);
    side.run(60);
    EXPECT_EQ(on_screen(side, 1), middle - 40);
    side.hold(Action::left, 100);
    EXPECT_EQ(on_screen(side, 1), middle + 40);
}

TEST(SideCamera, OneThatTrailsMakesNoPixelJitter) {
    Side side = runner("{ lag = 0.2, look_ahead = 30, slack = [6, 6] }");
    side.player().press(Action::right);
    side.run(200);
    const float steady = on_screen(side, 1);
    for (int tick = 0; tick < 400; ++tick) {
        if (tick == 300) side.player().release(Action::right);
        const Fixed before = side.world.camera().x;
        side.run();
        ASSERT_GE(side.world.camera().x, before) << tick;
        if (tick >= 300) continue;
        for (const float between : {0.3F, 0.6F, 1.0F}) ASSERT_EQ(on_screen(side, between), steady) << tick;
    }
}

TEST(SideCamera, TheOverlayShowsSightProbesAndThePlannedArc) {
    Side side(side_on(under_sky(7, {"g.......@", "###...###"})));
    side.run(5);
    DrawList list;
    build_draw_list(side.world, {.overlay = true}, list);
    const auto count = [&](Color color, float above) {
        return std::count_if(list.quads.begin(), list.quads.end(), [&](const Quad& quad) {
            return quad.tint == color && quad.at.y + side.world.camera().y.to_double() < above;
        });
    };
    EXPECT_GT(count({255, 255, 255, 200}, 128), 0);
    EXPECT_GE(count({0, 255, 255, 255}, 140), 6);
    EXPECT_GT(count({255, 160, 255, 255}, 128 - 20), 5);
}

}  // namespace
}  // namespace bestiary::test
