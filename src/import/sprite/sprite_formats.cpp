// Recognises the format of an art file by its contents, and calls that format's reader.
#include "import/sprite/sprite_formats.h"

#include "import/binary.h"
#include "import/image/png.h"
#include "import/sprite/readers.h"

namespace bestiary::importers {
namespace {

bool is_aseprite(std::string_view bytes) { return bytes.size() >= 6 && bytes.substr(4, 2) == "\xE0\xA5"; }
bool is_gif(std::string_view bytes) { return bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a"); }
bool is_wad(std::string_view bytes) { return bytes.starts_with("IWAD") || bytes.starts_with("PWAD"); }

// Imports a format that holds its own pixels: Aseprite, GIF or PNG. It throws for an empty file and for some well-known
// formats that are not supported, and returns nothing for any other file.
std::optional<SourceSprite> import_pixels(std::string_view bytes, ImportJob& job) {
    if (bytes.empty()) reject("the file is empty");
    if (is_aseprite(bytes)) return import_aseprite(bytes);
    if (is_gif(bytes)) return import_gif(bytes);
    if (is_png(bytes)) {
        Image image = value_or_reject(decode_png(bytes));
        if (find_png_chunk(bytes, "acTL"))
            job.warn(0, "animated PNG is not supported, so it is a still; export a sheet or a GIF");
        return SourceSprite{.format = "png", .sheet = std::move(image)};
    }
    const bool is_webp = bytes.starts_with("RIFF") && bytes.size() > 12 && bytes.substr(8, 4) == "WEBP";
    const bool is_bmp = bytes.starts_with("BM") && bytes.size() > 9 && bytes[9] == '\0';
    for (const auto& [format, is_it] : {std::pair("JPEG", bytes.starts_with("\xFF\xD8\xFF")),
                                        {"Photoshop", bytes.starts_with("8BPS")},
                                        {"WebP", is_webp},
                                        {"BMP", is_bmp}}) {
        if (is_it) reject("{} files are not supported; save it as a PNG", format);
    }
    return std::nullopt;
}

SourceSprite import_json_sprite(const JsonValue& root, ImportJob& job) {
    if (is_packed_json(root)) return import_packed_json(root, job);
    if (root.has("frames") || root.has("textures")) return import_json_atlas(root, job);
    reject_at(root.line, R"(this JSON is no sprite: it has no "frames", "textures" or list of "animations")");
}

SourceSprite import_text_sprite(std::string_view text, ImportJob& job) {
    const char opening = check_text(text);
    if (opening == '<') return import_starling(text, job);
    if (opening == '{') return import_json_sprite(parse_json(text), job);
    if (is_libgdx(text)) return import_libgdx(text, job);
    reject("it is not a PNG, a GIF, an Aseprite file, a WAD or an atlas in JSON, XML or libGDX's format");
}

}  // namespace

Result<SourceSprite> import_sprite(std::string_view bytes, ImportJob job) try {
    std::optional<SourceSprite> sprite = import_pixels(bytes, job);
    if (!sprite) sprite = is_wad(bytes) ? import_wad(bytes, job) : import_text_sprite(bytes, job);
    return {std::move(*sprite), std::move(job.warnings)};
} catch (const ImportError& error) {
    return Problem{{"", error.line}, error.what()};
}

Result<Image> import_picture(std::string_view bytes) try {
    ImportJob job;
    std::optional<SourceSprite> sprite = import_pixels(bytes, job);
    if (!sprite) reject("it is not a PNG, a GIF or an Aseprite file");
    return sprite->sheet ? std::move(*sprite->sheet) : sprite->draw(0, Part::flattened, {});
} catch (const ImportError& error) {
    return Problem{{}, error.what()};
}

}  // namespace bestiary::importers
