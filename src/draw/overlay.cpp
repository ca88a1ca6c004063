// The boxes that the simulation goes by, drawn from the same functions.
#include "draw/outlines.h"
#include "sim/collision/collision_map.h"
#include "sim/collision/shapes.h"
#include "sim/systems/combat.h"

namespace bestiary::draw {
namespace {

constexpr Color body_color{0, 255, 0, 255};
constexpr Color hurt_color{0, 128, 255, 255};
constexpr Color wall_edge_color{255, 0, 255, 255};
constexpr Color route_color{255, 220, 0, 255};
constexpr Color hit_color{255, 0, 0, 255};

Quad pen_of(Color color, float depth) { return {.tint = color, .layer = overlay_layer, .depth = depth}; }

// Each side that a wall turns to an open tile, clockwise.
void outline_walls(const Simulation& sim, Canvas& canvas) {
    const int side = sim.game->tile_size;
    const Rect view = canvas.visible(), grid{0, 0, sim.level().size_in_tiles.width, sim.level().size_in_tiles.height};
    const Rect cells = cells_under(canvas.projection(), {view.x, view.y, view.width, view.height}, {side, side});
    for (int row = std::max(cells.y, 0); row < std::min(cells.y + cells.height, grid.height); ++row) {
        for (int column = std::max(cells.x, 0); column < std::min(cells.x + cells.width, grid.width); ++column) {
            const Vec2 middle = Vec2{column * side, row * side} + Vec2{side, side} * 0.5;
            if (!CollisionMap(sim).is_wall_at(middle)) continue;
            for (const Vec2 out : {Vec2{side, 0}, Vec2{0, side}, Vec2{-side, 0}, Vec2{0, -side}}) {
                const Vec2 edge = middle + out * 0.5, along = Vec2{-out.y, out.x} * 0.5;
                if (!CollisionMap(sim).is_wall_at(middle + out))
                    polygon(std::array{edge - along, edge + along}, {}, pen_of(wall_edge_color, -1), canvas);
            }
        }
    }
}

}  // namespace

void outline_creature(const Simulation& sim, Slot slot, Canvas& canvas) {
    const Vec2 shift = canvas.lag_of(slot);
    if (can_be_hit(sim, slot)) {
        each_hurt_box(sim, slot, [&](const Box& box) {
            outline({.box = turned(box, {}, {})}, shift, pen_of(hurt_color, 0), canvas);
        });
    }
    outline({.box = turned(sim.body_of(slot), {}, {})}, shift, pen_of(body_color, 1), canvas);
    if (!is_striking(sim, slot)) return;
    each_hit_area(sim, slot, *sim.state_of(slot).hit, pose_of(sim, slot), sim.creatures.heading[slot],
                  [&](const Area& area) { outline(area, shift, pen_of(hit_color, 2), canvas); });
}

void outline_creatures(const Simulation& sim, Canvas& canvas) {
    sim.for_each([&](Slot slot) {
        if (!is_director(slot)) outline_creature(sim, slot, canvas);
    });
}

void draw_overlay(const Simulation& sim, Canvas& canvas) {
    // A text level's walls are plain to see.
    if (!sim.level().scenery.layers.empty()) outline_walls(sim, canvas);
    for (const std::vector<Vec2>& route : sim.level().routes) polygon(route, {}, pen_of(route_color, -1), canvas);
    draw_intentions(sim, canvas);
    outline_creatures(sim, canvas);
}

}  // namespace bestiary::draw
