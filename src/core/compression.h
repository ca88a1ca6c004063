// Compresses and decompresses bytes in the zlib format (deflate), which bundles and saves use.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace bestiary::core {

enum class Compression { fast, small };

// The result can differ between builds, but every build decompresses it. The program stops if memory runs out.
std::string deflate_bytes(std::string_view bytes, Compression compression);

// Decompresses into the `size` bytes at `out`. Returns false if the stream is damaged or holds any other number of
// bytes, so a hostile stream cannot choose how much memory it takes.
bool inflate_bytes(std::string_view compressed, void* out, std::size_t size);

}  // namespace bestiary::core
