// Plays the games of docs/cookbook.md as a person would.
#include <filesystem>
#include <fstream>
#include <set>

#include "sim/ui/layout.h"
#include "support/stage.h"

namespace bestiary::test {

using namespace sim;

namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;

const fs::path cookbook = SOURCE_DIR "/examples/cookbook";

Content recipe(const char* name) {
    const Result<Content> content = open_game(cookbook / name);
    if (!content.problems().empty()) throw std::runtime_error(messages(content.problems()));
    return *content;
}

std::string text_of(const fs::path& path) {
    std::ifstream file(path);
    return {std::istreambuf_iterator<char>(file), {}};
}

TEST(Cookbook, ThePageShowsEveryFileAsItIs) {
    const std::string page = text_of(SOURCE_DIR "/docs/cookbook.md");
    int files = 0;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(cookbook)) {
        if (!entry.is_regular_file() || entry.path().parent_path().filename() == "tests") continue;
        EXPECT_THAT(page, testing::HasSubstr(text_of(entry))) << entry;
        ++files;
    }
    EXPECT_GE(files, 14 * 2);
}

TEST(Cookbook, BombsSetEachOtherOffAndStopAtCrates) {
    Stage stage(recipe("bombs"));
    const CreatureId hero = stage.first("hero");
    const int crates = stage.count("crate");
    stage.press(Action::attack);
    stage.hold(Action::right, 22);
    stage.run(30);
    stage.press(Action::attack);
    EXPECT_EQ(stage[stage.first("bomb")].position, (Vec2{24, 24}));
    stage.press(Action::attack);
    EXPECT_EQ(stage.count("bomb"), 2) << "it has only two";

    stage.hold(Action::down, 22);
    stage.hold(Action::up, 30);
    EXPECT_EQ(stage[hero].position.y, 36) << "once it is clear of a bomb, the bomb is solid";
    stage.hold(Action::down, 14);
    stage.hold(Action::left, 11);
    stage.run_to(220);
    const std::vector<int> blasts = stage.ticks_of(Event::Type::state, "blast");
    ASSERT_EQ(blasts.size(), 2);
    EXPECT_EQ(blasts[1], blasts[0] + 1) << "the second goes off long before its own fuse ends";
    EXPECT_EQ(stage.count("crate"), crates - 1);
    EXPECT_EQ(stage[hero].health, 5);
}

TEST(Cookbook, UpgradesMakeMoreAndLongerBombs) {
    Stage stage(recipe("bombs"));
    const CreatureId hero = stage.first("hero");
    for (int i = 0; i < 12; ++i) stage.spawn("upgrade", stage[hero].position);
    stage.run(2);
    EXPECT_EQ(stage.number("bombs", hero) + stage.number("range", hero), 2 + 2 + 12);
    EXPECT_GT(stage.number("bombs", hero), 2);
    ASSERT_GT(stage.number("range", hero), 2);
    stage.press(Action::attack);
    EXPECT_EQ(stage.number("range", stage.first("bomb")), stage.number("range", hero));
    stage.run(160);
    EXPECT_EQ(stage[hero].health, 4) << "its own bomb hurts it";
}

std::set<int> choices_of(const Stage& stage) {
    std::set<int> choices;
    const Simulation& sim = simulation_of(stage.world);
    for (const Placed& placed : lay_out_screen(sim, sim.screens.back())) choices.insert(placed.choice);
    choices.erase(-1);
    return choices;
}

TEST(Cookbook, ThreeUpgradesAreOfferedAtRandom) {
    const Content content = recipe("upgrades");
    std::set<std::set<int>> offers;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        Stage stage(content, {.seed = seed});
        const CreatureId hero = stage.first("hero");
        if (seed % 2 == 1) stage.world.game().set("swift", 2);
        for (int i = 0; i < 3; ++i) stage.spawn("gem", stage[hero].position);
        stage.run(2);
        ASSERT_EQ(stage.world.screen(), "upgrade");
        const std::set<int> offer = choices_of(stage);
        ASSERT_EQ(offer.size(), 3);
        EXPECT_FALSE(seed % 2 == 1 && offer.contains(0)) << "Swift is used up";
        offers.insert(offer);
        stage.press(Action::confirm);
        EXPECT_EQ(stage.world.screen(), "");
        EXPECT_EQ(stage.world.creature(hero).get("body.speed"), Number(offer.contains(0) ? 120 : 90));
    }
    EXPECT_EQ(offers.size(), 10) << "every three of the five";
}

TEST(Cookbook, ATapWalksAndTheHeroAttacksOnItsWay) {
    Stage stage(recipe("tap"));
    const CreatureId hero = stage.first("hero"), weed = stage.spawn("weed", {220, 90});
    stage.player().tap({260, 90});
    stage.run(110);
    EXPECT_FALSE(stage.world.alive(weed));
    EXPECT_EQ(stage.ticks_of(Event::Type::state, "walk", hero).size(), 2);
    EXPECT_EQ(stage[hero].position, (Vec2{260, 90}));
}

TEST(Cookbook, TitleThenPauseThenGameOver) {
    Stage stage(recipe("screens"), {.title = true, .kept = {{"best", 1}}});
    stage.run(300);
    EXPECT_EQ(stage.world.screen(), "title");
    EXPECT_EQ(stage.count("chaser"), 0);
    stage.press(Action::confirm);
    stage.run(130);
    stage.press(Action::pause);
    stage.run(300);
    EXPECT_EQ(stage.world.screen(), "pause");
    EXPECT_EQ(stage.number("score"), 2);
    stage.press(Action::pause);
    stage.run(1500);
    ASSERT_EQ(stage.world.screen(), "game_over");
    const Number lasted = stage.number("score");
    EXPECT_GT(lasted, 4);
    stage.press(Action::confirm);
    EXPECT_EQ(stage[stage.first("hero")].health, 5);
    EXPECT_EQ(stage.number("score"), 0);
    EXPECT_EQ(stage.world.kept().at("best"), lasted);

    stage.press(Action::pause);
    for (const Action action : {Action::up, Action::confirm, Action::down, Action::confirm}) stage.press(action);
    EXPECT_EQ(stage.world.screen(), "title");
}

TEST(Cookbook, TheBossRoarsOnceAtHalfHealth) {
    Stage stage(recipe("boss"));
    stage.run();
    Creature hero = stage.world.creature(stage.first("hero")), boss = stage.world.creature(stage.first("boss"));
    const Creature minion = stage.world.creature(stage.first("minion"));
    while (boss.state() != "roar" && stage.world.tick() < 3000) {
        hero.set("health", 5);
        hero.place(boss.position() - Vec2{22, 0});
        hero.face(boss.position());
        stage.press(Action::attack);
    }
    EXPECT_EQ(boss.health(), 5);
    EXPECT_EQ(boss.get("body.speed"), Number(60));
    EXPECT_EQ(stage.ticks_of(Event::Type::spawn, "shot").size(), 12);
    const Creature late = minion.alive() ? minion : stage.world.creature(stage.first("minion"));
    stage.run(5);
    EXPECT_TRUE(!late.alive() || late.get("body.speed") == Number(70));
    while (boss.alive() && stage.world.tick() < 6000) {
        hero.set("health", 5);
        hero.place(boss.position() - Vec2{22, 0});
        hero.face(boss.position());
        stage.press(Action::attack);
    }
    EXPECT_EQ(stage.ticks_of(Event::Type::state, "roar").size(), 1);
    EXPECT_EQ(stage.world.screen(), "win");
}

TEST(Cookbook, TheDoorOpensOnlyForAKey) {
    Stage stage(recipe("door"));
    const CreatureId hero = stage.first("hero"), door = stage.first("door");
    stage.hold(Action::right, 120);
    EXPECT_EQ(stage[hero].position.x, 154);
    EXPECT_EQ(stage[door].state, "shut");
    stage.hold(Action::left, 76);
    stage.hold(Action::down, 20);
    stage.hold(Action::up, 20);
    EXPECT_EQ(stage.number("keys", hero), 1);
    stage.hold(Action::right, 130);
    EXPECT_EQ(stage[door].state, "open");
    EXPECT_EQ(stage.number("keys", hero), 0);
    EXPECT_EQ(stage.world.screen(), "win");
}

TEST(Cookbook, WeaponsAreSwitchedAndUsedWithoutBreakingStride) {
    Stage stage(recipe("weapons"));
    const CreatureId hero = stage.first("hero");
    stage.run(2);
    const CreatureId sword = stage.first("sword"), bow = stage.first("bow");
    const CreatureId near = stage.spawn("wanderer", {185, 90}), far = stage.spawn("wanderer", {300, 90});
    stage.player().press(Action::right);
    stage.press(Action::attack);
    stage.run(14);
    EXPECT_EQ(stage[near].health, 2);
    stage.press(stage.world.content().action("switch").or_exit());
    EXPECT_THAT((std::array{stage[sword].state, stage[bow].state}), ElementsAre("stowed", "ready"));
    stage.world.creature(near).go("gone");
    stage.press(Action::attack);
    EXPECT_EQ(stage[hero].position.x, Fixed(160) + Fixed(1.5) * static_cast<int>(stage.world.tick() - 2));
    EXPECT_EQ(stage[bow].position, stage[hero].position + (Vec2{9, 0}));
    stage.run(40);
    EXPECT_EQ(stage[far].health, 2);
}

}  // namespace
}  // namespace bestiary::test
