// Tests the camera's zoom, and all that has to follow it.
#include <bestiary/save.h>

#include "draw/camera/resolution.h"
#include "field.h"
#include "host/sound_cues.h"

namespace bestiary::test {
namespace {

using testing::HasSubstr;

TEST(Zoom, ShowsASmallerAreaAroundTheSubject) {
    const Stage stage(field("camera = { follow = 'players', zoom = 2 }", {{'@', 30, 20}}));
    EXPECT_EQ(view_of(stage), (Box{488 - 80, 328 - 45, 160, 90}));
    EXPECT_EQ(stage.world.camera(), (Vec2{408, 283}));
    const DrawList list = frame_of(stage);
    EXPECT_EQ(list.size, (Size{320, 180}));
    EXPECT_EQ(list.zoom.factor, 2);
    EXPECT_LT(list.zoom.size.width, 200);
    EXPECT_EQ(on_screen(list).x, 160 - 12);
    EXPECT_EQ(on_screen(list).y, 90 - 12);
    EXPECT_EQ(host::audio_frame_of(stage.world).screen, (Size{160, 90}));
}

TEST(Zoom, AGameWithoutItGetsNoZoomPass) { EXPECT_EQ(frame_of(Stage(field("", {{'@', 30, 20}}))).zoom.size, Size{}); }

TEST(Zoom, ATapLandsWhereItIsDrawn) {
    for (const double zoom : {0.5, 1.6, 4.0}) {
        Stage stage(field("camera.zoom = " + std::to_string(zoom), {{'@', 30, 20}}));
        stage.player().tap({200, 50});
        stage.run(200);
        EXPECT_NEAR(stage[stage.first("hero")].position.x.to_double(), 488 + 40 / zoom, 0.01);
        EXPECT_NEAR(stage[stage.first("hero")].position.y.to_double(), 328 - 40 / zoom, 0.01);
    }
}

TEST(Zoom, ItEasesInTheGivenTimeAndKeepsToTheLevelsCorner) {
    Stage stage(field("on.press.jump = ['camera.zoom = 3']\ncamera.zoom = 0.7", {{'@', 1, 38}}));
    stage.press(Action::jump);
    float last = 0;
    for (int tick = 1; tick < 30; ++tick) {
        EXPECT_LT(stage.world.zoom(), 3);
        stage.run();
        for (const float between : {0.25F, 0.5F, 1.0F}) {
            const DrawList list = frame_of(stage, between);
            ASSERT_GT(list.zoom.factor, last);
            last = list.zoom.factor;
            // The hero's box is 18 pixels from the level's left edge, and 30 from its bottom.
            ASSERT_NEAR(on_screen(list).x, 18 * last, 0.02);
            ASSERT_NEAR(on_screen(list).y, 180 - 30 * last, last == 3 ? 0.51 : 0.02);
            ASSERT_GE(on_screen(list, FloatPair{static_cast<float>(list.zoom.size.width), 0}).x, 320);
            ASSERT_GE(list.zoom.corner.x, 0);
        }
    }
    EXPECT_EQ(stage.world.zoom(), 3);
}

TEST(Zoom, ARuleThatSetsItInEveryTickIsFollowed) {
    Stage stage(field("do = ['camera.zoom = 1 + clock']", {{'@', 30, 20}}));
    stage.run(120);
    EXPECT_NEAR(stage.world.zoom().to_double(), 2.7, 0.2);
}

TEST(Zoom, TheSubjectDoesNotJitterAtAnyFactor) {
    for (const std::string zoom : {"0.6", "1.5", "2", "2.37"}) {
        Stage stage(field("camera = { lag = 0.1, zoom = " + zoom + " }", {{'@', 20, 20}}, "body.speed = 83"));
        stage.player().press(Action::right);
        stage.run(120);
        const float steady = on_screen(frame_of(stage)).x;
        for (int tick = 0; tick < 60; ++tick, stage.run()) {
            for (const float between : {0.3F, 1.0F})
                ASSERT_NEAR(on_screen(frame_of(stage, between)).x, steady, 0.01) << zoom;
        }
    }
}

TEST(Zoom, ASpeechBubbleKeepsItsSizeAndStaysOverTheHead) {
    const auto bubble = [](const std::string& zoom) {
        const DrawList list =
            frame_of(Stage(field("hud = []\ncamera.zoom = " + zoom, {{'@', 30, 20}}, "states.idle.say = 'Hello'")));
        return *std::find_if(list.quads.begin(), list.quads.end(),
                             [](const Quad& quad) { return quad.layer == interface_layer; });
    };
    EXPECT_EQ(bubble("3").scale.x, bubble("1").scale.x);
    EXPECT_EQ(bubble("3").at.x, bubble("1").at.x);
    EXPECT_EQ(bubble("3").at.y, bubble("1").at.y - 12);
}

TEST(Zoom, ItNarrowsTheFirstPersonView) {
    const auto drawn = [](const std::string& zoom) {
        return frame_of(Stage(field("view = 'first-person'\ncamera.zoom = " + zoom, {{'@', 30, 20}})));
    };
    EXPECT_FLOAT_EQ(drawn("2").scene.focal_length, 2 * drawn("1").scene.focal_length);
    EXPECT_EQ(drawn("2").zoom.size, Size{});
}

TEST(Zoom, AWindowsSparePixelsAreUsedOnlyAtAFractionalFactor) {
    const auto drawn = [](const std::string& zoom) {
        return frame_of(Stage(field("hud = [{ text = 'Hi' }]\ncamera.zoom = " + zoom, {{'@', 30, 20}})));
    };
    EXPECT_EQ(draw::best_resolution(drawn("2"), {1280, 720}), 1);
    EXPECT_EQ(draw::best_resolution(drawn("1.5"), {3840, 2160}), 6);
    EXPECT_EQ(draw::best_resolution(drawn("1.5"), {2560, 1440}), 4);
    const DrawList small = drawn("1.5");
    DrawList large = small;
    draw::raise_resolution(large, 4);
    EXPECT_EQ(large.size, (Size{1280, 720}));
    EXPECT_EQ(on_screen(large).x, 4 * on_screen(small).x);
    EXPECT_EQ(large.quads.back().at.x, 4 * small.quads.back().at.x);
}

TEST(Zoom, ASaveInTheMiddleOfEasingGoesOnAlike) {
    const Content content =
        field("on.press.jump = ['camera.zoom = 3; slow_motion(0.3, 1)']", {{'@', 30, 20}}).content();
    Stage played(content), loaded(content);
    played.press(Action::jump);
    played.run(9);
    ASSERT_TRUE(load_save(loaded.world, make_save(played.world)));
    for (int tick = 0; tick < 70; ++tick) {
        ASSERT_EQ(loaded.world.hash(), played.world.hash());
        played.world.step({});
        loaded.world.step({});
    }
}

TEST(Zoom, OneOutOfRangeIsAnError) { EXPECT_THAT(field("camera.zoom = 0", {}).errors(), HasSubstr("game.toml:3")); }

}  // namespace
}  // namespace bestiary::test
