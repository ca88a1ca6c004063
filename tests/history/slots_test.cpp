// Tests the actions `save`, `load` and `delete_save` in a world with no storage, and with snapshots, the timeline and
// hot reload.
#include <bestiary/save.h>
#include <bestiary/tools/timeline.h>

#include "support/purse.h"

namespace bestiary::test {
namespace {

using enum Action;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* slot_summary = R"toml(
    vars.has = false
    vars.where = 0
    vars.since = 0
    do = ["has = has_save(slot); where = saved_level(slot); since = saved_time(slot)"]
)toml";

void tap_each(Stage& stage, std::initializer_list<Action> actions) {
    for (const Action action : actions) {
        stage.press(action);
        stage.run();
    }
}

bool has_save(const Stage& stage) { return std::get<bool>(stage.variable("has").value); }

TEST(Slots, ALoadBringsBackTheWorldButNotKeptValuesOrTheTick) {
    Stage stage(purse());
    stage.world.game().set("slot", 3);
    tap_each(stage, {right, jump, right, up, left});
    stage.world.game().set("sound_volume", 10);
    tap_each(stage, {attack});
    EXPECT_EQ(stage.number("gold"), 1);
    EXPECT_EQ(stage.world.level(), 0);
    EXPECT_EQ(stage[stage.first("hero")].health, 1);
    EXPECT_EQ(stage.number("best"), 2);
    EXPECT_EQ(stage.world.game().get("sound_volume"), 10);
    EXPECT_EQ(stage.world.tick(), 12);
    EXPECT_THAT(stage.ticks_of(Event::Type::save), ElementsAre(3));
    EXPECT_THAT(stage.ticks_of(Event::Type::load), ElementsAre(11));
}

TEST(Slots, EachTellsItsLevelAndPlayTimeUntilItIsDeleted) {
    Stage stage(purse(slot_summary));
    stage.world.game().set("slot", 15);
    tap_each(stage, {up, Action::pause});
    stage.run(100);
    tap_each(stage, {Action::pause});
    EXPECT_FALSE(has_save(stage));
    stage.run(55);
    tap_each(stage, {jump, up});
    EXPECT_TRUE(has_save(stage));
    EXPECT_EQ(stage.number("where"), 1);
    EXPECT_EQ(stage.number("since"), 1);
    tap_each(stage, {down, attack});
    EXPECT_FALSE(has_save(stage));
    EXPECT_EQ(stage.world.level(), 2);
}

TEST(Slots, ARoomIsSavedAsThePlayerWalksInAndIsNamedByItsTitle) {
    Stage stage(Draft()
                    .file("a.txt", "....\n..@.\n....\n")
                    .file("b.txt", "....\n....\n....\n")
                    .creature("hero", "like = 'player'")
                    .game(R"toml(
        tile = 16
        legend."@" = "hero"
        levels = [{ map = "a.txt", at = [0, 0] }, { map = "b.txt", at = [64, 0], title = "The well" }]
        vars.is_at_well = false
        do = ["is_at_well = has_save and saved_place == 'The well'"]
        on.press.confirm = ["load"])toml"));
    stage.player().press(right);
    while (stage.world.level() == 0 && stage.world.tick() < 200) stage.run();
    const Vec2 entrance = stage[stage.first("hero")].position;
    stage.run(10);
    EXPECT_TRUE(std::get<bool>(stage.variable("is_at_well").value));
    EXPECT_NE(stage[stage.first("hero")].position, entrance);
    stage.press(confirm);
    EXPECT_EQ(stage[stage.first("hero")].position, entrance);
}

TEST(Slots, ALevelIsSavedAsItBeginsUnlessAutosaveIsOff) {
    for (const bool is_on : {true, false}) {
        Stage stage(purse(is_on ? "" : "autosave = false"));
        tap_each(stage, {right, up, right, attack});
        EXPECT_EQ(stage.number("gold"), is_on ? 1 : 2);
    }
}

TEST(Slots, ARetryDoesNotReplaceASavePoint) {
    Stage stage(purse("on.press.confirm = ['retry']"));
    tap_each(stage, {up, right, jump, confirm, attack});
    EXPECT_EQ(stage.number("gold"), 1);
}

TEST(Slots, NothingIsSavedBehindTheTitle) {
    Stage stage(purse("on.level = ['save']"), {.title = true});
    stage.run(5);
    EXPECT_THAT(stage.ticks_of(Event::Type::save), testing::IsEmpty());
    tap_each(stage, {confirm});
    EXPECT_EQ(stage.world.screen(), "");
    EXPECT_THAT(stage.ticks_of(Event::Type::load), testing::IsEmpty());
}

TEST(Slots, ALoadClosesThePauseMenuAndNoOtherScreen) {
    Stage stage(purse(R"toml(
        on.press.confirm = ["open(shop)"]
        screens.shop = { show = [{ text = "Shop" }], on.press.pause = ["open(pause)"] }
        screens.pause.menu = [{ text = "Save and load", do = ["save; load"] }])toml"));
    tap_each(stage, {confirm, Action::pause});
    EXPECT_EQ(stage.world.screen(), "pause");
    tap_each(stage, {confirm});
    EXPECT_EQ(stage.world.screen(), "shop");
}

TEST(Slots, ASlotThatDoesNotExistIsReported) {
    EXPECT_THAT(purse("enter = ['save(16)']").errors(), HasSubstr("numbered from 0 to 15"));
    Stage stage(purse(slot_summary));
    stage.world.game().set("slot", -1);
    tap_each(stage, {jump});
    EXPECT_THAT(stage.ticks_of(Event::Type::overload, "save slots"), ElementsAre(1));
    EXPECT_FALSE(has_save(stage));
}

TEST(Slots, AGameMayUseTheWordsAsItsOwnNames) {
    Stage stage(Draft().game(R"toml(
        vars = { has_save = true, play_time = 4, autosaving = 0 }
        define = { load = ["play_time += 1"], save = ["load"] }
        on.press.jump = ["save"])toml"),
                {.title = true});
    tap_each(stage, {confirm, jump});
    EXPECT_EQ(stage.number("play_time"), 5);
}

TEST(Slots, ASaveFollowsAHotReload) {
    Stage stage(purse());
    tap_each(stage, {right, jump, right});
    change_content(stage.world, purse("vars.added = 7").creature("ant", "health = 2").content());
    tap_each(stage, {attack});
    EXPECT_EQ(stage.number("gold"), 1);
    EXPECT_EQ(stage.number("added"), 7);
    EXPECT_EQ(stage.count("hero"), 1);
}

TEST(Slots, TheTimelineRunsThroughSavesAndLoads) {
    World world(purse(slot_summary).content());
    Timeline timeline(world);
    std::vector<std::uint64_t> hashes{world.hash()};
    for (const Action action : {right, attack, jump, right, up, right, attack, down, right, attack, jump, attack}) {
        for (int tick = 0; tick < 13; ++tick) {
            Input input;
            if (tick == 0) input.players[0].press(action);
            world.step(input);
            timeline.add(input);
            hashes.push_back(world.hash());
        }
    }
    for (std::int64_t tick = timeline.last(); tick >= 0; tick -= 5) {
        timeline.seek(tick);
        ASSERT_EQ(world.hash(), hashes[static_cast<std::size_t>(tick)]) << tick;
    }
}

}  // namespace
}  // namespace bestiary::test
