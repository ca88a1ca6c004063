// Tests fades, wipes, irises and slides.
#include <bestiary/renderer.h>
#include <bestiary/save.h>

#include "field.h"
#include "host/session.h"
#include "support/fakes.h"

namespace bestiary::test {
namespace {

using testing::HasSubstr;

constexpr Color west_color{0, 200, 0, 255}, east_color{0, 0, 200, 255}, hero_color{255, 0, 0, 255};

// Two rooms side by side, each of one screen and of one colour.
Draft two_rooms(const std::string& game) {
    const std::string row = "..........\n";
    return Draft()
        .game(
            "size = [160, 80]\nlevels = [{ map = 'west.txt', at = [0, 0], background = '#00c800' }, "
            "{ map = 'east.txt', at = [160, 0], background = '#0000c8' }]\nlegend.'@' = 'hero'\n" +
            game)
        .file("west.txt", row + row + "........@.\n" + row + row)
        .file("east.txt", row + row + row + row + row)
        .creature("hero", "like = 'player'\ntint = '#ff0000'\nbody.size = [8, 8]");
}

Image picture_of(const Stage& stage) {
    Image image;
    SoftRenderer(stage.world.content().atlas()).draw(frame_of(stage), image);
    return image;
}

int level_of(const Stage& stage) { return static_cast<int>(sim::simulation_of(stage.world).globals.level); }

TEST(Transitions, TheOldLevelFadesOutAndTheNewOneFadesIn) {
    Stage stage(two_rooms("camera = { transition = 'fade', transition_time = 1 }\non.press.jump = ['next_level']"));
    stage.press(Action::jump);
    stage.run(15);
    EXPECT_NEAR(picture_of(stage).at(80, 70).g, 100, 2);
    stage.run(14);
    EXPECT_EQ(level_of(stage), 0);
    stage.run();
    EXPECT_EQ(level_of(stage), 1);
    EXPECT_EQ(picture_of(stage).at(80, 70), black);
    stage.run(30);
    EXPECT_EQ(picture_of(stage).at(80, 70), east_color);
}

TEST(Transitions, AWipeCrossesTheScreenOnceInEachHalf) {
    for (const std::string view : {"top", "first-person"}) {
        Stage stage(two_rooms("view = '" + view + "'\non.press.jump = ['camera.transition = wipe; next_level']"));
        stage.press(Action::jump);
        stage.run(9);
        EXPECT_NE(picture_of(stage).at(79, 20), black);
        EXPECT_EQ(picture_of(stage).at(80, 20), black);
        stage.run(18);
        EXPECT_EQ(picture_of(stage).at(79, 20), black);
        EXPECT_NE(picture_of(stage).at(80, 20), black);
    }
}

TEST(Transitions, AnIrisClosesOnThePlayerAndOpensAsItCame) {
    Stage stage(two_rooms("on.press.jump = ['fade(0.9, 0, iris)']\non.press.attack = ['fade(0, 1)']"));
    stage.press(Action::jump);
    EXPECT_EQ(picture_of(stage).at(136, 40), hero_color);
    EXPECT_EQ(picture_of(stage).at(136, 50), west_color);
    EXPECT_EQ(picture_of(stage).at(136, 56), black);
    stage.press(Action::attack);
    stage.run(20);
    EXPECT_EQ(picture_of(stage).at(136, 56), west_color);
    EXPECT_EQ(picture_of(stage).at(10, 70), black);
}

TEST(Transitions, TheyChangeWhenThingsHappenButNotWhat) {
    const auto after_crossing = [](const std::string& style) {
        Stage stage(two_rooms("camera.crossing = '" + style + "'"));
        stage.player().press(Action::right);
        while (sim::simulation_of(stage.world).globals.played < 80) stage.run();
        EXPECT_EQ(level_of(stage), 1);
        return std::pair(stage[stage.first("hero")].position, stage.world.tick());
    };
    const Vec2 at = after_crossing("none").first;
    EXPECT_EQ(after_crossing("iris"), std::pair(at, std::int64_t{80 + 18}));
    EXPECT_EQ(after_crossing("slide"), std::pair(at, std::int64_t{80 + 37}));
}

TEST(Transitions, AScreenThatIsOpenedWithTheChangeOpensInTheNewLevel) {
    Stage stage(two_rooms("camera.transition = 'fade'\non.press.jump = ['next_level; open(pause)']"));
    stage.press(Action::jump);
    stage.run(30);
    EXPECT_EQ(level_of(stage), 1);
    EXPECT_EQ(stage.world.screen(), "pause");
}

TEST(Transitions, APressOfPauseWaitsForTheEnd) {
    Stage stage(two_rooms("camera.transition = 'slide'\non.press.jump = ['next_level']"));
    stage.press(Action::jump);
    stage.run(5);
    stage.press(Action::pause);
    stage.run(40);
    EXPECT_EQ(stage.world.screen(), "pause");
}

TEST(Transitions, ASaveFromTheMiddleOfOneGoesOn) {
    const Content content = two_rooms("camera.transition = 'iris'\non.press.jump = ['next_level']").content();
    Stage played(content), loaded(content);
    played.press(Action::jump);
    played.run(5);
    ASSERT_TRUE(load_save(loaded.world, make_save(played.world)));
    loaded.run(40);
    EXPECT_EQ(picture_of(loaded).at(80, 70), east_color);
}

TEST(Transitions, AWindowSlidesOneRoomOutAndTheNextInUnderAStillHud) {
    Stage stage(
        two_rooms("camera = { crossing = 'slide', transition_time = 1 }\n"
                  "hud = [{ bar = '1', size = [100, 8], color = '#ffff00', at = 'top' }]"));
    FakeWindow window;
    window.size = {160, 80};
    Session session(stage.world, window, window.display, {});
    const Viewport viewport = session.window_viewport();
    const auto play = [&] {
        session.play(stage.input, true);
        session.draw(viewport, 0);
        session.show(viewport, nullptr);
    };
    play();
    const Image before = window.shown;
    stage.player().press(Action::right);
    while (level_of(stage) == 0) play();
    for (int tick = 0; tick < 30; ++tick) play();
    EXPECT_EQ(window.shown.at(79, 70), west_color);
    EXPECT_EQ(window.shown.at(80, 70), east_color);
    EXPECT_EQ(std::count(window.shown.pixels.begin(), window.shown.pixels.end(), hero_color),
              std::count(before.pixels.begin(), before.pixels.end(), hero_color));
    int bar_pixels = 0;
    for (std::size_t i = 0; i < before.pixels.size(); ++i) {
        const bool is_bar = before.pixels[i] == Color{255, 255, 0, 255};
        bar_pixels += is_bar ? 1 : 0;
        ASSERT_EQ(window.shown.pixels[i] == (Color{255, 255, 0, 255}), is_bar);
    }
    EXPECT_GT(bar_pixels, 400);
}

TEST(Transitions, ATravellersCursorDoesNotStayInTheRoomThatSlidesOut) {
    Stage stage(two_rooms("camera.crossing = 'slide'\ncursor = 'cross.png'").file("cross.png", png(picture({"r"}))));
    const auto cursors_in = [](const DrawList& list) {
        return std::count_if(list.quads.begin(), list.quads.end(),
                             [](const Quad& quad) { return quad.layer == overlay_layer; });
    };
    stage.player().aim_along(Angle::degrees(180));
    stage.run();
    ASSERT_EQ(cursors_in(frame_of(stage)), 1);
    host::LevelSlide slide;
    stage.player().press(Action::right);
    while (level_of(stage) == 0) {
        stage.run();
        slide.watch(stage.world, {160, 80});
    }
    DrawList list = frame_of(stage);
    const std::optional<host::Slide> arranged = slide.arrange(stage.world, 0, 1, list);
    ASSERT_TRUE(arranged);
    EXPECT_EQ(cursors_in(arranged->old_list), 0);
}

TEST(Transitions, AnUnknownStyleIsAnError) {
    EXPECT_THAT(two_rooms("enter = ['fade(1, 1, swirl)']").errors(), HasSubstr("fade, wipe or iris"));
    EXPECT_THAT(two_rooms("enter = ['camera.transition = wip']").errors(), HasSubstr("wipe"));
    EXPECT_THAT(two_rooms("camera.crossing = 'swirl'").errors(), HasSubstr("slide"));
}

TEST(Transitions, AnIrisClosesOnTheMiddleOfTheArt) {
    for (const std::string view : {"top", "side", "isometric"}) {
        Stage stage(field("view = '" + view + "'\non.press.attack = ['fade(0.97, 0, iris)']", {{'@', 30, 38}},
                          "sprite = { file = 'tall.png', pivot = [15, 60] }")
                        .file("tall.png", png(Image({30, 60}, hero_color))));
        stage.press(Action::attack);
        const Image picture = picture_of(stage);
        const auto shown = std::ranges::count(picture.pixels, hero_color);
        EXPECT_GT(shown, 20) << view;
        EXPECT_EQ(shown + std::ranges::count(picture.pixels, black), std::ssize(picture.pixels)) << view;
    }
}

TEST(Transitions, AFlashWithWhichALevelBeganIsNotShownAgainByARetry) {
    Stage stage(two_rooms("on.press.jump = ['flash(#ffffff, 1); next_level']\non.press.attack = ['retry']"));
    stage.press(Action::jump);
    EXPECT_NE(picture_of(stage).at(2, 2), east_color);
    stage.run(70);
    stage.press(Action::attack);
    EXPECT_EQ(picture_of(stage).at(2, 2), east_color);
}

}  // namespace
}  // namespace bestiary::test
