// Where a creature strikes and where it can be struck, in the level's coordinates.
#pragma once

#include "sim/animation.h"
#include "sim/simulation.h"

namespace bestiary {

struct TurnedBox {
    Vec2 centre;
    Vec2 half;        // Along its axis, and across it.
    Vec2 axis{1, 0};  // Of length 1.
};

// Boxes that only touch do not overlap.
bool overlaps(const Box& a, const Box& b);
bool overlaps(const TurnedBox& a, const Box& b);

// A box given for facing right, turned to `heading`. Its height above or below the position is kept, as art drawn
// from three quarters shows it: so facing left is the mirror image of facing right.
TurnedBox turned(const Box& box, Angle heading, Vec2 position);

inline Box scaled(const Rect& rect, Fixed scale) {
    return {scale * rect.x, scale * rect.y, scale * rect.width, scale * rect.height};
}

// Calls `visit(TurnedBox)` for each box of a live frame.
template <typename Visit>
void each_hit_box(const Simulation& sim, Slot slot, const Hit& hit, const Pose& pose, Angle heading, Visit visit) {
    const Vec2 position = sim.creatures.position[slot];
    if (hit.box) return visit(turned(*hit.box, heading, position));
    // Art that looks only left and right must still strike up and down.
    const bool sideways_only = pose.clip.directions.size() <= 2 && unit_vector(pose.direction.angle).y == 0;
    const bool drawn_left = (pose.direction.angle != Angle{}) != pose.direction.mirrored;
    for (const Rect& rect : pose.frame().hit) {
        const Box box = scaled(rect, sim.kind_of(slot).scale);
        const bool mirror = sideways_only ? drawn_left : pose.direction.mirrored;
        visit(turned(mirror ? box.mirrored() : box, sideways_only ? heading : Angle{}, position));
    }
}

// Calls `visit(Box)` for each.
template <typename Visit>
void each_hurt_box(const Simulation& sim, Slot slot, Visit visit) {
    const Kind& kind = sim.kind_of(slot);
    const Vec2 position = sim.creatures.position[slot];
    const Pose pose = pose_of(sim, slot);
    for (const Rect& rect : pose.frame().hurt) {
        const Box box = scaled(rect, kind.scale);
        visit((pose.direction.mirrored ? box.mirrored() : box).moved(position));
    }
    if (!pose.frame().hurt.empty()) return;
    const bool looks_left =
        unit_vector(kind.sprite != nullptr ? pose.direction.angle : sim.creatures.heading[slot]).x < 0;
    for (const Box& box : kind.hurt) visit((looks_left ? box.mirrored() : box).moved(position));
}

}  // namespace bestiary
