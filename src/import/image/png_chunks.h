// The two steps of decoding a PNG file, which an animated one repeats for each frame. They throw `ImportError`.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string_view>

#include <bestiary/image.h>

#include "import/binary.h"

namespace bestiary::importers {

// The data of the chunks that affect the pixels. Each field views the file's own bytes.
struct PngChunks {
    std::string_view header;
    std::optional<std::string_view> palette;
    std::string_view transparency;
    std::deque<std::string_view> pixels;  // The data of all the IDAT chunks, which together are one zlib stream.
    std::int64_t pixel_bytes = 0;
    int height = 0;

    int color_type() const { return header[9]; }
    bool is_indexed() const { return color_type() == 3; }
};

[[noreturn]] inline void reject_png(std::string_view why) { reject("the PNG file is damaged: {}", why); }

// Reads the checksum that follows a chunk, and throws if it is wrong. `data` must follow `type` in the file's bytes.
void check_png_chunk(std::string_view type, std::string_view data, ByteReader& in);
// Reads the chunks that follow the signature.
PngChunks read_png_chunks(ByteReader in);
Image decode_png_pixels(PngChunks png);

}  // namespace bestiary::importers
