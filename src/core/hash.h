#pragma once

#include <cstddef>
#include <cstdint>

namespace bestiary::core {

// XXH3, whose results are the same on every machine and in every version since 0.8.
std::uint64_t hash_bytes(const void* bytes, std::size_t count, std::uint64_t seed = 0);

}  // namespace bestiary::core
