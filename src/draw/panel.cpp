#include "draw/panel.h"

#include <algorithm>

#include "draw/canvas.h"

namespace bestiary::draw {
namespace {

// Past this many repeats along one side, the tiles stretch, so that tiny art cannot make a frame slow.
constexpr int max_tiles = 160;

void draw_rounded_box(Rect box, Color color, bool is_smooth, int layer, DrawList& list) {
    const auto fill = [&](Rect part) {
        if (color.a != 0 && part.width > 0 && part.height > 0) list.quads.push_back(solid_quad(part, color, layer));
    };
    const int radius = std::min({box.height / 4, box.width / 2, 16}) * (is_smooth ? 2 : 1) / 2;
    fill({box.x, box.y + radius, box.width, box.height - 2 * radius});
    for (int row = 0; row < radius; ++row) {
        int inset = 0;
        while ((radius - inset) * (radius - inset) + (radius - row) * (radius - row) > radius * (radius + 1)) ++inset;
        for (const int y : {box.y + row, box.y + box.height - 1 - row})
            fill({box.x + inset, y, box.width - 2 * inset, 1});
    }
}

// One side of a panel, cut into a border, one or more middle pieces, and a border. Neighbouring pieces share a whole
// pixel position as their edge, so they leave no seam.
class PanelSide {
public:
    PanelSide(const Panel& panel, int start, int length, int art_length)
        : start_(start),
          length_(length),
          border_(std::min(panel.scaled_border(), length / 2)),
          art_border_(panel.border),
          art_middle_(art_length - 2 * panel.border) {
        const int tile = art_middle_ * panel.scale;
        if (panel.tiles) middles_ = std::clamp((length - 2 * border_ + tile / 2) / tile, 1, max_tiles);
    }

    int pieces() const { return middles_ + 2; }
    // Returns the column or the row of the art that a piece shows.
    int slice_of(int piece) const { return piece == 0 ? 0 : piece <= middles_ ? 1 : 2; }
    int start_of(int piece) const {
        if (piece == 0 || piece == pieces()) return start_ + (piece == 0 ? 0 : length_);
        return start_ + border_ + static_cast<int>(std::int64_t{length_ - 2 * border_} * (piece - 1) / middles_);
    }
    float scale_of(int piece) const {
        const int art_length = std::max(slice_of(piece) == 1 ? art_middle_ : art_border_, 1);
        return static_cast<float>(start_of(piece + 1) - start_of(piece)) / static_cast<float>(art_length);
    }

private:
    int start_, length_, border_, art_border_, art_middle_;
    int middles_ = 1;
};

}  // namespace

void draw_panel(const Game& game, const Panel& panel, Rect box, float opacity, int layer, DrawList& list) {
    if (panel.slices == nullptr) return draw_rounded_box(box, faded(panel.color, opacity), game.smooth, layer, list);
    const std::vector<Frame>& slices = panel.slices->clips.front().directions.front().frames;
    const PanelSide across(panel, box.x, box.width, panel.slices->figure.width);
    const PanelSide down(panel, box.y, box.height, panel.slices->figure.height);
    for (int row = 0; row < down.pieces(); ++row) {
        for (int column = 0; column < across.pieces(); ++column) {
            const int slice = 3 * down.slice_of(row) + across.slice_of(column);
            const Cutout& cutout = slices[static_cast<std::size_t>(slice)].body;
            if (cutout.picture == PictureId::none) continue;
            list.quads.push_back({.picture = cutout.picture,
                                  .at = to_floats(across.start_of(column), down.start_of(row)),
                                  .pivot = to_floats(-cutout.offset.x, -cutout.offset.y),
                                  .scale = {across.scale_of(column), down.scale_of(row)},
                                  .smooth = game.smooth,
                                  .tint = faded(white, opacity),
                                  .layer = layer});
        }
    }
}

}  // namespace bestiary::draw
