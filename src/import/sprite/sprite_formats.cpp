#include "import/sprite/sprite_formats.h"

#include <fmt/core.h>

#include "import/image/png.h"
#include "import/sprite/readers.h"

namespace bestiary::importers {
namespace {

bool is_aseprite(std::string_view bytes) { return bytes.size() >= 6 && bytes.substr(4, 2) == "\xE0\xA5"; }
bool is_gif(std::string_view bytes) { return bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a"); }
bool is_wad(std::string_view bytes) { return bytes.starts_with("IWAD") || bytes.starts_with("PWAD"); }

// Nothing if it is not one of the formats that hold their own pixels.
std::optional<Result<SourceSprite>> import_pixels(std::string_view bytes) try {
    if (bytes.empty()) throw Refusal("the file is empty");
    if (is_aseprite(bytes)) return import_aseprite(bytes);
    if (is_gif(bytes)) return import_gif(bytes);
    if (is_png(bytes)) {
        Result<Image> image = decode_png(bytes);
        if (!image) return image.problems();
        Problems warnings;
        if (find_png_chunk(bytes, "acTL"))
            warnings.push_back({{}, "animated PNG is not supported, so it is a still; export a sheet or a GIF", true});
        return Result<SourceSprite>({.format = "png", .sheet = std::move(*image)}, std::move(warnings));
    }
    const bool is_webp = bytes.starts_with("RIFF") && bytes.size() > 12 && bytes.substr(8, 4) == "WEBP";
    const bool is_bmp = bytes.starts_with("BM") && bytes.size() > 9 && bytes[9] == '\0';
    for (const auto& [format, is_it] : {std::pair("JPEG", bytes.starts_with("\xFF\xD8\xFF")),
                                        {"Photoshop", bytes.starts_with("8BPS")},
                                        {"WebP", is_webp},
                                        {"BMP", is_bmp}}) {
        if (is_it) throw Refusal(fmt::format("{} files are not supported; save it as a PNG", format));
    }
    return std::nullopt;
} catch (const Refusal& error) {
    return Problem{{}, error.what()};
}

SourceSprite import_json_sprite(const JsonValue& root, ImportJob& job) {
    if (is_packed_json(root)) return import_packed_json(root, job);
    if (root.find("frames") != nullptr || root.find("textures") != nullptr) return import_json_atlas(root, job);
    throw Refusal(R"(this JSON is no sprite: it has no "frames", "textures" or list of "animations")", root.line);
}

SourceSprite import_text_sprite(std::string_view text, ImportJob& job) {
    const char opening = check_text(text);
    if (opening == '<') return import_starling(text, job);
    if (opening == '{') return import_json_sprite(parse_json(text), job);
    if (is_libgdx(text)) return import_libgdx(text, job);
    throw Refusal("it is not a PNG, a GIF, an Aseprite file, a WAD or an atlas in JSON, XML or libGDX's format");
}

}  // namespace

Result<SourceSprite> import_sprite(std::string_view bytes, ImportJob job) try {
    if (std::optional<Result<SourceSprite>> sprite = import_pixels(bytes)) return std::move(*sprite);
    SourceSprite sprite = is_wad(bytes) ? import_wad(bytes, job) : import_text_sprite(bytes, job);
    return {std::move(sprite), std::move(job.warnings)};
} catch (const Refusal& error) {
    return Problem{{"", error.line}, error.what()};
}

Result<Image> import_picture(std::string_view bytes) {
    std::optional<Result<SourceSprite>> found = import_pixels(bytes);
    if (!found) return Problem{{}, "it is not a PNG, a GIF or an Aseprite file"};
    Result<SourceSprite>& sprite = *found;
    if (!sprite) return sprite.problems();
    return sprite->sheet ? std::move(*sprite->sheet) : sprite->draw(0, Part::flattened, {});
}

}  // namespace bestiary::importers
