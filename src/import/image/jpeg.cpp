// Imports JPEG files with libjpeg-turbo. Its exact integer transform gives the same pixels on every processor.
#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdio>  // jpeglib.h needs FILE.
#include <new>
#include <span>

#include <jpeglib.h>
// This one needs jpeglib.h to come first.
#include <jerror.h>

#include "import/image/animation.h"
#include "import/pixels.h"
#include "import/sprite/readers.h"

namespace bestiary::importers {
namespace {

// Each scan of a progressive file is a pass over the whole picture, and can be only a few bytes. Programs write
// about 10.
constexpr int max_jpeg_scans = 100;

// Owns libjpeg's state for reading one file.
class Libjpeg {
public:
    Libjpeg() {
        file.err = jpeg_std_error(&errors_);
        errors_.error_exit = on_error;
        errors_.emit_message = on_message;
        file.client_data = this;
        run([&] { jpeg_create_decompress(&file); });
        file.progress = &progress_;
    }
    Libjpeg(const Libjpeg&) = delete;
    Libjpeg& operator=(const Libjpeg&) = delete;
    ~Libjpeg() { jpeg_destroy_decompress(&file); }

    // Throws if libjpeg reports an error. It does so with longjmp, so `calls` must own nothing with a destructor.
    template <typename Calls>
    void run(const Calls& calls) {
        if (setjmp(escape_) == 0) return calls();
        check_limit(file.input_scan_number, max_jpeg_scans, "scans in a JPEG file");
        if (errors_.msg_code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
        if (errors_.msg_code == JERR_BAD_PRECISION || errors_.msg_code == JERR_SOF_UNSUPPORTED)
            reject("this kind of JPEG file is not supported; save it as a PNG");
        std::array<char, JMSG_LENGTH_MAX> why{};
        errors_.format_message(reinterpret_cast<j_common_ptr>(&file), why.data());
        reject("this JPEG file is cut short or damaged ({})", why.data());
    }

    jpeg_decompress_struct file{};

private:
    static Libjpeg& owner(j_common_ptr common) { return *static_cast<Libjpeg*>(common->client_data); }
    [[noreturn]] static void on_error(j_common_ptr common) { std::longjmp(owner(common).escape_, 1); }

    // Where pixels are lost, libjpeg only warns and fills in grey. Here that is an error.
    static void on_message(j_common_ptr common, int level) {
        const jpeg_decompress_struct& file = owner(common).file;
        const int code = common->err->msg_code;
        // A plain file that lacks only its end marker is whole. If it lacks more, a second warning follows.
        const bool lacks_end = code == JWRN_JPEG_EOF && file.progressive_mode == 0 && file.arith_code == 0 &&
                               file.comps_in_scan == file.num_components;
        const bool is_harmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM ||
                                 code == JWRN_NOT_SEQUENTIAL;
        if (level < 0 && !lacks_end && !is_harmless) on_error(common);
    }

    static void on_progress(j_common_ptr common) {
        if (owner(common).file.input_scan_number > max_jpeg_scans) on_error(common);
    }

    jpeg_error_mgr errors_{};
    jpeg_progress_mgr progress_{on_progress};
    std::jmp_buf escape_{};
};

// Returns the EXIF orientation, from 1 to 8, with which a camera says how it was held. 1 is upright.
int exif_orientation(const jpeg_decompress_struct& file) {
    for (const jpeg_marker_struct* marker = file.marker_list; marker != nullptr; marker = marker->next) {
        const std::string_view data(reinterpret_cast<const char*>(marker->data), marker->data_length);
        if (!data.starts_with("Exif") || data.size() < 6) continue;
        const std::string_view tiff = data.substr(6);
        const auto number = [&](std::uint64_t at, int bytes) {
            std::uint64_t value = 0;
            for (int i = 0; i < bytes && at + bytes <= tiff.size(); ++i)
                value = value << 8 | static_cast<std::uint8_t>(tiff[at + (tiff[0] == 'M' ? i : bytes - 1 - i)]);
            return value;
        };
        constexpr int entry_bytes = 12, orientation_tag = 0x112;
        const std::uint64_t directory = number(4, 4), end = directory + 2 + entry_bytes * number(directory, 2);
        for (std::uint64_t entry = directory + 2; entry < end && entry < tiff.size(); entry += entry_bytes) {
            if (number(entry, 2) == orientation_tag) return static_cast<int>(number(entry + 8, 2));
        }
    }
    return 1;
}

Image turned_upright(Image image, int orientation) {
    if (orientation < 2 || orientation > 8) return image;
    const int step = (orientation - 1) % 4;
    return flipped(image, step == 1 || step == 2, step >= 2, orientation > 4);
}

// Photoshop, which wrote nearly all CMYK files, stores each ink inverted. libjpeg leaves the conversion to its caller.
void convert_inks(std::span<Color> row) {
    for (Color& pixel : row) {
        const auto darkened = [&](int ink) { return static_cast<std::uint8_t>((ink * pixel.a + 127) / 255); };
        pixel = {darkened(pixel.r), darkened(pixel.g), darkened(pixel.b), 255};
    }
}

}  // namespace

SourceSprite import_jpeg(std::string_view bytes) {
    Libjpeg libjpeg;
    jpeg_decompress_struct& file = libjpeg.file;
    libjpeg.run([&] {
        jpeg_mem_src(&file, reinterpret_cast<const unsigned char*>(bytes.data()),
                     static_cast<unsigned long>(bytes.size()));
        jpeg_save_markers(&file, JPEG_APP0 + 1, 0xffff);
        jpeg_read_header(&file, TRUE);
    });
    check_picture_size(file.image_width, file.image_height);
    // Each block of 8 by 8 takes at least one bit, so a small file that claims a huge picture is rejected unread.
    std::int64_t blocks = 0;
    for (const jpeg_component_info& channel : std::span(file.comp_info, file.num_components))
        blocks += std::int64_t{channel.width_in_blocks} * channel.height_in_blocks;
    if (blocks > 8 * std::ssize(bytes)) reject("this JPEG file is cut short or damaged (pixels are missing)");

    const bool has_inks = file.num_components == 4;
    file.out_color_space = has_inks ? JCS_CMYK : JCS_EXT_RGBA;
    file.dct_method = JDCT_ISLOW;
    libjpeg.run([&] { jpeg_start_decompress(&file); });
    Image image;
    image.width = static_cast<int>(file.output_width);
    image.height = static_cast<int>(file.output_height);
    image.pixels.reserve(area_of(bounds_of(image)));
    std::vector<Color> row(image.width);
    for (int y = 0; y < image.height; ++y) {
        auto* samples = reinterpret_cast<JSAMPROW>(row.data());
        libjpeg.run([&] { jpeg_read_scanlines(&file, &samples, 1); });
        if (has_inks) convert_inks(row);
        image.pixels.insert(image.pixels.end(), row.begin(), row.end());
    }
    return {.format = "jpeg", .sheet = turned_upright(std::move(image), exif_orientation(file)), .is_lossy = true};
}

}  // namespace bestiary::importers
