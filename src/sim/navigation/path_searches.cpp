#include "sim/navigation/path_searches.h"

#include <algorithm>

#include "sim/bodies/body_kind.h"
#include "sim/navigation/fine_walker.h"
#include "sim/navigation/grid_choice.h"
#include "sim/navigation/hierarchy/coarse_paths.h"
#include "sim/navigation/pathfinding.h"
#include "sim/navigation/search.h"

namespace bestiary::sim {
namespace {

// Effort counts cells. Starting a search costs `effort_to_start`, and one short search may use `short_search_limit`.
constexpr int effort_to_start = 32;
constexpr int short_search_limit = 1024;
// A search that has settled this many cells is abandoned, and its walker goes straight.
constexpr std::uint32_t max_settled_cells = 1 << 20;
// In cells: the longest straight segment of a path, and the most of a path that is stored at once.
constexpr int max_segment_tiles = 48;
constexpr int max_path_tiles = 512;

// Returns the field for a search that ends within the tick, and so is no part of the state.
DistanceField& short_search_of(Simulation& sim) { return sim.scratch.of<DistanceField>(); }

Path::End end_at(const FieldCell& last) {
    return last.cost != 0                  ? Path::End::unfinished
           : last.has(FieldCell::dead_end) ? Path::End::dead_end
                                           : Path::End::at_goal;
}

// Turns a finished search into waypoints. It keeps only the corners that a straight line cannot cut.
void trace_path(Search& search, const DistanceField& field, Path& path) {
    Point cell = field.progress.query.walker, turn = cell;
    path.waypoints[path.count++] = cell;
    for (int walked = 0; field.cell_at(cell).cost != 0; ++walked) {
        const unsigned step = field.cell_at(cell).marks & FieldCell::step_bits;
        cell = cell + steps[step];
        const FieldCell known = field.cell_at(cell);
        const Point from = path.waypoints[path.count - 1U];
        const bool is_far = tiles_between(from, cell) >= max_segment_tiles;
        if (known.cost != 0 && (known.marks & FieldCell::step_bits) == step && !is_far) continue;
        if (turn != from && (is_far || !search.is_straight(from, cell))) path.waypoints[path.count++] = turn;
        turn = cell;
        if (path.count + 1U == path.waypoints.size() || walked >= max_path_tiles) break;
    }
    if (cell != path.waypoints[path.count - 1U]) path.waypoints[path.count++] = cell;
    path.end = end_at(field.cell_at(cell));
}

// The same on a fine grid, where a waypoint is a cell's anchor. Near a wall, any cell may have to be one. It returns
// the effort that it used.
int trace_fine_path(const Simulation& sim, const DistanceField& field, Path& path) {
    constexpr int effort_per_line = 3;
    const CollisionMap map = path_map(sim, path.query);
    Point cell = path.query.walker, from = cell, turn = cell;
    const auto add = [&](Point waypoint) {
        const Vec2 anchor = anchor_of(field, from = waypoint);
        path.waypoints[path.count++] = {anchor.x.raw, anchor.y.raw};
    };
    add(cell);
    int effort = 0;
    for (int walked = 0; field.cell_at(cell).cost != 0; ++walked) {
        const unsigned step = field.cell_at(cell).marks & FieldCell::step_bits;
        const Point before = std::exchange(cell, cell + steps[step]);
        const FieldCell known = field.cell_at(cell);
        const bool is_far = tiles_between(from, cell) >= max_segment_tiles;
        const bool is_roomy = field.clearance_at(before).is_roomy != 0 && field.clearance_at(cell).is_roomy != 0 &&
                              field.clearance_at(cell + steps[step]).is_roomy != 0;
        if (known.cost != 0 && (known.marks & FieldCell::step_bits) == step && is_roomy && !is_far) continue;
        const Vec2 start = anchor_of(field, from);
        effort += effort_per_line;
        if (turn != from && (is_far || !is_clear_line(sim, map, path.query, body_at(path.query, start),
                                                      anchor_of(field, cell) - start)))
            add(turn);
        turn = cell;
        if (path.count + 1U == path.waypoints.size() || walked >= max_path_tiles) break;
    }
    if (cell != from) add(cell);
    path.end = end_at(field.cell_at(cell));
    return effort;
}

// Gives the result of a search to its walker. If no path was found, the path is empty and the walker goes straight.
void deliver_path(Simulation& sim, DistanceField& field, CreatureId walker, int& effort) {
    Path path{.query = field.progress.query, .walker = walker};
    Search search(sim, field);
    if (field.cell_at(path.query.walker).has(FieldCell::settled)) {
        if (path.query.is_fine()) {
            effort -= trace_fine_path(sim, field, path);
        } else {
            trace_path(search, field, path);
        }
    }
    const bool falls_short = path.count == 0 || path.end == Path::End::dead_end || field.progress.nearest != 0;
    clear_field(field);
    // A walker that changes grids is given nothing, so it asks again.
    if (falls_short && try_fine_grid(sim, walker.slot, path.query, effort)) return;
    store_path(sim, path);
}

// Returns the settled cell that is nearest to the goal, or nothing if one of them covers the goal.
std::optional<Point> nearest_short_of(const DistanceField& room, const SearchQuery& query) {
    std::pair<std::int64_t, std::uint32_t> least{INT64_MAX, 0};
    Point nearest;
    for (const Page& page : std::span(room.pages.data(), room.progress.pages_used)) {
        const Point corner = room.corner_of(page);
        for (int i = 0; i < Page::side * Page::side; ++i) {
            if (!page.cells[i].has(FieldCell::settled)) continue;
            const Point cell{corner.x + i % Page::side, corner.y + i / Page::side};
            const auto [x, y] = half_tiles_from_goal(query, cell);
            if (std::abs(x) < query.span.width && std::abs(y) < query.span.height) return std::nullopt;
            if (const std::pair rank(x * x + y * y, page.cells[i].cost); rank < least)
                std::tie(least, nearest) = std::pair(rank, cell);
        }
    }
    return nearest;
}

// A search spreads from the goal, so it would flood the whole level to learn that its walker is shut in a small room.
// This finds that out from the walker's side, and then restarts the search within the room.
void shorten_if_shut_in(Simulation& sim, DistanceField& field) {
    const SearchQuery query = field.progress.query;
    Search room(sim, short_search_of(sim));
    SearchQuery outward = query;
    outward.walker = nowhere;
    room.begin_at_dead_end(outward, query.walker);
    room.advance(short_search_limit, false);
    const bool is_small = short_search_of(sim).progress.stage == DistanceField::Stage::finished;
    if (const std::optional<Point> nearest = is_small ? nearest_short_of(short_search_of(sim), query) : std::nullopt) {
        clear_field(field);
        Search(sim, field).begin_at_dead_end(query, *nearest);
    }
    clear_field(short_search_of(sim));
}

// Tries short searches for the walkers that wait behind the long one. It starts with different walkers in each tick.
void try_short_searches(Simulation& sim, std::span<const Slot> waiting, CreatureId served) {
    const Creatures& c = sim.creatures;
    const std::size_t first = static_cast<std::size_t>(sim.globals.clock) * (short_search_effort / short_search_limit);
    int effort = short_search_effort;
    for (std::size_t turn = 0; turn < waiting.size() && effort > 0; ++turn) {
        const Slot slot = waiting[(first + turn) % waiting.size()];
        if (c.id(slot) == served) continue;
        if (begin_path_search(sim, short_search_of(sim), slot, c.path_goal[slot], effort)) {
            effort -= Search(sim, short_search_of(sim)).advance(short_search_limit - effort_to_start, true);
            if (short_search_of(sim).progress.stage == DistanceField::Stage::finished)
                deliver_path(sim, short_search_of(sim), c.id(slot), effort);
        }
        clear_field(short_search_of(sim));
    }
}

// Returns the nearest cell of a fine grid whose anchor the walker can slide to. That is nearly always its own.
std::optional<Point> entry_cell(const Simulation& sim, const Kind& kind, Search& search, const DistanceField& field,
                                Vec2 at) {
    const SearchQuery& query = field.progress.query;
    const FineWalker walker(sim, kind, query, at);
    for (int ring = 0; ring <= fine_entry_cells; ++ring) {
        for (int y = -ring; y <= ring; ++y) {
            for (int x = -ring; x <= ring; x += std::abs(y) == ring ? 1 : 2 * ring) {
                const Point cell = query.walker + Point{x, y};
                if (search.is_open(cell) && walker.step_to(position_on(sim, kind, field, cell))) return cell;
            }
        }
    }
    return std::nullopt;
}

}  // namespace

void store_path(Simulation& sim, const Path& path) {
    std::vector<Path>& paths = sim.navigation.paths;
    std::uint32_t& number = sim.creatures.path[path.walker.slot];
    if (number == 0) {
        paths.emplace_back();
        number = static_cast<std::uint32_t>(paths.size());
    }
    paths[number - 1] = path;
}

// The last path takes the place of each one that is dropped, and its walker is told the new index.
void drop_unused_paths(Simulation& sim) {
    Creatures& c = sim.creatures;
    std::vector<Path>& paths = sim.navigation.paths;
    for (auto number = static_cast<std::uint32_t>(paths.size()); number > 0; --number) {
        Path& path = paths[number - 1];
        if (c.alive(path.walker)) {
            const Slot slot = path.walker.slot;
            const PathRequest::Of need = c.path_request[slot].of;
            if (need >= PathRequest::Of::own_path || c.has(slot, Flag::frozen) ||
                (need == PathRequest::Of::further && is_coarse(path)))
                continue;
            c.path[slot] = 0;
        }
        path = paths.back();
        if (number < paths.size()) c.path[path.walker.slot] = number;
        paths.pop_back();
    }
}

void search_paths(Simulation& sim, const std::vector<Slot>& requesters) {
    const Creatures& c = sim.creatures;
    Navigation::Counters& counters = sim.navigation.counters;
    DistanceField& field = sim.navigation.path_search;
    const CreatureId served = counters.walker;
    if (served && !(c.alive(served) && c.path_request[served.slot].of > PathRequest::Of::own_path)) {
        counters.walker = {};
        clear_field(field);
    }
    auto requester = requesters.begin();
    for (int effort = path_effort; effort > 0;) {
        if (!counters.walker) {
            if (requester != requesters.end() && c.id(*requester) == served) ++requester;
            if (requester == requesters.end()) return;
            const Slot slot = *requester++;
            counters.next_requester = slot + 1;
            counters.walker = c.id(slot);
            if (!begin_path_search(sim, field, slot, c.path_goal[slot], effort))
                field.progress.stage = DistanceField::Stage::finished;
        }
        effort -= Search(sim, field).advance(effort, true);
        if (field.progress.stage == DistanceField::Stage::finished || field.progress.settled > max_settled_cells)
            deliver_path(sim, field, std::exchange(counters.walker, {}), effort);
    }
    if (counters.walker && counters.walker != served) shorten_if_shut_in(sim, field);
    try_short_searches(sim, std::span(requesters).subspan(requester - requesters.begin()), served);
}

bool begin_path_search(Simulation& sim, DistanceField& field, Slot slot, Vec2 goal, int& effort) {
    const Kind& kind = sim.kind_of(slot);
    const Vec2 at = operations_of(kind).path_start(sim, slot);
    SearchQuery query = query_for(sim, kind, slot, through_of(sim, slot), {});
    set_goal(sim, query, goal + kind.physics.box.centre());
    query.terrain = sim.navigation.counters.terrain;
    query.walker = search_cell_at(sim, kind, query, at);
    clear_field(field);
    Search search(sim, field);
    search.begin(query);
    effort -= effort_to_start;
    if (query.is_fine()) {
        const std::optional<Point> entry = entry_cell(sim, kind, search, field, at);
        if (entry && *entry != query.walker) {
            query.walker = *entry;
            search.begin(query);
        }
        effort -= search.effort_used();
        return entry.has_value();
    }
    if (search.is_open(query.walker)) return true;
    // The walker may stand in a cell that counts as blocked because a solid creature or a pit covers part of it.
    for (const Point step : steps) {
        const Point beside = query.walker + step;
        if (!search.is_open(beside) ||
            !is_clear_line(sim, CollisionMap(sim), query, sim.body_of(slot), position_on(sim, kind, beside) - at))
            continue;
        query.walker = beside;
        search.begin(query);
        return true;
    }
    return false;
}

}  // namespace bestiary::sim
