// The result of importing a level from Tiled or LDtk. It is independent of the editor's format, and knows nothing of
// any game: the baker, which builds a game from its files, decides later which tiles are solid and which objects are
// creatures. Each `members` function lists a type's fields for the bake cache.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "import/layer.h"
#include "model/node.h"
#include "model/projection.h"
#include "model/scenery.h"

namespace bestiary::importers {

// The labels of a tile, a layer or an object, which the baker matches against the game's creatures and its legend (the
// table in game.toml that says what each kind of tile is).
struct Labels {
    std::string name;                 // The Tiled class, or the identifier of an LDtk entity or IntGrid value.
    std::vector<std::string> all;     // Every label, including `name`, with the most specific first.
    std::vector<std::string> denied;  // The names of the custom properties that are set to false.
    bool has_shapes = false;          // Whether the tile has collision shapes in Tiled.

    static void members(auto& self, auto& visit) { visit(self.name, self.all, self.denied, self.has_shapes); }
};

// How a tile is mirrored where it is placed. The diagonal flip, which swaps x and y, comes first, and the
// rotation comes last.
struct TileFlips {
    bool horizontal = false;
    bool vertical = false;
    bool diagonal = false;
    Angle rotation;  // A hexagonal map turns its tiles by 60, 120 or 180 degrees.

    Vec2 rotated(Vec2 direction) const {
        if (rotation == Angle{}) return direction;
        const Vec2 axis = unit_vector(rotation);
        return axis * direction.x + Vec2{-axis.y, axis.x} * direction.y;
    }
    // Returns where a direction within the tile's picture points once the tile is placed.
    Vec2 applied_to(Vec2 direction) const {
        if (diagonal) direction = {direction.y, direction.x};
        return rotated({horizontal ? -direction.x : direction.x, vertical ? -direction.y : direction.y});
    }
    // Returns the flips that equal these flips followed by a quarter turn clockwise.
    TileFlips turned() const { return {!vertical, horizontal, !diagonal, rotation}; }

    static void members(auto& self, auto& visit) {
        visit(self.horizontal, self.vertical, self.diagonal, self.rotation);
    }
};

// Returns the corners of a box, clockwise from its top left.
inline std::vector<Vec2> corners_of(const Box& box) {
    return {{box.x, box.y}, {box.right(), box.y}, {box.right(), box.bottom()}, {box.x, box.bottom()}};
}

// A Tiled custom property or an LDtk field. Its name is `value.key`, which for a member of a class has the form
// `property.member`.
struct MapField {
    // Tiled's JSON gives no type for a member of a class, so an `untyped` number may be an object's id, and `untyped`
    // text may be a path.
    enum class Meaning : std::uint8_t { plain, object, path, untyped };

    // A reference to an object is stored as its id in text. A path is relative to the level's folder.
    Node value;
    Meaning meaning = Meaning::plain;
    // If true, the items are the value's children, of which there is at least one, and `meaning` applies to each.
    bool is_list = false;
    std::string as_path;  // For untyped text, the path that it would be, relative to the level's folder.
    // For an enum that Tiled saves as a number, that number. `value` has its name.
    std::optional<Number> as_number;

    static void members(auto& self, auto& visit) {
        visit(self.value, self.meaning, self.is_list, self.as_path, self.as_number);
    }
};

struct MapLayer {
    // `background` is an LDtk level's background image, and `values` is an LDtk IntGrid.
    enum class Type : std::uint8_t { tiles, objects, image, background, values };

    Type type = Type::tiles;
    std::string name;
    std::vector<std::string> groups;  // The names of the groups that contain the layer.
    bool visible = true;
    bool keeps_order = false;    // The objects are drawn in the author's order, and not sorted by y.
    std::optional<Depth> depth;  // Set by the layer's `draw` property.
    Labels labels;
    int line = 0;
    SceneryLayer layer;  // The layer's tiles or pictures, and how to draw them.

    static void members(auto& self, auto& visit) {
        visit(self.type, self.name, self.groups, self.visible, self.keeps_order, self.depth, self.labels, self.line,
              self.layer, self.layer.blend);
    }
};

// A Tiled object or an LDtk entity. Its coordinates are pixels on the flat ground, before any isometric projection.
struct MapObject {
    // `line` is a polyline, and `loop` is a closed polygon.
    enum class Form : std::uint8_t { point, area, tile, line, loop };

    Form form = Form::point;
    std::string id;
    std::string name;
    std::string type;  // The object's own class, and not one that it inherits from its tile.
    Labels labels;     // They include the labels that the object inherits from its tile.
    int line = 0;
    std::uint32_t layer = 0;  // An index into `SourceLevel::layers`.
    // For a visible tile object, or an entity that has a tile, the index of its picture in that layer's `stamps`, which
    // are the pictures that are placed one by one and not in cells.
    std::optional<std::uint32_t> stamp;
    bool lacks_its_tile = false;  // The editor shows a tile whose image is not among the project's files.
    Box bounds;
    bool is_upright = true;     // The shape fills `bounds` exactly, as an unrotated rectangle does.
    std::vector<Vec2> outline;  // The shape's vertices. It is empty if `is_upright`.
    // The waypoints from an LDtk field of points, each relative to the object's starting position.
    std::vector<Vec2> route;
    Angle facing;
    TileFlips flips;          // For a tile object, its flips combined with its rotation to the nearest quarter turn.
    bool is_rotated = false;  // Used only for a tile object.
    Stamp picture;            // For a tile object, even a hidden one, its tile and where that is in the picture.
    std::vector<MapField> fields;

    bool is_route() const { return form == Form::line || form == Form::loop; }

    static void members(auto& self, auto& visit) {
        visit(self.form, self.id, self.name, self.type, self.labels, self.line, self.layer, self.stamp,
              self.lacks_its_tile, self.bounds, self.is_upright, self.outline, self.route, self.facing, self.flips,
              self.is_rotated, self.picture, self.fields);
    }
};

// A shape that was drawn for a tile in Tiled's collision editor.
struct TileShape {
    std::vector<Vec2> points;  // In the pixels of the tile's picture, before any flip.
    bool is_closed = true;     // It is a polygon, and not a polyline.
    Labels labels;

    static void members(auto& self, auto& visit) { visit(self.points, self.is_closed, self.labels); }
};

// The pictures of a tile, one for each frame. Its copies share them, so that a backdrop which every level of a project
// shows is cut, copied and trimmed only once.
struct TilePictures {
    std::shared_ptr<std::vector<Image>> frames = std::make_shared<std::vector<Image>>();

    static void members(auto& self, auto& visit) { visit(*self.frames); }
};

// One distinct tile or image of the level, with its flips applied.
struct MapTile {
    TileArt tile_art;  // Its frames have no atlas pictures yet; the baker adds those.
    TilePictures pictures;
    Labels labels;
    TileFlips flips;  // These flips are already applied to `pictures`.
    std::vector<TileShape> shapes;
    Size size;  // For a tile that has shapes, the size of its picture before any flip.
    // In Tiled, the tile's custom properties. In LDtk, each line of its custom data that has the form `name = value`.
    std::vector<MapField> fields;

    static void members(auto& self, auto& visit) {
        visit(self.tile_art, self.pictures, self.labels, self.flips, self.shapes, self.size, self.fields);
    }
};

// The cells of a staggered or a hexagonal Tiled map, in which every other row or column is shifted by half a cell. They
// lie like the black squares of a chessboard, so a tile layer is an ordinary grid whose squares are `step` apart, with
// every other square empty. A cell has its corner at that of its square, and reaches beyond it.
struct Stagger {
    Size cell;  // The bounds of one diamond or hexagon.
    Size step;
    bool is_hexagonal = false;

    const char* name() const { return is_hexagonal ? "hexagonal" : "staggered"; }
    // Returns the corners of a cell, clockwise. Some of the eight are the same point.
    std::vector<Vec2> outline() const {
        const auto [width, height] = cell;
        const int left = width - step.width, top = height - step.height;
        return {
            {0, top},       {left, 0},       {step.width, 0}, {width, top}, {width, step.height}, {step.width, height},
            {left, height}, {0, step.height}};
    }

    static void members(auto& self, auto& visit) { visit(self.cell, self.step, self.is_hexagonal); }
};

struct SourceLevel {
    std::string format;
    std::string name;  // In an LDtk project with several worlds, the name has the form `world/level`.
    // The file that the level's line numbers refer to, relative to the opened file's folder. It is empty for the opened
    // file itself.
    std::string file;
    Projection projection;
    std::optional<Stagger> stagger;
    // The tile size in pixels: the largest square that evenly divides the cells of the level's layers. In an LDtk level
    // that has IntGrid layers, only those count. No square divides the cells of a `stagger`, so it gets a small one.
    int tile = 0;
    Rect canvas;  // The area that the editor's own image export would cover, in pixels.
    std::optional<Color> background;
    std::vector<MapTile> tile_arts;
    std::vector<MapLayer> layers;  // In drawing order, from the bottom up.
    std::vector<MapObject> objects;
    std::vector<MapField> fields;
    // In LDtk, where the level is in its world. In Tiled, where it is relative to the map's own origin, which differs
    // from 0 only in an infinite map. Both are in pixels on the ground.
    Point origin;
    int depth = 0;  // In LDtk, a number that is the same for the levels of one layer of one world.

    // Returns the bounds of a cell of a tile layer on the ground, without the layer's offset.
    Box cell_box(const SceneryLayer& layer, Point at) const {
        const Size size = stagger ? stagger->cell : layer.cell;
        return {at.x * layer.cell.width, at.y * layer.cell.height, size.width, size.height};
    }
    // Whether a tile layer's offset is its height above the ground, and so does not move its walls.
    bool has_heights() const { return projection.is_isometric() || stagger; }

    static void members(auto& self, auto& visit) {
        visit(self.format, self.name, self.file, self.projection.ground, self.projection.diamond, self.stagger,
              self.tile, self.canvas, self.background, self.tile_arts, self.layers, self.objects, self.fields,
              self.origin, self.depth);
    }
};

}  // namespace bestiary::importers
