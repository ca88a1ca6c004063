#include "sim/camera/transitions.h"

#include "sim/state/keys.h"

namespace bestiary::sim {
namespace {

Time half_of(Time length) { return {length.raw / 2}; }

TransitionStyle style_for_change(const Simulation& sim) {
    const bool crosses = sim.globals.level_change == LevelChange::crossing;
    const Value name = sim.read(game_slot, crosses ? VariableId::camera_crossing : VariableId::camera_transition);
    return transition_named(sim.game->named(name).text);
}

// Returns the side of the screen on which the room that a player is crossing into lies.
Point crossing_direction(const Simulation& sim) {
    const Globals& g = sim.globals;
    const std::optional<Point> here = sim.game->levels[g.level].at, there = sim.game->levels[g.destination].at;
    if (g.level_change != LevelChange::crossing || !here || !there) return {1, 0};
    const Size from = sim.level().size, to = sim.game->package.levels[g.destination].size;
    const int across = there->x >= here->x + from.width ? 1 : there->x + to.width <= here->x ? -1 : 0;
    const int down = there->y > here->y ? 1 : -1;
    if (across != 0) return {across, 0};
    return sim.game->view == View::isometric ? Point{-down, 0} : Point{0, down};
}

}  // namespace

bool waits_for_transition(Simulation& sim) {
    using Stage = ScreenTransition::Stage;
    ScreenTransition& transition = sim.globals.transition;
    const bool slides = transition.style == TransitionStyle::slide;
    // Before a slide the old level stays for one tick, in which the host draws the picture that is going to slide out.
    if (transition.stage == Stage::leaving && sim.globals.level_change != LevelChange::none)
        return transition.age < (slides ? one_tick : half_of(transition.length));
    if (transition.stage == Stage::sliding && transition.age < transition.length) return true;
    transition.stage = Stage::none;
    if (sim.globals.level_change == LevelChange::none) return false;
    const TransitionStyle style = style_for_change(sim);
    const Time length = keys_of(sim, game_slot).time(VariableId::camera_transition_time);
    if (style == TransitionStyle::none || length == Time{}) return false;
    Tween& darkness = sim.globals.darkness;
    transition = {.stage = Stage::leaving,
                  .style = style,
                  .direction = crossing_direction(sim),
                  .length = length,
                  .darkness_after = darkness.to};
    if (style != TransitionStyle::slide) darkness = {.from = darkness.now(), .to = 1, .length = half_of(length)};
    return true;
}

void reveal_level(Simulation& sim, bool has_changed) {
    using Stage = ScreenTransition::Stage;
    ScreenTransition& transition = sim.globals.transition;
    if (transition.stage != Stage::leaving) return;
    const bool slides = transition.style == TransitionStyle::slide;
    transition.stage = slides && has_changed ? Stage::sliding : Stage::none;
    transition.age = {};
    if (!slides)
        sim.globals.darkness = {.from = 1, .to = transition.darkness_after, .length = half_of(transition.length)};
}

}  // namespace bestiary::sim
