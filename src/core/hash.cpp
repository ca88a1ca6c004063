#include "core/hash.h"

// xxHash is compiled from its header, because a browser build has no library to link.
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace bestiary::core {

std::uint64_t hash_bytes(const void* bytes, std::size_t count, std::uint64_t seed) {
    return XXH3_64bits_withSeed(bytes, count, seed);
}

}  // namespace bestiary::core
