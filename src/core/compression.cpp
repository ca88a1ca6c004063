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

bool inflate_bytes(std::string_view compressed, void* out, std::size_t size) {
    uLongf written = size;
    const auto* input = reinterpret_cast<const Bytef*>(compressed.data());
    return uncompress(static_cast<Bytef*>(out), &written, input, compressed.size()) == Z_OK && written == size;
}

#endif

}  // namespace bestiary::core
