// The navigation graph for platformers with one set of movement parameters. Its nodes are the tiles where such a body
// can stand or climb, and its links are the walks, climbs and jumps between them. The graph depends only on the tiles,
// whether it was built at once or updated after changes.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "sim/navigation/platformer/jump_search.h"

namespace bestiary::sim {

using NavNodeId = std::uint32_t;
using LinkId = std::uint32_t;
inline constexpr std::uint32_t no_link = UINT32_MAX;

// A level with more nodes than this gets walks and climbs, but no jumps.
inline constexpr std::size_t max_nodes_with_jumps = 100'000;

// A tile that can be stood on or climbed.
struct NavNode {
    Vec2 at;
    Footing footing = Footing::ground;
    std::uint32_t surface = 0;  // The unbroken floor or ladder that the node is on.
    std::uint32_t segment = 0;  // The few adjacent tiles of that surface from which jumps are searched together.
};

struct Link {
    enum class Kind : std::uint8_t { walk, climb, jump };

    NavNodeId from = 0;
    NavNodeId to = 0;
    int cost = 0;  // In ticks.
    Kind kind = Kind::walk;
    const JumpPlan* plan = nullptr;
};

class NavGraph {
public:
    // The x of the first and the last node of one floor.
    struct Surface {
        Fixed first;
        Fixed last;
    };

    explicit NavGraph(const PlatformerParams& params) : params_(params) {}
    NavGraph(const NavGraph&) = delete;
    NavGraph& operator=(const NavGraph&) = delete;

    // Builds the graph. On a later call, it searches for jumps again only near `changed_cells`, which are indices of
    // the level's cells, counted row by row.
    void build(const CollisionMap& ground, std::span<const std::uint32_t> changed_cells = {});
    void build_without_jumps(const CollisionMap& ground);

    const PlatformerParams& params() const { return params_; }
    const std::vector<NavNode>& nodes() const { return nodes_; }
    const std::vector<Link>& links() const { return links_; }  // Sorted by `to`.
    std::span<const Link> links_to(NavNodeId node) const {
        return std::span(links_).subspan(first_link_[node], first_link_[node + 1] - first_link_[node]);
    }
    const Surface& surface_of(NavNodeId node) const { return surfaces_[nodes_[node].surface]; }
    const std::vector<std::vector<NavNodeId>>& segments() const { return segments_; }
    std::vector<Motion> starts_on(const std::vector<NavNodeId>& segment) const;

    // Returns the node of a body that stands or climbs at this position.
    std::optional<NavNodeId> node_at(const CollisionMap& ground, Vec2 at, Footing footing) const;
    // Returns the node on which a body would land if it fell straight down from this position.
    std::optional<NavNodeId> node_under(const CollisionMap& ground, Vec2 at) const;
    int ticks_to_walk(Fixed distance) const;

private:
    using Key = std::uint32_t;  // Identifies a node across rebuilds: twice its cell's index, plus 1 for a ladder.

    struct FoundJump {
        Key from = 0;
        Key to = 0;
        JumpPlan plan;
    };

    // The jumps from one segment, and the area whose tiles they depend on.
    struct SegmentJumps {
        Box reach;
        std::vector<FoundJump> jumps;
    };

    std::optional<NavNodeId> find(int column, int row, Footing footing) const;
    NavNodeId find(Key key) const;
    void find_nodes(const CollisionMap& ground);
    std::optional<NavNodeId> next_along(const CollisionMap& ground, NavNodeId node) const;
    void join_surfaces(const CollisionMap& ground);
    void join_ladders_to_floors(const CollisionMap& ground);
    void join(NavNodeId a, NavNodeId b, Link::Kind kind);
    SegmentJumps search_from(const CollisionMap& ground, const std::vector<NavNodeId>& segment,
                             JumpSearch& search) const;
    void find_jumps(const CollisionMap& ground, std::span<const std::uint32_t> changed_cells);
    void sort_links();

    PlatformerParams params_;
    Size size_in_tiles_;
    std::vector<Key> keys_;  // The key of each node, in rising order.
    std::vector<std::uint32_t> first_in_row_;
    std::vector<NavNode> nodes_;
    std::vector<Surface> surfaces_;
    std::vector<std::vector<NavNodeId>> segments_;
    std::vector<Link> links_;
    std::vector<std::uint32_t> first_link_;
    std::map<Key, SegmentJumps> searched_;  // Indexed by the key of a segment's first node.
};

}  // namespace bestiary::sim
