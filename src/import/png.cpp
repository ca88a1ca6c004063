#include <bestiary/png.h>

#include <memory>
#include <new>
#include <vector>

#include <zlib.h>

#include "core/files.h"
#include "core/output_rules.h"
#include "import/pixels.h"
#include "import/png_decoder.h"
#include "import/png_encoder.h"

namespace bestiary::importers {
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

// Row by row, so that a large image is not held twice more.
std::string compressed_rows(const Image& image) {
    z_stream stream{};
    if (deflateInit(&stream, Z_DEFAULT_COMPRESSION) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, deflateEnd);

    // Each byte less the one above it: one filter that suits both pixel art and shaded art.
    constexpr Bytef up_filter = 2;
    const std::size_t stride = image.width * sizeof(Color);
    std::vector<Bytef> filtered(1 + stride, up_filter);
    std::vector<Bytef> piece(1 << 16);
    std::string packed;
    for (int y = 0; y < image.height; ++y) {
        const auto* row = reinterpret_cast<const Bytef*>(&image.at(0, y));
        const Bytef* above = y == 0 ? nullptr : row - stride;
        for (std::size_t i = 0; i < stride; ++i) filtered[1 + i] = static_cast<Bytef>(row[i] - (y == 0 ? 0 : above[i]));
        stream.next_in = filtered.data();
        stream.avail_in = static_cast<uInt>(filtered.size());
        do {
            stream.next_out = piece.data();
            stream.avail_out = static_cast<uInt>(piece.size());
            deflate(&stream, y + 1 == image.height ? Z_FINISH : Z_NO_FLUSH);
            packed.append(reinterpret_cast<const char*>(piece.data()), piece.size() - stream.avail_out);
        } while (stream.avail_out == 0);
    }
    return packed;
}

}  // namespace

std::string encode_png(const Image& image) {
    std::string header;
    append_big_endian(header, image.width);
    append_big_endian(header, image.height);
    header.append({8, 6, 0, 0, 0});  // 8-bit RGBA, not interlaced.

    std::string file(png_signature);
    append_chunk(file, "IHDR", header);
    append_chunk(file, "IDAT", compressed_rows(image));
    append_chunk(file, "IEND", "");
    return file;
}

}  // namespace bestiary::importers

namespace bestiary {

using namespace importers;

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
    return write_file(path, with_png_mark(encode_png(image)), OutputKind::png);
} catch (const std::bad_alloc&) {
    return Problem{{path.string()}, "there is not enough memory to write it"};
}

}  // namespace bestiary
