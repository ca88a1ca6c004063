#include "render/soft/reference.h"

#include <algorithm>

namespace bestiary::render::raster {
namespace {

template <typename Formula>
Color each_channel(Formula formula) {
    const auto byte = [&](auto channel) { return static_cast<std::uint8_t>(formula(channel)); };
    return {byte(&Color::r), byte(&Color::g), byte(&Color::b), byte(&Color::a)};
}

// Past the picture's edge, the edge repeats.
Color texel(const Placement& placement, int x, int y) {
    return placement
        .texels[std::clamp(y, 0, placement.v.texels - 1) * placement.stride + std::clamp(x, 0, placement.u.texels - 1)];
}

Color mix(Color from, Color to, int weight) {
    return each_channel(
        [&](auto channel) { return (from.*channel * (256 - weight) + to.*channel * weight + 128) / 256; });
}

Color sample(const Placement& placement, std::int32_t u, std::int32_t v) {
    if (!placement.smooth) return texel(placement, u >> placement.u.fraction_bits, v >> placement.v.fraction_bits);

    // In 256ths of a texel, from the first texel's centre.
    const int x = (u >> (placement.u.fraction_bits - weight_bits)) - 128;
    const int y = (v >> (placement.v.fraction_bits - weight_bits)) - 128;
    const auto mix_row = [&](int row) {
        return mix(texel(placement, x >> weight_bits, row), texel(placement, (x >> weight_bits) + 1, row), x & 255);
    };
    return mix(mix_row(y >> weight_bits), mix_row((y >> weight_bits) + 1), y & 255);
}

Color shaded(Color color, const Shade& shade) {
    return each_channel([&](auto channel) {
        return divide_by_255(color.*channel * shade.keep.*channel + color.a * shade.add.*channel);
    });
}

Color over(Color source, Color below) {
    return each_channel([&](auto channel) {
        return std::min(255, source.*channel + divide_by_255(below.*channel * (255 - source.a)));
    });
}

Color scene_reference(const ScenePlan& plan, int x, int y) {
    const auto index = [](float place, int texels) {
        return static_cast<int>(std::clamp(place, 0.0F, static_cast<float>(texels - 1)));
    };
    const auto opaque = [](Color color) { return Color{color.r, color.g, color.b, 255}; };
    const auto column = static_cast<std::size_t>(x);
    const PlaneRow& row = plan.rows[static_cast<std::size_t>(y)];
    const bool is_floor = y >= plan.horizon_row;
    const GroundPoint at = row.at(x);
    Color color =
        is_floor ? plan.background : opaque(plan.sky.texels[row.sky_row * plan.sky.stride + plan.sky_column[column]]);
    if (const Surface& plane = plan.plane_at(at.cell(), is_floor); plane.exists()) {
        const auto [texels, stride, width, height] = plan.texture_of(plane);
        color = shaded(opaque(texels[texel_of(at.y, height) * stride + texel_of(at.x, width)]), row.shade);
    }
    for (const Upright& upright : plan.uprights) {
        const float size = size_in(upright, x);
        if (x < upright.left || x >= upright.right ||
            size <= (upright.is_wall ? 0 : std::max(plan.wall_size[column], 0.0F)))
            continue;
        const auto [texels, stride, width, height] = upright.texture;
        const float top = plan.scene->centre.y - 0.5F + upright.top * size;
        const float down =
            (static_cast<float>(y) - top) * (static_cast<float>(height) / (upright.bottom - upright.top) / size);
        if (!(down >= 0 && down < static_cast<float>(height))) continue;
        const float across = (upright.along + upright.along_step * static_cast<float>(x - upright.left)) / size;
        const Color found = texels[index(down, height) * stride + index(across, width)];
        color = over(shaded(upright.is_wall ? opaque(found) : found,
                            fogged(upright.shade, clarity(size, upright.fog), plan.fog)),
                     color);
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

void blend_reference(const Placement& placement, Bounds clip, Image& target) {
    const Bounds& bounds = placement.bounds;
    for (int y = std::max(bounds.top, clip.top); y < std::min(bounds.bottom, clip.bottom); ++y) {
        for (int x = std::max(bounds.left, clip.left); x < std::min(bounds.right, clip.right); ++x) {
            const std::int32_t u = placement.u.at(x - bounds.left, y - bounds.top);
            const std::int32_t v = placement.v.at(x - bounds.left, y - bounds.top);
            if (placement.slanted && (u < 0 || u >= placement.u.end() || v < 0 || v >= placement.v.end())) continue;
            target.at(x, y) = over(shaded(sample(placement, u, v), placement.shade), target.at(x, y));
        }
    }
}

Image draw_reference(const DrawList& list, const Atlas& atlas) {
    const Size size = target_size(list);
    const Bounds whole{0, 0, size.width, size.height};
    Image target(size);
    fill_reference(list.background, whole, target);
    if (ScenePlan plan; plan.fill(list, atlas)) {
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) target.at(x, y) = scene_reference(plan, x, y);
        }
    }
    for (const Quad& quad : list.quads) {
        if (const auto placement = place(quad, atlas, size)) blend_reference(*placement, whole, target);
    }
    return target;
}

}  // namespace bestiary::render::raster
