// The light in a first-person scene: a light map that lies on the ground, and covers the tiles that the camera sees.
#pragma once

#include <bestiary/scene.h>

#include "render/light_map.h"

namespace bestiary::render::raster {

// Lights hang at half the height of a wall. This is how much of their light is lost at the floor and at the ceiling, in
// 256ths. Along a wall the loss grows with the square of the distance from its middle, which rounds the pools of light.
inline constexpr int light_lost_at_planes = 80;

// A straight line on the light map, in 256ths of a texel from the centre of its first texel.
struct LightLine {
    FloatPair start;
    FloatPair step;

    FloatPair at(float steps) const { return {start.x + step.x * steps, start.y + step.y * steps}; }
};

class SceneLight {
public:
    static constexpr int texels_per_tile = 8;
    static constexpr int range = 32;  // Only the ambient light reaches further from the camera, in tiles.

    // Computes the light on the tiles of `area`, which must lie inside the scene. It may be empty.
    void fill(const Lighting& lighting, const Scene& scene, Rect area);

    // Takes a position and a step on the ground, in tiles.
    LightLine line(double x, double y, double step_x, double step_y) const;

    // The map has a border of one texel with the ambient light. It is to be sampled with bilinear filtering.
    const Image& texels() const { return texels_; }
    Color ambient() const { return texels_.pixels.front(); }

private:
    void cover_wall(const Scene& scene, Point cell);

    LightMap map_;
    Image texels_;
    Rect area_;
};

}  // namespace bestiary::render::raster
