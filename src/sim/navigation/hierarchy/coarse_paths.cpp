#include "sim/navigation/hierarchy/coarse_paths.h"

#include <bit>

#include "sim/bodies/body_kind.h"
#include "sim/navigation/grid_choice.h"
#include "sim/navigation/hierarchy/region_graph.h"
#include "sim/navigation/path_searches.h"
#include "sim/navigation/pathfinding.h"
#include "sim/navigation/search.h"

namespace bestiary::sim {
namespace {

// A search for a goal that is close by gives up after this many cells, and the region graph then leads the way.
constexpr int cells_round_a_goal = 768;
// A search knows nothing beyond its window, so the last cells of its path are left for the next search to choose.
constexpr int cells_left_out = 12;
// The searches of one tick share this much patience, so when many walkers ask at once, each gets a shorter path.
constexpr int patience_in_a_tick = 8192;

class CoarsePlanner {
public:
    CoarsePlanner(Simulation& sim, Slot slot, const SearchQuery& query, int patience)
        : sim_(sim), slot_(slot), patience_(patience), path_{.query = query, .walker = sim.creatures.id(slot)} {
        set_goal(sim, path_.query, goal_ + kind_.physics.box.centre());
        set_goal(sim, grid_, goal_ + kind_.physics.box.centre());
        path_.query.terrain = sim.navigation.counters.terrain;
    }

    bool plan() {
        if (sim_.navigation.paths.size() >= many_walkers && is_clear_way(sim_, slot_, path_.query, at_, goal_))
            return deliver();
        std::optional<Point> start = last_waypoint();
        if (!start) start = cell_beside(at_, std::nullopt);
        if (!start) return false;
        const RegionId from = *graph_.region_at(*start);
        std::optional<Point> end = is_fine() ? cell_beside(goal_, from) : std::nullopt;
        if (!end) {
            end = grid_.goal - Point{grid_.span.width / 2, grid_.span.height / 2};
            if (!can_reach(from, *end)) end = graph_.nearest_cell(from, grid_);
            const auto [x, y] = half_tiles_from_goal(grid_, *end);
            if (is_fine() || std::abs(x) >= grid_.span.width || std::abs(y) >= grid_.span.height)
                return plan_short_of_goal(*start, *end);
        }
        if (is_fine() && start == end) return false;
        find_waypoints(*start, *end, Path::End::at_goal);
        return deliver();
    }

private:
    static SearchQuery by_whole_tiles(const Kind& kind, SearchQuery query) {
        query.span = kind.physics.span;
        query.cell_size = 0;
        return query;
    }

    bool is_fine() const { return path_.query.is_fine(); }
    bool is_clear(Vec2 from, Vec2 to) const { return is_clear_way(sim_, slot_, path_.query, from, to); }

    bool can_reach(RegionId from, Point cell) const {
        const std::optional<RegionId> to = graph_.region_at(cell);
        return to && graph_.distances.root_of(*to) == graph_.distances.root_of(from);
    }

    // Returns the cell at which the walker's path runs out, if it is about to get there. Going on from that cell, and
    // not from the walker's own, makes sure that every new path ends nearer to the goal.
    std::optional<Point> last_waypoint() const {
        if (old_ == nullptr || !is_coarse(*old_) || old_->end != Path::End::unfinished || old_->next + 1 != old_->count)
            return std::nullopt;
        const Vec2 point = position_of_waypoint(sim_, kind_, *old_, old_->next);
        const Point cell = search_cell_at(sim_, kind_, grid_, point);
        const bool is_there = chebyshev_length(point - at_) <= 2 * sim_.game->tile_size && is_clear(at_, point);
        return is_there && graph_.region_at(cell) ? std::optional(cell) : std::nullopt;
    }

    // Returns an open cell between whose middle and this position the body can move. With `from`, the position is the
    // goal, and a path must lead to the cell from that region.
    std::optional<Point> cell_beside(Vec2 position, std::optional<RegionId> from) const {
        const Point own = search_cell_at(sim_, kind_, grid_, position);
        for (std::size_t i = 0; i <= steps.size(); ++i) {
            const Point cell = i == 0 ? own : own + steps[i - 1];
            if (from ? !can_reach(*from, cell) : !graph_.region_at(cell)) continue;
            const Vec2 middle = position_on(sim_, kind_, cell);
            if ((i == 0 && !is_fine()) || (from ? is_clear(middle, position) : is_clear(position, middle))) return cell;
        }
        return std::nullopt;
    }

    // The graph has no way to the goal, and `end` is the nearest that it can get. A gap that does not line up with the
    // tiles may still lead there, and only an exact search can tell.
    bool plan_short_of_goal(Point start, Point end) {
        if (!is_fine() && !may_have_gaps(sim_, slot_)) {
            find_waypoints(start, end, Path::End::dead_end);
            return deliver();
        }
        const bool has_exact_path = old_ != nullptr && !is_coarse(*old_) && old_->query.goal == path_.query.goal;
        if (has_exact_path || tiles_between(start, end) <= 2) return false;
        find_waypoints(start, end, Path::End::unfinished);
        // The search is cheap from beside the goal. Otherwise it is needed at once, and the walker is given the coarse
        // path as an outdated exact one, which it follows while it goes on asking.
        if (tiles_between(end, grid_.goal) <= 2) return deliver();
        path_.query.walker = search_cell_at(sim_, kind_, path_.query, at_);
        path_.query.terrain = ~path_.query.terrain;
        return !deliver();
    }

    void find_waypoints(Point start, Point end, Path::End ending) {
        path_.end = find_round_goal(start, end) || follow_regions(start, end) ? ending : Path::End::unfinished;
    }

    // Looks for the whole path in a window round the goal, whichever regions it leads through.
    bool find_round_goal(Point start, Point end) {
        if (tiles_between(start, end) >= cluster_side) return false;
        graph_.copy_to(window_, end - Point{cluster_side, cluster_side});
        window_.add_end(end);
        return window_.run(start, end, patience_, cells_round_a_goal) && window_.write_corners(path_, 0);
    }

    // Returns the region after this one on the way to the goal. Of several, it takes the one that keeps straightest.
    RegionId next_region(RegionId id, Point end) {
        ContractionHierarchy& distances = graph_.distances;
        RegionId best = id;
        std::int64_t least = INT64_MAX;
        for (const auto [next, cost] : distances.edges_of(id)) {
            if (distances.distance_to_goal(next) + cost != distances.distance_to_goal(id)) continue;
            const Point middle = graph_[next].middle;
            const auto apart = [&](Point cell) { return length(Vec2{cell.x - middle.x, cell.y - middle.y}).raw; };
            const std::int64_t way = std::int64_t{apart(graph_[id].middle)} + apart(end);
            if (way < least) std::tie(least, best) = std::pair(way, next);
        }
        return best;
    }

    // Finds the part of the path that lies within a block of 2 by 2 clusters, and returns whether that is all of it.
    // The path enters no region that is as far from the goal as the one that it starts in, so no walker can be sent
    // round in a circle.
    bool follow_regions(Point start, Point end) {
        ContractionHierarchy& distances = graph_.distances;
        const RegionId first = *graph_.region_at(start), goal = *graph_.region_at(end);
        distances.set_goal(goal);
        // Each side of the block goes where the regions first lead.
        Point corner = graph_[first].corner, toward;
        RegionId id = first;
        for (int ahead = 0; ahead < 4; ++ahead) {
            const Point offset = graph_[id = next_region(id, end)].corner - corner;
            toward = {toward.x != 0 ? toward.x : offset.x, toward.y != 0 ? toward.y : offset.y};
        }
        corner = corner + Point{std::min(toward.x, 0), std::min(toward.y, 0)};
        graph_.copy_to(window_, corner);
        RegionId last = first, beyond = first;
        while (beyond != goal && window_.holds(graph_[beyond].corner)) beyond = next_region(last = beyond, end);
        const bool arrives = window_.holds(graph_[beyond].corner);
        const RegionId aim = next_region(next_region(beyond, end), end);
        if (arrives) window_.add_end(end);
        for (int quarter = 0; quarter < 4; ++quarter) {
            const Point offset{quarter % 2 * cluster_side, quarter / 2 * cluster_side};
            for (auto [other, after] = graph_.regions_around(corner + offset); other < after; ++other) {
                if (other == first || distances.root_of(other) != distances.root_of(first)) continue;
                const bool is_nearer = distances.distance_to_goal(other) < distances.distance_to_goal(first);
                WindowSearch::Rows& rows = is_nearer ? window_.onward : window_.barred;
                for (int y = 0; y < cluster_side; ++y)
                    rows[offset.y + y] |= std::uint64_t{graph_[other].cells[y]} << offset.x;
                if (is_nearer && !arrives) add_exits(other, last, beyond);
            }
        }
        path_.waypoints[0] = start;
        path_.count = 1;
        return window_.run(start, arrives || aim == goal ? end : graph_[aim].middle, patience_, INT32_MAX) &&
               window_.write_corners(path_, arrives ? 0 : cells_left_out) && arrives;
    }

    // Lets the path end where it can step out of the window from this region, into `beyond` or a neighbour of that.
    // `last` is the region from which the graph's own way leads to `beyond`.
    void add_exits(RegionId id, RegionId last, RegionId beyond) {
        ContractionHierarchy& distances = graph_.distances;
        const Region& inside = graph_[id];
        for (const auto [next, cost] : distances.edges_of(id)) {
            const Point side = graph_[next].corner - inside.corner;
            const auto leads_beyond = [&](ContractionHierarchy::Edge edge) { return edge.to == beyond; };
            const auto& onward = distances.edges_of(next);
            if ((side.x != 0 && side.y != 0) || window_.holds(graph_[next].corner) ||
                distances.distance_to_goal(next) >= distances.distance_to_goal(last) ||
                (next != beyond && std::none_of(onward.begin(), onward.end(), leads_beyond)))
                continue;
            const int edge = side.x + side.y > 0 ? cluster_side - 1 : 0;
            for (std::uint32_t lines = graph_.crossings(inside, graph_[next]); lines != 0; lines &= lines - 1) {
                const int line = std::countr_zero(lines);
                window_.add_end(inside.corner + (side.x == 0 ? Point{line, edge} : Point{edge, line}));
            }
        }
    }

    bool deliver() {
        if (path_.count > 1 && is_clear(at_, position_on(sim_, kind_, path_.waypoints[1]))) path_.next = 1;
        for (std::size_t i = 0; i < path_.count && is_fine(); ++i) {
            const Vec2 corner = position_on(sim_, kind_, path_.waypoints[i]) + fine_offset(kind_, path_.query);
            path_.waypoints[i] = {corner.x.raw, corner.y.raw};
        }
        store_path(sim_, path_);
        return true;
    }

    Simulation& sim_;
    Slot slot_;
    int patience_;
    Path path_;
    const Kind& kind_ = sim_.kind_of(slot_);
    const Vec2 at_ = operations_of(kind_).path_start(sim_, slot_);
    const Vec2 goal_ = sim_.creatures.path_goal[slot_];
    const Path* old_ =
        sim_.creatures.path[slot_] == 0 ? nullptr : &sim_.navigation.paths[sim_.creatures.path[slot_] - 1];
    SearchQuery grid_ = by_whole_tiles(kind_, path_.query);
    RegionGraph& graph_ = region_graph_for(sim_, grid_);
    WindowSearch& window_ = sim_.scratch.of<WindowSearch>();
};

SearchQuery own_query_of(const Simulation& sim, Slot slot) {
    return query_for(sim, sim.kind_of(slot), slot, through_of(sim, slot), {});
}

}  // namespace

bool is_hurried(const Simulation& sim, const FlowField& field) {
    const DistanceField::Progress& far = field.far.progress;
    if (far.round > 1 || (far.round == 1 && sim.globals.clock - far.begun >= ticks_per_second / 2)) return false;
    const SearchQuery& query = field.use.query;
    const std::int64_t cells = cell_count(sim, query);
    const bool is_worth_it = query.is_fine() && sim.navigation.fields.size() == 1 &&
                             cells <= std::min<std::int64_t>(3 * cells_for_each_creature * sim.creatures.slots(),
                                                             most_hurried_effort * ticks_to_set_off);
    return cells > cells_worth_waiting_for && (is_worth_it || !spreads_slowly(sim, query));
}

bool plan_coarse_path(Simulation& sim, Slot slot, std::size_t requesters) {
    const SearchQuery query = own_query_of(sim, slot);
    // In a level of whole tiles, a walker is on the fine grid only because the tiles gave it no way.
    return (!query.is_fine() || sim.has_shapes()) &&
           CoarsePlanner(sim, slot, query, patience_in_a_tick / static_cast<int>(requesters)).plan();
}

void plan_coarse_paths(Simulation& sim, std::vector<Slot>& requesters) {
    const std::size_t count = requesters.size();
    const auto walkers = static_cast<std::int64_t>(sim.navigation.paths.size() + count);
    std::erase_if(requesters, [&](Slot slot) {
        const bool may_wait = walkers >= std::int64_t{many_walkers} ||
                              walkers * cell_count(sim, own_query_of(sim, slot)) > cells_worth_waiting_for;
        if (!may_wait || !plan_coarse_path(sim, slot, count)) return false;
        // This stops an exact search that is under way for the walker.
        sim.creatures.path_request[slot].of = PathRequest::Of::own_path;
        return true;
    });
}

}  // namespace bestiary::sim
