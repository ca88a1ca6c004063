// From what the devices do to the next tick's Input, by the game's bindings.
#pragma once

#include <map>
#include <set>
#include <utility>

#include "host/viewport.h"
#include "model/game.h"
#include "platform/window.h"

namespace bestiary::host {

bool binds_mouse(const Game& game);

class Bindings {
public:
    void handle(const WindowEvent& event, const Game& game, const Viewport& viewport);
    // Presses and releases it for the first player.
    void strike(Action action);
    // Whether the mouse is to turn the view, and so gives no taps.
    bool has_mouse = false;

    // The actions that any player has pressed since the last `take`, and whether one has tapped.
    std::uint32_t pressed() const;
    bool has_tap() const { return input_.players[0].tapped != 0; }
    // A press is kept until this is called, however short it was.
    Input take(const Game& game);

private:
    void point(Point logical);
    void update_actions(const Game& game);
    void update_axes(const Game& game);

    // Each with the number of its gamepad.
    std::set<std::pair<Button, int>> down_;
    std::map<std::pair<Stick, int>, float> sticks_;
    float motion_ = 0;  // Of the mouse, and not yet taken.
    Input input_;
};

}  // namespace bestiary::host
