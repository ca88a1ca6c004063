// Writes animated GIF files with giflib. Each frame gets its own palette of up to 255 colours, and one index for
// transparency.
#include <bestiary/tools/gif.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <unordered_map>

#include <gif_lib.h>

#include "core/files.h"
#include "core/output_rules.h"
#include "import/pixels.h"

namespace bestiary {

using namespace importers;

namespace {

constexpr int clear_index = 255;

// One distinct colour of an image, and how many pixels have it.
struct Swatch {
    std::array<std::uint8_t, 3> channels;
    std::uint32_t number = 0;  // The colours are numbered from 1, in the order in which they appear.
    std::int64_t pixels = 0;
};

// A group of colours that will share one entry of the palette.
struct SwatchBox {
    std::span<Swatch> swatches;
    int widest_channel = 0;
    double spread = 0;  // The squared error along `widest_channel`. The box with the most is split first.
    GifColorType mean{};

    explicit SwatchBox(std::span<Swatch> held) : swatches(held) {
        std::array<GifByteType*, 3> means{&mean.Red, &mean.Green, &mean.Blue};
        for (int channel = 0; channel < 3; ++channel) {
            double count = 0, sum = 0, squares = 0;
            for (const Swatch& swatch : swatches) {
                const double level = swatch.channels[channel], pixels = static_cast<double>(swatch.pixels);
                count += pixels;
                sum += pixels * level;
                squares += pixels * level * level;
            }
            *means[channel] = static_cast<GifByteType>(std::lround(sum / count));
            const double error = swatches.size() > 1 ? squares - sum * sum / count : 0;
            if (error > spread) std::tie(spread, widest_channel) = std::pair(error, channel);
        }
    }
};

// One of these serves all the frames of a file, because fresh memory for each costs as much as the work on it.
struct IndexedPicture {
    std::array<GifColorType, 256> palette{};
    std::vector<GifPixelType> indices;
    std::vector<std::uint32_t> numbers;  // The `Swatch::number` of each pixel, or 0 for one that is not shown.
};

// Returns the colours of the pixels that are shown, and fills `numbers`. A pixel that is the same in `before` is not
// shown.
std::vector<Swatch> swatches_of(const Image& image, const Image* before, std::vector<std::uint32_t>& numbers) {
    std::vector<Swatch> swatches;
    std::unordered_map<std::uint32_t, std::uint32_t> number_of;
    // The latest colours and their numbers, by a hash. They answer for most pixels, much faster than the map.
    constexpr int recent_bits = 12;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> recent(1 << recent_bits, {UINT32_MAX, 0});
    numbers.assign(image.pixels.size(), 0);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const Color pixel = image.pixels[i];
        if (pixel.a < 128 || (before != nullptr && before->pixels[i] == pixel)) continue;
        const std::uint32_t code = pixel.r << 16 | pixel.g << 8 | pixel.b;
        auto& [known_code, number] = recent[code * 2'654'435'761U >> (32 - recent_bits)];
        if (std::exchange(known_code, code) != code) {
            number = number_of.try_emplace(code, static_cast<std::uint32_t>(swatches.size() + 1)).first->second;
            if (number > swatches.size()) swatches.push_back({{pixel.r, pixel.g, pixel.b}, number});
        }
        ++swatches[number - 1].pixels;
        numbers[i] = number;
    }
    return swatches;
}

// Reduces an image to a palette by median cut. An image with 255 colours or fewer keeps them exactly.
void index_colors(const Image& image, const Image* before, IndexedPicture& picture) {
    std::vector<Swatch> swatches = swatches_of(image, before, picture.numbers);
    std::vector<SwatchBox> boxes;
    if (!swatches.empty()) boxes.emplace_back(swatches);
    while (boxes.size() < std::min<std::size_t>(swatches.size(), clear_index)) {
        SwatchBox& box = *std::ranges::max_element(
            boxes, {}, [](const SwatchBox& each) { return std::pair(each.swatches.size() > 1, each.spread); });
        const std::span<Swatch> all = box.swatches;
        std::ranges::stable_sort(all, {}, [&](const Swatch& swatch) { return swatch.channels[box.widest_channel]; });
        box = SwatchBox(all.first(all.size() / 2));
        boxes.emplace_back(all.subspan(all.size() / 2));
    }
    picture.palette = {};
    std::vector<GifPixelType> index_of(swatches.size() + 1, clear_index);
    for (std::size_t index = 0; index < boxes.size(); ++index) {
        picture.palette[index] = boxes[index].mean;
        for (const Swatch& swatch : boxes[index].swatches) index_of[swatch.number] = static_cast<GifPixelType>(index);
    }
    picture.indices.resize(picture.numbers.size());
    std::ranges::transform(picture.numbers, picture.indices.begin(),
                           [&](std::uint32_t number) { return index_of[number]; });
}

bool put_gif_frame(GifFileType* file, const Image& image, IndexedPicture& picture, int hundredths, int disposal) {
    const ColorMapObject map{.ColorCount = 256, .BitsPerPixel = 8, .Colors = picture.palette.data()};
    const GraphicsControlBlock control{disposal, false, hundredths, clear_index};
    std::array<GifByteType, 4> block{};
    EGifGCBToExtension(&control, block.data());
    return EGifPutExtension(file, GRAPHICS_EXT_FUNC_CODE, block.size(), block.data()) == GIF_OK &&
           EGifPutImageDesc(file, 0, 0, image.width, image.height, false, &map) == GIF_OK &&
           EGifPutLine(file, picture.indices.data(), image.width * image.height) == GIF_OK;
}

bool put_gif_head(GifFileType* file, const Image& first) {
    const std::array<GifByteType, 3> for_ever{1, 0, 0};
    EGifSetGifVersion(file, true);
    return EGifPutScreenDesc(file, first.width, first.height, 8, 0, nullptr) == GIF_OK &&
           EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE) == GIF_OK &&
           EGifPutExtensionBlock(file, 11, "NETSCAPE2.0") == GIF_OK &&
           EGifPutExtensionBlock(file, for_ever.size(), for_ever.data()) == GIF_OK &&
           EGifPutExtensionTrailer(file) == GIF_OK &&
           EGifPutExtension(file, APPLICATION_EXT_FUNC_CODE, gif_mark.size(), gif_mark.data()) == GIF_OK;
}

int write_gif_bytes(GifFileType* file, const GifByteType* bytes, int count) {
    static_cast<OutputFile*>(file->UserData)->write({reinterpret_cast<const char*>(bytes), std::size_t(count)});
    return count;
}

void close_gif(GifFileType* file) { EGifCloseFile(file, nullptr); }

}  // namespace

struct GifWriter::Writing {
    std::filesystem::path path;
    bool opaque = false;
    OutputFile out{path, OutputKind::gif};
    std::unique_ptr<GifFileType, void (*)(GifFileType*)> file{nullptr, close_gif};
    std::string failure;
    Image last;  // The previous frame. An opaque GIF stores only the pixels that differ from it.
    IndexedPicture indexed;
    // A GIF's delays are whole hundredths of a second. The rounding error, in hundredths, is carried to the next frame
    // so that the total duration is right.
    double leftover_time = 0;

    // Writes one frame. Returns an error message if it cannot.
    std::optional<std::string> add(const Image& image, Time duration) {
        if (!file) {
            if (auto error = image_size_error(image.width, image.height)) return error;
            file.reset(EGifOpen(&out, write_gif_bytes, nullptr));
            if (!file || !put_gif_head(file.get(), image)) throw std::bad_alloc();
            last = Image({image.width, image.height});
        }
        if (bounds_of(image) != bounds_of(last) || image.pixels.size() != last.pixels.size())
            return "the frames differ in size";
        leftover_time += duration.in_ms() / 10;
        const int hundredths = static_cast<int>(std::clamp(std::round(leftover_time), 2.0, 65535.0));
        leftover_time -= hundredths;

        index_colors(image, opaque ? &last : nullptr, indexed);
        if (opaque) last.pixels = image.pixels;
        if (!put_gif_frame(file.get(), image, indexed, hundredths, opaque ? DISPOSE_DO_NOT : DISPOSE_BACKGROUND))
            throw std::bad_alloc();
        return std::nullopt;
    }
};

GifWriter::GifWriter(const GifDef& def) : writing_(new Writing{def.file, def.opaque}) {}
GifWriter::GifWriter(GifWriter&&) noexcept = default;
GifWriter& GifWriter::operator=(GifWriter&&) noexcept = default;
GifWriter::~GifWriter() = default;

void GifWriter::add(const Image& image, Time duration) try {
    if (writing_->failure.empty() && !writing_->out.failed())
        writing_->failure = writing_->add(image, duration).value_or("");
} catch (const std::bad_alloc&) {
    writing_->failure = "there is not enough memory";
}

Result<Done> GifWriter::finish() {
    Writing& writing = *writing_;
    if (!writing.file && writing.failure.empty() && !writing.out.failed()) writing.failure = "there are no frames";
    if (!writing.failure.empty()) return Problem{{writing.path.string()}, "cannot write it: " + writing.failure};
    writing.file.reset();
    return writing.out.commit();
}

Result<Done> write_gif(const std::filesystem::path& path, const Animation& animation) {
    GifWriter writer({path});
    for (const auto& [image, duration] : animation.frames) writer.add(image, duration);
    return writer.finish();
}

}  // namespace bestiary
