// The quickest route over a navigation graph from every node to one goal, found by Dijkstra's algorithm. The search
// spreads only as far as it is asked, and its answer for a node never depends on what was asked before.
#pragma once

#include "sim/navigation/platformer/ledge_map.h"

namespace bestiary::sim {

struct LedgeGoal {
    std::optional<NavNodeId> node;
    Point tile;  // A creature that cannot reach the node comes as near to this tile as it can.

    bool operator==(const LedgeGoal&) const = default;
};

// What to do at one node.
struct Advice {
    std::int64_t cost = INT64_MAX;
    // The link to take. With none, the node is the goal or the nearest to it that can be reached.
    LinkId link = no_link;
    bool arrives = false;  // Whether the route ends at the goal.
};

class LedgeField {
public:
    void aim(const LedgeMap& map, const LedgeGoal& goal, Fixed tile_size);
    const LedgeGoal& goal() const { return goal_; }
    const Advice& from(NavNodeId node);

private:
    using Entry = std::pair<std::int64_t, NavNodeId>;

    void offer(NavNodeId node, const Advice& route);
    void offer_dead_ends();

    const LedgeMap* map_ = nullptr;
    LedgeGoal goal_;
    Vec2 middle_;
    std::vector<Advice> routes_;
    std::vector<Entry> open_;
};

}  // namespace bestiary::sim
