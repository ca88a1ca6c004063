#include "host/rebinding.h"

#include <algorithm>

#include <fmt/core.h>

#include "language/tables/key_labels.h"

namespace bestiary::host {
namespace {

using BindingList = std::vector<ButtonBinding>;

// Returns the name of the setting for a binding's action, player and device.
std::string setting_name(const ButtonBinding& binding, const Game& game) {
    return fmt::format("controls.{}{}.{}", binding.player > 0 ? fmt::format("p{}.", *binding.player + 1) : "",
                       game.controls.actions[static_cast<std::size_t>(binding.action)],
                       is_on_pad(binding.button) ? "pad" : "key");
}

// Whether two bindings are for one action of one player, on the same device.
bool are_alternatives(const ButtonBinding& a, const ButtonBinding& b) {
    return a.action == b.action && a.player == b.player && is_on_pad(a.button) == is_on_pad(b.button);
}

// Whether one press would set off both. The players share the keyboard, but each has a gamepad.
bool clash(const ButtonBinding& a, const ButtonBinding& b) {
    return a.button == b.button && (!is_on_pad(a.button) || a.player == b.player) && !are_alternatives(a, b);
}

bool is_only_one(const ButtonBinding& binding, const BindingList& all) {
    return std::count_if(all.begin(), all.end(), [&](const auto& one) { return are_alternatives(one, binding); }) == 1;
}

// Returns the valid choices among the settings. A choice for an action that the game no longer has is ignored.
BindingList choices_in(const Kept& settings, const Game& game) {
    BindingList choices;
    for (const auto& [name, value] : settings) {
        const auto button = static_cast<Button>(std::clamp<std::int64_t>(value.raw / Number::one, 0, UINT16_MAX));
        if (!name.starts_with("controls.") || !can_be_chosen(button)) continue;
        for (int player = 0; player < game.players; ++player) {
            for (std::size_t action = 0; action < game.controls.actions.size(); ++action) {
                const ButtonBinding choice{button, static_cast<Action>(action), player};
                if (setting_name(choice, game) == name) choices.push_back(choice);
            }
        }
    }
    return choices;
}

// Returns the choices, and then those of the game's own bindings that they leave in force.
BindingList bindings_with(const BindingList& choices, const Game& game, const KeyboardLayout& layout) {
    const KeyPositions keys(game.controls, layout);
    BindingList all = choices;
    for (const ButtonBinding& own : game.controls.buttons) {
        // A gamepad's binding that names no player is every player's.
        const int copies = is_on_pad(own.button) && !own.player ? game.players : 1;
        for (int copy = 0; copy < copies; ++copy) {
            const ButtonBinding binding{keys.position_of(own.button), own.action, own.player.value_or(copy)};
            const auto replaces = [&](const ButtonBinding& choice) { return are_alternatives(choice, binding); };
            if (is_fixed(own.button) || std::none_of(choices.begin(), choices.end(), replaces)) all.push_back(binding);
        }
    }
    for (auto own = all.begin() + std::ssize(choices); own != all.end();) {
        const auto takes = [&](const ButtonBinding& choice) { return clash(choice, *own); };
        own = std::any_of(choices.begin(), choices.end(), takes) && !is_only_one(*own, all) ? all.erase(own) : own + 1;
    }
    return all;
}

}  // namespace

bool can_be_chosen(Button button) { return !is_fixed(button) && !core::name_of(button).empty(); }

std::optional<detail::ReboundControls> rebound_controls(const Kept& settings, const Game& game,
                                                        const KeyboardLayout& layout) {
    const BindingList choices = choices_in(settings, game);
    // Without the prompt, the player would have no way to undo a choice.
    if (choices.empty() || !game.interface.rebind_prompt) return std::nullopt;
    detail::ReboundControls rebound{game.controls, game.interface.key_hints};
    rebound.controls.buttons = bindings_with(choices, game, layout);
    for (KeyHint& hint : rebound.key_hints) {
        // `select` and `choose` name the keys that always work in menus.
        if (hint.control.kind < NamedControl::Kind::select) language::label_key_hint(hint, rebound.controls, game);
    }
    return rebound;
}

void choose_binding(Kept& settings, const ButtonBinding& choice, const Game& game, const KeyboardLayout& layout) {
    const BindingList choices = choices_in(settings, game), all = bindings_with(choices, game, layout);
    const auto old = std::find_if(all.begin(), all.end(), [&](const ButtonBinding& binding) {
        return are_alternatives(binding, choice) && !is_fixed(binding.button);
    });
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (clash(all[i], choice) && (i < choices.size() || is_only_one(all[i], all)))
            settings[setting_name(all[i], game)] = old != all.end() ? static_cast<int>(old->button) : 0;
    }
    settings[setting_name(choice, game)] = static_cast<int>(choice.button);
}

void reset_bindings(Kept& settings) {
    for (auto& [name, value] : settings) {
        if (name.starts_with("controls.")) value = 0;
    }
}

}  // namespace bestiary::host
