#include <set>

#include <bestiary/recording.h>
#include <bestiary/tools/reachable.h>

#include "support/stage.h"
#include "won.h"

namespace bestiary::test {
namespace {

const Content& cavern() {
    static const Content content = open_game(SOURCE_DIR "/games/cavern").or_exit();
    return content;
}

TEST(Cavern, ARecordedRunFinishesEachLevel) {
    const Won won = replay_win("cavern", cavern());
    EXPECT_THAT(won.levels, testing::ElementsAre(0, 1, 2));
    EXPECT_THAT(won.states, testing::IsSupersetOf({"lit", "roar", "slam", "die"}));
    EXPECT_GT(won.kept.at("best"), 30);
}

TEST(Cavern, EveryCoinAndDoorCanBeReached) { EXPECT_EQ(messages(check_reachable(cavern())), ""); }

TEST(Cavern, LavaCostsAHeartAndTheLastLanternBringsTheHeroBack) {
    Stage stage(cavern(), {.level = 2});
    const CreatureId hero = stage.first("hero");
    stage.hold(Action::right, 110);
    stage.run(60);
    EXPECT_EQ(stage[hero].health, 4);
    EXPECT_TRUE(stage.world.creature(hero).grounded());

    const Vec2 lantern = stage[stage.first("checkpoint")].position;
    stage.world.creature(hero).place(lantern);
    stage.run(2);
    stage.world.creature(hero).place(lantern + Vec2{20, 0});
    stage.world.creature(hero).set("health", 0);
    stage.run(150);
    ASSERT_EQ(stage.world.screen(), "game_over");
    stage.press(Action::confirm);
    stage.run(5);
    EXPECT_EQ(stage[hero].position, lantern);
    EXPECT_EQ(stage[hero].health, 5);
    EXPECT_EQ(stage[hero].state, "idle");
}

TEST(Cavern, EachEnemyHurtsAHeroWhoStandsStill) {
    for (const char* kind : {"goblin", "slime", "bat", "shroom", "beetle", "golem"}) {
        Stage stage(cavern(), {.level = 2});
        const CreatureId hero = stage.first("hero");
        stage.spawn(kind, stage[hero].position + Vec2{70, 0}, 180);
        stage.run(400);
        EXPECT_FALSE(stage.ticks_of(Event::Type::hit, "", hero).empty()) << kind;
    }
}

}  // namespace
}  // namespace bestiary::test
