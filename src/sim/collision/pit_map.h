// PitMap answers where the pits are in a game with height. Pits stop no box, and only a creature's position can be in
// one, so they are no part of CollisionMap. It is a cheap view of the world, so make one wherever it is needed.
#pragma once

#include "sim/collision/trapezoids.h"
#include "sim/state/simulation.h"

namespace bestiary::sim {

// A planned line keeps this many pixels from a pit, so that a step which ends just off the line is still safe.
inline constexpr Fixed pit_margin = 2;

class PitMap {
public:
    // With `fills_tiles`, all of a tile counts as a pit if any piece of it is one.
    explicit PitMap(const Simulation& sim, bool fills_tiles = false) : sim_(sim), fills_tiles_(fills_tiles) {}

    bool overlaps(const Box& box) const;
    bool contains(Vec2 point) const { return overlaps({point.x, point.y, epsilon, epsilon}); }
    // Whether a straight move enters a pit, or passes within `margin` of one that neither of its ends is that near to.
    bool is_crossed(Vec2 from, Vec2 to, Fixed margin = 0) const;

private:
    // Whether `test(piece)` holds for any pit in the tiles that the box overlaps.
    template <typename Test>
    bool any_pit(const Box& near, Test test) const;

    const Simulation& sim_;
    bool fills_tiles_;
};

}  // namespace bestiary::sim
