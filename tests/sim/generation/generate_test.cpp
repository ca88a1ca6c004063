// Generated levels: their layouts, their doors, and the pools that are refused.
#include <bestiary/tools/playable.h>
#include <bestiary/tools/reachable.h>

#include "dungeon.h"

namespace bestiary::test {
namespace {

using testing::HasSubstr;

TEST(GeneratedLevels, EveryRoomAndCreatureCanBeReachedAndNoDoorLeadsOut) {
    for (const int count : {2, 3, 12, 40}) {
        const Content content = dungeon("count = " + std::to_string(count)).content();
        std::set<std::string> layouts;
        for (std::uint64_t seed = 0; seed < (count == 40 ? 20U : 100U); ++seed) {
            const Stage stage(content, {.seed = seed});
            const Simulation& sim = simulation_of(stage.world);
            ASSERT_EQ(std::ssize(sim.placed_rooms), count) << seed;
            ASSERT_EQ(stage.count("hero"), 1);
            ASSERT_EQ(stage.count("boss"), 1);
            const auto reached = cells_reached_from(stage.world, cell_of(stage.world, stage.first("hero")));
            for (const CreatureId id : stage.world.creatures())
                ASSERT_TRUE(reached.contains({cell_of(stage.world, id).x, cell_of(stage.world, id).y})) << seed;
            for (const PlacedRoom& room : sim.placed_rooms)
                ASSERT_TRUE(reached.contains({room.at.x + 1, room.at.y + 1})) << seed;
            const auto [columns, rows] = stage.world.level_size_in_tiles();
            for (const auto& [x, y] : reached) ASSERT_TRUE(x > 0 && y > 0 && x < columns - 1 && y < rows - 1) << seed;
            layouts.insert(walls_of(stage.world));
        }
        EXPECT_GE(layouts.size(), count <= 3 ? 4U : 20U);
    }
}

TEST(GeneratedLevels, TheEndHasOneWayInAndIsFarFromTheStart) {
    const Content content = dungeon("count = 20").content();
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        const World world(content, {.seed = seed});
        const std::vector<Joint> joints =
            *find_joints(model::game_of(content).package.rooms, simulation_of(world).placed_rooms);
        std::vector<int> distances(20, 99);
        distances[0] = 0;
        for (int round = 0; round < 20; ++round) {
            for (const auto& [room, door] : joints) {
                for (const int side : {0, 1})
                    distances[room[side]] = std::min(distances[room[side]], distances[room[1 - side]] + 1);
            }
        }
        EXPECT_EQ(rooms_of(world).back(), "rooms/boss.txt");
        EXPECT_EQ(std::ranges::count_if(joints, [](const Joint& joint) { return joint.room[0] == 19; }), 1);
        EXPECT_GT(2 * distances.back(), std::ranges::max(distances));
    }
}

TEST(GeneratedLevels, WeightsAndLimitsDecideHowOftenARoomIsUsed) {
    const Content content = dungeon(R"(count = 14
rooms = ['rooms/', { map = 'rooms/nook.txt', weight = 0, min = 2 }, { map = 'rooms/shaft.txt', weight = 99, max = 1 },
         { map = 'rooms/corridor.txt', weight = 4 }])")
                                .content();
    std::ptrdiff_t corridors = 0, bends = 0;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        const std::vector<std::string> rooms = rooms_of(World(content, {.seed = seed}));
        EXPECT_EQ(std::ranges::count(rooms, "rooms/nook.txt"), 2);
        EXPECT_LE(std::ranges::count(rooms, "rooms/shaft.txt"), 1);
        corridors += std::ranges::count(rooms, "rooms/corridor.txt");
        bends += std::ranges::count(rooms, "rooms/bend.txt");
    }
    EXPECT_GT(corridors, 2 * bends);
    EXPECT_GT(bends, 0);
}

TEST(GeneratedLevels, AreNewEachTimeAndTheSameOnARetryOrWithTheSameSeed) {
    const Content content = dungeon("count = '8 + 3 * game.depth'").content();
    Stage stage(content, {.seed = 5}), twin(content, {.seed = 5});
    const std::string first = walls_of(stage.world);
    const Snapshot before = stage.world.snapshot();
    EXPECT_EQ(rooms_of(stage.world).size(), 8U);
    stage.press(Action::up);
    EXPECT_EQ(walls_of(stage.world), first);
    for (Stage* one : {&stage, &twin}) one->press(Action::jump);
    EXPECT_EQ(rooms_of(stage.world).size(), 11U);
    EXPECT_EQ(walls_of(stage.world), walls_of(twin.world));
    stage.world.restore(before);
    EXPECT_EQ(walls_of(stage.world), first);

    Stage constant(dungeon());
    const std::string earlier = walls_of(constant.world);
    constant.press(Action::jump);
    EXPECT_NE(walls_of(constant.world), earlier);
}

TEST(GeneratedLevels, ACountThatThePoolCannotMeetGivesASmallerLevel) {
    for (const char* count : {"1000000", "-5"}) {
        const Stage stage(dungeon(std::string("count = '") + count + "'\nrooms = { map = 'rooms/hall.txt', max = 4 }"));
        EXPECT_LE(rooms_of(stage.world).size(), 6U);
        EXPECT_EQ(stage.count("boss"), 1);
    }
}

TEST(GeneratedLevels, AnUnusedDoorBecomesTheUsualWallAndLosesItsCreature) {
    Draft draft = dungeon("count = 2\nfill = '#'", "");
    draft.file("rooms/start.txt", "#%%c%#\n#.@..c\n######").file("rooms/boss.txt", "###\n.B#\n###\n###");
    draft.file("game.toml", draft.source().files.at("game.toml") + "\n'%' = { tile = 'solid', name = 'moss' }");
    const Stage stage(draft);
    EXPECT_EQ(walls_of(stage.world), "#########|#.......#|#########|#########");
    EXPECT_EQ(stage.world.tile({3, 0})->name, "moss");
    EXPECT_EQ(stage.count("coin"), 1);
}

TEST(GeneratedLevels, AChaserCrossesThemInEveryViewAndOnAGrid) {
    for (const char* keys : {"", "view = 'isometric'", "view = 'first-person'", "grid = true", "view = 'side'"}) {
        const bool is_side = std::string(keys) == "view = 'side'";
        Draft draft = dungeon(is_side ? "count = 5\nrooms = 'rooms/corridor.txt'" : "count = 5", keys);
        draft.creature("boss", "like = 'chaser'\nbody.size = [10, 10]\nbody.speed = 200\ndo = ['hunt(hero)']");
        if (is_side) draft.file("rooms/start.txt", "###\n#@.\n###").file("rooms/boss.txt", "###\n.B#\n###");
        Stage stage(draft, {.seed = 3});
        const CreatureId hero = stage.first("hero"), boss = stage.first("boss");
        const auto gap = [&] { return length(stage[hero].position - stage[boss].position); };
        EXPECT_GT(gap(), 80) << keys;
        for (int tick = 0; tick < 900 && gap() > 32; ++tick) stage.run();
        EXPECT_LE(gap(), 32) << keys;
    }
}

TEST(GeneratedLevels, TheirRoomsAreNoLevels) {
    Stage stage(dungeon("count = 4", "on.press.down = ['next_level if last_level']"));
    EXPECT_EQ(stage.world.content().level_count(), 1);
    stage.press(Action::down);
    EXPECT_EQ(stage.world.screen(), "win");
}

TEST(GeneratedLevels, LineEndingsMakeNoDifference) {
    const Draft saved = dungeon().file("rooms/corridor.txt", "\xEF\xBB\xBF#######\r\n.......\r\n#######\r\n\r\n");
    EXPECT_EQ(walls_of(World(saved.content())), walls_of(World(dungeon().content())));
}

TEST(Pools, ThatCannotMakeALevelAreRefused) {
    EXPECT_EQ(dungeon().errors(), "");
    const auto with_room = [](const char* rows) { return dungeon().file("rooms/nook.txt", rows).errors(); };
    EXPECT_THAT(with_room("###\n#.#\n###"), HasSubstr("rooms/nook.txt:1: this room has no door"));
    EXPECT_THAT(with_room("######\n#..#.#\n...#..\n######"),
                HasSubstr("rooms/nook.txt:3: the door on tile 5, 2 is cut off from the door on tile 0, 2"));
    EXPECT_THAT(with_room("...\n...\n..."), HasSubstr("no solid tile along its edges"));
    EXPECT_THAT(with_room("#.#"), HasSubstr("at least 3 by 3"));
    EXPECT_THAT(with_room("#...#\n#...#\n#####"),
                HasSubstr(R"(warning: "rooms/nook.txt" fits no other room: it has a door of 3 tiles at the top)"));
    EXPECT_THAT(dungeon().file("rooms/boss.txt", "#...#\n#.B.#\n#####").errors(),
                HasSubstr(R"(floor.toml:1: "rooms/boss.txt" fits no other room)"));
    EXPECT_THAT(dungeon("rooms = 'rooms/nook.txt'").errors(), HasSubstr("floor.toml:1: these rooms never fit"));
    EXPECT_THAT(dungeon("rooms = []").errors(), HasSubstr("can make only 2"));
    EXPECT_THAT(dungeon("count = 3\nrooms = { map = 'rooms/hall.txt', min = 2 }").errors(), HasSubstr("needs 4 rooms"));
    EXPECT_THAT(dungeon("count = 1001").errors(), HasSubstr("floor.toml:4"));
    EXPECT_THAT(dungeon("count = 'game.dept'").errors(), HasSubstr("depth"));
    EXPECT_THAT(dungeon("rooms = 'halls/'").errors(), HasSubstr("no map in the folder"));
    EXPECT_THAT(dungeon("rooms = 'rooms/hal.txt'").errors(), HasSubstr("floor.toml:4"));
    EXPECT_THAT(dungeon("fill = 'c'").errors(), HasSubstr("a solid tile"));
    EXPECT_THAT(dungeon().file("floor.toml", "generate.rooms = 'rooms/'").errors(), HasSubstr("the room to begin in"));
}

TEST(Pools, AreCheckedInSeveralLayoutsAndAFaultIsReportedInItsRoom) {
    const auto with_coins = [](const char* keys, const char* generate) {
        return dungeon(generate, keys).creature("coin", "on.touch.players = ['go(gone)']");
    };
    EXPECT_EQ(messages(check_playable(with_coins("", "count = 4").content())), "");
    const Draft sealed = with_coins("", "count = 4").file("rooms/nook.txt", "#####\n#.###\n..#c#\n#####");
    EXPECT_THAT(messages(check_playable(sealed.content())),
                HasSubstr("rooms/nook.txt:3: warning: walls keep the player from the coin on tile 3, 2"));
    const Draft deserted =
        dungeon().game("levels = ['floor.toml']\nlegend = { '#' = 'solid', '@' = 'empty', B = 'boss', c = 'coin' }");
    EXPECT_THAT(messages(check_playable(deserted.content())), HasSubstr("rooms/start.txt:1: this level has no player"));

    EXPECT_THAT(messages(check_playable(dungeon().file("rooms/nook.txt", "####\n..@#\n####").content())),
                HasSubstr("rooms/nook.txt:2: warning: each copy of this room adds another hero"));

    std::string tower = "###\n#c#\n";
    for (int row = 0; row < 12; ++row) tower += "#.#\n";
    Draft side = with_coins("view = 'side'", "count = 3\nrooms = 'rooms/tower.txt'");
    side.file("rooms/start.txt", "###\n#@.\n###").file("rooms/boss.txt", "###\n.B#\n###");
    side.file("rooms/tower.txt", tower + "...\n###");
    EXPECT_THAT(messages(check_reachable(side.content())),
                HasSubstr("rooms/tower.txt:2: warning: the player cannot reach the coin on tile 1, 1"));
}

}  // namespace
}  // namespace bestiary::test
