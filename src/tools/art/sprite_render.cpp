// Single frames of art, for tools.
#include <algorithm>

#include <fmt/core.h>

#include <bestiary/tools/art.h>

#include "tools/art/clip_painter.h"

namespace bestiary {

using namespace tools;

namespace {

bool check_frame(int frame, std::ptrdiff_t count, const std::string& holder, SpriteFile& file) {
    if (frame >= 0 && frame < count) return true;
    file.refuse(fmt::format("there is no frame {}: {} has frames 0 to {}", frame, holder, count - 1));
    return false;
}

std::optional<Image> render_file_frame(SourceSprite& art, int frame, SpriteFile& file, const ArtOptions& options) {
    if (!check_frame(frame, art.frame_count(), "the file", file) || !check_hidden(options, art, false, file))
        return std::nullopt;
    return art.sheet ? std::move(*art.sheet) : art.draw(frame, Part::flattened, options.hidden);
}

std::optional<Image> render_clip_frame(SpriteFile& file, const ArtOptions& options) {
    std::optional<ClipPainter> painter = ClipPainter::open(file, options);
    const std::optional<ClipPainter::Strip> strip = painter ? painter->chosen() : std::nullopt;
    if (!painter || !strip) return std::nullopt;
    const std::string holder = fmt::format("the clip \"{}\"", strip->clip->name);
    if (!check_frame(options.frame, std::ssize(strip->draft->frames), holder, file)) return std::nullopt;
    return painter->paint(*strip, options.frame);
}

// A name is a region's, exactly as written, before it is a clip's.
std::optional<Image> render_frame(SpriteFile& file, const ArtOptions& options) {
    const bool is_of_clip = file.is_definition() || options.direction || (options.clip && options.frame != 0);
    if (is_of_clip && options.index)
        return file.refuse("an index picks a region of an atlas, and not a frame of a clip");
    if (is_of_clip) return render_clip_frame(file, options);
    std::optional<SourceSprite> art = file.read_itself();
    if (!art) return std::nullopt;
    if (!options.clip) return render_file_frame(*art, options.frame, file, options);
    const auto region = std::ranges::find_if(art->frames, [&](const SourceFrame& frame) {
        return !frame.name.empty() && frame.name == *options.clip &&
               frame.index.value_or(-1) == options.index.value_or(-1);
    });
    if (region != art->frames.end())
        return render_file_frame(*art, static_cast<int>(region - art->frames.begin()), file, options);
    if (options.index)
        return file.refuse(fmt::format("no region \"{}\" has the index {}", *options.clip, *options.index));
    art.reset();
    return render_clip_frame(file, options);
}

}  // namespace

Result<Image> render_art(const std::filesystem::path& path, const ArtOptions& options) {
    return with_sprite_file<Image>(path, options.destination,
                                   [&](SpriteFile& file) { return render_frame(file, options); });
}

}  // namespace bestiary
