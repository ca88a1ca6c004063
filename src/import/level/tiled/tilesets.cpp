#include "import/level/tiled/tilesets.h"

#include <algorithm>
#include <cstdlib>

#include <fmt/core.h>

#include "core/limits.h"
#include "import/level/tiled/properties.h"
#include "import/level/tiled/shapes.h"
#include "import/level/tiled/xml.h"
#include "import/pixels.h"

namespace bestiary::importers {

namespace {

std::optional<Vec2> alignment_of(const std::string& name) {
    if (name.empty() || name == "unspecified") return std::nullopt;
    const auto share = [&](const char* none, const char* all) {
        return name.find(none) != std::string::npos ? Fixed(0) : name.find(all) != std::string::npos ? Fixed(1) : 0.5;
    };
    return Vec2{share("left", "right"), share("top", "bottom")};
}

// Returns the size of a tile's picture as its tileset states it, so that a hidden layer needs no image.
Size stated_size(const JsonValue& tileset, const JsonValue& tile) {
    const auto side = [&](const char* own, const char* of_image, const char* of_tileset) {
        const int usual = tileset.whole_or(of_tileset, 0, 0, limits::image_side);
        const int whole_image = tile.whole_or(of_image, usual, 0, limits::image_side);
        return std::max(tile.whole_or(own, whole_image, 0, limits::image_side), 1);
    };
    return {side("width", "imagewidth", "tilewidth"), side("height", "imageheight", "tileheight")};
}

}  // namespace

Box Tilesets::Tile::fitted_to(Box box) const {
    double across = box.width.to_double() / size.width, down = box.height.to_double() / size.height;
    if (keeps_aspect_ratio) across = down = std::min(across, down);
    Vec2 middle = box.centre() + Vec2{to_pixels(offset.x * across), to_pixels(offset.y * down)};
    Vec2 fitted{to_pixels(size.width * across), to_pixels(size.height * down)};
    if (is_diagonal) {
        // A diagonal flip keeps the tile's bottom left corner in the same position.
        middle = middle + Vec2{1, 1} * ((box.height - box.width) / 2);
        std::swap(fitted.x, fitted.y);
    }
    return {middle.x - fitted.x / 2, middle.y - fitted.y / 2, fitted.x, fitted.y};
}

void Tilesets::add(const JsonValue& entry, GidTable& gid_table) {
    const auto first = static_cast<std::uint32_t>(entry["firstgid"].whole(1, gid_number));
    const JsonValue* source = entry.find("source");
    const std::string path = source != nullptr ? job_.path_of(source->text()) : "";
    if (source == nullptr || !by_path_.contains(path)) {
        by_path_[path] = &sets_.emplace_back(source != nullptr ? Set{path, entry.line}
                                                               : Set{job_.file(), entry.line, false, &entry});
    }
    gid_table[first] = by_path_[path];
}

void Tilesets::load(Set& set) {
    if (set.root == nullptr) {
        set.own = job_.document(set.file, "tileset", set.line);
        set.root = &set.own;
    }
    set.is_loaded = job_.within(set.file, [&] {
        (*set.root)["tilewidth"].whole(0, limits::image_side);  // This throws unless the file is a tileset.
        if (const JsonValue* old = set.root->find("tileproperties"))
            job_.warn(old->line, R"("tileproperties" is not read; save it again in Tiled 1.2 or later)");
        const JsonValue* tiles = set.root->find("tiles");
        if (tiles == nullptr) return true;
        for (const JsonValue& tile : tiles->children) {
            // Before Tiled 1.2, "tiles" was an object whose keys were the ids.
            const long id = tiles->type == JsonValue::Type::object ? std::strtol(tile.key.c_str(), nullptr, 10)
                                                                   : tile["id"].whole(0, gid_number);
            set.entries[static_cast<std::uint32_t>(id)] = &tile;
        }
        return true;
    });
}

const Image& tiled_image(const JsonValue& holder, MapJob& job) {
    const JsonValue &source = holder["image"], *key = holder.find("transparentcolor");
    return job.image(source.text().starts_with(embedded_image) ? source.text() : job.path_of(source.text()),
                     source.line, key != nullptr ? std::optional(to_color(*key)) : std::nullopt);
}

std::optional<Image> Tilesets::picture(const Set& set, std::uint32_t id) {
    const JsonValue &root = *set.root, *entry = set.entry(id);
    const auto length = [](const JsonValue& table, const char* name, int otherwise) {
        return table.whole_or(name, otherwise, 0, limits::image_side);
    };
    if (entry != nullptr && !entry->text_or_empty("image").empty()) {
        const Image& image = tiled_image(*entry, job_);
        const Rect part = overlap({length(*entry, "x", 0), length(*entry, "y", 0), length(*entry, "width", image.width),
                                   length(*entry, "height", image.height)},
                                  bounds_of(image));
        return is_empty(part) ? std::nullopt : std::optional(cropped(image, part));
    }
    if (root.text_or_empty("image").empty()) return std::nullopt;
    const Image& sheet = tiled_image(root, job_);
    const Size size{root["tilewidth"].whole(1, limits::image_side), root["tileheight"].whole(1, limits::image_side)};
    const int margin = length(root, "margin", 0), spacing = length(root, "spacing", 0);
    const SheetGrid grid({sheet.width, sheet.height}, size, {margin, margin}, {spacing, spacing});
    if (const int stated = length(root, "columns", 0); stated != 0 && stated != grid.columns) {
        job_.warn(root.line,
                  fmt::format("this tileset had {} columns, and its image now has {}; let Tiled adjust the map", stated,
                              grid.columns));
    }
    const auto index = static_cast<int>(id);
    return index < grid.columns * grid.rows ? std::optional(cropped(sheet, grid.area(index))) : std::nullopt;
}

Tilesets::Tile Tilesets::describe(Set& set, std::uint32_t id, std::uint32_t flips) {
    const JsonValue &root = *set.root, *entry = set.entry(id);
    Tile tile{.keeps_aspect_ratio = root.text_or_empty("fillmode") == "preserve-aspect-fit",
              .is_diagonal = (flips & gid_flip_diagonal) != 0,
              .alignment = alignment_of(root.text_or_empty("objectalignment"))};
    if (const JsonValue* offset = root.find("tileoffset")) {
        tile.offset = {offset->whole_or("x", 0, -limits::image_side, limits::image_side),
                       offset->whole_or("y", 0, -limits::image_side, limits::image_side)};
    }
    Labels labels;
    if (entry != nullptr) {
        add_tiled_fields(*entry, job_, tile.fields);
        labels = labels_of(class_of(*entry), tile.fields);
        const JsonValue* shapes = entry->find("objectgroup");
        const auto is_area = [](const JsonValue& shape) { return !shape.flag_or("point", false); };
        labels.has_shapes = shapes != nullptr && std::ranges::any_of(shapes->list_or_empty("objects"), is_area);
    }
    const TileFlips mirrored{(flips & gid_flip_x) != 0, (flips & gid_flip_y) != 0, tile.is_diagonal};
    tile.tile_art =
        job_.add_tile_art(level_, {.labels = std::move(labels), .flips = mirrored, .fields = tile.fields}, root.line);
    if (level_.tile_arts[tile.tile_art].labels.has_shapes) set_size(set, id, tile, stated_size(root, *entry));
    return tile;
}

// Works out all that depends on the size of a tile's picture: where it is drawn, and where its collision shapes are.
void Tilesets::set_size(const Set& set, std::uint32_t id, Tile& tile, Size picture_size) {
    if (std::exchange(tile.size, picture_size) == picture_size) return;
    MapTile& made = level_.tile_arts[tile.tile_art];
    const Size size = set.root->text_or_empty("tilerendersize") == "grid" ? cell_ : tile.size;
    const int left = level_.projection.is_isometric() ? -cell_.width / 2 : 0;
    made.tile_art.box = tile.fitted_to({left, cell_.height - size.height, size.width, size.height});
    if (!made.labels.has_shapes) return;
    made.size = tile.size;
    made.shapes = read_tile_shapes(*set.entry(id), *set.root, tile.size, job_);
}

// Loads a tile's picture, or the frames of its animation. Returns false if the tileset has no such tile.
bool Tilesets::draw(Set& set, std::uint32_t id, Tile& tile) {
    const std::optional<Image> own = picture(set, id);
    if (!own) return false;
    tile.is_drawn = true;
    set_size(set, id, tile, {own->width, own->height});
    MapTile& made = level_.tile_arts[tile.tile_art];
    const auto add_frame = [&](const Image& image, int ms) {
        job_.count_pixels(std::ssize(image.pixels) + 16, set.root->line);
        const Image& shown = made.pictures.frames->emplace_back(
            flipped(image, made.flips.horizontal, made.flips.vertical, made.flips.diagonal));
        made.tile_art.frames.push_back({.size = {shown.width, shown.height}, .duration = Time::ms(ms)});
    };
    if (const JsonValue* entry = set.entry(id)) {
        for (const JsonValue& frame : entry->list_or_empty("animation")) {
            const std::optional<Image> image = picture(set, frame["tileid"].whole(0, gid_number));
            if (!image) reject_at(frame.line, "this frame is of a tile that the tileset does not have");
            add_frame(*image, frame["duration"].whole(0, INT32_MAX / Time::ms(1).raw));
        }
    }
    if (made.pictures.frames->empty()) add_frame(*own, 0);
    return true;
}

const Tilesets::Tile* Tilesets::find(const GidTable& gid_table, std::uint32_t gid, bool drawn, int line) {
    const std::uint32_t number = gid & gid_number, flips = gid & (gid_flip_x | gid_flip_y | gid_flip_diagonal);
    const auto after = gid_table.upper_bound(number);
    if (after == gid_table.begin()) reject_at(line, "the tile {} is in no tileset", number);
    const std::uint32_t id = number - std::prev(after)->first;
    Set& set = *std::prev(after)->second;
    if (!set.is_loaded) load(set);
    const auto [entry, is_new] = set.tiles.try_emplace(id | flips);
    std::optional<Tile>& tile = entry->second;
    if (is_new) tile = job_.within(set.file, [&] { return describe(set, id, flips); });
    if (tile && drawn && !tile->is_drawn && !job_.within(set.file, [&] { return draw(set, id, *tile); })) {
        job_.warn(line, fmt::format(R"(the tileset "{:.60}" has no tile {}, so nothing is drawn for it)",
                                    set.root->text_or_empty("name"), id));
        tile.reset();
    }
    return tile ? &*tile : nullptr;
}

}  // namespace bestiary::importers
