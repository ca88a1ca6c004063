// Only the float operations that IEEE 754 defines exactly are used here, so every CPU computes the same light.
#include "render/light_map.h"

#include <algorithm>
#include <cmath>

#include "render/raster_quad.h"
#include "render/rotation.h"

namespace bestiary::render::raster {

using light_loops::Beam;
using light_loops::LightSums;

namespace {

Beam beam_of(const Light& light) {
    constexpr float sharp_part = 0.6F;  // Beyond this part of its width, the beam fades out.
    const auto signed_square = [](double cosine) { return static_cast<float>(cosine * std::abs(cosine)); };
    const Rotation ahead = rotation_of(light.direction);
    const float edge = signed_square(rotation_of(light.cone / 2).cos);
    return {.ahead = {static_cast<float>(ahead.cos), static_cast<float>(ahead.sin)},
            .edge = edge,
            .rise = 1 / std::max(signed_square(rotation_of(light.cone / 2 * sharp_part).cos) - edge, 1e-4F)};
}

bool is_valid(const Light& light, float aspect) {
    const double sum = static_cast<double>(light.at.x) + light.at.y + light.radius + light.intensity + light.cone +
                       light.direction + aspect;
    return std::isfinite(sum) && std::min({light.radius, light.intensity, light.cone, aspect}) > 1e-4F;
}

// Returns the first texel whose centre is past `edge`, from 0 to `limit`.
int texel_past(float edge, int limit) {
    return edge > 0 ? static_cast<int>(std::min(edge + 0.5F, static_cast<float>(limit))) : 0;
}

}  // namespace

void LightMap::fill(const Lighting& lighting, const LightGrid& grid) {
    grid_ = grid;
    const int width = grid.size.width + max_lanes;
    sums_.clear();
    sums_.resize(static_cast<std::size_t>(width) * grid.size.height * 3);
    const LightSums sums{sums_.data(), width};
    shadows_.set_edges(lighting.edges);
    for (const Light& light : lighting.lights) {
        if (is_valid(light, lighting.aspect)) add(light, lighting.aspect, sums);
    }

    texels_.width = grid.size.width;
    texels_.height = grid.size.height;
    texels_.pixels.resize(static_cast<std::size_t>(texels_.width) * texels_.height);
    round_light(sums, lighting.ambient, texels_);
}

void LightMap::add(const Light& light, float aspect, LightSums sums) {
    const Ellipse reach{light.at, {light.radius, light.radius * aspect}};
    const float scale = 1 / grid_.texel_size;
    const FloatPair centre{(light.at.x - grid_.corner.x) * scale, (light.at.y - grid_.corner.y) * scale};
    const FloatPair radii{reach.radii.x * scale, reach.radii.y * scale};
    const auto [columns, rows] = grid_.size;
    const int left = texel_past(centre.x - radii.x, columns), right = texel_past(centre.x + radii.x, columns);
    const int top = texel_past(centre.y - radii.y, rows), bottom = texel_past(centre.y + radii.y, rows);
    if (left >= right || top >= bottom) return;
    const Rect box{left, top, (right - left + max_lanes - 1) / max_lanes * max_lanes, bottom - top};
    const FloatPair in_box{centre.x - static_cast<float>(left), centre.y - static_cast<float>(top)};
    shadows_.clear({box.width, box.height});
    if (light.casts_shadows) shadows_.cast(reach, {in_box, radii});

    const bool is_cone = light.cone < 360;
    const Beam beam = is_cone ? beam_of(light) : Beam{};
    const float strength = light_per_color_level * std::min(light.intensity, 1e6F);
    light_loops::add_light({.texels = box,
                            .centre = in_box,
                            .radii = radii,
                            .red = static_cast<float>(light.color.r) * strength,
                            .green = static_cast<float>(light.color.g) * strength,
                            .blue = static_cast<float>(light.color.b) * strength,
                            .beam = is_cone ? &beam : nullptr,
                            .shadows = shadows_.second_differences()},
                           sums);
}

}  // namespace bestiary::render::raster
