// The first-person view, from a game's files to its pixels.
#include <cmath>

#include <bestiary/play.h>
#include <gmock/gmock.h>

#include "support/art.h"
#include "support/stage.h"

namespace bestiary::test {
namespace {

constexpr Color pure_red{255, 0, 0, 255}, pure_green{0, 255, 0, 255}, pure_blue{0, 0, 255, 255},
    pure_yellow{255, 255, 0, 255};

std::string plain_png(Color color) { return png(Image({16, 16}, color)); }

// 320 by 200 and 90° across, with no shading. Walls are blue, and the eye looks east from (2, 8.5), in tiles.
Draft hall(const std::string& keys = "") {
    return Draft()
        .file("red.png", plain_png(pure_red))
        .file("green.png", plain_png(pure_green))
        .file("blue.png", plain_png(pure_blue))
        .creature("hero", "like = 'player'")
        .creature("post", "sprite = 'red.png'")
        .creature("green_post", "sprite = 'green.png'")
        .creature("door", "like = 'sliding_door'\nsprite = 'green.png'")
        .file("level.txt",
              [] {
                  std::string rows;
                  for (int y = 0; y < 17; ++y) rows += "......B\n";
                  return rows;
              }())
        .game(
            "view = 'first-person'\nsize = [320, 200]\nlevels = ['level.txt']\nfog_distance = 0\nside_light = 1\n"
            "legend.B = { tile = 'solid', sprite = 'blue.png', name = 'blue' }\n" +
            keys);
}

struct Sight : Stage {
    explicit Sight(const Draft& draft = hall()) : Stage(draft), hero(spawn("hero", {32, 136})) {}

    // So many tiles ahead and to the right.
    CreatureId put(const std::string& kind, Fixed ahead, Fixed right, int degrees = 0) {
        return spawn(kind, Vec2{32, 136} + Vec2{ahead, right} * 16, degrees);
    }

    Image look(std::optional<Size> size = {}) {
        run();
        return screenshot(world, {.size = size});
    }

    CreatureId hero;
};

int height_in(const Image& image, int column, Color color) {
    int count = 0;
    for (int y = 0; y < image.height; ++y) count += image.at(column, y) == color ? 1 : 0;
    return count;
}

Rect area_of_color(const Image& image, Color color) {
    Point least{image.width, image.height}, most{-1, -1};
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            if (image.at(x, y) == color)
                std::tie(least, most) = std::pair(Point{std::min(least.x, x), std::min(least.y, y)},
                                                  Point{std::max(most.x, x), std::max(most.y, y)});
        }
    }
    return most.x < 0 ? Rect{} : Rect{least.x, least.y, most.x - least.x + 1, most.y - least.y + 1};
}

Rect post_seen(Fixed ahead, Fixed right, const Draft& draft = hall()) {
    Sight sight(draft);
    sight.put("post", ahead, right);
    return area_of_color(sight.look(), pure_red);
}

TEST(P19, AWallIsEquallyTallInEveryColumnAtAnyWindowShape) {
    for (const Size size : {Size{320, 200}, {640, 200}, {320, 700}, {97, 61}}) {
        const Image image = Sight().look(size);
        for (int x = 0; x < size.width; ++x)
            ASSERT_NEAR(height_in(image, x, pure_blue), 40, size.height % 2) << "column " << x << " of " << size.width;
    }
}

TEST(P19, ASpriteStandsOnTheFloorAndKeepsItsSizeOffCentre) {
    EXPECT_EQ(post_seen(2, 0), (Rect{120, 60, 80, 80}));
    EXPECT_EQ(post_seen(2, 1), (Rect{200, 60, 80, 80}));
    EXPECT_EQ(post_seen(1, 0), (Rect{80, 20, 160, 160}));
}

TEST(P19, ASpriteBehindAWallOrTheCameraDrawsNothing) {
    EXPECT_EQ(post_seen(4.5, 0), Rect{});
    EXPECT_EQ(post_seen(-1, 0), Rect{});
    EXPECT_EQ(post_seen(0, 0), Rect{});
}

TEST(P19, ASpriteHalfBehindACornerIsCutAtThatColumn) {
    // The tile's left edge is half a tile to the right, and its far corner two tiles ahead.
    EXPECT_EQ(post_seen(3, 0.75, hall("enter = ['set_tile(point(56, 152), blue)']")), (Rect{173, 73, 27, 54}));
}

TEST(P19, AShutDoorHidesASpriteAndAnOpeningOneUncoversIt) {
    Sight sight;
    sight.put("post", 3, 0);
    const CreatureId door = sight.put("door", 1.5, 0);
    EXPECT_EQ(area_of_color(sight.look(), pure_red), Rect{});
    sight.world.creature(door).go("opening");
    sight.run(15);
    const Image half_open = sight.look();
    EXPECT_EQ(area_of_color(half_open, pure_red), (Rect{133, 73, 27, 54}));
    EXPECT_EQ(area_of_color(half_open, pure_green).x, 160);
    sight.run(20);
    EXPECT_EQ(area_of_color(sight.look(), pure_red).width, 54);
}

TEST(FirstPerson, TheNearerCreatureHidesTheFurtherWhicheverCameFirst) {
    for (const bool red_first : {true, false}) {
        Sight sight;
        if (red_first) sight.put("post", 3, 0);
        sight.put("green_post", 2, 0.5);
        if (!red_first) sight.put("post", 3, 0);
        EXPECT_EQ(area_of_color(sight.look(), pure_red), (Rect{133, 73, 27, 54}));
    }
}

TEST(FirstPerson, APanelThatPassesACreatureIsInFrontOnlyWhereItIsNearer) {
    Sight sight;
    sight.put("post", 2.5, 0);
    sight.put("door", 2.5, 0, 45);
    const Image image = sight.look();
    EXPECT_EQ(image.at(150, 100), pure_red);
    EXPECT_EQ(image.at(170, 100), pure_green);
}

TEST(FirstPerson, CreaturesOutOfViewAreLeftOutOfTheList) {
    Sight sight;
    for (const auto& [ahead, right] : {std::pair(2, 0), {-2, 0}, {1, 5}, {1, -5}}) sight.put("post", ahead, right);
    sight.run();
    DrawList list;
    build_draw_list(sight.world, {}, list);
    EXPECT_EQ(list.scene.billboards.size(), 1U);
}

TEST(FirstPerson, ACreatureShowsTheRowThatAViewFromAboveWould) {
    Image sheet({8, 64});
    for (int y = 0; y < 64; ++y) std::fill_n(&sheet.at(0, y), 8, Color{static_cast<std::uint8_t>(y / 8), 200, 0, 255});
    const auto row_seen = [&](Fixed right, int degrees) {
        Sight sight(hall()
                        .file("eight.png", png(sheet))
                        .creature("guard", "sprite = { file = 'eight.png', frame = [8, 8], rows = 8 }"));
        sight.put("guard", 2, right, degrees);
        return sight.look().at(160 + (right * 80).floor() - (right > 0 ? 5 : 0), 130).r;
    };
    EXPECT_EQ(row_seen(0, 180), 2) << "it comes closer, as one does that walks down the screen";
    EXPECT_EQ(row_seen(0, 0), 6);
    EXPECT_EQ(row_seen(0, 90), 0);
    EXPECT_EQ(row_seen(0, 225), 3);
    EXPECT_EQ(row_seen(2, 225), 2) << "from 45° to the side";
}

TEST(FirstPerson, AWallsPictureReadsFromLeftToRightFromEverySide) {
    Image sign({2, 1}, pure_red);
    sign.at(1, 0) = pure_green;
    for (const int degrees : {0, 90, 180, 270}) {
        Stage stage(Draft()
                        .file("sign.png", png(sign))
                        .level({".W.", "W.W", ".W."}, "view = 'first-person'\nfog_distance = 0\nside_light = 1",
                               "W = { tile = 'solid', sprite = 'sign.png' }\np = 'player'"));
        stage.spawn("player", {24, 24}, degrees);
        stage.run();
        const Image image = screenshot(stage.world);
        EXPECT_EQ(image.at(100, 90), pure_red) << degrees;
        EXPECT_EQ(image.at(220, 90), pure_green) << degrees;
    }
}

TEST(FirstPerson, EachTileHasItsOwnFloorAndCeilingOrTheSky) {
    Sight sight(
        hall("floor = 'green.png'\nceiling = 'green.png'\nsky = '#ffff00'\nlegend.o = { name = 'yard', sprite = "
             "'red.png', ceiling = false }\n"
             "enter = ['set_tile(point(56, 136), yard)']"));
    const Image image = sight.look();
    EXPECT_EQ(area_of_color(image, pure_red), (Rect{81, 140, 159, 40}));
    EXPECT_EQ(area_of_color(image, pure_yellow), (Rect{81, 20, 159, 40}));
    EXPECT_EQ(image.at(160, 10), pure_green);
    EXPECT_EQ(image.at(160, 190), pure_green);
}

TEST(FirstPerson, FogTakesItsShareOfAllButWhatGlows) {
    Draft draft = hall().creature("lamp", "like = 'post'\nglows = true");
    Sight sight(
        draft.game("view = 'first-person'\nsize = [320, 200]\nlevels = ['level.txt']\nfog = '#00ff00'\nfog_distance = "
                   "128\nlegend.B = { tile = 'solid', sprite = 'blue.png' }"));
    sight.put("post", 2, -1);
    sight.put("lamp", 2, 1);
    const Image image = sight.look();
    EXPECT_EQ(image.at(160, 100), (Color{0, 128, 127, 255}));
    EXPECT_EQ(image.at(80, 100), (Color{191, 64, 0, 255}));
    EXPECT_EQ(image.at(240, 100), pure_red);
}

TEST(FirstPerson, ALampBehindADoorLightsNothingBeforeItUntilItOpens) {
    Stage stage(
        Draft()
            .creature("lamp", "light.radius = 100\nvisible = false")
            .level({"######", "#..#.#", "#@.DL#", "#..#.#", "######"},
                   "view = 'first-person'\nsize = [64, 64]\nambient = '#000000'\nfog_distance = 0\nfloor = '#ffffff'",
                   "'@' = { creature = 'player', facing = 0 }\nD = 'sliding_door'\nL = 'lamp'"));
    const auto seen = [&](int row) { return screenshot(stage.world).at(32, row); };
    stage.run();
    EXPECT_EQ(seen(32), black) << "the door";
    EXPECT_EQ(seen(41), black) << "the floor in its tile";
    stage.hold(Action::up, 20);
    stage.hold(Action::down, 12);
    stage.run(30);
    EXPECT_GT(seen(45).r, 100);
}

TEST(FirstPerson, WhatRidesOnTheViewerIsInItsHand) {
    Sight sight(hall()
                    .creature("hero", "like = 'player'\nenter = ['spawn(gun)']")
                    .creature("gun", "sprite = 'red.png'\nrides = [0, 0]"));
    EXPECT_EQ(area_of_color(sight.look(), pure_red), (Rect{152, 184, 16, 16}));
}

TEST(FirstPerson, UpAndDownWalkLeftAndRightTurnAndStrafingKeepsTheFacing) {
    Sight sight;
    const auto after = [&](Action action, int ticks) {
        sight.hold(action, ticks);
        return std::tuple(std::lround(sight[sight.hero].position.x.to_double()),
                          std::lround(sight[sight.hero].position.y.to_double()),
                          std::lround(sight[sight.hero].facing.in_degrees()));
    };
    EXPECT_EQ(after(Action::up, 20), std::tuple(62, 136, 0));
    EXPECT_EQ(after(Action::right, 36), std::tuple(62, 136, 90));
    EXPECT_EQ(after(Action::down, 20), std::tuple(62, 106, 90));
    EXPECT_EQ(after(Action::strafe_right, 20), std::tuple(32, 106, 90));
    sight.press(Action::attack);
    sight.player().axis(Axis::look) = -PlayerInput::axis_full;
    EXPECT_EQ(after(Action::jump, 1), std::tuple(32, 106, 45)) << "in mid-attack too";
    sight.player().axes = {0, 0, PlayerInput::axis_full / 2};
    EXPECT_EQ(after(Action::jump, 36), std::tuple(32, 106, 90));
}

TEST(FirstPerson, OnAGridOneTurnsByQuartersAndStepsByTiles) {
    Sight sight(hall("grid = true"));
    sight.hold(Action::right, 30);
    sight.press(Action::down);
    sight.run(30);
    EXPECT_EQ(sight[sight.hero].position, (Vec2{40, 120}));
    EXPECT_EQ(sight[sight.hero].facing.in_degrees(), 90);

    sight.player().axis(Axis::look) = 100;
    sight.run(12);
    sight.player().axes = {};
    EXPECT_EQ(sight[sight.hero].facing.in_degrees(), 180);

    const CreatureId door = sight.spawn("door", {53, 117});
    EXPECT_EQ(sight[door].position, (Vec2{56, 120}));
    sight.hold(Action::down, 3);
    EXPECT_EQ(sight[door].state, "opening") << "backed into";
}

TEST(FirstPerson, AMonsterComesThroughADoorThatOpensAndItShutsAgain) {
    Stage stage(Draft()
                    .creature("foe", "like = 'chaser'\nenter = ['hunt(player)']")
                    .level({"#########", "#@..#...#", "#...#...#", "#...D..f#", "#########"}, "view = 'first-person'",
                           "'@' = 'player'\nD = 'sliding_door'\nf = 'foe'"));
    const CreatureId player = stage.first("player");
    stage.run(420);
    EXPECT_FALSE(stage.ticks_of(Event::Type::hit, "", player).empty());
    EXPECT_EQ(stage[stage.first("sliding_door")].state, "shut");
}

TEST(FirstPerson, ATiledMapGivesWallsFloorAndCeilingTheirPictures) {
    Image tiles({48, 16});
    for (int y = 0; y < 16; ++y) {
        for (int x = 0; x < 48; ++x) tiles.at(x, y) = std::array{pure_red, pure_green, pure_blue}[x / 16];
    }
    const auto layer = [](const std::string& name, const std::string& data) {
        return "<layer name='" + name + "' width='4' height='1'><data encoding='csv'>" + data + "</data></layer>";
    };
    Stage stage(Draft()
                    .file("tiles.png", png(tiles))
                    .game("view = 'first-person'\nlevels = ['a.tmx']\nfog_distance = 0")
                    .file("a.tmx",
                          "<map orientation='orthogonal' width='4' height='1' tilewidth='16' tileheight='16'>"
                          "<tileset firstgid='1' tilewidth='16' tileheight='16' tilecount='3' columns='3'><image "
                          "source='tiles.png' width='48' height='16'/></tileset>" +
                              layer("Ground", "1,1,1,1") +
                              "<objectgroup><object id='1' type='player' x='8' y='8'/></objectgroup>" +
                              layer("Walls", "0,0,0,2") + layer("Ceiling", "3,3,3,3") + "</map>"));
    const Image image = screenshot(stage.world);
    EXPECT_EQ(image.at(160, 170), pure_red);
    EXPECT_EQ(image.at(160, 90), pure_green);
    EXPECT_EQ(image.at(160, 10), pure_blue);
}

TEST(Map, ShowsWhatHasBeenSeenAndIsPartOfASnapshot) {
    const auto draft = [](const std::string& more) {
        return Draft()
            .creature("gem", "marker = '#ff0000'")
            .level({"#######", "#@.#.g#", "#..#..#", "#.....#", "#######"},
                   "view = 'first-person'\nhud = [{ minimap = 4, size = [28, 20], color = '#00ff00'" + more + " }]",
                   "'@' = 'player'\ng = 'gem'");
    };
    Stage stage(draft(""));
    const Snapshot start = stage.world.snapshot();
    EXPECT_EQ(area_of_color(screenshot(stage.world), pure_red), Rect{});
    stage.world.creature(stage.first("player")).place({88, 56});
    stage.run(8);
    EXPECT_EQ(area_of_color(screenshot(stage.world), pure_red), (Rect{27, 11, 2, 2}));
    EXPECT_EQ(area_of_color(screenshot(stage.world), pure_green), (Rect{6, 6, 28, 20}));
    stage.world.restore(start);
    EXPECT_EQ(area_of_color(screenshot(stage.world), pure_red), Rect{});
    EXPECT_NE(area_of_color(screenshot(Stage(draft(", reveal = 'true'")).world), pure_red), Rect{});
}

}  // namespace
}  // namespace bestiary::test
