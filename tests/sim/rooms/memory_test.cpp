// Tests what rooms remember: in play, through a retry, a save and a rewind, and after their maps are edited.
#include <random>

#include <bestiary/save.h>

#include "rooms.h"

namespace bestiary::test {
namespace {

const RoomPlan annex{"annex", Point{8, 0}, {"####", "...#", "####"}};

Draft with_hall(const Rows& hall, Point at = {}, const std::string& keys = "") {
    return world_of({{"hall", at, hall}, annex}, keys);
}
const Rows full_hall{"########", "#o@.oce.", "########"};

void go_there_and_back(Stage& stage) {
    walk_to(stage, Action::right, "annex");
    walk_to(stage, Action::left, "hall");
}

TEST(RoomMemory, ACreatureWithRememberIsFoundAsItWasLeftAndOthersStartAfresh) {
    Stage stage(with_hall(full_hall));
    go_there_and_back(stage);
    EXPECT_EQ(stage.count("coin"), 1);
    EXPECT_EQ(stage.count("pickup"), 1);
    EXPECT_EQ(stage[stage.first("chest")].state, "open");
    EXPECT_EQ(stage.number("openings", stage.first("chest")), 1);
    EXPECT_EQ(stage.number("gold", stage.first("hero")), 11);
}

TEST(RoomMemory, SpawnedCreaturesKeepTheirPositionsRidersAndReferences) {
    Stage stage(
        with_hall({"########", "#x..@...", "########"})
            .creature("thing", "remember = true\nvars.pet = 'creature'\nenter = ['pet = spawn(crate); spawn(hat)']")
            .creature("hat", "rides = [0, -3]")
            .creature("crate", "remember = true\ndo = ['position = point(40, 20) if time < 0.1']"));
    go_there_and_back(stage);
    stage.run(2);
    ASSERT_EQ(stage.count("crate"), 1);
    ASSERT_EQ(stage.count("hat"), 1);
    EXPECT_EQ(stage[stage.first("crate")].position, (Vec2{40, 20}));
    EXPECT_EQ(stage[stage.first("hat")].position, (Vec2{24, 21}));
    EXPECT_EQ(std::get<CreatureId>(stage.variable("pet", stage.first("thing")).value), stage.first("crate"));
}

TEST(RoomMemory, TilesAndTheLevelsVariablesLastUnlessTheLevelForgets) {
    for (const bool remembers : {true, false}) {
        Stage stage(world_of({{"hall",
                               Point{},
                               {"########", "#..@....", "########"},
                               fmt::format(", remember = {}, vars.visits = 0, enter = ['visits += 1', "
                                           "'set_tile(point(8, 24), empty) if not game.dug', 'game.dug = true']",
                                           remembers)},
                              annex},
                             "vars.dug = false"));
        go_there_and_back(stage);
        stage.run();
        EXPECT_EQ(stage.world.tile({0, 1})->name, remembers ? "empty" : "solid");
        EXPECT_EQ(std::get<Number>(stage.world.level_variables().front().value), remembers ? 2 : 1);
    }
}

TEST(RoomMemory, AGameWithoutRoomsStillGetsItsTilesBack) {
    Stage stage(Draft().level({"#."},
                              "vars.spot = 'doorway'\non.press.jump = ['set_tile(point(8, 8), "
                              "empty)']\non.press.confirm = ['load_level(0)']"));
    stage.press(Action::jump);
    stage.press(Action::confirm);
    EXPECT_EQ(stage.world.tile({0, 0})->name, "solid");
}

TEST(RoomMemory, RetryGoesBackToTheArrivalAndRestartForgetsAll) {
    Stage stage(with_hall(full_hall, {}, "on.press.confirm = ['retry']\non.press.jump = ['restart']"));
    go_there_and_back(stage);
    const Vec2 arrival = stage[stage.first("hero")].position;
    for (int attempt = 0; attempt < 2; ++attempt) {
        stage.hold(Action::left, 90);
        EXPECT_EQ(stage.count("coin"), 0);
        stage.press(Action::confirm);
        ASSERT_EQ(stage.count("hero"), 1);
        EXPECT_EQ(stage[stage.first("hero")].position, arrival);
        EXPECT_EQ(stage.number("gold", stage.first("hero")), 11);
        EXPECT_EQ(stage.count("coin"), 1);
    }
    stage.press(Action::jump);
    EXPECT_EQ(stage.count("coin"), 2);
    EXPECT_EQ(stage[stage.first("chest")].state, "shut");
}

TEST(RoomMemory, ASaveAndASnapshotPlayOnExactlyWhereverTheyAreMade) {
    const Content content =
        world_of({{"hall", Point{0, 0}, {"#..###", "#.o.e.", "c.@...", "#H#..#"}},
                  {"east", Point{6, 0}, {"######", "..o..#", "...ce#", "######"}},
                  {"cellar", Point{0, 4}, {"#H#..#", "#H..e#", "#Hc.o#", "######"}}},
                 "view = 'side'\nhud = [{ minimap = 1, world = true }]\non.press.confirm = ['retry']")
            .content();
    std::mt19937 random(1);
    Stage stage(content);
    std::set<int> visited;
    for (int round = 0; round < 150; ++round) {
        World loaded(content), rewound(content);
        ASSERT_TRUE(load_save(loaded, make_save(stage.world)));
        rewound.restore(stage.world.snapshot());
        Input input;
        for (const Action action :
             {random() % 2 == 0 ? Action::left : Action::right, static_cast<Action>(2 + random() % 3)})
            input.players[0].press(action);
        if (random() % 16 == 0) input.players[0].press(Action::confirm);
        for (int tick = 0; tick < 25; ++tick, input.next_tick()) {
            for (World* world : {&stage.world, &loaded, &rewound}) world->step(input);
        }
        ASSERT_EQ(loaded.hash(), stage.world.hash());
        ASSERT_EQ(rewound.hash(), stage.world.hash());
        ASSERT_EQ(stage.count("hero"), 1);
        visited.insert(stage.world.level());
    }
    EXPECT_EQ(visited.size(), 3U);
}

TEST(RoomMemory, EditingAnotherRoomsTextMapBringsBackNoCoin) {
    struct Edit {
        Rows hall;
        Point at;
        Vec2 coin;  // Where the one coin that was not taken must be.
    };
    for (const auto& [hall, at, coin] : {Edit{{"##########", "#..o@.oce.", "##########"}, {-2, 0}, {56, 24}},
                                         Edit{{"########", "#......#", "#o@.oce.", "########"}, {0, -1}, {24, 40}},
                                         Edit{{"########", "#o@oc.e.", "########"}, {}, {24, 24}}}) {
        Stage played(with_hall(full_hall));
        walk_to(played, Action::right, "annex");
        Stage stage(with_hall(hall, at));
        ASSERT_TRUE(load_save(stage.world, make_save(played.world)));
        walk_to(stage, Action::left, "hall");
        ASSERT_EQ(stage.count("coin"), 1);
        EXPECT_EQ(stage[stage.first("coin")].position, coin);
        EXPECT_EQ(stage[stage.first("chest")].state, "open");
    }
}

TEST(RoomMemory, AMovedChestOfATextMapIsTheNearestOneWhereverThePlayerIs) {
    for (const bool has_left : {false, true}) {
        Stage played(with_hall({"########", "#c..@c..", "########"}));
        has_left ? walk_to(played, Action::right, "annex") : played.hold(Action::right, 20);
        // Two columns are inserted, both chests move by one tile, and a third is added before them.
        Stage stage(with_hall({"##########", "#c..c.@.c.", "##########"}, {-2, 0}));
        ASSERT_TRUE(load_save(stage.world, make_save(played.world)));
        if (has_left) walk_to(stage, Action::left, "hall");
        std::map<int, std::string_view> states;
        for (const CreatureId id : stage.world.creatures()) {
            if (stage[id].kind == "chest") states[stage[id].position.x.floor() / 16] = stage[id].state;
        }
        EXPECT_EQ(states, (decltype(states){{1, "shut"}, {4, "shut"}, {8, "open"}}));
    }
}

TEST(RoomMemory, ChangedTilesMoveWithARoomThatHasGrown) {
    const std::string digs = "on.press.confirm = ['set_tile(point(40, 8), empty)']";
    Stage played(with_hall({"########", "#e.@....", "########"}, {}, digs));
    played.press(Action::confirm);
    walk_to(played, Action::right, "annex");
    Stage stage(with_hall({"##########", "#..e.@....", "##########"}, {-2, 0}, digs));
    ASSERT_TRUE(load_save(stage.world, make_save(played.world)));
    walk_to(stage, Action::left, "hall");
    EXPECT_EQ(stage.world.tile({4, 0})->name, "empty");
    EXPECT_EQ(stage.world.tile({2, 0})->name, "solid");
}

TEST(RoomMemory, APlayerWhoseStartMovesToAnotherRoomStays) {
    Stage played(with_hall(full_hall));
    played.hold(Action::right, 30);
    Stage stage(world_of(
        {{"annex", Point{8, 0}, {"####", ".@.#", "####"}}, {"hall", Point{}, {"########", "#o..oce.", "########"}}}));
    ASSERT_TRUE(load_save(stage.world, make_save(played.world)));
    ASSERT_EQ(stage.count("hero"), 1);
    EXPECT_EQ(stage.number("gold", stage.first("hero")), 11);
    walk_to(stage, Action::right, "annex");
    EXPECT_EQ(stage.count("hero"), 1);
}

TEST(RoomMemory, ACreatureOfAnotherRoomGoesOnFromTheSameStepAfterAnEdit) {
    const auto version = [](const std::string& added) {
        return with_hall({"########", "#x....@.", "########"})
            .creature("thing",
                      "remember = true\nvars.n = 0\nstates.busy.steps = [" + added + "'n += 1', 'wait(2)', 'n += 10']");
    };
    Stage played(version(""));
    walk_to(played, Action::right, "annex");
    Stage stage(version("'n += 100', 'n += 1000', "));
    ASSERT_TRUE(load_save(stage.world, make_save(played.world)));
    walk_to(stage, Action::left, "hall");
    stage.run(150);
    EXPECT_EQ(stage.number("n", stage.first("thing")), 11);
}

TEST(RoomMemory, APlayerWhoseRoomIsDeletedKeepsWhatItHas) {
    Stage played(with_hall(full_hall));
    walk_to(played, Action::right, "annex");
    Stage stage(world_of({{"hall", Point{}, full_hall}}));
    ASSERT_TRUE(load_save(stage.world, make_save(played.world)));
    ASSERT_EQ(stage.count("hero"), 1);
    EXPECT_EQ(stage.number("gold", stage.first("hero")), 11);
    EXPECT_EQ(stage.count("coin"), 1);
}

TEST(RoomMemory, AnEditedKeyIsEvaluatedAgainForACreatureOfAnotherRoom) {
    const auto version = [](const std::string& health) {
        const std::string keys = "remember = true\nhealth = '" + health + "'\n";
        return world_of({{"hall", Point{}, {"########", "#xc..@..", "########"}, ", vars.bonus = 100"}, annex},
                        "vars.base = 3")
            .creature("thing", keys + "enter = ['spawn(crate)']")
            .creature("crate", keys)
            .creature("chest", keys + "vars.most = 0\nenter = ['health -= 1']\ndo = ['most = max_health']");
    };
    Stage played(version("game.base * 2"));
    walk_to(played, Action::right, "annex");
    Stage stage(version("game.base + level.bonus"));
    ASSERT_TRUE(load_save(stage.world, make_save(played.world)));
    EXPECT_EQ(room_of(stage), "annex");
    walk_to(stage, Action::left, "hall");
    stage.run();
    for (const char* kind : {"thing", "crate"}) EXPECT_EQ(stage[stage.first(kind)].health, 103) << kind;
    EXPECT_EQ(stage.count("crate"), 1);
    EXPECT_EQ(stage[stage.first("chest")].health, 5);
    EXPECT_EQ(stage.number("most", stage.first("chest")), 103);
}

TEST(RoomMemory, ARetryKeepsAKeyOfThePlayerThatWasEditedSinceItArrived) {
    const auto version = [](const std::string& health) {
        return world_of({{"hall", Point{}, full_hall}, annex}, "vars.base = 3\non.press.jump = ['retry']",
                        "health = '" + health + "'");
    };
    Stage played(version("game.base * 2"));
    walk_to(played, Action::right, "annex");
    Stage stage(version("game.base * 3"));
    ASSERT_TRUE(load_save(stage.world, make_save(played.world)));
    stage.press(Action::jump);
    stage.run(2);
    ASSERT_EQ(stage.ticks_of(Event::Type::level).size(), 1);
    EXPECT_EQ(stage[stage.first("hero")].health, 9);
}

}  // namespace
}  // namespace bestiary::test
