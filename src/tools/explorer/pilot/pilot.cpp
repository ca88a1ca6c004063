#include "tools/explorer/pilot/pilot.h"

#include <algorithm>

#include "sim/collision/geometry.h"
#include "sim/systems/camera.h"
#include "sim/ui/conversation.h"
#include "sim/ui/layout.h"
#include "sim/ui/screens.h"

namespace bestiary::tools {
namespace {

bool is_in_menu(const Simulation& sim) {
    return !sim.screens.empty() && (is_paused(sim) || !sim.game->interface.screens[sim.screens.back().id].menu.empty());
}

std::vector<Point> points_on_buttons(const Layout& layout) {
    std::vector<Point> points;
    for (const Placed& placed : layout) {
        if (!placed.is_target()) continue;
        const Rect box = placed.is_scrolled_out ? remote_box_of(placed.choice) : placed.box;
        // The two halves of a button can do different things.
        for (const int quarters : {1, 3}) points.push_back({box.x + box.width * quarters / 4, box.y + box.height / 2});
    }
    return points;
}

}  // namespace

void Pilot::fly(Orders orders) {
    orders_ = std::move(orders);
    dice_ = Dice(orders_.seed);
    nearest_to_goal_ = Directions::nowhere;
    setbacks_ = 0;
    scouted_.clear();
    foe_tick_ = -ticks_per_second;
    while (play_.outcome() == Playthrough::Outcome::playing && play_.ticks() < orders_.ticks) {
        const int before = play_.ticks();
        make_move();
        if (play_.ticks() == before) press_at_random(dice_.between(4, 20));
    }
}

bool Pilot::step(PlayerInput input) {
    // A move that has begun may run a little over, so that it is not cut off just short of its end.
    constexpr int grace = ticks_per_second;
    if (play_.outcome() != Playthrough::Outcome::playing) return false;
    play_.step(input);
    orders_.after_tick();
    if (play_.has_changed_level() && orders_.directions != nullptr) {
        orders_.directions = nullptr;
        orders_.ticks = play_.ticks() + grace;
    }
    if (play_.outcome() != Playthrough::Outcome::playing || play_.avatar() != avatar_ || is_in_menu(sim()))
        return false;
    // A path means nothing in another room, but a jump must go on into it.
    return play_.ticks() < orders_.ticks + grace &&
           (!play_.has_changed_level() || sim().kind_of(avatar_).is_platformer());
}

void Pilot::make_move() {
    if (is_in_menu(sim())) return work_screen();
    const std::optional<Slot> avatar = play_.avatar();
    avatar_ = avatar.value_or(game_slot);
    const bool steers = avatar && sim().kind_of(*avatar).uses.moves;
    if (steers && orders_.directions != nullptr) return make_directed_move();
    if (steers && orders_.scouts && !sim().kind_of(avatar_).is_platformer()) return scout();
    if (!profile().rare_buttons.empty() && dice_.percent(1)) {
        step({.pressed = PlayerInput::bit(dice_.one_of(profile().rare_buttons))});
        return;
    }
    const int roll = dice_.between(0, 99);
    if (roll < (profile().takes_taps && !(avatar && sim().kind_of(*avatar).uses.steers) ? 50 : 2)) return tap();
    if (!steers || dice_.percent(10)) return dice_.percent(30) ? press_button() : press_at_random(dice_.between(6, 50));
    if (dice_.percent(6)) {
        for (int left = dice_.between(10, 100); left > 0 && step({}); --left) {
        }
        return;
    }
    sim().kind_of(avatar_).is_platformer() ? make_side_move() : make_ground_move();
}

void Pilot::work_screen() {
    const OpenScreen& open = sim().screens.back();
    // Settings are no part of the game, and one that waits for a key to bind would look like a trap.
    if (sim().game->interface.screens[open.id].name == "options") return play_.give_up();
    // A conversation should not use up the time for play, unless it never ends.
    if (play_.ticks() < 20 * ticks_per_second && is_talking(sim())) orders_.ticks += 2;
    const bool is_ready = open.age > sim().game->interface.screens[open.id].delay;
    const std::vector<Point> buttons = is_ready ? points_on_buttons(lay_out_screen(sim(), open)) : std::vector<Point>();
    PlayerInput input;
    if (!buttons.empty() && dice_.percent(85)) {
        input.tap(dice_.one_of(buttons));
    } else if (is_ready && is_talking(sim()) && open.id == sim().game->dialogue.screen) {
        input.pressed = PlayerInput::bit(Action::confirm);
    } else if (is_ready) {
        const auto any =
            static_cast<Action>(dice_.between(0, static_cast<int>(sim().game->controls.actions.size()) - 1));
        input.pressed = PlayerInput::bit(dice_.one_of(std::array{Action::pause, Action::confirm, any}));
    }
    step(input);
    step({});
}

void Pilot::press_at_random(int ticks) {
    const bool strafes = sim().game->view == View::first_person && dice_.percent(60);
    PlayerInput input;
    if (dice_.percent(75)) {
        input.held |= PlayerInput::bit(strafes ? dice_.one_of(std::array{Action::strafe_left, Action::strafe_right})
                                               : dice_.one_of(std::array{Action::left, Action::right}));
    }
    if (dice_.percent(55)) input.held |= PlayerInput::bit(dice_.one_of(std::array{Action::up, Action::down}));
    std::uint32_t button = 0;
    for (int tick = 0; tick < ticks; ++tick) {
        PlayerInput now = input;
        if (!profile().buttons.empty() && dice_.percent(tick == 0 ? 50 : 5)) {
            button = dice_.percent(75) ? PlayerInput::bit(dice_.one_of(profile().buttons)) : 0;
            now.pressed = button;
        }
        now.held |= button;
        if (!step(now)) return;
    }
}

void Pilot::press_button() {
    if (profile().buttons.empty()) return;
    PlayerInput input{.held = PlayerInput::bit(dice_.one_of(profile().buttons))};
    // Something that is no foe, such as a switch, may have to be shot from afar.
    if (sim().game->controls.aims && !is_director(avatar_) && dice_.percent(50)) {
        const auto distance_to = [&](Slot slot) { return std::optional(length(sim().centre_of(slot) - position())); };
        if (const std::optional<Slot> target = choose_target(distance_to)) aim_at(*target, input);
    }
    for (int left = dice_.percent(85) ? 2 : dice_.between(10, 120); left > 0 && step(input); --left) {
    }
    step({});
}

// Side-on, a door or a person usually wants the button for up.
void Pilot::interact() {
    if (sim().game->view != View::side || dice_.percent(40)) return press_button();
    step({.pressed = PlayerInput::bit(dice_.percent(80) ? Action::up : Action::down)});
    step({});
}

Point Pilot::on_screen(Slot slot) const { return pixel_over_point(sim(), sim().centre_of(slot)); }

// It aims with the stick, which unlike the pointer also reaches what is off the screen.
void Pilot::aim_at(Slot slot, PlayerInput& input) const {
    const Vec2 offset = sim().centre_of(slot) - sim().centre_of(avatar_);
    input.aim_along(angle_of(sim().level().projection().vector_shown(offset)));
}

void Pilot::tap() {
    const std::vector<Point> buttons = shows_hud(sim()) ? points_on_buttons(lay_out_hud(sim())) : std::vector<Point>();
    if (buttons.empty() && !profile().takes_taps) return;
    const Size screen = sim().game->size;
    Point at{dice_.between(0, screen.width - 1), dice_.between(0, screen.height - 1)};
    const auto if_on_screen = [&](Slot slot) {
        const Point point = on_screen(slot);
        const bool is_shown = point.x >= 0 && point.y >= 0 && point.x < screen.width && point.y < screen.height;
        return is_shown ? std::optional<Fixed>(dice_.between(0, 100)) : std::nullopt;
    };
    if (!buttons.empty() && (!profile().takes_taps || dice_.percent(40))) {
        at = dice_.one_of(buttons);
    } else if (const std::optional<Slot> target = dice_.percent(70) ? choose_target(if_on_screen) : std::nullopt) {
        at = on_screen(*target);
    }
    PlayerInput input;
    input.tap(at);
    step(input);
    for (int left = dice_.between(2, 90); left > 0 && play_.outcome() == Playthrough::Outcome::playing; --left)
        step({.pointer = at});
}

Pilot::Trigger Pilot::choose_trigger(int percent) {
    if (profile().buttons.empty() || !dice_.percent(percent)) return {};
    const bool can_attack = std::ranges::count(profile().buttons, Action::attack) > 0;
    const Action button = can_attack && dice_.percent(80) ? Action::attack : dice_.one_of(profile().buttons);
    const Fixed reach =
        sim().kind_of(avatar_).physics.box.width + tile() * dice_.one_of(std::array{1, 1, 2, 2, 3, 6, 12});
    return {button, reach, dice_.one_of(std::array{0, 4, 4, 8, 20, 60})};
}

void Pilot::pull(const Trigger& trigger, PlayerInput& input) {
    if (!trigger.button) return;
    const std::optional<Slot> foe = nearest_foe();
    if (!foe ||
        length(sim().creatures.position[*foe] - position()) > trigger.range + sim().kind_of(*foe).physics.box.width / 2)
        return;
    if (profile().aims_with_pointer) input.pointer = on_screen(*foe);
    if (sim().game->controls.aims) aim_at(*foe, input);
    if (trigger.period == 0 || play_.ticks() % trigger.period < 2) input.held |= PlayerInput::bit(*trigger.button);
}

// Another player's character counts too, since some games are won by beating it.
bool Pilot::is_foe(Slot slot) const {
    const Creatures& c = sim().creatures;
    return slot != avatar_ && profile().role_of(c.kind[slot]).can_be_hit && sim().state_of(slot).can_be_hurt &&
           sim().number(slot, VariableId::health) > 0 && c.team[slot] != no_team &&
           (c.team[slot] != c.team[avatar_] || c.player[slot] != 0) && c.master[slot] != c.id(avatar_);
}

std::optional<Slot> Pilot::nearest_foe() {
    constexpr int ticks_remembered = 6;
    const Creatures& c = sim().creatures;
    if (play_.ticks() - foe_tick_ >= ticks_remembered) {
        foe_tick_ = play_.ticks();
        foe_ = {};
        std::int64_t least = INT64_MAX;
        for (Slot slot = level_slot + 1; slot < c.slots(); ++slot) {
            const std::int64_t distance = squared_distance(c.position[slot], position());
            if (distance >= least || c.serial[slot] == 0 || !is_foe(slot)) continue;
            least = distance;
            foe_ = c.id(slot);
        }
    }
    return c.alive(foe_) ? std::optional(foe_.slot) : std::nullopt;
}

// A kind is drawn first, so that the one key is not lost among a hundred coins. Of a few such draws, the nearest wins.
std::optional<Slot> Pilot::choose_target(const std::function<std::optional<Fixed>(Slot)>& distance_to) {
    constexpr int tried_of_a_kind = 24;
    const Creatures& c = sim().creatures;
    std::vector<KindId> kinds;
    for (std::size_t index = 0; index < sim().slots_by_kind.size(); ++index) {
        const auto id = static_cast<KindId>(index);
        const GameProfile::Role& role = profile().role_of(id);
        if (sim().all(id).empty() || !sim().game->is_creature(id) || sim().game->kind(id).physics.rides) continue;
        // A rule can also act on a creature that is merely near, so any is worth a visit now and then.
        if (role.can_be_hit || role.reacts_to_touch || dice_.percent(8)) kinds.push_back(id);
    }
    std::optional<Slot> best;
    Fixed least;
    const int draws = dice_.one_of(std::array{1, 1, 2, 5}), each = dice_.one_of(std::array{1, 3, tried_of_a_kind});
    for (int tries = 0, drawn = 0; tries < 12 && drawn < draws && !kinds.empty(); ++tries) {
        const KindId kind = dice_.one_of(kinds);
        bool has_any = false;
        for (int i = 0; i < each; ++i) {
            const Slot slot = dice_.one_of(sim().all(kind));
            std::optional<Fixed> distance = slot == avatar_ || sim().is_dead(slot) ? std::nullopt : distance_to(slot);
            if (!distance) continue;
            if (profile().role_of(kind).is_objective && c.origin[slot] != 0 &&
                !orders_.known->has_reached(play_.grid.level, c.origin[slot]))
                *distance = *distance / 4;
            has_any = true;
            if (best && *distance >= least) continue;
            best = slot;
            least = *distance;
        }
        drawn += has_any ? 1 : 0;
    }
    return best;
}

}  // namespace bestiary::tools
