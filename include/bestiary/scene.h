/// A first-person picture: a grid of walls, floors and ceilings, and flat things that stand among them. Lengths are in
/// tiles, and every wall is one tile high.
#pragma once

#include <vector>

#include <bestiary/image.h>

namespace bestiary {

struct FloatPair {
    float x = 0;
    float y = 0;
};

/// A picture stretched over a whole face, or else a plain colour. With neither there is no face.
struct Surface {
    PictureId picture = PictureId::none;
    Color color;

    bool exists() const { return picture != PictureId::none || color.a != 0; }
    bool operator==(const Surface&) const = default;
};

struct SceneCell {
    Surface wall;
    Surface floor;    ///< With none, the list's background shows.
    Surface ceiling;  ///< With none, the sky does.
};

/// An upright picture. A nearer wall hides it in the whole of a column.
struct Billboard {
    PictureId picture = PictureId::none;  ///< None stands for one white pixel.
    FloatPair at;
    /// Of length 1: the way on the ground from its left edge to its right. With none it faces the eye, and is not drawn
    /// when it is nearer than a quarter of a tile.
    FloatPair along;
    float left = -0.5F;  ///< These two are from `at`.
    float right = 0.5F;
    float bottom = 0;  ///< These two are from the floor.
    float top = 1;
    bool flip_x = false;
    bool glows = false;  ///< Fog does not dim it.
    Color tint = white;  ///< These two are as a `Quad`'s.
    Color flash;
};

struct Scene {
    Size grid;                          ///< With no cells, there is no scene.
    std::vector<SceneCell> cells;       ///< Row by row.
    std::vector<Billboard> billboards;  ///< In any order. Of two as near, the later is in front.

    FloatPair eye;
    float eye_height = 0.5F;
    FloatPair ahead = {1, 0};  ///< Of length 1.
    FloatPair centre;          ///< The place in the target, in pixels, that is straight ahead.
    float focal_length = 160;  ///< The pixels that a tile covers from a tile away.

    Surface sky;             ///< It goes once round, with its bottom edge on the horizon. Default: the background.
    Color fog = black;       ///< Its alpha is ignored.
    float fog_distance = 0;  ///< Where all has faded to that; 0 for nowhere.
    float side_light = 1;    ///< The brightness of walls that face along y.
    /// A wall's picture runs along x or y from whichever side it is seen, and so is mirrored on two of them.
    bool mirrors_walls = false;
};

}  // namespace bestiary
