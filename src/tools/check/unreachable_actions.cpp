// Finds the input actions that a game's rules respond to, but that a player with only a gamepad or only a touch screen
// has no way to press.
#include <algorithm>

#include "language/keys/forms.h"
#include "language/problems.h"
#include "tools/check/level_check.h"

namespace bestiary::tools {
namespace {

// Returns the line of game.toml that has this key of this table. If the key is missing or inherited, it returns the
// first line.
Place line_of_key(const Game& game, std::string_view table, std::string_view key) {
    const Node* parent = game.package.game.find(table);
    const Node* node = parent != nullptr ? parent->find(key) : nullptr;
    return node != nullptr && !is_stock(node->place) ? line_of(*node) : Place{"game.toml", 1};
}

bool is_on_touch_screen(const Controls& controls, Action action) {
    return action == Action::pause || action == controls.touch_fire ||
           (action <= Action::down && controls.touch_move == TouchMove::arrows) ||
           std::ranges::count(controls.touch_buttons, action, &TouchButton::action) > 0;
}

}  // namespace

void check_actions_can_be_pressed(const Game& game, Problems& problems) {
    const Controls& controls = game.controls;
    for (std::size_t index = 0; index < controls.actions.size(); ++index) {
        const auto action = static_cast<Action>(index);
        const std::string& name = controls.actions[index];
        const std::uint32_t bit = PlayerInput::bit(action) & ~controls.optional_actions;
        const auto is_pad_button = [&](const ButtonBinding& each) {
            return each.action == action && is_on_pad(each.button);
        };
        if ((controls.used & bit) != 0 && std::ranges::none_of(controls.buttons, is_pad_button)) {
            add_warning(problems, line_of_key(game, "controls", name),
                        R"(a gamepad cannot press "{0}"; add a button such as "pad.y" to controls.{0}, or list it in )"
                        "optional_actions if the game can be played without it",
                        name);
        }
        if ((controls.used_in_play & bit) == 0 || is_on_touch_screen(controls, action)) continue;
        const bool is_direction = action <= Action::down;
        add_warning(
            problems, line_of_key(game, "touch", is_direction ? "move" : "buttons"),
            R"(a phone cannot press "{}"; {}, or list it in optional_actions if the game can be played without it)",
            name,
            is_direction ? R"(write touch.move = "arrows")"
                         : fmt::format(R"(add {{ action = "{}" }} to touch.buttons)", name));
    }
}

}  // namespace bestiary::tools
