// Recognises the format of an art file by its contents, and calls that format's reader.
#include "import/sprite/sprite_formats.h"

#include <algorithm>
#include <array>

#include "core/text.h"
#include "import/atlas/skeletons.h"
#include "import/binary.h"
#include "import/image/png.h"
#include "import/sprite/readers.h"

namespace bestiary::importers {
namespace {

bool is_aseprite(std::string_view bytes) { return bytes.size() >= 6 && bytes.substr(4, 2) == "\xE0\xA5"; }
bool is_gif(std::string_view bytes) { return bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a"); }
bool is_webp(std::string_view bytes) { return bytes.starts_with("RIFF") && bytes.substr(0, 12).ends_with("WEBP"); }
bool is_jpeg(std::string_view bytes) { return bytes.starts_with("\xFF\xD8\xFF"); }
bool is_wad(std::string_view bytes) { return bytes.starts_with("IWAD") || bytes.starts_with("PWAD"); }

// A format that holds its own pixels.
struct PictureFormat {
    bool (*recognises)(std::string_view bytes);
    SourceSprite (*read)(std::string_view bytes);
};

constexpr std::array<PictureFormat, 6> picture_formats{{{is_png, import_png},
                                                        {is_gif, import_gif},
                                                        {is_webp, import_webp},
                                                        {is_bmp, import_bmp},
                                                        {is_aseprite, import_aseprite},
                                                        {is_jpeg, import_jpeg}}};
constexpr const char* picture_format_names = "a PNG, GIF, WebP, JPEG, BMP or Aseprite file";

// Throws for an empty file and for some well-known formats of picture that are not supported, and returns nothing for
// any other file that is not a picture.
std::optional<SourceSprite> import_pixels(std::string_view bytes) {
    using namespace std::string_view_literals;
    if (bytes.empty()) reject("the file is empty");
    if (bytes.starts_with("version https://git-lfs"))
        reject("this is a Git LFS pointer, and not the art itself; run `git lfs pull` in its repository");
    for (const PictureFormat& format : picture_formats) {
        if (format.recognises(bytes)) return format.read(bytes);
    }
    for (const auto& [format, start] :
         {std::pair("Photoshop", "8BPS"sv), {"GIMP", "gimp xcf"}, {"TIFF", "II*\0"sv}, {"TIFF", "MM\0*"sv}}) {
        if (bytes.starts_with(start)) reject("{} files are not supported; save it as a PNG", format);
    }
    return std::nullopt;
}

SourceSprite import_json_sprite(const JsonValue& root, ImportJob& job) {
    reject_json_skeleton(root);
    if (is_packed_json(root)) return import_packed_json(root, job);
    if (root.has("frames") || root.has("textures")) return import_json_atlas(root, job);
    reject_at(root.line, R"(this JSON is no sprite: it has no "frames", "textures" or list of "animations")");
}

SourceSprite import_text_sprite(std::string_view text, ImportJob& job) {
    reject_binary_skeleton(text, job.name);
    if (text.starts_with("RSRC") || text.starts_with("RSCC"))
        reject("this is a binary Godot file; save it in Godot as a .tres or .tscn file");
    const char opening = check_text(text);
    if (is_godot_text(text)) return import_sprite_frames(text, job);
    if (opening == '<') return import_starling(text, job);
    if (opening == '{') return import_json_sprite(parse_json(text), job);
    if (is_libgdx(text)) return import_libgdx(text, job);
    reject("it is not {}, a WAD, Godot's SpriteFrames, or an atlas in JSON, XML or libGDX's format",
           picture_format_names);
}

}  // namespace

Result<SourceSprite> import_sprite(std::string_view bytes, ImportJob job) try {
    std::optional<SourceSprite> sprite = import_pixels(bytes);
    if (!sprite) sprite = is_wad(bytes) ? import_wad(bytes, job) : import_text_sprite(bytes, job);
    return {std::move(*sprite), std::move(job.warnings)};
} catch (const ImportError& error) {
    return Problem{{error.file, error.line}, error.what()};
}

bool is_picture(std::string_view bytes) {
    return std::ranges::any_of(picture_formats, [&](const PictureFormat& format) { return format.recognises(bytes); });
}

bool has_picture_extension(std::string_view name) {
    constexpr std::array extensions{".png", ".apng", ".gif", ".webp", ".jpg", ".jpeg", ".bmp"};
    return std::ranges::any_of(extensions,
                               [lower = lower_case(name)](const char* end) { return lower.ends_with(end); });
}

Result<Image> import_picture(std::string_view bytes) try {
    // An animated PNG holds a still picture for this very purpose.
    if (is_png(bytes)) return decode_png(bytes);
    std::optional<SourceSprite> sprite = import_pixels(bytes);
    if (!sprite) reject("it is not {}", picture_format_names);
    return sprite->sheet ? std::move(*sprite->sheet) : sprite->draw(0, Part::flattened, {});
} catch (const ImportError& error) {
    return Problem{{}, error.what()};
}

}  // namespace bestiary::importers
