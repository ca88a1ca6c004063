#include "host/level_slide.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "draw/camera/resolution.h"
#include "draw/canvas.h"
#include "sim/rooms/travellers.h"

namespace bestiary::host {

void LevelSlide::watch(const World& world, Size size) {
    const Simulation& sim = simulation_of(world);
    const ScreenTransition& transition = sim.globals.transition;
    if (transition.stage != ScreenTransition::Stage::leaving || transition.style != TransitionStyle::slide) return;
    Canvas canvas(sim, {.size = size}, kept_);
    // Those who travel are in the new picture, and must not be seen twice.
    if (sim.globals.level_change >= LevelChange::travel) canvas.hidden = find_travellers(sim);
    draw_view(sim, {}, canvas, kept_);
    kept_.sort();
    content_ = world.content();
    tick_ = world.tick();
    begins_ = true;
}

std::optional<Slide> LevelSlide::arrange(const World& world, float between, int resolution, DrawList& list) {
    const ScreenTransition& transition = simulation_of(world).globals.transition;
    if (transition.stage == ScreenTransition::Stage::none) content_.reset();
    if (transition.stage != ScreenTransition::Stage::sliding || !is_same(content_, world.content()) ||
        world.tick() - transition.age.raw / one_tick.raw != tick_ + 1)
        return std::nullopt;
    shown_ = kept_;
    raise_resolution(shown_, resolution);
    if (shown_.size != list.size) return std::nullopt;
    const double time = std::min((transition.age.raw + 1.0 * between * one_tick.raw) / transition.length.raw, 1.0);
    const double rest = begins_ ? 1 : 1 - time * time * (3 - 2 * time);
    const Point whole{transition.direction.x * list.size.width, transition.direction.y * list.size.height};
    const Point new_at{static_cast<int>(std::lround(whole.x * rest)), static_cast<int>(std::lround(whole.y * rest))};
    const Point old_at{new_at.x - whole.x, new_at.y - whole.y};
    const auto interface_start = std::find_if(list.quads.begin(), list.quads.end(),
                                              [](const Quad& quad) { return quad.layer >= interface_layer; });
    interface_quads_.assign(interface_start, list.quads.end());
    list.quads.erase(interface_start, list.quads.end());
    return Slide{shown_, old_at, new_at, interface_quads_, std::exchange(begins_, false)};
}

}  // namespace bestiary::host
