// Converts between the bytes of a PNG file and an `Image`, with libpng.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <bestiary/error.h>
#include <bestiary/image.h>

#include "import/layer.h"

namespace bestiary::importers {

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";

inline bool is_png(std::string_view bytes) { return bytes.starts_with(png_signature); }
// Decodes any kind of PNG to 8-bit RGBA. An error has no file name, so the caller must add that.
Result<Image> decode_png(std::string_view bytes);
// Returns the bytes of an 8-bit RGBA PNG file. The caller must have checked the image's size with `image_size_error`.
std::string encode_png(const Image& image);
// Returns the data of the first chunk of this type that comes before the pixels. `decode_png` must accept the file.
std::optional<std::string_view> find_png_chunk(std::string_view bytes, std::string_view type);

// Encodes a picture as `encode_png` does, a few rows at a time, so that it need never be in memory as a whole.
class PngEncoder {
public:
    explicit PngEncoder(Size size);
    ~PngEncoder();

    // Returns the next bytes of the file. The first call gives all of its header, and the last row ends it.
    std::string add_rows(const Image& rows);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace bestiary::importers
