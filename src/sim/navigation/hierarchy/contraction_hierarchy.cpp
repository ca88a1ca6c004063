#include "sim/navigation/hierarchy/contraction_hierarchy.h"

#include <algorithm>
#include <numeric>

namespace bestiary::sim {
namespace {

constexpr std::uint32_t no_climb = UINT32_MAX;

}  // namespace

void ContractionHierarchy::reset(std::size_t nodes) {
    // The vertices are never dropped, so that their lists keep their memory.
    if (vertices_.size() < nodes) vertices_.resize(nodes);
    for (Vertex& vertex : vertices_) {
        vertex.edges.clear();
        vertex.turn = vertex.query = 0;
    }
    from_goal_.assign(nodes, no_climb);
    distances_.resize(nodes);
    goal_ = queries_ = 0;
}

void ContractionHierarchy::connect(Node a, Node b, std::uint32_t cost) {
    for (int end = 0; end < 2; ++end, std::swap(a, b)) {
        std::vector<Edge>& edges = vertices_[a].edges;
        const auto place = std::find_if(edges.begin(), edges.end(), [&](Edge edge) { return edge.to >= b; });
        if (place == edges.end() || place->to != b) edges.insert(place, {b, cost});
    }
}

// Takes the node out of its neighbour's list, and gives that neighbour a shortcut to each of the node's others.
void ContractionHierarchy::bypass(Node node, Edge neighbour) {
    std::vector<Edge>& own = vertices_[neighbour.to].upward;
    const std::vector<Edge>& through = vertices_[node].upward;
    merged_.resize(std::max(merged_.size(), own.size() + through.size()));
    Edge* last = merged_.data();
    auto old = own.begin();
    const auto keep_until = [&](Node end) {
        for (; old != own.end() && old->to < end; ++old) {
            if (old->to != node) *last++ = *old;
        }
    };
    for (Edge shortcut : through) {
        keep_until(shortcut.to);
        shortcut.cost += neighbour.cost;
        if (old != own.end() && old->to == shortcut.to) shortcut.cost = std::min(shortcut.cost, old++->cost);
        if (shortcut.to != neighbour.to) *last++ = shortcut;
    }
    keep_until(UINT32_MAX);
    own.assign(merged_.data(), last);
}

// Nodes with few neighbours go first, since they need few shortcuts. No two neighbours go in the same round, so a long
// corridor is halved in each round, and its chains stay short.
void ContractionHierarchy::contract() {
    pending_.resize(distances_.size());
    std::iota(pending_.begin(), pending_.end(), 0);
    for (const Node node : pending_) vertices_[node].upward = vertices_[node].edges;
    order_.clear();
    for (std::uint32_t round = 1; !pending_.empty(); ++round) {
        std::size_t fewest = SIZE_MAX, kept = 0;
        for (const Node node : pending_) fewest = std::min(fewest, vertices_[node].upward.size());
        for (const Node node : pending_) {
            if (vertices_[node].turn == round || vertices_[node].upward.size() > fewest + fewest / 4 + 2) {
                pending_[kept++] = node;
                continue;
            }
            order_.push_back(node);
            for (const Edge neighbour : vertices_[node].upward) {
                bypass(node, neighbour);
                vertices_[neighbour.to].turn = round;
            }
        }
        pending_.resize(kept);
    }
    for (auto turn = static_cast<std::uint32_t>(order_.size()); turn-- > 0;) {
        Vertex& vertex = vertices_[order_[turn]];
        vertex.turn = turn;
        vertex.parent = vertex.root = vertex.upward.empty() ? order_[turn] : vertex.upward.front().to;
        for (const Edge edge : vertex.upward) {
            if (vertices_[edge.to].turn < vertices_[vertex.parent].turn) vertex.parent = edge.to;
        }
        vertex.root = vertices_[vertex.parent].root;
    }
}

void ContractionHierarchy::set_goal(Node goal) {
    for (Node node = goal_; from_goal_[node] != no_climb; node = vertices_[node].parent) from_goal_[node] = no_climb;
    if (++queries_ == 0) {
        for (Vertex& vertex : vertices_) vertex.query = 0;
        queries_ = 1;
    }
    from_goal_[goal_ = goal] = 0;
    for (Node node = goal; node != vertices_[node].parent; node = vertices_[node].parent) {
        const std::uint32_t here = from_goal_[node];
        for (const Edge edge : vertices_[node].upward)
            from_goal_[edge.to] = std::min(from_goal_[edge.to], here + edge.cost);
    }
}

// A node's distance follows from those of the nodes above it, so the part of its chain that is not yet known is worked
// out from the top down.
std::uint32_t ContractionHierarchy::distance_to_goal(Node node) {
    for (Node above = node; vertices_[above].query != queries_; above = vertices_[above].parent) {
        vertices_[above].query = queries_;
        pending_.push_back(above);
    }
    for (; !pending_.empty(); pending_.pop_back()) {
        std::uint32_t least = from_goal_[pending_.back()];
        for (const Edge edge : vertices_[pending_.back()].upward)
            least = std::min(least, distances_[edge.to] + edge.cost);
        distances_[pending_.back()] = least;
    }
    return distances_[node];
}

}  // namespace bestiary::sim
