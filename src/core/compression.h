// Compresses and decompresses bytes in the zlib format (deflate), which bundles and saves use.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace bestiary::core {

enum class Compression { fast, small };

// The result can differ between builds, but every build decompresses it. The program stops if memory runs out.
std::string deflate_bytes(std::string_view bytes, Compression compression);
// What a compressor looks for. In noisy bytes, most repetitions other than runs cost more to name than they save.
enum class Repeats { runs, any };

// Compresses the sections as one stream, with a Huffman code for each, which suits sections whose bytes differ in kind.
std::string deflate_sections(const std::vector<std::string_view>& sections, Repeats repeats);

// Decompresses into the `size` bytes at `out`. Returns false if the stream is damaged or holds any other number of
// bytes, so a hostile stream cannot choose how much memory it takes.
bool inflate_bytes(std::string_view compressed, void* out, std::size_t size);

}  // namespace bestiary::core
