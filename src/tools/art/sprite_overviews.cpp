// Many frames of a sprite at once: one after another, or side by side.
#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include <bestiary/tools/art.h>

#include "import/pixels.h"
#include "tools/art/clip_painter.h"

namespace bestiary {

using namespace tools;

namespace {

// From the pivot: a cell that holds any of its frames.
Rect cell_of(const ClipPainter::Strip& strip) {
    Rect cell;
    for (std::size_t frame = 0; frame < strip.draft->frames.size(); ++frame) cell = united(cell, strip.place_of(frame));
    return cell;
}

// `corner` is where the cell lies in the target.
bool paint_in_cell(ClipPainter& painter, const ClipPainter::Strip& strip, std::size_t frame, Rect cell, Point corner,
                   Image& target) {
    const std::optional<Image> image = painter.paint(strip, frame);
    if (!image) return false;
    const Rect place = moved(strip.place_of(frame), {corner.x - cell.x, corner.y - cell.y});
    for (int y = 0; y < place.height; ++y) std::copy_n(&image->at(0, y), place.width, &target.at(place.x, place.y + y));
    return true;
}

std::vector<std::size_t> one_round(const Clip& clip, std::size_t count) {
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
    const std::vector<std::size_t> order = one_round(*strip->clip, strip->draft->frames.size());
    if (area_of(cell) * std::ssize(order) > limits::pixels)
        return file.refuse("the animation would pass the limit of 1 GiB of pixels");
    Animation animation;
    for (const std::size_t frame : order) {
        Image image({cell.width, cell.height});
        if (!paint_in_cell(*painter, *strip, frame, cell, {}, image)) return std::nullopt;
        animation.frames.push_back({std::move(image), strip->draft->frames[frame].frame.duration});
    }
    return animation;
}

std::optional<Image> lay_side_by_side(SpriteFile& file, const ArtOptions& options) {
    std::optional<ClipPainter> painter = ClipPainter::open(file, options);
    if (!painter) return std::nullopt;
    const std::vector<ClipPainter::Strip> strips = painter->all();
    if (strips.empty()) return std::nullopt;
    std::int64_t width = 0, height = 0;
    for (const ClipPainter::Strip& strip : strips) {
        width = std::max(width, cell_of(strip).width * std::ssize(strip.draft->frames));
        height += cell_of(strip).height;
    }
    if (const auto refusal = size_refusal(width, height))
        return file.refuse(
            fmt::format("there is no room for a contact sheet: {}; name a clip or a direction", *refusal));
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

Result<Animation> render_animation(const std::filesystem::path& path, const ArtOptions& options) {
    return with_sprite_file<Animation>(path, options.destination,
                                       [&](SpriteFile& file) { return animate(file, options); });
}

Result<Image> render_contact_sheet(const std::filesystem::path& path, const ArtOptions& options) {
    return with_sprite_file<Image>(path, options.destination,
                                   [&](SpriteFile& file) { return lay_side_by_side(file, options); });
}

}  // namespace bestiary
