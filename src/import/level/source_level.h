// What every level editor's importer gives: one level, free of its format and knowing nothing of any game.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "import/layer.h"
#include "model/node.h"
#include "model/projection.h"
#include "model/scenery.h"

namespace bestiary::importers {

// The words on a tile, a layer or an object that may tell a game what it is.
struct Marks {
    std::string name;                 // Its class, or an int-grid value's identifier.
    std::vector<std::string> all;     // That name and any others, the most telling first.
    std::vector<std::string> denied;  // Its properties that are false.
    bool has_shapes = false;          // For collision.

    static void members(auto& self, auto& visit) { visit(self.name, self.all, self.denied, self.has_shapes); }
};

// How a tile is mirrored where it is placed. The diagonal flip, which swaps x and y, comes first.
struct TileFlips {
    bool horizontal = false;
    bool vertical = false;
    bool diagonal = false;

    // Where a direction within the tile's picture points once the tile is placed.
    Vec2 applied_to(Vec2 direction) const {
        if (diagonal) direction = {direction.y, direction.x};
        return {horizontal ? -direction.x : direction.x, vertical ? -direction.y : direction.y};
    }
    // These flips, followed by a quarter turn clockwise.
    TileFlips turned() const { return {!vertical, horizontal, !diagonal}; }

    static void members(auto& self, auto& visit) { visit(self.horizontal, self.vertical, self.diagonal); }
};

// A custom property. Its key is its name, with a dot for each table that holds it.
struct MapField {
    // Tiled's JSON gives no type for a member of a class, so an `untyped` number may be an object's id, and `untyped`
    // text may be a path.
    enum class Meaning : std::uint8_t { plain, object, path, untyped };

    Node value;  // For an object, the text of its id; for a path, one from the level's folder.
    Meaning meaning = Meaning::plain;
    bool is_list = false;  // The value's children are its items, and `meaning` is theirs. There is at least one.
    std::string as_path;   // What untyped text would be as a path from the level's folder.

    static void members(auto& self, auto& visit) { visit(self.value, self.meaning, self.is_list, self.as_path); }
};

struct MapLayer {
    enum class Type : std::uint8_t { tiles, objects, image, background, values };

    Type type = Type::tiles;
    std::string name;
    std::vector<std::string> groups;  // That hold it.
    bool visible = true;
    bool keeps_order = false;  // Its objects are in the author's order, and not by height.
    std::optional<Depth> depth;
    Marks marks;
    int line = 0;
    SceneryLayer layer;

    static void members(auto& self, auto& visit) {
        visit(self.type, self.name, self.groups, self.visible, self.keeps_order, self.depth, self.marks, self.line,
              self.layer);
    }
};

// Its places are on the flat ground.
struct MapObject {
    enum class Form : std::uint8_t { point, area, tile, line, loop };

    Form form = Form::point;
    std::string id;
    std::string name;
    std::string type;  // Its own class.
    Marks marks;       // Those of its tile too.
    int line = 0;
    std::uint32_t layer = 0;
    std::optional<std::uint32_t> stamp;  // In that layer.
    Box bounds;
    bool is_upright = true;     // It is all of its bounds.
    std::vector<Vec2> outline;  // Unless it is upright.
    std::vector<Vec2> route;    // The stops of a route that it has as a field, each relative to where it starts.
    Angle facing;
    TileFlips flips;          // Of its tile, with its rotation to the nearest quarter turn.
    bool is_rotated = false;  // Used only for a tile object.
    std::vector<MapField> fields;

    bool is_route() const { return form == Form::line || form == Form::loop; }

    static void members(auto& self, auto& visit) {
        visit(self.form, self.id, self.name, self.type, self.marks, self.line, self.layer, self.stamp, self.bounds,
              self.is_upright, self.outline, self.route, self.facing, self.flips, self.is_rotated, self.fields);
    }
};

struct MapMotif {
    TileArt tile_art;             // With no cutouts yet.
    std::vector<Image> pictures;  // One for each of its frames.
    Marks marks;
    TileFlips flips;  // The pictures have these already.

    static void members(auto& self, auto& visit) { visit(self.tile_art, self.pictures, self.marks, self.flips); }
};

struct SourceLevel {
    std::string format;
    std::string name;  // After its world's and a slash, if that has one.
    std::string file;  // That its lines count in, from the opened file's folder; empty for that file itself.
    Projection projection;
    int tile = 0;  // The side of the largest square that fits its grids evenly.
    Rect canvas;   // The part of its picture that its editor exports.
    std::optional<Color> background;
    std::vector<MapMotif> tile_arts;
    std::vector<MapLayer> layers;  // From the bottom.
    std::vector<MapObject> objects;
    std::vector<MapField> fields;

    static void members(auto& self, auto& visit) {
        visit(self.format, self.name, self.file, self.projection.ground, self.projection.diamond, self.tile,
              self.canvas, self.background, self.tile_arts, self.layers, self.objects, self.fields);
    }
};

}  // namespace bestiary::importers
