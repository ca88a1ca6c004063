// The quickest route over a navigation graph from every node to one goal, found by Dijkstra's algorithm. The search
// spreads only as far as it is asked, and its answer for a node never depends on what was asked before.
#pragma once

#include "sim/navigation/platformer/nav_graph.h"

namespace bestiary::sim {

struct NavGoal {
    std::optional<NavNodeId> node;
    Point tile;  // A creature that cannot reach the node comes as near to this tile as it can.

    bool operator==(const NavGoal&) const = default;
};

// What to do at one node.
struct NextLink {
    std::int64_t cost = INT64_MAX;
    // The link to take. With none, the node is the goal or the nearest to it that can be reached.
    LinkId link = no_link;
    bool arrives = false;  // Whether the route ends at the goal.
};

class NavGraphField {
public:
    // Starts a new search towards the goal. The graph must not change while the field is in use.
    void aim(const NavGraph& graph, const NavGoal& goal, Fixed tile_size);
    const NavGoal& goal() const { return goal_; }
    // Returns what to do at the node. It first continues the search as far as that needs.
    const NextLink& from(NavNodeId node);

private:
    using Entry = std::pair<std::int64_t, NavNodeId>;

    void offer(NavNodeId node, const NextLink& route);
    void offer_dead_ends();

    const NavGraph* graph_ = nullptr;
    NavGoal goal_;
    Vec2 middle_;
    std::vector<NextLink> routes_;
    std::vector<Entry> open_;
};

}  // namespace bestiary::sim
