// The backdrop and the tiles.
#include <algorithm>

#include "draw/canvas.h"
#include "sim/playback.h"

namespace bestiary {
namespace {

constexpr Color wall_color{86, 92, 122, 255};
constexpr Color ledge_color{124, 132, 168, 255};

int divide_down(int value, int by) { return (value < 0 ? value - by + 1 : value) / by; }

void draw_backdrop(const Backdrop& backdrop, Canvas& canvas) {
    if (backdrop.cutout.picture == PictureId::none) return;
    const Rect view = canvas.visible();
    const auto [width, height] = backdrop.period;
    for (int y = divide_down(view.y, height) * height; y < view.y + view.height; y += height) {
        for (int x = divide_down(view.x, width) * width; x < view.x + view.width; x += width) {
            canvas.picture(backdrop.cutout, {x, y}, {.layer = backdrop_layer});
        }
    }
}

// How many pixels a tile's art can reach outside its tile.
int overhang(const Game& game) {
    int most = 0;
    for (const Tile& tile : game.package.tiles) {
        if (tile.sprite == no_sprite) continue;
        const Rect& art = game.package.sprites[static_cast<std::size_t>(tile.sprite)].figure;
        most = std::max({most, -art.x, -art.y, art.x + art.width - game.tile, art.y + art.height - game.tile});
    }
    return most;
}

void draw_tile_art(const Simulation& sim, const Sprite& sprite, Point at, Canvas& canvas) {
    const Clip& clip = sprite.clips.front();
    const Direction& direction = clip.directions.front();
    const Frame& frame = direction.frames[frame_after(clip, direction, sim.globals.clock * one_tick.raw)];
    canvas.picture(frame.shadow, at, {.flip_x = direction.mirrored, .layer = shadow_layer});
    canvas.picture(frame.body, at, {.flip_x = direction.mirrored, .layer = tile_layer});
}

void draw_plain_tile(Collision collision, Rect box, bool has_open_top, Canvas& canvas) {
    if (collision != Collision::one_way) canvas.fill(box, {.tint = wall_color, .layer = tile_layer});
    box.height = std::max(1, box.height / 8);
    if (has_open_top) canvas.fill(box, {.tint = ledge_color, .layer = tile_layer});
}

void draw_tiles(const Simulation& sim, Canvas& canvas) {
    const Package& package = sim.game->package;
    const Level& level = sim.level();
    const int side = sim.game->tile, margin = overhang(*sim.game);
    const Rect view = canvas.visible();
    const auto tile_at = [&](int column, int row) -> const Tile& {
        return package.tiles[sim.cells()[static_cast<std::size_t>(row) * level.grid.width + column]];
    };
    const int last_row = std::min(level.grid.height - 1, (view.y + view.height + margin) / side);
    const int last_column = std::min(level.grid.width - 1, (view.x + view.width + margin) / side);
    for (int row = std::max(0, (view.y - margin) / side); row <= last_row; ++row) {
        for (int column = std::max(0, (view.x - margin) / side); column <= last_column; ++column) {
            const Tile& tile = tile_at(column, row);
            const Point at{column * side, row * side};
            if (tile.sprite != no_sprite) {
                draw_tile_art(sim, package.sprites[static_cast<std::size_t>(tile.sprite)], at, canvas);
            } else if (tile.collision != Collision::empty) {
                const bool has_open_top = row == 0 || tile_at(column, row - 1).collision != Collision::solid;
                draw_plain_tile(tile.collision, {at.x, at.y, side, side},
                                has_open_top || tile.collision == Collision::one_way, canvas);
            }
        }
    }
}

}  // namespace

void draw_scenery(const Simulation& sim, Canvas& canvas) {
    draw_backdrop(sim.level().backdrop, canvas);
    draw_tiles(sim, canvas);
}

}  // namespace bestiary
