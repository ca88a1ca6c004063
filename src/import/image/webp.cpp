// Imports WebP files, still or animated, with libwebp.
#include <algorithm>
#include <memory>

#include <webp/decode.h>
#include <webp/demux.h>

#include "import/image/animation.h"
#include "import/sprite/readers.h"

namespace bestiary::importers {
namespace {

[[noreturn]] void reject_webp() { reject("this WebP file is cut short or damaged"); }

SourceSprite decode_animated_webp(const WebPData& data) {
    // The decoder allocates its canvas as it opens, so the frames are counted and checked without it first.
    const std::unique_ptr<WebPDemuxer, void (*)(WebPDemuxer*)> file(WebPDemux(&data), WebPDemuxDelete);
    if (!file) reject_webp();
    const auto feature = [&](WebPFormatFeature which) -> std::int64_t { return WebPDemuxGetI(file.get(), which); };
    const std::int64_t width = feature(WEBP_FF_CANVAS_WIDTH), height = feature(WEBP_FF_CANVAS_HEIGHT);
    check_picture_size(width, height, feature(WEBP_FF_FRAME_COUNT));

    // With no options, it gives RGBA with straight alpha.
    const std::unique_ptr<WebPAnimDecoder, void (*)(WebPAnimDecoder*)> decoder(WebPAnimDecoderNew(&data, nullptr),
                                                                               WebPAnimDecoderDelete);
    if (!decoder) reject_webp();
    AnimatedPicture animation;
    // The decoder adds up the frames' times in an int. Differences of unsigned numbers stay right if that wraps round.
    for (std::uint32_t start_ms = 0; WebPAnimDecoderHasMoreFrames(decoder.get()) != 0;) {
        std::uint8_t* canvas = nullptr;
        int end_ms = 0;
        if (WebPAnimDecoderGetNext(decoder.get(), &canvas, &end_ms) == 0) reject_webp();
        Image frame({static_cast<int>(width), static_cast<int>(height)});
        std::copy_n(canvas, frame.pixels.size() * sizeof(Color), reinterpret_cast<std::uint8_t*>(frame.pixels.data()));
        animation.add(std::move(frame), static_cast<std::uint32_t>(end_ms) - start_ms, 1000);
        start_ms = static_cast<std::uint32_t>(end_ms);
    }
    if (animation.pictures.empty()) reject_webp();
    return std::move(animation).finish("webp", feature(WEBP_FF_LOOP_COUNT));
}

}  // namespace

SourceSprite import_webp(std::string_view bytes) {
    const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
    WebPBitstreamFeatures features{};
    if (WebPGetFeatures(data.bytes, data.size, &features) != VP8_STATUS_OK) reject_webp();
    check_picture_size(features.width, features.height);
    if (features.has_animation != 0) return decode_animated_webp(data);

    // libwebp's own buffer is touched only as rows are decoded, so a damaged file that claims a huge size costs little.
    Size size;
    const std::unique_ptr<std::uint8_t, void (*)(void*)> pixels(
        WebPDecodeRGBA(data.bytes, data.size, &size.width, &size.height), WebPFree);
    if (!pixels) reject_webp();
    constexpr int lossy_format = 1;
    Image image(size);
    std::copy_n(pixels.get(), image.pixels.size() * sizeof(Color),
                reinterpret_cast<std::uint8_t*>(image.pixels.data()));
    return {.format = "webp", .sheet = std::move(image), .is_lossy = features.format == lossy_format};
}

}  // namespace bestiary::importers
