#include "sim/navigation/path_searches.h"

#include <algorithm>

#include "sim/bodies/body_kind.h"
#include "sim/navigation/pathfinding.h"
#include "sim/navigation/search.h"

namespace bestiary::sim {
namespace {

constexpr int effort_to_set_out = 32;
constexpr int one_glance = 1024;
// An errand that has settled so many places gives way to the others, and its walker goes straight.
constexpr std::uint32_t longest_errand = 1 << 20;
// In tiles: a leg of a route, and all that is taken of a way at once.
constexpr int longest_leg = 48;
constexpr int longest_route = 512;

// For a search that is over within the tick, and so is no part of the state.
DistanceField& short_search_of(Simulation& sim) { return sim.scratch.of<DistanceField>(); }

// Keeps only the turns of the way that a straight line cannot pass over.
void trace_route(Search& search, const DistanceField& chart, Path& route) {
    Point place = chart.progress.query.walker, turn = place;
    route.places[route.count++] = place;
    for (int walked = 0; chart.spot_at(place).cost != 0; ++walked) {
        const unsigned step = chart.spot_at(place).marks & FieldCell::step_bits;
        place = place + steps[step];
        const FieldCell spot = chart.spot_at(place);
        const Point from = route.places[route.count - 1U];
        const bool is_far = tiles_between(from, place) >= longest_leg;
        if (spot.cost != 0 && (spot.marks & FieldCell::step_bits) == step && !is_far) continue;
        if (turn != from && (is_far || !search.is_straight(from, place))) route.places[route.count++] = turn;
        turn = place;
        if (route.count + 1U == route.places.size() || walked >= longest_route) break;
    }
    if (place != route.places[route.count - 1U]) route.places[route.count++] = place;
    const FieldCell last = chart.spot_at(place);
    route.end = last.cost != 0                  ? Path::End::unfinished
                : last.has(FieldCell::dead_end) ? Path::End::dead_end
                                                : Path::End::at_goal;
}

// With no way found, the route is empty and its walker goes straight.
void hand_over_route(Simulation& sim, DistanceField& chart, CreatureId walker) {
    std::vector<Path>& routes = sim.navigation.paths;
    Path route{.query = chart.progress.query, .walker = walker};
    Search search(sim, chart);
    if (chart.spot_at(route.query.walker).has(FieldCell::settled)) trace_route(search, chart, route);
    forget(chart);
    std::uint32_t& number = sim.creatures.path[walker.slot];
    if (number == 0) {
        routes.emplace_back();
        number = static_cast<std::uint32_t>(routes.size());
    }
    routes[number - 1] = route;
}

// Of a finished chart's places. Nothing if one of them has the goal under it.
std::optional<Point> nearest_short_of(const DistanceField& room, const SearchQuery& query) {
    std::pair<std::int64_t, std::uint32_t> least{INT64_MAX, 0};
    Point nearest;
    for (const Page& page : std::span(room.pages.data(), room.progress.pages_used)) {
        const Point corner = room.corner_of(page);
        for (int i = 0; i < Page::side * Page::side; ++i) {
            if (!page.spots[i].has(FieldCell::settled)) continue;
            const Point place{corner.x + i % Page::side, corner.y + i / Page::side};
            const auto [x, y] = half_tiles_from_goal(query, place);
            if (std::abs(x) < query.span.width && std::abs(y) < query.span.height) return std::nullopt;
            if (const std::pair rank(x * x + y * y, page.spots[i].cost); rank < least)
                std::tie(least, nearest) = std::pair(rank, place);
        }
    }
    return nearest;
}

// A search spreads from the goal, and would flood the whole level to learn that its walker is shut in a small room.
// This finds that out from the walker's side, and then turns the search into one within the room.
void shorten_if_shut_in(Simulation& sim, DistanceField& chart) {
    const SearchQuery query = chart.progress.query;
    Search room(sim, short_search_of(sim));
    room.begin_at_dead_end({.goal = query.goal, .span = query.span, .passes_solids = query.passes_solids},
                           query.walker);
    room.advance(one_glance, false);
    const bool is_small = short_search_of(sim).progress.stage == DistanceField::Stage::finished;
    if (const std::optional<Point> nearest = is_small ? nearest_short_of(short_search_of(sim), query) : std::nullopt) {
        forget(chart);
        Search(sim, chart).begin_at_dead_end(query, *nearest);
    }
    forget(short_search_of(sim));
}

// Another two of those who wait are tried in each tick.
void glance_at_errands(Simulation& sim, std::span<const Slot> waiting, CreatureId served) {
    const Creatures& c = sim.creatures;
    const std::size_t first = static_cast<std::size_t>(sim.globals.clock) * (glance_effort / one_glance);
    int effort = glance_effort;
    for (std::size_t turn = 0; turn < waiting.size() && effort > 0; ++turn) {
        const Slot slot = waiting[(first + turn) % waiting.size()];
        if (c.id(slot) == served) continue;
        effort -= effort_to_set_out;
        if (begin_errand(sim, short_search_of(sim), slot, c.path_goal[slot])) {
            effort -= Search(sim, short_search_of(sim)).advance(one_glance - effort_to_set_out, true);
            if (short_search_of(sim).progress.stage == DistanceField::Stage::finished)
                hand_over_route(sim, short_search_of(sim), c.id(slot));
        }
        forget(short_search_of(sim));
    }
}

}  // namespace

void drop_unused_routes(Simulation& sim) {
    Creatures& c = sim.creatures;
    std::vector<Path>& routes = sim.navigation.paths;
    std::uint32_t kept = 0;
    for (const Path& route : routes) {
        if (!c.alive(route.walker)) continue;
        const Slot slot = route.walker.slot;
        const bool is_used = c.path_request[slot].of >= PathRequest::Of::own_route || c.has(slot, Flag::frozen);
        if (is_used) routes[kept++] = route;
        c.path[slot] = is_used ? kept : 0;
    }
    routes.resize(kept);
}

void run_errands(Simulation& sim, const std::vector<Slot>& askers) {
    const Creatures& c = sim.creatures;
    Navigation::Counters& counters = sim.navigation.counters;
    DistanceField& chart = sim.navigation.path_search;
    const CreatureId served = counters.walker;
    if (served && !(c.alive(served) && c.path_request[served.slot].of > PathRequest::Of::own_route)) {
        counters.walker = {};
        forget(chart);
    }
    auto asker = askers.begin();
    for (int effort = errand_effort; effort > 0;) {
        if (!counters.walker) {
            if (asker != askers.end() && c.id(*asker) == served) ++asker;
            if (asker == askers.end()) return;
            const Slot slot = *asker++;
            counters.next_asker = slot + 1;
            counters.walker = c.id(slot);
            effort -= effort_to_set_out;
            if (!begin_errand(sim, chart, slot, c.path_goal[slot]))
                chart.progress.stage = DistanceField::Stage::finished;
        }
        effort -= Search(sim, chart).advance(effort, true);
        if (chart.progress.stage == DistanceField::Stage::finished || chart.progress.settled > longest_errand)
            hand_over_route(sim, chart, std::exchange(counters.walker, {}));
    }
    if (counters.walker && counters.walker != served) shorten_if_shut_in(sim, chart);
    glance_at_errands(sim, std::span(askers.data(), askers.size()).subspan(asker - askers.begin()), served);
}

bool begin_errand(Simulation& sim, DistanceField& chart, Slot slot, Vec2 goal) {
    const Kind& kind = sim.kind_of(slot);
    const Vec2 at = operations_of(kind).path_start(sim, slot);
    SearchQuery query = query_for(kind, goal_tile(sim, kind, goal), {});
    query.terrain = sim.navigation.counters.terrain;
    query.walker = place_at(sim, kind, at);
    forget(chart);
    Search search(sim, chart);
    search.begin(query);
    if (search.is_open(query.walker)) return true;
    // It may stand on a tile that a solid creature covers in part.
    for (const Point step : steps) {
        const Point beside = query.walker + step;
        if (!search.is_open(beside) ||
            !CollisionMap(sim).is_clear_path(sim.body_of(slot), position_on(sim, kind, beside) - at, {}))
            continue;
        query.walker = beside;
        search.begin(query);
        return true;
    }
    return false;
}

}  // namespace bestiary::sim
