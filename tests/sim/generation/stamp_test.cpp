// The action `stamp`, and what saves, bundles and hot reload keep of rooms and stamps.
#include <bestiary/save.h>

#include "dungeon.h"
#include "history/save/fields.h"

namespace bestiary::test {
namespace {

using testing::HasSubstr;

// Down stamps a hut with a coin in it, and up retries the level.
Draft meadow(const std::string& rule = "stamp(hut, point(40, 20))",
             const std::vector<std::string>& rows = {"@.....", "......", "......", "......"}) {
    return Draft()
        .creature("hero", "")
        .creature("coin", "vars.taken = false\ndo = ['go(gone) if taken']")
        .file("hut.txt", "###\n#c.")
        .level(rows,
               "stamps.hut = 'hut.txt'\nvars.plan = 'hut'\non.press.up = ['retry']\non.press.down = ['" + rule + "']",
               "'@' = 'hero'\nc = 'coin'");
}

TEST(Stamps, BringTilesAndCreaturesUntilARetry) {
    Stage stage(meadow("stamp(plan, point(40, 20))"));
    const Snapshot before = stage.world.snapshot();
    stage.press(Action::down);
    EXPECT_EQ(walls_of(stage.world), "......|..###.|..#...|......");
    EXPECT_EQ(stage[stage.first("coin")].position, (Vec2{56, 40}));
    const Snapshot after = stage.world.snapshot();
    stage.press(Action::up);
    EXPECT_EQ(walls_of(stage.world), "......|......|......|......");
    stage.world.restore(after);
    EXPECT_TRUE(is_wall(stage.world, {2, 1}));
    stage.world.restore(before);
    EXPECT_FALSE(is_wall(stage.world, {2, 1}));
}

TEST(Stamps, AreCutOffAtTheEdgesOfTheLevel) {
    Stage stage(
        meadow("stamp(hut, point(-1, -1)); stamp(hut, point(80, 48)); stamp(hut, point(900, 0)); stamp(hut, none)"));
    stage.press(Action::down);
    EXPECT_EQ(walls_of(stage.world), "......|......|......|.....#");
    EXPECT_EQ(stage.count("coin"), 1);
}

TEST(Stamps, ReplaceWhatSetTileDidEarlier) {
    Stage stage(meadow("stamp(hut, point(40, 20)); set_tile(point(40, 20), empty) if count(coin) == 0"));
    stage.press(Action::down);
    EXPECT_FALSE(is_wall(stage.world, {2, 1}));
    Stage later(meadow("set_tile(point(72, 40), solid) if clock < 0.1', 'stamp(hut, point(40, 20)) if clock > 0.1"));
    later.press(Action::down);
    later.run(10);
    later.press(Action::down);
    EXPECT_EQ(walls_of(later.world), "......|..###.|..#...|......");
}

TEST(Stamps, MakeAChaserFindAnotherWay) {
    Draft draft = meadow("stamp(hut, point(64, 0))", {"@.......w", ".........", ".........", "........."});
    draft.file("hut.txt", "#\n#\n#").creature("wolf", "like = 'chaser'\nbody.size = [8, 8]\ndo = ['hunt(hero)']");
    Stage stage(draft.file("game.toml", draft.source().files.at("game.toml") + "\nw = 'wolf'"));
    stage.run(10);
    stage.press(Action::down);
    ASSERT_GT(stage[stage.first("wolf")].position.x, 80);
    stage.run(400);
    EXPECT_LT(stage[stage.first("wolf")].position.x, 48);
}

TEST(Stamps, AMisspeltOneIsReportedAndTheWordIsNotReserved) {
    EXPECT_THAT(meadow("stamp(hat, point(0, 0))").errors(), HasSubstr(R"(no stamp "hat"; did you mean "hut"?)"));
    EXPECT_EQ(Draft().game("vars.stamp = 0\ndo = ['stamp += 1']").errors(), "");
    EXPECT_EQ(Draft().game("vars.n = 0\ndefine.stamp = 'n += 1'\ndo = ['stamp']").errors(), "");
}

TEST(SavedRooms, LoadExactlyAndAlsoIntoABundle) {
    const Content content =
        dungeon("count = 9", "stamps.nook = 'rooms/nook.txt'\non.level = ['stamp(nook, hero.position)']").content();
    Stage stage(content, {.seed = 4});
    stage.run(5);
    World loaded(load_bundle(make_bundle(content).or_exit(), "a.bundle").or_exit(), {.seed = 9});
    ASSERT_TRUE(load_save(loaded, make_save(stage.world)));
    EXPECT_EQ(loaded.hash(), stage.world.hash());
    EXPECT_EQ(walls_of(loaded), walls_of(stage.world));
}

TEST(SavedRooms, SurviveAnEditedRoomAndAReorderedPool) {
    Stage stage(dungeon("rooms = [{ map = 'rooms/hall.txt', min = 2 }, 'rooms/corridor.txt']"), {.seed = 2});
    const int coins = stage.count("coin");
    stage.world.creature(stage.first("coin")).set("taken", true);
    stage.run(3);
    Draft edited = dungeon("rooms = ['rooms/nook.txt', 'rooms/corridor.txt', 'rooms/hall.txt']");
    edited.file("rooms/hall.txt", "##..####.##\n#.........#\n....c.....#\n#.....#....\n#.........#\n####.##..##");
    edited.file("rooms/boss.txt", "###.###\n#c....#\n...B...\n#.....#\n###.###");
    Stage loaded(edited);
    const Result<Done> done = load_save(loaded.world, make_save(stage.world));
    EXPECT_EQ(messages(done.problems()), "");
    EXPECT_EQ(rooms_of(loaded.world), rooms_of(stage.world));
    EXPECT_NE(walls_of(loaded.world), walls_of(stage.world));
    EXPECT_EQ(loaded.count("coin"), coins) << "one was taken, and the boss has a new one";
    EXPECT_EQ(loaded[stage.first("hero")].position, stage[stage.first("hero")].position);
}

TEST(SavedRooms, ThatNoLongerFitAreGeneratedAnewWithTheGamesVariables) {
    Stage stage(dungeon("rooms = [{ map = 'rooms/hall.txt', min = 2 }, 'rooms/corridor.txt']"));
    stage.press(Action::jump);
    for (const Draft& edited : {dungeon("rooms = 'rooms/corridor.txt'"),
                                dungeon().file("rooms/boss.txt", "#.###\n..B..\n#...#\n#...#\n#...#\n#...#\n###.#")}) {
        Stage loaded(edited);
        EXPECT_THAT(messages(load_save(loaded.world, make_save(stage.world)).problems()), HasSubstr("generated anew"));
        EXPECT_EQ(loaded.number("depth"), 1);
        const Point boss = cell_of(loaded.world, loaded.first("boss"));
        EXPECT_TRUE(
            cells_reached_from(loaded.world, cell_of(loaded.world, loaded.first("hero"))).contains({boss.x, boss.y}));
    }
    EXPECT_EQ(change_content(stage.world, dungeon().file("floor.toml", "map = 'rooms/start.txt'").content()),
              CarriedOver::to_another_level);
    EXPECT_EQ(stage.world.level_size_in_tiles(), (Size{5, 5}));
}

TEST(SavedRooms, AStampMovesWithItsLevelAndGoesWithItsMap) {
    Stage stage(meadow());
    stage.press(Action::down);
    const CreatureId coin = stage.first("coin");
    change_content(stage.world, meadow("retry", {"######", "@.....", "......", "......", "......"}).content());
    EXPECT_EQ(walls_of(stage.world), "######|......|..###.|..#...|......");
    EXPECT_EQ(stage.count("coin"), 1);
    EXPECT_EQ(stage[coin].position, (Vec2{56, 56}));
    change_content(stage.world, Draft()
                                    .creature("hero", "")
                                    .creature("coin", "")
                                    .level({"######", "@.....", "......", "......", "......"}, "", "'@' = 'hero'")
                                    .content());
    EXPECT_EQ(walls_of(stage.world), "######|......|......|......|......");
    EXPECT_EQ(stage.count("coin"), 0);
}

TEST(SavedRooms, ADamagedListIsRefusedOrGeneratedAnew) {
    const Content content = dungeon().content();
    const auto loading = [&](auto damage) {
        World world(content);
        const Simulation& sim = simulation_of(world);
        history::SaveContents save{history::name_table_of(*sim.game, 0, &sim.level()), {}, sim};
        damage(save.state.placed_rooms.back());
        return messages(load_save(world, history::save_file_of(history::encode_fields(save))).problems());
    };
    EXPECT_THAT(loading([](PlacedRoom& room) { room.room = 99; }), HasSubstr("damaged"));
    EXPECT_THAT(loading([](PlacedRoom& room) { room.at.x = INT32_MAX; }), HasSubstr("damaged"));
    EXPECT_THAT(loading([](PlacedRoom& room) { room.at = {16'000, 16'000}; }), HasSubstr("generated anew"));
}

}  // namespace
}  // namespace bestiary::test
