#include "sim/shapes.h"

#include <algorithm>

#include "sim/rules.h"
#include "sim/terrain.h"

namespace bestiary {
namespace {

Fixed size_of(const Simulation& sim, Slot slot, ExprId size) {
    return std::clamp<Fixed>(pixels(peek(sim, size, slot)), 0, limits::image_side);
}

// It goes a pixel into what stops it, so that it strikes a solid creature.
Area line(const Simulation& sim, Slot slot, const Shape& shape, Vec2 from, Vec2 axis) {
    Fixed reach = size_of(sim, slot, shape.length);
    if (const auto share = shape.walls ? Terrain(sim).clear_share(from, from + axis * reach) : std::nullopt) {
        reach = std::min(reach, share_of({reach, 0}, *share).x + 1);
    }
    return {.box = beam(from, axis, reach, size_of(sim, slot, shape.width))};
}

}  // namespace

std::optional<std::int64_t> meeting(const Simulation& sim, const Area& area, const Box& box, Vec2 moved) {
    std::optional<std::int64_t> share;
    if (area.form == Area::Form::sweep) {
        share = meeting(area.body, area.move - moved, box.moved(Vec2{} - moved));
    } else if (area.form == Area::Form::box ? overlaps(area.box, box) : overlaps(area.sector, box)) {
        share = 0;
    }
    return share && area.seen_from && !Terrain(sim).in_sight(*area.seen_from, box.centre()) ? std::nullopt : share;
}

Box bounds_of(const Area& area) {
    if (area.form == Area::Form::sweep) return swept(area.body, area.move);
    const Sector& round = area.sector;
    return bounds_of(area.form == Area::Form::box ? area.box : TurnedBox{round.centre, {round.radius, round.radius}});
}

TurnedBox ground_under(const Simulation& sim, Slot slot, Box drawn) {
    const Projection projection = sim.level().projection();
    const Kind& kind = sim.kind_of(slot);
    drawn.height += kind.scale * kind.sprite->figure.height / 2;
    return {sim.creatures.position[slot] + projection.way_on_ground(drawn.centre()),
            {length(projection.way_on_ground({drawn.width / 2, 0})),
             length(projection.way_on_ground({0, drawn.height / 2}))},
            unit_vector(sim.game->on_ground({}))};
}

Areas areas_of(const Simulation& sim, Slot slot, const Shape& shape, Angle heading) {
    const Creatures& c = sim.creatures;
    // From the middle of the body, since in the side view the position is on the floor.
    const Vec2 origin = sim.body_of(slot).centre() + turned(shape.offset, heading);
    const std::optional<Vec2> seen_from = shape.walls ? std::optional(origin) : std::nullopt;
    Areas areas;
    const auto add = [&](const Area& area) { areas.all[areas.count++] = area; };
    switch (shape.form) {
        case Shape::Form::box:
            add({.box = turned(shape.box, heading, c.position[slot]), .seen_from = seen_from});
            break;
        case Shape::Form::circle: {
            const Number arc = shape.arc == no_expr ? 360 : Number::from_raw(peek(sim, shape.arc, slot));
            const int half_arc = Angle::degrees(std::clamp<Number>(arc, 0, 360) / 2).raw;
            add({.form = Area::Form::sector,
                 .sector = {origin, size_of(sim, slot, shape.length), heading, half_arc},
                 .seen_from = seen_from});
            break;
        }
        case Shape::Form::ray: add(line(sim, slot, shape, origin, unit_vector(heading))); break;
        case Shape::Form::cross:
            for (const Vec2 axis : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}})
                add(line(sim, slot, shape, origin, axis));
            break;
        case Shape::Form::body:
            add({.form = Area::Form::sweep,
                 .body = sim.kind_of(slot).body.moved(c.previous[slot]),
                 .move = c.position[slot] - c.previous[slot],
                 .seen_from = seen_from});
            break;
        case Shape::Form::drawn: break;
    }
    return areas;
}

}  // namespace bestiary
