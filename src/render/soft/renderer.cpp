#include <bestiary/renderer.h>

#include <algorithm>
#include <atomic>
#include <functional>
#include <vector>

#include "render/soft/tile.h"
#include "render/soft/tile_grid.h"

namespace bestiary {

using namespace render;

struct SoftRenderer::Impl {
    const Atlas& atlas;
    Workers* workers;
    raster::TileGrid grid;
    std::vector<std::unique_ptr<raster::TileMemory>> memories;  // One for each job.
    raster::ScenePlan scene;
    std::vector<std::vector<Color>> padded_bands;  // Likewise.
    std::atomic<int> next_part;

    // Parts differ in cost, so each job takes the next one until none is left.
    template <typename Draw>
    void share_out(int parts, Draw draw) {
        next_part = 0;
        const auto work = [&](int job) {
            for (int part = next_part++; part < parts; part = next_part++) draw(static_cast<std::size_t>(job), part);
        };
        const int jobs = std::min(static_cast<int>(memories.size()), parts);
        jobs > 1 ? workers->parallel_for(jobs, std::ref(work)) : work(0);
    }

    void draw_scene(Image& target) {
        const auto width = static_cast<std::size_t>(scene.padded_width());
        padded_bands.resize(memories.size());
        for (std::vector<Color>& padded : padded_bands) padded.resize(width * raster::band_height);
        share_out((target.height + raster::band_height - 1) / raster::band_height, [&](std::size_t job, int part) {
            const raster::RowRange band{part * raster::band_height,
                                        std::min((part + 1) * raster::band_height, target.height)};
            if (scene.padded_width() == target.width) return raster::draw_scene(scene, band, &target.at(0, band.top));
            raster::draw_scene(scene, band, padded_bands[job].data());
            for (int y = band.top; y < band.bottom; ++y)
                std::copy_n(&padded_bands[job][(y - band.top) * width], target.width, &target.at(0, y));
        });
    }
};

SoftRenderer::SoftRenderer(const Atlas& atlas, Workers* workers) : impl_(new Impl{atlas, workers}) {
    impl_->memories.resize(workers != nullptr ? std::max(workers->count(), 1) : 1);
    // make_unique would fill them with zeros.
    for (auto& memory : impl_->memories) memory.reset(new raster::TileMemory);
}

SoftRenderer::SoftRenderer(SoftRenderer&&) noexcept = default;
SoftRenderer& SoftRenderer::operator=(SoftRenderer&&) noexcept = default;
SoftRenderer::~SoftRenderer() = default;

void SoftRenderer::draw(const DrawList& list, Image& target) {
    const Size size = raster::target_size(list);
    target.width = size.width;
    target.height = size.height;
    target.pixels.resize(static_cast<std::size_t>(size.width) * size.height);

    const bool has_scene = impl_->scene.fill(list, impl_->atlas);
    if (has_scene) impl_->draw_scene(target);

    impl_->grid.fill(list, impl_->atlas);
    impl_->share_out(impl_->grid.count(), [&](std::size_t job, int index) {
        raster::Tile tile = impl_->grid.tile(index);
        tile.is_over_scene = has_scene;
        if (!has_scene || !tile.order.empty()) raster::draw_tile(tile, *impl_->memories[job], target);
    });
}

}  // namespace bestiary
