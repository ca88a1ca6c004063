// Tests which actions get a touch button, and the warnings about actions that some device cannot press.
#include <bestiary/tools/playable.h>

#include "model/game.h"
#include "support/stage.h"

namespace bestiary::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::StartsWith;

Draft with_hero(const std::string& keys, const std::string& hero = "") {
    return Draft()
        .level({"#####", "#.@.#", "#####"}, keys, "'@' = 'hero'")
        .creature("hero", "like = 'player'\n" + hero);
}

std::vector<std::string> touch_buttons(const Draft& draft) {
    const Content content = draft.content();
    std::vector<std::string> texts;
    for (const model::TouchButton& button : model::game_of(content).controls.touch_buttons)
        texts.push_back(button.text);
    return texts;
}

std::string warnings(const std::string& keys) { return messages(check_playable(with_hero(keys).content())); }

TEST(TouchButtons, InheritedRulesThatCannotRunGetNone) {
    // The inherited state `air` still attacks, but only a platformer is ever in it.
    const std::string only_walks = "states.idle.go = ['walk if steering']\nstates.walk.go = ['idle if not steering']";
    EXPECT_THAT(touch_buttons(with_hero("")), ElementsAre("attack"));
    EXPECT_THAT(touch_buttons(with_hero("", only_walks)), IsEmpty());
    EXPECT_THAT(touch_buttons(with_hero("view = 'side'", only_walks)), ElementsAre("jump", "attack"));
}

TEST(TouchButtons, EveryActionThatCanBePressedInPlayGetsOne) {
    const Draft draft = with_hero(R"toml(
        controls = { map = ["m"], turn_page = ["n"], sort = ["o"], first = ["1"], idle = ["i"] }
        optional_actions = ["first"]
        hud = [{ text = "{key(idle)}" }]
        on.press = { map = ["open(map)"], first = ["open(bag)"] }
        screens.map.on.press.turn_page = ["close"]
        screens.bag = { menu = [{ text = "Back", do = ["close"] }], on.press.sort = ["close"] })toml");
    EXPECT_THAT(touch_buttons(draft), ElementsAre("attack", "map", "turn_page"));
}

TEST(UnreachableActions, AGamepadOrAPhoneThatCannotPressOneIsAWarning) {
    const std::string rule = "on.press.map = ['shake(1)']\n", on_pad = "controls.map = ['m', 'pad.back']\n";
    EXPECT_EQ(warnings(rule + on_pad), "");
    EXPECT_THAT(warnings(rule + "controls.map = ['m']"),
                StartsWith(R"(game.toml:3: warning: a gamepad cannot press "map")"));
    EXPECT_THAT(warnings(rule + on_pad + "touch.buttons = [{ action = 'attack' }]"),
                StartsWith(R"(game.toml:4: warning: a phone cannot press "map"; add { action = "map" })"));
    EXPECT_THAT(warnings("on.press.up = ['shake(1)']\ntouch.move = 'stick'"),
                StartsWith(R"(game.toml:3: warning: a phone cannot press "up"; write touch.move)"));
    EXPECT_EQ(warnings(rule + "controls.map = ['m']\noptional_actions = ['map']"), "");
    EXPECT_THAT(with_hero("optional_actions = ['jmup']").errors(), testing::HasSubstr(R"(did you mean "jump"?)"));
}

}  // namespace
}  // namespace bestiary::test
