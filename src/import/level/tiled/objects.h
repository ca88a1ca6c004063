// Reads the object layers of a Tiled map, including objects that are instances of templates.
#pragma once

#include "import/level/tiled/tilesets.h"

namespace bestiary::importers {

class ObjectReader {
public:
    // `origin` is the position of the level's top left corner in the map's own coordinates, in pixels. `gid_table` says
    // which tileset each of the map's global tile ids (gids) belongs to.
    ObjectReader(SourceLevel& level, Tilesets& tilesets, const Tilesets::GidTable& gid_table, Vec2 origin, MapJob& job)
        : level_(level), tilesets_(tilesets), gid_table_(gid_table), origin_(origin), job_(job) {}

    // Reads the objects of `source` into the level. `layer` is the index of their layer there.
    void read_layer(const JsonValue& source, std::uint32_t layer);

private:
    // A loaded template file. It has its own numbering of tiles.
    struct Template {
        std::string file;  // It is empty if the file is missing.
        JsonValue root;
        Tilesets::GidTable gid_table;
    };

    const Template* template_of(const JsonValue& object);
    void read_object(const JsonValue& own, std::uint32_t layer);
    void read_tile_object(const JsonValue& source, const Tilesets::Tile& tile, Vec2 at, MapObject& object);

    SourceLevel& level_;
    Tilesets& tilesets_;
    const Tilesets::GidTable& gid_table_;
    Vec2 origin_;
    MapJob& job_;
    std::map<std::string, Template> templates_;
};

}  // namespace bestiary::importers
