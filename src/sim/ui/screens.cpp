#include "sim/ui/screens.h"

#include <algorithm>
#include <bit>

#include "sim/rules/messages.h"
#include "sim/rules/rules.h"
#include "sim/systems/camera.h"
#include "sim/systems/effects.h"
#include "sim/ui/layout.h"

namespace bestiary::sim {
namespace {

struct ScreenScratch {
    std::vector<std::int32_t> orders;  // The requests to open or close a screen that are being carried out.
};

const Screen& screen_of(const Simulation& sim, const OpenScreen& open) { return sim.game->interface.screens[open.id]; }

bool contains(const Rect& box, Point point) {
    return point.x >= box.x && point.x < box.x + box.width && point.y >= box.y && point.y < box.y + box.height;
}

// Merges all players' input, since any of them can use a menu. Pushing a stick past halfway counts as one press.
PlayerInput menu_input(Simulation& sim, const Input& input) {
    PlayerInput all{.pointer = input.players[0].pointer, .tapped = input.players[0].tapped};
    Point stick;
    for (const PlayerInput& player : input.players) {
        all.held |= player.held;
        all.pressed |= player.pressed;
        all.released |= player.released;
        const auto sign_along = [&](Axis axis) {
            return std::clamp(player.axis(axis) / (PlayerInput::axis_full / 2), -1, 1);
        };
        stick = {stick.x != 0 ? stick.x : sign_along(Axis::move_x), stick.y != 0 ? stick.y : sign_along(Axis::move_y)};
    }
    // In a first-person game, the keys A and D are bound to strafing.
    if ((all.pressed & PlayerInput::bit(Action::strafe_left)) != 0) all.pressed |= PlayerInput::bit(Action::left);
    if ((all.pressed & PlayerInput::bit(Action::strafe_right)) != 0) all.pressed |= PlayerInput::bit(Action::right);
    const Point before = std::exchange(sim.globals.menu_stick, stick);
    if (stick.x != 0 && stick.x != before.x)
        all.pressed |= PlayerInput::bit(stick.x < 0 ? Action::left : Action::right);
    if (stick.y != 0 && stick.y != before.y) all.pressed |= PlayerInput::bit(stick.y < 0 ? Action::up : Action::down);
    return all;
}

void choose(Simulation& sim, const Statements& statements) {
    if (statements.empty()) return;
    execute(sim, statements, lane_of(game_slot));
    play_sound(sim, game_slot, sim.game->interface.style.choose_sound);
}

// Runs the button under a tap. It returns false if there is none.
bool tap_buttons(Simulation& sim, const Layout& layout, Point at) {
    for (const Placed& placed : layout) {
        const Element& element = *placed.element;
        if (!element.is_button() || !contains(placed.box, at)) continue;
        const Statements& sideways = at.x < placed.box.x + placed.box.width / 2 ? element.less : element.more;
        choose(sim, sideways.empty() ? element.chosen : sideways);
        return true;
    }
    return false;
}

// Selects the first visible choice from `wanted` on, or else the first of all, so that the selection moves off a choice
// that has been hidden.
void select_from(const Layout& layout, int wanted, OpenScreen& open) {
    const auto from = [&](int least) {
        return std::find_if(layout.begin(), layout.end(), [&](const Placed& placed) { return placed.choice >= least; });
    };
    const Placed* found = from(wanted) != layout.end() ? from(wanted) : from(0);
    if (found != layout.end()) open.selected = static_cast<std::uint16_t>(found->choice);
}

void run_menu(Simulation& sim, OpenScreen& open, const PlayerInput& input, bool pointer_moved) {
    const auto pressed = [&](Action action) { return (input.pressed & PlayerInput::bit(action)) != 0; };
    const Layout layout = lay_out_screen(sim, open);
    select_from(layout, open.selected, open);
    const Placed* first =
        std::find_if(layout.begin(), layout.end(), [](const Placed& placed) { return placed.choice >= 0; });
    const Placed* current =
        std::find_if(first, layout.end(), [&](const Placed& placed) { return placed.choice == open.selected; });
    if (current != layout.end()) {
        // Left and right also move the selection if the choice has no rules for them, since choices may stand side by
        // side.
        const bool back = pressed(Action::up) || (pressed(Action::left) && current->element->less.empty());
        const bool on = pressed(Action::down) || (pressed(Action::right) && current->element->more.empty());
        const std::ptrdiff_t count = layout.end() - first;
        const Placed* next = first + (current - first + count + (on ? 1 : 0) - (back ? 1 : 0)) % count;
        for (const Placed* placed = first; placed != layout.end() && (pointer_moved || input.tapped != 0); ++placed) {
            if (contains(placed->box, input.pointer)) next = placed;
        }
        if (next != current) play_sound(sim, game_slot, sim.game->interface.style.move_sound);
        open.selected = static_cast<std::uint16_t>(next->choice);
        if (input.tapped == 0 && (pressed(Action::confirm) || pressed(Action::jump) || pressed(Action::attack))) {
            choose(sim, next->element->chosen);
        } else if (next == current && (pressed(Action::left) || pressed(Action::right))) {
            choose(sim, pressed(Action::left) ? next->element->less : next->element->more);
        }
    }
    if (input.tapped != 0) tap_buttons(sim, layout, input.pointer);
}

// Picks at most `screen.offer` of the visible choices at random, and returns a bit for each.
std::uint64_t draw_offer(Simulation& sim, const Screen& screen) {
    std::uint64_t offered = 0;
    for (std::size_t i = 0; i < screen.menu.size(); ++i) offered |= std::uint64_t{is_shown(sim, screen.menu[i])} << i;
    while (std::popcount(offered) > screen.offer) {
        std::uint64_t rest = offered;
        for (auto skipped = sim.draw(game_slot) % static_cast<unsigned>(std::popcount(offered)); skipped > 0; --skipped)
            rest &= rest - 1;
        offered ^= std::uint64_t{1} << std::countr_zero(rest);
    }
    return offered;
}

void open_screen(Simulation& sim, ScreenId id) {
    const Screen& screen = sim.game->interface.screens[id];
    const auto is_it = [&](const OpenScreen& open) { return open.id == id; };
    if (!screen.exists || std::any_of(sim.screens.begin(), sim.screens.end(), is_it)) return;
    const std::uint64_t offered = screen.offer > 0 ? draw_offer(sim, screen) : 0;
    if (screen.offer > 0 && offered == 0) return;
    sim.screens.push_back({.offered = offered, .id = id});
    sim.events.push_back({.type = Event::Type::open, .name = screen.name});
    execute(sim, screen.script.enter, lane_of(game_slot));
    select_from(lay_out_screen(sim, sim.screens.back()), 0, sim.screens.back());
}

void pop_screen(Simulation& sim) {
    sim.events.push_back({.type = Event::Type::close, .name = screen_of(sim, sim.screens.back()).name});
    sim.screens.pop_back();
}

}  // namespace

Input run_interface(Simulation& sim, const Input& input) {
    const PlayerInput all = menu_input(sim, input);
    const bool pointer_moved = std::exchange(sim.globals.menu_pointer, all.pointer) != all.pointer;
    for (OpenScreen& open : sim.screens) open.age = open.age + one_tick;
    if (!sim.screens.empty()) {
        OpenScreen& top = sim.screens.back();
        const Screen& screen = screen_of(sim, top);
        if (top.age > screen.delay) {
            run_menu(sim, top, all, pointer_moved);
            each_input_message(sim, all, [&](MessageId id, Value detail) {
                handle(sim, screen.script, id, {game_slot, game_slot, 0, 0, detail});
            });
        }
        execute(sim, screen.script.each_tick, lane_of(game_slot));
        if (!screen.menu.empty() || is_paused(sim)) return {};
    }
    Input rest = input;
    if (all.tapped != 0 && shows_hud(sim) && tap_buttons(sim, lay_out_hud(sim), all.pointer))
        rest.players[0].tapped = 0;
    return rest;
}

bool is_paused(const Simulation& sim) {
    return std::any_of(sim.screens.begin(), sim.screens.end(),
                       [&](const OpenScreen& open) { return screen_of(sim, open).pauses; });
}

// Requests from the screens' own `enter` and `exit` rules wait a tick, so that two screens that open each other cannot
// hang the game.
void change_screens(Simulation& sim) {
    std::vector<std::int32_t>& orders = sim.scratch.of<ScreenScratch>().orders;
    orders.swap(sim.screen_orders);
    for (const std::int32_t order : orders) {
        if (order != close_screen) {
            open_screen(sim, static_cast<ScreenId>(order));
        } else if (!sim.screens.empty()) {
            execute(sim, screen_of(sim, sim.screens.back()).script.exit, lane_of(game_slot));
            pop_screen(sim);
        }
    }
    orders.clear();
}

void close_all_screens(Simulation& sim) {
    while (!sim.screens.empty()) pop_screen(sim);
}

}  // namespace bestiary::sim
