// From what the devices do to the next tick's Input, by the game's bindings.
#pragma once

#include <map>
#include <set>
#include <utility>

#include "content/game.h"
#include "platform/window.h"
#include "player/viewport.h"

namespace bestiary {

class Bindings {
public:
    void handle(const WindowEvent& event, const Game& game, const Viewport& viewport);
    // Presses and releases it for the first player.
    void strike(Action action);
    // A press is kept until this is called, however short it was.
    Input take();

private:
    void point(Point logical);
    void update_actions(const Game& game);
    void update_axes(const Game& game);

    // Each with the number of its gamepad.
    std::set<std::pair<Button, int>> down_;
    std::map<std::pair<Stick, int>, float> sticks_;
    Input input_;
};

}  // namespace bestiary
