// Draws a level's backdrop and its tiles in the 2D views. A tile with no art is drawn as a plain placeholder shape.
#include <algorithm>

#include "draw/canvas.h"
#include "sim/systems/animation.h"

namespace bestiary::draw {
namespace {

constexpr Color wall_color{86, 92, 122, 255};
constexpr Color shade_color{62, 66, 92, 255};
constexpr Color ledge_color{124, 132, 168, 255};
constexpr Color ladder_color{168, 124, 76, 255};
constexpr Color hazard_color{214, 72, 72, 255};
constexpr Color pit_color{8, 8, 14, 255};

// Divides, and rounds towards negative infinity.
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

// Returns the greatest distance, in pixels, by which any tile's art extends outside its tile.
int overhang(const Game& game) {
    int furthest = 0;
    for (const Tile& tile : game.package.tiles) {
        if (tile.sprite == no_sprite) continue;
        const Rect& art = game.package.sprites[static_cast<std::size_t>(tile.sprite)].figure;
        furthest = std::max(
            {furthest, -art.x, -art.y, art.x + art.width - game.tile_size, art.y + art.height - game.tile_size});
    }
    return furthest;
}

void draw_tile_art(const Simulation& sim, const Tile& tile, Point at, Quad look, Canvas& canvas) {
    const Sprite& sprite = sim.game->package.sprites[static_cast<std::size_t>(tile.sprite)];
    const Frame& frame = first_clip_frame(sprite, sim.globals.clock * one_tick.raw);
    look.flip_x = sprite.clips.front().directions.front().mirrored;
    canvas.picture(frame.shadow, at, {.flip_x = look.flip_x, .layer = shadow_layer});
    canvas.picture(frame.body, at, look);
}

// Draws an isometric block in vertical strips, because a quad cannot be a diamond. `top` is the far corner of its base.
void draw_placeholder_block(Point top, Size diamond, Quad look, Canvas& canvas) {
    const int height = std::max(diamond.height / 2, 1), half = std::max(diamond.width / 2, 1),
              strip = std::max(half / 8, 1);
    for (int x = -half; x < half; x += strip) {
        const int inset = std::abs(2 * x + strip) * diamond.height / (4 * half), depth = diamond.height - 2 * inset;
        look.tint = ledge_color;
        canvas.fill(Rect{top.x + x, top.y + inset - height, strip, depth}, look);
        look.tint = x < 0 ? wall_color : shade_color;
        canvas.fill(Rect{top.x + x, top.y + inset + depth - height, strip, height}, look);
    }
}

// In a game with height, a hazard is a hole in the ground. It is drawn in rows, because a quad cannot be a diamond.
void draw_placeholder_pit(Point cell, int tile_size, Canvas& canvas) {
    const Quad look{.tint = pit_color, .layer = tile_layer};
    const Vec2 corner = canvas.projection().shown({cell.x * tile_size, cell.y * tile_size});
    const Point top{corner.x.floor(), corner.y.floor()};
    if (!canvas.projection().is_isometric()) return canvas.fill(Rect{top.x, top.y, tile_size, tile_size}, look);
    const int widest = canvas.projection().vector_shown({tile_size, 0}).x.floor();
    for (int row = 0; row < tile_size; ++row) {
        const int half = widest - widest * std::abs(2 * row + 1 - tile_size) / tile_size;
        canvas.fill(Rect{top.x - half, top.y + row, 2 * half, 1}, look);
    }
}

bool is_pit(const Simulation& sim, const Tile& tile) {
    return sim.game->has_pits && tile.collision == Collision::hazard;
}

// An isometric tile's art has its pivot on the tile's near corner. A wall is depth-sorted with the creatures.
void draw_isometric_tile(const Simulation& sim, const Tile& tile, Point cell, bool needs_placeholder, Canvas& canvas) {
    const int tile_size = sim.game->tile_size;
    const Vec2 top = canvas.projection().shown({cell.x * tile_size, cell.y * tile_size});
    const Quad look{.layer = tile.collision == Collision::empty || is_pit(sim, tile) ? tile_layer : 0,
                    .depth = static_cast<float>(top.y.to_double() + tile_size / 2.0)};
    if (tile.sprite != no_sprite) {
        draw_tile_art(sim, tile, {top.x.floor(), top.y.floor() + tile_size}, look, canvas);
    } else if (tile.collision != Collision::empty && needs_placeholder) {
        const Size diamond{2 * canvas.projection().vector_shown({tile_size, 0}).x.floor(), tile_size};
        draw_placeholder_block({top.x.floor(), top.y.floor()}, diamond, look, canvas);
    }
}

// Draws a slope or spikes in vertical strips, because a quad cannot be a triangle. `height(i, strips)` returns the
// height of strip i, on a scale where the value `strips` is the full height of the box.
template <typename Height>
void draw_strips(Rect box, Color color, Color edge, Canvas& canvas, Height height) {
    const int strips = std::min(box.width, 32);
    for (int i = 0; i < strips; ++i) {
        const int left = box.width * i / strips, tall = box.height * height(i, strips) / strips;
        Rect strip{box.x + left, box.y + box.height - tall, box.width * (i + 1) / strips - left, tall};
        canvas.fill(strip, {.tint = color, .layer = tile_layer});
        strip.height = std::min(tall, std::max(1, box.height / 8));
        canvas.fill(strip, {.tint = edge, .layer = tile_layer});
    }
}

void draw_placeholder_ladder(Rect box, Canvas& canvas) {
    const Quad look{.tint = ladder_color, .layer = tile_layer};
    const int bar = std::max(1, box.width / 8);
    for (const int x : {bar, box.width - 2 * bar}) canvas.fill(Rect{box.x + x, box.y, bar, box.height}, look);
    for (const int y : {0, box.height / 2}) canvas.fill(Rect{box.x + bar, box.y + y, box.width - 2 * bar, bar}, look);
}

void draw_placeholder_tile(Collision collision, Rect box, bool has_open_top, View view, Canvas& canvas) {
    if (collision == Collision::ladder) return draw_placeholder_ladder(box, canvas);
    if (collision == Collision::hazard) {
        return draw_strips(box, hazard_color, hazard_color, canvas, [](int i, int strips) {
            const int spike = std::max(strips / 2, 1);
            return spike - std::abs(2 * (i % spike) + 1 - spike) + 1;
        });
    }
    if (view == View::side && (collision == Collision::slope_up || collision == Collision::slope_down)) {
        return draw_strips(box, wall_color, ledge_color, canvas,
                           [&](int i, int strips) { return collision == Collision::slope_up ? i + 1 : strips - i; });
    }
    if (collision != Collision::one_way) canvas.fill(box, {.tint = wall_color, .layer = tile_layer});
    box.height = std::max(1, box.height / 8);
    if (has_open_top) canvas.fill(box, {.tint = ledge_color, .layer = tile_layer});
}

}  // namespace

void draw_backdrop_and_tiles(const Simulation& sim, Canvas& canvas) {
    draw_backdrop(sim.level().backdrop, canvas);
    const Package& package = sim.game->package;
    const Level& level = sim.level();
    const int tile_size = sim.game->tile_size;
    const auto columns = static_cast<std::size_t>(level.size_in_tiles.width);
    const Rect tiles =
        canvas.visible_tiles(overhang(*sim.game) + (canvas.projection().is_isometric() ? 2 * tile_size : 0));
    for (int row = tiles.y; row < tiles.y + tiles.height; ++row) {
        for (int column = tiles.x; column < tiles.x + tiles.width; ++column) {
            const std::size_t cell = row * columns + column;
            const Tile& tile = package.tiles[sim.cells()[cell]];
            const Point at{column * tile_size, row * tile_size};
            // A Tiled or LDtk map draws its walls in its own layers, so only a tile that a rule has changed needs a
            // placeholder.
            const bool needs_placeholder = !level.scenery.has_tiles || sim.cells()[cell] != level.cells[cell];
            if (is_pit(sim, tile) && tile.sprite == no_sprite && tile.shape.empty() && needs_placeholder) {
                draw_placeholder_pit({column, row}, tile_size, canvas);
            } else if (canvas.projection().is_isometric()) {
                draw_isometric_tile(sim, tile, {column, row}, needs_placeholder, canvas);
            } else if (tile.sprite != no_sprite) {
                draw_tile_art(sim, tile, at, {.layer = tile_layer}, canvas);
            } else if (tile.collision != Collision::empty && needs_placeholder) {
                const Collision above =
                    row == 0 ? Collision::empty : package.tiles[sim.cells()[cell - columns]].collision;
                const bool has_open_top =
                    above != Collision::solid && above != Collision::slope_up && above != Collision::slope_down;
                draw_placeholder_tile(tile.collision, {at.x, at.y, tile_size, tile_size},
                                      has_open_top || tile.collision == Collision::one_way, sim.game->view, canvas);
            }
        }
    }
}

}  // namespace bestiary::draw
