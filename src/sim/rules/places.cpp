#include "sim/rules/places.h"

#include <algorithm>

#include "sim/collision/collision_map.h"
#include "sim/collision/shapes.h"

namespace bestiary::sim {
namespace {

constexpr int tries = 64;

Box speck(Vec2 point) { return {point.x, point.y, Fixed::from_raw(1), Fixed::from_raw(1)}; }

bool holds(const Simulation& sim, const Area& area, Vec2 point) {
    return meeting(area, speck(point)) && !is_sheltered(sim, area, speck(point));
}

Fixed between(Simulation& sim, Slot slot, Fixed least, Fixed most) {
    return Fixed::from_raw(random_between(sim.draw(slot), least.raw, most.raw));
}

bool is_open(const Simulation& sim, Vec2 point) {
    const CollisionMap terrain(sim);
    bool open = terrain.keep_inside({}, point) == point && terrain.is_clear_of_walls(speck(point));
    terrain.each_solid(speck(point), [&](Slot, const Box& body) { open = open && !contains(body, point); });
    return open;
}

// Anywhere in it, each place as likely; whether walls shelter that place is not asked.
Vec2 point_in(Simulation& sim, Slot slot, const Area& area) {
    if (area.form == Area::Form::sector) {
        const Sector& sector = area.sector;
        const auto turn = random_between(sim.draw(slot), -sector.half_arc, sector.half_arc);
        // The further of two is as common as its ring is long.
        const Fixed far = std::max({between(sim, slot, 0, sector.radius), between(sim, slot, 0, sector.radius)});
        return sector.centre + unit_vector({static_cast<std::uint16_t>(sector.heading.raw + turn)}) * far;
    }
    const TurnedBox box = area.form == Area::Form::box ? area.box : turned(area.body, {}, area.move);
    const Vec2 offset{between(sim, slot, -box.half.x, box.half.x), between(sim, slot, -box.half.y, box.half.y)};
    return box.centre + box.axis * offset.x + Vec2{-box.axis.y, box.axis.x} * offset.y;
}

}  // namespace

bool is_inside(const Simulation& sim, Slot slot, const Shape& shape, Vec2 point) {
    const Areas areas = areas_of(sim, slot, shape, sim.creatures.heading[slot]);
    return std::any_of(areas.begin(), areas.end(), [&](const Area& area) { return holds(sim, area, point); });
}

std::optional<Vec2> random_place(Simulation& sim, Slot slot, Fixed margin) {
    const auto along = [&](Fixed side) {
        const Fixed edge = std::clamp<Fixed>(margin, 0, side / 2);
        return between(sim, slot, edge, side - edge);
    };
    for (int attempt = 0; attempt < tries; ++attempt) {
        const Vec2 point{along(sim.level().size.width), along(sim.level().size.height)};
        if (is_open(sim, point)) return point;
    }
    return std::nullopt;
}

std::optional<Vec2> random_place(Simulation& sim, Slot slot, const Shape& shape) {
    const Areas areas = areas_of(sim, slot, shape, sim.creatures.heading[slot]);
    for (int attempt = 0; attempt < tries && areas.count > 0; ++attempt) {
        const Area& area = areas.all[sim.draw(slot) % areas.count];
        const Vec2 point = point_in(sim, slot, area);
        if (holds(sim, area, point) && is_open(sim, point)) return point;
    }
    return std::nullopt;
}

}  // namespace bestiary::sim
