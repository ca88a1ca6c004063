// Tests the key `ask`, which makes a choice wait for the player's Yes.
#include <bestiary/save.h>

#include "support/stage.h"

namespace bestiary::test {
namespace {

using enum Action;

void press_each(Stage& stage, std::initializer_list<Action> actions) {
    for (const Action action : actions) {
        stage.press(action);
        stage.run();
    }
}

Draft shop(const std::string& more = "") {
    return Draft().game(R"toml(
        vars = { coins = 9 }
        on.press.up = ["open(shop)"]
        screens.shop.menu = [{ text = "Buy", ask = "Spend 5 of {coins}?", when = "coins >= 5", do = ["coins -= 5; close"] }]
        )toml" + more);
}

TEST(Questions, TheStockRestartAndQuitDoNothingUntilYes) {
    Stage stage(Draft().game("vars.score = 0\non.press.left = ['score = 7']"));
    press_each(stage, {left, Action::pause, down, confirm, confirm, down, confirm, Action::pause});
    EXPECT_EQ(stage.world.screen(), "pause");
    EXPECT_EQ(stage.number("score"), 7);
    EXPECT_THAT(stage.ticks_of(Event::Type::quit), testing::IsEmpty());
    press_each(stage, {up, confirm, down, confirm});
    EXPECT_EQ(stage.world.screen(), "");
    EXPECT_EQ(stage.number("score"), 0);
}

TEST(Questions, YesRunsTheRulesAsTheAskingScreenWould) {
    Stage stage(shop());
    press_each(stage, {up, confirm});
    EXPECT_EQ(stage.world.screen(), "shop.menu.0.ask");
    EXPECT_EQ(stage.number("coins"), 9);
    press_each(stage, {down, confirm});
    EXPECT_EQ(stage.number("coins"), 4);
    EXPECT_EQ(stage.world.screen(), "");
}

TEST(Questions, YesGoesAwayIfTheChoiceDoes) {
    Stage stage(shop("screens.shop.pauses = false\ndo = ['coins = 1 if screen == shop and clock > 0.5']"));
    press_each(stage, {up, confirm, down});
    stage.run(60);
    press_each(stage, {confirm});
    EXPECT_EQ(stage.number("coins"), 1);
    EXPECT_EQ(stage.world.screen(), "shop");
}

TEST(Questions, AnOpenOneSurvivesASaveIntoAnEditedGame) {
    Stage stage(shop()), edited(shop("screens.extra.show = [{ text = 'New' }]"));
    press_each(stage, {up, confirm, down});
    load_save(edited.world, make_save(stage.world)).or_exit();
    press_each(edited, {confirm});
    EXPECT_EQ(edited.number("coins"), 4);
}

TEST(Questions, AButtonOfTheHudCanAsk) {
    Stage stage(Draft().game("vars.score = 0\nhud = [{ text = 'Cheat', ask = 'Sure?', do = ['score = 9'] }]"));
    stage.player().tap({12, 12});
    stage.run();
    EXPECT_EQ(stage.number("score"), 0);
    press_each(stage, {down, confirm});
    EXPECT_EQ(stage.number("score"), 9);
}

TEST(Questions, MistakesAreReported) {
    EXPECT_THAT(Draft().game("\nhud = [{ text = 'A', ask = 'B' }]").errors(),
                testing::StartsWith("game.toml:2: a Yes to this question would do nothing"));
    EXPECT_THAT(Draft().game("hud = [{ text = 'A', ask = true, do = ['quit'] }]").errors(),
                testing::HasSubstr("\"ask\""));
}

}  // namespace
}  // namespace bestiary::test
