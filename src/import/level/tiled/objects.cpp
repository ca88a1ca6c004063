#include "import/level/tiled/objects.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/limits.h"
#include "import/level/tiled/project.h"
#include "import/level/tiled/properties.h"
#include "import/level/tiled/shapes.h"

namespace bestiary::importers {
namespace {

bool is_shape_member(const JsonValue& member) {
    constexpr std::array shapes{"polygon", "polyline", "ellipse", "capsule", "point"};
    return std::ranges::find(shapes, member.key) != shapes.end() &&
           (member.type == JsonValue::Type::list || member.value != 0);
}

// Fills in what an instance leaves to its template, except for the custom properties. As in Tiled, the shape and the
// size are each overridden as a whole, and an empty string or a gid of 0 overrides nothing.
JsonValue completed(JsonValue own, const JsonValue& base) {
    const bool has_shape = std::ranges::any_of(own.children, is_shape_member);
    const bool has_size = own.number_or("width", 0) > 0 && own.number_or("height", 0) > 0;
    std::erase_if(own.children, [&](const JsonValue& member) {
        if (member.key == "width" || member.key == "height") return !has_size;
        if (member.type == JsonValue::Type::text) return member.string.empty();
        const bool is_off_when_zero = member.key == "gid" || member.key == "ellipse" || member.key == "point";
        return member.type == JsonValue::Type::null || (is_off_when_zero && member.value == 0);
    });
    for (const JsonValue& member : base.children) {
        if (member.key == "properties" || (has_shape && is_shape_member(member))) continue;
        if (!own.has(member.key)) own.children.push_back(member);
    }
    return own;
}

std::uint32_t gid_of(const JsonValue& object) {
    return static_cast<std::uint32_t>(std::clamp<double>(object.number_or("gid", 0), 0, UINT32_MAX));
}

}  // namespace

const ObjectReader::Template* ObjectReader::template_of(const JsonValue& object) {
    const JsonValue* named = object.find("template");
    if (named == nullptr) return nullptr;
    std::string path = job_.path_of(named->text());
    const auto [entry, is_new] = templates_.try_emplace(path);
    Template& made = entry->second;
    if (!is_new) return made.file.empty() ? nullptr : &made;
    std::optional<JsonValue> root = job_.document(path, "template", named->line);
    if (!root) return nullptr;
    made = {path, std::move(*root)};
    return job_.within(path, [&] {
        made.root["object"].find("");  // This throws unless the template has an object.
        if (const JsonValue* tileset = made.root.find("tileset")) tilesets_.add(*tileset, made.gid_table);
        return &made;
    });
}

void ObjectReader::read_tile_object(const JsonValue& source, const Tilesets::Tile& tile, Vec2 at, MapObject& object) {
    const Projection& projection = level_.projection;
    MapLayer& layer = level_.layers[object.layer];
    Vec2 size = pixels_in(source, "width", "height");
    if (size.x < 0 || size.y < 0) job_.warn(object.line, "an object's size below 0 is not supported; flip it instead");
    size = {size.x > 0 ? size.x : tile.size.width, size.y > 0 ? size.y : tile.size.height};
    const Vec2 share = tile.alignment.value_or(projection.is_isometric() ? Vec2{0.5, 1} : Vec2{0, 1});
    const Box box{-size.x * share.x, -size.y * share.y, size.x, size.y};
    object.picture = {tile.tile_art, projection.shown(at), tile.fitted_to(box), rotation_of(source),
                      to_alpha(source.number_or("opacity", 1))};
    if (source.flag_or("visible", true)) {
        object.stamp = static_cast<std::uint32_t>(layer.layer.stamps.size());
        layer.layer.stamps.push_back(object.picture);
    }
    object.form = MapObject::Form::tile;
    const Angle rotation = rotation_of(source);
    object.is_rotated = rotation != Angle{};
    object.flips = level_.tile_arts[tile.tile_art].flips;
    object.facing = {static_cast<std::uint16_t>(angle_of(object.flips.applied_to({1, 0})).raw + rotation.raw)};
    constexpr int quarter_turn = 1 << 14;
    for (int rest = rotation.raw; rest > quarter_turn / 2; rest -= quarter_turn) object.flips = object.flips.turned();
    if (projection.is_isometric()) {
        const Vec2 foot = at + projection.vector_on_ground({box.centre().x, box.bottom()});
        object.bounds = {foot.x, foot.y};
        return;
    }
    std::vector<Vec2> corners = corners_of(box);
    for (Vec2& corner : corners) corner = at + rotated(corner, rotation, projection);
    object.bounds = bounds_around(corners);
}

void ObjectReader::read_object(const JsonValue& own, std::uint32_t layer) {
    if (std::ssize(level_.objects) == limits::creatures)
        reject_at(own.line, "the level passes the limit of {} objects", limits::creatures);
    const Template* base = template_of(own);
    const JsonValue source = base != nullptr ? completed(own, base->root["object"]) : own;
    MapObject object{.id = fmt::format("{}", own.number_or("id", 0)),
                     .name = source.text_or_empty("name"),
                     .type = class_of(own).empty() ? class_of(source) : class_of(own),
                     .line = own.line,
                     .layer = layer};
    const Vec2 at = pixels_in(own, "x", "y") - origin_;
    const std::uint32_t gid = gid_of(source);
    const Tilesets::GidTable& gid_table = base != nullptr && gid_of(own) == 0 ? base->gid_table : gid_table_;
    const Tilesets::Tile* tile = (gid & gid_number) != 0 ? tilesets_.find(gid_table, gid, true, own.line) : nullptr;
    if (tile != nullptr) {
        read_tile_object(source, *tile, at, object);
    } else {
        if (source.has("text")) job_.warn(object.line, "text objects are not supported, and are not drawn");
        read_object_shape(source, at, level_.projection, job_, object);
    }

    // The class is the first that is given: by the object, its template, its template's tile, or its own tile.
    std::string class_name = object.type;
    const std::uint32_t base_gid = base != nullptr ? gid_of(base->root["object"]) : 0;
    if (class_name.empty() && (base_gid & gid_number) != 0) {
        if (const Tilesets::Tile* base_tile = tilesets_.find(base->gid_table, base_gid, false, own.line))
            class_name = level_.tile_arts[base_tile->tile_art].labels.name;
    }
    if (class_name.empty() && tile != nullptr) class_name = level_.tile_arts[tile->tile_art].labels.name;

    // Each source of properties overrides those before it.
    const bool has_class_of_tile = tile != nullptr && class_name == level_.tile_arts[tile->tile_art].labels.name;
    object.fields = job_.project().defaults_of(class_name, has_class_of_tile ? "tile" : "object", own.line);
    if (object.fields.empty()) object.fields = job_.project().defaults_of(class_name, "object", own.line);
    const auto inherit = [&](const JsonValue& holder, const std::string& file) {
        job_.within(file, [&] {
            add_tiled_fields(holder, job_, object.fields);
            return true;
        });
    };
    if (tile != nullptr && tile->entry != nullptr) inherit(*tile->entry, tile->file);
    if (base != nullptr) inherit(base->root["object"], base->file);
    for (MapField& inherited : object.fields) inherited.value.place.line = own.line;
    add_tiled_fields(own, job_, object.fields);
    // The limit is in cells of 4 bytes, so a field counts as the cells that would take the same memory.
    job_.count_cells(std::ssize(object.fields) * std::int64_t{sizeof(MapField) / 4}, own.line);
    object.labels = labels_of(class_name, object.fields);
    object.labels.has_shapes = tile != nullptr && level_.tile_arts[tile->tile_art].labels.has_shapes;

    // In an isometric map, a layer's offset is its height above the ground.
    const Vec2 offset = level_.projection.is_isometric() ? Vec2{} : level_.layers[layer].layer.offset;
    object.bounds = object.bounds.moved(offset);
    object.picture.at += offset;
    for (Vec2& point : object.outline) point = point + offset;
    level_.objects.push_back(std::move(object));
}

void ObjectReader::read_layer(const JsonValue& source, std::uint32_t layer) {
    std::vector<std::pair<double, const JsonValue*>> objects;
    const bool by_height = !level_.layers[layer].keeps_order;
    for (const JsonValue& object : source.list_or_empty("objects"))
        objects.emplace_back(by_height ? object.number_or("y", 0) : 0, &object);
    std::ranges::stable_sort(objects, {}, &std::pair<double, const JsonValue*>::first);
    for (const auto& [height, object] : objects) read_object(*object, layer);
}

}  // namespace bestiary::importers
