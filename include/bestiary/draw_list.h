/// Describes one frame as a list of sprites that any renderer can draw. Coordinates are pixels of the target image.
///
/// A frame has three passes. The first works out the light. The second draws the world: the scene, and the quads below
/// `interface_layer`, which are lit, zoomed and graded. The third draws the interface over that, exactly as it is.
#pragma once

#include <cstdint>
#include <vector>

#include <bestiary/image.h>
#include <bestiary/lighting.h>
#include <bestiary/scene.h>

namespace bestiary {

/// The values of `Quad::layer` in a world's draw list, from back to front. A creature is drawn on the layer that its
/// `layer` key gives, from -100 to 100. A Tiled or LDtk map's layers lie either behind the creatures, between
/// `backdrop_layer` and `tile_layer`; or among them, on layer 0; or in front of them, below `overlay_layer`.
inline constexpr int backdrop_layer = -3000;
inline constexpr int tile_layer = -2000;
inline constexpr int shadow_layer = -1000;
inline constexpr int overlay_layer = 1000;
inline constexpr int interface_layer = 2000;

/// The value of `Quad::ground_row` for a picture that lies flat, and so is lit pixel by pixel.
inline constexpr std::int16_t no_ground_row = INT16_MIN;

/// One sprite on the screen. The picture's point `pivot` is placed at `at`, and the picture is flipped, then scaled,
/// then rotated about that point. A pixel is drawn if its centre is inside the result, to within 1/128 of a pixel, so
/// that neighbouring tiles have no seams. A quad draws nothing if a number in it is not finite or its picture is
/// unknown. A picture drawn at under half its size is averaged, so that it does not shimmer.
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
    Blend blend = Blend::normal;
    bool glows = false;  ///< Light does not change a quad that glows, or one on `overlay_layer` or above.
    /// For a picture that stands upright, the row of pixels in which it meets the ground. All of it takes the light
    /// of that row, so that a shadow on the floor behind a creature does not fall on its head.
    std::int16_t ground_row = no_ground_row;
};

/// Scales the world's picture as a whole. The world's quads, lights and scene are drawn into a picture of `size`, and
/// that picture's point `corner` is put at the top left of the target. Where the picture ends, its edge is repeated.
struct Zoom {
    Size size;         ///< If it is zero, there is no zoom, and the world is drawn straight into the target.
    float factor = 1;  ///< How many pixels of the target one pixel of the picture covers, from 0.125 to 64.
    FloatPair corner;
    /// Uses bilinear filtering. Otherwise each pixel is the average of the area that it covers, so that pixel art stays
    /// sharp and its pixels look equally wide at any factor.
    bool smooth = false;
};

/// Colour grading, which changes the colours of the world's picture in the order of these fields.
struct Grading {
    float hue = 0;         ///< Turns every colour round the colour wheel, in degrees.
    float saturation = 1;  ///< From 0 for shades of grey to 4.
    float contrast = 1;    ///< From 0 for plain grey to 4.
    float brightness = 1;  ///< From 0 for black to 4.
    Color tint = white;    ///< Multiplies every colour. Its alpha is ignored.
    /// The picture fades to this colour towards its corners. The alpha is the strength there, and 0 means no vignette.
    Color vignette;

    bool operator==(const Grading&) const = default;
};

/// Everything to draw in one frame.
struct DrawList {
    Size size;                 ///< The size of the target image, in pixels.
    Color background = black;  ///< The clear colour. Its alpha is ignored, because the target is opaque.
    std::vector<Quad> quads;   ///< The sprites, which are drawn in this order.
    Scene scene;               ///< The first-person view, if there is one. It is drawn behind the quads.
    Lighting lighting;
    Zoom zoom;
    Grading grading;

    /// Returns the size of the picture that the world is drawn into.
    Size world_size() const { return zoom.size == Size{} ? size : zoom.size; }

    /// Sorts the quads by layer and then by depth. The sort is stable, so equal quads do not flicker, and a NaN depth
    /// counts as 0. If you reuse the list from frame to frame, sorting does not allocate.
    void sort();
};

}  // namespace bestiary
