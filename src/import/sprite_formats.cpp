#include "import/sprite_formats.h"

#include "import/aseprite/aseprite.h"
#include "import/png_decoder.h"

namespace bestiary {

Result<SourceSprite> import_sprite(std::string_view bytes) {
    if (is_aseprite(bytes)) return import_aseprite(bytes);
    if (is_png(bytes)) {
        Result<Image> image = decode_png(bytes);
        if (!image) return image.problems();
        return SourceSprite{.format = "png", .sheet = std::move(*image)};
    }
    return Problem{{}, bytes.empty() ? "the file is empty" : "it is neither a PNG nor an Aseprite file"};
}

}  // namespace bestiary
