// The explorer, on small worlds of rooms.
#include "../../sim/rooms/rooms.h"
#include "core/files.h"
#include "exploring.h"

namespace bestiary::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// "x" wins the game, "c" is a door that wants the key, and "e" is that key.
Draft locked_world(const std::vector<RoomPlan>& rooms, const std::string& keys = "") {
    return world_of(rooms, "vars.has_key = false\n" + keys)
        .creature("thing", "body.size = [8, 8]\non.touch.players = ['open(win)']")
        .creature("pickup", "remember = true\nbody.size = [8, 8]\non.touch.players = ['game.has_key = true; go(gone)']")
        .creature("chest",
                  "remember = true\nsolid = true\nbody.size = [16, 16]\n"
                  "on.touch.players = ['go(gone) if game.has_key']");
}

// The player starts beside the door, and must fetch the key from the far end.
std::vector<RoomPlan> there_and_back(const std::string& vault = "#x....") {
    return {{"hall", Point{}, {"######", "###..#", "..c@..", "######"}},
            {"vault", Point{-6, 0}, {"######", "#....#", vault, "######"}},
            {"passage", Point{6, 0}, {"########", "#......#", "...oo...", "########"}},
            {"store", Point{14, 0}, {"######", "#....#", vault == "#x...." ? "....e#" : ".....#", "######"}}};
}

// The ledge to the east is too high until the player has the boots, which are in the west.
Draft world_with_boots(const Rows& west) {
    Rows hall(6, "#.......");
    hall.insert(hall.end(), 4, "#.....##");
    hall.insert(hall.end(), {"...@..##", "########"});
    return world_of({{"hall", Point{}, hall},
                     {"west", Point{-14, 9}, west},
                     {"east", Point{8, 4}, {"....#", "...x#", "#####"}}},
                    "view = 'side'", "body.jumps = 1\nbody.jump_height = 48\nbody.wall_jump = false")
        .creature("thing", "body.size = [8, 8]\non.touch.players = ['open(win)']")
        .creature("pickup",
                  "remember = true\nbody.size = [8, 8]\non.touch.players = ['other.body.jumps = 2; go(gone)']");
}

TEST_F(Explorer, FetchesAKeyFromAnotherRoomInEveryView) {
    options.ticks = 300'000;
    for (const char* view : {"", "grid = true", "view = 'isometric'", "view = 'first-person'", "view = 'side'"}) {
        const Draft draft = locked_world(there_and_back(), view);
        const Exploration exploration = explored(draft);
        ASSERT_EQ(exploration.levels.size(), 4U);
        for (const ExploredLevel& room : exploration.levels)
            EXPECT_TRUE(room.is_room && room.entered && room.finished && !room.visits.empty()) << view << room.name;
        EXPECT_THAT(types_in(exploration), IsEmpty()) << view;
        EXPECT_EQ(end_of(exploration.levels[0].recording, draft.content()).screen(), "win") << view;
        EXPECT_GT(exploration.levels[2].difficulty.value().seconds, 0) << view;
    }
}

TEST_F(Explorer, NamesTheRoomAndTheDoorThatAKeyIsBehind) {
    const Exploration exploration = explored(locked_world(there_and_back("#xe...")));
    ASSERT_THAT(types_in(exploration), ElementsAre("unfinished", "unreached"));
    EXPECT_THAT(exploration.findings[0].message,
                testing::ContainsRegex(
                    "the pickup on tile 2, 2 in vault.*the chest on tile 2, 2 in hall .* never opened.*"
                    "never got from hall to vault.*never entered the room of the thing on tile 1, 2 in vault"));
    EXPECT_EQ(exploration.findings[1].message, "no way was found into the room vault");
    EXPECT_FALSE(exploration.levels[1].entered);
}

TEST_F(Explorer, FindsAKeySpentInTheWrongRoom) {
    options.ticks = 3'000'000;
    std::vector<RoomPlan> rooms = there_and_back();
    rooms[3].rows = {"######", "#.e###", "...c.#", "######"};
    const Exploration exploration =
        explored(locked_world(rooms).creature("chest",
                                              "remember = true\nsolid = true\nbody.size = [16, 16]\n"
                                              "on.touch.players = ['game.has_key = false; go(gone) if game.has_key']"));
    EXPECT_TRUE(exploration.levels[0].finished);
    ASSERT_THAT(types_in(exploration), ElementsAre("trap"));
    EXPECT_EQ(exploration.findings[0].level, 3);
    EXPECT_THAT(exploration.findings[0].message, HasSubstr("the chest on tile 3, 2 is gone"));
}

TEST_F(Explorer, ComesBackWithANewAbility) {
    options.ticks = 600'000;
    const Exploration exploration = explored(world_with_boots({"#.............", "#e............", "##############"}));
    EXPECT_TRUE(exploration.levels[0].finished);
    EXPECT_THAT(types_in(exploration), IsEmpty());
}

TEST_F(Explorer, FindsAPitThatOnlyALaterAbilityGetsOutOf) {
    Rows west{"#.............", "#e............"};
    west.insert(west.end(), 3, "####..########");
    west.insert(west.end(), {"####.........#", "##############"});
    const Draft draft = world_with_boots(west);
    const Exploration exploration = explored(draft);
    EXPECT_TRUE(exploration.levels[0].finished);
    ASSERT_THAT(types_in(exploration), ElementsAre("trap"));
    EXPECT_EQ(exploration.findings[0].level, 1);
    EXPECT_EQ(end_of(exploration.findings[0].recording, draft.content()).level(), 1);
}

TEST_F(Explorer, GoesThroughADoorThatWantsAButton) {
    options.ticks = 100'000;
    const Draft draft =
        world_of({{"street", {}, {"#.@....c.#", "##########"}}, {"shop", {}, {"#o.....x.#", "##########"}}},
                 "view = 'side'")
            .creature("chest", "on.touch.players = ['travel(shop, coin) if other.pressed(up)']")
            .creature("thing", "on.touch.players = ['open(win)']");
    EXPECT_TRUE(explored(draft).levels.at(1).finished);
}

TEST_F(Explorer, NamesTheRuleThatWouldHaveLedToARoom) {
    options.ticks = 60'000;
    const Draft draft =
        world_of({{"street", {}, {"#.@....c.#", "##########"}}, {"shop", {}, {"#o.....x.#", "##########"}}},
                 "view = 'side'\nvars.pass = false")
            .creature("chest", "on.touch.players = ['travel(shop, coin) if game.pass']")
            .creature("thing", "on.touch.players = ['open(win)']");
    const Finding finding = explored(draft).findings.at(0);
    EXPECT_THAT(finding.message, HasSubstr("cause: \"game.pass\" was never true"));
    EXPECT_EQ(finding.file, "creatures/chest.toml");
}

TEST_F(Explorer, HoldsARoomsInvariantOnlyInThatRoom) {
    options.ticks = 100'000;
    const Exploration exploration =
        explored(locked_world(there_and_back())
                     .file("tests/hall.toml", "level = 'vault'\nseconds = 1\nexpect = ['always has_key']")
                     .file("tests/poor.toml", "level = 'store'\nseconds = 1\nexpect = ['never hero.gold > 1']"));
    ASSERT_THAT(types_in(exploration), ElementsAre("broken"));
    EXPECT_EQ(exploration.findings[0].level, 3);
}

TEST_F(Explorer, PlaysAWorldFromItsTitleWithAnyNumberOfThreadsAndLittleMemory) {
    options.whole_game = true;
    options.memory = 200'000;
    const Draft draft = locked_world(there_and_back());
    const Exploration exploration = explored(draft);
    EXPECT_EQ(end_of(exploration.levels[0].recording, draft.content()).screen(), "win");
    options.threads = 3;
    EXPECT_EQ(explored(draft).levels[2].visits, exploration.levels[2].visits);
}

TEST_F(Explorer, MergesTheRoomsThatAnyShardEntered) {
    options.ticks = 100'000;
    const Draft draft = locked_world(there_and_back());
    const Exploration whole = explored(draft);
    Exploration part = whole;
    part.levels[1] = {.level = 1, .name = "vault", .is_room = true, .entered = false, .recording = "none"};
    part.findings = {{"unreached", 1, {48, 32}, "no way was found into the room vault", "none"}};
    EXPECT_EQ(merge_explorations({part, part}).findings.size(), 1U);
    const Exploration merged = merge_explorations({part, whole});
    EXPECT_THAT(merged.findings, IsEmpty());
    EXPECT_EQ(merged.levels[1].visits, whole.levels[1].visits);

    ASSERT_TRUE(write_report(part, draft.content(), options.folder / "index.html"));
    const std::string page = core::read_file(options.folder / "index.html").or_exit();
    EXPECT_THAT(page, HasSubstr("3 of 4 rooms entered"));
    EXPECT_THAT(page, HasSubstr(R"(<use href="#map-3" x="224" y="0"/>)"));
}

}  // namespace
}  // namespace bestiary::test
