// Finds where a platformer can get to through the air, by simulating its jumps, drops and dashes with the real movement
// code.
#pragma once

#include <functional>
#include <vector>

#include "sim/navigation/platformer/planning_ground.h"

namespace bestiary::sim {

// One place that the search reached, with the inputs that lead there.
struct Landing {
    JumpPlan plan;
    std::uint32_t start = 0;  // An index into the search's `starts`.
    Vec2 at;
    Footing footing = Footing::ground;
    CreatureId platform;
    const Spot* stop = nullptr;  // Set if the body would land on a lift, were that at this stop.
};

// Returns the cost of a jump plan, in ticks. Each input adds a penalty, so that the simplest plan is chosen.
inline int cost_of(const JumpPlan& plan) {
    int cost = plan.ticks;
    for (const JumpInput& input : std::span(plan.inputs).first(plan.count))
        cost += input.act == JumpInput::Act::jump ? 12 : 6;
    return cost;
}

// A flight is one simulated stretch of a jump, during which the input does not change. It starts a branch wherever
// another input might matter: at the last moment for a jump, at the top of the arc, and as the body clears a column or
// a row. A flight is pruned where a better one has already been.
class JumpSearch {
public:
    // If set, this is called with the body in each tick of each flight. Flights then go on past the number of inputs
    // that a JumpPlan can hold, so a landing may have only the end of its plan.
    std::function<void(const Box&)> watcher;

    // A flight that falls through one of these makes a landing there, and flies on.
    std::vector<PlanningGround::Stop> stops;

    // Returns the safe landings, simplest first. They are valid until the next search. The starts should be near each
    // other. The search ends once it has added `limit` to the ground's work.
    const std::vector<Landing>& run(PlanningGround& ground, std::span<const Motion> starts, Work limit);
    // Whether the last search tried all that it could, within its limit.
    bool is_complete() const { return is_complete_; }
    // Returns a box around every tile that could have affected the last search.
    Box reach() const;

private:
    struct Flight {
        Motion motion;
        JumpPlan plan;
        std::uint32_t start = 0;
        Vec2 from;
        std::uint32_t key = 0;  // The key of the Visit at which this flight began.
    };

    // The best flights so far through one square of PlannedBody::unit, for one direction and one phase of a jump.
    struct Visit {
        std::array<std::int32_t, 2> scores{};
        std::array<std::uint16_t, 2> flights{};
        std::uint32_t key = 0;
        std::uint16_t search = 0;

        bool is_held_by(std::size_t flight) const { return flights[0] == flight || flights[1] == flight; }
    };

    void take_off(const Flight& from);
    void fly(std::size_t index);
    bool take_step(Flight& flight, const JumpInput& input);
    void note_stops(const Flight& flight, Vec2 from);
    void extend_bounds(Vec2 at);
    bool may_head(const Flight& flight, int direction) const;
    void branch(const Flight& from, JumpInput input);
    void branch_jumps(const Flight& from);
    void branch_all(const Flight& from);
    std::array<std::int32_t, 2> scores_of(const Motion& motion, const JumpInput& input, int column) const;
    Visit visit_of(const Motion& motion, const JumpInput& input, std::size_t flight) const;
    Visit& best_at(std::uint32_t key);
    // Records the visit. It returns false if other flights have been there that are about as good, or better, by both
    // scores.
    bool claim(const Visit& visit);

    PlanningGround* planning_ = nullptr;
    const CollisionMap* ground_ = nullptr;
    const PlannedBody* body_ = nullptr;
    const PlatformerParams* params_ = nullptr;
    std::vector<Flight> flights_;
    Flight last_chance_;  // The present flight as it was a tick ago, if it could jump from the ground then.
    std::vector<Landing> landings_;
    std::vector<Visit> visits_;
    std::uint16_t searches_ = 0;
    bool is_complete_ = false;
    std::vector<std::uint32_t> stops_left_;  // Indices into `stops`, sorted by the y of their tops.
    Fixed launch_;
    std::int64_t per_speed_ = 0;    // The reciprocal of the speed, with 16 fraction bits.
    std::int64_t per_gravity_ = 0;  // The reciprocal of gravity, in the same form.
    Fixed run_up_;
    Fixed lowest_branch_;
    Vec2 min_;
    Vec2 max_;
};

}  // namespace bestiary::sim
