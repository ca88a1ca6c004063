// Draws a band of rows of a first-person scene with SIMD, with exactly the arithmetic of reference.cpp. Highway
// compiles this file once for each instruction set, so it has no include guard.
//
// A wall or billboard is drawn in vertical strips that are one vector wide, so whatever depends only on the column is
// computed once for the whole strip.

#include <algorithm>
#include <cmath>
#include <cstdint>

#include <hwy/highway.h>

#include "render/scene_plan.h"
#include "render/soft/planes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bestiary::render::raster::HWY_NAMESPACE {

// Draws into one strip of a band: as many columns as a vector has lanes.
class SceneStrip {
public:
    SceneStrip(const ScenePlan& plan, RowRange band, int column, std::uint32_t* pixels)
        : plan_(plan),
          scene_(*plan.scene),
          top_(band.top),
          bottom_(band.bottom),
          column_(column),
          pixels_(pixels + column) {}

    // `HasEffects` tells whether the span is lit or multiplies. Other spans then pay nothing for either.
    template <bool HasEffects>
    HWY_NOINLINE void paint(const VerticalSpan& span) const {
        // Lanes that are outside the span repeat its edge column, and are masked out by `shows`.
        const Floats own = hn::Iota(float_tag, static_cast<float>(column_ - span.left));
        const Floats columns = hn::Min(hn::Max(own, splat(0)), splat(static_cast<float>(span.right - span.left - 1)));
        const Floats size = splat(span.size) + splat(span.size_step) * columns;
        const Floats hidden =
            span.is_wall ? splat(0) : hn::Max(hn::LoadU(float_tag, &plan_.wall_size[column_]), splat(0));
        const auto shows = hn::And(columns == own, size > hidden);
        if (hn::AllFalse(float_tag, shows)) return;

        const Floats positive_size = hn::Max(size, splat(1e-9F));
        const Floats top = splat(scene_.centre.y - 0.5F) + splat(span.top) * positive_size;
        const int first = row_near(min_lane(top) - 1);
        const int end = row_near(max_lane(splat(scene_.centre.y) + splat(span.bottom) * positive_size) + 2);
        if (first >= end) return;

        const Texture& texture = span.texture;
        const Floats across = (splat(span.along) + splat(span.along_step) * columns) / positive_size;
        const Ints x = texel_index(across, texture.width);
        const int left = std::max(std::min(hn::GetLane(hn::MinOfLanes(int_tag, x)), texture.width - lanes), 0);
        // Estimate how many texture rows one vector can cross. They slope most at the top and bottom of a wall.
        const float slant =
            std::abs(span.size_step) * lanes / hn::GetLane(positive_size) * static_cast<float>(texture.height) / 2;
        const int rows = span.size_step == 0 && !HasEffects ? 1 : static_cast<int>(std::min(slant, 99.0F)) + 2;
        const Slice slice{
            .shows = hn::RebindMask(pixel_tag, shows),
            .x = x,
            .top = top,
            .step = splat(static_cast<float>(texture.height) / (span.bottom - span.top)) / positive_size,
            .shading = shading_of(span, positive_size, HasEffects ? plan_.fog_of(span) : plan_.fog),
            .texture = texture,
            .left = left,
            .rows = rows,
            .shuffles = can_shuffle(texture, rows) && hn::AllTrue(int_tag, x < hn::Set(int_tag, left + lanes))};
        if constexpr (HasEffects) {
            paint_with_effects(span, slice, across, first, end);
        } else {
            if (span.size_step == 0) {
                paint_facing(slice, first, end, [&, is_wall = span.is_wall](Pixels texels) HWY_ATTR {
                    return slice.shading(is_wall ? made_opaque(texels) : texels);
                });
            } else if (span.is_wall) {
                const Shading shading = slice.shading;
                if (shading.is_plain) {
                    return paint_slanted(slice, first, end,
                                         [](Pixels texels, Pixels, Floats) HWY_ATTR { return made_opaque(texels); });
                }
                const OpaqueShading shade(shading.multiply, shading.add);
                paint_slanted(slice, first, end,
                              [shade](Pixels texels, Pixels, Floats) HWY_ATTR { return shade(texels); });
            } else {
                paint_slanted(slice, first, end, [&](Pixels texels, Pixels below, Floats) HWY_ATTR {
                    return over(slice.shading(texels), below);
                });
            }
        }
    }

private:
    struct Shading {
        WidePixels multiply;
        WidePixels add;
        bool is_plain = false;

        HWY_INLINE Pixels operator()(Pixels pixels) const { return is_plain ? pixels : shaded(pixels, multiply, add); }
    };

    // The values of a span in each lane of this strip.
    struct Slice {
        Lanes shows;  // The lanes in which the span is visible.
        Ints x;       // The texel's column.
        Floats top;   // The screen row of the span's top edge.
        Floats step;  // How many texels each screen row moves down the texture.
        Shading shading;
        Texture texture;
        int left;       // The first texel column that `shuffled` loads.
        int rows;       // How many texture rows `shuffled` loads.
        bool shuffles;  // The texels are close enough together for `shuffled`.
    };

    int row_near(float y) const {
        return static_cast<int>(std::clamp(y, static_cast<float>(top_), static_cast<float>(bottom_)));
    }
    std::uint32_t* row_at(int y) const { return pixels_ + std::ptrdiff_t{y - top_} * plan_.padded_width(); }

    HWY_INLINE static Shading shading_of(const ColorTransform& shade) {
        return {widen(repeat(shade.multiply)), widen(repeat(shade.add)), shade == ColorTransform{}};
    }

    HWY_INLINE Shading shading_of(const VerticalSpan& span, Floats size, Color fog) const {
        if (span.fog == 0) return shading_of(span.shade);
        const Floats left =
            hn::IfThenElseZero(size > splat(span.fog), (splat(1) - splat(span.fog) / size) * splat(255));
        const Channels clear = for_channels(hn::BitCast(pixel_tag, hn::ConvertTo(int_tag, left)));
        // Interpolate each lane's transform between no fog and full fog, rounding down.
        const ColorTransform full_fog = fogged(span.shade, 0, fog);
        const auto between = [&](Channels near, Channels far) HWY_ATTR {
            const Channels sum = near * clear + far * (hn::Set(channel_tag, 255) - clear);
            return hn::MulHigh(sum + hn::Set(channel_tag, 1), hn::Set(channel_tag, 257));
        };
        const auto mean = [&](Color near, Color far) HWY_ATTR {
            const WidePixels a = widen(repeat(near)), b = widen(repeat(far));
            return WidePixels{between(a.red_blue, b.red_blue), between(a.green_alpha, b.green_alpha)};
        };
        return {mean(span.shade.multiply, full_fog.multiply), mean(span.shade.add, full_fog.add)};
    }

    // `across` is the texture's x coordinate in each lane.
    HWY_INLINE void paint_with_effects(const VerticalSpan& span, const Slice slice, Floats across, int first,
                                       int end) const {
        const bool multiplies = span.multiplies, is_wall = span.is_wall;
        WidePixels light = widen(hn::Zero(pixel_tag)), ambient = light;
        if (!multiplies) {
            const Floats steps = hn::Min(hn::Max(across, splat(0)), splat(static_cast<float>(span.texture.width)));
            light = light_along(plan_.light.texels(), span.light, steps);
            ambient = widen(repeat(plan_.light.ambient()));
        }
        const auto shade = [&](Pixels texels) HWY_ATTR { return slice.shading(lit(texels, light)); };
        if (span.size_step == 0 && !is_wall && !multiplies) return paint_facing(slice, first, end, shade);
        const Floats halves_per_texel = splat(2 / static_cast<float>(span.texture.height));
        paint_slanted(slice, first, end, [&](Pixels texels, Pixels below, Floats down) HWY_ATTR {
            if (multiplies) return multiplied(slice.shading(texels), below);
            if (!is_wall) return over(shade(texels), below);
            const Floats off_middle = down * halves_per_texel - splat(1);
            const Ints lost = hn::ConvertTo(int_tag, off_middle * off_middle * splat(light_lost_at_planes));
            return slice.shading(lit(made_opaque(texels), mix(light, ambient, as_weights(lost))));
        });
    }

    // Draws a span that is at the same distance in every column. Each texture row is fetched once, however many screen
    // rows it covers. `shade` gives the colours of its texels.
    template <typename Shade>
    HWY_INLINE void paint_facing(const Slice slice, int first, int end, Shade shade) const {
        const float top = hn::GetLane(slice.top), step = hn::GetLane(slice.step),
                    height = static_cast<float>(slice.texture.height);
        const auto texel_row_at = [&](int y) { return (static_cast<float>(y) - top) * step; };
        const int stride = plan_.padded_width();
        int y = first;
        while (y < end && texel_row_at(y) < 0) ++y;
        for (std::uint32_t* pixels = row_at(y); y < end && texel_row_at(y) < height;) {
            const int row = static_cast<int>(texel_row_at(y));
            const Pixels texels = slice.shuffles ? shuffled(texels_from(slice.texture, slice.left, row),
                                                            slice.x - hn::Set(int_tag, slice.left))
                                                 : gathered(slice.texture, slice.x, hn::Set(int_tag, row));
            const Pixels source = hn::IfThenElseZero(slice.shows, shade(texels));
            const Pixels covers = opaque_lanes(source);
            const bool blends = !hn::AllTrue(pixel_tag, hn::AndNot(covers, source) == hn::Zero(pixel_tag));
            do {
                const Pixels below = hn::LoadU(pixel_tag, pixels);
                hn::StoreU(blends ? over(source, below) : hn::Or(source, hn::AndNot(covers, below)), pixel_tag, pixels);
                pixels += stride;
                ++y;
            } while (y < end && texel_row_at(y) < static_cast<float>(row + 1));
        }
    }

    // Draws a span whose distance changes from column to column. `combine` gives the new pixels from the texels, the
    // old pixels, and the texture's y coordinate.
    template <typename Combine>
    HWY_INLINE void paint_slanted(const Slice slice, int first, int end, Combine combine) const {
        const int height = slice.texture.height, stride = plan_.padded_width();
        const Ints across = slice.x - hn::Set(int_tag, slice.left);
        // The texture's rows are straight lines on the screen, so the lowest row index is in the first lane or the
        // last.
        const auto last_lane = hn::IndicesFromVec(int_tag, hn::Set(int_tag, lanes - 1));
        std::uint32_t* pixels = row_at(first);
        for (int y = first; y < end; ++y, pixels += stride) {
            const Floats coordinate = (splat(static_cast<float>(y)) - slice.top) * slice.step;
            const Lanes inside = hn::And(
                slice.shows, hn::RebindMask(pixel_tag, hn::And(coordinate >= splat(0),
                                                               coordinate < splat(static_cast<float>(height)))));
            const Ints row = texel_index(coordinate, height);
            const int top =
                std::min(hn::GetLane(hn::Min(row, hn::TableLookupLanes(row, last_lane))), height - slice.rows);
            const Ints down = row - hn::Set(int_tag, top);
            const bool is_near =
                slice.shuffles && hn::AllTrue(pixel_tag, hn::BitCast(pixel_tag, down) < hn::Set(pixel_tag, slice.rows));
            const Pixels texels = is_near ? shuffled(slice.texture, slice.left, top, slice.rows, across, down)
                                          : gathered(slice.texture, slice.x, row);
            const Pixels below = hn::LoadU(pixel_tag, pixels);
            hn::StoreU(hn::IfThenElse(inside, combine(texels, below, coordinate), below), pixel_tag, pixels);
        }
    }

    const ScenePlan& plan_;
    const Scene& scene_;
    int top_;
    int bottom_;
    int column_;
    std::uint32_t* pixels_;
};

inline void paint_scene(const ScenePlan& plan, RowRange band, Color* first) {
    auto* pixels = reinterpret_cast<std::uint32_t*>(first);
    for (int y = band.top; y < band.bottom; ++y) {
        const PlanePainter planes(plan, y);
        std::uint32_t* row = pixels + std::ptrdiff_t{y - band.top} * plan.padded_width();
        planes.paint(row, plan.padded_width());
        if (plan.is_lit) planes.add_light_and_fog(row, plan.padded_width());
    }
    const float horizon = plan.scene->centre.y;
    for (const VerticalSpan& span : plan.spans) {
        const float a = size_in(span, span.left), b = size_in(span, span.right - 1);
        if (horizon + std::min(span.top * a, span.top * b) > static_cast<float>(band.bottom + 1) ||
            horizon + std::max(span.bottom * a, span.bottom * b) < static_cast<float>(band.top - 1))
            continue;
        const bool has_effects = span.is_lit || span.multiplies;
        for (int column = span.left - span.left % lanes; column < span.right; column += lanes) {
            const SceneStrip strip(plan, band, column, pixels);
            has_effects ? strip.paint<true>(span) : strip.paint<false>(span);
        }
    }
}

}  // namespace bestiary::render::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
