#include <bestiary/creature.h>
#include <bestiary/play.h>
#include <gmock/gmock.h>

#include "support/stage.h"

namespace bestiary::test {
namespace {

TEST(Cones, ShowWhatIsSeenInTheStatesColourAndStopAtWalls) {
    std::vector<std::string> rows(10, "..........");
    rows[3] = ".....#....";
    Stage stage(Draft()
                    .level(rows, "size = [160, 160]\nbackground = '#000000'\n")
                    .creature("guard",
                              "senses = { sight = 100, field = 90, cone = '#ff0000' }\n"
                              "states.idle.on.hit = ['go(alert)']\nstates.alert.cone = '#00ff00'"));
    Creature guard = stage.world.creature(stage.spawn("guard", {24, 88}));
    const auto color_at = [&](int x, int y) { return screenshot(stage.world).at(x, y); };
    constexpr Color red{255, 0, 0, 255};
    EXPECT_EQ(color_at(110, 88), red);
    EXPECT_EQ(color_at(102, 127), red);
    EXPECT_EQ(color_at(102, 49), black) << "behind the wall";
    EXPECT_EQ(color_at(130, 88), black) << "too far";
    EXPECT_EQ(color_at(40, 130), black) << "too far round";

    guard.go("alert");
    stage.run();
    EXPECT_EQ(color_at(110, 88), (Color{0, 255, 0, 255}));
    guard.set("health", 0);
    EXPECT_EQ(color_at(110, 88), black);
}

}  // namespace
}  // namespace bestiary::test
