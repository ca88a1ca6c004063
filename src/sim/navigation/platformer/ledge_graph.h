// The navigation graph of platformers. Its nodes are ledges, and its links are the walks, climbs and jumps between
// them. A ledge is made when it is first asked for, and its jumps are searched when a route is first sought through it.
#pragma once

#include <algorithm>
#include <optional>

#include "sim/navigation/platformer/jump_search.h"

namespace bestiary::sim {

using LedgeId = std::uint32_t;  // An index into LedgeState::ledges. It is valid until `tidy_ledges` is called.

// The work that a first search of a ledge's jumps may take, which is enough for the plain ones, and the work for a
// second search, which is made only where no route was found.
inline constexpr Work quick_search = 30'000;
inline constexpr Work thorough_search = 140'000;

// A spot of a ledge.
struct Foothold {
    LedgeId ledge = 0;
    int spot = 0;  // An index into Ledge::spots.
};

// Fits a number of ticks into LedgeLink::cost. No link is free.
inline std::uint16_t as_cost(int ticks) { return static_cast<std::uint16_t>(std::clamp(ticks, 1, int{UINT16_MAX})); }

// The graph as it is for one type of body. Making a ledge invalidates references to the others, and to links.
class LedgeGraph {
public:
    LedgeGraph(Simulation& sim, const PlannedBody& planned);

    Ledge& operator[](LedgeId id) const { return state_.ledges[id]; }
    const LedgeLink& link_of(LedgeId id, std::uint32_t number) const {
        return state_.links[state_.ledges[id].first_link + number];
    }
    void note_use(LedgeId id) const { state_.ledges[id].last_used = sim_.globals.clock; }
    // Returns the spot's place in the graph, and makes its ledge if need be. It returns nothing if the body cannot be
    // there. The spot is a copy, since it may come from a list that a new ledge makes grow.
    std::optional<Foothold> find(Spot spot);
    // Returns the spot that a body at this position can walk or climb to. `platform` is what it stands on.
    std::optional<Foothold> find_near(const PlanningGround& ground, Vec2 at, Footing footing, CreatureId platform);
    // Returns the spot from which the body is as good as at a point: on its ladder, or on the floor under it.
    std::optional<Foothold> find_goal(Vec2 point, CreatureId platform);
    // Whether the two ledges are the same, or are neighbouring parts of one floor, ladder or track.
    bool adjoin(LedgeId a, LedgeId b);

    // Finds the ledge's jumps, with at most about `limit` of work. The ledge gets `stage` if that was not enough.
    void search_jumps(LedgeId id, Work limit, Ledge::Stage stage);
    // Marks a link as one that does not work.
    void drop_link(const RouteLeg& leg);

    const PlannedBody& body;
    JumpSearch& search;
    Work work = 0;  // The work that has been done through this object so far.

private:
    struct Index;

    std::uint32_t key_of(const Spot& spot) const;
    std::optional<Foothold> look_up(const Spot& spot) const;
    void add_to_index(LedgeId id);
    bool make_on_level(const Spot& spot, Ledge& ledge);
    bool make_on_lift(const Spot& spot, Ledge& ledge);
    Fixed furthest_along(const PlanningGround& ground, const Spot& end, int direction) const;
    std::optional<Foothold> find_standing(const PlanningGround& ground, Vec2 point);
    // The search for jumps is in ledge_jumps.cpp.
    struct FoundJumps;
    void search_from(LedgeId id, std::span<const int> spots, Work limit, FoundJumps& found);
    void keep_useful_jumps(LedgeId id, FoundJumps& found);

    Simulation& sim_;
    LedgeState& state_;
    Index& index_;

    friend void forget_ledge_index(Simulation& sim);
};

// Drops the table that finds ledges by their place. Call it when LedgeState::ledges has been replaced or reordered.
void forget_ledge_index(Simulation& sim);

// Removes the ledges that these areas touch, and marks as outdated those whose jumps pass through one.
void forget_ledges_near(Simulation& sim, std::span<const Box> areas);
// Frees the ledges that were removed or have not been used lately, if it is time to.
void tidy_ledges(Simulation& sim);

}  // namespace bestiary::sim
