// Only the float operations that IEEE 754 defines exactly are used here, so every CPU computes the same light.
#include "render/light_map.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "render/raster_quad.h"
#include "render/rotation.h"

namespace bestiary::render::raster {
namespace {

constexpr float per_color_level = (1 << light_bits) / 255.0F;

// Returns the greater of `value` and 0. Unlike a comparison, this is vectorised without unsafe compiler options.
float positive_part(float value) { return (value + std::abs(value)) / 2; }

// How much of a cone light goes in each direction.
class Beam {
public:
    explicit Beam(const Light& light) {
        constexpr float sharp_part = 0.6F;  // Beyond this part of its width, the beam fades out.
        const auto signed_square = [](double cosine) { return static_cast<float>(cosine * std::abs(cosine)); };
        const Rotation ahead = rotation_of(light.direction);
        ahead_ = {static_cast<float>(ahead.cos), static_cast<float>(ahead.sin)};
        edge_ = signed_square(rotation_of(light.cone / 2).cos);
        rise_ = 1 / std::max(signed_square(rotation_of(light.cone / 2 * sharp_part).cos) - edge_, 1e-4F);
    }

    // Angles are compared by their squared cosines, with the sign kept, which needs no square root.
    float towards(float x, float y) const {
        const float along = x * ahead_.x + y * ahead_.y;
        const float rising = (along * std::abs(along) / (x * x + y * y + 1e-12F) - edge_) * rise_;
        const float part = 1 - positive_part(1 - positive_part(rising));
        return part * part * (3 - 2 * part);
    }

private:
    FloatPair ahead_;
    float edge_ = 0;
    float rise_ = 0;
};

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
    blocks_in_row_ = (grid.size.width + block - 1) / block;
    sums_.assign(static_cast<std::size_t>(blocks_in_row_) * grid.size.height, {});
    shadows_.set_edges(lighting.edges);
    for (const Light& light : lighting.lights) {
        if (is_valid(light, lighting.aspect)) add(light, lighting.aspect);
    }

    texels_.width = grid.size.width;
    texels_.height = grid.size.height;
    texels_.pixels.resize(static_cast<std::size_t>(texels_.width) * texels_.height);
    const auto level = [](float sum, std::uint8_t ambient) {
        const float total = sum + (static_cast<float>(ambient) * per_color_level + 0.5F);
        return static_cast<std::uint32_t>(static_cast<int>(total < 255 ? total : 255));
    };
    const Color ambient = lighting.ambient;
    auto sums = sums_.begin();
    for (int y = 0; y < texels_.height; ++y) {
        for (int x = 0; x < texels_.width; x += block, ++sums) {
            std::array<std::uint32_t, block> colors;  // Each has red in its lowest byte.
            for (std::size_t i = 0; i < block; ++i) {
                colors[i] = level(sums->red[i], ambient.r) | level(sums->green[i], ambient.g) << 8 |
                            level(sums->blue[i], ambient.b) << 16 | 1U << light_bits << 24;
            }
            const int count = std::min(block, texels_.width - x);
            std::memcpy(static_cast<void*>(&texels_.at(x, y)), colors.data(), count * sizeof(Color));
        }
    }
}

void LightMap::add(const Light& light, float aspect) {
    const Ellipse reach{light.at, {light.radius, light.radius * aspect}};
    const float scale = 1 / grid_.texel_size;
    const FloatPair centre{(light.at.x - grid_.corner.x) * scale, (light.at.y - grid_.corner.y) * scale};
    const FloatPair radii{reach.radii.x * scale, reach.radii.y * scale};
    const auto [columns, rows] = grid_.size;
    const int left = texel_past(centre.x - radii.x, columns), right = texel_past(centre.x + radii.x, columns);
    const int top = texel_past(centre.y - radii.y, rows), bottom = texel_past(centre.y + radii.y, rows);
    if (left >= right || top >= bottom) return;
    const int first_block = left / block, blocks = (right + block - 1) / block - first_block;
    const FloatPair in_box{centre.x - static_cast<float>(first_block * block), centre.y - static_cast<float>(top)};
    shadows_.clear({blocks * block, bottom - top});
    if (light.casts_shadows) shadows_.cast(reach, {in_box, radii});
    shadow_.assign(static_cast<std::size_t>(blocks), {});

    const bool is_cone = light.cone < 360;
    const Beam beam(light);
    const float strength = per_color_level * std::min(light.intensity, 1e6F);
    const float red = static_cast<float>(light.color.r) * strength,
                green = static_cast<float>(light.color.g) * strength,
                blue = static_cast<float>(light.color.b) * strength;
    const float step = 1 / radii.x;
    constexpr Floats centres{0.5F, 1.5F, 2.5F, 3.5F};
    for (int y = 0; y < bottom - top; ++y) {
        // `across` and `down` are measured from the light, in radii.
        const float down = (static_cast<float>(y) + 0.5F - in_box.y) / radii.y, rest = 1 - down * down;
        Sums* sums = &sums_[static_cast<std::size_t>(top + y) * blocks_in_row_ + first_block];
        for (int index = 0; index < blocks; ++index, ++sums) {
            const float start = static_cast<float>(index * block) - in_box.x;
            const float* changes = shadows_.changes_in(y) + std::ptrdiff_t{index} * block;
            Floats shadow = shadow_[index], across, amount;
            for (std::size_t i = 0; i < block; ++i) {
                shadow[i] += changes[i];
                across[i] = (start + centres[i]) * step;
                const float nearness = positive_part(rest - across[i] * across[i]);
                amount[i] = nearness * nearness * positive_part(1 - shadow[i]);
            }
            shadow_[index] = shadow;
            if (is_cone) {
                for (std::size_t i = 0; i < block; ++i) amount[i] *= beam.towards(across[i], down);
            }
            for (std::size_t i = 0; i < block; ++i) {
                sums->red[i] += red * amount[i];
                sums->green[i] += green * amount[i];
                sums->blue[i] += blue * amount[i];
            }
        }
    }
}

}  // namespace bestiary::render::raster
