#include "import/level/entity_tile.h"

#include <cmath>

#include "core/limits.h"
#include "import/level/map_job.h"

namespace bestiary::importers {
namespace {

// A repeated tile becomes one picture of the entity's size. If that would have more pixels, it is stretched instead.
constexpr std::int64_t max_repeated_pixels = std::int64_t{2048} * 2048;

// Returns which column of a tile is shown in the column `at` of an entity, or the same for rows. The borders `before`
// and `after` stay at the two ends, and the middle repeats between them.
int sliced(int at, int length, int tile_length, int before, int after) {
    before = std::min(before, tile_length - 1);
    after = std::min(after, tile_length - 1 - before);
    if (at < before) return at;
    if (at >= length - after) return tile_length - (length - at);
    return before + (at - before) % (tile_length - before - after);
}

// `borders` are the top, right, bottom and left ones. Any that are missing are 0.
Image repeated_within_borders(const Image& tile, Size size, const std::vector<JsonValue>& borders) {
    const auto border = [&](std::size_t side) {
        return side < borders.size() ? static_cast<int>(std::clamp<double>(borders[side].value, 0, limits::image_side))
                                     : 0;
    };
    const int top = border(0), right = border(1), bottom = border(2), left = border(3);
    Image image(size);
    for (int y = 0; y < size.height; ++y) {
        const int row = sliced(y, size.height, tile.height, top, bottom);
        for (int x = 0; x < size.width; ++x)
            image.at(x, y) = tile.at(sliced(x, size.width, tile.width, left, right), row);
    }
    return image;
}

}  // namespace

FittedTile fit_entity_tile(Image tile, const JsonValue& def, Vec2 size, Vec2 pivot) {
    const std::string mode = def.text_or_empty("tileRenderMode");
    const double across = size.x.to_double() / tile.width, down = size.y.to_double() / tile.height;
    const auto at_pivot = [&](double width, double height) {
        return Box{(size.x - to_pixels(width)) * pivot.x, (size.y - to_pixels(height)) * pivot.y, to_pixels(width),
                   to_pixels(height)};
    };
    // Returns the part of the tile around its pivot that fits in the entity at this scale.
    const auto part_at_scale = [&](double scale) {
        const auto kept = [&](Fixed room, int length) {
            return static_cast<int>(std::lround(std::clamp<double>(room.to_double() / scale, 1, length)));
        };
        const int width = kept(size.x, tile.width), height = kept(size.y, tile.height);
        return cropped(tile, {(pivot.x * (tile.width - width)).floor(), (pivot.y * (tile.height - height)).floor(),
                              width, height});
    };
    const Box whole{0, 0, size.x, size.y};
    if (mode == "FitInside") {
        const Box box = at_pivot(tile.width * std::min(across, down), tile.height * std::min(across, down));
        return {std::move(tile), box};
    }
    if (mode == "Cover") return {part_at_scale(std::max(across, down)), whole};
    // Before LDtk 1.0, the first of these was named "Crop".
    if (mode == "FullSizeCropped" || mode == "Crop" || mode == "FullSizeUncropped") {
        if (mode != "FullSizeUncropped") tile = part_at_scale(1);
        const Box box = at_pivot(tile.width, tile.height);
        return {std::move(tile), box};
    }
    const Size pixels{size.x.floor(), size.y.floor()};
    const bool can_repeat = !image_size_error(pixels.width, pixels.height) &&
                            std::int64_t{pixels.width} * pixels.height <= max_repeated_pixels;
    if (can_repeat && mode == "Repeat") return {repeated_within_borders(tile, pixels, {}), whole};
    if (can_repeat && mode == "NineSlice")
        return {repeated_within_borders(tile, pixels, def.list_or_empty("nineSliceBorders")), whole};
    return {std::move(tile), whole};
}

}  // namespace bestiary::importers
