#include <bestiary/play.h>

#include "support/stage.h"

namespace bestiary::test {
namespace {

constexpr Color hit_color = red;
constexpr Color yellow{255, 255, 0, 255};

Rect bounds_of(const Image& image, Color color) {
    Point low{image.width, image.height}, high{0, 0};
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            if (image.at(x, y) != color) continue;
            low = {std::min(low.x, x), std::min(low.y, y)};
            high = {std::max(high.x, x + 1), std::max(high.y, y + 1)};
        }
    }
    return high == Point{} ? Rect{} : Rect{low.x, low.y, high.x - low.x, high.y - low.y};
}

Draft with_squares() {
    return Draft()
        .file("red.png", png(Image({10, 10}, red)))
        .file("blue.png", png(Image({10, 10}, blue)))
        .file("white.png", png(Image({10, 10}, white)));
}

TEST(Draw, P5ArtAndHitBoxMirrorAboutThePivot) {
    for (const char* view : {"view = 'top'", "view = 'side'"}) {
        Stage stage(Draft().game(view).file("a.png", png(block({32, 32}, {6, 0, 20, 32}, yellow))).creature("a", R"toml(
            on.press.left = ["face(point(0, y))"]
            states.idle.hit = {}
            sprite = { file = "a.png", pivot = [10, 32], clips.idle.hit.box = [10, -50, 10, 10] })toml"));
        const CreatureId id = stage.spawn("a");
        stage.run();
        EXPECT_EQ(bounds_of(screenshot(stage.world), yellow), (Rect{96, 68, 20, 32}));
        EXPECT_EQ(bounds_of(screenshot(stage.world, {.overlay = true}), hit_color), (Rect{110, 50, 10, 10}));
        stage.player().press(Action::left);
        stage.run();
        EXPECT_EQ(bounds_of(screenshot(stage.world), yellow), (Rect{84, 68, 20, 32}));
        EXPECT_EQ(bounds_of(screenshot(stage.world, {.overlay = true}), hit_color), (Rect{80, 50, 10, 10}));
        EXPECT_EQ(stage[id].position.x, 100);
    }
}

TEST(Draw, ACrowdShowsAllThatItsMembersWouldAlone) {
    const auto picture_of = [](int kinds) {
        Draft draft = with_squares().level(std::vector<std::string>(40, std::string(40, '.')), "size = [200, 200]");
        for (int kind = 0; kind < kinds; ++kind) {
            draft.creature("k" + std::to_string(kind),
                           "sprite = { file = 'red.png', pivot = [-9, 20] }\nscale = 1.5\n"
                           "rotate = true\nlift = 7\nenter = ['facing = x * 7 + y']");
        }
        Stage stage(draft);
        for (int i = 0; i < 120; ++i) {
            const Vec2 at{200 + i % 20 * 3, i * 2};
            stage.spawn("k" + std::to_string(i % kinds), i % 2 == 0 ? at : Vec2{at.y, at.x});
        }
        stage.run();
        return screenshot(stage.world);
    };
    const Image crowd = picture_of(1);
    EXPECT_NE(bounds_of(crowd, red), Rect{});
    EXPECT_TRUE(crowd == picture_of(3));
}

Draft long_walk(const std::string& keys) {
    return with_squares()
        .level(std::vector<std::string>(3, std::string(200, '.')), "size = [1201, 48]\n" + keys)
        .creature("hero", "like = 'player'\nbody.speed = 50\nsprite = 'white.png'")
        .creature("post", "sprite = 'red.png'")
        .creature("rock", "sprite = 'blue.png'");
}

// Of the oldest, the second and so on: they stand on rows 20, 21, ….
float screen_x(const World& world, int age, float between) {
    DrawList list;
    build_draw_list(world, {.between = between}, list);
    return list.quads.at(age).at.x;
}

TEST(Draw, P17ALockedCameraHoldsThePlayerStillAndSceneryNeverStepsBack) {
    Stage stage(long_walk(""));
    stage.spawn("hero", {1000.3, 20});
    stage.spawn("post", {1100.6, 21});
    stage.player().press(Action::right);
    stage.run();
    float post = screen_x(stage.world, 1, 1);
    for (int tick = 0; tick < 600; ++tick) {
        stage.run();
        const float at_last_tick = post;
        for (const float between : {0.0F, 0.37F, 0.5F, 1.0F}) {
            ASSERT_EQ(screen_x(stage.world, 0, between), 600) << tick;
            ASSERT_LE(screen_x(stage.world, 1, between), std::exchange(post, screen_x(stage.world, 1, between)));
        }
        ASSERT_THAT(at_last_tick - post, testing::AnyOf(0, 1)) << tick;
    }
    EXPECT_NEAR(post, 200, 2);
}

TEST(Draw, P17ASmoothCameraKeepsStillPropsTheSameDistanceApart) {
    Stage stage(long_walk("camera.lag = 0.3"));
    stage.spawn("hero", {1000, 20});
    stage.spawn("post", {1100.6, 21});
    stage.spawn("rock", {1137.3, 22});
    stage.player().press(Action::right);
    for (int tick = 0; tick < 600; ++tick) {
        stage.run();
        ASSERT_EQ(screen_x(stage.world, 2, 0.6F) - screen_x(stage.world, 1, 0.6F), 36) << tick;
    }
    EXPECT_NEAR(screen_x(stage.world, 0, 1), 600 + 50 * 0.3, 1);
}

TEST(Draw, SortsByLayerThenByFeetAndPutsShadowsUnderAll) {
    Stage stage(with_squares()
                    .file("shade.png", png(Image({10, 10}, black)))
                    .creature("blue", "sprite = 'blue.png'")
                    .creature("low", "sprite = 'red.png'\nlayer = -100")
                    .creature("red", "sprite = 'red.png'")
                    .creature("flyer", "layer = 1\nsprite.clips.idle = { image = 'white.png', shadow = 'shade.png' }")
                    .file("white.png", png(block({10, 10}, {0, 0, 10, 2}, white))));
    stage.spawn("blue", {20, 52});
    stage.spawn("red", {20, 50});
    stage.spawn("blue", {50, 50});
    stage.spawn("red", {50, 52});
    stage.spawn("flyer", {80, 45});
    stage.spawn("low", {83, 51});
    const Image image = screenshot(stage.world);
    EXPECT_EQ(image.at(20, 45), blue);
    EXPECT_EQ(image.at(50, 45), red);
    EXPECT_EQ(image.at(80, 44), white);
    EXPECT_EQ(image.at(80, 48), red);
    EXPECT_EQ(image.at(76, 48), black);
}

TEST(Draw, TintsScalesAndFlashesAtAHit) {
    Stage stage(with_squares()
                    .creature("a", "team = 'a'\nhealth = 9\nsprite = 'white.png'\nscale = 2\ntint = '#00ff00'")
                    .creature("spikes", "layer = -1\nbody.size = [1, 1]\nstates.idle.hit.frames = [1, 1]"));
    stage.spawn("a");
    stage.spawn("spikes", {100, 95});
    EXPECT_EQ(bounds_of(screenshot(stage.world), green), (Rect{90, 80, 20, 20}));
    stage.run(3);
    EXPECT_EQ(bounds_of(screenshot(stage.world), white), (Rect{90, 80, 20, 20}));
    stage.run(8);
    EXPECT_EQ(bounds_of(screenshot(stage.world), green), (Rect{90, 80, 20, 20}));
}

TEST(Draw, ACreatureWithNoSpriteIsABoxOfItsBodysSize) {
    Stage stage(Draft().creature("a", "body.size = [12, 14]\ntint = '#0000ff'"));
    stage.spawn("a");
    EXPECT_EQ(bounds_of(screenshot(stage.world), blue), (Rect{94, 93, 12, 14}));
}

TEST(Draw, TilesShowTheirArtFromTheirCornerAndAnimate) {
    Stage stage(Draft()
                    .file("ledge.png", png(block({16, 16}, {2, 3, 9, 4}, blue)))
                    .level({"...", "~=#"}, "size = [48, 32]",
                           "'=' = { tile = 'one-way', sprite = 'ledge.png' }\n"
                           "'~' = { sprite = { file = 'sheet.png', frame = [8, 8], frame_ms = 50 } }"));
    stage.run(7);
    const Image image = screenshot(stage.world);
    EXPECT_EQ(bounds_of(image, blue), (Rect{18, 19, 9, 4}));
    EXPECT_EQ(image.at(0, 16).r, 2);
    EXPECT_NE(image.at(40, 24), image.at(40, 8));
}

TEST(Draw, TheBackdropFillsAnyViewWithoutStretching) {
    const Stage stage(Draft().file("a.png", png(picture({"rgb", "wkw"}))).game("size = [20, 10]\nbackdrop = 'a.png'"));
    const Image image = screenshot(stage.world, {.size = Size{260, 150}});
    const Image pattern = picture({"rgb", "wkw"});
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) ASSERT_EQ(image.at(x, y), pattern.at(x % 3, y % 2)) << x << " " << y;
    }
}

TEST(Draw, RotatingArtAndItsHitBoxTurnFromTheWayThatTheArtFaces) {
    for (const auto& [degrees, art] : {std::pair(0, Rect{104, 98, 12, 4}), std::pair(270, Rect{98, 84, 4, 12})}) {
        Stage stage(Draft().file("a.png", png(block({32, 32}, {14, 0, 4, 12}, yellow))).creature("a", R"toml(
            rotate = true
            states.idle.hit = {}
            sprite = { file = "a.png", pivot = [16, 16], faces = "up", clips.idle.hit.box = [-5, -40, 10, 10] })toml"));
        stage.spawn("a", {100, 100}, degrees);
        stage.run();
        EXPECT_EQ(bounds_of(screenshot(stage.world), yellow), art);
        const Rect hit = bounds_of(screenshot(stage.world, {.overlay = true}), hit_color);
        EXPECT_NEAR(hit.x, degrees == 0 ? 130 : 95, 1);
        EXPECT_NEAR(hit.y, degrees == 0 ? 95 : 60, 1);
    }
}

}  // namespace
}  // namespace bestiary::test
