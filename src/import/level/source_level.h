// What every level editor's importer gives: one level, free of its format and knowing nothing of any game.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "content/layers.h"
#include "content/node.h"
#include "content/projection.h"

namespace bestiary {

// The words on a tile, a layer or an object that may tell a game what it is.
struct Marks {
    std::string name;                 // Its class, or an int-grid value's identifier.
    std::vector<std::string> all;     // That name and any others, the most telling first.
    std::vector<std::string> denied;  // Its properties that are false.
    bool has_shapes = false;          // For collision.

    static void members(auto& self, auto& visit) { visit(self.name, self.all, self.denied, self.has_shapes); }
};

// A custom property. Its key is its name, with a dot for each table that holds it.
struct MapField {
    enum class Meaning : std::uint8_t { plain, object, path };

    Node value;  // For an object, the text of its id; for a path, one from the level's folder.
    Meaning meaning = Meaning::plain;
    bool is_cut_short = false;  // It was a list of several, and this is the first.

    static void members(auto& self, auto& visit) { visit(self.value, self.meaning, self.is_cut_short); }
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
    std::vector<Vec2> route;    // The points that it has as a field.
    Angle facing;
    std::vector<MapField> fields;

    bool is_route() const { return form == Form::line || form == Form::loop; }

    static void members(auto& self, auto& visit) {
        visit(self.form, self.id, self.name, self.type, self.marks, self.line, self.layer, self.stamp, self.bounds,
              self.is_upright, self.outline, self.route, self.facing, self.fields);
    }
};

struct MapMotif {
    Motif motif;                  // With no cutouts yet.
    std::vector<Image> pictures;  // One for each of its frames.
    Marks marks;

    static void members(auto& self, auto& visit) { visit(self.motif, self.pictures, self.marks); }
};

struct SourceLevel {
    std::string format;
    std::string name;  // After its world's and a slash, if that has one.
    std::string file;  // That its lines count in, from the opened file's folder; empty for that file itself.
    Projection projection;
    int tile = 0;  // The side of the largest square that fits its grids evenly.
    Rect canvas;   // The part of its picture that its editor exports.
    std::optional<Color> background;
    std::vector<MapMotif> motifs;
    std::vector<MapLayer> layers;  // From the bottom.
    std::vector<MapObject> objects;
    std::vector<MapField> fields;

    static void members(auto& self, auto& visit) {
        visit(self.format, self.name, self.file, self.projection.ground, self.projection.diamond, self.tile,
              self.canvas, self.background, self.motifs, self.layers, self.objects, self.fields);
    }
};

}  // namespace bestiary
