// Small JPEG and WebP files, and writers of BMP and animated PNG files. The tests cannot make the first two kinds,
// because the Windows build has only their decoders.
#pragma once

#include "import/binary.h"
#include "support/art.h"

namespace bestiary::test {

inline Image color_ramp() {
    Image image({24, 16});
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x)
            image.at(x, y) = {static_cast<std::uint8_t>(10 * x), static_cast<std::uint8_t>(15 * y), 128, 255};
    }
    return image;
}

// `color_ramp`, with its colour at half resolution, as most JPEG files have it.
inline std::string jpeg() {
    return importers::from_base64(
        "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAMCAgMCAgMDAwMEAwMEBQgFBQQEBQoHBwYIDAoMDAsKCwsNDhIQDQ4RDgsLEBYQERMUFRUV"
        "DA8XGBYUGBIUFRT/2wBDAQMEBAUEBQkFBQkUDQsNFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBQU"
        "FBT/wAARCAAQABgDASIAAhEBAxEB/8QAFwAAAwEAAAAAAAAAAAAAAAAAAAcIBv/EABkQAAEFAAAAAAAAAAAAAAAAAAAFByMyof/EABUB"
        "AQEAAAAAAAAAAAAAAAAAAAYI/8QAHREAAgEEAwAAAAAAAAAAAAAAAAYiAQMEMgUkMf/aAAwDAQACEQMRAD8Aj9Ea+sWG/RGvrDg/URr6"
        "w4MBEa+sOCbPbfZApRedZiCRGvrDgFeIjX1iwADfbZ7Fb8U89akz/9k=");
}

// The same, as a progressive file.
inline std::string progressive_jpeg() {
    return importers::from_base64(
        "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAMCAgMCAgMDAwMEAwMEBQgFBQQEBQoHBwYIDAoMDAsKCwsNDhIQDQ4RDgsLEBYQERMUFRUV"
        "DA8XGBYUGBIUFRT/2wBDAQMEBAUEBQkFBQkUDQsNFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBQU"
        "FBT/wgARCAAQABgDASIAAhEBAxEB/8QAFwAAAwEAAAAAAAAAAAAAAAAAAAYHBf/EABUBAQEAAAAAAAAAAAAAAAAAAAUH/9oADAMBAAIQ"
        "AxAAAAGP77+wJiIBXgCuf//EABYQAAMAAAAAAAAAAAAAAAAAAAADBf/aAAgBAQABBQJMsTLEyxMsTLEyz//EABkRAAIDAQAAAAAAAAAA"
        "AAAAAAAFBCExI//aAAgBAwEBPwFQ8yyK856f/8QAGhEAAgIDAAAAAAAAAAAAAAAAAAUCAyExYf/aAAgBAgEBPwG9t0m2zs//xAAVEAEB"
        "AAAAAAAAAAAAAAAAAAAAMf/aAAgBAQAGPwKIiIj/xAAVEAEBAAAAAAAAAAAAAAAAAAAAMf/aAAgBAQABPyGRJkyZMj//2gAMAwEAAgAD"
        "AAAAEEfP/8QAFREBAQAAAAAAAAAAAAAAAAAAACH/2gAIAQMBAT8QLO//xAAVEQEBAAAAAAAAAAAAAAAAAAAQMf/aAAgBAgEBPxC47//E"
        "ABUQAQEAAAAAAAAAAAAAAAAAAADx/9oACAEBAAE/EJKQkJCQkv/Z");
}

// `color_ramp`, in the four inks.
inline std::string cmyk_jpeg() {
    return importers::from_base64(
        "/9j/7gAOQWRvYmUAZAAAAAAA/9sAQwADAgIDAgIDAwMDBAMDBAUIBQUEBAUKBwcGCAwKDAwLCgsLDQ4SEA0OEQ4LCxAWEBETFBUVFQwP"
        "FxgWFBgSFBUU/8AAFAgAEAAYBEMRAE0RAFkRAEsRAP/EABYAAQEBAAAAAAAAAAAAAAAAAAAICf/EABoQAQABBQAAAAAAAAAAAAAAAAAH"
        "GENkgaL/2gAOBEMATQBZAEsAAD8AgeJLOkbU7YvI1TWrElnRTti8gtaJLOinbF5BipElnTUCnbF5BasSWdFO2LyC1oks6KdsXkH/2Q==");
}

// 8 by 8 pixels of grey 100.
inline std::string grey_jpeg() {
    return importers::from_base64(
        "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEB"
        "AQEBAQEBAQEBAQH/wAALCAAIAAgBAREA/8QAFAABAAAAAAAAAAAAAAAAAAAACP/EABQQAQAAAAAAAAAAAAAAAAAAAAD/2gAIAQEAAD8A"
        "D7//2Q==");
}

// `color_ramp`.
inline std::string lossy_webp() {
    return importers::from_base64(
        "UklGRogAAABXRUJQVlA4IHwAAACwBACdASoYABAAPjEWiUKiISEYBAAgAwS2AE6ZQjubwD8JeEAAqSguXnB7ZAWAAP7/P30/ZNubc6yY"
        "dnNsg7JiYs3/65M87HWZFnTpE2d+Wb8UpoKvhASUFXlt2kcr8RuGSw8BTtWck9KEmyzesQ+N84sDxu64xZH5l+QA");
}

// The rows "rg" and "b.".
inline std::string lossless_webp() {
    return importers::from_base64("UklGRioAAABXRUJQVlA4TB4AAAAvAUAAEB8gEEjaH3qN+RcQFPk/2vwH8KVgFyL6HwE=");
}

// The frames "r..", "rg." and "..b", for 50, 120 and 300 ms, played twice.
inline std::string animated_webp() {
    return importers::from_base64(
        "UklGRrYAAABXRUJQVlA4WAoAAAASAAAAAgAAAAAAQU5JTQYAAAAAAAAAAgBBTk1GKAAAAAAAAAAAAAAAAAAAADIAAAJWUDhMDwAAAC8A"
        "AAAABxD9j/4HIqL/AQBBTk1GKgAAAAAAAAAAAAEAAAAAAHgAAAFWUDhMEQAAAC8BAAAQDzD/EfMfjApE9D8AAEFOTUYoAAAAAQAAAAAA"
        "AAAAAAAALAEAAFZQOEwPAAAALwAAAAAHENH//gciov8BAA==");
}

inline std::string little_endian(std::int64_t value, int bytes = 4) {
    std::string out;
    for (int i = 0; i < bytes; ++i) out += static_cast<char>(value >> 8 * i);
    return out;
}

inline std::string big_endian(std::int64_t value, int bytes = 4) {
    const std::string backwards = little_endian(value, bytes);
    return {backwards.rbegin(), backwards.rend()};
}

// `more` is what follows the header's first 40 bytes: the rest of a longer header, masks, or a palette.
inline std::string bmp(Size size, int bits, const std::string& pixels, const std::string& more = "",
                       int compression = 0, int header_bytes = 40) {
    return "BM" + std::string(8, '\0') + little_endian(54 + std::ssize(more)) + little_endian(header_bytes) +
           little_endian(size.width) + little_endian(size.height) + little_endian(1, 2) + little_endian(bits, 2) +
           little_endian(compression) + std::string(20, '\0') + more + pixels;
}

struct PngFrame {
    Image patch;
    Point at;
    int disposal = 0;
    int blend = 0;
    int sixtieths = 6;
};

// The first frame is also the file's still picture, unless `still` is given.
inline std::string animated_png(const std::vector<PngFrame>& frames, int plays = 0, const Image& still = {}) {
    const auto compressed = [](const Image& image) {
        std::string rows;
        for (int y = 0; y < image.height; ++y)
            rows.append(1, '\0').append(reinterpret_cast<const char*>(&image.at(0, y)), 4 * image.width);
        return deflated(rows);
    };
    const bool has_still = !still.pixels.empty();
    const Image& canvas = has_still ? still : frames.front().patch;
    constexpr int signature_and_header = 33;
    std::string file = png(canvas).substr(0, signature_and_header) +
                       png_chunk("acTL", big_endian(std::ssize(frames)) + big_endian(plays));
    if (has_still) file += png_chunk("IDAT", compressed(still));
    int number = 0;
    for (const auto& [patch, at, disposal, blend, sixtieths] : frames) {
        std::string control;
        for (const int field : {number++, patch.width, patch.height, at.x, at.y, sixtieths << 16 | 60})
            control += big_endian(field);
        file += png_chunk("fcTL", control + big_endian(disposal << 8 | blend, 2));
        file += number == 1 && !has_still ? png_chunk("IDAT", compressed(patch))
                                          : png_chunk("fdAT", big_endian(number++) + compressed(patch));
    }
    return file + png_chunk("IEND", "");
}

}  // namespace bestiary::test
