// Compiles light_sums-inl.h once for each instruction set, with Highway, and picks the best one at run time.
#include "render/light_sums.h"

#include <hwy/detect_compiler_arch.h>

// These targets are skipped: SSSE3 is too old to matter, 32-bit ARM only estimates a division, and the others have
// vectors of no fixed size.
#define HWY_DISABLED_TARGETS \
    (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | (HWY_ARCH_ARM_V7 ? HWY_NEON : 0))
// Highway's inline GetIndex depends on the targets of the file that includes it, so this file's copy has its own name.
#define GetIndex get_index_for_light
#define HWY_TARGET_INCLUDE "render/light_sums-inl.h"
#include <hwy/foreach_target.h>

#include "render/light_sums-inl.h"

namespace bestiary::render::raster::light_loops {

HWY_EXPORT(add_patch);
HWY_EXPORT(round_sums);

void add_light(const LightPatch& light, LightSums sums) { HWY_DYNAMIC_DISPATCH(add_patch)(light, sums); }

void round_light(LightSums sums, Color ambient, Image& map) { HWY_DYNAMIC_DISPATCH(round_sums)(sums, ambient, map); }

}  // namespace bestiary::render::raster::light_loops
