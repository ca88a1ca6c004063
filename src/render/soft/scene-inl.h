// Paints a tile of a first-person scene, with the arithmetic of reference.cpp. Compiled once for each instruction set.
//
// A vector is a run of columns, and goes down the tile, so all that depends on the column is worked out once.

#if defined(BESTIARY_SCENE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BESTIARY_SCENE_INL
#undef BESTIARY_SCENE_INL
#else
#define BESTIARY_SCENE_INL
#endif

#include <algorithm>
#include <cstdint>

#include <hwy/highway.h>

#include "render/scene_plan.h"
#include "render/soft/pixels-inl.h"
#include "render/soft/tile.h"

HWY_BEFORE_NAMESPACE();
namespace bestiary::raster::HWY_NAMESPACE {

static_assert(ScenePlan::band_width == tile_width);

inline constexpr hn::Rebind<float, decltype(pixel_tag)> float_tag;
using Floats = hn::Vec<decltype(float_tag)>;
using Lanes = hn::Mask<decltype(pixel_tag)>;

HWY_INLINE Floats all_of(float value) { return hn::Set(float_tag, value); }
HWY_INLINE float least_of(Floats values) { return hn::GetLane(hn::MinOfLanes(float_tag, values)); }
HWY_INLINE float most_of(Floats values) { return hn::GetLane(hn::MaxOfLanes(float_tag, values)); }
HWY_INLINE Pixels made_opaque(Pixels pixels) { return hn::Or(pixels, hn::Set(pixel_tag, 255U << 24)); }

// Held within the picture whatever the float is.
HWY_INLINE Ints texel_index(Floats place, int texels) {
    return hn::Min(hn::Max(hn::ConvertTo(int_tag, place), hn::Zero(int_tag)), hn::Set(int_tag, texels - 1));
}

HWY_INLINE Pixels texels_at(const Color* first, Ints indexes) {
    return hn::GatherIndex(pixel_tag, reinterpret_cast<const std::uint32_t*>(first), indexes);
}

// One vector's columns of a tile.
class SceneStrip {
public:
    SceneStrip(const ScenePlan& plan, Bounds tile, int column, std::uint32_t* pixels)
        : plan_(plan),
          scene_(*plan.scene),
          top_(tile.top),
          bottom_(tile.bottom),
          column_(column),
          pixels_(pixels + (column - tile.left)) {}

    // Only where the walls may leave them showing.
    HWY_NOINLINE void paint_planes() const {
        const float size = least_of(hn::LoadU(float_tag, &plan_.wall_size[column_]));
        const int ceiling_end = row_near(scene_.centre.y - (1 - scene_.eye_height) * size + 2);
        const int floor_start = row_near(scene_.centre.y + scene_.eye_height * size - 2);
        const int horizon = std::clamp(plan_.horizon_row, top_, bottom_);
        paint_plane(top_, std::min(ceiling_end, horizon), false);
        paint_plane(std::max(floor_start, horizon), bottom_, true);
    }

    HWY_NOINLINE void paint(const Upright& upright) const {
        const Floats columns = hn::Iota(float_tag, static_cast<float>(column_ - upright.left));
        const Floats size = all_of(upright.size) + all_of(upright.size_step) * columns;
        const Floats hidden =
            upright.is_wall ? all_of(0) : hn::Max(hn::LoadU(float_tag, &plan_.wall_size[column_]), all_of(0));
        const auto shows =
            hn::And(hn::And(columns >= all_of(0), columns < all_of(static_cast<float>(upright.right - upright.left))),
                    size > hidden);
        if (hn::AllFalse(float_tag, shows)) return;

        // The other lanes take a size that is sound.
        const Floats largest = hn::MaxOfLanes(float_tag, hn::IfThenElseZero(shows, size));
        const Floats sound = hn::IfThenElse(shows, size, largest);
        const Floats top = all_of(scene_.centre.y - 0.5F) + all_of(upright.top) * sound;
        const int first = row_near(least_of(top) - 1);
        const int end = row_near(most_of(all_of(scene_.centre.y) + all_of(upright.bottom) * sound) + 2);
        if (first >= end) return;

        const Texture& texture = upright.texture;
        const Slice slice{.shows = hn::RebindMask(pixel_tag, shows),
                          .columns = texel_index((all_of(upright.along) + all_of(upright.along_step) * columns) / sound,
                                                 texture.width),
                          .top = top,
                          .step = all_of(static_cast<float>(texture.height) / (upright.bottom - upright.top)) / sound,
                          .shading = shading_of(upright, sound)};
        if (upright.size_step == 0) return paint_level(upright, slice, first, end);
        if (upright.is_wall) return paint_slanted<true>(texture, slice, first, end);
        paint_slanted<false>(texture, slice, first, end);
    }

private:
    struct Shading {
        WidePixels keep;
        WidePixels add;
        bool is_plain = false;

        HWY_INLINE Pixels operator()(Pixels pixels) const { return is_plain ? pixels : shaded(pixels, keep, add); }
    };

    // An upright, by lane.
    struct Slice {
        Lanes shows;
        Ints columns;
        Floats top;
        Floats step;  // Texels a row.
        Shading shading;
    };

    int row_near(float y) const {
        return static_cast<int>(std::clamp(y, static_cast<float>(top_), static_cast<float>(bottom_)));
    }
    std::uint32_t* row_at(int y) const { return pixels_ + std::ptrdiff_t{y - top_} * tile_width; }

    HWY_INLINE static Shading shading_of(const Shade& shade) {
        return {widen(repeat(shade.keep)), widen(repeat(shade.add)), shade == Shade{}};
    }

    HWY_INLINE Shading shading_of(const Upright& upright, Floats size) const {
        if (upright.fog == 0) return shading_of(upright.shade);
        const Floats left =
            hn::IfThenElseZero(size > all_of(upright.fog), (all_of(1) - all_of(upright.fog) / size) * all_of(255));
        const Channels clear = for_channels(hn::BitCast(pixel_tag, hn::ConvertTo(int_tag, left)));
        // Each is a mean of the shade in clear air and in the thickest fog, rounded down.
        const Shade lost = fogged(upright.shade, 0, plan_.fog);
        const auto between = [&](Channels near, Channels far) HWY_ATTR {
            const Channels sum = near * clear + far * (hn::Set(channel_tag, 255) - clear);
            return hn::MulHigh(sum + hn::Set(channel_tag, 1), hn::Set(channel_tag, 257));
        };
        const auto mean = [&](Color near, Color far) HWY_ATTR {
            const WidePixels a = widen(repeat(near)), b = widen(repeat(far));
            return WidePixels{between(a.red_blue, b.red_blue), between(a.green_alpha, b.green_alpha)};
        };
        return {mean(upright.shade.keep, lost.keep), mean(upright.shade.add, lost.add)};
    }

    // It is as far in every column, so a row of its picture is fetched once however many rows it covers.
    HWY_INLINE void paint_level(const Upright& upright, const Slice& slice, int first, int end) const {
        const Texture& texture = upright.texture;
        const float top = hn::GetLane(slice.top), step = hn::GetLane(slice.step),
                    height = static_cast<float>(texture.height);
        const auto place_in = [&](int y) { return (static_cast<float>(y) - top) * step; };
        for (int y = first; y < end;) {
            const float place = place_in(y);
            if (!(place >= 0 && place < height)) {
                ++y;
                continue;
            }
            const int row = static_cast<int>(place);
            const Pixels texels = texels_at(texture.texels + std::ptrdiff_t{row} * texture.stride, slice.columns);
            const Pixels source =
                hn::IfThenElseZero(slice.shows, slice.shading(upright.is_wall ? made_opaque(texels) : texels));
            const Pixels covers = opaque_lanes(source);
            const bool blends = !hn::AllTrue(pixel_tag, hn::AndNot(covers, source) == hn::Zero(pixel_tag));
            do {
                const Pixels below = hn::Load(pixel_tag, row_at(y));
                hn::Store(blends ? over(source, below) : hn::Or(source, hn::AndNot(covers, below)), pixel_tag,
                          row_at(y));
            } while (++y < end && place_in(y) < static_cast<float>(row + 1));
        }
    }

    template <bool IsWall>
    HWY_INLINE void paint_slanted(const Texture& texture, const Slice& slice, int first, int end) const {
        const Floats height = all_of(static_cast<float>(texture.height));
        const Ints stride = hn::Set(int_tag, texture.stride);
        for (int y = first; y < end; ++y) {
            const Floats place = (all_of(static_cast<float>(y)) - slice.top) * slice.step;
            const Lanes inside =
                hn::And(slice.shows, hn::RebindMask(pixel_tag, hn::And(place >= all_of(0), place < height)));
            const Pixels texels =
                texels_at(texture.texels, texel_index(place, texture.height) * stride + slice.columns);
            const Pixels source = slice.shading(IsWall ? made_opaque(texels) : texels),
                         below = hn::Load(pixel_tag, row_at(y));
            hn::Store(hn::IfThenElse(inside, IsWall ? source : over(source, below), below), pixel_tag, row_at(y));
        }
    }

    struct Ground {
        Floats x;
        Floats y;
    };

    HWY_INLINE Ground ground_in(int y, const Ground& rays) const {
        const Floats depth = all_of(plan_.rows[static_cast<std::size_t>(y)].depth);
        return {all_of(scene_.eye.x) + rays.x * depth, all_of(scene_.eye.y) + rays.y * depth};
    }

    HWY_INLINE Pixels plane_pixels(const Texture& texture, const Ground& at, int y) const {
        const auto texel = [](Floats place, int texels) HWY_ATTR {
            return texel_index((place - hn::Floor(place)) * all_of(static_cast<float>(texels)), texels);
        };
        const Ints indexes =
            texel(at.y, texture.height) * hn::Set(int_tag, texture.stride) + texel(at.x, texture.width);
        return shading_of(plan_.rows[static_cast<std::size_t>(y)].shade)(
            made_opaque(texels_at(texture.texels, indexes)));
    }

    HWY_INLINE Pixels open_pixels(int y, bool is_floor) const {
        if (is_floor) return repeat(plan_.background);
        const Color* row =
            plan_.sky.texels + std::ptrdiff_t{plan_.rows[static_cast<std::size_t>(y)].sky_row} * plan_.sky.stride;
        return made_opaque(texels_at(row, hn::LoadU(int_tag, &plan_.sky_column[column_])));
    }

    HWY_INLINE void paint_plane(int first, int end, bool is_floor) const {
        if (first >= end) return;
        const Ground rays{hn::LoadU(float_tag, &plan_.ray_x[column_]), hn::LoadU(float_tag, &plan_.ray_y[column_])};
        const Ground a = ground_in(first, rays), b = ground_in(end - 1, rays);
        const Surface* common = plan_.common_plane({least_of(hn::Min(a.x, b.x)), least_of(hn::Min(a.y, b.y))},
                                                   {most_of(hn::Max(a.x, b.x)), most_of(hn::Max(a.y, b.y))}, is_floor);
        if (common != nullptr && common->exists()) {
            const Texture texture = plan_.texture_of(*common);
            for (int y = first; y < end; ++y)
                hn::Store(plane_pixels(texture, ground_in(y, rays), y), pixel_tag, row_at(y));
            return;
        }
        for (int y = first; y < end; ++y)
            hn::Store(common != nullptr ? open_pixels(y, is_floor) : mixed_pixels(ground_in(y, rays), y, is_floor),
                      pixel_tag, row_at(y));
    }

    // A cell at a time.
    HWY_NOINLINE Pixels mixed_pixels(const Ground& at, int y, bool is_floor) const {
        alignas(64) std::int32_t columns[lanes], rows[lanes];
        hn::Store(hn::ConvertTo(int_tag, hn::Floor(at.x)), int_tag, columns);
        hn::Store(hn::ConvertTo(int_tag, hn::Floor(at.y)), int_tag, rows);
        Pixels pixels = hn::Zero(pixel_tag);
        const Surface* last = nullptr;
        for (int lane = 0; lane < lanes; ++lane) {
            if (lane > 0 && columns[lane] == columns[lane - 1] && rows[lane] == rows[lane - 1]) continue;
            const Surface& surface = plan_.plane_at(columns[lane], rows[lane], is_floor);
            if (last != nullptr && surface == *last) continue;
            last = &surface;
            const Pixels own =
                surface.exists() ? plane_pixels(plan_.texture_of(surface), at, y) : open_pixels(y, is_floor);
            pixels = hn::IfThenElse(hn::FirstN(pixel_tag, static_cast<std::size_t>(lane)), pixels, own);
        }
        return pixels;
    }

    const ScenePlan& plan_;
    const Scene& scene_;
    int top_;
    int bottom_;
    int column_;
    std::uint32_t* pixels_;
};

inline void paint_scene(const ScenePlan& plan, Bounds bounds, std::uint32_t* pixels) {
    for (int column = bounds.left; column < bounds.right; column += lanes)
        SceneStrip(plan, bounds, column, pixels).paint_planes();
    const float horizon = plan.scene->centre.y;
    for (const std::uint32_t index : plan.bands[static_cast<std::size_t>(bounds.left / tile_width)]) {
        const Upright& upright = plan.uprights[index];
        const int left = std::max(upright.left, bounds.left), right = std::min(upright.right, bounds.right);
        const float first = size_in(upright, left), last = size_in(upright, right - 1);
        if (horizon + std::min(upright.top * first, upright.top * last) > static_cast<float>(bounds.bottom + 1) ||
            horizon + std::max(upright.bottom * first, upright.bottom * last) < static_cast<float>(bounds.top - 1))
            continue;
        for (int column = left - left % lanes; column < right; column += lanes)
            SceneStrip(plan, bounds, column, pixels).paint(upright);
    }
}

}  // namespace bestiary::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
