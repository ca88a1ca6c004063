// Generates counter-based random numbers. A number depends only on a seed, a stream and a counter, and there is no
// shared generator, so the order in which creatures draw numbers does not matter.
#pragma once

#include <cstdint>

namespace bestiary::core {

// Mixes the bits of a number. This is the finaliser of SplitMix64.
constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

constexpr std::uint64_t random_bits(std::uint64_t seed, std::uint32_t stream, std::uint32_t counter) {
    return scramble(scramble(seed + 0x9e3779b97f4a7c15) ^ scramble(std::uint64_t{stream} << 32 | counter));
}

// Turns random bits into a number from `low` to `high`, inclusive. The two bounds may be given in either order.
constexpr std::int64_t random_between(std::uint64_t bits, std::int64_t low, std::int64_t high) {
    const auto from = static_cast<std::uint64_t>(low < high ? low : high);
    const auto to = static_cast<std::uint64_t>(low < high ? high : low);
    return static_cast<std::int64_t>(from + bits % (to - from + 1));
}

}  // namespace bestiary::core
