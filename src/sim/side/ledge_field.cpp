#include "sim/side/ledge_field.h"

#include <algorithm>

namespace bestiary {

void LedgeField::aim(const LedgeMap& map, const LedgeGoal& goal, Fixed tile_side) {
    map_ = &map;
    goal_ = goal;
    middle_ = (Vec2{goal.tile.x, goal.tile.y} + Vec2{0.5, 0.5}) * tile_side;
    advice_.assign(map.perches().size(), {});
    open_.clear();
    if (goal.perch) offer(*goal.perch, {.cost = 0, .arrives = true});
}

void LedgeField::offer(PerchId perch, const Advice& advice) {
    if (advice.cost >= advice_[perch].cost) return;
    advice_[perch] = advice;
    open_.emplace_back(advice.cost, perch);
    std::push_heap(open_.begin(), open_.end(), std::greater());
}

// Each perch with no way to the goal is one to stop at, and the better the nearer it is.
void LedgeField::offer_dead_ends() {
    constexpr std::int64_t worse_than_any_way = std::int64_t{1} << 40, ticks_worth_a_pixel = 8;
    for (PerchId perch = 0; perch < advice_.size(); ++perch)
        offer(perch, {worse_than_any_way + ticks_worth_a_pixel * length(map_->perches()[perch].at - middle_).floor()});
}

const Advice& LedgeField::from(PerchId perch) {
    while (open_.empty() ? advice_[perch].cost == INT64_MAX : open_.front().first < advice_[perch].cost) {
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
    return advice_[perch];
}

}  // namespace bestiary
