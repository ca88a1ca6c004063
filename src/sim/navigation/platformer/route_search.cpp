#include "sim/navigation/platformer/route_search.h"

#include <algorithm>
#include <functional>

namespace bestiary::sim {
namespace {

constexpr std::size_t max_visited = 1024;  // The ledges that one search looks at.
constexpr std::size_t max_visited_hastily = 64;
constexpr int max_searched_hastily = 4;         // The ledges whose jumps a hasty search may have to find.
constexpr std::size_t max_searched_again = 96;  // The ledges nearest to the goal that may get a thorough search.
// Beyond this many units from the goal, the search is greedy. It gives up the very best route to look at fewer ledges.
constexpr int units_searched_exactly = 16;
constexpr Work node_work = 8;
// In choosing a dead end, a pixel nearer to the goal is worth this many ticks of travel.
constexpr std::int64_t ticks_worth_a_pixel = 8;

std::uint64_t packed(std::int64_t rank, std::uint32_t index) {
    return static_cast<std::uint64_t>(std::min<std::int64_t>(rank, UINT32_MAX)) << 32 | index;
}

}  // namespace

void RouteSearch::begin(LedgeGraph& graph, std::optional<Foothold> goal, Vec2 point) {
    graph_ = &graph;
    goal_ = goal;
    point_ = point;
    nodes_.clear();
    open_.clear();
    visited_.clear();
    if (++searches_ == 0) marks_.clear();
    searches_ = std::max(searches_, 1U);
    best_ = 0;
    best_score_ = INT64_MAX;
}

void RouteSearch::add_start(Foothold start, int cost, std::uint32_t tag) {
    offer({.at = start, .cost = cost, .link = tag});
}

Fixed RouteSearch::distance_from(const Ledge& ledge) const {
    const Vec2 first = ledge.spots[0], last = ledge.spots[ledge.spot_count - 1];
    const auto outside = [](Fixed value, Fixed a, Fixed b) {
        return value - std::clamp(value, std::min(a, b), std::max(a, b));
    };
    return length({outside(point_.x, first.x, last.x), outside(point_.y, first.y, last.y)});
}

void RouteSearch::offer(Node node) {
    const Ledge& ledge = (*graph_)[node.at.ledge];
    const PlannedBody& body = graph_->body;
    if (marks_.size() <= node.at.ledge) marks_.resize(node.at.ledge + 1);
    Mark& mark = marks_[node.at.ledge];
    if (mark.search == searches_ && mark.is_visited) return;
    node.estimate = node.cost + body.ticks_to_walk(chebyshev_length(ledge.spots[node.at.spot] - point_));
    if (mark.search == searches_ && nodes_[mark.node].estimate <= node.estimate) return;
    mark = {searches_, static_cast<std::uint32_t>(nodes_.size())};
    nodes_.push_back(node);
    const Fixed far = std::max<Fixed>(distance_from(ledge) - body.unit * units_searched_exactly, 0);
    open_.push_back(packed(node.estimate + body.ticks_to_walk(far), mark.node));
    std::push_heap(open_.begin(), open_.end(), std::greater());
    graph_->work += node_work;
}

void RouteSearch::follow_links(std::uint32_t index) {
    const Node node = nodes_[index];
    for (std::uint32_t number = 0; number < (*graph_)[node.at.ledge].link_count; ++number) {
        const LedgeLink link = graph_->link_of(node.at.ledge, number);
        const std::optional<Foothold> end =
            link.kind == LedgeLink::Kind::dropped ? std::nullopt : graph_->find(link.to);
        if (!end) continue;
        const int walk = std::abs(link.from - node.at.spot) * (*graph_)[node.at.ledge].ticks_per_spot;
        offer({.at = *end, .cost = node.cost + walk + link.cost, .parent = index, .link = number});
    }
}

bool RouteSearch::is_at_goal(LedgeId id) const {
    const CreatureId lift = (*graph_)[id].first.lift;
    return goal_ && (id == goal_->ledge || (lift && lift == (*graph_)[goal_->ledge].first.lift));
}

// Returns the most promising node that has not been visited, if any is left. A lift is no place to wait, so a route
// ends on one only if it starts there and leads nowhere else.
std::optional<std::uint32_t> RouteSearch::visit_next() {
    std::uint32_t index = 0;
    do {
        if (open_.empty()) return std::nullopt;
        std::pop_heap(open_.begin(), open_.end(), std::greater());
        index = static_cast<std::uint32_t>(open_.back());
        open_.pop_back();
    } while (marks_[nodes_[index].at.ledge].node != index);
    const Node& node = nodes_[index];
    Ledge& ledge = (*graph_)[node.at.ledge];
    const int distance = distance_from(ledge).floor();
    graph_->note_use(node.at.ledge);
    marks_[node.at.ledge].is_visited = true;
    visited_.push_back(packed(distance, node.at.ledge));
    const std::int64_t score = ledge.first.lift ? INT64_MAX - 1 : node.cost + ticks_worth_a_pixel * distance;
    if (score < best_score_ || is_at_goal(node.at.ledge)) {
        best_score_ = score;
        best_ = index;
    }
    return index;
}

// Returns false if all the ledges nearest to the goal had already been searched thoroughly.
bool RouteSearch::search_again_near_goal(Work budget) {
    std::sort(visited_.begin(), visited_.end());
    bool has_any = false;
    for (const std::uint64_t entry : std::span(visited_).first(std::min(visited_.size(), max_searched_again))) {
        const auto id = static_cast<LedgeId>(entry);
        if ((*graph_)[id].stage == Ledge::Stage::thorough) continue;
        has_any = true;
        if (graph_->work >= budget) break;
        graph_->search_jumps(id, thorough_search, Ledge::Stage::thorough);
    }
    return has_any;
}

Route::End RouteSearch::run(Work budget, Fixed good_enough, bool is_hurried) {
    using enum Route::End;
    const auto is_good_enough = [&] { return distance_from((*graph_)[last_ledge()]) <= good_enough; };
    while (const std::optional<std::uint32_t> index = visit_next()) {
        const LedgeId id = nodes_[*index].at.ledge;
        if (is_at_goal(id)) return at_goal;
        if (visited_.size() == max_visited) return is_good_enough() ? unfinished : dead_end;
        // The goal is often just along the floor, and then no jumps are needed.
        const bool needs_jumps = !goal_ || !graph_->adjoin(id, goal_->ledge);
        const Ledge::Stage stage = (*graph_)[id].stage;
        if (needs_jumps && stage < Ledge::Stage::quick && graph_->work < budget) {
            graph_->search_jumps(id, quick_search, Ledge::Stage::quick);
        } else if (needs_jumps && stage == Ledge::Stage::unsearched) {
            return is_good_enough() ? unfinished : unknown;
        }
        follow_links(*index);
    }
    return goal_ && !is_hurried && search_again_near_goal(budget) ? unknown : dead_end;
}

Route::End RouteSearch::run_hastily(Fixed good_enough, Fixed will_do) {
    const auto leads_within = [&](Fixed far) { return best_ != 0 && distance_from((*graph_)[last_ledge()]) <= far; };
    int searched = 0;
    while (const std::optional<std::uint32_t> index = visit_next()) {
        const LedgeId id = nodes_[*index].at.ledge;
        if (is_at_goal(id)) return Route::End::at_goal;
        if (leads_within(good_enough) || visited_.size() == max_visited_hastily) break;
        if ((*graph_)[id].stage == Ledge::Stage::unsearched) {
            if (leads_within(will_do) || ++searched > max_searched_hastily) break;
            graph_->search_jumps(id, quick_search, Ledge::Stage::quick);
        }
        follow_links(*index);
    }
    return leads_within(will_do) ? Route::End::unfinished : Route::End::unknown;
}

std::uint32_t RouteSearch::start_tag() const {
    std::uint32_t index = best_;
    while (nodes_[index].parent != no_node) index = nodes_[index].parent;
    return nodes_[index].link;
}

bool RouteSearch::write_legs(Route& route) const {
    std::vector<std::uint32_t> backwards;
    for (std::uint32_t index = best_; nodes_[index].parent != no_node; index = nodes_[index].parent)
        backwards.push_back(index);
    for (auto index = backwards.rbegin(); index != backwards.rend(); ++index) {
        const LedgeId from = nodes_[nodes_[*index].parent].at.ledge;
        const LedgeLink link = graph_->link_of(from, nodes_[*index].link);
        if (link.kind == LedgeLink::Kind::along) continue;
        if (route.count == route.legs.size()) return false;
        route.legs[route.count++] = {(*graph_)[from].spot(link.from), link};
    }
    return true;
}

}  // namespace bestiary::sim
