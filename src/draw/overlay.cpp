// The boxes that the simulation goes by, drawn from the same functions.
#include "draw/outlines.h"
#include "sim/combat.h"
#include "sim/shapes.h"

namespace bestiary {
namespace {

constexpr Color body_color{0, 255, 0, 255};
constexpr Color hurt_color{0, 128, 255, 255};
constexpr Color hit_color{255, 0, 0, 255};

Quad look_of(Color color, float depth) { return {.tint = color, .layer = overlay_layer, .depth = depth}; }

}  // namespace

void draw_overlay(const Simulation& sim, Canvas& canvas) {
    sim.for_each([&](Slot slot) {
        if (is_director(slot)) return;
        const Point drawn_at = canvas.place_of(slot);
        const Vec2 shift = Vec2{drawn_at.x, drawn_at.y} - sim.creatures.position[slot];
        if (can_be_hit(sim, slot)) {
            each_hurt_box(sim, slot, [&](const Box& box) {
                outline({.box = turned(box, {}, {})}, shift, look_of(hurt_color, 0), canvas);
            });
        }
        outline({.box = turned(sim.body_of(slot), {}, {})}, shift, look_of(body_color, 1), canvas);
        if (!is_striking(sim, slot)) return;
        each_hit_area(sim, slot, *sim.state_of(slot).hit, pose_of(sim, slot), sim.creatures.heading[slot],
                      [&](const Area& area) { outline(area, shift, look_of(hit_color, 2), canvas); });
    });
}

}  // namespace bestiary
