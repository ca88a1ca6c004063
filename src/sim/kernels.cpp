// Compiles the simulation's SIMD kernels for each instruction set, through the Highway library, and picks one at run
// time.
#include <hwy/detect_compiler_arch.h>

// These targets are left out: CPUs too old to matter, a second AVX-512 that adds nothing here, vectors whose size the
// compiler does not know, and 32-bit ARM, which only estimates a square root.
#define HWY_DISABLED_TARGETS                                                               \
    (HWY_SSSE3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | \
     (HWY_ARCH_ARM_V7 ? HWY_NEON : 0))
// Highway's inline GetIndex depends on the targets of the file that includes it. An unoptimised build links only one
// copy, which could choose a target that this file lacks, so this file's copy has a name of its own.
#define GetIndex get_index_for_crowds
#define HWY_TARGET_INCLUDE "sim/kernels-inl.h"
#include <hwy/foreach_target.h>

#include "sim/kernels-inl.h"

namespace bestiary::sim {

HWY_EXPORT(sum_overlaps);
HWY_EXPORT(bend_walks);
HWY_EXPORT(locate_positions);
HWY_EXPORT(sum_prefixes);
HWY_EXPORT(split_entries);
HWY_EXPORT(scan_box);
HWY_EXPORT(advance_usual_clocks);
HWY_EXPORT(advance_clip_clocks);

void add_pressures(SpatialHash& hash, std::size_t begin, std::size_t end, const SpatialHash& others,
                   std::int32_t widest) {
    HWY_DYNAMIC_DISPATCH(sum_overlaps)(hash, begin, end, others, widest);
}

void apply_pressures(CrowdSteps& steps, std::size_t count, const CrowdParams& params) {
    HWY_DYNAMIC_DISPATCH(bend_walks)(steps, count, params);
}

PositionBounds find_cells(const HashCells& table, const std::int32_t* positions, const std::int32_t* previous_positions,
                          std::size_t count, std::uint32_t* cells) {
    return HWY_DYNAMIC_DISPATCH(locate_positions)(table, positions, previous_positions, count, cells);
}

void sum_in_place(std::span<std::uint32_t> numbers) { HWY_DYNAMIC_DISPATCH(sum_prefixes)(numbers); }

void unpack_entries(const HashEntry* entries, std::size_t count, SpatialHash& hash) {
    HWY_DYNAMIC_DISPATCH(split_entries)(entries, count, hash);
}

std::size_t SpatialHash::search(Vec2 low, Vec2 high, Visitor visitor) const {
    return HWY_DYNAMIC_DISPATCH(scan_box)(*this, low, high, visitor);
}

std::size_t advance_usual_clocks(Creatures& creatures, Slot begin, Slot end, Slot* others) {
    return HWY_DYNAMIC_DISPATCH(advance_usual_clocks)(creatures, begin, end, others);
}

std::size_t advance_clip_clocks(Creatures& creatures, Slot begin, Slot end, Slot* due) {
    return HWY_DYNAMIC_DISPATCH(advance_clip_clocks)(creatures, begin, end, due);
}

}  // namespace bestiary::sim
