// Rows go from zlib straight into the image. stb_image would hold three copies of a sheet, and lets a small file
// inflate without limit.
#include "import/png_decoder.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <utility>
#include <vector>

#include <fmt/core.h>
#include <zlib.h>

#include "import/binary.h"
#include "import/pixels.h"

namespace bestiary::importers {
namespace {

enum class ColorType : std::uint8_t { grey = 0, rgb = 2, palette = 3, grey_alpha = 4, rgba = 6 };

using Samples = std::array<unsigned, 3>;

struct Png {
    Size size;
    int depth = 0;  // Bits a sample.
    int channels = 0;
    ColorType type = ColorType::grey;
    bool interlaced = false;
    bool has_palette = false;
    std::array<Color, 256> palette{};
    std::optional<Samples> clear_color;
    std::vector<std::string_view> data;

    std::size_t row_bytes(int width) const { return (static_cast<std::size_t>(width) * channels * depth + 7) / 8; }
};

// The pixels that one pass of an interlaced file holds.
struct Pass {
    Point first;
    Point step;
};

constexpr auto adam7 = std::to_array<Pass>({{{0, 0}, {8, 8}},
                                            {{4, 0}, {8, 8}},
                                            {{0, 4}, {4, 8}},
                                            {{2, 0}, {4, 4}},
                                            {{0, 2}, {2, 4}},
                                            {{1, 0}, {2, 2}},
                                            {{0, 1}, {1, 2}}});

[[noreturn]] void refuse(std::string_view why) { throw Refusal(fmt::format("the PNG file is damaged: {}", why)); }

// 0 for a pair that the format does not have.
int channels_of(ColorType type, int depth) {
    const bool packed = depth == 1 || depth == 2 || depth == 4;
    const bool whole = depth == 8 || depth == 16;
    switch (type) {
        case ColorType::grey: return packed || whole ? 1 : 0;
        case ColorType::palette: return packed || depth == 8 ? 1 : 0;
        case ColorType::grey_alpha: return whole ? 2 : 0;
        case ColorType::rgb: return whole ? 3 : 0;
        case ColorType::rgba: return whole ? 4 : 0;
    }
    return 0;
}

void read_header(ByteReader in, Png& png) {
    const std::int64_t width = in.u32_big_endian();
    const std::int64_t height = in.u32_big_endian();
    if (const auto refusal = size_refusal(width, height)) throw Refusal(*refusal);
    png.size = {static_cast<int>(width), static_cast<int>(height)};
    png.depth = in.u8();
    png.type = static_cast<ColorType>(in.u8());
    png.channels = channels_of(png.type, png.depth);
    const int methods = in.u16();
    const int interlacing = in.u8();
    if (png.channels == 0 || methods != 0 || interlacing > 1) refuse("its header names no known kind of image");
    png.interlaced = interlacing == 1;
}

void read_palette(ByteReader in, Png& png) {
    png.has_palette = true;
    for (Color& color : png.palette) color = in.left() == 0 ? black : Color{in.u8(), in.u8(), in.u8(), 255};
}

void read_transparency(ByteReader in, Png& png) {
    if (png.type == ColorType::palette) {
        for (Color& color : png.palette) color.a = in.left() == 0 ? 255 : in.u8();
        return;
    }
    const auto sample = [&] {
        const unsigned high = in.u8();
        return high << 8 | in.u8();
    };
    if (png.type == ColorType::rgb) png.clear_color = Samples{sample(), sample(), sample()};
    if (png.type == ColorType::grey) png.clear_color.emplace().fill(sample());
}

Png read_chunks(ByteReader in) {
    Png png;
    while (in.left() > 0) {
        const std::size_t length = in.u32_big_endian();
        const std::string_view type = in.take(4);
        const std::string_view data = in.take(length);
        if (type == "IEND") break;
        if ((type == "IHDR") != (png.channels == 0)) refuse("it must begin with one header");
        const std::uint32_t checksum = in.u32_big_endian();
        if (type == "IHDR") {
            read_header(ByteReader(data), png);
        } else if (type == "PLTE") {
            read_palette(ByteReader(data), png);
        } else if (type == "tRNS") {
            read_transparency(ByteReader(data), png);
        } else if (type == "IDAT") {
            png.data.push_back(data);
        } else {
            continue;
        }
        if (crc32_z(0, reinterpret_cast<const Bytef*>(type.data()), 4 + length) != checksum) {
            refuse(fmt::format("its {} chunk fails its checksum", type));
        }
    }
    if (png.type == ColorType::palette && !png.has_palette) refuse("it has no palette");
    std::int64_t packed = 0;
    for (const std::string_view piece : png.data) packed += std::ssize(piece);
    if (packed == 0 ||
        packed * limits::deflation < static_cast<std::int64_t>(png.row_bytes(png.size.width)) * png.size.height) {
        refuse("pixels are missing");
    }
    return png;
}

int paeth(int left, int above, int corner) {
    const int from_left = std::abs(above - corner);
    const int from_above = std::abs(left - corner);
    const int from_corner = std::abs(left + above - 2 * corner);
    if (from_left <= from_above && from_left <= from_corner) return left;
    return from_above <= from_corner ? above : corner;
}

// Both rows have `back` zeros before them, which stand for the pixel left of the first.
void unfilter(int filter, std::uint8_t* row, const std::uint8_t* above, std::ptrdiff_t size, std::ptrdiff_t back) {
    const auto add = [&](auto predict) {
        for (std::ptrdiff_t i = 0; i < size; ++i) row[i] = static_cast<std::uint8_t>(row[i] + predict(i));
    };
    switch (filter) {
        case 0: return;
        case 1: return add([=](std::ptrdiff_t i) { return row[i - back]; });
        case 2: return add([=](std::ptrdiff_t i) { return above[i]; });
        case 3: return add([=](std::ptrdiff_t i) { return (row[i - back] + above[i]) / 2; });
        case 4: return add([=](std::ptrdiff_t i) { return paeth(row[i - back], above[i], above[i - back]); });
        default: refuse("a row has an unknown filter");
    }
}

unsigned sample_at(const std::uint8_t* row, int index, int depth) {
    if (depth == 8) return row[index];
    if (depth == 16) return row[2 * index] << 8 | row[2 * index + 1];
    const int bit = index * depth;
    return row[bit / 8] >> (8 - depth - bit % 8) & ((1U << depth) - 1);
}

Color pixel_at(const Png& png, const std::uint8_t* row, int x) {
    const auto sample = [&](int channel) { return sample_at(row, x * png.channels + channel, png.depth); };
    const auto level = [&](unsigned value) {
        return static_cast<std::uint8_t>(png.depth >= 8 ? value >> (png.depth - 8)
                                                        : value * 255 / ((1U << png.depth) - 1));
    };
    if (png.type == ColorType::palette) return png.palette[sample(0)];
    const Samples color =
        png.channels >= 3 ? Samples{sample(0), sample(1), sample(2)} : Samples{sample(0), sample(0), sample(0)};
    const bool has_alpha = png.channels % 2 == 0;
    const std::uint8_t alpha = has_alpha ? level(sample(png.channels - 1)) : color == png.clear_color ? 0 : 255;
    return {level(color[0]), level(color[1]), level(color[2]), alpha};
}

void expand_row(const Png& png, const std::uint8_t* row, std::span<Color> out) {
    const int width = static_cast<int>(out.size());
    if (png.depth == 8 && png.type == ColorType::palette) {
        for (int x = 0; x < width; ++x) out[x] = png.palette[row[x]];
    } else if (png.depth == 8 && png.type == ColorType::rgba) {
        std::copy_n(row, out.size_bytes(), reinterpret_cast<std::uint8_t*>(out.data()));
    } else {
        for (int x = 0; x < width; ++x) out[x] = pixel_at(png, row, x);
    }
}

// Calls `use(y, pixels)` for each row of a pass.
template <typename Use>
void read_pass(const Png& png, Pass pass, Inflater& inflater, Use use) {
    const int width = (png.size.width - pass.first.x + pass.step.x - 1) / pass.step.x;
    if (width == 0) return;
    const std::size_t size = png.row_bytes(width);
    const std::size_t back = png.row_bytes(1);
    std::vector<std::uint8_t> row(back + size);
    std::vector<std::uint8_t> above(back + size);
    std::vector<Color> pixels(width);
    for (int y = pass.first.y; y < png.size.height; y += pass.step.y) {
        inflater.read({&row[back - 1], size + 1});
        const int filter = std::exchange(row[back - 1], 0);
        unfilter(filter, &row[back], &above[back], static_cast<std::ptrdiff_t>(size),
                 static_cast<std::ptrdiff_t>(back));
        expand_row(png, &row[back], pixels);
        use(y, pixels);
        row.swap(above);
    }
}

Image read_pixels(const Png& png) {
    Inflater inflater(png.data);
    if (png.interlaced) {
        Image image(png.size);
        for (const Pass& pass : adam7) {
            read_pass(png, pass, inflater, [&](int y, const std::vector<Color>& pixels) {
                for (int i = 0; i < std::ssize(pixels); ++i) image.at(pass.first.x + i * pass.step.x, y) = pixels[i];
            });
        }
        return image;
    }
    Image image;
    image.width = png.size.width;
    image.height = png.size.height;
    image.pixels.reserve(area_of(bounds_of(image)));
    read_pass(png, {{0, 0}, {1, 1}}, inflater, [&](int /*y*/, const std::vector<Color>& pixels) {
        image.pixels.insert(image.pixels.end(), pixels.begin(), pixels.end());
    });
    return image;
}

}  // namespace

Result<Image> decode_png(std::string_view bytes) try {
    if (!is_png(bytes)) return Problem{{}, "it is not a PNG file"};
    return read_pixels(read_chunks(ByteReader(bytes.substr(png_signature.size()))));
} catch (const Refusal& refusal) {
    return Problem{{}, refusal.what()};
}

}  // namespace bestiary::importers
