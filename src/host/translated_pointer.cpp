#include "host/translated_pointer.h"

#include "host/touch/free_space.h"
#include "sim/ui/layout.h"
#include "sim/ui/screens.h"

namespace bestiary::host {
namespace {

// A tap a little to the right of a scroll bar counts too.
Rect scroll_bar_area(const ScrollList& list) {
    return {list.track.x, list.track.y, 2 * list.track.width, list.track.height};
}

// If `at` is on something of `shown` that can be tapped, returns the same point of it in `simulated`. Otherwise it adds
// all such things of `simulated` to `avoided`.
std::optional<Point> point_on_target(Point at, const Layout& shown, const Layout& simulated,
                                     std::vector<Rect>& avoided) {
    if (simulated.list.scrolls()) {
        const Rect from = scroll_bar_area(shown.list), to = scroll_bar_area(simulated.list);
        if (shown.list.scrolls() && is_inside(at, from)) return corresponding_point(at, from, to);
        avoided.push_back(to);
    }
    for (std::size_t i = 0; i < shown.all.size(); ++i) {
        const Placed &from = shown.all[i], &to = simulated.all[i];
        if (!from.is_target()) continue;
        if (!from.is_scrolled_out && is_inside(at, from.box))
            return corresponding_point(at, from.box, to.is_scrolled_out ? remote_box_of(to.choice) : to.box);
        if (!to.is_scrolled_out) avoided.push_back(to.box);
    }
    return std::nullopt;
}

}  // namespace

Point simulated_point(const Simulation& sim, Point shown) {
    const LanguageId language = language_of(sim);
    if (language == source_language) return shown;
    std::vector<Rect> avoided;
    std::optional<Point> hit;
    bool is_hud_live = shows_hud(sim) && !is_paused(sim);
    if (!sim.screens.empty()) {
        const OpenScreen& top = sim.screens.back();
        hit = point_on_target(shown, lay_out_screen(sim, top, language), lay_out_screen(sim, top), avoided);
        is_hud_live = is_hud_live && sim.game->interface.screens[top.id].menu.empty();
    }
    if (!hit && is_hud_live) hit = point_on_target(shown, lay_out_hud(sim, language), lay_out_hud(sim), avoided);
    return hit ? *hit : moved_off(shown, avoided);
}

}  // namespace bestiary::host
