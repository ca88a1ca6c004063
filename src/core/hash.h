// Hashes bytes with 64-bit XXH3, whose results are the same on every machine and in every xxHash version since 0.8.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace bestiary::core {

std::uint64_t hash_bytes(const void* bytes, std::size_t count, std::uint64_t seed = 0);

inline std::uint64_t hash_string(std::string_view bytes, std::uint64_t seed = 0) {
    return hash_bytes(bytes.data(), bytes.size(), seed);
}

}  // namespace bestiary::core
