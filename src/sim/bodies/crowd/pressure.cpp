// Compiles the kernels in pressure-inl.h for each instruction set, through the Highway library, and picks one at run
// time.
#include "sim/bodies/crowd/pressure.h"

#include <hwy/detect_compiler_arch.h>

// These targets are left out: CPUs too old to matter, vectors whose size the compiler does not know, and 32-bit ARM,
// which only estimates a square root. Rows of neighbours are too short to fill AVX-512.
#define HWY_DISABLED_TARGETS                                                                          \
    (HWY_SSSE3 | HWY_AVX3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | \
     (HWY_ARCH_ARM_V7 ? HWY_NEON : 0))
// Highway's inline GetIndex depends on the targets of the file that includes it. An unoptimised build links only one
// copy, which could choose a target that this file lacks, so this file's copy has a name of its own.
#define GetIndex get_index_for_crowds
#define HWY_TARGET_INCLUDE "sim/bodies/crowd/pressure-inl.h"
#include <hwy/foreach_target.h>

#include "sim/bodies/crowd/pressure-inl.h"

namespace bestiary::sim {

HWY_EXPORT(sum_overlaps);
HWY_EXPORT(bend_walks);

void add_pressures(SpatialHash& hash, std::size_t begin, std::size_t end, const SpatialHash& others,
                   std::int32_t widest) {
    HWY_DYNAMIC_DISPATCH(sum_overlaps)(hash, begin, end, others, widest);
}

void apply_pressures(CrowdSteps& steps, std::size_t count, const CrowdParams& params) {
    HWY_DYNAMIC_DISPATCH(bend_walks)(steps, count, params);
}

}  // namespace bestiary::sim
