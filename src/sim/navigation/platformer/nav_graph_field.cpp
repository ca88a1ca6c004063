#include "sim/navigation/platformer/nav_graph_field.h"

#include <algorithm>

namespace bestiary::sim {

void NavGraphField::aim(const NavGraph& graph, const NavGoal& goal, Fixed tile_size) {
    graph_ = &graph;
    goal_ = goal;
    middle_ = (Vec2{goal.tile.x, goal.tile.y} + Vec2{0.5, 0.5}) * tile_size;
    routes_.assign(graph.nodes().size(), {});
    open_.clear();
    if (goal.node) offer(*goal.node, {.cost = 0, .arrives = true});
}

void NavGraphField::offer(NavNodeId node, const NextLink& route) {
    if (route.cost >= routes_[node].cost) return;
    routes_[node] = route;
    open_.emplace_back(route.cost, node);
    std::push_heap(open_.begin(), open_.end(), std::greater());
}

// Makes every node that has no route to the goal a place to stop at. The nearer it is to the goal, the lower its cost.
void NavGraphField::offer_dead_ends() {
    constexpr std::int64_t worse_than_any_route = std::int64_t{1} << 40, ticks_worth_a_pixel = 8;
    for (NavNodeId node = 0; node < routes_.size(); ++node)
        offer(node, {worse_than_any_route + ticks_worth_a_pixel * length(graph_->nodes()[node].at - middle_).floor()});
}

const NextLink& NavGraphField::from(NavNodeId node) {
    while (open_.empty() ? routes_[node].cost == INT64_MAX : open_.front().first < routes_[node].cost) {
        if (open_.empty()) {
            offer_dead_ends();
            continue;
        }
        std::pop_heap(open_.begin(), open_.end(), std::greater());
        const auto [cost, reached] = open_.back();
        open_.pop_back();
        if (cost > routes_[reached].cost) continue;
        for (const Link& link : graph_->links_to(reached))
            offer(link.from,
                  {cost + link.cost, static_cast<LinkId>(&link - graph_->links().data()), routes_[reached].arrives});
    }
    return routes_[node];
}

}  // namespace bestiary::sim
