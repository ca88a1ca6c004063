#include <fmt/core.h>

#include "support/aseprite_writer.h"
#include "support/stage.h"

namespace bestiary::test {
namespace {

using testing::ElementsAre;
using Type = Event::Type;

std::string with_clips(const std::string& clips) { return "\n[sprite]\nfile = 'sheet.png'\nframe = [8, 8]\n" + clips; }

std::vector<int> frames_shown(Stage& stage, CreatureId id, int ticks) {
    std::vector<int> frames;
    for (int i = 0; i < ticks; ++i, stage.run()) frames.push_back(stage[id].frame);
    return frames;
}

TEST(Animation, P1EveryFrameEventAndTheHitHappenOnceAtAnySpeed) {
    for (const char* mode : {"once", "loop"}) {
        for (const auto& [speed, last_tick] : {std::pair{1, 15}, {6, 3}, {17, 1}, {100, 1}}) {
            SCOPED_TRACE(fmt::format("{} at speed {}", mode, speed));
            Draft draft = Draft().creature("dummy", "team = 'b'\nhealth = 9");
            draft.creature("fighter", fmt::format("clip_speed = {}", speed) + R"(
                team = "a"
                states.swing = { hit = { frames = [3, 3], box = [0, -8, 30, 16] }, go = ["gone if done"] }
            )" + with_clips(fmt::format("clips.swing.mode = '{}'", mode) + R"(
                clips.swing.frames = [0, 5]
                clips.swing.frame_ms = 50
                clips.swing.events = { a = [0], b = [1], c = [2], d = [3], e = [4], f = [5] }
            )"));
            Stage stage(draft);
            stage.spawn("fighter");
            const CreatureId dummy = stage.spawn("dummy", {120, 100});
            stage.run(40);
            std::string order;
            for (const Happening& happening : stage.history) {
                if (happening.event.type == Type::frame) order += happening.event.name;
            }
            EXPECT_EQ(order, "abcdef");
            EXPECT_THAT(stage.ticks_of(Type::frame, "f"), ElementsAre(last_tick));
            EXPECT_EQ(stage[dummy].health, 8);
        }
    }
}

TEST(Animation, P2RequestsDoNotRestartAClipUntilItHasEnded) {
    Stage stage(Draft().creature("a", with_clips(R"(
        clips.idle = { frames = [0, 0] }
        clips.wave = { frames = [0, 3], frame_ms = 100, mode = "once" }
        clips.nod = { frames = [0, 0], frame_ms = 100, mode = "once" }
    )")));
    const CreatureId waver = stage.spawn("a"), nodder = stage.spawn("a");
    stage.world.creature(nodder).play("nod");
    for (int tick = 0; tick <= 60; ++tick, stage.run()) {
        if (tick <= 20 || tick == 30) {
            ASSERT_TRUE(stage.world.creature(waver).play("wave"));
        }
        EXPECT_EQ(stage[waver].frame, std::min(3, tick % 30 / 6 + (tick == 60 ? 3 : 0))) << tick;
    }
    EXPECT_THAT(stage.ticks_of(Type::finished, "wave"), ElementsAre(24, 54));
    EXPECT_THAT(stage.ticks_of(Type::finished, "nod"), ElementsAre(6));
    EXPECT_FALSE(stage.world.creature(waver).play("dance"));
}

TEST(Animation, P3FramesKeepTheirOwnTimesAtAnySpeed) {
    const std::string art = with_clips(
        "clips.idle = { frames = [0, 2], frame_ms = [1000, 50, 50], events = { a = [0], b = [1], c = [2] } }");
    Stage stage(Draft().creature("steady", art).creature("hasty", "do = ['clip_speed = 2 if time >= 0.5']" + art));
    const CreatureId steady = stage.spawn("steady"), hasty = stage.spawn("hasty");
    stage.run(66);
    EXPECT_THAT(stage.ticks_of(Type::frame, "", steady), ElementsAre(1, 60, 63, 66));  // Tick 0 is told with tick 1.
    EXPECT_THAT(stage.ticks_of(Type::frame, "b", hasty), ElementsAre(45));
}

TEST(Animation, P3RoundingDoesNotPileUp) {
    Stage stage(
        Draft().creature("a", with_clips("clips.idle = { frames = [0, 3], frame_ms = 70, events = { a = [0] } }")));
    stage.spawn("a");
    stage.run(1700);
    EXPECT_EQ(stage.ticks_of(Type::frame).at(100), 1680);
}

TEST(Animation, P4FacingIsSteadyOnABorderAndTheWalkKeepsItsPlace) {
    for (const auto& [rows, border] : {std::pair{8, 22.5}, {4, 45.0}}) {
        Stage stage(
            Draft()
                .game("size = [900, 900]")
                .creature("walker", fmt::format(R"(
            vars = {{ wobble = 1 }}
            do = ["wobble = -wobble", "move({} + wobble) if time <= 2", "move(90) if time > 2 and time <= 3"]
        )",
                                                border) +
                                        with_clips(fmt::format(
                                            "clips.idle = {{ rows = {}, frames = [0, 6], frame_ms = 50 }}", rows))));
        const CreatureId walker = stage.spawn("walker");
        int changes = 0;
        for (int tick = 1; tick <= 240; ++tick) {
            const Angle before = stage[walker].facing;
            stage.run();
            ASSERT_EQ(stage[walker].frame, tick / 3 % 7);
            if (tick <= 120) {
                changes += stage[walker].facing == before ? 0 : 1;
            } else {
                ASSERT_EQ(stage[walker].facing.in_degrees(), 90) << tick;
            }
        }
        EXPECT_LE(changes, 1) << rows;
    }
}

TEST(Animation, PlaysBackwardsAndBackAndForth) {
    const auto shown = [](const std::string& keys) {
        Stage stage(Draft().creature(
            "a", "clip_speed = 3" + with_clips("clips.idle = { frames = [0, 2], frame_ms = 50, " + keys + " }")));
        return frames_shown(stage, stage.spawn("a"), 7);
    };
    EXPECT_THAT(shown("mode = 'loop'"), ElementsAre(0, 1, 2, 0, 1, 2, 0));
    EXPECT_THAT(shown("mode = 'once'"), ElementsAre(0, 1, 2, 2, 2, 2, 2));
    EXPECT_THAT(shown("reverse = true"), ElementsAre(2, 1, 0, 2, 1, 0, 2));
    EXPECT_THAT(shown("mode = 'ping-pong'"), ElementsAre(0, 1, 2, 1, 0, 1, 2));
    EXPECT_THAT(shown("mode = 'ping-pong', reverse = true"), ElementsAre(2, 1, 0, 1, 2, 1, 0));
}

TEST(Animation, ATagStopsAfterItsRepeatsUnlessItIsAWalk) {
    const auto shown = [](const std::string& tag) {
        Stage stage(Draft()
                        .file("a.ase", ase::numbered(2, {{.name = tag, .last = 1, .repeat = 2}}).bytes())
                        .creature("a", "sprite = 'a.ase'\nclip_speed = 6\nstates.s.play = '" + tag + "'"));
        return frames_shown(stage, stage.spawn("a"), 6);
    };
    EXPECT_THAT(shown("spin"), ElementsAre(0, 1, 0, 1, 1, 1));
    EXPECT_THAT(shown("walk"), ElementsAre(0, 1, 0, 1, 0, 1));
}

TEST(Animation, DirectionsOfOneClipCanDifferInLength) {
    Stage stage(Draft()
                    .file("a.ase", ase::numbered(7, {{"idle_right", 0, 4}, {"idle_down", 5, 6}}).bytes())
                    .creature("a", "sprite = 'a.ase'\nclip_speed = 6\ndo = ['move(90) if time > 0.06']"));
    EXPECT_THAT(frames_shown(stage, stage.spawn("a"), 7), ElementsAre(0, 1, 2, 3, 0, 1, 0));
}

TEST(Animation, SixteenDirectionsAreEachShownForTheirHeading) {
    Stage stage(Draft().creature("a", "do = ['move(time * 60 * 22.5)']" + with_clips("clips.idle.rows = 16")));
    const CreatureId id = stage.spawn("a");
    for (int tick = 1; tick <= 16; ++tick) {
        stage.run();
        EXPECT_EQ(stage[id].facing.in_degrees(), tick % 16 * 22.5);
    }
}

TEST(Animation, AStateWithNoClipShowsAnotherAndIsDoneAfterHalfASecond) {
    const std::string brain = "states.brood.go = ['gone if done']";
    Stage stage(Draft()
                    .creature("box", brain)
                    .creature("drawn", brain + with_clips("clips.idle = { frames = [0, 15], frame_ms = 100 }")));
    stage.spawn("box");
    const CreatureId drawn = stage.spawn("drawn");
    stage.run(29);
    EXPECT_EQ(stage[drawn].clip, "idle");
    EXPECT_EQ(stage[drawn].frame, 4);
    stage.run();
    EXPECT_THAT(stage.ticks_of(Type::gone), ElementsAre(30, 30));
}

TEST(Animation, RulesHearFrameEventsInTheSameTick) {
    Stage stage(Draft().creature(
        "a", "vars = { steps = 0 }\non.step = ['steps += 1']" +
                 with_clips("clips.idle = { frames = [0, 1], frame_ms = 50, events = { step = [1] } }")));
    const CreatureId id = stage.spawn("a");
    stage.run(8);
    EXPECT_EQ(stage.number("steps", id), 1);
    stage.run();
    EXPECT_EQ(stage.number("steps", id), 2);
}

}  // namespace
}  // namespace bestiary::test
