// Compiles the SIMD renderer once for each instruction set, with Highway, and picks the best one at run time.
#include "render/soft/tile.h"

// These targets are skipped: SSSE3 is too old to matter, and the others have vectors of no fixed size.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
// Highway's inline GetIndex depends on the targets of the file that includes it. An unoptimised build links only one
// copy, which could choose a target that this file lacks, so this file's copy has a name of its own.
#define GetIndex get_index_for_renderer
#define HWY_TARGET_INCLUDE "render/soft/painter-inl.h"
#include <hwy/foreach_target.h>

#include "render/soft/painter-inl.h"

namespace bestiary::render::raster {

HWY_EXPORT(paint_tile);
HWY_EXPORT(paint_scene);

void draw_tile(const Tile& tile, TileMemory& memory, Image& target) {
    HWY_DYNAMIC_DISPATCH(paint_tile)(tile, memory, target);
}

void draw_scene(const ScenePlan& plan, RowRange band, Color* pixels) {
    HWY_DYNAMIC_DISPATCH(paint_scene)(plan, band, pixels);
}

}  // namespace bestiary::render::raster
