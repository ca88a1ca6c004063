// Only the float operations that IEEE 754 defines exactly are used here, so every CPU computes the same light.
#include "render/light_map.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "render/raster_quad.h"
#include "render/rotation.h"

namespace bestiary::render::raster {
namespace {

constexpr float per_color_level = (1 << light_bits) / 255.0F;

// How much of a cone light goes in each direction.
class Beam {
public:
    explicit Beam(const Light& light) : is_cone_(light.cone < 360) {
        if (!is_cone_) return;
        constexpr float sharp_part = 0.6F;  // Beyond this part of its width, the beam fades out.
        const Rotation ahead = rotation_of(light.direction);
        ahead_ = {static_cast<float>(ahead.cos), static_cast<float>(ahead.sin)};
        edge_ = static_cast<float>(rotation_of(light.cone / 2).cos);
        rise_ = 1 / std::max(static_cast<float>(rotation_of(light.cone / 2 * sharp_part).cos) - edge_, 1e-6F);
    }

    bool is_cone() const { return is_cone_; }

    float towards(float x, float y) const {
        const float cosine = (x * ahead_.x + y * ahead_.y) / std::sqrt(x * x + y * y + 1e-12F);
        const float part = std::clamp((cosine - edge_) * rise_, 0.0F, 1.0F);
        return part * part * (3 - 2 * part);
    }

private:
    bool is_cone_;
    FloatPair ahead_;
    float edge_ = 0;  // The cosine of the angle from the middle of the beam to its edge.
    float rise_ = 0;
};

bool is_valid(const Light& light, float aspect) {
    const double sum = static_cast<double>(light.at.x) + light.at.y + light.radius + light.intensity + light.cone +
                       light.direction + aspect;
    return std::isfinite(sum) && std::min({light.radius, light.intensity, light.cone, aspect}) > 0;
}

// Returns the first texel whose centre is past `edge`, from 0 to `limit`.
int texel_past(float edge, int limit) {
    return edge > 0 ? static_cast<int>(std::min(edge + 0.5F, static_cast<float>(limit))) : 0;
}

}  // namespace

void LightMap::fill(const Lighting& lighting, const LightGrid& grid) {
    grid_ = grid;
    const auto level = [](std::uint8_t channel) { return static_cast<float>(channel) * per_color_level + 0.5F; };
    const Color ambient = lighting.ambient;
    sums_.assign(static_cast<std::size_t>(grid.size.width) * grid.size.height,
                 {level(ambient.r), level(ambient.g), level(ambient.b), 1 << light_bits});
    for (const Light& light : lighting.lights) {
        if (is_valid(light, lighting.aspect)) add(light, lighting);
    }
    texels_.width = grid.size.width;
    texels_.height = grid.size.height;
    texels_.pixels.resize(sums_.size());
    const auto byte = [](float sum) { return static_cast<std::uint8_t>(std::min(255.0F, sum)); };
    std::transform(sums_.begin(), sums_.end(), texels_.pixels.begin(),
                   [&](const Sum& sum) { return Color{byte(sum[0]), byte(sum[1]), byte(sum[2]), 1 << light_bits}; });
}

void LightMap::add(const Light& light, const Lighting& lighting) {
    const Ellipse reach{light.at, {light.radius, light.radius * lighting.aspect}};
    const float scale = 1 / grid_.texel_size;
    const FloatPair centre{(light.at.x - grid_.corner.x) * scale, (light.at.y - grid_.corner.y) * scale};
    const FloatPair radii{reach.radii.x * scale, reach.radii.y * scale};
    const Bounds box{
        texel_past(centre.x - radii.x, grid_.size.width), texel_past(centre.y - radii.y, grid_.size.height),
        texel_past(centre.x + radii.x, grid_.size.width), texel_past(centre.y + radii.y, grid_.size.height)};
    const Size size{box.right - box.left, box.bottom - box.top};
    if (size.width <= 0 || size.height <= 0) return;
    const FloatPair in_box{centre.x - static_cast<float>(box.left), centre.y - static_cast<float>(box.top)};
    shadows_.fill(light.casts_shadows ? lighting.edges : std::span<const ShadowEdge>{}, reach, {in_box, radii}, size);

    const Beam beam(light);
    const auto level = [&](std::uint8_t channel) {
        return static_cast<float>(channel) * per_color_level * std::min(light.intensity, 1e6F);
    };
    const Sum color{level(light.color.r), level(light.color.g), level(light.color.b), 0};
    const float step = 1 / radii.x;
    for (int y = 0; y < size.height; ++y) {
        // `across` and `down` are measured from the light, in radii.
        const float down = (static_cast<float>(y) + 0.5F - in_box.y) / radii.y, rest = 1 - down * down;
        const float half_width = std::sqrt(std::max(rest, 0.0F)) * radii.x;
        const int first = texel_past(in_box.x - half_width, size.width);
        const int last = texel_past(in_box.x + half_width, size.width);
        const float* changes = shadows_.has_shadow() ? shadows_.row(y) : nullptr;
        float shadow = changes != nullptr ? std::accumulate(changes, changes + first, 0.0F) : 0;
        Sum* sums = &sums_[static_cast<std::size_t>(box.top + y) * grid_.size.width + box.left];
        for (int x = first; x < last; ++x) {
            if (changes != nullptr) shadow += changes[x];
            if (shadow >= 1) continue;
            const float across = (static_cast<float>(x) + 0.5F - in_box.x) * step, nearness = rest - across * across;
            float amount = nearness * nearness * (1 - shadow);
            if (beam.is_cone()) amount *= beam.towards(across, down);
            for (std::size_t channel = 0; channel < color.size(); ++channel)
                sums[x][channel] += color[channel] * amount;
        }
    }
}

}  // namespace bestiary::render::raster
