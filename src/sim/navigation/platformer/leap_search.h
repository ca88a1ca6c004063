// Finds where a body can get to through the air, by flying it there.
#pragma once

#include <functional>
#include <vector>

#include "sim/bodies/platformer/stride.h"

namespace bestiary::sim {

struct Landing {
    Leap leap;
    std::uint32_t start = 0;  // Which of the search's starts.
    Vec2 at;
    Footing footing = Footing::ground;
    CreatureId deck;
};

// In ticks. Each stroke and each jump counts for some more, so that the plainest leap is chosen.
inline int cost_of(const Leap& leap) {
    int cost = leap.ticks;
    for (const Stroke& stroke : std::span(leap.strokes).first(leap.count))
        cost += stroke.act == Stroke::Act::jump ? 12 : 6;
    return cost;
}

// It holds one stroke for a whole flight, and starts a branch wherever another might matter: at the last moment for a
// jump, at the top of the arc, and as the body clears a column or a row. A flight ends where a better one has been.
class LeapSearch {
public:
    // Called with the body in each tick of each flight. If it is set, flights go on past the strokes that a Leap holds,
    // so a landing's leap may be only its end.
    std::function<void(const Box&)> watcher;

    // The safe landings, simplest first. They last until the next search. The starts should be near each other.
    const std::vector<Landing>& run(const CollisionMap& ground, const PlatformerParams& params,
                                    std::span<const Motion> starts);
    // All that the last search felt.
    Box reach() const;

private:
    struct Flight {
        Motion motion;
        Leap leap;
        std::uint32_t start = 0;
        Fixed from_x;
        std::uint32_t key = 0;  // Of the visit that it began with.
    };

    // The best flights so far through one tile, in one way and phase.
    struct Visit {
        std::array<std::int32_t, 2> merits{};
        std::array<std::uint16_t, 2> flights{};
        std::uint32_t key = 0;
        std::uint16_t search = 0;

        bool is_held_by(std::size_t flight) const { return flights[0] == flight || flights[1] == flight; }
    };

    void take_off(const Flight& from);
    void fly(std::size_t index);
    bool take_step(Flight& flight, const Stroke& stroke);
    void note_place(Vec2 at);
    bool may_head(const Flight& flight, int way) const;
    void branch(const Flight& from, Stroke stroke);
    void branch_jumps(const Flight& from);
    void branch_all(const Flight& from);
    std::array<std::int32_t, 2> merits_of(const Motion& motion, const Stroke& stroke, int column) const;
    Visit visit_of(const Motion& motion, const Stroke& stroke, std::size_t flight) const;
    Visit& best_at(std::uint32_t key);
    // False if another flight is as good.
    bool claim(const Visit& visit);

    const CollisionMap* ground_ = nullptr;
    const PlatformerParams* params_ = nullptr;
    std::vector<Flight> flights_;
    std::vector<Landing> landings_;
    std::vector<Visit> visits_;
    std::uint16_t searches_ = 0;
    int steps_left_ = 0;
    Fixed launch_;
    std::int64_t per_speed_ = 0;  // These two are reciprocals, with 16 more bits than a Fixed.
    std::int64_t per_gravity_ = 0;
    Fixed run_up_;
    Fixed lowest_branch_;
    Vec2 least_;
    Vec2 most_;
};

}  // namespace bestiary::sim
