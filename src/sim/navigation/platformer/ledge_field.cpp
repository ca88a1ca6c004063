#include "sim/navigation/platformer/ledge_field.h"

#include <algorithm>

namespace bestiary::sim {

void LedgeField::aim(const LedgeMap& map, const LedgeGoal& goal, Fixed tile_side) {
    map_ = &map;
    goal_ = goal;
    middle_ = (Vec2{goal.tile.x, goal.tile.y} + Vec2{0.5, 0.5}) * tile_side;
    advice_.assign(map.nodes().size(), {});
    open_.clear();
    if (goal.node) offer(*goal.node, {.cost = 0, .arrives = true});
}

void LedgeField::offer(NavNodeId node, const Advice& advice) {
    if (advice.cost >= advice_[node].cost) return;
    advice_[node] = advice;
    open_.emplace_back(advice.cost, node);
    std::push_heap(open_.begin(), open_.end(), std::greater());
}

// Each perch with no way to the goal is one to stop at, and the better the nearer it is.
void LedgeField::offer_dead_ends() {
    constexpr std::int64_t worse_than_any_way = std::int64_t{1} << 40, ticks_worth_a_pixel = 8;
    for (NavNodeId node = 0; node < advice_.size(); ++node)
        offer(node, {worse_than_any_way + ticks_worth_a_pixel * length(map_->nodes()[node].at - middle_).floor()});
}

const Advice& LedgeField::from(NavNodeId node) {
    while (open_.empty() ? advice_[node].cost == INT64_MAX : open_.front().first < advice_[node].cost) {
        if (open_.empty()) {
            offer_dead_ends();
            continue;
        }
        std::pop_heap(open_.begin(), open_.end(), std::greater());
        const auto [cost, reached] = open_.back();
        open_.pop_back();
        if (cost > advice_[reached].cost) continue;
        for (const Link& link : map_->links_to(reached))
            offer(link.from,
                  {cost + link.cost, static_cast<LinkId>(&link - map_->links().data()), advice_[reached].arrives});
    }
    return advice_[node];
}

}  // namespace bestiary::sim
