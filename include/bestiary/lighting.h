/// Describes the lights of one frame, and the walls that cast their shadows. Positions and lengths are in pixels of the
/// world's picture, like those of quads. With a first-person scene they are in tiles on the ground, like the scene's.
#pragma once

#include <vector>

#include <bestiary/image.h>

namespace bestiary {

/// A point light or a cone light. It is brightest at its centre, and fades smoothly to nothing at its radius.
struct Light {
    FloatPair at;
    float radius = 0;
    Color color = white;  ///< Its alpha is ignored.
    /// Multiplies the colour. Where all the light adds up to 1, art has its own colours, and at 2 or more it is twice
    /// as bright.
    float intensity = 1;
    float cone = 360;     ///< The width of the beam in degrees, from 0 to 360. Its edges are soft.
    float direction = 0;  ///< Where the middle of the beam points, in degrees clockwise from +x.
    bool casts_shadows = true;
};

/// One side of a wall. Walking from `from` to `to`, with y downwards, the wall is on the right, so a block's edges go
/// round it clockwise. A shadow starts where the light leaves the wall, which keeps the wall itself lit.
struct ShadowEdge {
    FloatPair from;
    FloatPair to;
};

struct Lighting {
    Color ambient = white;  ///< The light that reaches everything. Its alpha is ignored.
    std::vector<Light> lights;
    std::vector<ShadowEdge> edges;  ///< In any order. Joining those that continue each other makes drawing faster.
    /// The height of a light's ellipse divided by its width: 1 for circles, or 0.5 on isometric ground.
    float aspect = 1;
    /// Where the level's origin is. In a large picture light is computed for blocks of pixels, and lining those up with
    /// the level keeps the edges of shadows still while the camera moves.
    Point origin;

    /// Tells whether there is any light or darkness. If there is none, the renderers skip their work on light.
    bool is_on() const { return !lights.empty() || (ambient.r & ambient.g & ambient.b) != 255; }
};

}  // namespace bestiary
