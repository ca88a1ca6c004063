// The likely cause that the explorer gives for a level that it cannot finish.
#include "exploring.h"

namespace bestiary::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

const Rows arena{"#######", "#@...X#", "#..g..#", "#######"};
const std::string the_goblin = "the goblin on tile 3, 2 (level.txt:3)";

class ExplorerCause : public Explorer {
protected:
    ExplorerCause() { options.ticks = 60'000; }

    std::string cause_in(const Draft& draft) {
        const std::string lead = "The likely cause: ";
        finding = explored(draft).findings.at(0);
        EXPECT_EQ(finding.type, "unfinished");
        const std::size_t start = finding.message.find(lead);
        return start == std::string::npos ? finding.message : finding.message.substr(start + lead.size());
    }

    std::string cause_with_goblin(const std::string& keys) {
        return cause_in(dungeon(arena).creature("goblin", "like = 'chaser'\n" + keys));
    }

    std::string place() const { return finding.file + ":" + std::to_string(finding.line); }

    Finding finding;
};

TEST_F(ExplorerCause, IsAKeyBehindItsOwnDoorInEveryView) {
    for (const char* view : {"", "grid = true", "view = 'isometric'", "view = 'first-person'", "view = 'side'"}) {
        EXPECT_EQ(
            cause_in(dungeon({"#########", "#...#...#", "#@..D.kX#", "#########"}, view)),
            "the player never reached the key on tile 6, 2 (level.txt:3), which lies beyond the door on tile 4, 2 "
            "(level.txt:3), although it is needed to get past that door, and \"game.keys += 1\" "
            "(creatures/key.toml:2) never ran. So \"game.keys > 0\" was never true (at best, game.keys = 0), and "
            "\"game.keys -= 1; go(gone) if game.keys > 0\" (creatures/door.toml:3) never ran. So the door on tile "
            "4, 2 (level.txt:3) never opened. So the player never reached the exit on tile 7, 2 (level.txt:3), "
            "which lies beyond the door on tile 4, 2 (level.txt:3), and \"next_level if count(goblin) == 0\" "
            "(creatures/exit.toml:1) never ran")
            << view;
        EXPECT_EQ(place(), "creatures/key.toml:2");
    }
}

TEST_F(ExplorerCause, IsTheOnlyFindingAboutWhatItNames) {
    options.ticks = 1'200'000;
    const Exploration exploration =
        explored(dungeon({"#########", "#@..#..X#", "#...D...#", "#...#.k.#", "#########"}));
    EXPECT_THAT(types_in(exploration), ElementsAre("unfinished"));
    using Objective = ExploredLevel::Objective;
    EXPECT_THAT(exploration.levels[0].unreached,
                testing::UnorderedElementsAre(Objective{"key", {104, 56}}, Objective{"exit", {120, 24}}));
    EXPECT_THAT(exploration.levels[0].unreached, testing::Each(testing::Field(&Objective::is_in_finding, true)));
}

TEST_F(ExplorerCause, IsThatNoRuleFinishesTheLevel) {
    EXPECT_THAT(cause_in(dungeon({"#####", "#@.k#", "#####"})), StartsWith("no rule in this level goes on to another"));
}

TEST_F(ExplorerCause, IsAKeyThatWasNeverPlaced) {
    EXPECT_THAT(cause_in(dungeon({"######", "#@.DX#", "######"})),
                StartsWith("no key is placed or spawned here to run \"game.keys += 1\" (creatures/key.toml:2)"));
}

TEST_F(ExplorerCause, IsASecondDoorForOneKey) {
    EXPECT_THAT(
        cause_in(dungeon({"###########", "#@k.D...DX#", "###########"})),
        testing::ContainsRegex("\"game.keys > 0\" was never true there.*the door on tile 8, 1 .* never opened"));
    EXPECT_EQ(place(), "creatures/door.toml:3");
}

TEST_F(ExplorerCause, IsTheDoorInTheWayAndNotTheNearestOne) {
    EXPECT_THAT(cause_in(dungeon({"##########", "#@.....D.#", "#D########", "#.......X#", "##########"})),
                HasSubstr("the exit on tile 8, 3 (level.txt:4), which lies beyond the door on tile 1, 2"));
}

TEST_F(ExplorerCause, IsWhatTheMapPutsInTheWay) {
    EXPECT_THAT(cause_in(dungeon({"######", "#@.#X#", "######"})), HasSubstr("which walls cut off"));
    EXPECT_THAT(
        cause_in(dungeon({"######", "#@.DX#", "######"}).creature("door", "solid = true\nbody.size = [16, 16]")),
        StartsWith("no rule opens or removes the solid door"));
    Rows cliff{"....X"};
    cliff.insert(cliff.end(), 11, "....#");
    cliff.insert(cliff.end(), {"@...#", "#####"});
    EXPECT_THAT(cause_in(dungeon(cliff, "view = 'side'")), HasSubstr("tiles above the nearest place"));
}

TEST_F(ExplorerCause, IsACountThatFallsShort) {
    EXPECT_THAT(cause_in(dungeon({"#######", "#@k.kX#", "#######"})
                             .creature("exit", "on.touch.players = ['next_level if game.keys >= 3']")),
                StartsWith("\"game.keys >= 3\" was never true (at best, game.keys = 2)"));
}

TEST_F(ExplorerCause, IsWhatProtectsAnEnemy) {
    EXPECT_THAT(
        cause_with_goblin("on.incoming = ['refuse']"),
        StartsWith(the_goblin + " was never hurt, because \"refuse\" (creatures/goblin.toml:2) refused the hits. "
                                "So \"count(goblin) == 0\" was never true"));
    EXPECT_EQ(place(), "creatures/goblin.toml:2");
    EXPECT_THAT(cause_with_goblin("on.incoming = ['event.damage = 0']"),
                HasSubstr("(creatures/goblin.toml:2) took the damage out"));
    EXPECT_THAT(cause_with_goblin("hurt = false"),
                HasSubstr("turns hits off in every state that it was seen in (creatures/goblin.toml:2)"));
    EXPECT_THAT(cause_with_goblin("team = 'players'"), HasSubstr("on the player's own team (creatures/goblin.toml:2)"));
    EXPECT_THAT(cause_with_goblin("health = 100000"), HasSubstr("was hurt, but its health was never seen below 99"));
    EXPECT_THAT(cause_with_goblin("do = ['health = 3']"),
                HasSubstr("\"health = 3\" (creatures/goblin.toml:2) changes it"));
    EXPECT_THAT(cause_with_goblin("invulnerable = 600"),
                HasSubstr("invulnerable for a long time after each hit (creatures/goblin.toml:2)"));
}

TEST_F(ExplorerCause, IsTheOneEnemyThatIsWalledIn) {
    EXPECT_THAT(cause_in(dungeon({"##########", "#@.g.X##g#", "##########"})),
                StartsWith("the player never reached the goblin on tile 8, 1 (level.txt:2), which walls cut off"));
}

TEST_F(ExplorerCause, IsTheLeverThatWouldLowerASpawnedBosssShield) {
    const Draft draft = dungeon({"#########", "#@...##k#", "#########"},
                                "vars.shield = true\nenter = ['spawn(goblin, at = point(56, 24))']\n"
                                "states.fight.steps = ['wait(0.1)', 'wait_until(not goblin)', 'next_level']")
                            .creature("goblin", "like = 'chaser'\non.incoming = ['refuse if game.shield']")
                            .creature("key", "on.touch.players = ['game.shield = false']");
    EXPECT_THAT(cause_in(draft), testing::ContainsRegex("^the player never reached the key on tile 7, 1.*"
                                                        "refused the hits. So the wait in \"wait_until.not goblin.\""));
    EXPECT_EQ(place(), "creatures/key.toml:1");
}

TEST_F(ExplorerCause, IsAMessageThatNobodySends) {
    const Draft draft = dungeon({"#######", "#@k.DX#", "#######"})
                            .creature("door", "solid = true\nbody.size = [16, 16]\non.unlock = ['go(gone)']")
                            .creature("key", "on.touch.players = ['send(all(door), unlock) if game.keys > 5']");
    EXPECT_THAT(cause_in(draft),
                testing::ContainsRegex("^\"game.keys > 5\" was never true.*the message unlock was never sent"));
}

}  // namespace
}  // namespace bestiary::test
