#include "sim/navigation/platformer/fixtures.h"

#include <algorithm>

#include "core/sort.h"
#include "sim/bodies/steering.h"
#include "sim/collision/geometry.h"
#include "sim/navigation/platformer/ledge_graph.h"
#include "sim/navigation/platformer/lift_track.h"
#include "sim/state/keys.h"

namespace bestiary::sim {
namespace {

// A lift may pause at the ends of its track. One that has stood for longer than this is no longer expected to come.
constexpr int longest_pause = 5 * ticks_per_second;
// Finding a track can mean a sweep across the whole level.
constexpr int new_lifts_in_a_tick = 16;

struct FixtureScratch {
    std::vector<Fixture> found;
    std::vector<Box> changed;
};

bool is_listed_before(const Fixture& a, const Fixture& b) {
    return std::pair(a.id.serial, a.role) < std::pair(b.id.serial, b.role);
}

bool can_be_lift(const Kind& kind) {
    return kind.uses.walks && kind.team == no_team && !kind.physics.rides && !kind.is_platformer();
}

bool is_on_track(const Box& body, const Fixture& lift) {
    const Box track = grown(lift.box, 1);
    return contains(track, {body.x, body.y}) && contains(track, {body.right(), body.bottom()});
}

// Returns nothing if the creature's moves cannot be predicted, or if its track has to wait for a later tick.
std::optional<Fixture> as_lift(const Simulation& sim, Slot slot, int& new_lifts) {
    const CreatureId id = sim.creatures.id(slot);
    const Vec2 moved = sim.last_move_of(slot);
    const bool moves = moved != Vec2{}, has_route = patrol_route_of(sim, slot) != nullptr;
    const Fixture* known = lift_fixture(sim, id);
    const bool keeps_to_track = known != nullptr && is_on_track(sim.body_of(slot), *known);
    if (keeps_to_track || (known != nullptr && has_route)) {
        if (!moves && known->idle_ticks >= longest_pause) return std::nullopt;
        // A lift that is away from its route is on its way there, or has been given another.
        return Fixture{keeps_to_track ? known->box : LiftTrack(sim, slot).bounds(), id,
                       static_cast<std::uint16_t>(moves ? 0 : known->idle_ticks + 1), Fixture::Role::lift};
    }
    const bool is_predictable = has_route || moved.x == 0 || moved.y == 0;
    if (!moves || !is_predictable || ++new_lifts > new_lifts_in_a_tick) return std::nullopt;
    return Fixture{LiftTrack(sim, slot).bounds(), id, 0, Fixture::Role::lift};
}

void find_fixtures(const Simulation& sim, std::vector<Fixture>& found) {
    using enum Fixture::Role;
    const Creatures& c = sim.creatures;
    int new_lifts = 0;
    found.clear();
    for (const KindId kind : sim.game->solid_kinds) {
        for (const Slot slot : sim.all(kind)) {
            const Solidity solid = solidity_of(sim, slot);
            if (solid == Solidity::no) continue;
            if (is_obstacle(sim, slot)) {
                if (sim.last_move_of(slot) == Vec2{})
                    found.push_back({sim.body_of(slot), c.id(slot), 0, is_barrier(solid) ? wall : one_way});
            } else if (can_be_lift(sim.game->kind(kind))) {
                if (const std::optional<Fixture> fixture = as_lift(sim, slot, new_lifts)) found.push_back(*fixture);
            }
        }
    }
    for (const KindId kind : sim.game->spring_kinds) {
        if (sim.game->kind(kind).uses.walks) continue;
        for (const Slot slot : sim.all(kind)) {
            if (sim.last_move_of(slot) == Vec2{}) found.push_back({sim.body_of(slot), c.id(slot), 0, spring});
        }
    }
    if (!std::is_sorted(found.begin(), found.end(), is_listed_before))
        compact_sort(found.begin(), found.end(), is_listed_before);
}

}  // namespace

void update_fixtures(Simulation& sim) {
    auto& [found, changed] = sim.scratch.of<FixtureScratch>();
    std::vector<Fixture>& known = sim.navigation.platformers.fixtures;
    find_fixtures(sim, found);
    changed.clear();
    // Both lists are sorted, so one pass finds the fixtures that have gone, come or moved.
    for (auto was = known.begin(), now = found.begin(); was != known.end() || now != found.end();) {
        if (now == found.end() || (was != known.end() && is_listed_before(*was, *now))) {
            changed.push_back(was++->box);
        } else if (was == known.end() || is_listed_before(*now, *was) || was->box != now->box) {
            changed.push_back(now++->box);
        } else {
            ++was;
            ++now;
        }
    }
    known.swap(found);
    forget_ledges_near(sim, changed);
}

void note_changed_tiles(Simulation& sim, std::span<const Box> areas) {
    std::vector<Box>& tracks = sim.scratch.of<FixtureScratch>().changed;
    tracks.clear();
    // The next update finds these lifts' tracks again. A new wall may have cut one short, so all of the old one goes.
    std::erase_if(sim.navigation.platformers.fixtures, [&](const Fixture& fixture) {
        const auto touches = [&](const Box& area) { return overlaps(grown(area, 1), fixture.box); };
        if (fixture.role != Fixture::Role::lift || std::none_of(areas.begin(), areas.end(), touches)) return false;
        tracks.push_back(fixture.box);
        return true;
    });
    forget_ledges_near(sim, areas);
    forget_ledges_near(sim, tracks);
}

const Fixture* lift_fixture(const Simulation& sim, CreatureId id) {
    if (!sim.creatures.alive(id)) return nullptr;
    const std::vector<Fixture>& fixtures = sim.navigation.platformers.fixtures;
    const auto found =
        std::lower_bound(fixtures.begin(), fixtures.end(), Fixture{{}, id, 0, Fixture::Role::lift}, is_listed_before);
    return found != fixtures.end() && found->id == id && found->role == Fixture::Role::lift ? &*found : nullptr;
}

}  // namespace bestiary::sim
