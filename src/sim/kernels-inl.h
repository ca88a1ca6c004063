// The simulation's SIMD kernels, and what they share. kernels.cpp includes this file once for each instruction set.

#include <array>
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

// For each mask of a vector's lanes, the numbers of the lanes that it chooses.
template <std::size_t Lanes>
struct ChosenLanes {
    std::array<std::array<std::uint8_t, Lanes>, 1 << Lanes> numbers{};

    constexpr ChosenLanes() {
        for (std::size_t mask = 0; mask < numbers.size(); ++mask) {
            for (std::size_t lane = 0, count = 0; lane < Lanes; ++lane) {
                if ((mask >> lane & 1) != 0) numbers[mask][count++] = static_cast<std::uint8_t>(lane);
            }
        }
    }
};

// Writes `first` plus the number of each chosen lane to `list`, and returns how many that is. The list must have room
// for a whole vector. Highway's CompressStore would do the same, but version 1.0 of it is very slow on AMD's AVX-512,
// and elsewhere it copies its table at every call.
template <typename Tag>
HWY_INLINE std::size_t list_lanes(Tag tag, hn::Mask<Tag> chosen, std::size_t first, std::uint32_t* list) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
    const auto numbers = hn::Compress(hn::Iota(tag, 0), chosen);
#else
    static constexpr ChosenLanes<hn::MaxLanes(Tag())> table;
    std::array<std::uint8_t, 8> mask{};
    hn::StoreMaskBits(tag, chosen, mask.data());
    const auto numbers = hn::PromoteTo(tag, hn::LoadU(hn::Rebind<std::uint8_t, Tag>(), table.numbers[mask[0]].data()));
#endif
    hn::StoreU(hn::Add(numbers, hn::Set(tag, static_cast<std::int32_t>(first))), tag,
               reinterpret_cast<std::int32_t*>(list));
    return hn::CountTrue(tag, chosen);
}

}  // namespace bestiary::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#include "sim/collision/spatial_hash-inl.h"
// The kernels of separation use those of the spatial hash.
#include "sim/bodies/crowd/pressure-inl.h"
#include "sim/systems/clocks-inl.h"
