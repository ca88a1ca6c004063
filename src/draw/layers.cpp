// The layers of a level from an editor.
#include "draw/canvas.h"
#include "sim/collision/collision_map.h"
#include "sim/systems/tiles.h"

namespace bestiary::draw {
namespace {

constexpr int first_layer_over = 200;

class LayerDrawer {
public:
    LayerDrawer(const Simulation& sim, const SceneryLayer& layer, int index, Canvas& canvas)
        : sim_(sim),
          layer_(layer),
          motifs_(sim.level().scenery.tile_arts),
          canvas_(canvas),
          projection_(sim.level().projection()) {
        const Rect view = canvas.visible();
        const Vec2 away = Vec2{view.x + view.width / 2, view.y + view.height / 2} - layer.rests_at;
        const Vec2 drift{(away.x * layer.parallax.x + 0.5).floor(), (away.y * layer.parallax.y + 0.5).floor()};
        shift_ = layer.offset * layer.scale + drift;
        seen_ = {(Fixed(view.x) - shift_.x) / layer.scale, (Fixed(view.y) - shift_.y) / layer.scale,
                 Fixed(view.width) / layer.scale, Fixed(view.height) / layer.scale};
        number_ =
            layer.depth == Depth::among ? 0 : index + (layer.depth == Depth::over ? first_layer_over : layers_under);
    }

    void draw_cells() {
        const Box& reach = sim_.game->levels[sim_.globals.level].tile_art_reach;
        const Box near{seen_.x - reach.right(), seen_.y - reach.bottom(), seen_.width + reach.width,
                       seen_.height + reach.height};
        const Vec2 cell{layer_.cell.width, layer_.cell.height};
        each_cell(layer_, cells_under(projection_, near, layer_.cell), projection_.is_isometric(),
                  [&](Point at, std::uint32_t tile_art) {
                      const Vec2 corner{cell.x * at.x, cell.y * at.y}, middle = corner + cell * 0.5;
                      if (has_gone(tile_art, middle)) return;
                      const bool is_wall =
                          layer_.depth == Depth::among && CollisionMap(sim_).is_wall_at(middle + ground_offset());
                      // What can be walked on lies behind whoever stands there.
                      draw({tile_art, projection_.shown(corner), motifs_[tile_art].box},
                           projection_.shown((is_wall ? middle : corner) + ground_offset()).y);
                  });
    }

    void draw_stamps() {
        const Rect area{seen_.x.floor(), seen_.y.floor(), seen_.width.floor() + 2, seen_.height.floor() + 2};
        for (const Stamp& stamp : layer_.stamps) {
            const Box box = stamp.box.moved(stamp.at);
            if (!layer_.repeats_x && !layer_.repeats_y && stamp.rotation == Angle{} && !overlaps(box, seen_)) continue;
            if (!projection_.is_isometric() && has_gone(stamp.tile_art, box.centre())) continue;
            const Rect copies = copies_within(stamp, layer_, area);
            for (int y = copies.y; y < copies.y + copies.height; ++y) {
                for (int x = copies.x; x < copies.x + copies.width; ++x)
                    draw(copy_of(stamp, {x, y}), box.bottom() + ground_offset().y - Fixed(sim_.game->tile_size) / 2);
            }
        }
    }

private:
    // In the isometric view, an offset is a height.
    Vec2 ground_offset() const { return projection_.is_isometric() ? Vec2{} : layer_.offset; }

    bool has_gone(std::uint32_t tile_art, Vec2 middle) const {
        if (sim_.tile_changes.empty() || !(layer_.is_terrain || motifs_[tile_art].is_terrain)) return false;
        const std::optional<std::uint32_t> cell = cell_at(sim_, to_value(middle + ground_offset()));
        return cell && sim_.cells()[*cell] != sim_.level().cells[*cell];
    }

    void draw(const Stamp& stamp, Fixed depth) {
        const TileArt& tile_art = motifs_[stamp.tile_art];
        if (tile_art.frames.empty()) return;
        const TileArtFrame& frame = motif_frame(tile_art, sim_.globals.clock * one_tick.raw);
        const Fixed scale = layer_.scale;
        Quad look{.rotation = static_cast<float>(stamp.rotation.in_degrees()),
                  .tint = layer_.tint,
                  .layer = number_,
                  .depth = layer_.depth == Depth::among ? static_cast<float>(depth.to_double()) : 0};
        look.tint.a = static_cast<std::uint8_t>((look.tint.a * stamp.alpha + 127) / 255);
        canvas_.stretched(frame.cutout, frame.size, stamp.at * scale + shift_,
                          {stamp.box.x * scale, stamp.box.y * scale, stamp.box.width * scale, stamp.box.height * scale},
                          look);
    }

    static constexpr int layers_under = tile_layer - limits::layers;

    const Simulation& sim_;
    const SceneryLayer& layer_;
    const std::vector<TileArt>& motifs_;
    Canvas& canvas_;
    Projection projection_;
    Vec2 shift_;
    Box seen_;  // In the layer's own pixels.
    int number_ = 0;
};

}  // namespace

const TileArtFrame& motif_frame(const TileArt& tile_art, std::int64_t elapsed) {
    std::int64_t round = 0;
    for (const TileArtFrame& frame : tile_art.frames) {
        round += frame.duration.raw;
        if (elapsed < round || frame.duration == Time{}) return frame;
    }
    return motif_frame(tile_art, elapsed % round);
}

void draw_layers(const Simulation& sim, Canvas& canvas) {
    int index = 0;
    for (const SceneryLayer& layer : sim.level().scenery.layers) {
        LayerDrawer drawer(sim, layer, index++, canvas);
        drawer.draw_cells();
        drawer.draw_stamps();
    }
}

}  // namespace bestiary::draw
