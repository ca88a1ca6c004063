// Desktop builds use zlib. A browser or cross build has no zlib to link, so it compiles the codecs in stb's headers.
#include "core/compression.h"

#include "core/require.h"

#ifdef BESTIARY_ZLIB_FROM_STB
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_ZLIB
#define STBI_SUPPORT_ZLIB
#define STBI_NO_STDIO
#include <stb_image.h>
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>
#else
#define ZLIB_CONST
#include <zlib.h>
#endif

namespace bestiary::core {

#ifdef BESTIARY_ZLIB_FROM_STB

std::string deflate_bytes(std::string_view bytes, Compression compression) {
    std::string input(bytes);  // stb takes a pointer that is not const.
    int size = 0;
    unsigned char* const output =
        stbi_zlib_compress(reinterpret_cast<unsigned char*>(input.data()), static_cast<int>(input.size()), &size,
                           compression == Compression::fast ? 5 : 8);
    require(output != nullptr, "there is not enough memory to compress");
    std::string compressed(output, output + size);
    std::free(output);
    return compressed;
}

std::string deflate_sections(const std::vector<std::string_view>& sections, Repeats /*repeats*/) {
    std::string bytes;
    for (const std::string_view section : sections) bytes += section;
    return deflate_bytes(bytes, Compression::small);
}

bool inflate_bytes(std::string_view compressed, void* out, std::size_t size) {
    return stbi_zlib_decode_buffer(static_cast<char*>(out), static_cast<int>(size), compressed.data(),
                                   static_cast<int>(compressed.size())) == static_cast<int>(size);
}

#else

std::string deflate_bytes(std::string_view bytes, Compression compression) {
    uLongf size = compressBound(bytes.size());
    std::string compressed(size, '\0');
    const int status =
        compress2(reinterpret_cast<Bytef*>(compressed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
                  bytes.size(), compression == Compression::fast ? Z_BEST_SPEED : Z_DEFAULT_COMPRESSION);
    require(status == Z_OK, "there is not enough memory to compress");
    compressed.resize(size);
    return compressed;
}

std::string deflate_sections(const std::vector<std::string_view>& sections, Repeats repeats) {
    // A shorter section shares its code with the next, because describing a code takes some dozens of bytes.
    constexpr std::size_t min_block_bytes = 400;
    std::size_t size = 0;
    for (const std::string_view section : sections) size += section.size();
    std::string compressed(compressBound(size) + 16 * sections.size(), '\0');
    z_stream stream{.next_out = reinterpret_cast<Bytef*>(compressed.data()),
                    .avail_out = static_cast<uInt>(compressed.size())};
    const int strategy = repeats == Repeats::runs ? Z_RLE : Z_FILTERED;
    bool ok = deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS, MAX_MEM_LEVEL, strategy) == Z_OK;
    std::size_t in_block = 0;
    for (const std::string_view section : sections) {
        if (section.empty()) continue;
        stream.next_in = reinterpret_cast<const Bytef*>(section.data());
        stream.avail_in = static_cast<uInt>(section.size());
        in_block = (in_block < min_block_bytes ? in_block : 0) + section.size();
        ok = ok && deflate(&stream, in_block < min_block_bytes ? Z_NO_FLUSH : Z_BLOCK) == Z_OK;
    }
    ok = ok && deflate(&stream, Z_FINISH) == Z_STREAM_END;
    require(ok, "there is not enough memory to compress");
    compressed.resize(stream.total_out);
    deflateEnd(&stream);
    return compressed;
}

bool inflate_bytes(std::string_view compressed, void* out, std::size_t size) {
    uLongf written = size;
    const auto* input = reinterpret_cast<const Bytef*>(compressed.data());
    return uncompress(static_cast<Bytef*>(out), &written, input, compressed.size()) == Z_OK && written == size;
}

#endif

}  // namespace bestiary::core
