// Imports a PNG file, which may be animated (APNG). Debian's libpng knows nothing of animation, but each frame is
// compressed just as a whole picture is, so libpng decodes the frames one at a time and this file composes them.
#include <algorithm>

#include "import/image/animation.h"
#include "import/image/png.h"
#include "import/image/png_chunks.h"
#include "import/pixels.h"
#include "import/sprite/readers.h"

namespace bestiary::importers {
namespace {

// The rectangle of pixels that one frame draws over the frames before it.
struct PngPatch {
    // What happens to the rectangle once the frame has been shown.
    enum class Disposal : std::uint8_t { keep, clear, restore };

    Rect area;
    std::string_view size;  // The width and height, in the form that they have in a PNG's header.
    int delay = 0;
    int delays_per_second = 0;
    Disposal disposal = Disposal::keep;
    bool blends = false;  // If false, the patch replaces the pixels under it, even where it is transparent.
    std::deque<std::string_view> pixels;
};

PngPatch read_frame_control(std::string_view data, Size canvas) {
    ByteReader in(data);
    in.skip(4);  // The sequence number.
    const std::int64_t width = in.u32_big_endian(), height = in.u32_big_endian();
    const std::int64_t x = in.u32_big_endian(), y = in.u32_big_endian();
    if (width == 0 || height == 0 || x + width > canvas.width || y + height > canvas.height)
        reject_png("a frame lies outside the picture");
    const std::uint32_t delay = in.u32_big_endian();
    const int denominator = static_cast<int>(delay & 0xffff);
    const std::uint8_t disposal = in.u8(), blend = in.u8();
    if (disposal > 2 || blend > 1) reject_png("a frame has an unknown way of being drawn");
    return {.area = {static_cast<int>(x), static_cast<int>(y), static_cast<int>(width), static_cast<int>(height)},
            .size = data.substr(4, 8),
            .delay = static_cast<int>(delay >> 16),
            .delays_per_second = denominator == 0 ? 100 : denominator,
            .disposal = static_cast<PngPatch::Disposal>(disposal),
            .blends = blend == 1};
}

// The file's ordinary picture is the first frame only if a frame control chunk comes before it.
std::vector<PngPatch> read_png_patches(ByteReader in, Size canvas) {
    std::vector<PngPatch> patches;
    for (; in.left() > 0; in.skip(4)) {
        const std::size_t length = in.u32_big_endian();
        const std::string_view type = in.take(4), data = in.take(length);
        if (type == "IEND") break;
        if (ByteReader checksum = in; type == "fcTL" || type == "fdAT") check_png_chunk(type, data, checksum);
        if (type == "fcTL") {
            check_picture_size(canvas.width, canvas.height, std::ssize(patches) + 1);
            patches.push_back(read_frame_control(data, canvas));
        } else if (!patches.empty() && (type == "IDAT" || type == "fdAT")) {
            // An fdAT chunk is an IDAT chunk with a sequence number in front.
            patches.back().pixels.push_back(data.substr(type == "IDAT" ? 0 : std::min<std::size_t>(4, length)));
        }
    }
    return patches;
}

Image decode_png_patch(const PngChunks& file, const PngPatch& patch) {
    const std::string header = std::string(patch.size).append(file.header.substr(patch.size.size()));
    PngChunks png{header, file.palette, file.transparency, patch.pixels, 0, patch.area.height};
    for (const std::string_view part : patch.pixels) png.pixel_bytes += std::ssize(part);
    return decode_png_pixels(std::move(png));
}

void paste_patch(Image& canvas, const Image& patch, Rect area) {
    for (int y = 0; y < area.height; ++y) std::copy_n(&patch.at(0, y), area.width, &canvas.at(area.x, area.y + y));
}

}  // namespace

SourceSprite import_png(std::string_view bytes) {
    const ByteReader chunks(bytes.substr(png_signature.size()));
    PngChunks file = read_png_chunks(chunks);
    const Size size{static_cast<int>(ByteReader(file.header).u32_big_endian()), file.height};
    const std::optional<std::string_view> control = file.pixels.empty() ? std::nullopt : find_png_chunk(bytes, "acTL");
    const std::vector<PngPatch> patches = control ? read_png_patches(chunks, size) : std::vector<PngPatch>();
    if (patches.empty()) return {.format = "png", .sheet = decode_png_pixels(std::move(file))};

    ByteReader counts(*control);
    if (patches.size() < counts.u32_big_endian()) reject_png("some of its frames are missing");
    AnimatedPicture animation;
    Image canvas;
    for (const PngPatch& patch : patches) {
        Image pixels = decode_png_patch(file, patch);
        if (canvas.pixels.empty()) canvas = Image(size);
        if (patch.blends) pixels = composited(cropped(canvas, patch.area), pixels);
        Image frame = canvas;
        paste_patch(frame, pixels, patch.area);
        animation.add(std::move(frame), patch.delay, patch.delays_per_second);
        if (patch.disposal == PngPatch::Disposal::clear) std::ranges::fill(pixels.pixels, Color{});
        if (patch.disposal != PngPatch::Disposal::restore) paste_patch(canvas, pixels, patch.area);
    }
    return std::move(animation).finish("png", counts.u32_big_endian());
}

}  // namespace bestiary::importers
