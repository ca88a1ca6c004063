// Tells a walker which way to go in this tick. It changes no flow field and no other walker's path, and records what it
// lacks as a PathRequest for the planner to serve. Any number of creatures may therefore ask in parallel.
#pragma once

#include "sim/bodies/height/pits.h"
#include "sim/collision/collision_map.h"
#include "sim/navigation/direction_table.h"
#include "sim/navigation/fine_grid.h"
#include "sim/navigation/path_step.h"
#include "sim/rules/rules.h"

namespace bestiary::sim {

// Returns the next step towards the position `goal`. `target` is the creature that stands there, if the walker is
// chasing one.
PathStep find_path(Simulation& sim, Slot slot, Vec2 goal, CreatureId target);
// The same as `find_path`, but from a position within one tile of the walker's own.
PathStep find_path_from(Simulation& sim, Slot slot, Vec2 from, Vec2 goal, CreatureId target);

// Whether the creature's body could walk in a straight line between two positions that are not too far apart to test.
bool is_clear_way(const Simulation& sim, Slot slot, const SearchQuery& query, Vec2 from, Vec2 to);

// A fast path for a crowd that chases one target. It gives the same answers as `find_path`, with all that the creatures
// share computed once.
class FlowFollower {
public:
    // It serves the creatures that have the same kind, the same target and the same grid as this one.
    FlowFollower(const Simulation& sim, Slot slot);

    // Returns the direction for a creature at this position. Its `need` is `nothing` near the target, or where the
    // field has no direction, and the caller must then use `find_path`, unless it is `straight_to_goal`.
    BESTIARY_HOT CellDirection direction_at(Vec2 position) const {
        const auto x = static_cast<std::uint32_t>(position.x.raw), y = static_cast<std::uint32_t>(position.y.raw);
        const int column = line_at(x, offset_.x), row = line_at(y, offset_.y);
        if (column >= size_.width || row >= size_.height) [[unlikely]]
            return {};
        const CellDirection found = directions_[row * size_.width + column];
        const auto past_corner = [&](std::uint32_t raw, Fixed goal) {
            return raw + (close_ - static_cast<std::uint32_t>(goal.raw));
        };
        if (std::max(past_corner(x, goal_.x), past_corner(y, goal_.y)) <= 2 * close_) [[unlikely]]
            return found == straight_to_goal ? found : CellDirection{};
        return found;
    }

    FlowFieldId field() const { return id_; }

private:
    // A position before the first cell wraps round, to a cell past the last.
    int line_at(std::uint32_t raw, Fixed offset) const {
        return per_cell_(static_cast<int>((raw + static_cast<std::uint32_t>(offset.raw)) >> Fixed::fraction_bits));
    }

    const CellDirection* directions_ = nullptr;
    Size size_;
    FlowFieldId id_{};
    Divider per_cell_;
    Vec2 offset_;
    Vec2 goal_;
    std::uint32_t close_ = 0;  // The distance that counts as near the target, in the raw units of Fixed.
};

// Returns the search cell that a body at this position stands on.
Point search_cell_at(const Simulation& sim, const Kind& kind, const SearchQuery& query, Vec2 position);
// Returns the position at which the body is in the middle of a cell of whole tiles.
Vec2 position_on(const Simulation& sim, const Kind& kind, Point cell);
// Returns the position at which the body stands on a cell that this field has reached.
Vec2 position_on(const Simulation& sim, const Kind& kind, const DistanceField& field, Point cell);
Vec2 position_of_waypoint(const Simulation& sim, const Kind& kind, const Path& path, std::size_t index);

// Returns a query for this creature's body, with no goal yet.
BESTIARY_HOT inline SearchQuery query_for(const Simulation& sim, const Kind& kind, Slot slot, Through through,
                                          CreatureId target) {
    SearchQuery query{.span = kind.physics.span,
                      .target = target,
                      .passes_solids = through == Through::solids,
                      .avoids_pits = sim.game->has_pits && avoids_pits(sim, slot)};
    if ((sim.has_shapes() || sim.creatures.has(slot, Flag::needs_fine_grid)) && !kind.is_grid_body())
        use_fine_grid(sim, {kind.physics.box.width, kind.physics.box.height}, query);
    return query;
}

// Sets the query's goal to where the middle of the body should be.
void set_goal(const Simulation& sim, SearchQuery& query, Vec2 centre);

// Whether a flow field answers this query. A field that leads to a creature follows it, so its goal need not match.
inline bool serves(const FlowField& field, const SearchQuery& query) {
    const SearchQuery& own = field.use.query;
    return own.target == query.target && own.has_grid_of(query) && own.passes_solids == query.passes_solids &&
           (query.target || own.goal == query.goal) && field.use.last_tick >= 0;
}

}  // namespace bestiary::sim
