#include "host/bindings.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "model/key_positions.h"
#include "sim/ui/layout.h"

namespace bestiary::host {
namespace {

// SDL says that each axis of a stick can rest up to 8000 of 32768 from the centre, which is 0.244.
constexpr float dead_zone = 0.25F;
// A trigger's button goes down at this pull, and comes up again only in the dead zone, so a trembling finger cannot
// make it chatter.
constexpr float trigger_pull = 0.4F;
// A stick that is pushed this far shows that the player has picked up its device. A worn stick drifts less.
constexpr float deliberate_push = 0.5F;

// Returns the other axis of the same stick, or nothing for a trigger.
std::optional<Stick> other_axis_of(Stick stick) {
    return stick <= Stick::right_y ? std::optional(static_cast<Stick>(static_cast<int>(stick) ^ 1)) : std::nullopt;
}

// A radial dead zone: it shortens the stick's vector and keeps its direction, so a diagonal is as fast as a straight
// push.
float past_dead_zone(float value, float other_axis) {
    // A stick at rest may be off centre on both axes at once, which puts it outside the circle. So test a square.
    if (std::max(std::abs(value), std::abs(other_axis)) <= dead_zone) return 0;
    const float tilt = std::hypot(value, other_axis);
    return value / tilt * std::min((tilt - dead_zone) / (1 - dead_zone), 1.0F);
}

// Whether a button is one of those that always work in menus: the left mouse button, and the game's first key and first
// gamepad button for each direction, for confirming and for pausing. A gamepad confirms with jump or attack.
bool works_menus(Button button, const Game& game, const KeyboardLayout& layout) {
    const KeyPositions keys(game.controls, layout);
    std::uint32_t seen = is_on_pad(button) ? 0 : PlayerInput::bit(Action::jump) | PlayerInput::bit(Action::attack);
    for (const auto& [bound, action, player] : game.controls.buttons) {
        if (player || action > Action::pause || is_on_pad(bound) != is_on_pad(button)) continue;
        if ((seen & PlayerInput::bit(action)) == 0 && keys.position_of(bound) == button) return true;
        seen |= PlayerInput::bit(action);
    }
    return button == Button::first_mouse;
}

}  // namespace

bool binds_mouse(const Game& game) {
    const std::vector<StickBinding>& sticks = game.controls.sticks;
    return std::any_of(sticks.begin(), sticks.end(),
                       [](const StickBinding& bound) { return is_mouse_motion(bound.stick); });
}

void Bindings::handle(const WindowEvent& event, const Game& game, Point pointer) {
    note_device(event, game);
    switch (event.type) {
        case WindowEvent::Type::button_down:
            // A finger cannot be bound, so its tap reaches the prompt for a new key, and cancels it.
            if (purpose != Purpose::rebinding || event.device != Device::touch) press(event.button, event.pad, game);
            if (event.button == Button::first_mouse && !is_mouse_captured && !captured) input_.players[0].tap(pointer);
            if (event.button == Button::first_mouse) aim_with_pointer();
            break;
        case WindowEvent::Type::button_up: down_.erase({event.button, event.pad}); break;
        case WindowEvent::Type::stick:
            sticks_[{event.stick, event.pad}] = event.value;
            update_trigger(event, game);
            break;
        case WindowEvent::Type::pointer:
            // The position of a tap is preserved even if the pointer moves again before the tick.
            if (input_.players[0].tapped == 0) input_.players[0].pointer = pointer;
            return aim_with_pointer();
        case WindowEvent::Type::wheel:
            // A touchpad reports fractions of a notch, which add up.
            wheel_ += event.value;
            if (std::abs(wheel_) >= 1 && !has_tap())
                input_.players[0].tap(std::exchange(wheel_, 0.0F) > 0 ? wheel_up_point : wheel_down_point);
            return;
        case WindowEvent::Type::motion:
            motion_[0] += event.value;
            motion_[1] += event.value_y;
            return;
        case WindowEvent::Type::focus_lost:
        case WindowEvent::Type::hidden:
            down_.clear();
            sticks_.clear();
            break;
        case WindowEvent::Type::pad_gone:
            std::erase_if(
                down_, [&](const auto& held) { return is_on_pad(held.first.first) && held.first.second == event.pad; });
            std::erase_if(sticks_, [&](const auto& stick) { return stick.first.second == event.pad; });
            break;
        case WindowEvent::Type::device_used:
        case WindowEvent::Type::pad_unmapped:
        case WindowEvent::Type::quit: return;
    }
    update_actions(game);
    update_axes(game);
}

// Gamepads are assigned to players in rotation, so every gamepad works in a single-player game.
std::size_t Bindings::player_of(int pad, const Game& game) const {
    return static_cast<std::size_t>((pad + first_pad_player_) % game.players);
}

void Bindings::note_device(const WindowEvent& event, const Game& game) {
    using Type = WindowEvent::Type;
    if (event.type == Type::pad_gone) {
        Device& device = devices.players[player_of(event.pad, game)];
        if (is_pad(device)) device = device_without_pad_;
    }
    const bool is_push = event.type == Type::stick && std::abs(event.value) > deliberate_push;
    if (event.type != Type::button_down && event.type != Type::device_used && !is_push) return;
    has_used_pad_ = has_used_pad_ || is_pad(event.device);
    // A touch screen's sticks count as the first gamepad's, and are always the first player's.
    if (!has_used_pad_ &&
        (event.device == Device::touch || (event.type == Type::button_down && purpose == Purpose::play)))
        first_pad_player_ = game.controls.drop_in && event.device == Device::keyboard ? 1 : 0;
    if (is_pad(event.device)) {
        devices.players[player_of(event.pad, game)] = event.device;
        return;
    }
    // The keyboard or the touch screen is shared by every player who has no gamepad.
    std::replace(devices.players.begin(), devices.players.end(), device_without_pad_, event.device);
    device_without_pad_ = event.device;
    int player = 0;
    for (const ButtonBinding& binding : controls_in_use(game, devices).buttons) {
        if (binding.button == event.button && binding.player) player = *binding.player;
    }
    devices.players[static_cast<std::size_t>(player)] = event.device;
}

void Bindings::press(Button button, int pad, const Game& game) {
    const bool is_ordinary = purpose == Purpose::menu && !works_menus(button, game, devices.keyboard);
    const bool is_new = down_.emplace(std::pair(button, pad), is_ordinary ? Purpose::play : purpose).second;
    if (is_new && purpose == Purpose::rebinding) captured = button;
}

void Bindings::update_trigger(const WindowEvent& event, const Game& game) {
    if (event.stick != Stick::left_trigger && event.stick != Stick::right_trigger) return;
    const Button button = event.stick == Stick::left_trigger ? Button::left_trigger : Button::right_trigger;
    if (event.value >= trigger_pull) press(button, event.pad, game);
    if (event.value <= dead_zone) down_.erase({button, event.pad});
}

// An action is held while any of its buttons is.
void Bindings::update_actions(const Game& game) {
    std::array<std::uint32_t, max_players> held{};
    for (const auto& [source, pressed_for] : down_) {
        if (pressed_for == Purpose::rebinding) continue;
        const auto [button, pad] = source;
        const Controls& controls = pressed_for == Purpose::menu ? game.controls : controls_in_use(game, devices);
        const KeyPositions keys(controls, devices.keyboard);
        // On-screen touch buttons have no bindings. They are numbered by action, and belong to the first player.
        if (button >= Button::first_touch) {
            held[0] |= 1U << (static_cast<int>(button) - static_cast<int>(Button::first_touch));
        }
        for (const ButtonBinding& binding : controls.buttons) {
            if (!keys.triggers(button, binding.button)) continue;
            const std::size_t usual = is_on_pad(button) ? player_of(pad, game) : 0;
            const std::size_t player = binding.player ? static_cast<std::size_t>(*binding.player) : usual;
            // A binding can give a key to any player, but a gamepad acts only for its own player.
            if (!is_on_pad(button) || player == usual) held[player] |= PlayerInput::bit(binding.action);
        }
    }
    for (std::size_t i = 0; i < held.size(); ++i) {
        PlayerInput& player = input_.players[i];
        player.pressed |= held[i] & ~player.held;
        player.released |= player.held & ~held[i];
        player.held = held[i];
    }
}

void Bindings::update_axes(const Game& game) {
    for (PlayerInput& player : input_.players) player.axes = {};
    for (const auto& [source, value] : sticks_) {
        const std::optional<Stick> across = other_axis_of(source.first);
        const auto other = across ? sticks_.find({*across, source.second}) : sticks_.end();
        const float push = past_dead_zone(value, other != sticks_.end() ? other->second : 0);
        const auto quantised = static_cast<std::int16_t>(std::lround(push * PlayerInput::axis_full));
        for (const StickBinding& binding : game.controls.sticks) {
            std::int16_t& axis = input_.players[player_of(source.second, game)].axis(binding.axis);
            if (binding.stick == source.first && std::abs(quantised) > std::abs(axis)) axis = quantised;
        }
    }
}

// Clicking through a menu does not count, so that a player who then takes to the keys aims the way that they walk.
void Bindings::aim_with_pointer() {
    if (purpose == Purpose::play && !is_mouse_captured) input_.players[0].aiming = Aiming::pointer;
}

// A stick's two axes arrive as separate events, so this runs once a tick. Between the two events of a diagonal release,
// the stick would seem to point along one axis.
void Bindings::aim_with_sticks(const Game& game) {
    for (const auto& [source, value] : sticks_) {
        if (source.first != Stick::right_x && source.first != Stick::right_y) continue;
        const auto position = [&, pad = source.second](Stick stick) {
            const auto found = sticks_.find({stick, pad});
            return found != sticks_.end() ? found->second : 0;
        };
        const float x = position(Stick::right_x), y = position(Stick::right_y);
        // A stick that springs back wobbles near the centre, where its direction means nothing.
        if (std::hypot(x, y) <= deliberate_push) continue;
        const auto whole = [](float part) { return static_cast<int>(part * PlayerInput::axis_full); };
        input_.players[player_of(source.second, game)].aim_along(angle_of({whole(x), whole(y)}));
    }
}

void Bindings::press_and_release(Action action) {
    input_.players[0].press(action);
    input_.players[0].release(action);
}

std::uint32_t Bindings::pressed() const {
    std::uint32_t actions = 0;
    for (const PlayerInput& player : input_.players) actions |= player.pressed;
    return actions;
}

Input Bindings::take(const Game& game) {
    // 320 pixels of mouse motion make a full axis. Motion that is too small or too large for one tick carries over to
    // the next.
    constexpr float per_pixel = PlayerInput::axis_full / 320.0F, full = PlayerInput::axis_full;
    if (game.view != View::first_person) aim_with_sticks(game);
    Input taken = input_;
    for (const Stick stick : {Stick::mouse_x, Stick::mouse_y}) {
        float& motion = motion_[stick == Stick::mouse_x ? 0 : 1];
        const auto moved = static_cast<std::int16_t>(std::clamp(motion * per_pixel, -full, full));
        motion =
            std::clamp(motion - static_cast<float>(moved) / per_pixel, -2 * full / per_pixel, 2 * full / per_pixel);
        for (const StickBinding& binding : game.controls.sticks) {
            if (binding.stick == stick && moved != 0) taken.players[0].axis(binding.axis) = moved;
        }
    }
    input_.next_tick();
    return taken;
}

}  // namespace bestiary::host
