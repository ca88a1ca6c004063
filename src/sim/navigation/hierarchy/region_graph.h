// The coarse map on which long paths are planned, for one size of body.
//
// The level is cut into square clusters of cells, and each cluster into regions, within which a body can get from any
// cell to any other. Regions that touch are joined in a graph. It is a cache: it follows from the walls, the pits and
// the stationary solid creatures, and a change to one of those has only the clusters round it surveyed again.
//
// A cell is always a block of whole tiles. Among shaped tiles, it is open if the body fits in its middle.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "sim/navigation/hierarchy/contraction_hierarchy.h"
#include "sim/navigation/hierarchy/window_search.h"

namespace bestiary::sim {

using RegionId = ContractionHierarchy::Node;

inline constexpr int cluster_side = 32;  // In cells.

// A bit for each cell of a cluster: one word for each row, with the leftmost cell in the lowest bit.
using ClusterBits = std::array<std::uint32_t, cluster_side>;

struct Region {
    ClusterBits cells{};
    Point corner;          // The top left cell of its cluster.
    Point middle;          // The middle of the rectangle round its cells. It may be a wall.
    bool is_wide = false;  // It stretches over most of its cluster, both ways.
};

class RegionGraph {
public:
    // `grid` is a query by whole tiles. Its `body` is set only if shaped tiles count at their exact size.
    explicit RegionGraph(const SearchQuery& grid) : grid_(grid) {}

    bool is_for(const SearchQuery& grid) const {
        return grid_.has_grid_of(grid) && grid_.passes_solids == grid.passes_solids;
    }
    // Notes that what is in the way has changed within this rectangle of tiles. Both corners are included.
    void note_change(Point first, Point last);
    void update(const Simulation& sim);

    const Region& operator[](RegionId id) const { return *regions_[id]; }
    // Returns nothing if the cell is blocked, or is outside the level.
    std::optional<RegionId> region_at(Point cell) const;
    // Returns the cell that is nearest to the query's goal, of those that can be reached from the region.
    Point nearest_cell(RegionId from, const SearchQuery& query) const;
    // Gives the window the cells that have this one at their top left.
    void copy_to(WindowSearch& window, Point corner) const;
    // Returns the regions of the cluster that holds the cell, as the first one and the one after the last.
    std::pair<RegionId, RegionId> regions_around(Point cell) const;
    // Returns a bit for each row or column in which a body can step from the one region into the other. They must be
    // in clusters that share a side.
    std::uint32_t crossings(const Region& a, const Region& b) const;

    ContractionHierarchy distances;

private:
    struct Cluster {
        ClusterBits open{};
        ClusterBits roomy{};  // The cells with nothing at all in them.
        ClusterBits right{};  // The cells from which the body can step to the right.
        ClusterBits down{};
        std::vector<Region> regions;
        RegionId first = 0;
        bool is_stale = false;
        std::uint64_t outline = 0;  // A hash of its regions, and of their edges to the right and down.
    };

    const Cluster& cluster_at(Point cell) const;
    Box body_in(const Simulation& sim, Point cell) const;
    void find_open_cells(const Simulation& sim, Cluster& cluster, Point corner) const;
    void find_steps(const Simulation& sim, Cluster& cluster, Point corner) const;
    static void find_regions(Cluster& cluster, Point corner);
    template <typename Visit>
    void each_edge_from(Point corner, Visit visit) const;
    std::uint64_t outline_of(Point corner) const;
    void connect_regions();

    SearchQuery grid_;
    Size size_;  // In cells.
    int across_ = 0;
    std::vector<Cluster> clusters_;
    std::vector<const Region*> regions_;  // By RegionId.
    std::vector<std::uint32_t> stale_;    // Indices into `clusters_`.
};

// Returns the up-to-date graph for a query like RegionGraph's. The first call for a level surveys all of it.
RegionGraph& region_graph_for(Simulation& sim, const SearchQuery& grid);
// Tells the graphs that the tiles in these areas have changed.
void note_changed_regions(Simulation& sim, std::span<const Box> areas);
// Call it when the level or the whole state has been replaced.
void forget_regions(Simulation& sim);

}  // namespace bestiary::sim
