// Draws the debug overlay: bodies, hurtboxes, hitboxes, patrol routes and walls. It gets the shapes from the
// simulation's own functions, so it shows exactly what collides.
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

Quad line_look(Color color, float depth) { return {.tint = color, .layer = overlay_layer, .depth = depth}; }

// Outlines each edge between a wall and an open tile.
void outline_walls(const Simulation& sim, Canvas& canvas) {
    const int tile_size = sim.game->tile_size;
    const Rect tiles = canvas.visible_tiles(0);
    for (int row = tiles.y; row < tiles.y + tiles.height; ++row) {
        for (int column = tiles.x; column < tiles.x + tiles.width; ++column) {
            const Vec2 middle = Vec2{column * tile_size, row * tile_size} + Vec2{tile_size, tile_size} * 0.5;
            if (!CollisionMap(sim).is_wall_at(middle)) continue;
            for (const Vec2 outward :
                 {Vec2{tile_size, 0}, Vec2{0, tile_size}, Vec2{-tile_size, 0}, Vec2{0, -tile_size}}) {
                const Vec2 edge = middle + outward * 0.5, along = Vec2{-outward.y, outward.x} * 0.5;
                if (!CollisionMap(sim).is_wall_at(middle + outward))
                    polygon(std::array{edge - along, edge + along}, {}, line_look(wall_edge_color, -1), canvas);
            }
        }
    }
}

}  // namespace

void outline_creature(const Simulation& sim, Slot slot, Canvas& canvas) {
    const Vec2 shift = canvas.draw_offset_of(slot);
    if (can_be_hit(sim, slot)) {
        each_hurtbox(sim, slot, [&](const Box& box) {
            outline({.box = turned(box, {}, {})}, shift, line_look(hurt_color, 0), canvas);
        });
    }
    outline({.box = turned(sim.body_of(slot), {}, {})}, shift, line_look(body_color, 1), canvas);
    if (!is_striking(sim, slot)) return;
    each_hit_area(sim, slot, *sim.state_of(slot).hit, pose_of(sim, slot), sim.creatures.heading[slot],
                  [&](const Area& area) { outline(area, shift, line_look(hit_color, 2), canvas); });
}

void outline_creatures(const Simulation& sim, Canvas& canvas) {
    sim.for_each([&](Slot slot) {
        if (!is_director(slot)) outline_creature(sim, slot, canvas);
    });
}

void draw_overlay(const Simulation& sim, Canvas& canvas) {
    // Only a Tiled or LDtk map can have walls that differ from its picture.
    if (!sim.level().scenery.layers.empty()) outline_walls(sim, canvas);
    for (const std::vector<Vec2>& route : sim.level().routes) polygon(route, {}, line_look(route_color, -1), canvas);
    draw_ai_overlay(sim, canvas);
    outline_creatures(sim, canvas);
}

}  // namespace bestiary::draw
