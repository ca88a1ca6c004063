// Looking up and down in the first-person view.
#include <bestiary/draw.h>
#include <bestiary/save.h>
#include <gmock/gmock.h>

#include "support/stage.h"

namespace bestiary::test {
namespace {

// The field of view is 90° across 320 pixels, so a tile is 160 pixels wide from one tile away.
struct Looker : Stage {
    explicit Looker(const std::string& keys = "camera.max_pitch = 30")
        : Stage(Draft()
                    .creature("hero", "like = 'player'\nvars.pitch = 0\ndo = ['pitch = camera.pitch']")
                    .level({"....", ".H..", "...."}, "view = 'first-person'\nsize = [320, 200]\n" + keys,
                           "H = 'hero'")) {}

    double pitch() const { return number("pitch", first("hero")).to_double(); }
    Action action(const char* name) const { return world.content().action(name).or_exit(); }

    void push(const char* axis, int amount, int ticks) {
        player().axis(world.content().axis(axis).or_exit()) = static_cast<std::int16_t>(amount);
        run(ticks);
        player().axes = {};
    }

    float horizon(float between = 1) const {
        DrawList list;
        build_draw_list(world, {.between = between}, list);
        return list.scene.centre.y;
    }
};

constexpr int full = PlayerInput::axis_full;

TEST(VerticalLook, KeysTheStickAndTheMouseLookUpToTheLimit) {
    Looker looker;
    looker.hold(looker.action("look_up"), 8);
    EXPECT_EQ(looker.pitch(), 10);
    looker.push("turn_y", full / 2, 32);
    EXPECT_EQ(looker.pitch(), -10);
    looker.push("look_y", -full / 4, 1);
    EXPECT_EQ(looker.pitch(), 1.25);
    looker.hold(looker.action("look_down"), 100);
    EXPECT_EQ(looker.pitch(), -30);
    looker.push("look_y", -full, 3);
    EXPECT_EQ(looker.pitch(), 30);
}

TEST(VerticalLook, InvertingLeavesTheKeysAlone) {
    Looker looker("camera = { max_pitch = 60, invert_y = true }");
    looker.push("turn_y", full, 8);
    looker.push("look_y", full / 4, 1);
    looker.hold(looker.action("look_up"), 8);
    EXPECT_EQ(looker.pitch(), 31.25);
}

TEST(VerticalLook, TheHorizonMovesSmoothlyAndIsSaved) {
    Looker looker("camera.max_pitch = 45");
    looker.push("look_y", -full, 1);
    EXPECT_NEAR(looker.horizon(0), 100, 0.01);
    EXPECT_NEAR(looker.horizon(0.5F), 166.27, 0.01);
    EXPECT_NEAR(looker.horizon(), 260, 0.01);

    Looker later("camera.max_pitch = 45");
    ASSERT_TRUE(load_save(later.world, make_save(looker.world)));
    EXPECT_NEAR(later.horizon(), 260, 0.01);
    later.run();
    EXPECT_EQ(later.pitch(), 45);
}

TEST(VerticalLook, TheHorizonStandsStillBetweenTicksOnceThePlayerStopsLooking) {
    Looker looker("camera.max_pitch = 45");
    looker.push("look_y", -full, 1);
    looker.run();
    EXPECT_NEAR(looker.horizon(0), 260, 0.01);
    EXPECT_NEAR(looker.horizon(0.5F), 260, 0.01);
}

TEST(VerticalLook, ARuleCanLookPastTheLimitAndThePlayerCanComeBack) {
    Looker looker("camera.max_pitch = 10\nenter = ['camera.pitch = -45']");
    looker.hold(looker.action("look_down"), 8);
    EXPECT_NEAR(looker.horizon(), -60, 0.01);
    looker.hold(looker.action("look_up"), 8);
    EXPECT_EQ(looker.pitch(), -35);
}

TEST(VerticalLook, AShotFliesLevelUnlessItTakesThePitch) {
    const std::string level = "like = 'shot'\nz = 8\nbody.gravity = 0\n";
    Stage stage(Draft()
                    .game("view = 'first-person'\ncamera.pitch = 45")
                    .creature("level_shot", level)
                    .creature("aimed_shot",
                              level + "vars.climb = 0\ndo = ['...', 'z += climb / 60']\n"
                                      "enter = ['...', 'climb = body.speed * sin(camera.pitch) / cos(camera.pitch)']"));
    const CreatureId flat = stage.spawn("level_shot"), aimed = stage.spawn("aimed_shot");
    stage.run(30);
    EXPECT_EQ(stage[flat].z.to_double(), 8);
    EXPECT_NEAR(stage[aimed].z.to_double(), 88, 3);
}

TEST(VerticalLook, AGameThatDoesNotAskHasNoSuchControlsAndKeepsItsOwnNames) {
    EXPECT_FALSE(Looker("").world.content().axis("look_y"));
    Looker looker("controls.look_up = ['r']");
    looker.hold(looker.action("look_up"), 8);
    EXPECT_EQ(looker.horizon(), 100);
}

}  // namespace
}  // namespace bestiary::test
