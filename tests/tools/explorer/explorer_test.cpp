// The explorer, on small games with and without a fault.
#include "exploring.h"

namespace bestiary::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

TEST_F(Explorer, FinishesAFairLevelInEveryViewAndFindsNothing) {
    options.ticks = 300'000;
    for (const char* view : {"", "grid = true", "view = 'isometric'", "view = 'first-person'", "view = 'side'"}) {
        const Draft draft = dungeon(fair, view);
        const Exploration exploration = explored(draft);
        ASSERT_TRUE(exploration.levels.at(0).finished) << view;
        EXPECT_THAT(types_in(exploration), IsEmpty()) << view;
        EXPECT_EQ(end_of(exploration.levels[0].recording, draft.content()).screen(), "win") << view;
    }
}

// The hero cannot walk, and no key faces it towards the goblin.
TEST_F(Explorer, AimsAtAFoeInAGameThatAims) {
    options.ticks = 20'000;
    for (const std::string view : {"", "view = 'isometric'"}) {
        const Draft draft = dungeon({"@.........", "..........", "..........", ".........g"},
                                    view + "\ndo = ['next_level if not goblin']")
                                .creature("goblin", "like = 'chaser'\nsenses.sight = 1\nbody.speed = 0")
                                .creature("hero",
                                          "team = 'players'\nbody.speed = 0\ndo = ['steer']\n"
                                          "on.press.attack = ['spawn(shot, facing = aim)']");
        const Exploration exploration = explored(draft);
        ASSERT_TRUE(exploration.levels.at(0).finished) << view;
        EXPECT_EQ(end_of(exploration.levels[0].recording, draft.content()).screen(), "win") << view;
    }
}

TEST_F(Explorer, ReportsAKeyBehindALockedDoorThatAPlatformerCouldOtherwiseWalkTo) {
    const Exploration exploration =
        explored(dungeon({"#########", "#.....###", "#X.@..Dk#", "#########"}, "view = 'side'"));
    ASSERT_THAT(types_in(exploration), ElementsAre("unreached"));
    EXPECT_EQ(exploration.findings[0].message,
              "no way was found to the key, which lies beyond the door on tile 6, 2 (level.txt:3)");
    EXPECT_EQ(exploration.findings[0].line, 3);
}

TEST_F(Explorer, PushesThreeCratesOntoTheirPlates) {
    options.ticks = 600'000;
    const Draft draft =
        Draft()
            .level({"########", "#......#", "#.@x.x.#", "#.*#x..#", "#...*.*#", "#......#", "########"},
                   "grid = true\ndo = ['next_level if count(crate, tile_at(it.position) == plate) == 3']",
                   "'@' = 'hero'\nx = 'crate'\n'*' = { name = 'plate' }")
            .creature("hero", "like = 'player'\non.press.jump = ['retry']")
            .creature("crate", R"toml(solid = true
body = { kind = "grid", speed = 120 }
vars.to = [0, 0]
define.beyond = "position + direction(other.facing) * tile"
define.is_free = "tile_at(beyond) != solid and count(crate, length(it.position - to) < 4) == 0"
states.idle.on.touch.players = ["to = beyond", "go(slide) if length(other.ahead(tile) - position) < 4 and is_free"]
states.slide = { do = ["move_to(to)"], go = ["idle if time > 0.2"] })toml");
    const Exploration exploration = explored(draft);
    EXPECT_TRUE(exploration.levels[0].finished);
    EXPECT_THAT(types_in(exploration), IsEmpty());
}

// Only a player who stands about for half a minute meets it.
TEST_F(Explorer, NamesTheCreatureAndTheRuleBehindAnOverload) {
    options.ticks = 1;
    const Exploration exploration = explored(
        dungeon({"#####", "#@.g#", "#####"})
            .creature("spore",
                      "body.size = [4, 4]\nvars.near = 0\ndo = ['near = count(spore, it.x * y >= x)', 'next_level']")
            .creature("goblin", "body.size = [4, 4]\ndo = ['spawn(spore, copies = 8000) if every(30)']"));
    const auto overload = std::ranges::find(exploration.findings, "overload", &Finding::type);
    ASSERT_NE(overload, exploration.findings.end());
    EXPECT_THAT(overload->message, testing::ContainsRegex("creatures of the kind spore.*spawn.spore, copies = 8000"));
    EXPECT_EQ(overload->file, "creatures/goblin.toml");
    EXPECT_EQ(overload->line, 2);
}

TEST_F(Explorer, FindsAPitWithNoWayOut) {
    Rows rows{"............", "............", "@..........X"};
    rows.insert(rows.end(), 9, "#####..#####");
    rows.emplace_back("############");
    const Draft draft = dungeon(rows, "view = 'side'");
    const Exploration exploration = explored(draft);
    EXPECT_TRUE(exploration.levels[0].finished);
    ASSERT_THAT(types_in(exploration), ElementsAre("trap"));
    const World world = end_of(exploration.findings[0].recording, draft.content());
    EXPECT_GT(world.view(world.creatures().front()).value().position.y, 8 * 16);
    EXPECT_LT(world.tick(), 5 * ticks_per_second);
}

TEST_F(Explorer, FindsAWidePitWhoseOnlyEnemyCanBeBeaten) {
    Rows rows{"....................", "....................", "X.@................."};
    rows.insert(rows.end(), 8, "#####..............#");
    rows.insert(rows.end(), {"#####.......g......#", "####################"});
    const Draft draft = dungeon(rows, "view = 'side'").creature("exit", "on.touch.players = ['next_level']");
    const Exploration exploration = explored(draft);
    ASSERT_THAT(types_in(exploration), ElementsAre("trap"));
    EXPECT_GT(exploration.findings[0].at[1], 8 * 16);
}

TEST_F(Explorer, FindsAKeySpentOnTheWrongDoor) {
    const Exploration exploration =
        explored(dungeon({"###########", "#..#.@.#..#", "#..D...D.X#", "#..#.k.#..#", "###########"}));
    EXPECT_TRUE(exploration.levels[0].finished);
    ASSERT_THAT(types_in(exploration), ElementsAre("trap"));
    EXPECT_THAT(exploration.findings[0].message, testing::HasSubstr("the door on tile 3, 2 is gone"));
}

TEST_F(Explorer, FindsAWastedKeyAmongMoreCoinsThanItCanTryEveryOrderOf) {
    options.ticks = 4'000'000;
    const Exploration exploration = explored(dungeon({"###############", "#g.g#g.@.g#...#", "#.g.D.g.g.D..X#",
                                                      "#g.g#g.k.g#...#", "#.g.#.g.g.#...#", "###############"})
                                                 .creature("goblin", "like = 'pickup'")
                                                 .creature("exit", "on.touch.players = ['next_level']"));
    ASSERT_THAT(types_in(exploration), ElementsAre("trap"));
    EXPECT_THAT(exploration.findings[0].message, testing::Not(testing::HasSubstr("goblin")));
}

TEST_F(Explorer, BlamesNoCoinOrDistantKeyForAPit) {
    Rows rows{"............", "............", "@gk........X"};
    rows.insert(rows.end(), 9, "#######..###");
    rows.emplace_back("############");
    const Exploration exploration = explored(dungeon(rows, "view = 'side'").creature("goblin", "like = 'pickup'"));
    ASSERT_THAT(types_in(exploration), ElementsAre("trap"));
    EXPECT_EQ(exploration.findings[0].message, "the player is alive, and no way was found to finish or to die");
}

TEST_F(Explorer, WinsWithLittleMeandering) {
    options.ticks = 300'000;
    Rows rows(12, "#..................#");
    rows[1] = "#@.................#";
    rows[10] = "#.......k..........#";
    // The walk to the key takes 2 seconds, and no rule makes it known as the way to win.
    const Draft draft = dungeon(rows, "do = ['next_level if keys > 0']");
    const ExploredLevel level = explored(draft).levels.at(0);
    EXPECT_LT(level.seconds, 2.5);
    EXPECT_EQ(end_of(level.recording, draft.content()).screen(), "win");
}

TEST_F(Explorer, CoversAnOpenFieldInFewTicks) {
    options.ticks = 40'000;
    Rows rows(40, std::string(40, '.'));
    rows[20][20] = '@';
    const std::vector<std::uint32_t> visits = explored(dungeon(rows)).levels.at(0).visits;
    EXPECT_EQ(visits.size(), 400U);
    EXPECT_THAT(visits, testing::Each(testing::Gt(0U)));
}

TEST_F(Explorer, OutlastsAClockAndWorksAMenu) {
    options.ticks = 400'000;
    const Draft draft =
        dungeon({"#####", "#.@.#", "#####"},
                "do = ['open(ask) if every(45)']\n"
                "screens.ask.menu = [{ text = 'No', do = ['close'] }, { text = 'Yes', do = ['next_level'] }]");
    const Exploration exploration = explored(draft);
    EXPECT_TRUE(exploration.levels[0].finished);
    EXPECT_THAT(types_in(exploration), IsEmpty());
}

TEST_F(Explorer, ReportsBodiesInWallsOrOutOfTheLevel) {
    options.ticks = 100'000;
    EXPECT_THAT(types_in(explored(dungeon(fair).creature(
                    "goblin", "like = 'chaser'\nbody.speed = 0\nenter = ['set_tile(position, solid)']"))),
                Contains("in_wall"));
    EXPECT_THAT(
        types_in(explored(
            dungeon({"@...X", "##.##"}, "view = 'side'").creature("hero", "like = 'player'\non.fall_out = []"))),
        Contains("out_of_level"));
}

TEST_F(Explorer, FindsAPlayerThatARulePutsInAWallInEveryView) {
    options.ticks = 60'000;
    // The engine moves a body out of a wall if there is room nearby, so this wall is thick.
    Rows rows{"###############", "#k.@.X#########"};
    rows.insert(rows.end(), 14, "###############");
    for (const char* view : {"", "grid = true", "view = 'isometric'", "view = 'first-person'", "view = 'side'"}) {
        const Draft draft =
            dungeon(rows, view).creature("key", "on.touch.players = ['other.position = point(152, 152)']");
        const Exploration exploration = explored(draft);
        const auto finding = std::ranges::find(exploration.findings, "in_wall", &Finding::type);
        ASSERT_NE(finding, exploration.findings.end()) << view;
        EXPECT_EQ(finding->message, "the hero stays inside a wall");
        EXPECT_EQ(tile_text(draft.content(), finding->at), "tile 9, 9") << view;
    }
}

TEST_F(Explorer, BreaksAnInvariantButPassesOverAScriptedScenario) {
    options.ticks = 100'000;
    const Exploration exploration =
        explored(dungeon(fair)
                     .file("tests/poor.toml", "seconds = 1\nexpect = ['never keys > 0']")
                     .file("tests/still.toml", "inputs = ['9 +jump']\nexpect = ['always hero.x < 30']"));
    ASSERT_THAT(types_in(exploration), ElementsAre("broken"));
    EXPECT_EQ(exploration.findings[0].file, "tests/poor.toml");
    EXPECT_EQ(exploration.findings[0].line, 2);
}

TEST_F(Explorer, TakesAnotherGoal) {
    options.ticks = 100'000;
    options.goal = "keys == 1";
    const Draft draft = dungeon({"#####", "#@.k#", "#####"});
    EXPECT_TRUE(explored(draft).levels[0].finished);
    options.goal = "kees == 1";
    EXPECT_THAT(messages(explore({draft.source()}, draft.content(), options).problems()),
                testing::HasSubstr("--goal:1:"));
}

TEST_F(Explorer, DependsOnlyOnItsSeedWithABudgetInTicks) {
    options.ticks = 60'000;
    const auto visits = [&](int threads, std::uint64_t seed) {
        options.threads = threads;
        options.seed = seed;
        return explored(dungeon(fair)).levels[0].visits;
    };
    EXPECT_EQ(visits(1, 7), visits(3, 7));
    EXPECT_NE(visits(1, 7), visits(1, 8));
}

TEST_F(Explorer, StillFinishesWithRoomForFewSnapshots) {
    options.ticks = 300'000;
    options.memory = 100'000;
    EXPECT_TRUE(explored(dungeon(fair)).levels[0].finished);
}

TEST_F(Explorer, PutsDamageDownToTheKindThatDealtIt) {
    options.ticks = 100'000;
    const Exploration exploration = explored(dungeon({"########", "#@.gggX#", "########"}));
    const Difficulty difficulty = exploration.levels[0].difficulty.value();
    EXPECT_GT(difficulty.damage.at("goblin"), 0);
    EXPECT_EQ(difficulty.damage.size(), 1U);
}

}  // namespace
}  // namespace bestiary::test
