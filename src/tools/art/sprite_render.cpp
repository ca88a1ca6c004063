// Implements `bestiary render` for sprites: a single frame, an animation, or a contact sheet with all the frames side
// by side.
#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include <bestiary/tools/art.h>

#include "import/pixels.h"
#include "tools/art/clip_painter.h"

namespace bestiary {

using namespace tools;

namespace {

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
// clips.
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

// Returns the smallest rectangle, from the pivot, that holds every frame of the strip.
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
        width = std::max(width, cell_of(strip).width * std::ssize(strip.draft->frames));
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
