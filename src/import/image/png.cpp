// Reads and writes PNG files. libpng does the compression, filtering, interlacing and conversion of pixels.
//
// Art tools write many files that break the format's rules, with chunks out of order, a palette of the wrong length or
// no end marker. libpng would reject such a file or drop its transparency, so the decoder hands it only the chunks
// that affect the pixels, in the right order.
#include "import/image/png.h"

#include <algorithm>
#include <array>
#include <csetjmp>
#include <new>
#include <span>

#include <bestiary/png.h>

#include <fmt/core.h>
#include <png.h>
#include <zlib.h>

#include "core/files.h"
#include "core/output_rules.h"
#include "import/binary.h"
#include "import/image/png_chunks.h"
#include "import/pixels.h"

namespace bestiary::importers {
namespace {

// Owns libpng's state for reading or writing one file.
struct Libpng {
    static void on_error(png_structp png, const char* message) {
        static_cast<Libpng*>(png_get_error_ptr(png))->has_bad_filter =
            std::string_view(message).find("filter") != std::string_view::npos;
        png_longjmp(png, 1);
    }
    static void on_warning(png_structp /*png*/, const char* /*message*/) {}

    // Returns false if libpng reports an error. It does so with longjmp, so `calls` must own nothing with a destructor.
    template <typename Calls>
    bool run(const Calls& calls) {
        if (info == nullptr) throw std::bad_alloc();
        if (setjmp(png_jmpbuf(png)) != 0) return false;
        calls();
        return true;
    }
    ~Libpng() { is_writer ? png_destroy_write_struct(&png, &info) : png_destroy_read_struct(&png, &info, nullptr); }

    bool is_writer = false;
    bool has_bad_filter = false;
    png_structp png = (is_writer ? png_create_write_struct : png_create_read_struct)(PNG_LIBPNG_VER_STRING, this,
                                                                                     on_error, on_warning);
    png_infop info = png_create_info_struct(png);
};

// Returns a well-formed start for the file, up to the first byte of the compressed pixels. Its checksums are zero.
std::string well_formed_start(const PngChunks& png) {
    std::string start(png_signature);
    const auto begin_chunk = [&](const char* type, std::size_t length) {
        for (int shift = 24; shift >= 0; shift -= 8) start += static_cast<char>(length >> shift);
        start += type;
    };
    const auto add_chunk = [&](const char* type, std::string_view data) {
        begin_chunk(type, data.size());
        start.append(data).append(4, '\0');
    };
    add_chunk("IHDR", png.header);
    if (png.is_indexed()) {
        add_chunk("PLTE", "rgb");  // libpng insists on a palette, although `apply_palette` does the look-up.
    } else if (!png.transparency.empty()) {
        add_chunk("tRNS", png.transparency.substr(0, png.color_type() == PNG_COLOR_TYPE_GRAY ? 2 : 6));
    }
    begin_chunk("IDAT", png.pixel_bytes + 1);  // `decode_png_pixels` adds a spare byte.
    return start;
}

// Returns the palette with its alpha values. Colours that the file leaves out are black.
std::array<Color, 256> read_png_palette(const PngChunks& png) {
    ByteReader colors(png.palette.value_or("")), alphas(png.transparency);
    std::array<Color, 256> palette;
    for (Color& color : palette) {
        color = colors.left() < 3 ? black : Color{colors.u8(), colors.u8(), colors.u8(), 255};
        if (alphas.left() > 0) color.a = alphas.u8();
    }
    return palette;
}

// Turns the one-byte indices at the start of a row into its colours. This is faster than libpng's own look-up. It goes
// from right to left, so that no index is overwritten before it is read.
void apply_palette(const std::array<Color, 256>& palette, std::span<Color> row) {
    const auto* indices = reinterpret_cast<const std::uint8_t*>(row.data());
    for (std::size_t x = row.size(); x-- > 0;) row[x] = palette[indices[x]];
}

// Whether libpng has decoded the last row of the image.
bool has_all_rows(png_structp reader, const PngChunks& png) {
    return png_get_current_row_number(reader) == static_cast<png_uint_32>(png.height) ||
           png_get_current_pass_number(reader) == PNG_INTERLACE_ADAM7_PASSES;
}

// libpng calls this for the next bytes of the file. It gets none after the last row, because it would go on to unpack
// any amount of surplus data.
void supply_png_bytes(png_structp reader, png_bytep out, std::size_t count) {
    PngChunks& png = *static_cast<PngChunks*>(png_get_io_ptr(reader));
    for (std::size_t done = 0; done < count;) {
        if (png.pixels.empty() || has_all_rows(reader, png)) png_error(reader, "no more bytes");
        const std::size_t copied = png.pixels.front().copy(reinterpret_cast<char*>(out) + done, count - done);
        done += copied;
        png.pixels.front().remove_prefix(copied);
        if (png.pixels.front().empty()) png.pixels.pop_front();
    }
}

// libpng calls this with the next bytes of a file. An exception must not pass through its C code.
void collect_png_bytes(png_structp writer, png_bytep bytes, std::size_t count) {
    try {
        static_cast<std::string*>(png_get_io_ptr(writer))->append(reinterpret_cast<const char*>(bytes), count);
        return;
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): longjmp must not leave a handler.
    }
    png_error(writer, "out of memory");
}

}  // namespace

void check_png_chunk(std::string_view type, std::string_view data, ByteReader& in) {
    if (crc32_z(0, reinterpret_cast<const Bytef*>(type.data()), type.size() + data.size()) != in.u32_big_endian())
        reject_png(fmt::format("its {} chunk fails its checksum", type));
}

PngChunks read_png_chunks(ByteReader in) {
    PngChunks png;
    while (in.left() > 0) {
        const std::size_t length = in.u32_big_endian();
        const std::string_view type = in.take(4), data = in.take(length);
        if (type == "IEND") break;
        if ((type == "IHDR") != png.header.empty()) reject_png("it must begin with one header");
        if (type == "IHDR") {
            ByteReader header(png.header = ByteReader(data).take(13));
            const std::int64_t width = header.u32_big_endian(), height = header.u32_big_endian();
            if (const auto error = image_size_error(width, height)) reject("{}", *error);
            png.height = static_cast<int>(height);
        } else if (type == "PLTE") {
            png.palette = data;
        } else if (type == "tRNS") {
            png.transparency = data;
        } else if (type == "IDAT") {
            png.pixels.push_back(data);
            png.pixel_bytes += std::ssize(data);
        } else {
            in.skip(4);
            continue;
        }
        check_png_chunk(type, data, in);
    }
    if (png.header.empty()) reject_png("pixels are missing");
    if (png.is_indexed() && !png.palette) reject_png("it has no palette");
    return png;
}

Image decode_png_pixels(PngChunks png) {
    const std::string start = well_formed_start(png);
    png.pixels.push_front(start);
    // libpng wants input for each row, even if zlib already holds the row. A stream with no checksum has none left.
    png.pixels.emplace_back("\0", 1);
    Libpng libpng;
    png_structp reader = libpng.png;
    int passes = 1;  // An interlaced file fills in its rows over seven passes.
    const bool has_header = libpng.run([&] {
        png_set_read_fn(reader, &png, supply_png_bytes);
        // `read_png_chunks` has already checked every byte that is used against the file's checksums.
        png_set_crc_action(reader, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
        png_set_option(reader, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
        png_read_info(reader, libpng.info);
        passes = png_set_interlace_handling(reader);
        png_set_check_for_invalid_index(reader, 0);
        if (png.is_indexed()) return png_set_packing(reader);
        png_set_expand(reader);
        png_set_strip_16(reader);
        png_set_gray_to_rgb(reader);
        png_set_add_alpha(reader, 255, PNG_FILLER_AFTER);
    });
    if (!has_header) reject_png("its header names no known kind of image");
    // A small file that claims a huge image is rejected before any memory is reserved for the image.
    const auto unpacked_bytes = static_cast<std::int64_t>(png_get_rowbytes(reader, libpng.info)) * png.height;
    if (png.pixel_bytes * limits::deflation < unpacked_bytes) reject_png("pixels are missing");
    // libpng unpacks whatever is left in its input buffer after the last row, so a small image gets a small buffer.
    png_set_compression_buffer_size(reader, std::clamp<std::int64_t>(unpacked_bytes / 256, 64, 8192));

    // Rows are decoded straight into the image, which grows with them, so a truncated file touches little memory.
    Image image;
    image.width = static_cast<int>(png_get_image_width(reader, libpng.info));
    image.height = png.height;
    image.pixels.reserve(area_of(bounds_of(image)));
    const std::vector<Color> blank_row(image.width);
    const std::array<Color, 256> palette = read_png_palette(png);
    for (int pass = 1; pass <= passes; ++pass) {
        for (int y = 0; y < image.height; ++y) {
            if (pass == 1) image.pixels.insert(image.pixels.end(), blank_row.begin(), blank_row.end());
            if (!libpng.run([&] { png_read_row(reader, &image.at(0, y).r, nullptr); }) && !has_all_rows(reader, png)) {
                if (libpng.has_bad_filter) reject_png("a row has an unknown filter");
                reject("its compressed pixels are cut short or damaged");
            }
            if (pass == passes && png.is_indexed()) apply_palette(palette, {&image.at(0, y), blank_row.size()});
        }
    }
    return image;
}

Result<Image> decode_png(std::string_view bytes) try {
    if (!is_png(bytes)) return Problem{{}, "it is not a PNG file"};
    return decode_png_pixels(read_png_chunks(ByteReader(bytes.substr(png_signature.size()))));
} catch (const ImportError& error) {
    return Problem{{}, error.what()};
}

std::optional<std::string_view> find_png_chunk(std::string_view bytes, std::string_view type) {
    for (ByteReader in(bytes.substr(png_signature.size()));; in.skip(4)) {
        const std::size_t length = in.u32_big_endian();
        const std::string_view found = in.take(4), data = in.take(length);
        if (found == type) return data;
        if (found == "IDAT") return std::nullopt;
    }
}

struct PngEncoder::State {
    Size size;
    int rows_done = 0;
    std::string bytes;
    Libpng libpng{.is_writer = true};
};

PngEncoder::PngEncoder(Size size) : state_(std::make_unique<State>()) { state_->size = size; }
PngEncoder::~PngEncoder() = default;

std::string PngEncoder::add_rows(const Image& rows) {
    // Past this size, zlib's usual effort takes seconds, for a file that is only a little smaller.
    constexpr std::int64_t large_image = 4096 * 4096;
    const Size size = state_->size;
    Libpng& libpng = state_->libpng;
    png_structp writer = libpng.png;
    const bool is_written = libpng.run([&] {
        if (state_->rows_done == 0) {
            png_set_write_fn(writer, &state_->bytes, collect_png_bytes, [](png_structp) {});
            png_set_IHDR(writer, libpng.info, size.width, size.height, 8, PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE, 0,
                         0);
            // The "up" filter suits both pixel art and shaded art, and trying every filter on each row is much slower.
            png_set_filter(writer, 0, PNG_FILTER_UP);
            png_set_compression_strategy(writer, Z_DEFAULT_STRATEGY);
            if (std::int64_t{size.width} * size.height > large_image) png_set_compression_level(writer, 3);
            png_write_info(writer, libpng.info);
        }
        for (int y = 0; y < rows.height; ++y) png_write_row(writer, &rows.at(0, y).r);
        state_->rows_done += rows.height;
        if (state_->rows_done == size.height) png_write_end(writer, nullptr);
    });
    if (!is_written) throw std::bad_alloc();  // Nothing else can fail for an image of a valid size.
    return std::exchange(state_->bytes, {});
}

std::string encode_png(const Image& image) { return PngEncoder({image.width, image.height}).add_rows(image); }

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
    const auto fail = [&](const std::string& why) { return Problem{{path.string()}, "cannot write it: " + why}; };
    if (const auto error = image_size_error(image.width, image.height)) return fail(*error);
    if (std::ssize(image.pixels) != area_of(bounds_of(image))) return fail("the pixels do not fit the image's size");
    return write_file(path, with_png_mark(encode_png(image)), OutputKind::png);
} catch (const std::bad_alloc&) {
    return Problem{{path.string()}, "there is not enough memory to write it"};
}

}  // namespace bestiary
