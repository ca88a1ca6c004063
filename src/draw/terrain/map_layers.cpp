// Draws the tile, object and image layers of a level that was made in Tiled or LDtk.
#include "draw/canvas.h"
#include "draw/lighting/lighting.h"
#include "sim/collision/collision_map.h"
#include "sim/systems/tiles.h"

namespace bestiary::draw {
namespace {

// A map's layers count up from these values of Quad::layer, behind the creatures and in front of them.
constexpr int first_layer_under = tile_layer - limits::layers;
constexpr int first_layer_over = 200;

// Draws one layer, with its parallax, offset and scale.
class LayerDrawer {
public:
    LayerDrawer(const Simulation& sim, const SceneryLayer& layer, int index, Canvas& canvas)
        : sim_(sim), layer_(layer), canvas_(canvas) {
        const Rect view = canvas.visible();
        const Vec2 away = Vec2{view.x + view.width / 2, view.y + view.height / 2} - layer.rests_at;
        const Vec2 drift{rounded(away.x * layer.parallax.x), rounded(away.y * layer.parallax.y)};
        shift_ = layer.offset * layer.scale + drift;
        visible_ = {(Fixed(view.x) - shift_.x) / layer.scale, (Fixed(view.y) - shift_.y) / layer.scale,
                    Fixed(view.width) / layer.scale, Fixed(view.height) / layer.scale};
        quad_layer_ = layer.depth == Depth::among
                          ? 0
                          : index + (layer.depth == Depth::over ? first_layer_over : first_layer_under);
    }

    void draw_cells() {
        const Box& reach = sim_.level_rules().tile_art_reach;
        const Box near{visible_.x - reach.right(), visible_.y - reach.bottom(), visible_.width + reach.width,
                       visible_.height + reach.height};
        const Vec2 cell{layer_.cell.width, layer_.cell.height};
        each_cell(layer_, cells_under(projection_, near, layer_.cell), projection_.is_isometric(),
                  [&](Point at, std::uint32_t tile_art) {
                      const Vec2 corner{cell.x * at.x, cell.y * at.y}, middle = corner + cell * 0.5;
                      if (was_replaced(tile_art, middle)) return;
                      const bool is_wall =
                          layer_.depth == Depth::among && has_wall_in_tile_at(middle + ground_offset());
                      // A floor tile is sorted by its far corner, so that it is behind whoever stands on it.
                      const Box& box = tile_arts_[tile_art].box;
                      draw({tile_art, projection_.shown(corner), box},
                           projection_.shown((is_wall ? middle : corner) + ground_offset()).y,
                           is_wall || box.height > cell.y ? std::optional(projection_.shown(middle + ground_offset()).y)
                                                          : std::nullopt);
                  });
    }

    // Draws the layer's freely placed pictures. A repeating layer draws as many copies as fill the screen.
    void draw_stamps() {
        const Rect area{visible_.x.floor(), visible_.y.floor(), visible_.width.floor() + 2,
                        visible_.height.floor() + 2};
        // A picture stands on one tile, or on one cell of a staggered or hexagonal map, which is several tiles high.
        const int base_height = std::max(sim_.game->tile_size, layer_.span.width == 0 ? layer_.cell.height : 0);
        for (const Stamp& stamp : layer_.stamps) {
            const Box box = stamp.box.moved(stamp.at);
            if (!layer_.repeats_x && !layer_.repeats_y && stamp.rotation == Angle{} && !overlaps(box, visible_))
                continue;
            if (!projection_.is_isometric() && was_replaced(stamp.tile_art, box.centre())) continue;
            const Rect copies = copies_within(stamp, layer_, area);
            const Fixed foot = box.bottom() + ground_offset().y - Fixed(base_height) / 2;
            for (int y = copies.y; y < copies.y + copies.height; ++y) {
                for (int x = copies.x; x < copies.x + copies.width; ++x) draw(copy_of(stamp, {x, y}), foot, foot);
            }
        }
    }

private:
    // In the isometric view, a layer's offset is a height, and so does not move it over the ground.
    Vec2 ground_offset() const { return projection_.is_isometric() ? Vec2{} : layer_.offset; }

    bool has_wall_in_tile_at(Vec2 point) const {
        const CollisionMap map(sim_);
        const int column = map.line_at(point.x), row = map.line_at(point.y);
        return cell_at(sim_, to_value(point)) && (map.is_wall(column, row) || map.has_any_wall(column, row));
    }

    // Whether this is the picture of a wall or floor that a rule has since replaced with `set_tile`.
    bool was_replaced(std::uint32_t tile_art, Vec2 middle) const {
        if (sim_.tile_changes.empty() || !(layer_.is_terrain || tile_arts_[tile_art].is_terrain)) return false;
        const std::optional<std::uint32_t> cell = cell_at(sim_, to_value(middle + ground_offset()));
        return cell && sim_.cells()[*cell] != sim_.level().cells[*cell];
    }

    // `foot` is the y at which the picture meets the ground, unless it lies flat.
    void draw(const Stamp& stamp, Fixed depth, std::optional<Fixed> foot) {
        const TileArt& tile_art = tile_arts_[stamp.tile_art];
        if (tile_art.frames.empty()) return;
        const TileArtFrame& frame = tile_art_frame(tile_art, sim_.globals.clock * one_tick.raw);
        const Fixed scale = layer_.scale;
        Quad look{.rotation = static_cast<float>(stamp.rotation.in_degrees()),
                  .tint = layer_.tint,
                  .layer = quad_layer_,
                  .depth = layer_.depth == Depth::among ? to_float(depth) : 0,
                  .blend = layer_.blend};
        if (foot && layer_.depth == Depth::among && sim_.game->view != View::side)
            look.ground_row = ground_row_at(foot->floor(), canvas_);
        look.tint.a = static_cast<std::uint8_t>((look.tint.a * stamp.alpha + 127) / 255);
        canvas_.stretched(frame.cutout, frame.size, stamp.at * scale + shift_,
                          {stamp.box.x * scale, stamp.box.y * scale, stamp.box.width * scale, stamp.box.height * scale},
                          look);
    }

    const Simulation& sim_;
    const SceneryLayer& layer_;
    Canvas& canvas_;
    const std::vector<TileArt>& tile_arts_ = sim_.level().scenery.tile_arts;
    Projection projection_ = sim_.level().projection();
    Vec2 shift_;          // The position of the layer's origin, in picture coordinates.
    Box visible_;         // The area that is on the screen, in the layer's own pixels.
    int quad_layer_ = 0;  // The Quad::layer of all that it draws.
};

}  // namespace

const TileArtFrame& tile_art_frame(const TileArt& tile_art, std::int64_t elapsed) {
    std::int64_t cycle = 0;
    for (const TileArtFrame& frame : tile_art.frames) {
        cycle += frame.duration.raw;
        if (elapsed < cycle || frame.duration == Time{}) return frame;
    }
    // The animation loops. `cycle` is now its whole length, so this recurses only once.
    return tile_art_frame(tile_art, elapsed % cycle);
}

void draw_map_layers(const Simulation& sim, Canvas& canvas) {
    int index = 0;
    for (const SceneryLayer& layer : sim.level().scenery.layers) {
        LayerDrawer drawer(sim, layer, index++, canvas);
        drawer.draw_cells();
        drawer.draw_stamps();
    }
}

}  // namespace bestiary::draw
