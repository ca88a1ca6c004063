// Faster versions of a few of Highway's operations, for WebAssembly. Highway 1.0 shuffles bytes and counts a mask's
// lanes one at a time, through memory, because browsers did not yet have the instructions for that. Overload
// resolution prefers these functions to its templates, in its own code as well as in ours.
#pragma once

#include <hwy/highway.h>

#if HWY_TARGET == HWY_WASM && HWY_MAJOR == 1 && HWY_MINOR == 0

// NOLINTBEGIN(readability-identifier-naming)
namespace hwy::HWY_NAMESPACE {

HWY_API Vec128<uint8_t> TableLookupBytes(Vec128<uint8_t> bytes, Vec128<uint8_t> from) {
    return {wasm_i8x16_swizzle(bytes.raw, from.raw)};
}

HWY_API Vec128<int32_t> TableLookupBytes(Vec128<int32_t> bytes, Vec128<int32_t> from) {
    return {wasm_i8x16_swizzle(bytes.raw, from.raw)};
}

HWY_API uint64_t BitsFromMask(SizeTag<4> /*lane*/, Mask128<int32_t> mask) { return wasm_i32x4_bitmask(mask.raw); }

HWY_API size_t CountTrue(Full128<int32_t> /*tag*/, Mask128<int32_t> mask) {
    return static_cast<size_t>(__builtin_popcount(wasm_i32x4_bitmask(mask.raw)));
}

HWY_API bool AllFalse(Full128<int32_t> /*tag*/, Mask128<int32_t> mask) { return !wasm_v128_any_true(mask.raw); }

}  // namespace hwy::HWY_NAMESPACE
// NOLINTEND(readability-identifier-naming)

#endif
