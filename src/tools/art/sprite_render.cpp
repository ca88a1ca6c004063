// Implements `bestiary render` for sprites: a single frame, an animation, or a contact sheet with all the frames side
// by side.
#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include <bestiary/tools/art.h>

#include "import/pixels.h"
#include "tools/art/sprite_file.h"

namespace bestiary {

using namespace tools;

namespace {

// The layer name with which `--hide` hides a separate shadow image.
constexpr const char* sheet_shadow = "shadow";

Image picture_of(const SourceSprite& art, PictureOrigin origin, Part part, const std::vector<std::string>& hidden) {
    if (art.sheet) return cropped(*art.sheet, origin.area);
    // A shadow from another file can have other bounds than its body.
    const Rect drawn = art.frames[origin.frame].picture_bounds();
    return cropped(art.draw(origin.frame, part, hidden), moved(origin.picture_bounds(), {-drawn.x, -drawn.y}));
}

// Whether the art has every layer that `options` hides. It reports each missing layer to `file`.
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

// Draws the clips of one sprite. Frames are untrimmed and have straight alpha, and the body is drawn over its shadow.
// A function that returns nothing has reported an error to the sprite's file.
class ClipPainter {
public:
    // One direction of a clip.
    struct Strip {
        const Clip* clip = nullptr;
        const DraftDirection* draft = nullptr;
        bool is_mirrored = false;

        // Returns the bounds of a frame's untrimmed picture, relative to the pivot.
        Rect frame_bounds(std::size_t frame) const {
            const DraftFrame& drawn = draft->frames[frame];
            const Rect bounds = moved(drawn.origin.picture_bounds(), {-drawn.pivot->x, -drawn.pivot->y});
            return is_mirrored ? mirrored(bounds) : bounds;
        }
    };

    static std::optional<ClipPainter> open(SpriteFile& file, const ArtOptions& options) {
        AtlasBuilder unused;
        std::optional<DraftSprite> draft = file.draft(unused);
        return draft ? std::optional(ClipPainter(file, options, std::move(*draft))) : std::nullopt;
    }

    // Returns the clip and direction that the options name. The defaults are the resting clip and the direction nearest
    // to right.
    // The name can be a clip's, in any letter case, or that of one direction's tag, such as `walk_left`.
    std::optional<Strip> chosen() {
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
                if (!name.empty() && lower_case(direction.tag) == lower_case(name))
                    return facing(clip, direction.angle);
            }
        }
        return file_.fail(fmt::format("no clip \"{}\"{}", name, suggestion(name, names)));
    }

    // Returns every clip and direction that the options allow. Mirrored directions are left out unless the options ask
    // for one.
    std::vector<Strip> all() {
        std::vector<Strip> strips;
        const std::optional<Strip> only = options_.clip ? chosen() : std::nullopt;
        for (std::size_t index = 0; index < sprite_.clips.size(); ++index) {
            const Clip& clip = sprite_.clips[index];
            if (options_.clip && (!only || only->clip != &clip)) continue;
            for (const Direction& direction : clip.directions) {
                if (options_.direction ? &direction == &nearest_direction(clip, *options_.direction)
                                       : !direction.mirrored)
                    strips.push_back(strip(index, direction));
            }
        }
        return strips;
    }

    std::optional<Image> paint(const Strip& strip, std::size_t frame) {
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

private:
    // Keeps the last art file open, because consecutive frames usually come from the same file.
    struct OpenFile {
        std::string name;
        std::optional<SourceSprite> art;

        const SourceSprite* read(const std::string& wanted, SpriteFile& file) {
            if (!art || name != wanted) {
                art.reset();
                art = file.read(name = wanted);
            }
            return art ? &*art : nullptr;
        }
    };

    ClipPainter(SpriteFile& file, const ArtOptions& options, DraftSprite draft)
        : file_(file), options_(options), draft_(std::move(draft)), sprite_(finish_sprite(draft_)) {}

    Strip strip(std::size_t clip, const Direction& direction) const {
        return {&sprite_.clips[clip], &draft_of(draft_.clips[clip], direction), direction.mirrored};
    }

    SpriteFile& file_;
    const ArtOptions& options_;
    DraftSprite draft_;
    Sprite sprite_;
    OpenFile body_;
    OpenFile shadow_;
};

bool check_frame(int frame, std::ptrdiff_t count, const std::string& holder, SpriteFile& file) {
    if (frame >= 0 && frame < count) return true;
    file.fail(fmt::format("there is no frame {}: {} has frames 0 to {}", frame, holder, count - 1));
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

// Renders one frame. A name is looked up first among the regions of an atlas, exactly as written, and then among the
// clips. Regions are skipped for a TOML file, or if the options give a direction or a frame other than 0.
std::optional<Image> render_frame(SpriteFile& file, const ArtOptions& options) {
    const bool is_of_clip = file.is_definition() || options.direction || (options.clip && options.frame != 0);
    if (is_of_clip && options.index) return file.fail("an index picks a region of an atlas, and not a frame of a clip");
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
        return file.fail(fmt::format("no region \"{}\" has the index {}", *options.clip, *options.index));
    art.reset();
    return render_clip_frame(file, options);
}

// Returns the smallest rectangle, relative to the pivot, that holds every frame of the strip.
Rect cell_of(const ClipPainter::Strip& strip) {
    Rect cell;
    for (std::size_t frame = 0; frame < strip.draft->frames.size(); ++frame)
        cell = union_of(cell, strip.frame_bounds(frame));
    return cell;
}

// Draws a frame into a cell of `target`. `corner` is the position of the cell's top left corner there.
bool paint_in_cell(ClipPainter& painter, const ClipPainter::Strip& strip, std::size_t frame, Rect cell, Point corner,
                   Image& target) {
    const std::optional<Image> image = painter.paint(strip, frame);
    if (!image) return false;
    const Rect bounds = moved(strip.frame_bounds(frame), {corner.x - cell.x, corner.y - cell.y});
    for (int y = 0; y < bounds.height; ++y)
        std::copy_n(&image->at(0, y), bounds.width, &target.at(bounds.x, bounds.y + y));
    return true;
}

// Returns the indices of the frames that one cycle of the clip shows, in playing order.
std::vector<std::size_t> one_cycle(const Clip& clip, std::size_t count) {
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    if (clip.reverse) std::ranges::reverse(order);
    for (std::size_t back = count - 1; clip.mode == PlayMode::ping_pong && back > 1; --back)
        order.push_back(order[back - 1]);
    return order;
}

std::optional<Animation> animate(SpriteFile& file, const ArtOptions& options) {
    std::optional<ClipPainter> painter = ClipPainter::open(file, options);
    const std::optional<ClipPainter::Strip> strip = painter ? painter->chosen() : std::nullopt;
    if (!painter || !strip) return std::nullopt;
    const Rect cell = cell_of(*strip);
    const std::vector<std::size_t> order = one_cycle(*strip->clip, strip->draft->frames.size());
    if (area_of(cell) * std::ssize(order) > limits::pixels)
        return file.fail("the animation would pass the limit of 1 GiB of pixels");
    Animation animation;
    for (const std::size_t frame : order) {
        Image image({cell.width, cell.height});
        if (!paint_in_cell(*painter, *strip, frame, cell, {}, image)) return std::nullopt;
        animation.frames.push_back({std::move(image), strip->draft->frames[frame].frame.duration});
    }
    return animation;
}

std::optional<Image> make_contact_sheet(SpriteFile& file, const ArtOptions& options) {
    std::optional<ClipPainter> painter = ClipPainter::open(file, options);
    if (!painter) return std::nullopt;
    const std::vector<ClipPainter::Strip> strips = painter->all();
    if (strips.empty()) return std::nullopt;
    std::int64_t width = 0, height = 0;
    for (const ClipPainter::Strip& strip : strips) {
        width = std::max<std::int64_t>(width, cell_of(strip).width * std::ssize(strip.draft->frames));
        height += cell_of(strip).height;
    }
    if (const auto error = image_size_error(width, height))
        return file.fail(fmt::format("there is no room for a contact sheet: {}; name a clip or a direction", *error));
    Image sheet({static_cast<int>(width), static_cast<int>(height)});
    int top = 0;
    for (const ClipPainter::Strip& strip : strips) {
        const Rect cell = cell_of(strip);
        for (int frame = 0; frame < std::ssize(strip.draft->frames); ++frame) {
            if (!paint_in_cell(*painter, strip, frame, cell, {frame * cell.width, top}, sheet)) return std::nullopt;
        }
        top += cell.height;
    }
    return sheet;
}

}  // namespace

Result<Image> render_art(const std::filesystem::path& path, const ArtOptions& options) {
    return with_sprite_file<Image>(path, options.destination,
                                   [&](SpriteFile& file) { return render_frame(file, options); });
}

Result<Animation> render_animation(const std::filesystem::path& path, const ArtOptions& options) {
    return with_sprite_file<Animation>(path, options.destination,
                                       [&](SpriteFile& file) { return animate(file, options); });
}

Result<Image> render_contact_sheet(const std::filesystem::path& path, const ArtOptions& options) {
    return with_sprite_file<Image>(path, options.destination,
                                   [&](SpriteFile& file) { return make_contact_sheet(file, options); });
}

}  // namespace bestiary
