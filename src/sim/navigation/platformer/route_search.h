// Searches the platformers' navigation graph for one creature's route, with A*. It builds the graph as it goes.
#pragma once

#include "sim/navigation/platformer/ledge_graph.h"

namespace bestiary::sim {

class RouteSearch {
public:
    // Begins a search. `goal` is where the route should end. If there is none, or it cannot be reached, the route ends
    // as near to `point` as it can.
    void begin(LedgeGraph& graph, std::optional<Foothold> goal, Vec2 point);
    // Adds a place from which the route may start, at a cost in ticks. `tag` is the caller's name for it.
    void add_start(Foothold start, int cost, std::uint32_t tag);

    // Returns how the route ends, or End::unknown if it must be run again because the graph's work reached `budget` or
    // more jumps were searched. If the work runs out within `good_enough` of the point, it returns End::unfinished.
    // With `is_hurried`, it accepts a dead end without a thorough search of the jumps near the goal.
    Route::End run(Work budget, Fixed good_enough, bool is_hurried);
    // Stops as soon as it has a way to the goal, or to within `good_enough` of the point. If that would take long, it
    // settles for a way to within `will_do`, and returns End::unknown if it has none.
    Route::End run_hastily(Fixed good_enough, Fixed will_do);

    // Returns the tag of the start of the best route that the last run found, whether or not that run finished.
    std::uint32_t start_tag() const;
    // Returns the ledge on which the best route ends.
    LedgeId last_ledge() const { return nodes_[best_].at.ledge; }
    std::size_t ledges_visited() const { return visited_.size(); }
    // Fills in the route's legs. It returns false if they did not all fit.
    bool write_legs(Route& route) const;

private:
    static constexpr std::uint32_t no_node = UINT32_MAX;

    // One way to enter a ledge. Only the best way into each ledge is followed further.
    struct Node {
        Foothold at;
        std::int64_t cost = 0;
        std::int64_t estimate = 0;  // The cost, and a guess at that of the rest of the way.
        std::uint32_t parent = no_node;
        std::uint32_t link = 0;  // Which of the parent's links leads here. For a start, its tag.
    };
    struct Mark {
        std::uint32_t search = 0;
        std::uint32_t node = 0;
        bool is_visited = false;
    };

    Fixed distance_from(const Ledge& ledge) const;
    void offer(Node node);
    void follow_links(std::uint32_t index);
    std::optional<std::uint32_t> visit_next();
    bool is_at_goal(LedgeId id) const;
    bool search_again_near_goal(Work budget);

    LedgeGraph* graph_ = nullptr;
    std::optional<Foothold> goal_;
    Vec2 point_;
    std::vector<Node> nodes_;
    std::vector<std::uint64_t> open_;     // A heap. The high half of an entry is a priority, and the low half a node.
    std::vector<Mark> marks_;             // By LedgeId. A mark counts only if it is from the present search.
    std::vector<std::uint64_t> visited_;  // The high half is a distance from the point, and the low half a LedgeId.
    std::uint32_t searches_ = 0;
    std::uint32_t best_ = 0;
    std::int64_t best_score_ = 0;
};

}  // namespace bestiary::sim
