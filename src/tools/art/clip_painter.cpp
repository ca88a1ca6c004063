#include "tools/art/clip_painter.h"

#include <fmt/core.h>

namespace bestiary::tools {
namespace {

// The layer name with which `--hide` hides a separate shadow image.
constexpr const char* sheet_shadow = "shadow";

Image picture_of(const SourceSprite& art, PictureOrigin origin, Part part, const std::vector<std::string>& hidden) {
    if (art.sheet) return cropped(*art.sheet, origin.area);
    // A shadow from another file can have other bounds than its body.
    const Rect drawn = art.frames[origin.frame].picture_bounds();
    return cropped(art.draw(origin.frame, part, hidden), moved(origin.picture_bounds(), {-drawn.x, -drawn.y}));
}

}  // namespace

bool check_hidden(const ArtOptions& options, const SourceSprite& art, bool has_shadow_sheet, SpriteFile& file) {
    std::vector<std::string> names;
    if (has_shadow_sheet) names.emplace_back(sheet_shadow);
    for (const SourceLayer& layer : art.layers) names.push_back(layer.name);
    for (const std::string& name : options.hidden) {
        if (std::ranges::find(names, name) == names.end()) {
            file.fail(fmt::format("no layer \"{}\"{}", name, suggestion(name, names)));
        }
    }
    return !has_errors(file.problems());
}

std::optional<ClipPainter> ClipPainter::open(SpriteFile& file, const ArtOptions& options) {
    AtlasBuilder unused;
    std::optional<DraftSprite> draft = file.draft(unused);
    return draft ? std::optional(ClipPainter(file, options, std::move(*draft))) : std::nullopt;
}

// The name can be a clip's, in any letter case, or that of one direction's tag, such as `walk_left`.
std::optional<ClipPainter::Strip> ClipPainter::chosen() {
    const auto facing = [&](std::size_t clip, std::optional<Angle> named) {
        const Angle angle = options_.direction.value_or(named.value_or(drawn_nearest_right(draft_.clips[clip])));
        return strip(clip, nearest_direction(sprite_.clips[clip], angle));
    };
    if (!options_.clip) return facing(resting_clip(draft_), {});
    const std::string& name = *options_.clip;
    std::vector<std::string> names;
    for (const DraftClip& clip : draft_.clips) names.push_back(clip.name);
    auto found = std::ranges::find(names, name);
    if (found == names.end()) found = std::ranges::find(names, lower_case(name), lower_case);
    if (found != names.end()) return facing(static_cast<std::size_t>(found - names.begin()), {});
    for (std::size_t clip = 0; clip < draft_.clips.size(); ++clip) {
        for (const DraftDirection& direction : draft_.clips[clip].directions) {
            if (!name.empty() && lower_case(direction.tag) == lower_case(name)) return facing(clip, direction.angle);
        }
    }
    return file_.fail(fmt::format("no clip \"{}\"{}", name, suggestion(name, names)));
}

std::vector<ClipPainter::Strip> ClipPainter::all() {
    std::vector<Strip> strips;
    const std::optional<Strip> only = options_.clip ? chosen() : std::nullopt;
    for (std::size_t index = 0; index < sprite_.clips.size(); ++index) {
        const Clip& clip = sprite_.clips[index];
        if (options_.clip && (!only || only->clip != &clip)) continue;
        for (const Direction& direction : clip.directions) {
            if (options_.direction ? &direction == &nearest_direction(clip, *options_.direction) : !direction.mirrored)
                strips.push_back(strip(index, direction));
        }
    }
    return strips;
}

ClipPainter::Strip ClipPainter::strip(std::size_t clip, const Direction& direction) const {
    return {&sprite_.clips[clip], &draft_of(draft_.clips[clip], direction), direction.mirrored};
}

Rect ClipPainter::Strip::frame_bounds(std::size_t frame) const {
    const DraftFrame& drawn = draft->frames[frame];
    const Rect bounds = moved(drawn.origin.picture_bounds(), {-drawn.pivot->x, -drawn.pivot->y});
    return is_mirrored ? mirrored(bounds) : bounds;
}

const SourceSprite* ClipPainter::OpenFile::read(const std::string& wanted, SpriteFile& file) {
    if (!art || name != wanted) {
        art.reset();
        art = file.read(name = wanted);
    }
    return art ? &*art : nullptr;
}

std::optional<Image> ClipPainter::paint(const Strip& strip, std::size_t frame) {
    const DraftDirection& direction = *strip.draft;
    const PictureOrigin origin = direction.frames[frame].origin;
    const SourceSprite* art = body_.read(direction.image, file_);
    if (art == nullptr || !check_hidden(options_, *art, direction.shadow.has_value(), file_)) return std::nullopt;
    Image image = picture_of(*art, origin, Part::body, options_.hidden);

    Image ground;
    if (!direction.shadow) {
        if (art->has_shadow) ground = picture_of(*art, origin, Part::shadow, options_.hidden);
    } else if (std::ranges::find(options_.hidden, sheet_shadow) == options_.hidden.end()) {
        const SourceSprite* shadow = shadow_.read(*direction.shadow, file_);
        if (shadow == nullptr) return std::nullopt;
        ground = picture_of(*shadow, origin, Part::flattened, {});
    }
    if (!ground.pixels.empty()) image = composited(std::move(ground), image);
    return strip.is_mirrored ? flipped(image, true, false, false) : std::move(image);
}

}  // namespace bestiary::tools
