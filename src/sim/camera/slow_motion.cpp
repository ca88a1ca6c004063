#include "sim/camera/slow_motion.h"

#include <algorithm>

namespace bestiary::sim {
namespace {

constexpr std::size_t max_waiting_input = 16;

bool has_pause(const Input& input) {
    return std::any_of(input.players.begin(), input.players.end(),
                       [](const PlayerInput& one) { return (one.pressed & PlayerInput::bit(Action::pause)) != 0; });
}

// One Input has room for one press of each button and for one tap, so a second one has to wait for a later tick.
bool repeats_press(const Input& earlier, const Input& later) {
    for (std::size_t i = 0; i < later.players.size(); ++i) {
        const PlayerInput &a = earlier.players[i], &b = later.players[i];
        if (((a.pressed & b.pressed) | (a.tapped & b.tapped)) != 0) return true;
    }
    return false;
}

PlayerInput joined_input(const Controls& controls, const PlayerInput& earlier, PlayerInput later) {
    later.pressed |= earlier.pressed;
    later.released |= earlier.released;
    if (earlier.tapped != 0) later.tap(earlier.pointer);
    // A mouse reports how far it has moved, which adds up, and a stick reports where it is.
    for (std::size_t i = 0; i < later.axes.size(); ++i) {
        const auto is_motion = [&](const StickBinding& bound) {
            return bound.axis == static_cast<Axis>(i) && is_mouse_motion(bound.stick);
        };
        if (std::none_of(controls.sticks.begin(), controls.sticks.end(), is_motion)) continue;
        later.axes[i] = static_cast<std::int16_t>(
            std::clamp(earlier.axes[i] + later.axes[i], -PlayerInput::axis_full, PlayerInput::axis_full));
    }
    return later;
}

void store_input(Simulation& sim, const Input& input) {
    std::vector<Input>& waiting = sim.waiting_input;
    if (waiting.empty() || (repeats_press(waiting.back(), input) && waiting.size() < max_waiting_input))
        return waiting.push_back(input);
    for (std::size_t i = 0; i < input.players.size(); ++i)
        waiting.back().players[i] = joined_input(sim.game->controls, waiting.back().players[i], input.players[i]);
}

}  // namespace

void set_slow_motion(Simulation& sim, Number speed, Time length) {
    sim.globals.slow_motion.speed = std::clamp<Number>(speed, 0.01, 1);
    sim.globals.slow_motion.left = length;
}

std::optional<Input> input_if_due(Simulation& sim, const Input& input) {
    SlowMotion& slow = sim.globals.slow_motion;
    std::vector<Input>& waiting = sim.waiting_input;
    const bool has_limit = slow.left > Time{};
    if (slow.speed == 1 || (has_limit && slow.left <= one_tick)) {
        slow = {};
    } else if (has_limit) {
        slow.left.raw -= one_tick.raw;
    }
    if (slow.speed == 1 && waiting.empty()) return input;
    store_input(sim, input);
    // It is a rule of the game that opens the pause menu, so that press does not wait.
    slow.phase = std::any_of(waiting.begin(), waiting.end(), has_pause) ? 1 : slow.phase + slow.speed;
    if (slow.phase < 1) return std::nullopt;
    slow.phase -= 1;
    const Input oldest = waiting.front();
    waiting.erase(waiting.begin());
    return oldest;
}

void keep_pause(Simulation& sim, const Input& input) {
    if (!has_pause(input) || std::any_of(sim.waiting_input.begin(), sim.waiting_input.end(), has_pause)) return;
    Input pause;
    pause.players[0].pressed = PlayerInput::bit(Action::pause);
    store_input(sim, pause);
}

}  // namespace bestiary::sim
