#include <bestiary/png.h>

#include <new>

#include <zlib.h>

#include "core/files.h"
#include "import/pixels.h"
#include "import/png_decoder.h"

namespace bestiary {
namespace {

void append_big_endian(std::string& bytes, std::uint64_t value) {
    for (int shift = 24; shift >= 0; shift -= 8) bytes += static_cast<char>(value >> shift);
}

void append_chunk(std::string& file, std::string_view type, std::string_view data) {
    append_big_endian(file, data.size());
    const std::size_t start = file.size();
    file.append(type).append(data);
    append_big_endian(file, crc32_z(0, reinterpret_cast<const Bytef*>(&file[start]), file.size() - start));
}

// Each byte less the one above it: the filter that does best on average over pixel art and shaded art.
std::string filtered_rows(const Image& image) {
    constexpr char up_filter = 2;
    const std::size_t stride = image.width * sizeof(Color);
    std::string rows((stride + 1) * image.height, up_filter);
    for (int y = 0; y < image.height; ++y) {
        const auto* row = reinterpret_cast<const unsigned char*>(&image.at(0, y));
        const unsigned char* above = y == 0 ? nullptr : row - stride;
        char* out = &rows[(stride + 1) * y + 1];
        for (std::size_t i = 0; i < stride; ++i) out[i] = static_cast<char>(row[i] - (y == 0 ? 0 : above[i]));
    }
    return rows;
}

std::string deflated(const std::string& bytes) {
    uLongf size = compressBound(bytes.size());
    std::string packed(size, '\0');
    if (compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
                 bytes.size()) != Z_OK) {
        throw std::bad_alloc();
    }
    packed.resize(size);
    return packed;
}

std::string encode_png(const Image& image) {
    std::string header;
    append_big_endian(header, image.width);
    append_big_endian(header, image.height);
    header.append({8, 6, 0, 0, 0});  // 8-bit RGBA, not interlaced.

    std::string file(png_signature);
    append_chunk(file, "IHDR", header);
    append_chunk(file, "IDAT", deflated(filtered_rows(image)));
    append_chunk(file, "IEND", "");
    return file;
}

}  // namespace

Result<Image> read_png(const std::filesystem::path& path) try {
    const Result<std::string> bytes = read_file(path);
    if (!bytes) return bytes.problems();
    Result<Image> image = decode_png(*bytes);
    if (!image) return Problem{{path.string()}, image.problems().front().message};
    return image;
} catch (const std::bad_alloc&) {
    return Problem{{path.string()}, "there is not enough memory to read it"};
}

Result<Done> write_png(const std::filesystem::path& path, const Image& image) try {
    const auto refuse = [&](const std::string& why) { return Problem{{path.string()}, "cannot write it: " + why}; };
    if (const auto refusal = size_refusal(image.width, image.height)) return refuse(*refusal);
    if (std::ssize(image.pixels) != area_of(bounds_of(image))) return refuse("the pixels do not fit the image's size");
    return write_file(path, encode_png(image));
} catch (const std::bad_alloc&) {
    return Problem{{path.string()}, "there is not enough memory to write it"};
}

}  // namespace bestiary
