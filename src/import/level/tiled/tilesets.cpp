#include "import/level/tiled/tilesets.h"

#include <algorithm>
#include <cstdlib>

#include <fmt/core.h>

#include "core/limits.h"
#include "import/level/tiled/project.h"
#include "import/level/tiled/properties.h"
#include "import/level/tiled/shapes.h"
#include "import/level/tiled/staggered_grid.h"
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

std::uint32_t id_in(const std::string& key) {
    return static_cast<std::uint32_t>(std::strtol(key.c_str(), nullptr, 10));
}

TileFlips flips_in(std::uint32_t gid, bool is_hexagonal) {
    TileFlips flips{(gid & gid_flip_x) != 0, (gid & gid_flip_y) != 0, (gid & gid_flip_diagonal) != 0};
    if (is_hexagonal)
        flips.rotation =
            Angle::degrees((std::exchange(flips.diagonal, false) ? 60 : 0) + ((gid & gid_turn_120) != 0 ? 120 : 0));
    return flips;
}

}  // namespace

Box Tilesets::Tile::fitted_to(Box box) const {
    double across = box.width.to_double() / size.width, down = box.height.to_double() / size.height;
    if (keeps_aspect_ratio) across = down = std::min(across, down);
    Vec2 middle = box.centre() + Vec2{to_pixels(offset.x * across), to_pixels(offset.y * down)};
    Vec2 fitted{to_pixels((size.width + 2 * margin.width) * across),
                to_pixels((size.height + 2 * margin.height) * down)};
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

// Before Tiled 1.2, a JSON tileset had the properties of its tiles, and their types, in two objects of their own.
void Tilesets::add_old_properties(Set& set) {
    for (const auto& [all, own] : {std::pair("tileproperties", "properties"), {"tilepropertytypes", "propertytypes"}}) {
        const JsonValue* by_id = set.root->find(all);
        if (by_id == nullptr) continue;
        for (const JsonValue& values : by_id->children) {
            const std::uint32_t id = id_in(values.key);
            const auto [whole, is_new] =
                set.old_entries.try_emplace(id, JsonValue{JsonValue::Type::object, values.line});
            if (is_new && set.entry(id) != nullptr) whole->second = *set.entry(id);
            whole->second.children.emplace_back(values).key = own;
            set.entries[id] = &whole->second;
        }
    }
}

void Tilesets::load(Set& set) {
    if (set.root == nullptr) {
        std::optional<JsonValue> own = job_.document(set.file, "tileset", set.line);
        set.is_loaded = !own;
        if (!own) return;
        set.root = &(set.own = std::move(*own));
    }
    set.is_loaded = job_.within(set.file, [&] {
        (*set.root)["tilewidth"].whole(0, limits::image_side);  // This throws unless the file is a tileset.
        if (const JsonValue* tiles = set.root->find("tiles")) {
            // Before Tiled 1.2, "tiles" was an object whose keys were the ids.
            const bool is_old = tiles->type == JsonValue::Type::object;
            for (const JsonValue& tile : tiles->children)
                set.entries[is_old ? id_in(tile.key) : tile["id"].whole(0, gid_number)] = &tile;
        }
        add_old_properties(set);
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
    const TileFlips mirrored = flips_in(flips, level_.stagger && level_.stagger->is_hexagonal);
    Tile tile{.keeps_aspect_ratio = root.text_or_empty("fillmode") == "preserve-aspect-fit",
              .is_diagonal = mirrored.diagonal,
              .alignment = alignment_of(root.text_or_empty("objectalignment")),
              .entry = entry,
              .file = set.file};
    if (const JsonValue* offset = root.find("tileoffset")) {
        tile.offset = {offset->whole_or("x", 0, -limits::image_side, limits::image_side),
                       offset->whole_or("y", 0, -limits::image_side, limits::image_side)};
    }
    Labels labels;
    std::vector<MapField> fields;
    if (entry != nullptr) {
        fields = job_.project().defaults_of(class_of(*entry), "tile", entry->line);
        add_tiled_fields(*entry, job_, fields);
        labels = labels_of(class_of(*entry), fields);
        const JsonValue* shapes = entry->find("objectgroup");
        const auto is_area = [](const JsonValue& shape) { return !shape.flag_or("point", false); };
        labels.has_shapes = shapes != nullptr && std::ranges::any_of(shapes->list_or_empty("objects"), is_area);
    }
    tile.tile_art = job_.add_tile_art(
        level_, {.labels = std::move(labels), .flips = mirrored, .fields = std::move(fields)}, root.line);
    if (level_.tile_arts[tile.tile_art].labels.has_shapes) set_size(set, id, tile, stated_size(root, *entry));
    return tile;
}

// Works out all that depends on the size of a tile's picture: where it is drawn, and where its collision shapes are.
void Tilesets::set_size(const Set& set, std::uint32_t id, Tile& tile, Size picture_size) {
    if (std::exchange(tile.size, picture_size) == picture_size) return;
    MapTile& made = level_.tile_arts[tile.tile_art];
    const Size size = set.root->text_or_empty("tilerendersize") == "grid" ? cell_ : tile.size;
    const int left = level_.projection.is_isometric() ? -cell_.width / 2 : 0;
    const int bottom = level_.stagger ? level_.stagger->cell.height : cell_.height;
    if (made.flips.rotation != Angle{}) tile.margin = margin_for_turning(tile.size);
    made.tile_art.box = tile.fitted_to({left, bottom - size.height, size.width, size.height});
    if (!made.labels.has_shapes) return;
    made.size = {tile.size.width + 2 * tile.margin.width, tile.size.height + 2 * tile.margin.height};
    made.shapes = read_tile_shapes(*set.entry(id), *set.root, tile.size, job_);
    for (TileShape& shape : made.shapes) {
        for (Vec2& point : shape.points) point += Vec2{tile.margin.width, tile.margin.height};
    }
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
        Image& shown = made.pictures.frames->emplace_back(
            flipped(image, made.flips.horizontal, made.flips.vertical, made.flips.diagonal));
        if (made.flips.rotation != Angle{}) {
            const Size margin = margin_for_turning({shown.width, shown.height});
            const Rect whole{0, 0, shown.width + 2 * margin.width, shown.height + 2 * margin.height};
            if (const auto why = image_size_error(whole.width, whole.height)) reject_at(set.root->line, "{}", *why);
            job_.count_pixels(area_of(whole), set.root->line);
            shown = turned_picture(shown, made.flips.rotation);
        }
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
    const std::uint32_t number = gid & gid_number, flips = gid & ~gid_number;
    const auto after = gid_table.upper_bound(number);
    if (after == gid_table.begin()) reject_at(line, "the tile {} is in no tileset", number);
    const std::uint32_t id = number - std::prev(after)->first;
    Set& set = *std::prev(after)->second;
    if (!set.is_loaded) load(set);
    if (set.root == nullptr) return nullptr;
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
