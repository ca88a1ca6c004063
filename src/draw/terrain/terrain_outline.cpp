// Outlines what collides in a level, for the debug overlay.
#include "draw/outlines.h"
#include "draw/terrain/exposed_sides.h"

namespace bestiary::draw {
namespace {

Color outline_color_of(Collision collision) {
    constexpr Color wall{255, 0, 255, 255}, one_way{0, 255, 160, 255}, ladder{255, 176, 64, 255},
        hazard{255, 64, 64, 255};
    return collision == Collision::solid     ? wall
           : collision == Collision::one_way ? one_way
           : collision == Collision::ladder  ? ladder
                                             : hazard;
}

}  // namespace

void outline_terrain(const Simulation& sim, Canvas& canvas) {
    const Rect tiles = canvas.visible_tiles(0);
    for (const Collision collision : {Collision::solid, Collision::one_way, Collision::ladder, Collision::hazard}) {
        // Only platformers meet anything but walls.
        if (collision != Collision::solid && sim.game->platformer_kinds.empty()) return;
        const Quad look{.tint = outline_color_of(collision), .layer = overlay_layer, .depth = -1};
        // The sides go clockwise, so their lines lie inside the wall.
        const SideVisitor line = [&](Vec2 from, Vec2 to, bool) { polygon(std::array{from, to}, {}, look, canvas); };
        for (int row = tiles.y; row < tiles.y + tiles.height; ++row) {
            for (int column = tiles.x; column < tiles.x + tiles.width; ++column)
                each_exposed_side(sim, {column, row}, collision, line);
        }
    }
}

}  // namespace bestiary::draw
