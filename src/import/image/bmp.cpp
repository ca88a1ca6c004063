// Imports BMP files: every header from OS/2's to Windows' fifth, from 1 to 32 bits a pixel, plain or run-length
// encoded.
//
// The format has no library of its own. Debian's stb_image is not used, because it refuses run-length files, misreads
// the headers of 52 and 56 bytes, and takes a colour that the palette lacks from uninitialised memory.
#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <utility>

#include "import/binary.h"
#include "import/image/animation.h"
#include "import/pixels.h"
#include "import/sprite/readers.h"

namespace bestiary::importers {
namespace {

constexpr std::size_t bmp_file_header_bytes = 14;

enum class BmpCompression : std::uint32_t { none = 0, runs_of_8 = 1, runs_of_4 = 2, masks = 3, masks_with_alpha = 6 };

struct BmpHeader {
    Size size;
    bool is_top_down = false;
    int bits = 0;  // For each pixel.
    bool has_runs = false;
    std::array<std::uint32_t, 4> masks{};  // The bits of a pixel that hold red, green, blue and alpha.
    std::array<Color, 256> palette;
    std::string_view pixels;

    int row_from_top(int stored_row) const { return is_top_down ? stored_row : size.height - 1 - stored_row; }
};

BmpHeader read_bmp_header(std::string_view bytes) {
    using enum BmpCompression;
    ByteReader in(bytes.substr(10));
    const std::size_t pixels_at = in.u32(), header_bytes = in.u32();
    const bool is_os2 = header_bytes == 12;
    const std::int64_t width = is_os2 ? in.u16() : in.i32(), height = is_os2 ? in.u16() : in.i32();
    check_picture_size(width, std::abs(height));
    in.skip(2);  // The number of planes.
    BmpHeader bmp{{static_cast<int>(width), static_cast<int>(std::abs(height))}, height < 0, in.u16()};
    const BmpCompression compression = header_bytes < 40 ? none : static_cast<BmpCompression>(in.u32());
    const bool has_masks = (compression == masks || compression == masks_with_alpha) && bmp.bits % 16 == 0;
    bmp.has_runs = (compression == runs_of_8 && bmp.bits == 8) || (compression == runs_of_4 && bmp.bits == 4);
    const bool is_known_depth = bmp.bits == 24 || (bmp.bits <= 32 && std::has_single_bit<unsigned>(bmp.bits));
    if (!is_known_depth || (compression != none && !has_masks && !bmp.has_runs))
        reject("this kind of BMP file is not supported; save it as a PNG");

    if (has_masks) {
        in.skip(20);
        const bool has_alpha = header_bytes >= 56 || compression == masks_with_alpha;
        bmp.masks = {in.u32(), in.u32(), in.u32(), has_alpha ? in.u32() : 0};
    } else if (bmp.bits == 16) {
        bmp.masks = {0x7c00, 0x03e0, 0x001f, 0};
    } else {
        bmp.masks = {0xff0000, 0xff00, 0xff, bmp.bits == 32 ? 0xff000000 : 0};
    }

    ByteReader file(bytes), colors(file.take(pixels_at));
    colors.skip(bmp_file_header_bytes + header_bytes);
    for (Color& color : bmp.palette) {
        const int entry_bytes = is_os2 ? 3 : 4;
        const std::uint64_t entry = std::cmp_less(colors.left(), entry_bytes) ? 0 : colors.fixed(entry_bytes);
        color = {static_cast<std::uint8_t>(entry >> 16), static_cast<std::uint8_t>(entry >> 8),
                 static_cast<std::uint8_t>(entry), 255};
    }
    bmp.pixels = file.rest;
    return bmp;
}

// Returns the colour of pixel number `index` of some packed palette indices.
Color indexed_color(const BmpHeader& bmp, std::string_view packed, int index) {
    const int bit = index * bmp.bits;
    return bmp.palette[static_cast<std::uint8_t>(packed[bit / 8]) >> (8 - bmp.bits - bit % 8) & ((1 << bmp.bits) - 1)];
}

// Returns the bits of `pixel` that `mask` selects, scaled to the range from 0 to 255.
std::uint8_t masked_channel(std::uint64_t pixel, std::uint32_t mask) {
    if (mask == 0) return 0;
    const int shift = std::countr_zero(mask);
    const std::uint64_t value = (pixel & mask) >> shift, largest = mask >> shift;
    return static_cast<std::uint8_t>(largest == 255 ? value : (value * 255 + largest / 2) / largest);
}

Image decode_bmp_rows(const BmpHeader& bmp) {
    const std::size_t used = (bmp.size.width * bmp.bits + 7) / 8, stride = (used + 3) / 4 * 4;
    // Some programs leave out the padding of the last row.
    const std::string_view rows = ByteReader(bmp.pixels).take(stride * (bmp.size.height - 1) + used);
    Image image(bmp.size);
    for (int y = 0; y < image.height; ++y) {
        ByteReader row(rows.substr(y * stride, used));
        Color* out = &image.at(0, bmp.row_from_top(y));
        for (int x = 0; x < image.width; ++x) {
            if (bmp.bits <= 8) {
                out[x] = indexed_color(bmp, row.rest, x);
                continue;
            }
            const std::uint64_t pixel = row.fixed(bmp.bits / 8);
            out[x] = {masked_channel(pixel, bmp.masks[0]), masked_channel(pixel, bmp.masks[1]),
                      masked_channel(pixel, bmp.masks[2]), masked_channel(pixel, bmp.masks[3])};
        }
    }
    // Most programs that write 32 bits leave the fourth byte 0, and mean the picture to be opaque.
    if (std::ranges::all_of(image.pixels, [](Color pixel) { return pixel.a == 0; })) {
        for (Color& pixel : image.pixels) pixel.a = 255;
    }
    return image;
}

// Calls `paint` with the column, the stored row and the colour of each pixel that a run-length file gives.
template <typename Paint>
void read_bmp_runs(const BmpHeader& bmp, const Paint& paint) {
    constexpr int end_of_row = 0, end_of_picture = 1, jump = 2;
    ByteReader in(bmp.pixels);
    for (int x = 0, y = 0; y < bmp.size.height;) {
        const int repeats = in.u8();
        const std::string_view value = in.take(1);
        const int code = static_cast<std::uint8_t>(value.front());
        if (repeats > 0) {
            for (int i = 0; i < repeats && x < bmp.size.width; ++i)
                paint(x++, y, indexed_color(bmp, value, i % (8 / bmp.bits)));
        } else if (code == end_of_picture) {
            return;
        } else if (code == end_of_row) {
            x = 0;
            ++y;
        } else if (code == jump) {
            x = std::min(x + in.u8(), bmp.size.width);
            y += in.u8();
        } else {
            const std::string_view packed = in.take((code * bmp.bits + 15) / 16 * 2);
            for (int i = 0; i < code && x < bmp.size.width; ++i) paint(x++, y, indexed_color(bmp, packed, i));
        }
    }
}

// The pixels that the runs skip stay transparent, as they do in a browser.
Image decode_bmp_runs(const BmpHeader& bmp) {
    read_bmp_runs(bmp,
                  [](int, int, Color) {});  // This rejects a file that is cut short, before the image is allocated.
    Image image(bmp.size);
    read_bmp_runs(bmp, [&](int x, int y, Color color) { image.at(x, bmp.row_from_top(y)) = color; });
    return image;
}

}  // namespace

bool is_bmp(std::string_view bytes) {
    if (!bytes.starts_with("BM") || bytes.size() < bmp_file_header_bytes + 4) return false;
    constexpr std::array<std::uint32_t, 8> header_sizes{12, 16, 40, 52, 56, 64, 108, 124};
    return std::ranges::count(header_sizes, ByteReader(bytes.substr(bmp_file_header_bytes)).u32()) > 0;
}

SourceSprite import_bmp(std::string_view bytes) {
    const BmpHeader bmp = read_bmp_header(bytes);
    return {.format = "bmp", .sheet = bmp.has_runs ? decode_bmp_runs(bmp) : decode_bmp_rows(bmp)};
}

}  // namespace bestiary::importers
