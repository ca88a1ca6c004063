// The simulation's SIMD kernels, and what they share. kernels.cpp includes this file once for each instruction set.

#include <cstddef>
#include <cstdint>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bestiary::sim::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t widest_vector = 16;
using Ints = hn::CappedTag<std::int32_t, widest_vector>;
using Floats = hn::RebindToFloat<Ints>;

// Writes `first` plus the number of each chosen lane to `list`, and returns how many that is. The list must have room
// for a whole vector. CompressStore would do the same, but its instruction is very slow on some CPUs.
template <typename Tag>
HWY_INLINE std::size_t list_lanes(Tag tag, hn::Mask<Tag> chosen, std::size_t first, std::uint32_t* list) {
    const auto numbers = hn::Add(hn::Iota(tag, 0), hn::Set(tag, static_cast<std::int32_t>(first)));
    hn::StoreU(hn::Compress(numbers, chosen), tag, reinterpret_cast<std::int32_t*>(list));
    return hn::CountTrue(tag, chosen);
}

}  // namespace bestiary::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#include "sim/bodies/crowd/pressure-inl.h"
#include "sim/collision/spatial_hash-inl.h"
#include "sim/systems/clocks-inl.h"
