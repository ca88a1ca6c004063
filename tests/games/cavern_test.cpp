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

int room(std::string_view name) { return cavern().level(name).or_exit(); }

TEST(Cavern, ARecordedRunBeatsBothBossesAndLightsTheLamp) {
    const Won won = replay_win("cavern", cavern());
    EXPECT_GE(won.levels.size(), 20U);
    EXPECT_THAT(won.states, testing::IsSupersetOf({"welcome", "wake", "roar", "die", "pulled", "relight", "lit"}));
    EXPECT_GT(won.kept.at("best"), 30);
}

TEST(Cavern, EveryCoinAndDoorCanBeReached) { EXPECT_EQ(messages(check_reachable(cavern())), ""); }

TEST(Cavern, TheLastLanternBringsTheHeroBackFromAnotherRoomWhoseBossHeals) {
    Stage stage(cavern(), {.level = room("perch")});
    const Vec2 lantern = stage[stage.first("checkpoint")].position;
    stage.world.creature(stage.first("hero")).place(lantern);
    stage.run(2);
    stage.hold(Action::left, 240);
    ASSERT_EQ(stage.world.level(), room("roost"));
    ASSERT_EQ(stage[stage.first("bars")].state, "shut");
    stage.world.creature(stage.first("moth")).set("health", 3);
    stage.world.creature(stage.first("hero")).set("health", 0);
    stage.run(150);
    ASSERT_EQ(stage.world.screen(), "game_over");
    stage.press(Action::confirm);
    stage.run(5);
    ASSERT_EQ(stage.world.level(), room("perch"));
    const CreatureView hero = stage[stage.first("hero")];
    EXPECT_EQ(hero.position, lantern);
    EXPECT_EQ(hero.health, 5);
    EXPECT_EQ(hero.state, "idle");

    stage.hold(Action::left, 120);
    ASSERT_EQ(stage.world.level(), room("roost"));
    EXPECT_EQ(stage[stage.first("moth")].health, 18);
    EXPECT_EQ(stage[stage.first("moth")].state, "idle");
}

TEST(Cavern, MabelSellsOnlyWhatTheHeroCanPayFor) {
    for (const int coins : {19, 25}) {
        Stage stage(cavern(), {.level = room("stall")});
        stage.world.game().set("coins", coins);
        stage.world.creature(stage.first("hero")).place(stage[stage.first("mabel")].position);
        stage.run(5);
        stage.press(cavern().action("talk").or_exit());
        for (int presses = 0; presses < 20 && stage.world.screen() != "shop"; ++presses) {
            stage.press(Action::confirm);
            stage.run(20);
        }
        ASSERT_EQ(stage.world.screen(), "shop");
        stage.press(Action::confirm);
        stage.run(2);
        EXPECT_EQ(stage.number("coins"), coins == 25 ? 5 : 19);
    }
}

TEST(Cavern, EachEnemyHurtsAHeroWhoStandsStill) {
    for (const char* kind : {"goblin", "slime", "bat", "shroom", "beetle", "mothling", "golem"}) {
        Stage stage(cavern(), {.level = room("anvil")});
        const CreatureId hero = stage.first("hero");
        stage.world.creature(hero).place({120, 128});
        stage.spawn(kind, stage[hero].position + Vec2{70, 0}, 180);
        stage.run(400);
        EXPECT_FALSE(stage.ticks_of(Event::Type::hit, "", hero).empty()) << kind;
    }
}

}  // namespace
}  // namespace bestiary::test
