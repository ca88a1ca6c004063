// Draws a level's backdrop and its tiles in the 2D views. A tile with no art is drawn as a plain placeholder shape.
#include <algorithm>
#include <array>

#include "draw/canvas.h"
#include "draw/lighting/lighting.h"
#include "sim/collision/collision_map.h"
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

// Calls `visit(strip)` with vertical strips that cover a piece in the picture. A strip is at least one pixel each way,
// so that a line shows too.
template <typename Visit>
void each_strip_of(const Trapezoid& piece, int tile_size, const Projection& projection, Visit visit) {
    const std::array corners{
        projection.shown({piece.left, piece.top_left}), projection.shown({piece.right, piece.top_right}),
        projection.shown({piece.right, piece.bottom_right}), projection.shown({piece.left, piece.bottom_left})};
    const auto [left, right] = std::minmax({corners[0].x, corners[1].x, corners[2].x, corners[3].x});
    const int first = rounded(left), end = std::max(rounded(right), first + 1);
    const bool is_rectangle =
        !projection.is_isometric() && piece.top_left == piece.top_right && piece.bottom_left == piece.bottom_right;
    const int step = is_rectangle ? end - first : std::max(tile_size / 32, 1);
    for (int x = first; x < end; x += step) {
        const int width = std::min(step, end - x);
        const bool is_line = corners[0] == corners[3] && corners[1] == corners[2];
        // A shape is measured in the middle of the strip. A line is measured at both sides, so that a steep one has no
        // gaps.
        const Fixed middle = Fixed(2 * x + width) / 2, reach = is_line || end == first + 1 ? Fixed(width) / 2 : 0;
        Fixed top = Fixed::from_raw(INT32_MAX), bottom = -top;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Vec2 from = corners[i], to = corners[(i + 1) % corners.size()];
            const auto [low, high] = std::minmax(from.x, to.x);
            if (middle + reach < low || middle - reach > high) continue;
            for (const Fixed at : {middle - reach, middle + reach}) {
                const Fixed y = from.y + (to.y - from.y) * ((std::clamp(at, low, high) - from.x) / (to.x - from.x));
                top = std::min(top, y);
                bottom = std::max(bottom, y);
            }
        }
        if (top <= bottom) visit(Rect{x, rounded(top), width, std::max(rounded(bottom) - rounded(top), 1)});
    }
}

Color placeholder_color_of(Collision collision) {
    return collision == Collision::solid     ? wall_color
           : collision == Collision::one_way ? ledge_color
           : collision == Collision::ladder  ? ladder_color
                                             : hazard_color;
}

void draw_placeholder_shape(const Simulation& sim, const Tile& tile, Point at, Canvas& canvas) {
    const int tile_size = sim.game->tile_size, ledge = std::max(1, tile_size / 8);
    const CollisionMap map(sim);
    for (const Trapezoid& piece : tile.shape) {
        const Quad look{.tint = placeholder_color_of(piece.collision), .layer = tile_layer};
        each_strip_of(piece.moved({at.x, at.y}), tile_size, canvas.projection(), [&](Rect strip) {
            if (piece.collision == Collision::one_way) strip.height = std::max(strip.height, ledge);
            canvas.fill(strip, look);
            if (piece.collision != Collision::solid || map.is_wall_at({Fixed(strip.x) + 0.5, strip.y - 1})) return;
            strip.height = std::min(strip.height, ledge);
            canvas.fill(strip, {.tint = ledge_color, .layer = tile_layer});
        });
    }
}

// Raises a shape to the height of a placeholder block. All the sides come first, because the top hides the inner ones.
void draw_placeholder_prism(const Tile& tile, Vec2 corner, int tile_size, Quad look, Canvas& canvas) {
    const int height = std::max(tile_size / 2, 1);
    for (const bool is_top : {false, true}) {
        look.tint = is_top ? ledge_color : wall_color;
        for (const Trapezoid& piece : tile.shape) {
            each_strip_of(piece.moved(corner), tile_size, canvas.projection(), [&](Rect strip) {
                canvas.fill(Rect{strip.x, strip.y - height, strip.width, strip.height + (is_top ? 0 : height)}, look);
            });
        }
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
    Quad look{.layer = tile.collision == Collision::empty || is_pit(sim, tile) ? tile_layer : 0,
              .depth = static_cast<float>(top.y.to_double() + tile_size / 2.0)};
    if (look.layer == 0) look.ground_row = ground_row_at(top.y.floor() + tile_size / 2, canvas);
    if (tile.sprite != no_sprite) {
        draw_tile_art(sim, tile, {top.x.floor(), top.y.floor() + tile_size}, look, canvas);
    } else if (!tile.shape.empty() && needs_placeholder) {
        draw_placeholder_prism(tile, {cell.x * tile_size, cell.y * tile_size}, tile_size, look, canvas);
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

bool covers_tile_below(const Tile& tile, int tile_size) {
    const auto is_on_bottom = [&](const Trapezoid& piece) {
        return piece.collision == Collision::solid && piece.bottom_left == tile_size && piece.bottom_right == tile_size;
    };
    if (!tile.shape.empty()) return std::any_of(tile.shape.begin(), tile.shape.end(), is_on_bottom);
    return tile.collision == Collision::solid || tile.collision == Collision::slope_up ||
           tile.collision == Collision::slope_down;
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
            const bool needs_placeholder = !level.scenery.has_tiles_at(cell) || sim.cells()[cell] != level.cells[cell];
            if (is_pit(sim, tile) && tile.sprite == no_sprite && tile.shape.empty() && needs_placeholder) {
                draw_placeholder_pit({column, row}, tile_size, canvas);
            } else if (canvas.projection().is_isometric()) {
                draw_isometric_tile(sim, tile, {column, row}, needs_placeholder, canvas);
            } else if (tile.sprite != no_sprite) {
                draw_tile_art(sim, tile, at, {.layer = tile_layer}, canvas);
            } else if (!tile.shape.empty() && needs_placeholder) {
                draw_placeholder_shape(sim, tile, at, canvas);
            } else if (tile.collision != Collision::empty && needs_placeholder) {
                const bool has_open_top =
                    row == 0 || !covers_tile_below(package.tiles[sim.cells()[cell - columns]], tile_size);
                draw_placeholder_tile(tile.collision, {at.x, at.y, tile_size, tile_size},
                                      has_open_top || tile.collision == Collision::one_way, sim.game->view, canvas);
            }
        }
    }
}

}  // namespace bestiary::draw
