// Draws the debug overlay: bodies, hurtboxes, hitboxes, patrol routes and walls, and each creature's line of sight,
// ground probes and planned path. It gets the shapes from the simulation's own functions, so it shows exactly what
// collides.
#include "draw/outlines.h"
#include "sim/bodies/platformer/params.h"
#include "sim/bodies/platformer/platformers.h"
#include "sim/collision/collision_map.h"
#include "sim/collision/shapes.h"
#include "sim/navigation/platformer/planning_ground.h"
#include "sim/navigation/platformer/route_planner.h"
#include "sim/systems/combat.h"

namespace bestiary::draw {
namespace {

constexpr Color body_color{0, 255, 0, 255};
constexpr Color hurt_color{0, 128, 255, 255};
constexpr Color route_color{255, 220, 0, 255};
constexpr Color hit_color{255, 0, 0, 255};
constexpr Color seen_color{255, 255, 255, 200};
constexpr Color hidden_color{255, 255, 255, 60};
constexpr Color floor_color{0, 255, 255, 255};
constexpr Color no_floor_color{255, 96, 0, 255};
constexpr Color plan_color{255, 160, 255, 255};
constexpr int max_creatures_shown = 32;  // More lines than this would hide the game.

Quad line_look(Color color, float depth) { return {.tint = color, .layer = overlay_layer, .depth = depth}; }

void segment(Vec2 from, Vec2 to, Color color, Canvas& canvas) {
    polygon(std::array{from, to}, {}, line_look(color, -1), canvas);
}

// Draws a line to the target, if that is within the range of sight. If the creature does not see it, the line is faint,
// and ends at any wall that is in the way.
void draw_sight(const Simulation& sim, Slot slot, Canvas& canvas) {
    const Creatures& c = sim.creatures;
    const Slot target = c.target[slot].slot;
    if (!c.alive(c.target[slot]) ||
        length(c.position[target] - c.position[slot]) > sim.number(slot, VariableId::sight).to_fixed())
        return;
    const Vec2 from = sim.centre_of(slot), to = sim.centre_of(target);
    const bool sees = c.has(slot, Flag::sees);
    const std::int64_t fraction = sees ? whole_move : CollisionMap(sim).cast_ray(from, to).value_or(whole_move);
    segment(from, from + fraction_of(to - from, fraction), sees ? seen_color : hidden_color, canvas);
}

// Draws a short line under a platformer's left edge, middle and right edge. Its colour shows whether there is a floor.
void draw_probes(const Simulation& sim, Slot slot, Canvas& canvas) {
    constexpr Fixed depth = 4;
    const Box body = sim.body_of(slot);
    const NearbySolids platforms(sim, slot, depth);
    CollisionMap ground(sim);
    ground.platforms = platforms.all();
    for (const Fixed x : {body.x, body.centre().x - 0.5, body.right() - 1}) {
        const bool has_floor = ground.floor_below({x, body.y, 1, body.height}, 1).has_value();
        segment({x, body.bottom()}, {x, body.bottom() + depth}, has_floor ? floor_color : no_floor_color, canvas);
    }
}

// Simulates a planned jump from its tick `first_tick` and draws the arc. Returns the position at the end.
Vec2 draw_arc(const Simulation& sim, const PlannedBody& body, JumpPlan plan, int first_tick, Motion m, Canvas& canvas) {
    constexpr int units_in_a_jump = 16;
    PlanningGround ground(sim, body, m.at, body.unit * units_in_a_jump);
    for (int tick = first_tick; tick < plan.ticks; ++tick) {
        const Vec2 from = m.at;
        ground.step(input_at(plan, tick), tick, m, plan);
        segment(from, m.at, plan_color, canvas);
    }
    return m.at;
}

// Draws the rest of a platformer's current jump, and then its route from there. The moment of a jump onto or off a lift
// is chosen as the lift comes, so such a jump is drawn as a straight line.
void draw_plan(const Simulation& sim, Slot slot, Canvas& canvas) {
    const PlatformerState& state = sim.platformer_states[slot];
    const PlannedBody body(sim, slot);
    Vec2 at = draw_arc(sim, body, state.plan, state.plan_tick, state.motion, canvas);
    const Route* route = route_of(sim, slot);
    if (route == nullptr || !state.has_path) return;
    const auto line_to = [&](Vec2 point) { segment(std::exchange(at, point), point, plan_color, canvas); };
    for (int index = route->next + (route->is_under_way ? 1 : 0); index < route->count; ++index) {
        const auto& [from, link] = route->legs[index];
        line_to(from.at);
        if (!from.lift && !link.to.lift)
            at = draw_arc(sim, body, link.plan, 0, standing_at(from.at, from.footing), canvas);
        line_to(link.to.at);
    }
    if (route->end == Route::End::at_goal) line_to(route->goal);
}

// Outlines an area again at the lowest and the highest of its heights, and joins the two to the ground with a line.
void outline_heights(const Area& area, Vec2 shift, Color color, Canvas& canvas) {
    const Quad look = line_look(faded(color, 0.5F), -1);
    for (const Fixed height : {area.heights.low, area.heights.high}) {
        if (height > 0) outline(area, shift - Vec2{0, height}, look, canvas);
    }
    const Vec2 foot = canvas.projection().shown(bounds_of(area).centre()) + shift;
    if (area.heights.high > 0) canvas.line(to_floats(foot), to_floats(foot - Vec2{0, area.heights.high}), look);
}

// Calls `draw_ai_overlay_of` for up to `max_creatures_shown` creatures on the screen that look for a target or are
// platformers.
void draw_ai_overlay(const Simulation& sim, Canvas& canvas) {
    int shown = 0;
    sim.for_each([&](Slot slot) {
        const Kind& kind = sim.kind_of(slot);
        if (shown == max_creatures_shown || is_director(slot) || (!kind.uses.watches && !kind.is_platformer())) return;
        if (!canvas.is_near_screen(canvas.place_of(slot), 0)) return;
        ++shown;
        draw_ai_overlay_of(sim, slot, canvas);
    });
}

}  // namespace

void draw_ai_overlay_of(const Simulation& sim, Slot slot, Canvas& canvas) {
    if (sim.kind_of(slot).uses.watches) draw_sight(sim, slot, canvas);
    if (!sim.kind_of(slot).is_platformer()) return;
    draw_probes(sim, slot, canvas);
    draw_plan(sim, slot, canvas);
}

void outline_creature(const Simulation& sim, Slot slot, Canvas& canvas) {
    const Vec2 shift = canvas.draw_offset_of(slot);
    if (can_be_hit(sim, slot)) {
        each_hurtbox(sim, slot, [&](const Box& box) {
            outline({.box = turned(box, {}, {})}, shift, line_look(hurt_color, 0), canvas);
        });
    }
    outline({.box = turned(sim.body_of(slot), {}, {})}, shift, line_look(body_color, 1), canvas);
    each_striking_area(sim, slot, [&](const Area& area) { outline(area, shift, line_look(hit_color, 2), canvas); });
    if (!sim.game->has_height) return;
    outline_heights({.box = turned(sim.body_of(slot), {}, {}), .heights = heights_of(sim, slot)}, shift, body_color,
                    canvas);
    each_striking_area(sim, slot, [&](const Area& area) { outline_heights(area, shift, hit_color, canvas); });
}

void outline_creatures(const Simulation& sim, Canvas& canvas) {
    sim.for_each([&](Slot slot) {
        // The "directors" are the game and the level, which have slots for their rules but no body.
        if (!is_director(slot)) outline_creature(sim, slot, canvas);
    });
}

void draw_overlay(const Simulation& sim, Canvas& canvas) {
    // Only shapes, and the walls of a Tiled or LDtk map, can differ from their picture.
    if (!sim.level().scenery.layers.empty() || sim.has_shapes()) outline_terrain(sim, canvas);
    for (const std::vector<Vec2>& route : sim.level().routes) polygon(route, {}, line_look(route_color, -1), canvas);
    draw_ai_overlay(sim, canvas);
    outline_creatures(sim, canvas);
}

}  // namespace bestiary::draw
