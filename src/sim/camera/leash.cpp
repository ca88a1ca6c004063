// The leash, which stops a player from walking so far from the others that the camera cannot show them all. It only
// shortens the moves that bodies are about to make, so it can never put one inside a wall.
#include <algorithm>

#include "sim/bodies/grid/grid_bodies.h"
#include "sim/camera/framing.h"
#include "sim/collision/geometry.h"
#include "sim/state/keys.h"
#include "sim/systems/camera.h"

namespace bestiary::sim {
namespace {

// How far a body may move along each axis of the picture. `low` is never positive, and `high` is never negative.
struct Leeway {
    Vec2 low;
    Vec2 high;

    Vec2 limit(Vec2 move) const { return {std::clamp(move.x, low.x, high.x), std::clamp(move.y, low.y, high.y)}; }
};

Leeway leeway_of(const Box& figure, const Box& group, Vec2 widest) {
    const auto at_least_0 = [](Fixed x, Fixed y) { return Vec2{std::max<Fixed>(x, 0), std::max<Fixed>(y, 0)}; };
    // A group that is too wide already, as after a teleport, may keep its width while it gathers.
    const Fixed width = std::max(widest.x, group.width), height = std::max(widest.y, group.height);
    return {Vec2{} - at_least_0(figure.x - group.right() + width, figure.y - group.bottom() + height),
            at_least_0(group.x + width - figure.right(), group.y + height - figure.bottom())};
}

// A grid body cannot stop between tiles, so it counts as being at the end of its step already.
Box figure_after_step(const Simulation& sim, Slot slot) {
    const Creatures& c = sim.creatures;
    const bool steps = sim.kind_of(slot).is_grid_body() && c.grid_states[slot].course != GridDirection::none;
    const Vec2 rest = steps ? step_end(sim, slot) - c.position[slot] : Vec2{};
    return figure_of(sim, slot).moved(sim.level().projection().vector_shown(rest));
}

// A platformer is held only sideways, because it would otherwise hang in the air.
void hold_platformer(Simulation& sim, Slot slot, const Leeway& leeway) {
    Creatures& c = sim.creatures;
    PlatformerState& body = sim.platformer_states[slot];
    const Fixed speed = body.motion.speed.x;
    for (Fixed* part : {&c.desired_velocity[slot].x, &c.drift[slot].x, &body.motion.speed.x, &body.motion.carried})
        *part = std::clamp(*part, leeway.low.x, leeway.high.x);
    if (body.motion.speed.x != speed && body.motion.dash_left > 1) body.motion.dash_left = 1;
    const Fixed ahead = unit_vector(c.heading[slot]).x >= 0 ? leeway.high.x : -leeway.low.x;
    if (ahead < sim.game->tile_size) body.requests.dash = false;
}

}  // namespace

void apply_leash(Simulation& sim) {
    const CameraRules rules = camera_rules_of(sim);
    if (!rules.frames_group || !rules.has_leash) return;
    const std::optional<Framing> framing = framing_of(sim, rules);
    if (!framing || !framing->group) return;
    Creatures& c = sim.creatures;
    const Projection projection = sim.level().projection();
    // The tile that is spared covers a tick in which the players at both ends move outwards. Where the picture shows
    // the whole width or height of the level, nobody can leave it that way.
    const Box level = level_area(sim);
    const auto reach = [&](int screen, Fixed whole) {
        const Fixed shown = unzoomed(screen, framing->min_zoom);
        return shown >= whole ? Fixed(limits::level_side) : shown - sim.game->tile_size;
    };
    const Vec2 widest{reach(sim.game->size.width, level.width), reach(sim.game->size.height, level.height)};
    Box group = figure_after_step(sim, framing->leader);
    each_framed(sim, *framing->group, [&](Slot slot) { group = joined(group, figure_after_step(sim, slot)); });
    each_framed(sim, *framing->group, [&](Slot slot) {
        const Kind& kind = sim.kind_of(slot);
        if (!kind.uses.steers) return;
        const Box figure = figure_after_step(sim, slot);
        const Leeway leeway = leeway_of(figure, group, widest);
        if (kind.is_platformer()) return hold_platformer(sim, slot, leeway);
        for (Vec2* move : {&c.desired_velocity[slot], &c.velocity[slot], &c.drift[slot]}) {
            const Vec2 shown = projection.vector_shown(*move);
            if (leeway.limit(shown) == shown) continue;
            *move = projection.vector_on_ground(leeway.limit(shown));
            c.set(slot, Flag::arriving, false);
        }
        if (!kind.is_grid_body()) return;
        GridDirection& next = c.grid_states[slot].next;
        const Vec2 step = projection.vector_shown(unit_vector(next) * sim.game->tile_size);
        if (leeway.limit(step) != step) return void(next = GridDirection::none);
        group = joined(group, figure.moved(step));
    });
}

}  // namespace bestiary::sim
