// Sight, and the stock creatures that depend on it.
#include <rapidcheck.h>

#include "sim/collision/collision_map.h"
#include "support/stage.h"

namespace bestiary::test {

using namespace sim;

namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Type = Event::Type;

Draft hunt(const std::vector<std::string>& rows) {
    return Draft().level(rows, "", "'@' = 'player'\ng = 'goblin'").creature("goblin", "like = 'chaser'");
}

bool notices(const std::vector<std::string>& rows) {
    Stage stage(hunt(rows));
    stage.run();
    return !stage.ticks_of(Type::state, "chase").empty();
}

TEST(Sight, ReachesItsRangeAndNoWallsOrDiagonalCracks) {
    EXPECT_TRUE(notices({"g...........@"}));
    EXPECT_FALSE(notices({"g............@"}));
    EXPECT_FALSE(notices({"g..#..@"}));
    EXPECT_TRUE(notices({"g#", ".@"}));
    EXPECT_FALSE(notices({"g#", "#@"}));
}

TEST(Sight, AgreesWithWalkingTheLineInSmallSteps) {
    const Stage stage(hunt({"..#....#..", "#...##....", "..#....#.#", ".#..#.....", "......##.."}));
    const CollisionMap terrain(simulation_of(stage.world));
    EXPECT_TRUE(rc::check([&] {
        const auto any_point = [] {
            const auto below = [](int most) {
                return Fixed::from_raw(*rc::gen::resize(100, rc::gen::inRange(0, most * Fixed::one)));
            };
            return Vec2{below(160), below(80)};
        };
        const auto is_open = [&](Vec2 at) {
            return terrain.is_clear_of_walls({at.x, at.y, Fixed::from_raw(1), Fixed::from_raw(1)});
        };
        const Vec2 from = any_point(), to = any_point();
        RC_PRE(is_open(from));
        bool open = true;
        for (int i = 0; i <= Fixed::one; ++i) open = open && is_open(from + (to - from) * Fixed::from_raw(i));
        RC_ASSERT(terrain.in_sight(from, to) == open);
    }));
}

TEST(Stock, TheChaserKillsAPlayerWhoStandsStillAndThenRests) {
    Stage stage(hunt({"............", ".g.......@..", "............"}));
    const CreatureId goblin = stage.world.creatures().at(0), hero = stage.world.creatures().at(1);
    stage.run(900);
    EXPECT_EQ(stage.ticks_of(Type::hit, "", hero).size(), 5);
    EXPECT_EQ(stage.ticks_of(Type::state, "die", hero).size(), 1);
    EXPECT_FALSE(stage.world.alive(hero));
    EXPECT_EQ(stage[goblin].state, "idle");
}

TEST(Stock, ThePlayerKillsAChaserInThreeBlows) {
    Stage stage(hunt({"............", ".@...g......", "............"}));
    const CreatureId hero = stage.world.creatures().at(0), goblin = stage.world.creatures().at(1);
    while (stage.world.alive(goblin) && stage.world.tick() < 900) {
        if (stage[goblin].position.x - stage[hero].position.x < 30) stage.player().press(Action::attack);
        stage.run();
        stage.player().release(Action::attack);
    }
    EXPECT_EQ(stage.ticks_of(Type::hit, "", goblin).size(), 3);
    EXPECT_FALSE(stage.world.alive(goblin));
}

TEST(Stock, TheChaserGivesUpTwoSecondsAfterLosingSight) {
    Stage stage(hunt({"g....@", "#####.", "......"}).creature("goblin", "like = 'chaser'\nbody.speed = 0"));
    stage.player().press(Action::down);
    stage.run(300);
    const std::vector<int> gave_up = stage.ticks_of(Type::state, "idle", stage.world.creatures().at(0));
    ASSERT_EQ(gave_up.size(), 1);
    EXPECT_NEAR(gave_up[0], 127, 2);
}

TEST(Stock, AChaserThatSeesItsTargetPastACornerReachesIt) {
    for (int y = 33; y < 48; ++y) {
        Stage stage(hunt({"..........", "....##....", "..........", "....##....", ".........."}));
        stage.spawn("goblin", {20, y});
        stage.spawn("player", {140, y});
        stage.run(180);
        EXPECT_THAT(stage.ticks_of(Type::hit), testing::Not(IsEmpty())) << y;
    }
}

TEST(Stock, EachPlayerHasTheirOwnInput) {
    Stage stage(Draft().creature("one", "like = 'player'").creature("two", "like = 'player'\nplayer = 2"));
    const CreatureId one = stage.spawn("one"), two = stage.spawn("two");
    stage.input.players[1].press(Action::left);
    stage.run(20);
    EXPECT_THAT((std::vector{stage[one].position.x, stage[two].position.x}), ElementsAre(100, 70));
}

}  // namespace
}  // namespace bestiary::test
