// The simulation's SIMD kernels, and what they share. kernels.cpp includes this file once for each instruction set.

#include <cstddef>
#include <cstdint>

#include <hwy/highway.h>

#include "core/highway_wasm.h"
#include "sim/state/packed.h"

HWY_BEFORE_NAMESPACE();
namespace bestiary::sim::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Ints = hn::CappedTag<std::int32_t, widest_vector>;
using Floats = hn::RebindToFloat<Ints>;

// Divides positions, in the raw units of Fixed, by a size in whole pixels, and rounds down. The middle of a pixel is
// too far from a multiple of the size for the rounding of a float to matter.
HWY_INLINE hn::Vec<Ints> lines_at(hn::Vec<Ints> raw, int size) {
    const Floats floats;
    const auto middle =
        hn::Add(hn::ConvertTo(floats, hn::ShiftRight<Fixed::fraction_bits>(raw)), hn::Set(floats, 0.5F));
    return hn::ConvertTo(Ints(), hn::Mul(middle, hn::Set(floats, 1 / static_cast<float>(size))));
}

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

#include "sim/collision/spatial_hash-inl.h"
// The kernels of separation use those of the spatial hash.
#include "sim/bodies/crowd/pressure-inl.h"
#include "sim/systems/clocks-inl.h"
