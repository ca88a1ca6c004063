// The level as a platformer's plans see it: the tiles, and the fixtures in one area. It simulates the body there, with
// the same code that moves it in play.
#pragma once

#include <algorithm>
#include <vector>

#include "sim/bodies/platformer/step.h"

namespace bestiary::sim {

// Planning is limited by work, and never by a clock. One unit of work is about what a tick of flight through open air
// costs to simulate.
using Work = std::int64_t;

inline constexpr int smallest_planning_unit = 8;  // In pixels.

// Returns a length of about one PlannedBody::unit, for measures that need not depend on the body.
inline Fixed rough_unit_of(const Game& game) { return std::max(game.tile_size, smallest_planning_unit); }

// All that decides where one creature can go. Creatures with the same `hash` share their ledges.
struct PlannedBody {
    // Takes the creature's `planning_params_of`.
    PlannedBody(const Simulation& sim, Slot slot);
    PlannedBody(const Simulation& sim, Slot slot, const PlatformerParams& own);

    Fixed spacing() const { return Fixed(unit) / 2; }  // The distance between neighbouring spots.
    // Returns the column of units that an x is in, or the row for a y.
    int line_at(Fixed coordinate) const {
        return coordinate >= 0 ? per_unit(coordinate.floor()) : floor_divide(coordinate.floor(), unit);
    }
    int ticks_to_walk(Fixed distance) const;

    PlatformerParams params;
    std::span<const SpringDef> springs;
    // The size of the detail that planning looks for, in pixels. It is one tile, unless tiles are tiny, or have shapes
    // and are large beside the body.
    int unit = 0;
    Divider per_unit{unit};
    std::uint64_t hash = 0;
};

class PlanningGround {
public:
    // A point of a lift's track, with the lift's body as it is there.
    struct Stop {
        Box box;
        Spot spot;
    };

    // It knows the fixtures that are within `range` of the point, or the nearest of them if there are many.
    PlanningGround(const Simulation& sim, const PlannedBody& body, Vec2 middle, Fixed range);
    PlanningGround(const PlanningGround&) = delete;
    PlanningGround& operator=(const PlanningGround&) = delete;

    // Adds the solid creatures near the walker that are no part of the graph, as they are now. Lifts go on moving.
    void add_moving_solids(Slot walker);
    // Returns the stops of the nearest few lifts that are within the range.
    std::vector<Stop> stops_in_range() const;
    // Adds a lift that stands still at one stop.
    void add_stop(const Spot& spot);

    // Whether the creature is a lift that the navigation graph knows.
    bool is_lift(CreatureId id) const;
    // Returns where a lift of `add_moving_solids` will be after some ticks, or nothing for any other creature.
    std::optional<Box> platform_in_tick(CreatureId id, int ticks) const;

    // Simulates one tick of a plan, counted from 0. It sets JumpPlan::uses_spring if the body bounces.
    StepResult step(const JumpInput& input, int tick, Motion& motion, JumpPlan& plan);
    // Simulates the rest of a plan. It returns false if the body is hurt, or is still in the air at the end.
    bool replay(JumpPlan plan, int first_tick, Motion& motion);

    // Returns the motion of the body as it stands or hangs still at a spot.
    Motion at_rest(const Spot& spot) const;
    // Whether the body can stay at this position.
    bool holds(Vec2 at, Footing footing) const;
    // Returns where the body is after walking or climbing by `move`, if it can do that and stay there.
    std::optional<Vec2> moved_along(Vec2 from, Footing footing, Fixed move) const;

    const PlannedBody& body;
    CollisionMap map;
    mutable Work work = 0;  // The work that has been done with this ground so far.

private:
    struct Spring {
        Box box;
        Fixed speed;
        bool needs_fall = false;
    };
    struct Lift {
        std::size_t solid = 0;      // An index into `solids_`.
        std::vector<Vec2> corners;  // The top left corner of its body in each tick.
    };

    void add_solid(const SolidBody& solid);
    std::vector<const Fixture*> nearest_fixtures(bool are_lifts, std::size_t limit) const;
    void move_lifts(int tick, Motion& motion);
    Work step_cost() const;

    const Simulation& sim_;
    Box area_;
    std::vector<SolidBody> solids_;
    std::vector<Spring> springs_;
    std::vector<Lift> lifts_;
    int first_tick_ = 0;  // The tick of a plan at which the lifts are where they are now.
};

// Whether the body would be in no wall and no hazard at this position.
inline bool has_room_at(const CollisionMap& map, const PlannedBody& body, Vec2 at) {
    return map.is_clear_of_ground(body.params.body.moved(at)) && !map.touches_hazard(body.params.body.moved(at));
}

// Returns the position of a body that stands in the middle of a lift at this position.
inline Vec2 on_top_of(const Box& lift_body, Vec2 lift_at) { return lift_at + Vec2{lift_body.centre().x, lift_body.y}; }

}  // namespace bestiary::sim
