#include "import/aseprite/paint.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "core/limits.h"
#include "import/import_job.h"
#include "import/pixels.h"

namespace bestiary::importers::aseprite {
namespace {

constexpr std::int64_t max_painted_pixels = std::int64_t{1} << 30;

// Returns the part of the canvas that a cel covers.
Rect cel_area(const Document& document, const Cel& cel) {
    const Drawing& drawing = document.drawings[cel.drawing];
    const Size unit = drawing.tiles ? document.tilesets[*document.layers[cel.layer].tileset].tile : Size{1, 1};
    return overlap({cel.position.x, cel.position.y, drawing.size.width * unit.width, drawing.size.height * unit.height},
                   {0, 0, document.size.width, document.size.height});
}

// Converts a cel's pixels or tiles to RGBA, one row at a time.
class CelReader {
public:
    CelReader(const Document& document, const DocumentFrame& frame, const Cel& cel)
        : document_(document),
          cel_(cel),
          layer_(document.layers[cel.layer]),
          drawing_(document.drawings[cel.drawing]),
          palette_(document.palettes[frame.palette]),
          area_(cel_area(document, cel)),
          row_(area_.width) {}

    Rect area() const { return area_; }

    // Returns the part of the canvas row `y` that lies in `area()`.
    std::span<const Color> row(int y) {
        const Point start{area_.x - cel_.position.x, y - cel_.position.y};
        if (drawing_.tiles) {
            for (int x = 0; x < area_.width; ++x) row_[x] = tiled_color(start.x + x, start.y);
        } else {
            const std::size_t first = static_cast<std::size_t>(start.y) * drawing_.size.width + start.x;
            for (int x = 0; x < area_.width; ++x) row_[x] = color_at(drawing_.data, first + x);
        }
        return row_;
    }

private:
    Color color_at(const std::vector<std::uint8_t>& pixels, std::size_t index) const {
        const std::uint8_t* bytes = &pixels[index * static_cast<std::size_t>(document_.mode)];
        if (document_.mode == ColorMode::rgba) return {bytes[0], bytes[1], bytes[2], bytes[3]};
        if (document_.mode == ColorMode::grey) return {bytes[0], bytes[0], bytes[0], bytes[1]};
        return bytes[0] == document_.clear_index && !layer_.background ? Color{} : palette_[bytes[0]];
    }

    Color tiled_color(int x, int y) const {
        const Tileset& tileset = document_.tilesets[*layer_.tileset];
        const TileBits& bits = *drawing_.tiles;
        const auto [width, height] = tileset.tile;
        const std::size_t cell = static_cast<std::size_t>(y / height) * drawing_.size.width + x / width;
        std::uint32_t tile = 0;
        for (int i = 0; i < bits.bytes; ++i) tile |= std::uint32_t{drawing_.data[cell * bits.bytes + i]} << 8 * i;
        const std::size_t id = tile & bits.id;
        if (id >= static_cast<std::size_t>(tileset.count) || (id == 0 && tileset.zero_is_empty)) return {};

        x = (tile & bits.flip_x) != 0 ? width - 1 - x % width : x % width;
        y = (tile & bits.flip_y) != 0 ? height - 1 - y % height : y % height;
        if ((tile & bits.flip_diagonal) != 0) std::swap(x, y);
        return x < width && y < height ? color_at(tileset.pixels, (id * height + y) * width + x) : Color{};
    }

    const Document& document_;
    const Cel& cel_;
    const Layer& layer_;
    const Drawing& drawing_;
    const Palette& palette_;
    Rect area_;
    std::vector<Color> row_;
};

// Something to blend: a cel, or if `cel` is null, a group that is flattened separately.
struct Item {
    int layer = 0;
    const Cel* cel = nullptr;
};

// Collects the cels of one frame under their groups, and blends them from the bottom up.
class Painter {
public:
    Painter(const Document& document, const DocumentFrame& frame) : document_(document), frame_(frame) {}

    // Lists the cel under its group, and each newly used group under its own parent. Unless groups are blended
    // separately, every cel is listed under -1, the whole frame.
    void add(const Cel& cel) {
        Item item{cel.layer, &cel};
        while (true) {
            const int holder = document_.groups_blend ? document_.layers[item.layer].parent : -1;
            std::vector<Item>& items = items_by_holder_[holder];
            items.push_back(item);
            if (holder < 0 || items.size() > 1) return;
            item = {holder};
        }
    }

    // Blends the contents of the group whose layer index is `holder`, or of the whole frame if that is -1.
    Image flatten(int holder) {
        std::vector<Item>& items = items_by_holder_[holder];
        std::ranges::stable_sort(items, {}, [&](const Item& item) { return order_of(item); });
        Image canvas(document_.size);
        for (const Item& item : items) {
            const Layer& layer = document_.layers[item.layer];
            // A greyscale image has no hue or saturation, so those modes act as the normal mode.
            const Blend mode =
                document_.mode == ColorMode::grey && mixes_channels(layer.blend) ? Blend::normal : layer.blend;
            if (item.cel == nullptr) {
                blend_row(canvas.pixels.data(), flatten(item.layer).pixels, mode, layer.opacity);
                continue;
            }
            CelReader reader(document_, frame_, *item.cel);
            const Rect area = reader.area();
            for (int y = area.y; y < area.y + area.height; ++y) {
                blend_row(&canvas.at(area.x, y), reader.row(y), mode, scale(item.cel->opacity, layer.opacity));
            }
        }
        return canvas;
    }

private:
    // A z-index moves a cel past that many layers, but never under the background.
    std::tuple<bool, int, int> order_of(const Item& item) const {
        const Layer& layer = document_.layers[item.layer];
        const int z_index = item.cel == nullptr ? 0 : item.cel->z_index;
        return {!layer.background, (document_.groups_blend ? layer.position : item.layer) + z_index, z_index};
    }

    const Document& document_;
    const DocumentFrame& frame_;
    std::map<int, std::vector<Item>> items_by_holder_;
};

}  // namespace

Rect drawn_area(const Document& document, const DocumentFrame& frame, const Cel& cel) {
    CelReader reader(document, frame, cel);
    const Rect area = reader.area();
    Rect drawn;
    for (int y = area.y; y < area.y + area.height; ++y) {
        const std::span<const Color> row = reader.row(y);
        int left = 0;
        int right = area.width;
        while (left < right && row[left].a == 0) ++left;
        while (left < right && row[right - 1].a == 0) --right;
        drawn = union_of(drawn, {area.x + left, y, right - left, 1});
    }
    return drawn;
}

Image paint(const Document& document, int frame, const std::function<bool(int layer)>& wanted) {
    Painter painter(document, document.frames[frame]);
    for (const Cel& cel : document.frames[frame].cels) {
        if (wanted(cel.layer)) painter.add(cel);
    }
    return painter.flatten(-1);
}

void check_painting_cost(const Document& document) {
    const std::int64_t canvas = std::int64_t{document.size.width} * document.size.height;
    std::int64_t pixels = 0;
    for (const DocumentFrame& frame : document.frames) {
        std::set<int> groups;
        for (const Cel& cel : frame.cels) {
            pixels += area_of(cel_area(document, cel));
            if (!document.groups_blend) continue;
            const Layer& layer = document.layers[cel.layer];
            if ((layer.depth + 1) * canvas * 4 > limits::decoded_bytes) {
                reject("the groups round the layer \"{}\" pass the limit of 1 GiB of pixels", layer.name);
            }
            for (int group = layer.parent; group >= 0 && groups.insert(group).second;)
                group = document.layers[group].parent;
        }
        pixels += canvas * std::ssize(groups);
    }
    if (pixels > max_painted_pixels) {
        reject("drawing all its layers on all its frames passes the limit of {} pixels", max_painted_pixels);
    }
}

}  // namespace bestiary::importers::aseprite
