#include <bestiary/renderer.h>

#include <algorithm>
#include <atomic>
#include <vector>

#include "render/soft/tile.h"
#include "render/soft/tile_grid.h"

namespace bestiary {

struct SoftRenderer::Impl {
    const Atlas& atlas;
    Workers* workers;
    raster::TileGrid grid;
    std::vector<std::unique_ptr<raster::TileMemory>> memories;  // One for each job.
    std::atomic<int> next_tile;

    // Tiles differ in cost, so each job takes the next one until none is left.
    void draw_tiles(int job, Image& target) {
        for (int index = next_tile++; index < grid.count(); index = next_tile++) {
            raster::draw_tile(grid.tile(index), *memories[job], target);
        }
    }
};

SoftRenderer::SoftRenderer(const Atlas& atlas, Workers* workers) : impl_(new Impl{atlas, workers}) {
    impl_->memories.resize(workers != nullptr ? std::max(workers->count(), 1) : 1);
    // make_unique would fill them with zeros.
    for (auto& memory : impl_->memories) memory.reset(new raster::TileMemory);
}

SoftRenderer::~SoftRenderer() = default;

void SoftRenderer::draw(const DrawList& list, Image& target) {
    const Size size = raster::target_size(list);
    target.width = size.width;
    target.height = size.height;
    target.pixels.resize(static_cast<std::size_t>(size.width) * size.height);

    impl_->grid.fill(list, impl_->atlas);
    impl_->next_tile = 0;
    const int jobs = std::min(static_cast<int>(impl_->memories.size()), impl_->grid.count());
    if (jobs > 1) {
        impl_->workers->parallel_for(jobs, [this, &target](int job) { impl_->draw_tiles(job, target); });
    } else {
        impl_->draw_tiles(0, target);
    }
}

}  // namespace bestiary
