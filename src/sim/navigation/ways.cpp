#include "sim/navigation/ways.h"

#include "sim/navigation/search.h"

namespace bestiary {
namespace {

// In tiles, along an axis. The first is how far a walker looks for itself before it asks for help. Within the second
// it trusts its eyes over a field, which knows only whole tiles.
constexpr int longest_look = 64;
constexpr int last_stretch = 3;

class Wayfinder {
public:
    Wayfinder(Simulation& sim, const Kind& kind, Slot slot, Vec2 from, Vec2 goal, CreatureId target)
        : sim_(sim), c_(sim.creatures), kind_(kind), slot_(slot), at_(from), goal_(goal), target_(target) {}

    Leg find() {
        const Quest quest = quest_for(kind_, target_ ? Point{} : goal_tile(sim_, kind_, goal_), target_);
        const std::vector<Field>& fields = sim_.navigation.fields;
        for (std::size_t index = 0; index < fields.size(); ++index) {
            if (serves(fields[index], quest)) return follow(fields[index], static_cast<FieldId>(index));
        }
        if (is_clear_to(goal_, longest_look)) return {};
        c_.errand[slot_] = goal_;
        c_.need[slot_].of = target_ ? Need::Of::new_field : Need::Of::new_route;
        return c_.route[slot_] == 0 ? Leg{Leg::Kind::unknown} : follow(sim_.navigation.routes[c_.route[slot_] - 1]);
    }

private:
    bool is_within(Vec2 way, int tiles) const { return std::max(abs(way.x), abs(way.y)) <= tiles * sim_.game->tile; }

    bool is_clear_to(Vec2 position, int tiles) const {
        return is_within(position - at_, tiles) &&
               Terrain(sim_, kind_.through).is_clear_way(kind_.body.moved(at_), position - at_, target_);
    }

    // With some leeway: a step along a line that grazes a corner may end just off that line.
    bool is_still_clear_to(Vec2 position) const {
        const Box& body = kind_.body;
        const Fixed leeway = std::min<Fixed>(std::min(body.width, body.height) / 4, 1);
        const Box core{body.x + leeway, body.y + leeway, body.width - 2 * leeway, body.height - 2 * leeway};
        return is_within(position - at_, longest_look) &&
               Terrain(sim_, kind_.through).is_clear_way(core.moved(at_), position - at_, target_);
    }

    Leg through(Point place) const { return {.kind = Leg::Kind::through, .point = position_on(sim_, kind_, place)}; }

    Leg up_to(Point place) const {
        const Vec2 middle = position_on(sim_, kind_, place);
        const auto nearest = [&](Fixed wanted, Fixed centre, int tiles, Fixed side) {
            const Fixed room = std::max<Fixed>(Fixed(tiles * sim_.game->tile) - side, 0) / 2;
            return std::clamp(wanted, centre - room, centre + room);
        };
        return {.kind = Leg::Kind::up_to,
                .point = {nearest(goal_.x, middle.x, kind_.span.width, kind_.body.width),
                          nearest(goal_.y, middle.y, kind_.span.height, kind_.body.height)}};
    }

    Leg follow(const Field& field, FieldId index) {
        const Point place = place_at(sim_, kind_, at_);
        Need& need = c_.need[slot_];
        need = {Need::Of::near, index};
        const Spot near = field.near.spot_at(place);
        const bool is_near = near.has(Spot::settled);
        if ((is_near && near.has(Spot::direct)) || is_clear_to(goal_, last_stretch)) return {};
        const Spot spot = is_near ? near : field.far.spot_at(place);
        if (!is_near) need.of = spot.has(Spot::settled) ? Need::Of::far : Need::Of::further;
        if (!spot.has(Spot::leads)) return leave_closed_place(field, place);
        if (spot.has(Spot::dead_end)) return is_clear_to(goal_, longest_look) ? Leg{} : up_to(place);
        return spot.via_x == 0 && spot.via_y == 0 ? Leg{} : Leg{Leg::Kind::along, spot.heading};
    }

    // It may stand on a tile that a solid creature covers in part.
    Leg leave_closed_place(const Field& field, Point place) {
        for (const Chart* chart : {&field.near, &field.far}) {
            if (!chart->spot_at(place).has(Spot::closed)) continue;
            std::optional<Point> best;
            for (const Point step : steps) {
                const Spot spot = chart->spot_at(place + step);
                if (spot.has(Spot::settled) && (!best || spot.cost < chart->spot_at(*best).cost) &&
                    is_clear_to(position_on(sim_, kind_, place + step), last_stretch))
                    best = place + step;
            }
            if (!best) continue;
            c_.need[slot_].of = chart == &field.near ? Need::Of::near : Need::Of::far;
            return through(*best);
        }
        return {Leg::Kind::unknown};
    }

    // While it asks for a new route, it keeps to the old one.
    Leg follow(Route& route) {
        const auto position = [&](std::size_t index) { return position_on(sim_, kind_, route.places[index]); };
        const bool is_current = route.quest.goal == goal_tile(sim_, kind_, goal_) &&
                                route.quest.terrain == sim_.navigation.counters.terrain;
        while (route.next + 1 < route.count &&
               (at_ == position(route.next) || is_clear_to(position(route.next + 1U), longest_look)))
            ++route.next;
        const bool is_last = route.next + 1 == route.count;
        if (is_last && place_at(sim_, kind_, at_) == route.places[route.next]) {
            // The last stretch may take it out of that place, and it must not turn back then.
            if (route.end == Route::End::at_goal) route.next = route.count;
            if (route.end == Route::End::dead_end && is_current) {
                c_.need[slot_].of = Need::Of::own_route;
                return up_to(route.places[route.next]);
            }
        }
        const bool is_over = route.next == route.count;
        const bool holds =
            is_over ? is_within(goal_ - at_, last_stretch + kind_.span.width + kind_.span.height) || route.count == 0
                    : !(is_last && route.end == Route::End::unfinished) && is_still_clear_to(position(route.next));
        if (is_current && holds) c_.need[slot_].of = Need::Of::own_route;
        if (is_over) return {is_current ? Leg::Kind::straight : Leg::Kind::unknown};
        return through(route.places[route.next]);
    }

    Simulation& sim_;
    Creatures& c_;
    const Kind& kind_;
    Slot slot_;
    Vec2 at_;
    Vec2 goal_;
    CreatureId target_;
};

// From a position to the middle of the top left tile of a place, if the body were in the middle of that place.
Vec2 corner_offset(const Simulation& sim, const Kind& kind) {
    const std::int64_t half_tile = std::int64_t{sim.game->tile} * (Fixed::one / 2);
    return {Fixed::from_raw(kind.body.x.raw + kind.body.width.raw / 2 - (kind.span.width - 1) * half_tile),
            Fixed::from_raw(kind.body.y.raw + kind.body.height.raw / 2 - (kind.span.height - 1) * half_tile)};
}

bool minds_walls(const Simulation& sim, const Kind& kind) {
    const bool has_obstacles =
        sim.game->levels[sim.globals.level].has_walls || !sim.tile_changes.empty() || !sim.game->solid_kinds.empty();
    return has_obstacles && kind.through != Through::everything && kind.slides;
}

Point tile_under(const Simulation& sim, Vec2 point) {
    return {sim.game->per_tile(std::max(point.x.floor(), 0)), sim.game->per_tile(std::max(point.y.floor(), 0))};
}

}  // namespace

Point place_at(const Simulation& sim, const Kind& kind, Vec2 position) {
    return tile_under(sim, position + corner_offset(sim, kind));
}

Vec2 position_on(const Simulation& sim, const Kind& kind, Point place) {
    return Vec2{Fixed(place.x) + 0.5, Fixed(place.y) + 0.5} * sim.game->tile - corner_offset(sim, kind);
}

Point goal_tile(const Simulation& sim, const Kind& kind, Vec2 position) {
    const Point tile = tile_under(sim, position + kind.body.centre());
    return {std::min(tile.x, sim.level().grid.width - 1), std::min(tile.y, sim.level().grid.height - 1)};
}

Leg find_way(Simulation& sim, Slot slot, Vec2 goal, CreatureId target) {
    return find_way_from(sim, slot, sim.creatures.position[slot], goal, target);
}

Leg find_way_from(Simulation& sim, Slot slot, Vec2 from, Vec2 goal, CreatureId target) {
    const Kind& kind = sim.kind_of(slot);
    // One that falls cannot go where it likes.
    if (!minds_walls(sim, kind) || sim.read(kind, slot, VariableId::gravity) != 0) return {};
    return Wayfinder(sim, kind, slot, from, goal, target).find();
}

Stream::Stream(const Simulation& sim, const Kind& kind, CreatureId target)
    : per_tile_(sim.game->per_tile), offset_(corner_offset(sim, kind)) {
    const bool falls = !kind.is_constant(VariableId::gravity) ||
                       kind.variables[static_cast<std::size_t>(VariableId::gravity)].initial != 0;
    if (!sim.creatures.alive(target) || !minds_walls(sim, kind) || falls) return;
    const std::vector<Field>& fields = sim.navigation.fields;
    for (std::size_t index = 0; index < fields.size(); ++index) {
        const Signposts& posts = sim.signposts[index];
        if (!posts.fresh || !serves(fields[index], quest_for(kind, {}, target))) continue;
        signs_ = posts.signs.data();
        places_ = posts.places;
        id_ = static_cast<FieldId>(index);
    }
    goal_ = sim.creatures.position[target.slot];
    close_ = static_cast<std::uint32_t>(
        std::max<Fixed>(last_stretch * sim.game->tile, kind.extent + sim.kind_of(target.slot).extent).raw);
}

}  // namespace bestiary
