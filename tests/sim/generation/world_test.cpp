// Generated levels and stamps in a world whose rooms remember.
#include <bestiary/save.h>
#include <bestiary/tools/playable.h>
#include <bestiary/tools/reachable.h>

#include "dungeon.h"

namespace bestiary::test {
namespace {

// A town, and a dungeon whose start room has no player. Down travels to the dungeon, and up back to the town.
Draft town_and_dungeon(const std::string& way_down = "travel(floor)") {
    return dungeon("count = 6\nrooms = ['rooms/corridor.txt', { map = 'rooms/hall.txt', min = 1 }]")
        .creature("coin", "remember = true\nvars.taken = false\ndo = ['go(gone) if taken']")
        .file("rooms/start.txt", "##.##\n#...#\n.....\n#...#\n##.##")
        .file("town.txt", "@.....\n......\n......")
        .file("hut.txt", "#cc")
        .game(
            "levels = ['town.txt', 'floor.toml']\nstamps.hut = 'hut.txt'\non.press.up = ['travel(town)']\n"
            "on.press.attack = ['retry']\non.press.jump = ['stamp(hut, point(32, 32))']\non.press.down = ['" +
            way_down + "']\nlegend = { '#' = 'solid', '@' = 'hero', B = 'boss', c = 'coin' }");
}

Point in_start_room(const Stage& stage) {
    const Point hero = cell_of(stage.world, stage.first("hero")), start = simulation_of(stage.world).placed_rooms[0].at;
    return {hero.x - start.x, hero.y - start.y};
}

TEST(GeneratedLevelsInAWorld, ATravellerArrivesInTheStartRoomAndNothingIsRemembered) {
    Stage stage(town_and_dungeon());
    const CreatureId hero = stage.first("hero");
    std::set<std::string> layouts;
    for (int visit = 0; visit < 6; ++visit) {
        stage.press(Action::down);
        ASSERT_EQ(stage.first("hero"), hero);
        EXPECT_EQ(in_start_room(stage), (Point{2, 2}));
        EXPECT_EQ(stage.count("coin"), std::ranges::count(rooms_of(stage.world), "rooms/hall.txt"));
        layouts.insert(walls_of(stage.world));
        stage.world.creature(stage.first("coin")).set("taken", true);
        stage.run(3);
        stage.press(Action::up);
    }
    EXPECT_GT(layouts.size(), 4U);

    Stage at_point(town_and_dungeon("travel(floor, point(24, 56))"));
    at_point.press(Action::down);
    const std::string layout = walls_of(at_point.world);
    at_point.press(Action::attack);
    EXPECT_EQ(walls_of(at_point.world), layout);
    EXPECT_EQ(in_start_room(at_point), (Point{1, 3}));
}

TEST(GeneratedLevelsInAWorld, PassTheChecksAndCannotHaveAPlace) {
    const Content content = town_and_dungeon().content();
    EXPECT_EQ(messages(check_playable(content)) + messages(check_reachable(content)), "");
    EXPECT_THAT(
        dungeon().file("floor.toml", "at = [0, 0]\ngenerate = { start = 'rooms/start.txt', count = 1 }").errors(),
        testing::HasSubstr(R"(cannot have "at")"));
}

TEST(StampsInAWorld, AreRememberedWithTheirCreaturesEvenThroughAnEdit) {
    for (const bool is_edited : {false, true}) {
        Stage stage(town_and_dungeon());
        stage.press(Action::jump);
        stage.world.creature(stage.first("coin")).set("taken", true);
        stage.run(3);
        stage.press(Action::down);
        const std::string layout = walls_of(stage.world);
        Stage loaded(is_edited ? town_and_dungeon().creature("bat", "").file("town.txt", "@....#\n......\n......")
                               : town_and_dungeon());
        ASSERT_TRUE(load_save(loaded.world, make_save(stage.world)));
        EXPECT_EQ(walls_of(loaded.world), layout);
        loaded.press(Action::up);
        EXPECT_TRUE(is_wall(loaded.world, {2, 2}));
        ASSERT_EQ(loaded.count("coin"), 1);
        EXPECT_EQ(cell_of(loaded.world, loaded.first("coin")), (Point{4, 2}));
    }
}

}  // namespace
}  // namespace bestiary::test
