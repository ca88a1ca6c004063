/// Describes one frame as a list of sprites that any renderer can draw. Coordinates are pixels of the target image.
#pragma once

#include <cstdint>
#include <vector>

#include <bestiary/image.h>
#include <bestiary/scene.h>

namespace bestiary {

/// One sprite on the screen. The picture's point `pivot` is placed at `at`, and the picture is flipped, then scaled,
/// then rotated about that point. A pixel is drawn if its centre is inside the result, to within 1/128 of a pixel, so
/// that neighbouring tiles have no seams. A quad draws nothing if a number in it is not finite or its picture is
/// unknown.
struct Quad {
    PictureId picture = PictureId::none;  ///< `none` draws one white pixel, which you can scale and tint to fill a box.
    FloatPair at;                         ///< The position of the pivot on the screen.
    FloatPair pivot;                      ///< The pivot's offset from the picture's top left corner.
    FloatPair scale = {1, 1};             ///< Both factors must be more than 0, or nothing is drawn.
    float rotation = 0;                   ///< The rotation in degrees, clockwise.
    bool flip_x = false;
    bool flip_y = false;
    bool smooth = false;  ///< Uses bilinear filtering, which never reads a texel from outside the picture.
    Color tint = white;   ///< Multiplies the picture's colour and alpha.
    /// A hit flash: after tinting, each pixel's colour is blended towards this colour, by this colour's alpha. The
    /// picture's own alpha does not change.
    Color flash;
    std::int32_t layer = 0;  ///< A higher layer is drawn in front.
    float depth = 0;         ///< Within a layer, a greater depth is drawn in front.
};

/// Everything to draw in one frame.
struct DrawList {
    Size size;                 ///< The size of the target image, in pixels.
    Color background = black;  ///< The clear colour. Its alpha is ignored, because the target is opaque.
    std::vector<Quad> quads;   ///< The sprites, which are drawn in this order.
    Scene scene;               ///< The first-person view, if there is one. It is drawn behind the quads.

    /// Sorts the quads by layer and then by depth. The sort is stable, so equal quads do not flicker, and a NaN depth
    /// counts as 0. If you reuse the list from frame to frame, sorting does not allocate.
    void sort();
};

}  // namespace bestiary
