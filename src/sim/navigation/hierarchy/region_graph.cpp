#include "sim/navigation/hierarchy/region_graph.h"

#include <bit>
#include <memory>

#include "sim/navigation/fine_grid.h"
#include "sim/navigation/search.h"

namespace bestiary::sim {
namespace {

constexpr int last_in_cluster = cluster_side - 1;

struct RegionGraphs {
    std::vector<std::unique_ptr<RegionGraph>> graphs;
    std::vector<Box> obstacles;            // By slot: the body of a solid creature that the graphs count as a wall.
    std::optional<std::uint64_t> terrain;  // The value of Navigation::Counters::terrain when those were listed.
};

// Returns the cells of a row that can be reached from `cells` without leaving it.
std::uint32_t spread_along_row(std::uint32_t cells, std::uint32_t steps_right) {
    for (int reach = 1; reach < cluster_side; reach *= 2) {
        cells |= (cells & steps_right) << reach | (cells >> reach & steps_right);
        steps_right &= steps_right >> reach;
    }
    return cells;
}

// The cell must be in the region's cluster.
bool has_cell(const Region& region, Point cell) {
    return (region.cells[cell.y & last_in_cluster] >> (cell.x & last_in_cluster) & 1) != 0;
}

std::uint32_t cost_between(const Region& a, const Region& b) { return window_distance(a.middle - b.middle) + 1; }

// Compares the solid creatures that block paths with those that did so before.
void note_changed_obstacles(Simulation& sim, std::vector<Box>& known) {
    known.resize(std::max<std::size_t>(known.size(), sim.creatures.slots()));
    for (Slot slot = 0; slot < known.size(); ++slot) {
        const bool blocks = slot < sim.creatures.slots() && sim.creatures.serial[slot] != 0 &&
                            sim.kind_of(slot).physics.can_be_solid && is_obstacle(sim, slot) &&
                            is_barrier(solidity_of(sim, slot));
        const Box now = blocks ? sim.body_of(slot) : Box{};
        if (now != known[slot]) note_changed_regions(sim, std::array{std::exchange(known[slot], now), now});
    }
}

}  // namespace

const RegionGraph::Cluster& RegionGraph::cluster_at(Point cell) const {
    static const Cluster outside;
    if (cell.x < 0 || cell.y < 0 || cell.x >= size_.width || cell.y >= size_.height) return outside;
    return clusters_[cell.y / cluster_side * across_ + cell.x / cluster_side];
}

std::pair<RegionId, RegionId> RegionGraph::regions_around(Point cell) const {
    const Cluster& cluster = cluster_at(cell);
    return {cluster.first, cluster.first + static_cast<RegionId>(cluster.regions.size())};
}

std::optional<RegionId> RegionGraph::region_at(Point cell) const {
    for (auto [id, end] = regions_around(cell); id < end; ++id) {
        if (has_cell(*regions_[id], cell)) return id;
    }
    return std::nullopt;
}

// The body is in the middle of the cell.
Box RegionGraph::body_in(const Simulation& sim, Point cell) const {
    const std::int64_t half_tile = sim.game->tile_size * (Fixed::one / 2);
    const auto start = [&](int line, int span, Fixed side) {
        return unchecked((2 * line + span) * half_tile - side.raw / 2);
    };
    return body_at(grid_,
                   {start(cell.x, grid_.span.width, grid_.body.x), start(cell.y, grid_.span.height, grid_.body.y)});
}

void RegionGraph::find_open_cells(const Simulation& sim, Cluster& cluster, Point corner) const {
    const int columns = std::min(size_.width - corner.x, cluster_side);
    const int rows = std::min(size_.height - corner.y, cluster_side);
    cluster.open = cluster.roomy = {};
    for (int top = 0; top < rows; top += Page::side) {
        for (int left = 0; left < columns; left += Page::side) {
            const BlockedCells blocked = blocked_cells(sim, grid_, corner + Point{left, top});
            for (int y = top; y < std::min(top + Page::side, rows); ++y) {
                const std::uint32_t safe =
                    ~(blocked.by_pits[y - top] << left) & 0xffffU << left & UINT32_MAX >> (cluster_side - columns);
                cluster.open[y] |= safe;
                cluster.roomy[y] |= safe & ~(static_cast<std::uint32_t>(blocked.by_walls[y - top]) << left);
            }
        }
    }
    const CollisionMap map = path_map(sim, grid_);
    for (int y = 0; y < rows; ++y) {
        std::uint32_t doubtful = grid_.body == Vec2{} ? 0 : cluster.open[y] & ~cluster.roomy[y];
        for (cluster.open[y] = cluster.roomy[y]; doubtful != 0; doubtful &= doubtful - 1) {
            const int x = std::countr_zero(doubtful);
            if (map.is_free(body_in(sim, corner + Point{x, y}))) cluster.open[y] |= 1U << x;
        }
    }
}

void RegionGraph::find_steps(const Simulation& sim, Cluster& cluster, Point corner) const {
    const Cluster &beside = cluster_at(corner + Point{cluster_side, 0}),
                  &below = cluster_at(corner + Point{0, cluster_side});
    const CollisionMap map = path_map(sim, grid_);
    for (int y = 0; y < cluster_side; ++y) {
        for (const bool is_down : {false, true}) {
            const auto both = [&](ClusterBits Cluster::* bits) {
                const std::uint32_t next = !is_down ? (cluster.*bits)[y] >> 1 | (beside.*bits)[y] << last_in_cluster
                                           : y == last_in_cluster ? (below.*bits)[0]
                                                                  : (cluster.*bits)[y + 1];
                return (cluster.*bits)[y] & next;
            };
            std::uint32_t& free = (is_down ? cluster.down : cluster.right)[y] = both(&Cluster::roomy);
            const Vec2 step = Vec2{is_down ? 0 : 1, is_down ? 1 : 0} * sim.game->tile_size;
            for (std::uint32_t doubtful = both(&Cluster::open) & ~free; doubtful != 0; doubtful &= doubtful - 1) {
                const int x = std::countr_zero(doubtful);
                if (map.is_free(swept(body_in(sim, corner + Point{x, y}), step))) free |= 1U << x;
            }
        }
    }
}

// A flood fill that works on a whole row at a time.
void RegionGraph::find_regions(Cluster& cluster, Point corner) {
    cluster.regions.clear();
    ClusterBits left = cluster.open;
    for (int top = 0; top < cluster_side; ++top) {
        while (left[top] != 0) {
            Region& region = cluster.regions.emplace_back();
            region.cells[top] = left[top] & ~(left[top] - 1);
            std::uint32_t columns = 0;
            int bottom = top;
            for (std::uint32_t grown_rows = 1U << top; grown_rows != 0;) {
                const int y = std::countr_zero(grown_rows);
                grown_rows &= grown_rows - 1;
                const std::uint32_t row = region.cells[y] = spread_along_row(region.cells[y], cluster.right[y]);
                left[y] &= ~row;
                columns |= row;
                bottom = std::max(bottom, y);
                for (const int next : {std::max(y - 1, 0), std::min(y + 1, last_in_cluster)}) {
                    const std::uint32_t gained = row & cluster.down[std::min(y, next)] & ~region.cells[next];
                    region.cells[next] |= gained;
                    grown_rows |= (gained != 0 ? 1U : 0U) << next;
                }
            }
            const int first = std::countr_zero(columns), last = last_in_cluster - std::countl_zero(columns);
            region.corner = corner;
            region.middle = corner + Point{(first + last) / 2, (top + bottom) / 2};
            region.is_wide = std::min(last - first, bottom - top) >= cluster_side * 3 / 4;
        }
    }
}

std::uint32_t RegionGraph::crossings(const Region& a, const Region& b) const {
    if (b.corner.x < a.corner.x || b.corner.y < a.corner.y) return crossings(b, a);
    const Cluster& cluster = cluster_at(a.corner);
    if (a.corner.x == b.corner.x) return a.cells.back() & cluster.down.back() & b.cells.front();
    std::uint32_t rows = 0;
    for (int y = 0; y < cluster_side; ++y)
        rows |= ((a.cells[y] & cluster.right[y]) >> last_in_cluster & b.cells[y]) << y;
    return rows;
}

// Calls `visit(a, b)` for each step from a region of this cluster into one of the cluster to its right or below it. It
// leaves out a step that is beside another between the same regions.
template <typename Visit>
void RegionGraph::each_edge_from(Point corner, Visit visit) const {
    const Cluster& cluster = cluster_at(corner);
    for (const bool is_down : {false, true}) {
        std::pair<RegionId, RegionId> last;
        for (int i = 0; i < cluster_side; ++i) {
            if (((is_down ? cluster.down.back() >> i : cluster.right[i] >> last_in_cluster) & 1) == 0) continue;
            const Point cell = corner + (is_down ? Point{i, last_in_cluster} : Point{last_in_cluster, i});
            const Point next = cell + steps[is_down ? 2 : 0];
            if (last.first != last.second && has_cell((*this)[last.first], cell) &&
                has_cell((*this)[last.second], next))
                continue;
            last = {*region_at(cell), *region_at(next)};
            visit(last.first, last.second);
        }
    }
}

std::uint64_t RegionGraph::outline_of(Point corner) const {
    std::uint64_t outline = 1;
    const auto add = [&](std::int64_t a, std::int64_t b) { outline = scramble(scramble(outline + a) + b); };
    const auto number_of = [&](RegionId id) { return id - cluster_at((*this)[id].corner).first; };
    for (const Region& region : cluster_at(corner).regions)
        add(-1 - region.middle.x, 2 * region.middle.y + (region.is_wide ? 1 : 0));
    each_edge_from(corner, [&](RegionId a, RegionId b) {
        add(number_of(a), 2 * number_of(b) + ((*this)[b].corner.x == corner.x ? 1 : 0));
    });
    return outline;
}

void RegionGraph::connect_regions() {
    distances.reset(regions_.size());
    const auto connect = [&](RegionId a, RegionId b) { distances.connect(a, b, cost_between((*this)[a], (*this)[b])); };
    for (const Cluster& cluster : clusters_) {
        if (!cluster.regions.empty()) each_edge_from(cluster.regions.front().corner, connect);
    }
    // Open ground also has diagonal edges, or a path that goes straight would seem no shorter than one with a corner.
    for (RegionId id = 0; id < regions_.size(); ++id) {
        const Region& turn = (*this)[id];
        for (const auto [a, cost_a] : distances.edges_of(id)) {
            if (!turn.is_wide || !(*this)[a].is_wide || (*this)[a].corner.x != turn.corner.x) continue;
            for (const auto [b, cost_b] : distances.edges_of(id)) {
                if ((*this)[b].is_wide && (*this)[b].corner.y == turn.corner.y &&
                    cost_between((*this)[a], (*this)[b]) > std::max(cost_a, cost_b))
                    connect(a, b);
            }
        }
    }
    distances.contract();
}

void RegionGraph::note_change(Point first, Point last) {
    // A cell depends on the tiles that it covers, and a step also on the cell that it leads to.
    first = first - Point{grid_.span.width + 1, grid_.span.height + 1};
    for (int y = std::max(first.y, 0) / cluster_side; y * cluster_side <= std::min(last.y + 1, size_.height - 1); ++y) {
        for (int x = std::max(first.x, 0) / cluster_side; x * cluster_side <= std::min(last.x + 1, size_.width - 1);
             ++x) {
            if (!std::exchange(clusters_[y * across_ + x].is_stale, true)) stale_.push_back(y * across_ + x);
        }
    }
}

void RegionGraph::update(const Simulation& sim) {
    const Size size = field_size(grid_, sim.level().size_in_tiles, sim.game->tile_size);
    if (std::exchange(size_, size) != size) {
        across_ = (size.width + last_in_cluster) / cluster_side;
        clusters_.clear();
        clusters_.resize(static_cast<std::size_t>(across_) * ((size.height + last_in_cluster) / cluster_side));
        stale_.clear();
        note_change({}, {size.width, size.height});
    }
    if (stale_.empty()) return;
    const auto corner_of = [&](int index) {
        return Point{index % across_ * cluster_side, index / across_ * cluster_side};
    };
    for (const int index : stale_) find_open_cells(sim, clusters_[index], corner_of(index));
    for (const int index : stale_) {
        find_steps(sim, clusters_[index], corner_of(index));
        find_regions(clusters_[index], corner_of(index));
    }
    regions_.clear();
    for (Cluster& cluster : clusters_) {
        cluster.first = static_cast<RegionId>(regions_.size());
        for (const Region& region : cluster.regions) regions_.push_back(&region);
    }
    // Most changes leave the same regions joined in the same way, and then the graph stands.
    bool has_changed = false;
    for (const int index : stale_) {
        for (const int beside : {index, std::max(index - 1, 0), std::max(index - across_, 0)}) {
            if (beside != index && clusters_[beside].is_stale) continue;
            const std::uint64_t outline = outline_of(corner_of(beside));
            has_changed |= std::exchange(clusters_[beside].outline, outline) != outline;
        }
    }
    for (const int index : stale_) clusters_[index].is_stale = false;
    stale_.clear();
    if (has_changed) connect_regions();
}

Point RegionGraph::nearest_cell(RegionId from, const SearchQuery& query) const {
    const RegionId root = distances.root_of(from);
    Point nearest;
    std::int64_t least = INT64_MAX;
    const auto consider = [&](Point cell) {
        const auto [x, y] = half_tiles_from_goal(query, cell);
        if (x * x + y * y < least) std::tie(least, nearest) = std::pair(x * x + y * y, cell);
    };
    const Point middle{std::clamp(query.goal.x - query.span.width / 2, 0, size_.width - 1),
                       std::clamp(query.goal.y - query.span.height / 2, 0, size_.height - 1)};
    // Each ring of clusters is further from the goal than the last.
    for (int ring = 0; ring < 2 || least > std::int64_t{4} * cluster_side * cluster_side * (ring - 1) * (ring - 1);
         ++ring) {
        for (int y = -ring; y <= ring; ++y) {
            for (int x = -ring; x <= ring; x += std::abs(y) == ring ? 1 : 2 * ring) {
                const Point corner = Point{middle.x & -cluster_side, middle.y & -cluster_side} +
                                     Point{x * cluster_side, y * cluster_side};
                const Point offset = middle - corner;
                const int column = std::clamp(offset.x, 0, last_in_cluster);
                const std::int64_t gap =
                    2 * tiles_between(offset, {column, std::clamp(offset.y, 0, last_in_cluster)}) - 1;
                if (gap > 0 && gap * gap > least) continue;
                for (auto [id, end] = regions_around(corner); id < end; ++id) {
                    for (int row = 0; row < cluster_side && distances.root_of(id) == root; ++row) {
                        const std::uint32_t cells = (*this)[id].cells[row];
                        if (cells >> column != 0)
                            consider(corner + Point{column + std::countr_zero(cells >> column), row});
                        if (const std::uint32_t before = cells << (last_in_cluster - column); before != 0)
                            consider(corner + Point{column - std::countl_zero(before), row});
                    }
                }
            }
        }
    }
    return nearest;
}

void RegionGraph::copy_to(WindowSearch& window, Point corner) const {
    window.begin(corner);
    for (int top = -(corner.y & last_in_cluster); top < WindowSearch::side; top += cluster_side) {
        for (int left = -(corner.x & last_in_cluster); left < WindowSearch::side; left += cluster_side) {
            const Cluster& cluster = cluster_at(corner + Point{left, top});
            const int lost = std::max(-left, 0), shift = std::max(left, 0);
            for (int y = std::max(top, 0); y < std::min(top + cluster_side, WindowSearch::side); ++y) {
                window.roomy[y] |= std::uint64_t{cluster.roomy[y - top]} >> lost << shift;
                window.right[y] |= std::uint64_t{cluster.right[y - top]} >> lost << shift;
                window.down[y] |= std::uint64_t{cluster.down[y - top]} >> lost << shift;
            }
        }
    }
}

RegionGraph& region_graph_for(Simulation& sim, const SearchQuery& grid) {
    auto& [graphs, obstacles, terrain] = sim.scratch.of<RegionGraphs>();
    if (std::exchange(terrain, sim.navigation.counters.terrain) != sim.navigation.counters.terrain &&
        !sim.game->solid_kinds.empty())
        note_changed_obstacles(sim, obstacles);
    std::size_t index = 0;
    while (index < graphs.size() && !graphs[index]->is_for(grid)) ++index;
    if (index == graphs.size()) graphs.push_back(std::make_unique<RegionGraph>(grid));
    // A restored world has more to survey than the original had, so the survey must not count as the tick's effort.
    const bool was_ticking = std::exchange(sim.ticking, false);
    graphs[index]->update(sim);
    sim.ticking = was_ticking;
    return *graphs[index];
}

void note_changed_regions(Simulation& sim, std::span<const Box> areas) {
    const int tile = sim.game->tile_size;
    for (const std::unique_ptr<RegionGraph>& graph : sim.scratch.of<RegionGraphs>().graphs) {
        for (const Box& area : areas) {
            if (area.width == 0) continue;
            graph->note_change({area.x.floor() / tile, area.y.floor() / tile},
                               {area.right().floor() / tile, area.bottom().floor() / tile});
        }
    }
}

void forget_regions(Simulation& sim) {
    const Box everywhere{0, 0, limits::level_side, limits::level_side};
    note_changed_regions(sim, {&everywhere, 1});
    sim.scratch.of<RegionGraphs>().terrain.reset();
}

}  // namespace bestiary::sim
