#include "render/soft/tile_grid.h"

#include <algorithm>
#include <utility>

namespace bestiary::render::raster {

template <typename Visit>
void TileGrid::for_each_tile(Bounds bounds, Visit visit) const {
    const int left = bounds.left / tile_width;
    const int right = (bounds.right - 1) / tile_width;
    const int bottom = (bounds.bottom - 1) / tile_height;
    for (int row = bounds.top / tile_height; row <= bottom; ++row) {
        for (int column = left; column <= right; ++column) visit(row * columns_ + column);
    }
}

void TileGrid::fill(const DrawList& list, const Atlas& atlas) {
    size_ = target_size(list);
    background_ = list.background;
    columns_ = (size_.width + tile_width - 1) / tile_width;
    rows_ = (size_.height + tile_height - 1) / tile_height;

    // A counting sort: `ends_` holds each tile's count, then its start, and at last its end.
    ends_.assign(count(), 0);
    placements_.clear();
    placements_.reserve(list.quads.capacity());
    for (const Quad& quad : list.quads) {
        const auto placement = place(quad, atlas, size_);
        if (!placement) continue;
        placements_.push_back(*placement);
        for_each_tile(placement->bounds, [this](int tile) { ++ends_[tile]; });
    }
    std::size_t total = 0;
    for (std::size_t& end : ends_) total += std::exchange(end, total);
    // With room to spare, since the total wavers as things move.
    if (total > order_.size()) order_.resize(total + total / 2);
    for (std::uint32_t index = 0; index < placements_.size(); ++index) {
        for_each_tile(placements_[index].bounds, [&](int tile) { order_[ends_[tile]++] = index; });
    }
}

Tile TileGrid::tile(int index) const {
    const int left = index % columns_ * tile_width;
    const int top = index / columns_ * tile_height;
    const std::size_t begin = index == 0 ? 0 : ends_[index - 1];
    return {.bounds = {left, top, std::min(left + tile_width, size_.width), std::min(top + tile_height, size_.height)},
            .background = background_,
            .placements = placements_.data(),
            .order = {order_.data() + begin, ends_[index] - begin}};
}

}  // namespace bestiary::render::raster
