#include "sim/navigation/platformer/ledge_graph.h"

#include <algorithm>

#include "sim/navigation/platformer/fixtures.h"
#include "sim/navigation/platformer/lift_track.h"

namespace bestiary::sim {

// A hash table that finds the ledges of one body in one block. It follows from the state, and is no part of it.
struct LedgeGraph::Index {
    static constexpr std::size_t buckets = 8192;

    // Each of these holds one more than a LedgeId, or 0.
    std::vector<std::uint32_t> first_in_bucket;
    std::vector<std::uint32_t> next_in_bucket;
};

namespace {

constexpr int units_around_a_goal = 16;  // Fixtures further from a goal do not affect where it is.
constexpr Work look_up_work = 4;

// Returns the coordinate that changes along the spot's floor or ladder.
Fixed along(const Spot& spot) { return spot.footing == Footing::ladder ? spot.at.y : spot.at.x; }

// The level is cut into square blocks, and no ledge crosses from one into another. So a ledge is the same whichever of
// its spots it was made from, and a change to the level touches few ledges.
Point block_of(const Spot& spot, int unit) {
    if (spot.lift) return {static_cast<int>(spot.lift.serial), spot.stop / max_spots};
    const int side = unit * max_spots / 2;
    return {floor_divide(spot.at.x.floor(), side), floor_divide(spot.at.y.floor(), side)};
}

// Returns the two multiples of the spacing that a coordinate lies between, the nearer one first.
std::array<Fixed, 2> lattice_around(Fixed coordinate, Fixed spacing) {
    const Fixed below = unchecked(std::int64_t{floor_divide(coordinate.raw, spacing.raw)} * spacing.raw);
    if (coordinate - below <= spacing / 2) return {below, below + spacing};
    return {below + spacing, below};
}

}  // namespace

LedgeGraph::LedgeGraph(Simulation& sim, const PlannedBody& planned)
    : body(planned),
      search(sim.scratch.of<JumpSearch>()),
      sim_(sim),
      state_(sim.navigation.platformers),
      index_(sim.scratch.of<Index>()) {
    if (!index_.first_in_bucket.empty()) return;
    index_.first_in_bucket.assign(Index::buckets, 0);
    index_.next_in_bucket.clear();
    for (LedgeId id = 0; id < state_.ledges.size(); ++id) add_to_index(id);
}

void forget_ledge_index(Simulation& sim) { sim.scratch.of<LedgeGraph::Index>().first_in_bucket.clear(); }

void LedgeGraph::add_to_index(LedgeId id) {
    index_.next_in_bucket.push_back(
        std::exchange(index_.first_in_bucket[state_.ledges[id].key % Index::buckets], id + 1));
}

std::uint32_t LedgeGraph::key_of(const Spot& spot) const {
    const Point block = block_of(spot, body.unit);
    return static_cast<std::uint32_t>(
        scramble(scramble(body.hash + static_cast<std::uint32_t>(block.x)) + static_cast<std::uint32_t>(block.y)));
}

std::optional<Foothold> LedgeGraph::look_up(const Spot& spot) const {
    const std::uint32_t key = key_of(spot);
    for (std::uint32_t number = index_.first_in_bucket[key % Index::buckets]; number != 0;
         number = index_.next_in_bucket[number - 1]) {
        const Ledge& ledge = state_.ledges[number - 1];
        if (ledge.key != key || ledge.body != body.hash) continue;
        const int index =
            spot.lift ? spot.stop - ledge.first.stop : (along(spot) - along(ledge.first)).raw / body.spacing().raw;
        if (index >= 0 && index < ledge.spot_count && ledge.spot(index) == spot) return Foothold{number - 1, index};
    }
    return std::nullopt;
}

std::optional<Foothold> LedgeGraph::find(Spot spot) {
    work += look_up_work;
    if (spot.lift && lift_fixture(sim_, spot.lift) == nullptr) return std::nullopt;
    if (const std::optional<Foothold> known = look_up(spot)) return known;
    Ledge ledge{.body = body.hash, .last_used = sim_.globals.clock, .key = key_of(spot)};
    ledge.first_link = static_cast<std::uint32_t>(state_.links.size());
    if (!(spot.lift ? make_on_lift(spot, ledge) : make_on_level(spot, ledge))) return std::nullopt;
    ledge.link_count = static_cast<std::uint16_t>(state_.links.size() - ledge.first_link);
    ledge.bounds = body.params.body.moved(ledge.first.at);
    for (const Vec2 at : std::span(ledge.spots).first(ledge.spot_count))
        ledge.bounds = joined(ledge.bounds, body.params.body.moved(at));
    // The links at its ends, and how far a body may go past them, depend on the ground just beyond.
    ledge.reach = ledge.bounds = grown(ledge.bounds, body.unit);
    state_.ledges.push_back(ledge);
    add_to_index(static_cast<LedgeId>(state_.ledges.size() - 1));
    return look_up(spot);
}

// Returns how far a body can go past a ledge's end spot. At an edge, it keeps its front foot on the floor.
Fixed LedgeGraph::furthest_along(const PlanningGround& ground, const Spot& end, int direction) const {
    const Fixed stride = std::max<Fixed>(body.spacing() / 8, 1) * direction;
    Spot last = end;
    while (abs(along(last) - along(end)) < body.spacing()) {
        const std::optional<Vec2> next = ground.moved_along(last.at, end.footing, stride);
        if (!next) break;
        last.at = *next;
    }
    const Box there = body.params.body.moved(last.at), beyond = there.moved({stride, 0});
    const bool is_at_edge = end.footing == Footing::ground && ground.map.is_clear_of_ground(beyond) &&
                            !floor_after_step(ground.map, body.params, there, beyond);
    return is_at_edge ? along(last) + stride - there.width * direction : along(last);
}

// Fills in the ledge of floor or ladder that holds the spot, and appends the links at its ends. It returns false if the
// body cannot be at the spot.
bool LedgeGraph::make_on_level(const Spot& spot, Ledge& ledge) {
    const PlanningGround ground(sim_, body, spot.at, body.unit * (max_spots / 2 + 1));
    if (!ground.holds(spot.at, spot.footing)) {
        work += ground.work;
        return false;
    }
    std::vector<Vec2> spots{spot.at};
    const Fixed speed = spot.footing == Footing::ladder ? body.params.abilities.climb_speed : body.params.speed;
    ledge.ticks_per_spot = as_cost(body.spacing().raw / std::max(speed.raw, Fixed::one / 64));
    for (const int direction : {-1, 1}) {
        const Fixed move = body.spacing() * direction;
        Spot end = spot;
        std::optional<Vec2> next;
        bool leads_back = false;
        for (;; end.at = *next) {
            next = ground.moved_along(end.at, spot.footing, move);
            leads_back = next && ground.moved_along(*next, spot.footing, -move) == end.at;
            if (!leads_back || block_of({*next}, body.unit) != block_of(spot, body.unit)) break;
            spots.insert(direction < 0 ? spots.begin() : spots.end(), *next);
        }
        // Where the floor goes on into the next block, the body may follow it across that block too.
        (direction < 0 ? ledge.low : ledge.high) =
            leads_back ? along(end) + move * max_spots : furthest_along(ground, end, direction);
        if (!next) continue;
        state_.links.push_back({.to = {*next, {}, 0, spot.footing},
                                .cost = ledge.ticks_per_spot,
                                .from = static_cast<std::uint8_t>(direction < 0 ? 0 : spots.size() - 1),
                                .kind = leads_back ? LedgeLink::Kind::along : LedgeLink::Kind::walk_over});
    }
    work += ground.work;
    // A body that is wider than its floor keeps to the middle.
    if (ledge.low > ledge.high) ledge.low = ledge.high = (ledge.low + ledge.high) / 2;
    ledge.first = {spots.front(), {}, 0, spot.footing};
    ledge.spot_count = static_cast<std::uint8_t>(spots.size());
    std::copy(spots.begin(), spots.end(), ledge.spots.begin());
    return true;
}

// Fills in the ledge of a lift's track that holds the spot, and appends the links at its ends. It returns false if the
// track has no such stop, or the body has no room there.
bool LedgeGraph::make_on_lift(const Spot& spot, Ledge& ledge) {
    const LiftTrack track(sim_, *lift_fixture(sim_, spot.lift));
    const std::vector<Vec2> stops = track.stops(body.unit);
    const auto spot_at = [&](int stop) {
        return Spot{on_top_of(sim_.kind_of(spot.lift.slot).physics.box, stops[stop]), spot.lift,
                    static_cast<std::uint16_t>(stop)};
    };
    work += std::ssize(stops);
    // A wall that the lift passes under would sweep the body off, so a ledge ends there.
    const auto has_room = [&](int stop) {
        work += look_up_work;
        return stop >= 0 && stop < std::ssize(stops) && has_room_at(CollisionMap(sim_), body, spot_at(stop).at);
    };
    if (!has_room(spot.stop) || spot_at(spot.stop) != spot) return false;
    int first = spot.stop, end = first + 1;
    while (first % max_spots != 0 && has_room(first - 1)) --first;
    while (end % max_spots != 0 && has_room(end)) ++end;
    for (int stop = first; stop < end; ++stop) ledge.spots[ledge.spot_count++] = spot_at(stop).at;
    ledge.first = spot_at(first);
    ledge.ticks_per_spot = as_cost(track.ticks_for(body.unit));
    if (has_room(first - 1)) state_.links.push_back({spot_at(first - 1), {}, ledge.ticks_per_spot});
    if (has_room(end))
        state_.links.push_back(
            {spot_at(end), {}, ledge.ticks_per_spot, static_cast<std::uint8_t>(ledge.spot_count - 1)});
    return true;
}

std::optional<Foothold> LedgeGraph::find_near(const PlanningGround& ground, Vec2 at, Footing footing,
                                              CreatureId platform) {
    if (const Fixture* lift = lift_fixture(sim_, platform)) {
        const std::vector<Vec2> stops = LiftTrack(sim_, *lift).stops(body.unit);
        const int nearest = nearest_stop(stops, at);
        work += std::ssize(stops);
        return find({on_top_of(sim_.kind_of(platform.slot).physics.box, stops[nearest]), platform,
                     static_cast<std::uint16_t>(nearest)});
    }
    const Fixed tile = ground.map.tile_size();
    if (footing == Footing::ladder) at.x = tile * ground.map.line_at(at.x) + tile / 2;
    const Fixed from = along({at, {}, 0, footing});
    for (const Fixed to : lattice_around(from, body.spacing())) {
        const std::optional<Vec2> there = to == from ? at : ground.moved_along(at, footing, to - from);
        if (const std::optional<Foothold> found = there ? find({*there, {}, 0, footing}) : std::nullopt) return found;
    }
    return std::nullopt;
}

// Returns the spot at which the body stands next to the point, with no wall between. The point is where a creature of
// any size has its feet, so on a slope this body may stand higher or lower.
std::optional<Foothold> LedgeGraph::find_standing(const PlanningGround& ground, Vec2 point) {
    const Box& box = body.params.body;
    const Fixed rise = box.width * std::max<Fixed>(body.params.abilities.max_rise, 1);
    const auto [near, far] = lattice_around(point.x, body.spacing());
    for (const Fixed x : {near, far, near * 2 - far, far * 2 - near}) {
        for (const Fixed above : {Fixed(), rise / 2, rise}) {
            const Vec2 top{x, point.y - above};
            const std::optional<Support> floor = ground.map.floor_below(box.moved(top), above + body.spacing());
            if (!floor || !ground.holds(top + Vec2{0, floor->gap}, Footing::ground)) continue;
            const Vec2 at = top + Vec2{0, floor->gap};
            if (ground.map.in_sight(point - Vec2{0, 1}, box.moved(at).centre())) return find({at});
        }
    }
    return std::nullopt;
}

std::optional<Foothold> LedgeGraph::find_goal(Vec2 point, CreatureId platform) {
    const PlanningGround ground(sim_, body, point, body.unit * units_around_a_goal);
    std::optional<Foothold> found;
    const bool is_held_up = ground.map.floor_below(body.params.body.moved(point), 0).has_value();
    if (lift_fixture(sim_, platform) != nullptr || is_held_up)
        found = find_near(ground, point, Footing::ground, platform);
    if (!found && ground.holds(point, Footing::ladder)) found = find_near(ground, point, Footing::ladder, {});
    if (!found) found = find_standing(ground, point);
    if (!found) {
        const std::optional<Support> floor =
            ground.map.floor_below({point.x, point.y - 1, epsilon, 1}, ground.map.height());
        if (floor) found = find_standing(ground, point + Vec2{0, floor->gap});
    }
    work += ground.work;
    return found;
}

bool LedgeGraph::adjoin(LedgeId a, LedgeId b) {
    const Ledge& ledge = state_.ledges[a];
    for (const LedgeLink& link : std::span(state_.links).subspan(ledge.first_link, ledge.link_count)) {
        if (link.kind > LedgeLink::Kind::walk_over) break;
        if (link.kind != LedgeLink::Kind::along) continue;
        if (const std::optional<Foothold> next = look_up(link.to); next && next->ledge == b) return true;
    }
    return a == b;
}

}  // namespace bestiary::sim
