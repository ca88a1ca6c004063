#include <bestiary/bake.h>
#include <bestiary/play.h>
#include <gmock/gmock.h>

#include "support/stage.h"
#include "won.h"

namespace bestiary::test {
namespace {

const Content& bomber() {
    static const Content content = open_game(SOURCE_DIR "/games/bomber").or_exit();
    return content;
}

// Bomber's own creatures, in a level of the test's.
Stage garden(const std::vector<std::string>& rows) {
    GameSource source{.folder = SOURCE_DIR "/games/bomber"};
    for (const std::string& row : rows) source.files["levels/garden.txt"] += row + "\n";
    return Stage(bestiary::bake(source).or_exit());
}

Vec2 garden_tile(int column, int row) { return {column * 16 + 8, row * 16 + 8}; }

TEST(Bomber, ARecordedRunFinishesEachLevel) {
    const Won won = replay_win("bomber", bomber());
    EXPECT_THAT(won.levels, testing::ElementsAre(0, 1, 2));
    EXPECT_THAT(won.states, testing::IsSupersetOf({"blast", "burn", "flee", "open"}));
    EXPECT_THAT(won.sounds, testing::IsSupersetOf({"coin", "upgrade", "ghost_die"}));
    EXPECT_GT(won.kept.at("best"), 1000);
}

TEST(Bomber, ABombBlastsAfterItsFuseAndItsLayerCannotWalkBackOn) {
    Stage stage = garden({"#######", "#@....#", "#######"});
    const CreatureId hero = stage.first("hero");
    stage.press(Action::attack);
    std::set<int> frames;
    for (int tick = 0; tick < 40; ++tick, stage.hold(Action::right, 1)) frames.insert(stage[stage.first("bomb")].frame);
    EXPECT_EQ(frames.size(), 6U);
    stage.hold(Action::left, 100);
    EXPECT_EQ(stage[hero].position, garden_tile(2, 1));
    stage.run(60);
    EXPECT_THAT(stage.ticks_of(Event::Type::state, "blast"), testing::ElementsAre(151));
    EXPECT_EQ(stage[hero].health, 2);
}

TEST(Bomber, ABlastStopsAtWallsBreaksOnlyTheFirstCrateAndSetsOffOtherBombs) {
    Stage stage = garden({"#########", "#.....o.#", "#.xx...@#", "#.......#", "#########"});
    const CreatureId first = stage.spawn("bomb", garden_tile(4, 2));
    stage.world.creature(first).set("range", 2);
    stage.run(100);
    stage.spawn("bomb", garden_tile(4, 1));
    stage.spawn("bomb", garden_tile(5, 2));
    const CreatureId sheltered = stage.spawn("bomb", garden_tile(7, 1));
    stage.run(110);
    EXPECT_THAT(stage.ticks_of(Event::Type::state, "blast"), testing::ElementsAre(150, 151, 151));
    EXPECT_EQ(stage[sheltered].state, "fuse");
    EXPECT_EQ(stage.count("crate"), 1);
    EXPECT_EQ(stage[stage.first("hero")].health, 2);
}

TEST(Bomber, FlamesAreDrawnOnTheTilesThatTheBlastReaches) {
    Stage stage = garden({"#######", "#..o..#", "#.....#", "#.....#", "#.....#", "#....@#", "#######"});
    stage.run(60);
    const Image before = screenshot(stage.world);
    stage.spawn("bomb", garden_tile(3, 2));
    stage.run(162);
    const Image after = screenshot(stage.world);
    std::string burning;
    for (int y = 1; y <= 4; ++y, burning += '/') {
        for (int x = 1; x <= 5; ++x) {
            const Vec2 at = garden_tile(x, y) - stage.world.camera();
            const Color was = before.at(at.x.floor(), at.y.floor()), is = after.at(at.x.floor(), at.y.floor());
            burning += is.r > 230 && was.r <= 230 ? '*' : '.';
        }
    }
    EXPECT_EQ(burning, "...../*****/..*../..*../");
}

TEST(Bomber, TheStalkerRunsFromABlastThatKillsAWanderer) {
    for (const auto& [ghost, survives] : {std::pair("s", true), {"g", false}}) {
        Stage stage = garden({"#####", std::string("#.") + ghost + "##", "##.##", "#####", "##@##", "#####"});
        const CreatureId id = stage.world.creatures().front();
        stage.spawn("bomb", garden_tile(1, 1));
        stage.run(135);
        stage.world.creature(id).place(garden_tile(2, 1));
        stage.run(50);
        EXPECT_EQ(stage[id].health > 0, survives) << ghost;
    }
}

TEST(Bomber, OnlyTheDrifterGetsThroughCrates) {
    for (const auto& [ghost, hurts] : {std::pair("d", true), {"s", false}, {"g", false}}) {
        Stage stage = garden({"#######", std::string("#@xx.") + ghost + "#", "#######"});
        const CreatureId hero = stage.first("hero");
        stage.run(330);
        EXPECT_EQ(!stage.ticks_of(Event::Type::hit, "", hero).empty(), hurts) << ghost;
    }
}

TEST(Bomber, TheSecondPlayerHasItsOwnKeysAndCanLoseABattle) {
    Stage stage(bomber(), {.title = true});
    stage.press(Action::down);
    stage.press(Action::confirm);
    ASSERT_EQ(stage.world.level(), 3);
    const Vec2 start = stage[stage.first("hero")].position;
    for (int bomb = 0; bomb < 2; ++bomb) {
        stage.input.players[1].press(Action::attack);
        stage.input.players[1].release(Action::attack);
        stage.run(260);
    }
    EXPECT_EQ(stage[stage.first("hero")].position, start);
    EXPECT_EQ(stage.world.screen(), "round");
    EXPECT_EQ(stage.number("blue"), 1);
    EXPECT_EQ(stage.number("red"), 0);
    stage.press(Action::confirm);
    EXPECT_EQ(stage[stage.first("rival")].health, 2);
}

}  // namespace
}  // namespace bestiary::test
