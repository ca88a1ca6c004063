// Tells a walker how to follow a search on the fine grid, where walls are too close for a flow field's headings.
#pragma once

#include "sim/navigation/fine_grid.h"
#include "sim/navigation/path_step.h"

namespace bestiary::sim {

// All points here are positions of the walker.
class FineWalker {
public:
    FineWalker(const Simulation& sim, const Kind& kind, const SearchQuery& query, Vec2 at)
        : sim_(sim), query_(query), body_(kind.physics.box.moved(at)), at_(at), offset_(fine_offset(kind, query)) {}

    // Returns the step along a flow field, and sets `need` to the part of it that the walker needs.
    PathStep follow(const FlowField& field, Vec2 goal, PathRequest::Of& need) const;

    // Returns the step to a point that is a cell or two away, if the walker can slide there.
    std::optional<PathStep> step_to(Vec2 point) const;
    // Returns the step to a goal that is close enough to slide to.
    std::optional<PathStep> step_to_goal(Vec2 goal) const;
    // Returns the step to the position in the walker's own cell that is nearest to a goal which it cannot reach.
    PathStep step_up_to(Vec2 goal) const;

    Point cell_of(Vec2 point) const { return fine_cell_at(sim_, query_, point + offset_); }

private:
    // It is made when it is needed, since most steps test no move.
    CollisionMap map() const { return path_map(sim_, query_); }
    Vec2 anchor(const DistanceField& part, Point cell) const { return anchor_of(part, cell) - offset_; }
    bool is_within(Vec2 point, int cells) const;
    std::optional<PathStep> step_onward(const DistanceField& part, Point cell) const;
    PathStep step_to_neighbour(const FlowField& field, Point cell, PathRequest::Of& need) const;

    const Simulation& sim_;
    const SearchQuery& query_;
    Box body_;
    Vec2 at_;
    Vec2 offset_;
};

}  // namespace bestiary::sim
