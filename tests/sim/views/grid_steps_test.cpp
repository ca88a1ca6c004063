// How a grid body answers its player.
#include <gmock/gmock.h>

#include "core/random.h"
#include "support/stage.h"

namespace bestiary::test {

using namespace core;

namespace {

Vec2 middle(int column, int row) { return {column * 16 + 8, row * 16 + 8}; }

// The hero takes 16 ticks to a tile, and starts on (1, 1).
Draft pillars(const std::string& hero = "") {
    return Draft()
        .creature("hero", "like = 'player'\nbody.speed = 60\n" + hero)
        .level({"#########", "#@......#", "#.#.#.#.#", "#.......#", "#########"}, "grid = true", "'@' = 'hero'");
}

struct Steps : Stage {
    explicit Steps(const Draft& draft = pillars()) : Stage(draft), hero(first("hero")) {}
    Vec2 at() const { return (*this)[hero].position; }
    CreatureId hero;
};

TEST(GridBody, ATapIsOneWholeStepAtAnEvenPace) {
    Steps stage;
    stage.press(Action::right);
    for (int tick = 1; tick <= 30; ++tick, stage.run())
        EXPECT_EQ(stage.at(), (middle(1, 1) + Vec2{std::min(tick, 16), 0}));
}

TEST(GridBody, LosesNoWayAtTheMiddleOfATile) {
    Steps stage(pillars().creature("hero", "like = 'player'\nbody.speed = 90"));
    stage.player().press(Action::right);
    for (int tick = 1; tick <= 60; ++tick) {
        stage.run();
        EXPECT_EQ(stage.at().x, Fixed(24) + Fixed(1.5) * tick);
    }
}

TEST(GridBody, TurnsToFaceAWallWithoutMoving) {
    Steps stage;
    stage.hold(Action::up, 20);
    EXPECT_EQ(stage.at(), middle(1, 1));
    EXPECT_EQ(stage[stage.hero].facing.in_degrees(), 270);
}

TEST(GridBody, RemembersATurnThatIsPressedEarly) {
    // The turn is at column 3, which it reaches in tick 32.
    const auto end_after_tap_at = [](int tick) {
        Steps stage;
        stage.player().press(Action::right);
        stage.run_to(tick);
        stage.press(Action::down);
        stage.run_to(48);
        return stage.at();
    };
    EXPECT_EQ(end_after_tap_at(17), middle(3, 2));
    EXPECT_EQ(end_after_tap_at(30), middle(3, 2));
    EXPECT_EQ(end_after_tap_at(8), middle(4, 1));
}

TEST(GridBody, AHeldTurnIsTakenAtTheFirstOpening) {
    Steps stage;
    stage.player().press(Action::right);
    stage.run(8);
    stage.player().press(Action::down);
    stage.run_to(48);
    EXPECT_EQ(stage.at(), middle(3, 2));
}

TEST(GridBody, IsNudgedBackToACornerThatItHasJustPassed) {
    const auto end_after_turn_at = [](int tick) {
        Steps stage;
        stage.hold(Action::right, tick);
        stage.hold(Action::down, 60);
        return stage.at();
    };
    EXPECT_EQ(end_after_turn_at(32 + 6), middle(3, 3));
    EXPECT_EQ(end_after_turn_at(32 + 7), middle(4, 1));
}

TEST(GridBody, TurnsBackInMidStep) {
    Steps stage;
    stage.hold(Action::right, 10);
    stage.press(Action::left);
    EXPECT_EQ(stage.at().x, 24 + 9);
    stage.run(20);
    EXPECT_EQ(stage.at(), middle(1, 1));
}

TEST(GridBody, AStickSteersByItsGreaterPart) {
    Steps stage;
    stage.player().axis(Axis::move_x) = 500;
    stage.player().axis(Axis::move_y) = 800;
    stage.run(32);
    EXPECT_EQ(stage.at(), middle(1, 3));
}

TEST(GridBody, AWalkSheetStandsOnFrame0OfTheLastDirection) {
    for (const char* art : {"file = 'sheet.png'", "clips.walk.image = 'sheet.png'"}) {
        Steps stage(pillars(
            std::string("[sprite]\nframe = [32, 32]\nframe_ms = 50\nrows = ['down', 'left', 'right', 'up']\n") + art));
        stage.hold(Action::down, 8);
        EXPECT_EQ(stage[stage.hero].frame, 2);
        stage.run(12);
        for (int tick = 0; tick < 30; ++tick, stage.run()) EXPECT_EQ(stage[stage.hero].frame, 0);
        EXPECT_EQ(stage[stage.hero].facing.in_degrees(), 90);
        stage.hold(Action::left, 5);
        EXPECT_EQ(stage[stage.hero].frame, 0) << "against a wall";
    }
}

TEST(GridBody, ShowsItsWalkOnlyWhileItMoves) {
    Steps stage(pillars("[sprite]\nfile = 'sheet.png'\nframe = [8, 8]\nclips = { idle.row = 0, walk.row = 1 }"));
    stage.press(Action::right);
    stage.run(8);
    EXPECT_EQ(stage[stage.hero].clip, "walk");
    stage.run(8);
    stage.hold(Action::up, 5);
    EXPECT_EQ(stage[stage.hero].clip, "idle");
}

TEST(GridBody, TouchesTheDoorThatStopsIt) {
    Steps stage(pillars().creature("door", "like = 'sliding_door'"));
    stage.spawn("door", middle(2, 1));
    stage.hold(Action::right, 25);
    EXPECT_EQ(stage.at(), middle(1, 1));
    stage.hold(Action::right, 20);
    stage.run(16);
    EXPECT_EQ(stage.at(), middle(2, 1));
}

TEST(GridBody, GoesBackFromATileThatIsFilledInFrontOfIt) {
    Steps stage(pillars("body.size = [4, 4]").creature("block", "solid = true"));
    stage.press(Action::right);
    stage.spawn("block", middle(2, 1));
    stage.run(30);
    EXPECT_EQ(stage.at(), middle(1, 1));
}

TEST(GridBody, ABreezeOnlySlowsItAndABlowSendsItATile) {
    Steps stage(pillars("do = ['push(0, -10)']\non.press.jump = ['push(120, 0)']"));
    stage.hold(Action::down, 30);
    EXPECT_NEAR(stage.at().y.to_double(), 24 + 25, 0.5);
    stage.run(30);
    EXPECT_EQ(stage.at(), middle(1, 3));
    stage.press(Action::jump);
    stage.run(30);
    EXPECT_EQ(stage.at(), middle(2, 3));
}

TEST(GridBody, KeepsAFacingThatItsRulesGiveIt) {
    Steps stage(pillars().creature("hero", "do = ['move(0)', 'facing = 90']"));
    for (int tick = 0; tick < 40; ++tick) {
        stage.run();
        EXPECT_EQ(stage[stage.hero].facing.in_degrees(), 90);
    }
}

TEST(GridBody, TwoSolidOnesNeverSetOutForOneTile) {
    Steps stage(pillars().creature("hero", "team = 'a'\nsolid = true\ndo = ['move(facing)']"));
    const CreatureId other = stage.spawn("hero", middle(3, 1), 180);
    stage.run(16);
    for (int tick = 0; tick < 40; ++tick, stage.run()) {
        EXPECT_EQ(stage.at(), middle(2, 1));
        EXPECT_EQ(stage[other].position, middle(3, 1));
    }
}

TEST(GridBody, StaysOnItsRowsAndColumnsWhateverHappens) {
    Steps stage(pillars("health = 1000000\ninvulnerable = 0\non.press.jump = ['body.speed = random(0, 1500); "
                        "push(random(-900, 900), random(-900, 900))']")
                    .creature("foe", "like = 'chaser'\nhealth = 1000000"));
    const CreatureId foe = stage.spawn("foe", {99, 51});
    for (std::uint32_t tick = 0; tick < 20'000; ++tick) {
        const auto action = static_cast<Action>(random_between(random_bits(1, 0, tick), 0, 20));
        if (action <= Action::attack)
            (stage.player().held & PlayerInput::bit(action)) != 0 ? stage.player().release(action)
                                                                  : stage.player().press(action);
        stage.run();
        for (const CreatureId id : {stage.hero, foe}) {
            const auto [x, y] = stage[id].position;
            const bool is_on_row = (y == 24 || y == 56) && x >= 24 && x <= 120;
            const bool is_on_column = (x == 24 || x == 56 || x == 88 || x == 120) && y >= 24 && y <= 56;
            ASSERT_TRUE(is_on_row || is_on_column) << stage[id].position << " in tick " << tick;
        }
    }
    EXPECT_GT(stage.ticks_of(Event::Type::hit).size(), 20U);
}

TEST(GridBody, MistakesAreNamed) {
    using testing::HasSubstr;
    EXPECT_THAT(Draft().creature("a", "body = { kind = 'grid', size = [20, 8] }").errors(),
                HasSubstr("a.toml:1: a grid body must fit a tile"));
    EXPECT_THAT(Draft().game("view = 'side'\ngrid = true").errors(),
                HasSubstr("game.toml:2: a grid game cannot have the side view"));
    EXPECT_THAT(Draft().creature("a", "states.idle.hit = { radius = 4, beam = 'idle' }\nsprite = 'sheet.png'").errors(),
                HasSubstr("for a ray or a cross"));
}

}  // namespace
}  // namespace bestiary::test
