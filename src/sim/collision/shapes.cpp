#include "sim/collision/shapes.h"

#include <algorithm>
#include <new>

#include "sim/collision/collision_map.h"
#include "sim/rules/rules.h"

namespace bestiary::sim {
namespace {

Fixed size_of(const Simulation& sim, Slot slot, ExprId size) {
    return std::clamp<Fixed>(pixels(evaluate_pure(sim, size, slot)), 0, limits::image_side);
}

}  // namespace

std::optional<std::int64_t> time_of_impact(const Area& area, const Box& box, Vec2 moved) {
    if (area.form == Area::Form::sweep) return time_of_impact(area.body, area.move - moved, box.moved(Vec2{} - moved));
    const bool meets = area.form == Area::Form::box ? overlaps(area.box, box) : overlaps(area.sector, box);
    return meets ? std::optional<std::int64_t>(0) : std::nullopt;
}

bool is_occluded(const Simulation& sim, const Area& area, const Box& body) {
    if (!area.seen_from) return false;
    CollisionMap map(sim);
    map.heights = area.heights;
    const Vec2 from = *area.seen_from, centre = body.centre();
    if (map.in_sight(from, centre)) return false;
    if (body.width <= epsilon) return true;
    // A switch or a ghost may be inside a wall, and is then reached through that tile's faces.
    const Fixed tile = sim.game->tile_size;
    const Vec2 corner{tile * map.line_at(centre.x), tile * map.line_at(centre.y)};
    const bool is_embedded = map.is_wall_at(centre);
    const Vec2 low = (is_embedded ? corner : Vec2{body.x, body.y}) + Vec2{epsilon, epsilon} * (is_embedded ? -1 : 1);
    const Vec2 high = is_embedded ? corner + Vec2{tile + epsilon, tile + epsilon}
                                  : Vec2{body.right() - epsilon, body.bottom() - epsilon};
    const Vec2 nearest{std::min(std::max(from.x, low.x), high.x), std::min(std::max(from.y, low.y), high.y)};
    for (const Vec2 point : {nearest, low, high, Vec2{low.x, high.y}, Vec2{high.x, low.y}}) {
        if (map.in_sight(from, point)) return false;
    }
    return true;
}

std::optional<Vec2> source_of(const Simulation& sim, Slot slot, const Shape& shape) {
    if (!shape.walls) return std::nullopt;
    // A weapon that is held out, or a slash that is spawned ahead, may itself be in the wall or past it.
    const Vec2 own = sim.centre_of(slot);
    const CreatureId owner = sim.creatures.owner[slot];
    const bool is_owners =
        sim.creatures.alive(owner) && (sim.kind_of(slot).physics.rides || CollisionMap(sim).is_wall_at(own));
    return is_owners ? sim.centre_of(owner.slot) : own;
}

Box bounds_of(const Area& area) {
    if (area.form == Area::Form::sweep) return swept(area.body, area.move);
    const Sector& round = area.sector;
    return bounds_of(area.form == Area::Form::box ? area.box : OrientedBox{round.centre, {round.radius, round.radius}});
}

OrientedBox ground_under(const Simulation& sim, Slot slot, Box drawn) {
    const Projection projection = sim.level().projection();
    const Kind& kind = sim.kind_of(slot);
    drawn.height += scale_of(sim, slot) * kind.appearance.sprite->figure.height / 2;
    return {sim.creatures.position[slot] + projection.vector_on_ground(drawn.centre()),
            {length(projection.vector_on_ground({drawn.width / 2, 0})),
             length(projection.vector_on_ground({0, drawn.height / 2}))},
            unit_vector(sim.game->on_ground({}))};
}

Vec2 turned_with(const Simulation& sim, Slot slot, Vec2 offset, Angle heading) {
    if (!turns_upright(sim, slot)) return turned(offset, heading);
    const Vec2 axis = unit_vector(heading);
    return axis * offset.x + perpendicular(axis) * (points_left(*sim.game, heading) ? -offset.y : offset.y);
}

OrientedBox turned_with(const Simulation& sim, Slot slot, const Box& box, Angle heading) {
    return {sim.creatures.position[slot] + turned_with(sim, slot, box.centre(), heading),
            {box.width / 2, box.height / 2},
            unit_vector(heading)};
}

Areas areas_of(const Simulation& sim, Slot slot, const Shape& shape, Angle heading, Heights heights) {
    const Creatures& c = sim.creatures;
    // Shapes start at the middle of the body, because in the side view the position is on the floor. Those of
    // upright art start at the pivot, about which it turns.
    const auto origin = [&] {
        return (turns_upright(sim, slot) ? c.position[slot] : sim.centre_of(slot)) +
               turned_with(sim, slot, shape.offset, heading);
    };
    std::optional<Vec2> seen_from = source_of(sim, slot, shape);
    Areas areas;
    // An area is filled in where it is to stay, since copying one costs as much as placing it.
    const auto add = [&](Area::Form form) -> Area& {
        return *new (&areas.all[areas.count++]) Area{.form = form, .seen_from = seen_from, .heights = heights};
    };
    switch (shape.form) {
        case Shape::Form::box: {
            const Box box = shape.follows_scale ? rescaled(sim, slot, shape.box) : shape.box;
            add(Area::Form::box).box = turned_with(sim, slot, box, heading);
            break;
        }
        case Shape::Form::circle: {
            const Number arc = shape.arc == no_expr ? 360 : Number::from_raw(evaluate_pure(sim, shape.arc, slot));
            const int half_arc = Angle::degrees(std::clamp<Number>(arc, 0, 360) / 2).raw;
            add(Area::Form::sector).sector = {origin(), size_of(sim, slot, shape.length), heading, half_arc};
            break;
        }
        case Shape::Form::ray:
        case Shape::Form::cross: {
            CollisionMap map(sim);
            map.heights = heights;
            const Vec2 from = origin();
            // A ray stops itself at the first wall, but its muzzle may have been pushed through one.
            if (seen_from && !map.in_sight(*seen_from, from)) break;
            seen_from.reset();
            const Fixed reach = size_of(sim, slot, shape.length), width = size_of(sim, slot, shape.width);
            const bool is_ray = shape.form == Shape::Form::ray;
            Vec2 axis = is_ray ? unit_vector(heading) : Vec2{1, 0};
            for (int left = is_ray ? 1 : 4; left > 0; --left, axis = perpendicular(axis)) {
                // A ray goes one pixel into whatever stops it, so that it hits a solid creature.
                const auto fraction = shape.walls ? map.cast_ray(from, from + axis * reach) : std::nullopt;
                const Fixed fits = fraction ? std::min(reach, fraction_of({reach, 0}, *fraction).x + 1) : reach;
                add(Area::Form::box).box = beam(from, axis, fits, width);
            }
            break;
        }
        case Shape::Form::body: {
            Area& area = add(Area::Form::sweep);
            area.body = sim.kind_of(slot).physics.box.moved(c.previous_position[slot]);
            area.move = sim.last_move_of(slot);
            break;
        }
        case Shape::Form::drawn: break;
    }
    return areas;
}

}  // namespace bestiary::sim
