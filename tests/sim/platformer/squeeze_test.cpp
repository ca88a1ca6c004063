// A solid that presses a body against a wall never throws it, and never pushes it into the wall.
#include "side.h"

namespace bestiary::test {
namespace {

TEST(Squeeze, ABodySlidesOutOrIsPassedThrough) {
    const std::vector<Rows> rooms{{"###########", "#....d....#", "#.........#", "#....@....#", "###########"},
                                  {"###########", "#.........#", "#....@....#", "#....u....#", "###########"},
                                  {"###########", "#.........#", "#.........#", "#...s....@#", "###########"}};
    const std::string legend =
        "d = { creature = 'ram', facing = 90 }\nu = { creature = 'ram', facing = 270 }\ns = 'ram'";
    for (const std::string view : {"view = 'side'", "view = 'top'"}) {
        for (const std::string width : {"32", "48", "112"}) {
            for (const Rows& rows : rooms) {
                Side side(Draft()
                              .level(rows, view, "'@' = 'hero'\n" + legend)
                              .creature("hero", "like = 'player'\nbody.size = [10, 14]")
                              .creature("ram", "like = 'lift'\nsolid = true\nbody.size = [" + width + ", 16]"));
                const Fixed above = view == "view = 'side'" ? 14 : 7;
                bool was_moved = false;
                for (int tick = 0; tick < 400; ++tick) {
                    const Vec2 before = side.at();
                    side.run();
                    const Vec2 now = side.at();
                    ASSERT_LE(length(now - before), 6) << view << width << rows[1] << rows[3] << " tick " << tick;
                    ASSERT_TRUE(now.x >= 21 && now.x <= 155 && now.y - above >= 16 && now.y - above <= 50) << now;
                    was_moved |= now != before;
                }
                EXPECT_TRUE(was_moved || width == "112") << view << width << rows[1] << rows[3];
            }
        }
    }
}

TEST(Squeeze, ABodyThatIsPlacedInsideASolidStartsOnTopOfIt) {
    Side side(side_on({"......", "......", "######"}).creature("block", "solid = true\nbody.size = [64, 16]"));
    side.spawn("block", {48, 32});
    const CreatureId hero = side.spawn("hero", {48, 24});
    EXPECT_EQ(side.at(hero), (Vec2{48, 16}));
}

}  // namespace
}  // namespace bestiary::test
