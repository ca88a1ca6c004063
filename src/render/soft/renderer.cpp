// Implements SoftRenderer. It spreads the bands (groups of rows) of a first-person scene, and then the tiles (square
// blocks of pixels) of the screen, over the worker threads.
#include <bestiary/renderer.h>

#include <algorithm>
#include <atomic>
#include <functional>
#include <utility>
#include <vector>

#include "render/soft/tile.h"

namespace bestiary {

using namespace render::raster;

namespace {

// Sorts the quads of a frame into bins, one for each tile of the screen. It reuses its memory from frame to frame.
class TileBins {
public:
    void fill(const DrawList& list, const Atlas& atlas) {
        size_ = target_size(list);
        background_ = list.background;
        columns_ = (size_.width + tile_width - 1) / tile_width;
        rows_ = (size_.height + tile_height - 1) / tile_height;

        // A counting sort: `ends_` holds each tile's count, then its start, and finally its end.
        ends_.assign(count(), 0);
        quads_.clear();
        quads_.reserve(list.quads.capacity());
        for (const Quad& quad : list.quads) {
            const auto raster_quad = prepare_quad(quad, atlas, size_);
            if (!raster_quad) continue;
            quads_.push_back(*raster_quad);
            for_each_tile(raster_quad->bounds, [this](int tile) { ++ends_[tile]; });
        }
        std::size_t total = 0;
        for (std::size_t& end : ends_) total += std::exchange(end, total);
        // Allocate extra, because the total varies as things move.
        if (total > order_.size()) order_.resize(total + total / 2);
        for (std::uint32_t index = 0; index < quads_.size(); ++index) {
            for_each_tile(quads_[index].bounds, [&](int tile) { order_[ends_[tile]++] = index; });
        }
    }

    int count() const { return columns_ * rows_; }

    // The result is valid until the next call to `fill`.
    Tile tile(int index) const {
        const int left = index % columns_ * tile_width;
        const int top = index / columns_ * tile_height;
        const std::size_t begin = index == 0 ? 0 : ends_[index - 1];
        return {
            .bounds = {left, top, std::min(left + tile_width, size_.width), std::min(top + tile_height, size_.height)},
            .background = background_,
            .quads = quads_.data(),
            .order = {order_.data() + begin, ends_[index] - begin}};
    }

private:
    template <typename Visit>
    void for_each_tile(Bounds bounds, Visit visit) const {
        const int left = bounds.left / tile_width;
        const int right = (bounds.right - 1) / tile_width;
        const int bottom = (bounds.bottom - 1) / tile_height;
        for (int row = bounds.top / tile_height; row <= bottom; ++row) {
            for (int column = left; column <= right; ++column) visit(row * columns_ + column);
        }
    }

    Size size_;
    Color background_;
    int columns_ = 0;
    int rows_ = 0;
    std::vector<RasterQuad> quads_;
    std::vector<std::uint32_t> order_;  // Indices into `quads_`, with the tiles' bins one after another.
    std::vector<std::size_t> ends_;     // For each tile, where its bin ends in `order_`.
};

}  // namespace

struct SoftRenderer::Impl {
    const Atlas& atlas;
    Workers* workers;
    TileBins bins;
    std::vector<std::unique_ptr<TileMemory>> memories;  // Scratch space for each parallel job.
    ScenePlan scene;
    std::vector<std::vector<Color>> padded_bands;  // Each job's buffer for a band that is wider than the target.
    std::atomic<int> next_part;

    // Calls `draw(job, part)` for every part. Parts differ in cost, so each job takes the next until none is left.
    template <typename Draw>
    void draw_in_parallel(int parts, Draw draw) {
        next_part = 0;
        const auto work = [&](int job) {
            for (int part = next_part++; part < parts; part = next_part++) draw(static_cast<std::size_t>(job), part);
        };
        const int jobs = std::min(static_cast<int>(memories.size()), parts);
        jobs > 1 ? workers->parallel_for(jobs, std::ref(work)) : work(0);
    }

    void draw_bands(Image& target) {
        const auto width = static_cast<std::size_t>(scene.padded_width());
        padded_bands.resize(memories.size());
        for (std::vector<Color>& padded : padded_bands) padded.resize(width * band_height);
        draw_in_parallel((target.height + band_height - 1) / band_height, [&](std::size_t job, int part) {
            const RowRange band{part * band_height, std::min((part + 1) * band_height, target.height)};
            if (scene.padded_width() == target.width) return draw_scene(scene, band, &target.at(0, band.top));
            draw_scene(scene, band, padded_bands[job].data());
            for (int y = band.top; y < band.bottom; ++y)
                std::copy_n(&padded_bands[job][(y - band.top) * width], target.width, &target.at(0, y));
        });
    }
};

SoftRenderer::SoftRenderer(const Atlas& atlas, Workers* workers) : impl_(new Impl{atlas, workers}) {
    impl_->memories.resize(workers != nullptr ? std::max(workers->count(), 1) : 1);
    // make_unique would fill them with zeros.
    for (auto& memory : impl_->memories) memory.reset(new TileMemory);
}

SoftRenderer::SoftRenderer(SoftRenderer&&) noexcept = default;
SoftRenderer& SoftRenderer::operator=(SoftRenderer&&) noexcept = default;
SoftRenderer::~SoftRenderer() = default;

void SoftRenderer::draw(const DrawList& list, Image& target) {
    const Size size = target_size(list);
    target.width = size.width;
    target.height = size.height;
    target.pixels.resize(static_cast<std::size_t>(size.width) * size.height);

    const bool has_scene = impl_->scene.fill(list, impl_->atlas);
    if (has_scene) impl_->draw_bands(target);

    impl_->bins.fill(list, impl_->atlas);
    impl_->draw_in_parallel(impl_->bins.count(), [&](std::size_t job, int index) {
        Tile tile = impl_->bins.tile(index);
        tile.is_over_scene = has_scene;
        if (!has_scene || !tile.order.empty()) draw_tile(tile, *impl_->memories[job], target);
    });
}

}  // namespace bestiary
