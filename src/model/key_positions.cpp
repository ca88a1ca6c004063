#include "model/key_positions.h"

#include <algorithm>

namespace bestiary::model {
namespace {

bool is_chosen_by_position(const ButtonBinding& binding) {
    return binding.player || binding.action <= Action::down || binding.action == Action::strafe_left ||
           binding.action == Action::strafe_right;
}

}  // namespace

KeyPositions::KeyPositions(const Controls& controls, const KeyboardLayout& layout) : layout_(layout) {
    const std::vector<ButtonBinding>& bindings = controls.buttons;
    for (int letter = 0; letter < letter_keys; ++letter) positions_[letter] = offset(Button::first_letter, letter);
    for (const ButtonBinding& binding : bindings) {
        if (!is_letter_key(binding.button)) continue;
        const std::size_t letter = letter_index(binding.button);
        const auto typed = std::find(layout.begin(), layout.end(), U'a' + letter);
        if (typed != layout.end()) positions_[letter] = static_cast<Button>(typed - layout.begin());
    }
    for (const ButtonBinding& binding : bindings) {
        if (is_letter_key(binding.button) && is_chosen_by_position(binding))
            positions_[letter_index(binding.button)] = binding.button;
    }
    // A letter whose key is taken stays at its US position, which may in turn be the key that another letter wanted.
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int letter = 0; letter < letter_keys; ++letter) {
            const Button own = offset(Button::first_letter, letter), wanted = positions_[letter];
            const auto holds_it = [&](const ButtonBinding& other) { return other.button == wanted; };
            if (wanted == own || position_of(wanted) != wanted) continue;
            if (std::none_of(bindings.begin(), bindings.end(), holds_it)) continue;
            positions_[letter] = own;
            has_changed = true;
        }
    }
}

bool KeyPositions::triggers(Button pressed, Button bound) const {
    if (pressed == position_of(bound)) return true;
    // Z is beside X on a US keyboard, but far from it on a German one. So the letter key in a moved letter's US
    // position works too, if no other letter has moved there.
    if (pressed != bound) return false;
    const char32_t typed = layout_[static_cast<std::size_t>(pressed)];
    return typed >= U'a' && typed <= U'z' && positions_[typed - U'a'] != pressed;
}

}  // namespace bestiary::model
