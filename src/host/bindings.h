// Turns keyboard, mouse, gamepad and touch events into each tick's Input, using the game's input bindings.
#pragma once

#include <map>
#include <optional>
#include <utility>

#include "host/layer.h"
#include "model/game.h"
#include "platform/window.h"

namespace bestiary::host {

// Whether the game binds mouse motion to an axis, as a first-person game does to turn the view.
bool binds_mouse(const Game& game);

// Tracks the state of the input devices, and accumulates the Input for the next tick.
class Bindings {
public:
    // What a press is for.
    enum class Purpose : std::uint8_t {
        play,
        menu,       // The keys that work menus keep the game's own bindings, so no choice can lock the player out.
        rebinding,  // It sets `captured`, and no action.
    };

    // `pointer` is the event's position in the game's logical pixels.
    void handle(const WindowEvent& event, const Game& game, Point pointer);
    // Presses and releases the action for the first player, as if its key had been tapped.
    void press_and_release(Action action);
    // True while the mouse is captured. Its motion then turns the view, and its clicks are not taps.
    bool is_mouse_captured = false;
    // `handle` updates which device each player is using. The caller keeps the keyboard's layout up to date.
    DevicesInUse devices;
    // What the presses that follow are for. A button that is held keeps its meaning until it is released.
    Purpose purpose = Purpose::play;
    std::optional<Button> captured;  // The button that was pressed for rebinding. The caller resets it.

    // Returns one bit for each action that any player has pressed since the last `take`.
    std::uint32_t pressed() const;
    bool has_tap() const { return input_.players[0].tapped != 0; }
    // Returns the input for the next tick. It includes every press since the last call, however short the press was.
    Input take(const Game& game);

private:
    std::size_t player_of(int pad, const Game& game) const;
    void note_device(const WindowEvent& event, const Game& game);
    void press(Button button, int pad, const Game& game);
    void update_trigger(const WindowEvent& event, const Game& game);
    void update_actions(const Game& game);
    void update_axes(const Game& game);
    void aim_with_pointer();
    void aim_with_sticks(const Game& game);

    // The buttons that are held and the positions of the sticks. The int in each key is the gamepad's number.
    std::map<std::pair<Button, int>, Purpose> down_;
    std::map<std::pair<Stick, int>, float> sticks_;
    std::array<float, 2> motion_{};  // The pixels of mouse motion along x and y that no tick has used yet.
    float wheel_ = 0;                // The notches of the mouse wheel that have not scrolled a menu yet.
    Device device_without_pad_ = Device::keyboard;  // The keyboard or the touch screen, whichever was used last.
    int first_pad_player_ = 0;  // It is 1 once the key `drop_in` has given the first gamepad to the second player.
    bool has_used_pad_ = false;
    Input input_;
};

}  // namespace bestiary::host
