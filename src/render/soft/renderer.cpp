// Implements SoftRenderer. It spreads the bands (groups of rows) of a first-person scene, and then the tiles (square
// blocks of pixels) of the screen, over the worker threads.
#include <bestiary/renderer.h>

#include <algorithm>
#include <atomic>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "render/frame_plan.h"
#include "render/soft/tile.h"

namespace bestiary {

using namespace render::raster;

namespace {

// Sorts the quads of a pass into bins, one for each tile of the screen. It reuses its memory from frame to frame.
class TileBins {
public:
    void fill(std::span<const RasterQuad> quads, Size size) {
        size_ = size;
        columns_ = (size_.width + tile_width - 1) / tile_width;
        rows_ = (size_.height + tile_height - 1) / tile_height;

        // This is a counting sort. A quad marks the four corners of its tiles, and running sums across and down then
        // give each tile's count. That avoids a loop for each quad, whose length the CPU could not predict.
        const std::size_t stride = static_cast<std::size_t>(columns_) + 1;
        marks_.assign(stride * (rows_ + 1), 0);
        for (const RasterQuad& quad : quads) {
            const Bounds tiles = tiles_of(quad.bounds);
            ++marks_[tiles.top * stride + tiles.left];
            --marks_[tiles.top * stride + tiles.right];
            --marks_[tiles.bottom * stride + tiles.left];
            ++marks_[tiles.bottom * stride + tiles.right];
        }
        // `ends_` holds each tile's start, until its quads are listed.
        ends_.resize(count());
        std::size_t total = 0;
        for (int row = 0; row < rows_; ++row) {
            for (int column = 0, quads_here = 0; column < columns_; ++column) {
                const int mark = marks_[row * stride + column];
                marks_[(row + 1) * stride + column] += mark;
                quads_here += mark;
                ends_[row * columns_ + column] = std::exchange(total, total + quads_here);
            }
        }
        // Allocate extra, because the total varies as things move.
        if (total > order_.size()) order_.resize(total + total / 2);
        for (std::uint32_t index = 0; index < quads.size(); ++index) {
            const Bounds tiles = tiles_of(quads[index].bounds);
            for (int row = tiles.top; row < tiles.bottom; ++row) {
                std::size_t* ends = ends_.data() + std::ptrdiff_t{row} * columns_;
                for (int column = tiles.left; column < tiles.right; ++column) order_[ends[column]++] = index;
            }
        }
    }

    int count() const { return columns_ * rows_; }

    Bounds bounds(int tile) const {
        const int left = tile % columns_ * tile_width;
        const int top = tile / columns_ * tile_height;
        return {left, top, std::min(left + tile_width, size_.width), std::min(top + tile_height, size_.height)};
    }

    // Returns the indices of a tile's quads. They are valid until the next call to `fill`.
    std::span<const std::uint32_t> order(int tile) const {
        const std::size_t begin = tile == 0 ? 0 : ends_[tile - 1];
        return {order_.data() + begin, ends_[tile] - begin};
    }

private:
    // Converts bounds in pixels to the columns and rows of the tiles that they touch.
    static Bounds tiles_of(Bounds pixels) {
        return {pixels.left / tile_width, pixels.top / tile_height, (pixels.right + tile_width - 1) / tile_width,
                (pixels.bottom + tile_height - 1) / tile_height};
    }

    Size size_;
    int columns_ = 0;
    int rows_ = 0;
    std::vector<int> marks_;
    std::vector<std::uint32_t> order_;  // Indices of quads, with the tiles' bins one after another.
    std::vector<std::size_t> ends_;     // For each tile, where its bin ends in `order_`.
};

void resize(Image& image, Size size) {
    image.width = size.width;
    image.height = size.height;
    image.pixels.resize(static_cast<std::size_t>(size.width) * size.height);
}

}  // namespace

struct SoftRenderer::Impl {
    const Atlas& atlas;
    Workers* workers;
    TileBins bins;
    std::vector<std::unique_ptr<TileMemory>> memories;  // Scratch space for each parallel job.
    FramePlan frame;
    Image unzoomed;  // The world's picture, if the list has a zoom.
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

    // `settings` has the fields that are the same for every tile.
    void draw_quads(std::span<const RasterQuad> quads, const Tile& settings, Image& target) {
        bins.fill(quads, {target.width, target.height});
        draw_in_parallel(bins.count(), [&](std::size_t job, int index) {
            Tile tile = settings;
            tile.bounds = bins.bounds(index);
            tile.quads = quads.data();
            tile.order = bins.order(index);
            const bool is_unchanged = tile.is_over_picture && tile.order.empty() && tile.grade == nullptr;
            if (!is_unchanged) draw_tile(tile, *memories[job], target);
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
    FramePlan& frame = impl_->frame;
    const bool has_scene = impl_->scene.fill(list, impl_->atlas);
    frame.fill(list, impl_->atlas, has_scene);
    Image& world = frame.zoom ? impl_->unzoomed : target;
    resize(target, target_size(list));
    resize(world, frame.world_size);
    if (target.pixels.empty()) return;

    if (has_scene) impl_->draw_bands(world);
    const ColorGrade* grade = frame.grade ? &*frame.grade : nullptr;
    impl_->draw_quads(frame.world(),
                      {.background = list.background,
                       .is_over_picture = has_scene,
                       .light = frame.light ? &*frame.light : nullptr,
                       .grade = frame.zoom ? nullptr : grade},
                      world);
    if (frame.zoom) {
        frame.zoom->texels = world.pixels.data();
        impl_->draw_quads({&*frame.zoom, 1}, {.grade = grade}, target);
    }
    if (!frame.interface_quads().empty()) impl_->draw_quads(frame.interface_quads(), {.is_over_picture = true}, target);
}

}  // namespace bestiary
