// Defines the state of platformer pathfinding. The navigation graph is built a little in each tick, and only where a
// creature needs it. What a creature does depends on how much has been built, so the graph is part of the world's
// state.
#pragma once

#include <array>
#include <vector>

#include "sim/state/platformer_state.h"

namespace bestiary::sim {

inline constexpr int max_spots = 16;  // The spots of one ledge.

// A spot is a position at which a body can stand or climb. The spots of floors and ladders are evenly spaced, and
// those of a lift are stops along its track.
struct Spot {
    Vec2 at;
    CreatureId lift;         // The lift whose top this is, if any.
    std::uint16_t stop = 0;  // An index into LiftTrack::stops.
    Footing footing = Footing::ground;
    std::uint8_t unused = 0;

    bool operator==(const Spot&) const = default;
};

// A way from one ledge to another.
struct LedgeLink {
    enum class Kind : std::uint8_t {
        along,      // The floor, the ladder or the lift's track goes on.
        walk_over,  // The body can walk to the other ledge, but walking back would lead somewhere else.
        jump,       // The body follows `plan`, which may also be a drop, or a step onto or off a ladder.
        dropped,    // The link failed when a creature tried it.
    };

    Spot to;
    JumpPlan plan;
    std::uint16_t cost = 0;  // In ticks.
    std::uint8_t from = 0;   // An index into Ledge::spots.
    Kind kind = Kind::along;
};

// A node of the navigation graph: a stretch of floor, of a ladder or of a lift's track, in which one type of body can
// get from any spot to any other.
struct Ledge {
    // How well the ledge's jumps are known. Those of an `outdated` ledge were found before something nearby changed. A
    // `quick` search ran out of work, and may have missed some. A `thorough` one is never repeated.
    enum class Stage : std::uint8_t { unsearched, outdated, quick, thorough };

    std::uint64_t body = 0;      // The PlannedBody::hash that the ledge is for, or 0 if it has been removed.
    std::int64_t last_used = 0;  // A value of Globals::clock.
    Spot first;                  // The leftmost or highest spot, or on a lift, the one with the least Spot::stop.
    std::array<Vec2, max_spots> spots{};
    Box bounds;  // The area that the ledge itself depends on.
    Box reach;   // The area that its jumps pass through.
    // How far a body may go along the ledge: in x on a floor, and in y on a ladder. A lift's ledge leaves them at 0.
    Fixed low;
    Fixed high;
    std::uint32_t key = 0;         // A hash of `body` and of the part of the level that the ledge is in.
    std::uint32_t first_link = 0;  // An index into LedgeState::links.
    std::uint16_t link_count = 0;  // The links that are walked come before the jumps.
    std::uint16_t ticks_per_spot = 0;
    std::uint8_t spot_count = 0;
    Stage stage = Stage::unsearched;
    std::array<std::uint8_t, 6> unused{};

    Spot spot(int index) const {
        return {spots[index], first.lift, static_cast<std::uint16_t>(first.lift ? first.stop + index : 0),
                first.footing};
    }
};

// A creature that the navigation graph counts as part of the level.
struct Fixture {
    enum class Role : std::uint8_t { wall, one_way, lift, spring };

    Box box;  // For a lift, this covers its whole track.
    CreatureId id;
    std::uint16_t idle_ticks = 0;  // How long a lift has stood still.
    Role role = Role::wall;
    std::uint8_t unused = 0;
};

// One link of a route, with the spot at which it begins.
struct RouteLeg {
    Spot from;
    LedgeLink link;
};

// The next few links on one creature's way to its goal. Between them, it only walks, climbs or rides along.
struct Route {
    // What comes after the last leg: nothing known, more of the way, the goal, or the nearest place to the goal.
    enum class End : std::uint8_t { unknown, unfinished, at_goal, dead_end };
    // What the creature has asked the planner for in this tick. A transfer is a jump onto or off a lift.
    enum class Need : std::uint8_t { nothing, route, jump, transfer };

    std::int64_t last_used = 0;  // The Globals::clock at which the walker last asked the way.
    std::int64_t planned = 0;    // The Globals::clock at which the legs were found.
    std::array<RouteLeg, 6> legs{};
    CreatureId walker;
    CreatureId target;          // The creature that is at the goal, if any.
    Vec2 last_at;               // Where the walker was at `last_used`.
    Vec2 goal;                  // The goal that the route was planned for.
    Fixed low;                  // The Ledge::low of the ledge on which the route ends.
    Fixed high;                 // The Ledge::high of the ledge on which the route ends.
    Fixed nearest;              // The least distance from the goal at which a route has been planned.
    std::uint32_t version = 0;  // The LedgeState::Counters::version that the route was planned with.
    std::uint16_t delay = 0;    // How many ticks must pass before the route is planned again.
    std::uint16_t asked = 0;    // How many searches in a row have run out of budget.
    std::uint16_t waited = 0;   // How many ticks the walker has waited to start its next leg.
    std::uint8_t count = 0;     // How many of `legs` are used.
    std::uint8_t next = 0;      // The index of the leg that the walker is taking or going to.
    End end = End::unknown;
    Need need = Need::nothing;
    bool is_under_way = false;  // The walker has started the plan of its next leg.
    std::array<std::uint8_t, 5> unused{};

    bool has_leg() const { return next < count; }
    // Drops the legs, and keeps the walker where it is until it has new ones.
    void forget() {
        count = next = 0;
        end = End::unknown;
        is_under_way = false;
        low = high = last_at.x;
    }
};

// The navigation graph of all types of platformer body, and the routes that creatures are following through it.
struct LedgeState {
    struct Counters {
        std::uint32_t version = 0;     // Counts the changes to the level that have touched a ledge or its jumps.
        std::uint32_t next_route = 0;  // The index of the route whose turn it is to be planned.
    };

    Counters counters;
    std::vector<Ledge> ledges;
    std::vector<LedgeLink> links;
    std::vector<Fixture> fixtures;  // Sorted by serial, and then by role.
    std::vector<Route> routes;
};

}  // namespace bestiary::sim
