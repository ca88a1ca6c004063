// The boxes that the simulation goes by, drawn from the same functions.
#include <array>

#include "draw/canvas.h"
#include "sim/combat.h"
#include "sim/shapes.h"

namespace bestiary {
namespace {

constexpr Color body_color{0, 255, 0, 255};
constexpr Color hurt_color{0, 128, 255, 255};
constexpr Color hit_color{255, 0, 0, 255};

void outline(const TurnedBox& box, Vec2 shift, Color color, float depth, Canvas& canvas) {
    const Vec2 along = box.axis * box.half.x, across = Vec2{-box.axis.y, box.axis.x} * box.half.y;
    const Vec2 centre = box.centre + shift;
    const std::array corners{centre - along - across, centre + along - across, centre + along + across,
                             centre - along + across};
    const auto pair = [](Vec2 point) {
        return FloatPair{static_cast<float>(point.x.to_double()), static_cast<float>(point.y.to_double())};
    };
    for (std::size_t i = 0; i < corners.size(); ++i) {
        canvas.line(pair(corners[i]), pair(corners[(i + 1) % corners.size()]),
                    {.tint = color, .layer = overlay_layer, .depth = depth});
    }
}

}  // namespace

void draw_overlay(const Simulation& sim, Canvas& canvas) {
    sim.for_each([&](Slot slot) {
        if (slot == director_slot) return;
        const Point drawn_at = canvas.place_of(slot);
        const Vec2 shift = Vec2{drawn_at.x, drawn_at.y} - sim.creatures.position[slot];
        if (can_be_hit(sim, slot)) {
            each_hurt_box(sim, slot,
                          [&](const Box& box) { outline(turned(box, {}, {}), shift, hurt_color, 0, canvas); });
        }
        outline(turned(sim.body_of(slot), {}, {}), shift, body_color, 1, canvas);
        if (!is_striking(sim, slot)) return;
        each_hit_box(sim, slot, *sim.state_of(slot).hit, pose_of(sim, slot), sim.creatures.heading[slot],
                     [&](const TurnedBox& box) { outline(box, shift, hit_color, 2, canvas); });
    });
}

}  // namespace bestiary
