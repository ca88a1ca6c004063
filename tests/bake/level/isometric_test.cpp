#include "maps.h"

namespace bestiary::test {
namespace {

// 160 pixels a side, and so 320 by 160 on the screen, with the far corner at 160, 28.
Draft open_yard() {
    return Draft()
        .level(std::vector<std::string>(10, ".........."), "view = 'isometric'\nsize = [320, 200]")
        .creature("hero", "like = 'player'");
}

TEST(Isometric, KeysWalkAlongTheScreenAtTheSameSpeedOnTheGround) {
    Stage stage(open_yard());
    const CreatureId hero = stage.spawn("hero", {80, 80});
    stage.hold(Action::right, 20);
    const Vec2 way = stage[hero].position - Vec2{80, 80};
    EXPECT_EQ(way.x, -way.y);
    EXPECT_NEAR(way.x.to_double(), 30 * 0.7071, 0.05);
}

TEST(Isometric, ATapLandsWhereItIsShown) {
    Stage stage(open_yard());
    const CreatureId hero = stage.spawn("hero", {80, 80});
    EXPECT_EQ(stage.world.camera(), (Vec2{0, -28}));
    stage.player().tap({160 + 60, 28 + 70});
    stage.run(60);
    EXPECT_EQ(stage[hero].position, (Vec2{100, 40}));
}

TEST(Isometric, ArtFacesTheWayThatItGoesOnTheScreen) {
    Stage stage(open_yard().creature(
        "rat",
        "sprite = { file = 'sheet.png', frame = [8, 8], clips.idle.frames = [0, 0], pivot = [4, 4], "
        "rows = ['e', 'se', 's', 'sw', 'w', 'nw', 'n', 'ne'] }"));
    const CreatureId rat = stage.spawn("rat", {100, 40}, 0);
    EXPECT_EQ(screenshot(stage.world).at(220, 98).r, 16);
    EXPECT_EQ(stage[rat].facing, Angle{});
}

TEST(Isometric, AWallHidesWhoIsBehindItAndNotWhoIsInFront) {
    const std::string set =
        R"(<tileset firstgid="1" tilewidth="16" tileheight="24"><image source="tall.png"/><tile id="0" type="wall"/></tileset>)";
    const std::string map = tmx({3, 3}, set + layer({3, 3}, "0,0,0,0,0,0,0,0,0") + layer({3, 3}, "0,0,0,0,1,0,0,0,0"),
                                R"(orientation="isometric" tilewidth="16")");
    const auto is_seen = [&](Vec2 at) {
        Stage stage(game_of(map)
                        .file("tall.png", png(Image({16, 24}, red)))
                        .creature("rat", "tint = '#0000ff'\nbody.size = [2, 2]"));
        stage.spawn("rat", at);
        return std::ranges::count(screenshot(stage.world).pixels, blue) > 0;
    };
    EXPECT_FALSE(is_seen({6, 12}));
    EXPECT_FALSE(is_seen({12, 6}));
    EXPECT_TRUE(is_seen({17, 12}));
    EXPECT_TRUE(is_seen({12, 17}));
}

TEST(Isometric, TheStockChaserHitsFromEverySideWithDrawnBoxesOrNone) {
    const std::string art =
        "[sprite]\nfile = 'sheet.png'\nframe = [8, 8]\npivot = [4, 8]\nclips.attack = { frames = [0, 2], hit = [{ "
        "frames = [1, 1], box = [2, -7, 12, 4] }] }";
    for (const std::string& keys : {std::string(), art}) {
        for (int degrees = 0; degrees < 360; degrees += 45) {
            Stage stage(open_yard().creature("rat", "like = 'chaser'\n" + keys));
            const CreatureId hero = stage.spawn("hero", {80, 80});
            stage.spawn("rat", Vec2{80, 80} + unit_vector(Angle::degrees(degrees)) * 50);
            stage.run(90);
            EXPECT_LT(stage[hero].health, 5) << degrees << keys;
        }
    }
}

}  // namespace
}  // namespace bestiary::test
