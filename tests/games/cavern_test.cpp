#include <set>

#include <bestiary/reachable.h>
#include <bestiary/recording.h>

#include "support/stage.h"

namespace bestiary::test {
namespace {

const Content& cavern() {
    static const Content content = open_game(SOURCE_DIR "/games/cavern").or_exit();
    return content;
}

TEST(Cavern, ARecordedRunFinishesEachLevel) {
    Recording recording = Recording::open(SOURCE_DIR "/tests/games/cavern.recording").or_exit();
    World world = recording.start(cavern()).or_exit();
    EXPECT_EQ(world.screen(), "title");
    std::set<int> levels;
    std::set<std::string_view> states;
    while (const std::optional<Input> input = recording.next()) {
        world.step(*input);
        ASSERT_TRUE(recording.verify(world)) << "tick " << world.tick();
        levels.insert(world.level());
        for (const Event& event : world.events()) {
            if (event.type == Event::Type::state) states.insert(event.name);
        }
    }
    EXPECT_EQ(world.screen(), "win");
    EXPECT_THAT(levels, testing::ElementsAre(0, 1, 2));
    EXPECT_THAT(states, testing::IsSupersetOf({"lit", "roar", "slam", "die"}));
    EXPECT_GT(world.kept().at("best"), 30);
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
