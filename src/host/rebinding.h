// Lets the player change a game's bindings. The world only asks for that, with the event `rebind`. It never learns
// which key was chosen, since its input is made of actions.
//
// A choice is stored under the action's name, so that it outlasts an update of the game. The value is the Button:
// "controls.jump.key" is 14 for the key K, and "controls.p2.jump.pad" is the second player's gamepad button.
#pragma once

#include <optional>

#include <bestiary/world.h>

#include "host/layer.h"
#include "model/key_positions.h"

namespace bestiary::host {

// Escape and Start cancel the prompt, and always do what the game has bound them to.
constexpr bool is_fixed(Button button) { return button == Button::escape || button == Button::pad_start; }
// Whether a player can choose this button for an action.
bool can_be_chosen(Button button);

// Returns the game's controls with the player's choices in `settings` applied, or nothing if there are none. An action
// that has a choice has only that button on that device. The button is taken from any other action that has another.
std::optional<detail::ReboundControls> rebound_controls(const Kept& settings, const Game& game,
                                                        const KeyboardLayout& layout);

// Records a choice, which must name its player. An action that would be left with no button gets the old one of the
// chosen action.
void choose_binding(Kept& settings, const ButtonBinding& choice, const Game& game, const KeyboardLayout& layout);

// Sets every choice to 0, which stands for the game's own binding.
void reset_bindings(Kept& settings);

}  // namespace bestiary::host
