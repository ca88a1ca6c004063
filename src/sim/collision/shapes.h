// Places a creature's hitboxes, hurtboxes and named shapes in the level's coordinates.
#pragma once

#include "sim/collision/geometry.h"
#include "sim/state/height.h"
#include "sim/state/keys.h"
#include "sim/state/simulation.h"
#include "sim/systems/animation.h"

namespace bestiary::sim {

// One piece of a Shape, placed in the level. Most shapes have one piece, and a cross has four.
struct Area {
    enum class Form : std::uint8_t { box, sector, sweep };

    Form form = Form::box;
    OrientedBox box;
    Sector sector;
    Box body;   // For a sweep: where the body was a tick ago.
    Vec2 move;  // For a sweep: how far the body has moved since.
    // The point from which walls block the area. It is empty if the area passes through walls.
    std::optional<Vec2> seen_from;
    Heights heights;
};

// Tests the area against a box that has just moved by `moved`. If they overlap, it returns the fraction of the move at
// which a sweep does so, or 0 for the other forms. It ignores walls: see `is_occluded`.
std::optional<std::int64_t> time_of_impact(const Area& area, const Box& box, Vec2 moved = {});

// Whether walls or solid creatures hide all of a body from the area's `seen_from`. It tests a few points of the body:
// its centre, its corners and its nearest point.
bool is_occluded(const Simulation& sim, const Area& area, const Box& body);

// Returns Area::seen_from for one of a creature's shapes.
std::optional<Vec2> source_of(const Simulation& sim, Slot slot, const Shape& shape);

Box bounds_of(const Area& area);

struct Areas {
    Areas() {
    }  // NOLINT(modernize-use-equals-default): clearing the unused areas would cost more than placing a shot's.

    union {
        std::array<Area, 4> all;
    };
    std::size_t count = 0;

    const Area* begin() const { return all.data(); }
    const Area* end() const { return all.data() + count; }
};

// Tells whether a creature has `rotate = "upright"`, and no rule has turned that off.
inline bool turns_upright(const Simulation& sim, Slot slot) {
    return sim.kind_of(slot).appearance.stays_upright && sim.read(slot, VariableId::rotate) != 0;
}
// Tells whether upright art is flipped over while it has this heading.
inline bool points_left(const Game& game, Angle heading) { return unit_vector(game.as_shown(heading)).x < 0; }
// Turns an offset that was written for a creature that faces right, in the way that the creature's art turns: rigidly
// if it is upright, and otherwise as `turned` does.
Vec2 turned_with(const Simulation& sim, Slot slot, Vec2 offset, Angle heading);
// Turns a box likewise, and places it at the creature's position.
OrientedBox turned_with(const Simulation& sim, Slot slot, const Box& box, Angle heading);

// Places a shape. A shape that is drawn in the art gives no areas here, because it needs a pose: see `each_hit_area`.
Areas areas_of(const Simulation& sim, Slot slot, const Shape& shape, Angle heading, Heights heights = {});

inline Box scaled(const Rect& rect, Fixed scale) {
    return {scale * rect.x, scale * rect.y, scale * rect.width, scale * rect.height};
}

// Converts a hitbox of isometric art to the patch of ground under it. It allows for the hitbox being drawn as high as
// the chest.
OrientedBox ground_under(const Simulation& sim, Slot slot, Box drawn);

// Calls `visit(Area)` for each piece of a hit, on one of its active frames.
template <typename Visit>
void each_hit_area(const Simulation& sim, Slot slot, const Hit& hit, const Pose& pose, Angle heading, Visit visit) {
    const Vec2 position = sim.creatures.position[slot];
    const Heights heights = heights_of(sim, slot, hit);
    if (hit.shape.form != Shape::Form::drawn) {
        for (const Area& area : areas_of(sim, slot, hit.shape, heading, heights)) visit(area);
        return;
    }
    // Art that faces only left and right must still strike up and down, so its hitboxes are turned.
    const bool sideways_only = pose.clip.directions.size() <= 2 && unit_vector(pose.direction.angle).y == 0;
    const bool drawn_left = (pose.direction.angle != Angle{}) != pose.direction.mirrored;
    for (const Rect& rect : pose.frame().hit) {
        Box box = scaled(rect, scale_of(sim, slot));
        if (sideways_only ? drawn_left : pose.direction.mirrored) box = box.mirrored();
        const bool is_isometric = sim.game->view == View::isometric;
        if (is_isometric && sideways_only) box = {box.x * 0.7071, -box.height / 2, box.width * 0.7071, box.height};
        Angle spin{static_cast<std::uint16_t>(heading.raw - pose.direction.angle.raw)};
        if (!sideways_only && !is_isometric && turns_upright(sim, slot) && points_left(*sim.game, heading)) {
            box = box.mirrored();
            spin = rotated(heading, -pose.direction.angle.mirrored().raw);
        }
        visit(Area{.box = sideways_only                             ? turned_with(sim, slot, box, heading)
                          : is_isometric                            ? ground_under(sim, slot, box)
                          : sim.read(slot, VariableId::rotate) != 0 ? rotated(box, spin, position)
                                                                    : turned(box, {}, position),
                   .seen_from = source_of(sim, slot, hit.shape),
                   .heights = heights});
    }
}

// Calls `visit(Area)` for each piece of the hit that the creature is making now, if it is making one.
template <typename Visit>
void each_striking_area(const Simulation& sim, Slot slot, Visit visit) {
    if (!is_striking(sim, slot)) return;
    each_hit_area(sim, slot, *sim.state_of(slot).hit, pose_of(sim, slot), sim.creatures.heading[slot], visit);
}

// Calls `visit(Box)` for each hurtbox: those drawn on the present frame, or else those of the kind. A game that is
// simulated flat on the ground (see Game::is_flat) always uses the kind's.
template <typename Visit>
void each_hurtbox(const Simulation& sim, Slot slot, Visit visit) {
    const Kind& kind = sim.kind_of(slot);
    const Vec2 position = sim.creatures.position[slot];
    const Pose pose = pose_of(sim, slot);
    if (!pose.frame().hurt.empty() && !sim.game->is_flat()) {
        for (const Rect& rect : pose.frame().hurt) {
            const Box box = scaled(rect, scale_of(sim, slot));
            visit((pose.direction.mirrored ? box.mirrored() : box).moved(position));
        }
        return;
    }
    const bool looks_left =
        unit_vector(kind.appearance.sprite != nullptr ? pose.direction.angle : sim.creatures.heading[slot]).x < 0;
    for (Box box : kind.combat.hurt) {
        if (kind.varies.scale && kind.combat.hurt_follows_scale) box = rescaled(sim, slot, box);
        visit((looks_left ? box.mirrored() : box).moved(position));
    }
}

}  // namespace bestiary::sim
