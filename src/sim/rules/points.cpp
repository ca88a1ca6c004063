#include "sim/rules/points.h"

#include <algorithm>

#include "sim/collision/collision_map.h"
#include "sim/collision/shapes.h"

namespace bestiary::sim {
namespace {

constexpr int max_tries = 64;

Box point_box(Vec2 point) { return {point.x, point.y, epsilon, epsilon}; }

bool area_contains(const Simulation& sim, const Area& area, Vec2 point) {
    return time_of_impact(area, point_box(point)) && !is_occluded(sim, area, point_box(point));
}

Fixed between(Simulation& sim, Slot slot, Fixed low, Fixed high) {
    return Fixed::from_raw(random_between(sim.draw(slot), low.raw, high.raw));
}

bool is_open(const Simulation& sim, Vec2 point) {
    const CollisionMap map(sim);
    bool open = map.keep_inside({}, point) == point && map.is_clear_of_walls(point_box(point));
    map.each_solid(point_box(point), [&](Slot, const Box& body) { open = open && !contains(body, point); });
    return open;
}

// Returns a uniformly distributed point in the area. It ignores walls.
Vec2 point_in(Simulation& sim, Slot slot, const Area& area) {
    if (area.form == Area::Form::sector) {
        const Sector& sector = area.sector;
        const auto turn = random_between(sim.draw(slot), -sector.half_arc, sector.half_arc);
        // The larger of two uniform radii is distributed in proportion to the circumference, as a uniform disc needs.
        const Fixed far = std::max({between(sim, slot, 0, sector.radius), between(sim, slot, 0, sector.radius)});
        return sector.centre + unit_vector(rotated(sector.heading, turn)) * far;
    }
    const OrientedBox box = area.form == Area::Form::box ? area.box : turned(area.body, {}, area.move);
    const Vec2 offset{between(sim, slot, -box.half.x, box.half.x), between(sim, slot, -box.half.y, box.half.y)};
    return box.centre + box.axis * offset.x + perpendicular(box.axis) * offset.y;
}

}  // namespace

bool is_inside(const Simulation& sim, Slot slot, const Shape& shape, Vec2 point) {
    const Areas areas = areas_of(sim, slot, shape, sim.creatures.heading[slot]);
    return std::any_of(areas.begin(), areas.end(), [&](const Area& area) { return area_contains(sim, area, point); });
}

std::optional<Vec2> random_open_point(Simulation& sim, Slot drawer, Fixed margin) {
    const auto along = [&](Fixed side) {
        const Fixed edge = std::clamp<Fixed>(margin, 0, side / 2);
        return between(sim, drawer, edge, side - edge);
    };
    for (int attempt = 0; attempt < max_tries; ++attempt) {
        const Vec2 point{along(sim.level().size.width), along(sim.level().size.height)};
        if (is_open(sim, point)) return point;
    }
    return std::nullopt;
}

std::optional<Vec2> random_open_point(Simulation& sim, Slot drawer, Slot slot, const Shape& shape) {
    const Areas areas = areas_of(sim, slot, shape, sim.creatures.heading[slot]);
    for (int attempt = 0; attempt < max_tries && areas.count > 0; ++attempt) {
        const Area& area = areas.all[sim.draw(drawer) % areas.count];
        const Vec2 point = point_in(sim, drawer, area);
        if (area_contains(sim, area, point) && is_open(sim, point)) return point;
    }
    return std::nullopt;
}

}  // namespace bestiary::sim
