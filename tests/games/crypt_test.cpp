#include <bestiary/bake.h>
#include <gmock/gmock.h>

#include "support/stage.h"
#include "won.h"

namespace bestiary::test {
namespace {

// Crypt's own creatures, in a level of the test's.
Stage vault(const std::string& rows) {
    return Stage(bestiary::bake({.folder = SOURCE_DIR "/games/crypt", .files = {{"levels/yard.txt", rows}}}).or_exit());
}

void press_named(Stage& stage, const char* action) { stage.press(stage.world.content().action(action).or_exit()); }

TEST(Crypt, ARecordedRunFinishesEachLevel) {
    const Won won = replay_win("crypt", open_game(SOURCE_DIR "/games/crypt").or_exit());
    EXPECT_THAT(won.levels, testing::ElementsAre(0, 1, 2));
    EXPECT_THAT(won.sounds,
                testing::IsSupersetOf({"chop", "pistol", "explosion", "unlock", "secret", "summon", "lich_die"}));
}

TEST(Crypt, Code9IsAnEnemyInTheMiddleOfAnEmptyTile) {
    Stage stage = vault("1 1 1 1 1 1\n1 8 0 9 0 1\n1 1 1 1 1 1");
    const CreatureId skeleton = stage.first("skeleton"), hero = stage.first("hero");
    EXPECT_EQ(stage[skeleton].position, (Vec2{3 * 64 + 32, 64 + 32}));
    EXPECT_EQ(stage[skeleton].health, 100);
    stage.run(20);
    EXPECT_EQ(stage[skeleton].target, hero);
    EXPECT_LT(stage[skeleton].position.x, 3 * 64 + 20);
    stage.world.creature(skeleton).set("health", 0);
    stage.hold(Action::up, 120);
    EXPECT_GT(stage[hero].position.x, 4 * 64);
}

TEST(Crypt, EachEnemySleepsBehindAWallUntilAShotWakesIt) {
    for (const std::string enemy : {"9", "h", "a"}) {
        Stage stage = vault("1111111\n18.1." + enemy + "1\n1..1..1\n1.....1\n1111111");
        const CreatureId hero = stage.first("hero");
        stage.run(200);
        EXPECT_THAT(stage.ticks_of(Event::Type::state, "chase"), testing::IsEmpty()) << enemy;
        stage.spawn("pistol_pickup", stage[hero].position);
        stage.run(5);
        stage.press(Action::attack);
        stage.run(400);
        EXPECT_LT(stage[hero].health, 100) << enemy;
        EXPECT_EQ(stage.number("bullets"), 9);
    }
}

TEST(Crypt, TheSwordIsShortThePistolInstantAndTheFireSlow) {
    const auto ticks_to_wound = [](const char* weapon) {
        Stage stage = vault("11111111111\n18......9.1\n11111111111");
        const CreatureId skeleton = stage.first("skeleton");
        for (const char* pickup : {"pistol_pickup", "staff_pickup"})
            stage.spawn(pickup, stage[stage.first("hero")].position);
        stage.run(3);
        press_named(stage, weapon);
        stage.run(3);
        stage.press(Action::attack);
        int ticks = 0;
        for (; ticks < 90 && stage[skeleton].health == 100; ++ticks) stage.run();
        return ticks;
    };
    EXPECT_EQ(ticks_to_wound("sword"), 90);
    EXPECT_LE(ticks_to_wound("pistol"), 2);
    EXPECT_THAT(ticks_to_wound("staff"), testing::AllOf(testing::Gt(30), testing::Lt(70)));
}

TEST(Crypt, ALockedDoorNeedsItsOwnKey) {
    Stage stage = vault("111111\n18gS.1\n111111");
    const CreatureId hero = stage.first("hero");
    stage.hold(Action::up, 120);
    EXPECT_LT(stage[hero].position.x, 3 * 64);
    stage.spawn("silver_key", stage[hero].position);
    stage.hold(Action::up, 90);
    EXPECT_GT(stage[hero].position.x, 4 * 64);
}

TEST(Crypt, TheEndlessModeGrowsHarderAndKeepsTheBestDepth) {
    Stage stage(open_game(SOURCE_DIR "/games/crypt").or_exit(), {.title = true});
    const auto choose = [&](Action action) {
        stage.run(100);
        stage.press(action);
        stage.run(3);
    };
    choose(Action::down);
    choose(Action::confirm);
    std::vector<int> monsters;
    for (int depth = 1; depth <= 5; ++depth) {
        ASSERT_EQ(stage.number("depth"), depth);
        monsters.push_back(stage.count("skeleton") + stage.count("hound") + stage.count("acolyte"));
        EXPECT_EQ(stage.count("lich"), depth == 5 ? 1 : 0);
        EXPECT_EQ(stage[stage.first("skeleton")].health, 90 + 10 * depth);
        if (depth == 5) break;
        stage.spawn("stairs", stage[stage.first("hero")].position);
        stage.run(40);
    }
    EXPECT_GT(monsters.back(), monsters.front());
    stage.world.creature(stage.first("hero")).set("health", 0);
    choose(Action::confirm);
    EXPECT_EQ(stage.number("depth"), 1);
    EXPECT_EQ(stage.world.kept().at("deepest"), 5);
}

}  // namespace
}  // namespace bestiary::test
