// Imports a map from the Tiled level editor: its orientation, size, groups and layers. A .tmx map comes here too,
// because `parse_map_document` turns it into a `JsonValue` first.

#include <cmath>
#include <numeric>

#include <fmt/core.h>

#include "core/limits.h"
#include "core/text.h"
#include "import/level/tiled/objects.h"
#include "import/level/tiled/project.h"
#include "import/level/tiled/properties.h"
#include "import/level/tiled/staggered_grid.h"
#include "import/level/tiled/tile_data.h"
#include "import/names.h"
#include "import/pixels.h"

namespace bestiary::importers {
namespace {

// The settings that a layer inherits from the groups around it.
struct InheritedLayer {
    MapLayer common;
    std::array<double, 4> tint{1, 1, 1, 1};
    std::array<double, 2> parallax{1, 1};
};

Size cell_of(const JsonValue& root) {
    return {root["tilewidth"].whole(1, limits::image_side), root["tileheight"].whole(1, limits::image_side)};
}

class TiledMap {
public:
    TiledMap(const JsonValue& root, MapJob& job)
        : root_(root),
          job_(job),
          cell_(cell_of(root)),
          is_infinite_(root.flag_or("infinite", false)),
          tilesets_(level_, cell_, job) {}

    SourceLevel read() {
        level_.format = "tiled";
        read_orientation();
        if (const JsonValue* color = root_.find("backgroundcolor")) level_.background = to_color(*color);
        level_.fields = job_.project().defaults_of(root_.text_or_empty("class"), "map", root_.line);
        add_tiled_fields(root_, job_, level_.fields);
        for (const JsonValue& entry : root_.list_or_empty("tilesets")) tilesets_.add(entry, gid_table_);
        for (const JsonValue& layer : root_["layers"].list()) list_layer(layer, {});
        measure();
        level_.origin = {cell_bounds_.x * ground_cell_.width, cell_bounds_.y * ground_cell_.height};
        ObjectReader objects(level_, tilesets_, gid_table_, {level_.origin.x, level_.origin.y}, job_);
        for (std::uint32_t i = 0; i < level_.layers.size(); ++i) {
            MapLayer& layer = level_.layers[i];
            layer.layer.rests_at = picture_origin_ + pixels_in(root_, "parallaxoriginx", "parallaxoriginy");
            if (layer.type == MapLayer::Type::tiles) fill_tiles(layer);
            if (layer.type == MapLayer::Type::objects) objects.read_layer(*sources_[i], i);
            if (layer.type == MapLayer::Type::image && layer.visible) fill_image(*sources_[i], layer.layer);
        }
        return std::move(level_);
    }

private:
    void read_orientation() {
        const JsonValue& orientation = root_["orientation"];
        if (orientation.text() == "staggered" || orientation.text() == "hexagonal") {
            level_.stagger = staggered_.emplace(root_, cell_).stagger();
            ground_cell_ = staggered_->pitch();
            level_.tile = staggered_->tile_size();
            return;
        }
        if (orientation.text() != "orthogonal" && orientation.text() != "isometric") {
            reject_at(orientation.line,
                      "{:.40} maps are not supported, only orthogonal, isometric, staggered and hexagonal ones",
                      orientation.text());
        }
        const bool is_isometric = orientation.text() == "isometric";
        if (is_isometric) level_.projection.diamond = cell_;
        ground_cell_ = is_isometric ? Size{cell_.height, cell_.height} : cell_;
        level_.tile = std::gcd(ground_cell_.width, ground_cell_.height);
    }

    void read_common(const JsonValue& source, InheritedLayer& inherited) {
        MapLayer& layer = inherited.common;
        layer.name = source.text_or_empty("name");
        layer.line = source.line;
        layer.visible = layer.visible && source.flag_or("visible", true);
        layer.layer.offset += pixels_in(source, "offsetx", "offsety");
        const JsonValue* color = source.find("tintcolor");
        const bool is_tinted = color != nullptr && color->text().starts_with('#');
        if (color != nullptr && !is_tinted)
            job_.warn(color->line, R"(a tint with no "#" is passed over, as Tiled does)");
        const Color tint = is_tinted ? to_color(*color) : white;
        const std::array<double, 4> own{tint.r / 255.0, tint.g / 255.0, tint.b / 255.0,
                                        tint.a / 255.0 * std::clamp(source.number_or("opacity", 1), 0.0, 1.0)};
        std::ranges::transform(inherited.tint, own, inherited.tint.begin(), std::multiplies());
        layer.layer.tint = {to_alpha(inherited.tint[0]), to_alpha(inherited.tint[1]), to_alpha(inherited.tint[2]),
                            to_alpha(inherited.tint[3])};
        const auto factor = [&](const char* name) { return std::clamp(source.number_or(name, 1), -100.0, 100.0); };
        inherited.parallax = {inherited.parallax[0] * factor("parallaxx"), inherited.parallax[1] * factor("parallaxy")};
        // This is the fraction of the camera's movement that the layer follows, and is not in pixels.
        layer.layer.parallax = {to_pixels(1 - inherited.parallax[0]), to_pixels(1 - inherited.parallax[1])};
        // A layer that has no blend mode of its own takes that of its group.
        if (const std::string mode = source.text_or_empty("mode"); mode == "add" || mode == "multiply") {
            layer.layer.blend = mode == "add" ? Blend::add : Blend::multiply;
        } else if (!mode.empty() && mode != "normal") {
            job_.warn(
                source.line,
                fmt::format(R"(the blend mode "{:.40}" is not supported, and is drawn as normal; use add or multiply)",
                            mode));
        }
    }

    void read_properties(const JsonValue& source, MapLayer& layer) const {
        std::vector<MapField> fields = job_.project().defaults_of(source.text_or_empty("class"), "layer", source.line);
        add_tiled_fields(source, job_, fields);
        Labels labels = labels_of(source.text_or_empty("class"), fields);
        // What a group sets to false holds for its layers too, unless they set it to true.
        for (const std::string& denied : layer.labels.denied) {
            if (std::ranges::find(labels.all, normalized_name(denied), normalized_name) == labels.all.end())
                labels.denied.push_back(denied);
        }
        labels.all.push_back(layer.name);
        labels.all.insert(labels.all.end(), layer.labels.all.begin(), layer.labels.all.end());
        layer.labels = std::move(labels);
        for (const MapField& field : fields) {
            const Node& value = field.value;
            if (lower_case(value.key) != "draw") continue;
            constexpr std::array names{"under", "among", "over"};
            const auto found = std::ranges::find(names, lower_case(value.text));
            if (found == names.end()) {
                job_.warn(value.place.line, R"("draw" must be "under", "among" or "over"; it is left out)");
            } else {
                layer.depth = static_cast<Depth>(found - names.begin());
            }
        }
    }

    // Adds a layer, or all the layers of a group. Tile data is read straight away, because an infinite map's size
    // depends on it.
    void list_layer(const JsonValue& source, InheritedLayer inherited) {
        read_common(source, inherited);
        MapLayer& layer = inherited.common;
        read_properties(source, layer);
        const std::string& type = source["type"].text();
        if (type == "group") {
            layer.groups.push_back(layer.name);
            for (const JsonValue& child : source.list_or_empty("layers")) list_layer(child, inherited);
            return;
        }
        check_layer_count(level_, source.line);
        if (type == "tilelayer") {
            TileData tiles = read_tile_data(source, is_infinite_, job_);
            if (source.number_or("x", 0) != 0 || source.number_or("y", 0) != 0)
                job_.warn(source.line,
                          R"(a tile layer's own "x" and "y" are not supported; give it an offset instead)");
            layer.layer.span = tiles.span;
            layer.layer.cells = std::move(tiles.gids);
        } else if (type == "objectgroup" || type == "imagelayer") {
            layer.type = type == "imagelayer" ? MapLayer::Type::image : MapLayer::Type::objects;
            layer.keeps_order = source.text_or_empty("draworder") == "index";
            layer.layer.repeats_x = layer.type == MapLayer::Type::image && source.flag_or("repeatx", false);
            layer.layer.repeats_y = layer.type == MapLayer::Type::image && source.flag_or("repeaty", false);
        } else {
            return job_.warn(source.line, fmt::format(R"(layers of the type "{:.40}" are not supported)", type));
        }
        level_.layers.push_back(std::move(layer));
        sources_.push_back(&source);
    }

    // Works out the level's bounds in cells, its size on the ground and its canvas.
    void measure() {
        const Size stated{root_.whole_or("width", 0, 0, limits::level_side),
                          root_.whole_or("height", 0, 0, limits::level_side)};
        if (is_infinite_) {
            for (const MapLayer& layer : level_.layers) cell_bounds_ = union_of(cell_bounds_, layer.layer.span);
        }
        if (is_empty(cell_bounds_))
            cell_bounds_ = {0, 0, root_["width"].whole(1, limits::level_side),
                            root_["height"].whole(1, limits::level_side)};
        const std::int64_t columns = cell_bounds_.width, rows = cell_bounds_.height;
        check_level_size(columns * ground_cell_.width, rows * ground_cell_.height, root_.line);
        check_level_size(std::abs(std::int64_t{cell_bounds_.x}) * ground_cell_.width,
                         std::abs(std::int64_t{cell_bounds_.y}) * ground_cell_.height, root_.line);
        Projection& projection = level_.projection;
        if (projection.is_isometric()) check_level_size((columns + rows) * cell_.width / 2, 0, root_.line);
        projection.ground = {cell_bounds_.width * ground_cell_.width, cell_bounds_.height * ground_cell_.height};

        picture_origin_ =
            projection.shown({-cell_bounds_.x * ground_cell_.width, -cell_bounds_.y * ground_cell_.height});
        if (projection.is_isometric()) picture_origin_.x -= to_pixels(stated.height * (cell_.width / 2.0));

        Size picture = projection.picture();
        if (staggered_) {
            picture = staggered_->picture_of({cell_bounds_.width, cell_bounds_.height});
            check_level_size(picture.width, picture.height, root_.line);
            projection.ground = {std::max(picture.width, projection.ground.width),
                                 std::max(picture.height, projection.ground.height)};
        }
        level_.canvas = {0, 0, picture.width, picture.height};
        const Rect plain = level_.canvas;
        const auto outward = [](Fixed offset) { return offset < 0 ? offset.floor() : -(-offset).floor(); };
        for (const MapLayer& source : level_.layers) {
            const Point by{outward(source.layer.offset.x), outward(source.layer.offset.y)};
            level_.canvas = union_of(level_.canvas, moved(plain, by));
        }
    }

    // Replaces Tiled's global tile ids in a layer with indices into the level's `tile_arts`, plus 1.
    void fill_tiles(MapLayer& source) {
        SceneryLayer& layer = source.layer;
        // Tiled draws staggered and hexagonal maps from the top left, whatever their render order.
        const std::string order = staggered_ ? "" : root_.text_or_empty("renderorder");
        layer.from_right = order.starts_with("left");
        layer.from_bottom = order.ends_with("up");
        layer.cell = ground_cell_;
        layer.span = is_empty(layer.span) ? Rect{} : moved(layer.span, {-cell_bounds_.x, -cell_bounds_.y});
        if (overlap(layer.span, {0, 0, cell_bounds_.width, cell_bounds_.height}) != layer.span)
            reject_at(source.line, "this layer is larger than its map");
        for (std::uint32_t& cell : layer.cells) {
            const Tilesets::Tile* tile =
                (cell & gid_number) != 0 ? tilesets_.find(gid_table_, cell, source.visible, source.line) : nullptr;
            cell = tile != nullptr ? tile->tile_art + 1 : 0;
        }
        if (!staggered_) return;
        job_.count_cells(area_of(layer.span), source.line);
        staggered_->spread(layer);
    }

    void fill_image(const JsonValue& source, SceneryLayer& layer) {
        if (source.text_or_empty("image").empty()) return;
        const Image& image = tiled_image(source, job_);
        const Vec2 at = picture_origin_;
        job_.add_image(level_, layer, image, {at.x, at.y, image.width, image.height}, source.line);
    }

    const JsonValue& root_;
    MapJob& job_;
    Size cell_;  // The size of a cell on the screen, in pixels.
    // The size of a cell on the flat ground. In a staggered or hexagonal map, it is the distance between cells.
    Size ground_cell_;
    std::optional<StaggeredGrid> staggered_;
    bool is_infinite_;
    SourceLevel level_;
    Tilesets tilesets_;
    Tilesets::GidTable gid_table_;
    std::vector<const JsonValue*> sources_;  // The JSON of each of the level's layers, at the same index.
    Rect cell_bounds_;                       // The range of the map's cells that the level covers.
    Vec2 picture_origin_;                    // Where Tiled's own (0, 0) is in the level's picture.
};

}  // namespace

SourceLevel import_tiled(const JsonValue& root, MapJob& job) { return TiledMap(root, job).read(); }

}  // namespace bestiary::importers
