/// Describes a first-person view for the raycaster: a tile map of walls, floors and ceilings, and the billboards that
/// stand in it. Positions and lengths are measured in tiles, and every wall is one tile high.
#pragma once

#include <cstdint>
#include <vector>

#include <bestiary/image.h>

namespace bestiary {

/// The look of a wall, floor or ceiling: a picture stretched over the whole face, or else a plain colour. A surface
/// with no picture and a transparent colour does not exist.
struct Surface {
    PictureId picture = PictureId::none;
    Color color;

    bool exists() const { return picture != PictureId::none || color.a != 0; }
    bool operator==(const Surface&) const = default;
};

/// One tile of a scene.
struct SceneCell {
    Surface wall;     ///< If this exists, the cell is a solid block.
    Surface floor;    ///< Where there is no floor, `DrawList::background` shows.
    Surface ceiling;  ///< Where there is no ceiling, the sky shows.
};

/// An upright sprite. In each column of the screen where a wall is nearer, the billboard is hidden completely.
struct Billboard {
    PictureId picture = PictureId::none;  ///< `none` draws one white pixel, stretched over the billboard.
    FloatPair at;                         ///< The position on the ground.
    /// A unit vector on the ground from the billboard's left edge towards its right edge, as for a door. If it is zero,
    /// the billboard always faces the camera, and is not drawn when it is nearer than a quarter of a tile.
    FloatPair along;
    float left = -0.5F;  ///< The offset of the left edge from `at`.
    float right = 0.5F;  ///< The offset of the right edge from `at`.
    float bottom = 0;    ///< The height of the bottom edge above the floor.
    float top = 1;       ///< The height of the top edge above the floor.
    bool flip_x = false;
    bool glows = false;           ///< Neither fog nor darkness dims a billboard that glows.
    Color tint = white;           ///< Multiplies the picture's colour and alpha.
    Color flash;                  ///< A hit flash: see `Quad::flash`.
    Blend blend = Blend::normal;  ///< In fog, a billboard that adds or multiplies fades away.
};

/// How pictures are mapped onto the four faces of a wall.
enum class WallMapping : std::uint8_t {
    per_face,  ///< A picture runs from left to right on every face, so that writing on it can be read.
    /// A picture runs towards +x or +y, as in Wolfenstein 3D. Opposite faces line up, and one of each pair is mirrored.
    world_aligned,
};

/// A first-person view: the level, the camera and the fog. Its lights are in `DrawList::lighting`.
struct Scene {
    Size grid;                          ///< The number of columns and rows of `cells`. If it is zero, nothing is drawn.
    std::vector<SceneCell> cells;       ///< The tiles, row by row.
    std::vector<Billboard> billboards;  ///< In any order. Of two at the same distance, the later is in front.

    FloatPair eye;             ///< The camera's position on the ground.
    float eye_height = 0.5F;   ///< The camera's height above the floor.
    FloatPair ahead = {1, 0};  ///< The direction in which the camera looks, as a unit vector.
    FloatPair centre;          ///< The pixel that is straight ahead and level. To look up, move it down.
    float focal_length = 160;  ///< How many pixels wide a tile appears from one tile away.

    /// A panorama that wraps once around the camera, with its bottom edge on the horizon. Above its top edge it fades
    /// to a plain colour. Light does not change it. Without one, the sky has the colour of `DrawList::background`.
    Surface sky;
    Color fog = black;       ///< The colour of the fog. Its alpha is ignored.
    float fog_distance = 0;  ///< The distance at which everything has faded to the fog's colour. 0 turns fog off.
    float side_light = 1;    ///< The brightness of walls that face along y, from 0 to 1. Dimming them shows corners.
    WallMapping wall_mapping = WallMapping::per_face;
    /// Draws a picture that appears at under half its size from a smaller, averaged copy, so that it does not shimmer.
    bool has_mipmaps = false;
};

}  // namespace bestiary
