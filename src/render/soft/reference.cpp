#include "render/soft/reference.h"

#include <algorithm>
#include <array>
#include <utility>

#include "render/light_map.h"

namespace bestiary::render::raster {
namespace {

template <typename Formula>
Color each_channel(Formula formula) {
    const auto byte = [&](auto channel) { return static_cast<std::uint8_t>(formula(channel)); };
    return {byte(&Color::r), byte(&Color::g), byte(&Color::b), byte(&Color::a)};
}

// Coordinates outside the picture are clamped to its edge.
Color texel(const RasterQuad& quad, int x, int y) {
    return quad.texels[std::clamp(y, 0, quad.v.texels - 1) * quad.stride + std::clamp(x, 0, quad.u.texels - 1)];
}

Color mix(Color from, Color to, int weight) {
    return each_channel(
        [&](auto channel) { return (from.*channel * (256 - weight) + to.*channel * weight + 128) / 256; });
}

// Averages `color_at(texel)` over the texels that a box covers along one axis.
template <typename ColorAt>
Color averaged(std::int32_t centre, const Axis& axis, BoxFilter box, ColorAt color_at) {
    const int start = (centre >> (axis.fraction_bits - weight_bits)) - box.width / 2;
    std::array sums{128, 128, 128, 128};
    for (int index = start >> weight_bits, weight_so_far = 0; weight_so_far < 256; ++index) {
        const int total = std::min<int>((index + 1) * 256 - start, box.width) * box.slope() >> 16;
        const int weight = total - std::exchange(weight_so_far, total);
        const Color color = color_at(index);
        sums = {sums[0] + color.r * weight, sums[1] + color.g * weight, sums[2] + color.b * weight,
                sums[3] + color.a * weight};
    }
    const auto byte = [](int sum) { return static_cast<std::uint8_t>(sum >> weight_bits); };
    return {byte(sums[0]), byte(sums[1]), byte(sums[2]), byte(sums[3])};
}

Color sample(const RasterQuad& quad, std::int32_t u, std::int32_t v) {
    if (quad.filter == Filter::nearest) return texel(quad, u >> quad.u.fraction_bits, v >> quad.v.fraction_bits);
    if (quad.filter == Filter::box) {
        return averaged(v, quad.v, quad.v_box, [&](int y) {
            return averaged(u, quad.u, quad.u_box, [&](int x) { return texel(quad, x, y); });
        });
    }

    // These are in 256ths of a texel, measured from the first texel's centre.
    const int x = (u >> (quad.u.fraction_bits - weight_bits)) - 128;
    const int y = (v >> (quad.v.fraction_bits - weight_bits)) - 128;
    const auto mix_row = [&](int row) {
        return mix(texel(quad, x >> weight_bits, row), texel(quad, (x >> weight_bits) + 1, row), x & 255);
    };
    return mix(mix_row(y >> weight_bits), mix_row((y >> weight_bits) + 1), y & 255);
}

Color shaded(Color color, const ColorTransform& shade) {
    return each_channel([&](auto channel) {
        return divide_by_255(color.*channel * shade.multiply.*channel + color.a * shade.add.*channel);
    });
}

// Blends with premultiplied alpha.
Color over(Color source, Color below) {
    return each_channel([&](auto channel) {
        return std::min(255, source.*channel + divide_by_255(below.*channel * (255 - source.a)));
    });
}

// Where the source is transparent, it multiplies by white.
Color multiplied(Color source, Color below) {
    return each_channel(
        [&](auto channel) { return divide_by_255(below.*channel * std::min(255, source.*channel + 255 - source.a)); });
}

// Converts a texture coordinate to a texel's index.
int index_of(float coordinate, int texels) {
    return static_cast<int>(std::clamp(coordinate, 0.0F, static_cast<float>(texels - 1)));
}

// Lights a colour from a point of a scene's light map. `lost` is how much of all but the ambient light is lost, in
// 256ths.
Color lit_from(Color color, const SceneLight& light, FloatPair at, int lost) {
    const Image& map = light.texels();
    const int x = index_of(at.x, (map.width - 1) << weight_bits), y = index_of(at.y, (map.height - 1) << weight_bits);
    const auto mix_row = [&](int row) {
        return mix(map.at(x >> weight_bits, row), map.at((x >> weight_bits) + 1, row), x & 255);
    };
    const Color found =
        mix(mix(mix_row(y >> weight_bits), mix_row((y >> weight_bits) + 1), y & 255), light.ambient(), lost);
    return each_channel([&](auto channel) { return lit(color.*channel, found.*channel); });
}

// Returns one pixel of a first-person scene: the floor, ceiling or sky, with every span that covers it drawn on top.
Color scene_reference(const ScenePlan& plan, int x, int y) {
    const auto opaque = [](Color color) { return Color{color.r, color.g, color.b, 255}; };
    const auto column = static_cast<std::size_t>(x);
    const PlaneRow& row = plan.rows[static_cast<std::size_t>(y)];
    const bool is_floor = y >= plan.horizon_row;
    const GroundPoint at = row.at(x);
    Color color = is_floor ? plan.background
                           : shaded(opaque(plan.sky.texels[row.sky_row * plan.sky.stride + plan.sky_column[column]]),
                                    row.sky_shade);
    if (const Surface& plane = plan.plane_at(at.cell(), is_floor); plane.exists()) {
        const Texture texture = plan.texture_of(plane, row);
        color = opaque(texture.texels[texel_of(at.y, texture.height) * texture.stride + texel_of(at.x, texture.width)]);
        if (plan.is_lit) color = lit_from(color, plan.light, row.light.at(static_cast<float>(x)), light_lost_at_planes);
        color = shaded(color, row.shade);
    }
    for (const VerticalSpan& span : plan.spans) {
        const float size = size_in(span, x);
        if (x < span.left || x >= span.right || size <= (span.is_wall ? 0 : std::max(plan.wall_size[column], 0.0F)))
            continue;
        const Texture& texture = span.texture;
        const auto width = static_cast<float>(texture.width), height = static_cast<float>(texture.height);
        const float top = plan.scene->centre.y - 0.5F + span.top * size;
        const float down = (static_cast<float>(y) - top) * (height / (span.bottom - span.top) / size);
        if (!(down >= 0 && down < height)) continue;
        const float across = (span.along + span.along_step * static_cast<float>(x - span.left)) / size;
        Color found = texture.texels[index_of(down, texture.height) * texture.stride + index_of(across, texture.width)];
        if (span.is_wall) found = opaque(found);
        if (span.is_lit) {
            const float off_middle = span.is_wall ? down * (2 / height) - 1 : 0;
            found = lit_from(found, plan.light, span.light.at(std::clamp(across, 0.0F, width)),
                             static_cast<int>(off_middle * off_middle * light_lost_at_planes));
        }
        found = shaded(found, fogged(span.shade, clarity(size, span.fog), plan.fog_of(span)));
        color = span.multiplies ? multiplied(found, color) : over(found, color);
    }
    return color;
}

}  // namespace

void fill_reference(Color background, Bounds clip, Image& target) {
    background.a = 255;
    for (int y = clip.top; y < clip.bottom; ++y) {
        for (int x = clip.left; x < clip.right; ++x) target.at(x, y) = background;
    }
}

void paint_scene_reference(const ScenePlan& plan, RowRange band, Color* pixels) {
    for (int y = band.top; y < band.bottom; ++y) {
        for (int x = 0; x < plan.padded_width(); ++x) *pixels++ = scene_reference(plan, x, y);
    }
}

void blend_reference(const RasterQuad& quad, const RasterQuad* light, Bounds clip, Image& target) {
    const Bounds& bounds = quad.bounds;
    for (int y = std::max(bounds.top, clip.top); y < std::min(bounds.bottom, clip.bottom); ++y) {
        for (int x = std::max(bounds.left, clip.left); x < std::min(bounds.right, clip.right); ++x) {
            const std::int32_t u = quad.u.at(x - bounds.left, y - bounds.top);
            const std::int32_t v = quad.v.at(x - bounds.left, y - bounds.top);
            if (quad.slanted && (u < 0 || u >= quad.u.end() || v < 0 || v >= quad.v.end())) continue;
            Color color = shaded(sample(quad, u, v), quad.shade);
            if (quad.is_lit) {
                const int row = quad.ground_row == no_ground_row ? y : quad.ground_row;
                const Color here = sample(*light, light->u.at(x, row), light->v.at(x, row));
                color = each_channel([&](auto channel) { return lit(color.*channel, here.*channel); });
            }
            target.at(x, y) = (quad.multiplies ? multiplied : over)(color, target.at(x, y));
        }
    }
}

void grade_reference(const ColorGrade& grade, Bounds clip, Image& target) {
    for (int y = clip.top; y < clip.bottom; ++y) {
        for (int x = clip.left; x < clip.right; ++x) {
            const Color old = target.at(x, y);
            const auto graded = [&](const std::array<std::int32_t, 4>& row) {
                const int value = (row[0] * old.r + row[1] * old.g + row[2] * old.b + row[3]) >> grade_bits;
                return static_cast<std::uint8_t>(std::clamp(value, 0, 255));
            };
            // The vignette is a smoothstep of the squared distance from the middle, which is 1024 in the corners.
            const int across = ColorGrade::off_centre(x, grade.size.width);
            const int down = ColorGrade::off_centre(y, grade.size.height);
            const int distance = (across * across + down * down) >> 11;
            const int weight = (distance * distance * (3072 - 2 * distance) >> 14) * grade.vignette.a >> 16;
            target.at(x, y) = mix({graded(grade.matrix[0]), graded(grade.matrix[1]), graded(grade.matrix[2]), 255},
                                  {grade.vignette.r, grade.vignette.g, grade.vignette.b, 255}, weight);
        }
    }
}

}  // namespace bestiary::render::raster
