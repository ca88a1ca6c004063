// Reads the geometry of Tiled's rectangles, ellipses, capsules, polygons and polylines, both those in a map's object
// layers and those in a tile's collision editor.
#pragma once

#include "import/level/map_job.h"

namespace bestiary::importers {

Angle rotation_of(const JsonValue& object);
// Rotates an offset on the ground. Tiled rotates an object in screen space, even in an isometric map.
Vec2 rotated(Vec2 offset, Angle by, const Projection& projection);
Box bounds_around(const std::vector<Vec2>& points);

// Sets the form, the bounds, the outline and the facing of an object that is not a tile. `at` is its position.
void read_object_shape(const JsonValue& source, Vec2 at, const Projection& projection, MapJob& job, MapObject& object);

// Returns the collision shapes of `tile`, an entry of `tileset` whose picture has this size.
std::vector<TileShape> read_tile_shapes(const JsonValue& tile, const JsonValue& tileset, Size picture, MapJob& job);

}  // namespace bestiary::importers
