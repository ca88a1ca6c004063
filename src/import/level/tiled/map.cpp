#include "import/level/tiled/map.h"

#include <cmath>
#include <numeric>

#include <fmt/core.h>

#include "core/limits.h"
#include "core/text.h"
#include "import/level/tiled/objects.h"
#include "import/level/tiled/properties.h"
#include "import/level/tiled/tile_data.h"
#include "import/names.h"
#include "import/pixels.h"

namespace bestiary::importers {
namespace {

// What a group hands down to its layers.
struct Handed {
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
        add_tiled_fields(root_, job_, level_.fields);
        for (const JsonValue& entry : root_.list_or_empty("tilesets")) tilesets_.add(entry, shelf_);
        for (const JsonValue& layer : root_["layers"].list()) list_layer(layer, {});
        measure();
        ObjectReader objects(level_, tilesets_, shelf_, {grid_.x * square_.width, grid_.y * square_.height}, job_);
        for (std::uint32_t i = 0; i < level_.layers.size(); ++i) {
            MapLayer& layer = level_.layers[i];
            layer.layer.rests_at = picture_origin_ + Vec2{to_pixels(number_or(root_, "parallaxoriginx", 0)),
                                                          to_pixels(number_or(root_, "parallaxoriginy", 0))};
            if (layer.type == MapLayer::Type::tiles) fill_tiles(layer);
            if (layer.type == MapLayer::Type::objects) objects.read_layer(*sources_[i], i);
            if (layer.type == MapLayer::Type::image && layer.visible) fill_image(*sources_[i], layer.layer);
        }
        return std::move(level_);
    }

private:
    void read_orientation() {
        const JsonValue& orientation = root_["orientation"];
        if (orientation.text() != "orthogonal" && orientation.text() != "isometric") {
            throw Refusal(
                fmt::format("{:.40} maps are not supported, only orthogonal and isometric ones", orientation.text()),
                orientation.line);
        }
        const bool is_isometric = orientation.text() == "isometric";
        if (is_isometric) level_.projection.diamond = cell_;
        square_ = is_isometric ? Size{cell_.height, cell_.height} : cell_;
        level_.tile = std::gcd(square_.width, square_.height);
    }

    void read_common(const JsonValue& source, Handed& handed) {
        MapLayer& layer = handed.common;
        layer.name = source.text_or_empty("name");
        layer.line = source.line;
        layer.visible = layer.visible && source.flag_or("visible", true);
        layer.layer.offset = layer.layer.offset + Vec2{to_pixels(number_or(source, "offsetx", 0)),
                                                       to_pixels(number_or(source, "offsety", 0))};
        const JsonValue* color = source.find("tintcolor");
        const bool is_tinted = color != nullptr && color->text().starts_with('#');
        if (color != nullptr && !is_tinted)
            job_.warn(color->line, R"(a tint with no "#" is passed over, as Tiled does)");
        const Color tint = is_tinted ? to_color(*color) : white;
        const std::array<double, 4> own{tint.r / 255.0, tint.g / 255.0, tint.b / 255.0,
                                        tint.a / 255.0 * std::clamp(number_or(source, "opacity", 1), 0.0, 1.0)};
        std::ranges::transform(handed.tint, own, handed.tint.begin(), std::multiplies());
        layer.layer.tint = {to_alpha(handed.tint[0]), to_alpha(handed.tint[1]), to_alpha(handed.tint[2]),
                            to_alpha(handed.tint[3])};
        const auto factor = [&](const char* name) { return std::clamp(number_or(source, name, 1), -100.0, 100.0); };
        handed.parallax = {handed.parallax[0] * factor("parallaxx"), handed.parallax[1] * factor("parallaxy")};
        layer.layer.parallax = {to_pixels(1 - handed.parallax[0]), to_pixels(1 - handed.parallax[1])};
        if (const std::string mode = source.text_or_empty("mode"); !mode.empty() && mode != "normal")
            job_.warn(source.line,
                      fmt::format(R"(the blend mode "{:.40}" is not supported, and is drawn as normal)", mode));
    }

    void read_properties(const JsonValue& source, MapLayer& layer) const {
        std::vector<MapField> fields;
        add_tiled_fields(source, job_, fields);
        Marks marks = marks_of(source.text_or_empty("class"), fields);
        // What a group sets to false holds for its layers too, unless they set it to true.
        for (const std::string& denied : layer.marks.denied) {
            if (std::ranges::find(marks.all, loosely(denied), loosely) == marks.all.end())
                marks.denied.push_back(denied);
        }
        marks.all.push_back(layer.name);
        marks.all.insert(marks.all.end(), layer.marks.all.begin(), layer.marks.all.end());
        layer.marks = std::move(marks);
        for (const MapField& field : fields) {
            const Node& value = field.value;
            if (lower_case(value.key) != "draw") continue;
            constexpr std::array names{"under", "among", "over"};
            const auto* found = std::ranges::find(names, lower_case(value.text));
            if (found == names.end()) {
                job_.warn(value.place.line, R"("draw" must be "under", "among" or "over"; it is left out)");
            } else {
                layer.depth = static_cast<Depth>(found - names.begin());
            }
        }
    }

    // The tiles are read at once, since an infinite map has no size until they are.
    void list_layer(const JsonValue& source, Handed handed) {
        read_common(source, handed);
        MapLayer& layer = handed.common;
        read_properties(source, layer);
        const std::string& type = source["type"].text();
        if (type == "group") {
            layer.groups.push_back(layer.name);
            for (const JsonValue& child : source.list_or_empty("layers")) list_layer(child, handed);
            return;
        }
        check_layer_count(level_, source.line);
        if (type == "tilelayer") {
            TileData tiles = read_tile_data(source, is_infinite_, job_);
            if (number_or(source, "x", 0) != 0 || number_or(source, "y", 0) != 0)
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

    void measure() {
        const Size stated{whole_or(root_, "width", 0, 0, limits::level_side),
                          whole_or(root_, "height", 0, 0, limits::level_side)};
        if (is_infinite_) {
            for (const MapLayer& layer : level_.layers) grid_ = united(grid_, layer.layer.span);
        }
        if (is_empty(grid_))
            grid_ = {0, 0, root_["width"].whole(1, limits::level_side), root_["height"].whole(1, limits::level_side)};
        const std::int64_t columns = grid_.width, rows = grid_.height;
        check_level_size(columns * square_.width, rows * square_.height, root_.line);
        check_level_size(std::abs(std::int64_t{grid_.x}) * square_.width,
                         std::abs(std::int64_t{grid_.y}) * square_.height, root_.line);
        Projection& projection = level_.projection;
        if (projection.is_isometric()) check_level_size((columns + rows) * cell_.width / 2, 0, root_.line);
        projection.ground = {grid_.width * square_.width, grid_.height * square_.height};

        picture_origin_ = projection.shown({-grid_.x * square_.width, -grid_.y * square_.height});
        if (projection.is_isometric()) picture_origin_.x -= to_pixels(stated.height * (cell_.width / 2.0));

        level_.canvas = {0, 0, projection.picture().width, projection.picture().height};
        const Rect plain = level_.canvas;
        const auto outward = [](Fixed offset) { return offset < 0 ? offset.floor() : -(-offset).floor(); };
        for (const MapLayer& source : level_.layers) {
            const SceneryLayer& layer = source.layer;
            const Point by{outward(layer.offset.x), outward(layer.offset.y)};
            level_.canvas = united(level_.canvas, moved(plain, by));
        }
    }

    void fill_tiles(MapLayer& source) {
        SceneryLayer& layer = source.layer;
        const std::string order = root_.text_or_empty("renderorder");
        layer.from_right = order.starts_with("left");
        layer.from_bottom = order.ends_with("up");
        layer.cell = square_;
        layer.span = is_empty(layer.span) ? Rect{} : moved(layer.span, {-grid_.x, -grid_.y});
        if (overlap(layer.span, {0, 0, grid_.width, grid_.height}) != layer.span)
            throw Refusal("this layer is larger than its map", source.line);
        for (std::uint32_t& cell : layer.cells) {
            const Tilesets::Tile* tile =
                (cell & gid_number) != 0 ? tilesets_.find(shelf_, cell, source.visible, source.line) : nullptr;
            cell = tile != nullptr ? tile->tile_art + 1 : 0;
        }
    }

    void fill_image(const JsonValue& source, SceneryLayer& layer) {
        if (source.text_or_empty("image").empty()) return;
        const Image& image = tiled_image(source, job_);
        const Vec2 at = picture_origin_;
        job_.add_image(level_, layer, image, {at.x, at.y, image.width, image.height}, source.line);
    }

    const JsonValue& root_;
    MapJob& job_;
    Size cell_;    // As it is shown.
    Size square_;  // On the flat ground.
    bool is_infinite_;
    SourceLevel level_;
    Tilesets tilesets_;
    Tilesets::Shelf shelf_;
    std::vector<const JsonValue*> sources_;  // Beside the level's layers.
    Rect grid_;                              // The map's cells that the level has.
    Vec2 picture_origin_;                    // Where Tiled's own (0, 0) is in the level's picture.
};

}  // namespace

SourceLevel import_tiled(const JsonValue& root, MapJob& job) { return TiledMap(root, job).read(); }

}  // namespace bestiary::importers
