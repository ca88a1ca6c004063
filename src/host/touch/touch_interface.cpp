#include "host/touch/touch_interface.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "draw/camera/darkness.h"
#include "draw/canvas.h"
#include "host/touch/free_space.h"
#include "sim/ui/screens.h"

namespace bestiary::host {
namespace {

constexpr double scroll_threshold = 10;  // In points. A finger that taps also moves a little.

void cover_window(Color color, DrawList& front) {
    if (color.a != 0)
        front.quads.push_back(solid_quad({0, 0, front.size.width, front.size.height}, color, interface_layer));
}

// A picture that fills the game's screen, as a title's does, is enlarged to fill the window. If that would crop much
// of it, and perhaps words that are painted on it, the enlarged one is faint and the whole picture is drawn in front.
void draw_backdrop(const Simulation& sim, const SizedElement& backdrop, float opacity, DrawList& front) {
    if (backdrop.simulated.element->icon.exists() && backdrop.size.height >= sim.game->size.height) {
        constexpr double most_enlargement = 1.25;
        constexpr float faint = 0.35F;
        SizedElement filling = backdrop;
        filling.scale = std::max(static_cast<double>(front.size.width) / filling.size.width,
                                 static_cast<double>(front.size.height) / filling.size.height);
        filling.box.x = static_cast<int>((front.size.width - filling.size.width * filling.scale) / 2);
        filling.box.y = static_cast<int>((front.size.height - filling.size.height * filling.scale) / 2);
        if (filling.scale <= most_enlargement * backdrop.scale) return draw_sized(sim, filling, false, opacity, front);
        draw_sized(sim, filling, false, faint * opacity, front);
    }
    draw_sized(sim, backdrop, false, opacity, front);
}

Rect bounds_of_elements(const TouchLayout& layout) {
    Rect bounds = layout.elements.front().box;
    for (const SizedElement& sized : layout.elements) bounds = bounding_box(bounds, sized.box);
    return bounds;
}

void draw_layout(const Simulation& sim, const TouchLayout& layout, const Panel& panel, int selected, float opacity,
                 DrawList& front) {
    for (const SizedElement& backdrop : layout.backdrops) draw_backdrop(sim, backdrop, opacity, front);
    if (panel.exists() && !layout.elements.empty())
        draw_sized_panel(*sim.game, panel, bounds_of_elements(layout), layout.scale, opacity, front);
    for (const SizedElement& sized : layout.elements)
        draw_sized(sim, sized, selected >= 0 && sized.simulated.choice == selected, opacity, front);
    if (!layout.list.scrolls()) return;
    const Color color = faded(sim.game->interface.style.color, opacity);
    front.quads.push_back(solid_quad(layout.list.track, faded(color, 0.25F), interface_layer));
    front.quads.push_back(solid_quad(layout.list.thumb(), color, interface_layer));
}

// Removes the HUD elements that the screen overlaps, or all of them if it scrolls. An enlarged menu reaches further
// than the game meant it to, and text over text is unreadable.
void hide_what_is_under(const TouchLayout& screen, TouchLayout& hud) {
    std::erase_if(hud.elements, [&](const SizedElement& under) {
        return screen.overflow > 0 ||
               std::any_of(screen.elements.begin(), screen.elements.end(),
                           [&](const SizedElement& over) { return intersect(over.box, under.box); });
    });
}

}  // namespace

void TouchInterface::draw(const World& world, const DrawOptions& options, const TouchScreen& device,
                          const Viewport& viewport, DrawList& picture, DrawList& front) {
    const Simulation& sim = simulation_of(world);
    const TouchLayouter layouter(sim, device, viewport, options.devices);
    viewport_ = viewport;
    point_ = device.pixels_per_point;
    front.size = device.size;
    front.quads.clear();

    TouchLayout hud = shows_hud(sim) ? layouter.hud() : TouchLayout();
    const auto speak = [&](Slot speaker, Point anchor) {
        draw_sized(sim, layouter.bubble(speaker, anchor, hud), false, 1, front);
    };
    draw_world(sim, sim.globals.camera, options, speak, picture);
    picture.sort();

    std::vector<std::pair<ShownScreen, TouchLayout>> screens;
    each_shown_screen(sim, [&](const ShownScreen& shown) {
        const bool is_top = &shown.open == &sim.screens.back();
        screens.emplace_back(shown, is_top ? scrolled_layout(layouter, shown.open) : layouter.screen(shown.open));
    });
    targets_.clear();
    avoided_.clear();
    bool is_hud_live = true;
    if (screens.empty()) {
        top_screen_.reset();
        press_.reset();
    } else {
        auto& [shown, layout] = screens.back();
        if (shown.opacity == 1) add_targets(layout);
        is_hud_live = shown.screen.menu.empty() && !is_paused(sim);
        if (!is_hud_live) hide_what_is_under(layout, hud);
    }
    taps_on_lift_ = !targets_.empty() || (top_screen_ && (overflow_ > 0 || list_.scrolls()));
    if (is_hud_live) add_targets(hud);

    draw_layout(sim, hud, {}, -1, 1, front);
    draw_darkness(sim, options, viewport.destination, front);
    for (const auto& [shown, layout] : screens) {
        cover_window(faded(shown.screen.dim, shown.opacity), front);
        draw_layout(sim, layout, shown.screen.panel, shown.selected, shown.opacity, front);
    }
    if (!screens.empty() && overflow_ > 0)
        draw_scroll_bar(screens.back().second, faded(sim.game->interface.style.color, screens.back().first.opacity),
                        front);
    find_host_notices(sim, options.devices, viewport.view, speak);
}

void TouchInterface::add_targets(const TouchLayout& layout) {
    const ScrollList& simulated = layout.simulated_list;
    const bool is_remote = simulated.scrolls() || layout.list.scrolls();
    for (const SizedElement& sized : layout.elements) {
        const Placed& placed = sized.simulated;
        if (!placed.is_target()) continue;
        const bool is_listed = is_remote && placed.list_row >= 0;
        targets_.push_back({sized.box, is_listed ? remote_box_of(placed.choice) : placed.box});
        if (!is_listed) avoided_.push_back(placed.box);
    }
    for (const Placed& placed : layout.left_out) {
        if (placed.is_target() && !placed.is_scrolled_out) avoided_.push_back(placed.box);
    }
    if (is_remote) avoided_.push_back(bounding_box(simulated.box, grown(simulated.track, simulated.track.width, 0)));
}

// Lays out the topmost screen as far as it is scrolled. If keys or a gamepad have moved the selection, it first scrolls
// to show the selected item.
TouchLayout TouchInterface::scrolled_layout(const TouchLayouter& layouter, const OpenScreen& open) {
    const bool is_new = std::exchange(top_screen_, open.id) != open.id;
    if (is_new) {
        scroll_ = 0;
        list_ = {};
        press_.reset();
    }
    const bool follows = (std::exchange(selected_, open.selected) != open.selected || is_new) && !press_;
    TouchLayout layout = layouter.screen(open, {list_.first, follows});
    list_ = layout.list;
    for (const SizedElement& sized : layout.elements) {
        if (!follows || (is_new && selected_ == 0) || sized.simulated.choice != selected_) continue;
        scroll_ = std::min(std::max(scroll_, bottom_of(sized.box) - bottom_of(layout.scroll_area)),
                           sized.box.y - layout.scroll_area.y);
    }
    overflow_ = layout.overflow;
    scroll_ = std::clamp(scroll_, 0, overflow_);
    for (SizedElement& sized : layout.elements) sized.box.y -= scroll_;
    return layout;
}

void TouchInterface::draw_scroll_bar(const TouchLayout& layout, Color color, DrawList& front) const {
    const Rect area = layout.scroll_area;
    const auto width = static_cast<int>(std::ceil(3 * point_));
    const auto on_track = [&](int length) {
        return static_cast<int>(std::int64_t{length} * area.height / (area.height + overflow_));
    };
    const int left = right_of(area) + width / 3;
    front.quads.push_back(solid_quad({left, area.y, width, area.height}, faded(color, 0.25F), interface_layer));
    front.quads.push_back(
        solid_quad({left, area.y + on_track(scroll_), width, on_track(area.height)}, color, interface_layer));
}

const TouchInterface::Target* TouchInterface::target_at(Point pixel) const {
    const auto found = std::find_if(targets_.begin(), targets_.end(),
                                    [&](const Target& target) { return is_inside(pixel, target.box); });
    return found != targets_.end() ? &*found : nullptr;
}

Point TouchInterface::logical(Point pixel) const {
    if (const Target* target = target_at(pixel)) return corresponding_point(pixel, target->box, target->simulated);
    // The simulation may have a button here that is drawn elsewhere, so the touch is moved just off it.
    return moved_off(viewport_.logical(pixel), avoided_);
}

void TouchInterface::handle(const WindowEvent& event, std::vector<PointedEvent>& events) {
    using Type = WindowEvent::Type;
    const bool is_finger = event.button == Button::first_mouse;
    if (event.type == Type::hidden || event.type == Type::focus_lost) press_.reset();
    if (event.type == Type::button_down && is_finger && taps_on_lift_) {
        press_ = {event.pixel, scroll_, list_.first};
        return;
    }
    if (press_ && event.type == Type::pointer) {
        const int moved = event.pixel.y - press_->start.y;
        press_->scrolls =
            press_->scrolls || ((overflow_ > 0 || list_.scrolls()) && std::abs(moved) > scroll_threshold * point_);
        if (press_->scrolls) {
            scroll_ = std::clamp(press_->start_scroll - moved, 0, overflow_);
            if (list_.scrolls()) {
                const double row_height = std::max(static_cast<double>(list_.box.height) / list_.shown, 1.0);
                list_.first = press_->start_row - static_cast<int>(std::lround(moved / row_height));
            }
            return;
        }
    }
    if (press_ && event.type == Type::button_up && is_finger) {
        WindowEvent down = event;
        down.type = Type::button_down;
        if (!press_->scrolls && target_at(event.pixel) == target_at(press_->start))
            events.push_back({down, logical(event.pixel)});
        press_.reset();
    }
    events.push_back({event, logical(event.pixel)});
}

}  // namespace bestiary::host
