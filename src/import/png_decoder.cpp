#include "import/png_decoder.h"

#include <memory>

#include <fmt/core.h>
#include <stb_image.h>

#include "import/pixels.h"

namespace bestiary {
namespace {

std::int64_t big_endian(std::string_view bytes, std::size_t at) {
    std::int64_t value = 0;
    for (const char byte : bytes.substr(at, 4)) value = value << 8 | static_cast<unsigned char>(byte);
    return value;
}

}  // namespace

Result<Image> decode_png(std::string_view bytes) {
    if (!is_png(bytes)) return Problem{{}, "it is not a PNG file"};
    if (bytes.size() < 24 || bytes.substr(12, 4) != "IHDR") return Problem{{}, "the PNG file has no header"};
    if (const auto refusal = size_refusal(big_endian(bytes, 16), big_endian(bytes, 20))) return Problem{{}, *refusal};

    Image image;
    const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                              &image.width, &image.height, nullptr, 4),
        stbi_image_free);
    if (!decoded) return Problem{{}, "the PNG file is damaged"};
    const auto* pixels = reinterpret_cast<const Color*>(decoded.get());
    image.pixels.assign(pixels, pixels + area_of(bounds_of(image)));
    return image;
}

}  // namespace bestiary
