// Tests slow motion.
#include "field.h"

namespace bestiary::test {
namespace {

Draft slowed(const std::string& call, const std::string& game = "", const std::string& hero = "") {
    return field("enter = ['" + call + "']\n" + game, {{'@', 30, 20}, {'g', 24, 17}, {'g', 35, 22}, {'w', 28, 25}},
                 "health = 50\n" + hero, "g = 'chaser'\nw = 'wanderer'");
}

std::int64_t ticks_played(const Stage& stage) { return sim::simulation_of(stage.world).globals.clock; }

TEST(SlowMotion, EveryCreatureDoesExactlyWhatItDoesAtFullSpeed) {
    Stage fast(slowed("slow_motion(1)")), slow(slowed("slow_motion(0.3)"));
    for (int tick = 1; tick <= 300; ++tick) {
        fast.run();
        while (ticks_played(slow) < tick) slow.run();
        for (const CreatureId id : fast.world.creatures()) {
            ASSERT_EQ(slow[id].position, fast[id].position);
            ASSERT_EQ(slow[id].state, fast[id].state);
            ASSERT_EQ(slow[id].health, fast[id].health);
        }
    }
    EXPECT_EQ(slow.world.tick(), 1000);
    EXPECT_LT(fast[fast.first("hero")].health, 50);
}

TEST(SlowMotion, ItEndsAfterRealSeconds) {
    Stage stage(slowed("slow_motion(0.25, 2)"));
    stage.run(119);
    EXPECT_EQ(ticks_played(stage), 29);
    stage.run(11);
    EXPECT_EQ(ticks_played(stage), 40);
}

TEST(SlowMotion, NoPressOrTapIsLost) {
    Stage stage(slowed("slow_motion(0.05)",
                       "vars = { presses = 0, taps = 0 }\non.press.jump = ['presses += 1']\non.tap = ['taps += 1']"));
    for (int i = 0; i < 5; ++i) {
        stage.press(Action::jump);
        stage.player().tap({10, 100});
        stage.run(2);
    }
    stage.run(200);
    EXPECT_EQ(stage.number("presses"), 5);
    EXPECT_EQ(stage.number("taps"), 5);
}

TEST(SlowMotion, TheMousesMotionAddsUp) {
    Stage stage(slowed("slow_motion(0.25)", "view = 'first-person'"));
    stage.player().axis(Axis::look) = 128;
    stage.run(8);
    EXPECT_NEAR(stage[stage.first("hero")].facing.in_degrees(), 45, 0.1);
}

TEST(SlowMotion, MenusAnswerAtOnceAndItsTimeWaitsForThem) {
    Stage stage(slowed("slow_motion(0.01, 1)"));
    stage.run(3);
    stage.press(Action::pause);
    EXPECT_EQ(stage.world.screen(), "pause");
    stage.run(200);
    stage.press(Action::confirm);
    EXPECT_EQ(stage.world.screen(), "");
    stage.run(40);
    EXPECT_EQ(ticks_played(stage), 1);
}

TEST(SlowMotion, MotionIsEvenAtAnySpeed) {
    for (const double speed : {0.25, 0.4, 0.75}) {
        Stage stage(field("enter = ['slow_motion(" + std::to_string(speed) + ")']\ncamera.slack = [150, 0]",
                          {{'@', 30, 20}}, "body.speed = 600"));
        stage.player().press(Action::right);
        stage.run(8);
        const float first = on_screen(frame_of(stage, 0)).x;
        for (int tick = 0; tick < 8; ++tick, stage.run()) {
            for (const float between : {0.0F, 0.5F, 0.9F})
                ASSERT_NEAR(on_screen(frame_of(stage, between)).x,
                            first + (static_cast<float>(tick) + between) * 10 * speed, 1.01);
        }
    }
}

TEST(SlowMotion, ASnapshotHoldsThePressesThatWait) {
    Stage stage(slowed("slow_motion(0.1)", "vars.presses = 0\non.press.jump = ['presses += 1']"));
    stage.press(Action::jump);
    const Snapshot before = stage.world.snapshot();
    stage.run(20);
    stage.world.restore(before);
    EXPECT_EQ(stage.number("presses"), 0);
    stage.run(20);
    EXPECT_EQ(stage.number("presses"), 1);
}

TEST(SlowMotion, ARetryEndsIt) {
    Stage stage(field("on.press.jump = ['slow_motion(0.1); retry']", {{'@', 30, 20}}));
    stage.press(Action::jump);
    stage.run(10);
    EXPECT_EQ(ticks_played(stage), 10);
}

}  // namespace
}  // namespace bestiary::test
