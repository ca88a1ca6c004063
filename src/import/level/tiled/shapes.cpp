#include "import/level/tiled/shapes.h"

#include <algorithm>
#include <cmath>

#include "import/level/tiled/project.h"
#include "import/level/tiled/properties.h"

namespace bestiary::importers {
namespace {

// Returns a box whose corners are quarters of an ellipse with these radii. It has enough sides to stay within about a
// quarter of a pixel of the curve.
std::vector<Vec2> rounded_box(Vec2 size, Vec2 radii) {
    constexpr int max_sides = 256, whole_turn = 65536;
    int sides = 16;
    while (sides < max_sides && sides * sides < 20 * std::max(radii.x, radii.y).floor()) sides *= 2;
    std::vector<Vec2> points;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const Vec2 centre{quarter == 0 || quarter == 3 ? size.x - radii.x : radii.x,
                          quarter < 2 ? size.y - radii.y : radii.y};
        for (int i = quarter * sides / 4; i <= (quarter + 1) * sides / 4; ++i) {
            const Vec2 outward = unit_vector({static_cast<std::uint16_t>(i * whole_turn / sides)});
            const Vec2 point = centre + Vec2{outward.x * radii.x, outward.y * radii.y};
            if (points.empty() || (point != points.back() && point != points.front())) points.push_back(point);
        }
    }
    return points;
}

// Returns how Tiled's collision editor shows the shapes of a tileset's tiles: as a map of one cell.
Projection collision_editor_of(const JsonValue& tileset) {
    const JsonValue* grid = tileset.find("grid");
    if (grid == nullptr || grid->text_or_empty("orientation") != "isometric") return {};
    const Size diamond{(*grid)["width"].whole(1, limits::image_side), (*grid)["height"].whole(1, limits::image_side)};
    return {{diamond.height, diamond.height}, diamond};
}

}  // namespace

Angle rotation_of(const JsonValue& object) {
    return Angle::degrees(
        Number::from_raw(std::llround(std::fmod(object.number_or("rotation", 0), 360) * Number::one)));
}

Vec2 rotated(Vec2 offset, Angle by, const Projection& projection) {
    if (by == Angle{}) return offset;
    const Vec2 shown = projection.vector_shown(offset), axis = unit_vector(by);
    return projection.vector_on_ground(axis * shown.x + Vec2{-axis.y, axis.x} * shown.y);
}

Box bounds_around(const std::vector<Vec2>& points) {
    const auto [left, right] = std::ranges::minmax(points, {}, &Vec2::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &Vec2::y);
    return {left.x, top.y, right.x - left.x, bottom.y - top.y};
}

void read_object_shape(const JsonValue& source, Vec2 at, const Projection& projection, MapJob& job, MapObject& object) {
    const Vec2 size = pixels_in(source, "width", "height");
    const JsonValue *loop = source.find("polygon"), *line = loop != nullptr ? loop : source.find("polyline");
    object.facing = rotation_of(source);
    object.bounds = {at.x, at.y};
    if (line != nullptr && !line->list().empty()) {
        object.form = loop != nullptr ? MapObject::Form::loop : MapObject::Form::line;
        for (const JsonValue& point : line->list())
            object.outline.push_back({to_pixels(point["x"].number()), to_pixels(point["y"].number())});
    } else if (size.x > 0 && size.y > 0 && !source.flag_or("point", false)) {
        object.form = MapObject::Form::area;
        object.bounds = {at.x, at.y, size.x, size.y};
        if (source.flag_or("ellipse", false)) {
            object.outline = rounded_box(size, size * 0.5);
        } else if (source.flag_or("capsule", false)) {
            object.outline = rounded_box(size, Vec2{0.5, 0.5} * std::min(size.x, size.y));
        } else if (object.facing != Angle{}) {
            object.outline = corners_of({0, 0, size.x, size.y});
        }
    }
    if (object.outline.empty()) return;
    job.count_cells(2 * std::ssize(object.outline), object.line);
    for (Vec2& point : object.outline) point = at + rotated(point, object.facing, projection);
    object.is_upright = false;
    object.bounds = bounds_around(object.outline);
}

std::vector<TileShape> read_tile_shapes(const JsonValue& tile, const JsonValue& tileset, Size picture, MapJob& job) {
    const Projection editor = collision_editor_of(tileset);
    // An isometric editor's cell lies at the bottom of the picture.
    const Vec2 origin{0, editor.is_isometric() ? picture.height - editor.diamond.height : 0};
    std::vector<TileShape> shapes;
    for (const JsonValue& source : tile["objectgroup"].list_or_empty("objects")) {
        MapObject object{.line = source.line};
        read_object_shape(source, pixels_in(source, "x", "y"), editor, job, object);
        if (object.form == MapObject::Form::point) continue;
        // The limit is in cells of 4 bytes, so a shape counts as the cells that would take the same memory.
        job.count_cells(sizeof(TileShape) / 4, source.line);
        object.fields = job.project().defaults_of(class_of(source), "object", source.line);
        add_tiled_fields(source, job, object.fields);
        TileShape& shape = shapes.emplace_back(TileShape{object.is_upright ? corners_of(object.bounds) : object.outline,
                                                         object.form != MapObject::Form::line,
                                                         labels_of(class_of(source), object.fields)});
        for (Vec2& point : shape.points) point = origin + editor.shown(point);
    }
    return shapes;
}

}  // namespace bestiary::importers
