// Imports the levels of a project from the LDtk level editor.
#include "import/level/map_job.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include <fmt/core.h>

#include "core/limits.h"
#include "core/text.h"
#include "import/level/entity_tile.h"
#include "import/level/level_formats.h"
#include "import/pixels.h"

namespace bestiary::importers {
namespace {

int uid_in(const JsonValue& table, const char* name) { return table[name].whole(INT32_MIN, INT32_MAX); }

double item_of(const JsonValue& list, std::size_t index) {
    if (index >= list.list().size()) list.fail(fmt::format("a list of {} numbers", index + 1));
    return list.list()[index].number();
}

Vec2 pair_of(const JsonValue& list) { return {to_pixels(item_of(list, 0)), to_pixels(item_of(list, 1))}; }

// An index of the project's "defs": the definitions of layers, entities and tilesets, to which levels refer by uid.
class LdtkDefinitions {
public:
    explicit LdtkDefinitions(const JsonValue& defs) {
        for (const JsonValue& layer : defs.list_or_empty("layers")) layers_[uid_in(layer, "uid")] = &layer;
        for (const JsonValue& entity : defs.list_or_empty("entities")) {
            entities_[uid_in(entity, "uid")] = &entity;
            for (const JsonValue& field : entity.list_or_empty("fieldDefs")) {
                if (field.text_or_empty("editorDisplayMode") == "PointPathLoop") loops_.insert(uid_in(field, "uid"));
            }
        }
        for (const JsonValue& tileset : defs.list_or_empty("tilesets")) {
            const int uid = uid_in(tileset, "uid");
            tilesets_[uid] = &tileset;
            for (const JsonValue& tag : tileset.list_or_empty("enumTags")) {
                for (const JsonValue& id : tag.list_or_empty("tileIds"))
                    tags_[{uid, id.whole(0, INT32_MAX)}].push_back(tag["enumValueId"].text());
            }
            for (const JsonValue& data : tileset.list_or_empty("customData"))
                custom_data_[{uid, data.whole_or("tileId", -1, INT32_MIN, INT32_MAX)}] = &data;
        }
    }

    const JsonValue& layer(const JsonValue& uid) const { return find(layers_, uid); }
    const JsonValue& tileset(const JsonValue& uid) const { return find(tilesets_, uid); }

    // Returns null if the project has no such tileset, as after one has been deleted.
    const JsonValue* tileset_or_null(int uid) const { return tilesets_.contains(uid) ? tilesets_.at(uid) : nullptr; }
    // Returns an entity's definition, or an empty one if the project has none.
    const JsonValue& entity(const JsonValue& instance) const {
        const auto found = entities_.find(def_uid_of(instance));
        return found != entities_.end() ? *found->second : no_definition_;
    }
    // Whether LDtk draws this field's points as a path that returns to its entity.
    bool is_loop(const JsonValue& field) const { return loops_.contains(def_uid_of(field)); }

    Labels tags(int tileset, int tile) const {
        const auto found = tags_.find({tileset, tile});
        return found == tags_.end() ? Labels{} : Labels{.all = found->second};
    }

    // Returns the lines of a tile's custom data that have the form `name = value`.
    std::vector<MapField> fields(int tileset, int tile) const {
        constexpr std::size_t max_lines = 256;
        const auto found = custom_data_.find({tileset, tile});
        if (found == custom_data_.end()) return {};
        std::vector<MapField> lines;
        const std::string data = found->second->text_or_empty("data");
        for (std::string_view rest = data; !rest.empty() && lines.size() < max_lines;) {
            std::string_view value = take_until(rest, "\r\n");
            std::string name(take_until(value, "="));
            std::erase_if(name, [](char letter) { return letter == ' ' || letter == '\t'; });
            value.remove_prefix(std::min(value.find_first_not_of(" \t"), value.size()));
            if (name.empty() || value.empty()) continue;
            lines.push_back({{.type = Node::Type::text,
                              .key = name,
                              .place = {"", found->second->line},
                              .text = std::string(value)}});
        }
        return lines;
    }

private:
    static int def_uid_of(const JsonValue& instance) { return instance.whole_or("defUid", -1, INT32_MIN, INT32_MAX); }

    static const JsonValue& find(const std::map<int, const JsonValue*>& all, const JsonValue& uid) {
        const auto found = all.find(uid.whole(INT32_MIN, INT32_MAX));
        if (found == all.end()) uid.fail(R"(the "uid" of one of the project's "defs")");
        return *found->second;
    }

    std::map<int, const JsonValue*> layers_;
    std::map<int, const JsonValue*> tilesets_;
    std::map<int, const JsonValue*> entities_;
    std::map<std::pair<int, int>, const JsonValue*> custom_data_;  // By tileset and tile.
    const JsonValue no_definition_{.type = JsonValue::Type::object};
    std::set<int> loops_;
    std::map<std::pair<int, int>, std::vector<std::string>> tags_;
};

// An entity's position and size along one axis, in its layer's pixels.
struct EntitySpan {
    Fixed pivot_at;
    Fixed pivot;  // The pivot as a fraction of the length, from 0 to 1.
    Fixed length;
    bool is_resizable = false;

    // Returns how far the entity must move along this axis to reach a path's point in the row or column `cell`. LDtk
    // draws a path from the cell of the entity's pivot, or from its centre if it is resizable. A point in line with
    // either gives 0, which keeps the route straight.
    Fixed distance_to(double cell, int cell_size) const {
        const double own_cell = std::floor((pivot_at.to_double() - (pivot == 1 ? 1 : 0)) / cell_size);
        if (!is_resizable || cell == own_cell) return to_pixels((cell - own_cell) * cell_size);
        const Fixed from_middle = to_pixels((cell + 0.5) * cell_size) - (pivot_at - length * pivot + length / 2);
        return abs(from_middle) * 2 <= cell_size ? Fixed(0) : from_middle;
    }
};

// A tile as a layer uses it: its tileset, its corner there, its flips, and whether the layer is visible.
using TileUse = std::tuple<const JsonValue*, int, int, int, bool>;
// An entity's definition, its tile's tileset and area, its size and its pivot.
using EntityLook = std::tuple<const JsonValue*, const JsonValue*, std::array<int, 4>, std::array<Fixed, 4>>;

// What all the tiles of one layer have in common.
struct LayerTiles {
    const JsonValue& tileset;
    int size = 0;
    double pivot_x = 0;
    double pivot_y = 0;
};

// The tiles that have been cut so far, which all the levels of a project share.
struct CutTiles {
    std::map<TileUse, MapTile> of_layers;
    // The box of each tile's art is measured from the entity's top left corner. Art that is missing has no frames.
    std::map<EntityLook, MapTile> of_entities;
    std::set<const JsonValue*> unreadable;  // The tilesets whose images could not be read for an entity.
};

// Converts one LDtk level to a `SourceLevel`.
class LdtkLevel {
public:
    LdtkLevel(const LdtkDefinitions& defs, CutTiles& cut, MapJob& job) : defs_(defs), cut_(cut), job_(job) {}

    SourceLevel read(const JsonValue& source) {
        level_.format = "ldtk";
        level_.file = job_.file();
        const Size size{source["pxWid"].whole(1, INT32_MAX), source["pxHei"].whole(1, INT32_MAX)};
        check_level_size(size.width, size.height, source.line);
        level_.projection.ground = size;
        level_.canvas = {0, 0, size.width, size.height};
        if (const JsonValue* color = source.find("__bgColor")) level_.background = to_color(*color);
        for (const JsonValue& field : source.list_or_empty("fieldInstances")) add_field(field, {}, level_.fields);
        add_background(source);
        const std::vector<JsonValue>& layers = source["layerInstances"].list();
        // LDtk lists the top layer first.
        std::for_each(layers.rbegin(), layers.rend(), [&](const JsonValue& layer) { add_layer(layer); });
        level_.tile = int_grid_cell_size_ != 0 ? int_grid_cell_size_ : any_cell_size_ != 0 ? any_cell_size_ : 16;
        return std::move(level_);
    }

private:
    // Resolves a path. LDtk's paths are relative to the project's folder, even in a level that has its own file.
    std::string from_project(const std::string& path) {
        return job_.within("", [&] { return job_.path_of(path); });
    }

    void add_background(const JsonValue& source) {
        const JsonValue *path = source.find("bgRelPath"), *placing = source.find("__bgPos");
        if (path == nullptr || placing == nullptr) return;
        const Image& image = job_.image(from_project(path->text()), path->line);
        MapLayer& layer = level_.layers.emplace_back(
            MapLayer{.type = MapLayer::Type::background, .name = "background", .line = path->line});
        const auto crop = [&](std::size_t index) {
            return (to_pixels(item_of((*placing)["cropRect"], index)) + 0.5).floor();
        };
        layer.layer.repeats_x = layer.layer.repeats_y = source.text_or_empty("bgPos") == "Repeat";
        const Rect part =
            layer.layer.repeats_x ? bounds_of(image) : overlap({crop(0), crop(1), crop(2), crop(3)}, bounds_of(image));
        if (is_empty(part)) return;
        const Vec2 at = pair_of((*placing)["topLeftPx"]);
        const JsonValue& scale = (*placing)["scale"];
        const Box box{at.x, at.y, to_pixels(part.width * item_of(scale, 0)),
                      to_pixels(part.height * item_of(scale, 1))};
        job_.add_image(level_, layer.layer, cropped(image, part), box, path->line);
    }

    void read_parallax(const JsonValue& def, SceneryLayer& layer) const {
        layer.parallax = pixels_in(def, "parallaxFactorX", "parallaxFactorY");
        if (def.flag_or("parallaxScaling", true)) {
            layer.scale = std::clamp<Fixed>(Fixed(1) - layer.parallax.x, 0.0625, 16);
        } else {
            layer.rests_at = Vec2{level_.canvas.width, level_.canvas.height} * 0.5;
        }
    }

    void add_layer(const JsonValue& source) {
        check_layer_count(level_, source.line);
        const JsonValue& def = defs_.layer(source["layerDefUid"]);
        const int cell_size = source["__gridSize"].whole(1, limits::image_side);
        MapLayer made{
            .name = source["__identifier"].text(), .visible = source.flag_or("visible", true), .line = source.line};
        made.layer.cell = {cell_size, cell_size};
        made.layer.tint.a = to_alpha(source.number_or("__opacity", 1));
        made.layer.offset = pixels_in(source, "__pxTotalOffsetX", "__pxTotalOffsetY");
        read_parallax(def, made.layer);

        const std::string& type = source["__type"].text();
        if (type == "IntGrid") add_values(source, def, made);
        if (type == "Entities") {
            made.type = MapLayer::Type::objects;
            for (const JsonValue& entity : source.list_or_empty("entityInstances")) add_entity(entity, made);
        } else {
            any_cell_size_ = std::gcd(any_cell_size_, cell_size);
        }
        // Only hand-placed tiles take a meaning from their layer's name. Auto-layer tiles just illustrate the IntGrid
        // values, and may lie anywhere around them.
        if (type == "Tiles") made.labels.all = {made.name};
        made.layer.is_terrain = type == "IntGrid";
        for (const char* list : {"autoLayerTiles", "gridTiles"}) {
            const std::vector<JsonValue>& tiles = source.list_or_empty(list);
            if (tiles.empty()) continue;
            const JsonValue& tileset = defs_.tileset(source["__tilesetDefUid"]);
            const LayerTiles shared{tileset, tileset["tileGridSize"].whole(1, limits::image_side),
                                    def.number_or("tilePivotX", 0), def.number_or("tilePivotY", 0)};
            for (const JsonValue& tile : tiles) add_tile(tile, shared, made);
        }
        level_.layers.push_back(std::move(made));
    }

    // Adds a tile with no picture for each IntGrid value of a layer. Returns a map from each value to its tile's index
    // plus 1.
    std::map<std::uint32_t, std::uint32_t> tile_arts_of_values(const JsonValue& def) {
        std::map<std::uint32_t, std::uint32_t> tile_arts;
        for (const JsonValue& entry : def.list_or_empty("intGridValues")) {
            const int value = entry.whole_or("value", static_cast<int>(tile_arts.size()) + 1, 0, INT32_MAX);
            Labels labels{.name = entry.text_or_empty("identifier")};
            labels.all = {labels.name.empty() ? fmt::format("{}", value) : labels.name};
            for (const JsonValue& group : def.list_or_empty("intGridValuesGroups")) {
                if (group["uid"].number() == entry.number_or("groupUid", 0))
                    labels.all.push_back(group.text_or_empty("identifier"));
            }
            tile_arts[static_cast<std::uint32_t>(value)] =
                job_.add_tile_art(level_, {.labels = std::move(labels)}, entry.line) + 1;
        }
        return tile_arts;
    }

    // Adds the values of an IntGrid layer as a layer of their own.
    void add_values(const JsonValue& source, const JsonValue& def, MapLayer made) {
        made.type = MapLayer::Type::values;
        made.labels.all = {made.name};
        SceneryLayer& layer = made.layer;
        int_grid_cell_size_ = std::gcd(int_grid_cell_size_, layer.cell.width);
        const int max = limits::level_side / layer.cell.width + 1;
        layer.span = {0, 0, source["__cWid"].whole(1, max), source["__cHei"].whole(1, max)};
        job_.count_cells(area_of(layer.span), source.line);
        if (const JsonValue* values = source.find("intGridCsv")) {
            layer.cells = values->words();
            if (std::ssize(layer.cells) != area_of(layer.span))
                values->fail(fmt::format("{} numbers, one for each cell", area_of(layer.span)));
        } else {
            // Before LDtk 0.8 only the cells in use were listed, and values counted from 0.
            layer.cells.resize(static_cast<std::size_t>(area_of(layer.span)));
            for (const JsonValue& cell : source.list_or_empty("intGrid"))
                layer.cells[cell["coordId"].whole(0, static_cast<int>(layer.cells.size()) - 1)] =
                    cell["v"].whole(0, INT32_MAX - 1) + 1;
        }
        const std::map<std::uint32_t, std::uint32_t> tile_arts =
            job_.within("", [&] { return tile_arts_of_values(def); });
        for (std::uint32_t& cell : layer.cells) cell = cell != 0 && tile_arts.contains(cell) ? tile_arts.at(cell) : 0;
        level_.layers.push_back(std::move(made));
        check_layer_count(level_, source.line);
    }

    // Makes the tile that shows `area` of a tileset. Bit 0 of `flips` mirrors it left to right, and bit 1 top to
    // bottom. Its picture is loaded only if `drawn`.
    MapTile tile_art_of(const JsonValue& tileset, Rect area, int flips, int id, bool drawn) {
        MapTile tile_art{.labels = defs_.tags(uid_in(tileset, "uid"), id),
                         .flips = {(flips & 1) != 0, (flips & 2) != 0},
                         .fields = defs_.fields(uid_in(tileset, "uid"), id)};
        if (!drawn) return tile_art;
        const JsonValue* path = tileset.find("relPath");
        if (path == nullptr) {
            job_.warn(tileset.line, "LDtk's built-in icons are not supported, and are not drawn");
            return tile_art;
        }
        const Image& sheet = job_.image(job_.path_of(path->text()), path->line);
        job_.count_pixels(area_of(area), tileset.line);
        if (is_empty(overlap(area, bounds_of(sheet))))
            job_.warn(path->line, fmt::format(R"(some tiles lie outside "{}", and are not drawn)", path->text()));
        // A tile at the edge may be only partly on the image.
        Image picture = cropped(sheet, area);
        if (flips != 0) picture = flipped(picture, tile_art.flips.horizontal, tile_art.flips.vertical, false);
        tile_art.pictures.frames->push_back(std::move(picture));
        tile_art.tile_art.frames.push_back({.size = {area.width, area.height}});
        return tile_art;
    }

    void add_tile(const JsonValue& tile, const LayerTiles& shared, MapLayer& layer) {
        const JsonValue& tileset = shared.tileset;
        const int cell_size = shared.size, flips = tile.whole_or("f", 0, 0, 3);
        const std::vector<std::uint32_t> corner = tile["src"].words();
        if (corner.size() != 2 || std::max(corner[0], corner[1]) > limits::image_side)
            tile["src"].fail("a place on an image");
        const Rect area{static_cast<int>(corner[0]), static_cast<int>(corner[1]), cell_size, cell_size};
        const TileUse use{&tileset, area.x, area.y, flips, layer.visible};
        const auto [entry, is_new] = tile_art_indices_.try_emplace(use);
        if (is_new) {
            const int id = tile.whole_or("t", 0, 0, INT32_MAX);
            if (!cut_.of_layers.contains(use))
                cut_.of_layers[use] =
                    job_.within("", [&] { return tile_art_of(tileset, area, flips, id, layer.visible); });
            entry->second = job_.add_tile_art(level_, cut_.of_layers[use], tile.line);
        }
        // A tile whose size differs from its cell's is positioned by the layer's tile pivot, and is flipped within the
        // cell.
        const auto inset = [&](double pivot, bool is_flipped) {
            if (is_flipped && pivot != 0)
                job_.warn(tile.line, "flipped tiles in a layer with a tile pivot may not lie where LDtk shows them");
            return to_pixels((is_flipped ? 1 - pivot : pivot) * (layer.layer.cell.width - cell_size));
        };
        // The limit is in cells of 4 bytes, so a stamp counts as the cells that would take the same memory.
        job_.count_cells(sizeof(Stamp) / 4, tile.line);
        layer.layer.stamps.push_back({.tile_art = entry->second,
                                      .at = pair_of(tile["px"]),
                                      .box = {inset(shared.pivot_x, (flips & 1) != 0),
                                              inset(shared.pivot_y, (flips & 2) != 0), cell_size, cell_size},
                                      .alpha = to_alpha(tile.number_or("a", 1))});
    }

    // Reads a field that is not an array, or one item of an array. A point is converted from the cells of `layer` to
    // pixels.
    MapField read_value(const JsonValue& value, const std::string& name, const std::string& type,
                        const SceneryLayer& layer) {
        const auto holds = [&](const std::string& item) { return type == item || type == "Array<" + item + ">"; };
        MapField made{to_node(value, name)};
        Node& node = made.value;
        if (holds("Point")) {
            const auto middle = [&](const char* axis) {
                return to_pixels((value[axis].number() + 0.5) * layer.cell.width);
            };
            node.type = Node::Type::list;
            for (const Fixed part : {layer.offset.x + middle("cx"), layer.offset.y + middle("cy")})
                node.children.push_back({.type = Node::Type::number, .number = Number(part)});
        } else if (holds("EntityRef")) {
            node.text = value["entityIid"].text();
            made.meaning = MapField::Meaning::object;
        } else if (holds("FilePath")) {
            node.text = from_project(node.text);
            made.meaning = MapField::Meaning::path;
        }
        return made;
    }

    void add_field(const JsonValue& field, const SceneryLayer& layer, std::vector<MapField>& fields) {
        const JsonValue* value = field.find("__value");
        const std::string &name = field["__identifier"].text(), &type = field["__type"].text();
        if (value == nullptr || type == "Tile" || type == "Array<Tile>") return;
        if (!type.starts_with("Array")) return fields.push_back(read_value(*value, name, type, layer));
        std::vector<MapField> items;
        for (const JsonValue& item : value->children) {
            if (item.type != JsonValue::Type::null) items.push_back(read_value(item, name, type, layer));
        }
        if (!items.empty()) fields.push_back(list_field(name, value->line, std::move(items)));
    }

    // Converts an entity's array of points to waypoints, which are relative to the entity's starting position.
    std::vector<Vec2> read_route(const JsonValue& field, EntitySpan across, EntitySpan down, int cell_size) const {
        std::vector<Vec2> stops;
        for (const JsonValue& point : field.list_or_empty("__value")) {
            if (point.type == JsonValue::Type::null) continue;
            stops.push_back({across.distance_to(point["cx"].number(), cell_size),
                             down.distance_to(point["cy"].number(), cell_size)});
        }
        if (!stops.empty() && defs_.is_loop(field) && stops.back() != Vec2{}) stops.emplace_back();
        return stops;
    }

    // Returns a tileset's image, or null if it has none that can be read. LDtk's built-in icons have no file, and a
    // game need not ship an image that only the editor used.
    const Image* image_if_any(const JsonValue& tileset) {
        const JsonValue* path = tileset.find("relPath");
        if (path == nullptr || cut_.unreadable.contains(&tileset)) return nullptr;
        try {
            return &job_.optional_image(job_.path_of(path->text()), path->line);
        } catch (const ImportError& error) {
            cut_.unreadable.insert(&tileset);
            job_.warn(path->line, fmt::format("the tiles of some entities are not drawn: {}", error.what()));
            return nullptr;
        }
    }

    MapTile entity_art_of(const JsonValue& def, const JsonValue* tileset, Rect area, Vec2 size, Vec2 pivot) {
        const Image* sheet = tileset != nullptr ? image_if_any(*tileset) : nullptr;
        if (sheet == nullptr || is_empty(overlap(area, bounds_of(*sheet)))) return {};
        job_.count_pixels(area_of(area), def.line);
        FittedTile fitted = fit_entity_tile(cropped(*sheet, area), def, size, pivot);
        job_.count_pixels(std::ssize(fitted.picture.pixels), def.line);
        MapTile art{.tile_art = {{{.size = {fitted.picture.width, fitted.picture.height}}}, fitted.box}};
        art.pictures.frames->push_back(std::move(fitted.picture));
        return art;
    }

    // Adds the picture of an entity that has a tile, which may come from its definition or from one of its fields.
    void add_entity_tile(const JsonValue& entity, Vec2 pivot, MapObject& object, SceneryLayer& layer) {
        const JsonValue *tile = entity.find("__tile"), &def = defs_.entity(entity);
        const Vec2 size{object.bounds.width, object.bounds.height};
        if (tile == nullptr || size.x <= 0 || size.y <= 0) return;
        std::array<int, 4> area{};
        for (std::size_t i = 0; i < area.size(); ++i) {
            // Before LDtk 1.0, the four numbers were a list.
            const double number = tile->has("srcRect") ? item_of((*tile)["srcRect"], i)
                                                       : tile->number_or(std::string_view("xywh").substr(i, 1), 0);
            area[i] = static_cast<int>(std::clamp<double>(number, 0, limits::image_side));
        }
        pivot = {std::clamp<Fixed>(pivot.x, 0, 1), std::clamp<Fixed>(pivot.y, 0, 1)};
        const JsonValue* tileset = defs_.tileset_or_null(tile->whole_or("tilesetUid", -1, INT32_MIN, INT32_MAX));
        const auto [art, is_new] =
            cut_.of_entities.try_emplace({&def, tileset, area, {size.x, size.y, pivot.x, pivot.y}});
        MapTile& cut = art->second;
        if (is_new)
            cut = job_.within(
                "", [&] { return entity_art_of(def, tileset, {area[0], area[1], area[2], area[3]}, size, pivot); });
        object.lacks_its_tile = cut.tile_art.frames.empty();
        if (object.lacks_its_tile) return;
        const auto [index, is_first] = entity_art_indices_.try_emplace(&cut);
        if (is_first) index->second = job_.add_tile_art(level_, cut, entity.line);
        job_.count_cells(sizeof(Stamp) / 4, entity.line);
        object.stamp = static_cast<std::uint32_t>(layer.stamps.size());
        layer.stamps.push_back({.tile_art = index->second,
                                .at = Vec2{object.bounds.x, object.bounds.y} - layer.offset,
                                .box = cut.tile_art.box,
                                .alpha = to_alpha(def.number_or("tileOpacity", 1))});
    }

    void add_entity(const JsonValue& entity, MapLayer& made) {
        const SceneryLayer& layer = made.layer;
        MapObject object{.form = MapObject::Form::area,
                         .id = entity.text_or_empty("iid"),
                         .type = entity["__identifier"].text(),
                         .line = entity.line,
                         .layer = static_cast<std::uint32_t>(level_.layers.size())};
        object.labels = {object.type, {object.type}};
        const Vec2 size{to_pixels(entity.number_or("width", layer.cell.width)),
                        to_pixels(entity.number_or("height", layer.cell.height))};
        const Vec2 pivot = entity.has("__pivot") ? pair_of(entity["__pivot"]) : Vec2{};
        const Vec2 at = pair_of(entity["px"]);
        object.bounds = Box{at.x - size.x * pivot.x, at.y - size.y * pivot.y, size.x, size.y}.moved(layer.offset);
        if (made.visible) add_entity_tile(entity, pivot, object, made.layer);
        const EntitySpan across{at.x, pivot.x, size.x, defs_.entity(entity).flag_or("resizableX", false)};
        const EntitySpan down{at.y, pivot.y, size.y, defs_.entity(entity).flag_or("resizableY", false)};
        for (const JsonValue& field : entity.list_or_empty("fieldInstances")) {
            // The first array of points that is not empty is the entity's route.
            if (field["__type"].text() == "Array<Point>" && object.route.empty()) {
                object.route = read_route(field, across, down, layer.cell.width);
            } else {
                add_field(field, layer, object.fields);
            }
        }
        level_.objects.push_back(std::move(object));
    }

    const LdtkDefinitions& defs_;
    CutTiles& cut_;
    MapJob& job_;
    SourceLevel level_;
    std::map<TileUse, std::uint32_t> tile_art_indices_;
    std::map<const MapTile*, std::uint32_t> entity_art_indices_;
    int int_grid_cell_size_ = 0;  // The greatest common divisor of the IntGrid layers' cell sizes.
    int any_cell_size_ = 0;       // The greatest common divisor of the cell sizes of all layers but entities.
};

SourceLevel read_ldtk_level(const JsonValue& level, const LdtkDefinitions& defs, CutTiles& cut, MapJob& job) {
    if (level.has("layerInstances")) return LdtkLevel(defs, cut, job).read(level);
    const JsonValue& named = level["externalRelPath"];
    std::string path = job.path_of(named.text());
    const std::optional<JsonValue> own = job.document(path, "level", named.line);
    return own ? job.within(path, [&] { return LdtkLevel(defs, cut, job).read(*own); }) : SourceLevel{};
}

struct LdtkPlace {
    Point at;
    int depth = 0;
};

// Appends the place of each level of the world whose index is `index`. A linear layout stores no positions, and stands
// for levels that follow each other with no gap.
void add_places(const JsonValue& world, int index, std::vector<LdtkPlace>& places) {
    constexpr int depths_per_world = 10'000;
    const std::vector<JsonValue>& levels = world.list_or_empty("levels");
    check_limit(std::ssize(places) + std::ssize(levels), limits::levels, "levels");
    const std::string layout = world.text_or_empty("worldLayout");
    const auto clamped = [](const JsonValue& level, const char* key, int most) {
        return static_cast<int>(std::clamp<double>(level.number_or(key, 0), -most, most));
    };
    Point next;
    for (const JsonValue& level : levels) {
        const Point stored{clamped(level, "worldX", limits::world_side), clamped(level, "worldY", limits::world_side)};
        places.push_back({layout.starts_with("Linear") ? next : stored,
                          index * depths_per_world + clamped(level, "worldDepth", depths_per_world / 2 - 1)});
        if (layout == "LinearHorizontal") next.x += clamped(level, "pxWid", limits::level_side);
        if (layout == "LinearVertical") next.y += clamped(level, "pxHei", limits::level_side);
    }
}

}  // namespace

std::vector<SourceLevel> import_ldtk(const JsonValue& root, MapJob& job, const std::string& which) {
    std::vector<const JsonValue*> all;
    std::vector<std::string> names;
    std::vector<LdtkPlace> places;
    int worlds = 0;
    const auto add_world = [&](const JsonValue& world, const std::string& prefix) {
        add_places(world, worlds, places);
        worlds += world.list_or_empty("levels").empty() ? 0 : 1;
        for (const JsonValue& level : world.list_or_empty("levels")) {
            all.push_back(&level);
            names.push_back(prefix + level["identifier"].text());
        }
    };
    add_world(root, "");
    for (const JsonValue& world : root.list_or_empty("worlds"))
        add_world(world, world.text_or_empty("identifier").substr(0, 200) + '/');
    if (all.empty()) reject("the project has no levels");
    check_limit(std::ssize(all), limits::levels, "levels");
    const std::size_t chosen = which.empty() ? 0 : value_or_reject(find_level(names, which));

    const LdtkDefinitions defs(root["defs"]);
    CutTiles cut;
    std::vector<SourceLevel> levels;
    for (std::size_t i = chosen; i < (which.empty() ? all.size() : chosen + 1); ++i) {
        SourceLevel& level = levels.emplace_back(read_ldtk_level(*all[i], defs, cut, job));
        level.name = names[i];
        level.origin = places[i].at;
        level.depth = places[i].depth;
    }
    return levels;
}

}  // namespace bestiary::importers
