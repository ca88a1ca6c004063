// The quickest way to one goal from every perch. It spreads only as far as it is asked, and what it says of a perch
// never depends on what was asked before.
#pragma once

#include "sim/navigation/platformer/ledge_map.h"

namespace bestiary::sim {

struct LedgeGoal {
    std::optional<NavNodeId> node;
    Point tile;  // Those who cannot get there come as near to this as they can.

    bool operator==(const LedgeGoal&) const = default;
};

struct Advice {
    std::int64_t cost = INT64_MAX;
    LinkId link = no_link;  // With none, it is at the goal or as near as it can get.
    bool arrives = false;
};

class LedgeField {
public:
    void aim(const LedgeMap& map, const LedgeGoal& goal, Fixed tile_side);
    const LedgeGoal& goal() const { return goal_; }
    const Advice& from(NavNodeId node);

private:
    using Entry = std::pair<std::int64_t, NavNodeId>;

    void offer(NavNodeId node, const Advice& advice);
    void offer_dead_ends();

    const LedgeMap* map_ = nullptr;
    LedgeGoal goal_;
    Vec2 middle_;
    std::vector<Advice> advice_;
    std::vector<Entry> open_;
};

}  // namespace bestiary::sim
