#include "sim/navigation/path_searches.h"

#include <algorithm>

#include "sim/bodies/body_kind.h"
#include "sim/navigation/pathfinding.h"
#include "sim/navigation/search.h"

namespace bestiary::sim {
namespace {

// Effort counts cells. Starting a search costs the first amount, and one short try may use the second.
constexpr int effort_to_start = 32;
constexpr int short_search_limit = 1024;
// A search that has settled this many cells is abandoned, and its walker goes straight.
constexpr std::uint32_t max_settled_cells = 1 << 20;
// In tiles: the longest straight segment of a path, and the most of a path that is stored at once.
constexpr int max_segment_tiles = 48;
constexpr int max_path_tiles = 512;

// Returns the field for a search that ends within the tick, and so is no part of the state.
DistanceField& short_search_of(Simulation& sim) { return sim.scratch.of<DistanceField>(); }

// Turns a finished search into waypoints. It keeps only the corners that a straight line cannot cut.
void trace_path(Search& search, const DistanceField& chart, Path& path) {
    Point place = chart.progress.query.walker, turn = place;
    path.places[path.count++] = place;
    for (int walked = 0; chart.spot_at(place).cost != 0; ++walked) {
        const unsigned step = chart.spot_at(place).marks & FieldCell::step_bits;
        place = place + steps[step];
        const FieldCell spot = chart.spot_at(place);
        const Point from = path.places[path.count - 1U];
        const bool is_far = tiles_between(from, place) >= max_segment_tiles;
        if (spot.cost != 0 && (spot.marks & FieldCell::step_bits) == step && !is_far) continue;
        if (turn != from && (is_far || !search.is_straight(from, place))) path.places[path.count++] = turn;
        turn = place;
        if (path.count + 1U == path.places.size() || walked >= max_path_tiles) break;
    }
    if (place != path.places[path.count - 1U]) path.places[path.count++] = place;
    const FieldCell last = chart.spot_at(place);
    path.end = last.cost != 0                  ? Path::End::unfinished
               : last.has(FieldCell::dead_end) ? Path::End::dead_end
                                               : Path::End::at_goal;
}

// Gives the result of a search to its walker. If no path was found, the path is empty and the walker goes straight.
void deliver_path(Simulation& sim, DistanceField& chart, CreatureId walker) {
    std::vector<Path>& paths = sim.navigation.paths;
    Path path{.query = chart.progress.query, .walker = walker};
    Search search(sim, chart);
    if (chart.spot_at(path.query.walker).has(FieldCell::settled)) trace_path(search, chart, path);
    forget(chart);
    std::uint32_t& number = sim.creatures.path[walker.slot];
    if (number == 0) {
        paths.emplace_back();
        number = static_cast<std::uint32_t>(paths.size());
    }
    paths[number - 1] = path;
}

// Returns the settled cell that is nearest to the goal, or nothing if one of them covers the goal.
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

// A search spreads from the goal, so it would flood the whole level to learn that its walker is shut in a small room.
// This finds that out from the walker's side, and then restarts the search within the room.
void shorten_if_shut_in(Simulation& sim, DistanceField& chart) {
    const SearchQuery query = chart.progress.query;
    Search room(sim, short_search_of(sim));
    room.begin_at_dead_end({.goal = query.goal, .span = query.span, .passes_solids = query.passes_solids},
                           query.walker);
    room.advance(short_search_limit, false);
    const bool is_small = short_search_of(sim).progress.stage == DistanceField::Stage::finished;
    if (const std::optional<Point> nearest = is_small ? nearest_short_of(short_search_of(sim), query) : std::nullopt) {
        forget(chart);
        Search(sim, chart).begin_at_dead_end(query, *nearest);
    }
    forget(short_search_of(sim));
}

// Tries short searches for the walkers that wait behind the long one. It starts with different walkers in each tick.
void try_short_searches(Simulation& sim, std::span<const Slot> waiting, CreatureId served) {
    const Creatures& c = sim.creatures;
    const std::size_t first = static_cast<std::size_t>(sim.globals.clock) * (glance_effort / short_search_limit);
    int effort = glance_effort;
    for (std::size_t turn = 0; turn < waiting.size() && effort > 0; ++turn) {
        const Slot slot = waiting[(first + turn) % waiting.size()];
        if (c.id(slot) == served) continue;
        effort -= effort_to_start;
        if (begin_errand(sim, short_search_of(sim), slot, c.path_goal[slot])) {
            effort -= Search(sim, short_search_of(sim)).advance(short_search_limit - effort_to_start, true);
            if (short_search_of(sim).progress.stage == DistanceField::Stage::finished)
                deliver_path(sim, short_search_of(sim), c.id(slot));
        }
        forget(short_search_of(sim));
    }
}

}  // namespace

void drop_unused_routes(Simulation& sim) {
    Creatures& c = sim.creatures;
    std::vector<Path>& paths = sim.navigation.paths;
    std::uint32_t kept = 0;
    for (const Path& path : paths) {
        if (!c.alive(path.walker)) continue;
        const Slot slot = path.walker.slot;
        const bool is_used = c.path_request[slot].of >= PathRequest::Of::own_route || c.has(slot, Flag::frozen);
        if (is_used) paths[kept++] = path;
        c.path[slot] = is_used ? kept : 0;
    }
    paths.resize(kept);
}

void run_errands(Simulation& sim, const std::vector<Slot>& requesters) {
    const Creatures& c = sim.creatures;
    Navigation::Counters& counters = sim.navigation.counters;
    DistanceField& chart = sim.navigation.path_search;
    const CreatureId served = counters.walker;
    if (served && !(c.alive(served) && c.path_request[served.slot].of > PathRequest::Of::own_route)) {
        counters.walker = {};
        forget(chart);
    }
    auto requester = requesters.begin();
    for (int effort = errand_effort; effort > 0;) {
        if (!counters.walker) {
            if (requester != requesters.end() && c.id(*requester) == served) ++requester;
            if (requester == requesters.end()) return;
            const Slot slot = *requester++;
            counters.next_asker = slot + 1;
            counters.walker = c.id(slot);
            effort -= effort_to_start;
            if (!begin_errand(sim, chart, slot, c.path_goal[slot]))
                chart.progress.stage = DistanceField::Stage::finished;
        }
        effort -= Search(sim, chart).advance(effort, true);
        if (chart.progress.stage == DistanceField::Stage::finished || chart.progress.settled > max_settled_cells)
            deliver_path(sim, chart, std::exchange(counters.walker, {}));
    }
    if (counters.walker && counters.walker != served) shorten_if_shut_in(sim, chart);
    try_short_searches(sim, std::span(requesters.data(), requesters.size()).subspan(requester - requesters.begin()),
                       served);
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
    // The walker may stand in a cell that counts as blocked because a solid creature covers part of it.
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
