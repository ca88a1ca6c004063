// A walker's side of navigation: which way to go in this tick. It only reads the fields, and notes what it lacks for
// the planner; so any number may ask at once.
#pragma once

#include "sim/collision/collision_map.h"
#include "sim/navigation/direction_table.h"
#include "sim/navigation/path_step.h"
#include "sim/rules/rules.h"

namespace bestiary::sim {

// `goal` is a position. `target` is whoever stands there, if it is a creature that is sought.
PathStep find_path(Simulation& sim, Slot slot, Vec2 goal, CreatureId target);
// As if it stood at `from`, which is within a tile.
PathStep find_path_from(Simulation& sim, Slot slot, Vec2 from, Vec2 goal, CreatureId target);

// What `find_path` gives most of a crowd, with all that they share worked out once.
class FlowFollower {
public:
    FlowFollower(const Simulation& sim, const Kind& kind, CreatureId target);

    // For one whose target is the stream's. Near that, or where there are no signs, it is blank.
    BESTIARY_HOT CellDirection sign_at(Vec2 position) const {
        const std::int64_t x = position.x.raw, y = position.y.raw;
        const int column = line_at(x + offset_.x.raw), row = line_at(y + offset_.y.raw);
        const auto is_close = [&](std::int64_t way) {
            return static_cast<std::uint64_t>(way + close_) <= 2 * std::uint64_t{close_};
        };
        if (column >= places_.width || row >= places_.height ||
            (is_close(x - goal_.x.raw) && is_close(y - goal_.y.raw)))
            return {};
        return signs_[std::ptrdiff_t{row} * places_.width + column];
    }

    FlowFieldId field() const { return id_; }

private:
    int line_at(std::int64_t raw) const {
        return per_tile_(static_cast<int>(std::max<std::int64_t>(raw, 0) >> Fixed::fraction_bits));
    }

    const CellDirection* signs_ = nullptr;
    Size places_;
    FlowFieldId id_{};
    Divider per_tile_;
    Vec2 offset_;
    Vec2 goal_;
    std::uint32_t close_ = 0;  // In the raw units of Fixed.
};

// The place that a body at this position stands on, and the position in the middle of a place.
Point place_at(const Simulation& sim, const Kind& kind, Vec2 position);
Vec2 position_on(const Simulation& sim, const Kind& kind, Point place);
// The tile that the middle of a body at this position would be on.
Point goal_tile(const Simulation& sim, const Kind& kind, Vec2 position);

inline SearchQuery query_for(const Kind& kind, Point goal, CreatureId target) {
    return {.goal = goal,
            .span = kind.physics.span,
            .target = target,
            .passes_solids = kind.physics.through == Through::solids};
}

// A creature's field goes wherever that does.
inline bool serves(const FlowField& field, const SearchQuery& query) {
    const SearchQuery& own = field.use.query;
    return own.target == query.target && own.span == query.span && own.passes_solids == query.passes_solids &&
           (query.target || own.goal == query.goal) && field.use.last_tick >= 0;
}

}  // namespace bestiary::sim
