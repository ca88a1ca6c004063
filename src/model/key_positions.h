// Decides which physical key a binding means on the player's keyboard layout.
//
// A game names keys as they are on a US keyboard. Keys for movement, and the keys of players 2 to 4, are chosen for
// where they lie, so they keep their position: WASD is ZQSD on a French keyboard. Any other letter is usually chosen
// for what it stands for, as M is for a map, so it moves to the key with that letter, unless the game already uses that
// key.
#pragma once

#include <bestiary/devices.h>

#include "model/game.h"

namespace bestiary::detail {

// What takes the place of a game's controls and key hints once the player has rebound something. Each binding names its
// player and a physical key. It is in the namespace `detail` because the public struct DevicesInUse refers to it.
struct ReboundControls {
    Controls controls;
    std::vector<KeyHint> key_hints;
};

}  // namespace bestiary::detail

namespace bestiary::model {

inline const Controls& controls_in_use(const Game& game, const DevicesInUse& devices) {
    return devices.rebound != nullptr ? devices.rebound->controls : game.controls;
}

class KeyPositions {
public:
    // `layout` must outlive this object.
    KeyPositions(const Controls& controls, const KeyboardLayout& layout);

    // Returns the physical key for a key that the game has bound. Any other button is returned as it is.
    Button position_of(Button bound) const { return is_letter_key(bound) ? positions_[letter_index(bound)] : bound; }
    // Tells whether pressing the physical key or button `pressed` counts as pressing `bound`.
    bool triggers(Button pressed, Button bound) const;

private:
    static std::size_t letter_index(Button key) {
        return static_cast<std::size_t>(key) - static_cast<std::size_t>(Button::first_letter);
    }

    const KeyboardLayout& layout_;
    std::array<Button, letter_keys> positions_{};  // For each of the letters A to Z.
};

}  // namespace bestiary::model
