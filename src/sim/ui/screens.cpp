#include "sim/ui/screens.h"

#include <algorithm>
#include <span>

#include "sim/rules/messages.h"
#include "sim/rules/rules.h"
#include "sim/systems/camera.h"
#include "sim/systems/effects.h"
#include "sim/ui/conversation.h"
#include "sim/ui/layout.h"
#include "sim/ui/offers.h"
#include "sim/ui/typing.h"

namespace bestiary::sim {
namespace {

struct ScreenScratch {
    std::vector<std::int32_t> orders;  // The requests to open or close a screen that are being carried out.
    Layout layout;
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

// Returns the box in which a point hits an element, if it does.
std::optional<Rect> box_hit(const Placed& placed, Point at) {
    if (!placed.is_scrolled_out && contains(placed.box, at)) return placed.box;
    if (placed.choice >= 0 && contains(remote_box_of(placed.choice), at)) return remote_box_of(placed.choice);
    return std::nullopt;
}

// Runs the button under a tap. It returns false if there is none.
bool tap_buttons(Simulation& sim, const Layout& layout, Point at) {
    for (const Placed& placed : layout) {
        const Element& element = *placed.element;
        const std::optional<Rect> box = box_hit(placed, at);
        if (!element.is_button() || !box) continue;
        const Statements& sideways = at.x < box->x + box->width / 2 ? element.less : element.more;
        choose(sim, sideways.empty() ? element.chosen : sideways);
        return true;
    }
    return false;
}

// The visible items of an open screen's menu, and the selection among them.
class OpenMenu {
public:
    // Selects the first visible choice from the selected one on, so that the selection moves off a choice that has been
    // hidden.
    OpenMenu(Simulation& sim, OpenScreen& open) : sim_(sim), open_(open) {
        lay_out_screen(sim, open, layout_);
        const auto from = [&](int least) {
            return std::find_if(layout_.begin(), layout_.end(), [&](const Placed& one) { return one.choice >= least; });
        };
        items_ = {from(0), layout_.end()};
        if (items_.empty()) return;
        const Placed* found = from(open.selected);
        // When the last of a table's items goes, as the last potion in a bag does, the one before it is nearest.
        const bool was_repeated = open.announced >= 0 && screen_of(sim, open).menu[open.selected].is_repeated;
        if (found == layout_.end()) found = was_repeated ? found - 1 : items_.data();
        select(static_cast<std::size_t>(found - items_.data()));
    }

    void run(const PlayerInput& input, bool pointer_moved) {
        const auto pressed = [&](Action action) { return (input.pressed & PlayerInput::bit(action)) != 0; };
        if (!items_.empty()) {
            const std::size_t before = current_;
            std::size_t next = moved_by_keys(input);
            for (std::size_t i = 0; i < items_.size() && (pointer_moved || input.tapped != 0); ++i) {
                if (box_hit(items_[i], input.pointer)) next = i;
            }
            if (next != before) play_sound(sim_, game_slot, sim_.game->interface.style.move_sound);
            select(next);
            const Element& item = *items_[next].element;
            if (input.tapped == 0 && (pressed(Action::confirm) || pressed(Action::jump) || pressed(Action::attack))) {
                choose(sim_, item.chosen);
            } else if (next == before && (pressed(Action::left) || pressed(Action::right))) {
                choose(sim_, pressed(Action::left) ? item.less : item.more);
            }
        }
        if (input.tapped != 0) tap_buttons(sim_, layout_, input.pointer);
    }

    // Scrolls for the mouse wheel, or for a tap on the scroll bar. Returns false if the tap is neither.
    bool scroll_by_tap(Point at) {
        ScrollList& list = layout_.list;
        const Rect& track = list.track;
        const bool is_wheel = at == wheel_up_point || at == wheel_down_point;
        // The bar is thin, so a tap a little to its right counts too.
        if (!list.scrolls() || !(is_wheel || contains({track.x, track.y, 2 * track.width, track.height}, at)))
            return is_wheel;
        list.first = is_wheel ? list.first + (at == wheel_up_point ? -1 : 1)
                              : (at.y - track.y) * list.rows / std::max(track.height - 1, 1) - list.shown / 2;
        list.bring_into_view(-1);
        // The selection stays in view, by moving as few rows as it can.
        std::size_t next = current_;
        if (const int row = items_[next].list_row; row >= 0) {
            const int wanted = std::clamp(row, list.first, list.first + list.shown - 1);
            for (std::size_t i = 0; i < items_.size() && wanted != row; ++i) {
                if (items_[i].list_row == wanted && items_[i].column <= items_[current_].column) next = i;
            }
        }
        select(next);
        return true;
    }

private:
    void select(std::size_t index) {
        const Placed& item = items_[current_ = index];
        open_.selected = static_cast<std::uint16_t>(item.choice);
        layout_.list.bring_into_view(item.list_row);
        open_.scroll = layout_.list.first;
        if (std::exchange(open_.announced, item.choice) != item.choice)
            execute(sim_, item.element->selected, lane_of(game_slot));
    }

    std::size_t after(std::size_t index, int steps) const {
        const auto count = static_cast<int>(items_.size());
        return static_cast<std::size_t>((static_cast<int>(index) + steps + count) % count);
    }

    // Returns the item in the row above or below the selected cell that is nearest to its column.
    std::size_t in_next_row(bool is_below) const {
        const int column = items_[current_].column;
        std::size_t found = after(current_, is_below ? 1 : -column - 1);
        while (is_below && items_[found].column > 0) found = after(found, 1);
        found = after(found, -items_[found].column);
        while (items_[found].column < column && items_[after(found, 1)].column > 0) ++found;
        return found;
    }

    // Left and right also move the selection if the choice has no rules for them, since choices may stand side by side.
    std::size_t moved_by_keys(const PlayerInput& input) const {
        const auto pressed = [&](Action action) { return (input.pressed & PlayerInput::bit(action)) != 0; };
        const Element& item = *items_[current_].element;
        if (item.grid != 0 && pressed(Action::up) != pressed(Action::down)) return in_next_row(pressed(Action::down));
        const bool back = pressed(Action::up) || (pressed(Action::left) && item.less.empty());
        const bool on = pressed(Action::down) || (pressed(Action::right) && item.more.empty());
        return after(current_, (on ? 1 : 0) - (back ? 1 : 0));
    }

    Simulation& sim_;
    OpenScreen& open_;
    Layout& layout_ = sim_.scratch.of<ScreenScratch>().layout;
    std::span<const Placed> items_;
    std::size_t current_ = 0;  // An index into `items_`.
};

void open_screen(Simulation& sim, ScreenId id) {
    const Screen& screen = sim.game->interface.screens[id];
    const auto is_it = [&](const OpenScreen& open) { return open.id == id; };
    if (!screen.exists || std::any_of(sim.screens.begin(), sim.screens.end(), is_it)) return;
    OpenScreen open{.id = id};
    if (screen.offer > 0) draw_offer(sim, screen, open);
    if (screen.offer > 0 && !open.has_offer()) return;
    sim.screens.push_back(open);
    sim.events.push_back({.type = Event::Type::open, .name = screen.name});
    execute(sim, screen.script.enter, lane_of(game_slot));
    const OpenMenu with_first_item_selected(sim, sim.screens.back());
}

void pop_screen(Simulation& sim) {
    sim.events.push_back({.type = Event::Type::close, .name = screen_of(sim, sim.screens.back()).name});
    sim.screens.pop_back();
}

}  // namespace

Input run_interface(Simulation& sim, const Input& input) {
    PlayerInput all = menu_input(sim, input);
    const bool pointer_moved = std::exchange(sim.globals.menu_pointer, all.pointer) != all.pointer;
    for (OpenScreen& open : sim.screens) open.age = open.age + one_tick;
    if (!sim.screens.empty()) {
        OpenScreen& top = sim.screens.back();
        const Screen& screen = screen_of(sim, top);
        if (top.age > screen.delay) {
            run_typing(sim, top, all);
            OpenMenu menu(sim, top);
            if (all.tapped != 0 && menu.scroll_by_tap(all.pointer)) {
                all.tapped = 0;
            } else {
                menu.run(all, pointer_moved);
            }
            each_input_message(sim, all, [&](MessageId id, Value detail) {
                handle(sim, screen.script, id, {game_slot, game_slot, 0, 0, detail});
            });
        }
        execute(sim, screen.script.each_tick, lane_of(game_slot));
        if (!screen.menu.empty() || is_paused(sim)) return {};
    }
    Input rest = input;
    // While a conversation waits with its box closed, the player can only pause.
    if (is_talking(sim)) {
        rest = {};
        rest.players[0].pressed = all.pressed & PlayerInput::bit(Action::pause);
        return rest;
    }
    if (all.tapped == 0 || !shows_hud(sim)) return rest;
    Layout& hud = sim.scratch.of<ScreenScratch>().layout;
    lay_out_hud(sim, hud);
    if (tap_buttons(sim, hud, all.pointer)) rest.players[0].tapped = 0;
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

void ask_for_binding(Simulation& sim, Value action, Value player) {
    const Game& game = *sim.game;
    if (!game.interface.rebind_prompt || action < 0 || player < 1 || player > game.players) return;
    sim.enqueue<std::int32_t>(sim.screen_orders, *game.interface.rebind_prompt);
    sim.enqueue(sim.events, {.type = Event::Type::rebind,
                             .name = game.controls.actions[static_cast<std::size_t>(action)],
                             .value = static_cast<int>(player)});
}

void close_all_screens(Simulation& sim) {
    while (!sim.screens.empty()) pop_screen(sim);
}

}  // namespace bestiary::sim
