// Paints a band of rows of a first-person scene, with the arithmetic of reference.cpp. Compiled once for each
// instruction set.
//
// For an upright, a vector is a run of columns and goes down the band, so all that depends on the column is worked out
// once.

#if defined(BESTIARY_SCENE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BESTIARY_SCENE_INL
#undef BESTIARY_SCENE_INL
#else
#define BESTIARY_SCENE_INL
#endif

#include <algorithm>
#include <cmath>
#include <cstdint>

#include <hwy/highway.h>

#include "render/scene_plan.h"
#include "render/soft/planes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bestiary::render::raster::HWY_NAMESPACE {

inline constexpr hn::Rebind<float, decltype(pixel_tag)> float_tag;
using Floats = hn::Vec<decltype(float_tag)>;
using Lanes = hn::Mask<decltype(pixel_tag)>;

HWY_INLINE Floats all_of(float value) { return hn::Set(float_tag, value); }
HWY_INLINE float least_of(Floats values) { return hn::GetLane(hn::MinOfLanes(float_tag, values)); }
HWY_INLINE float most_of(Floats values) { return hn::GetLane(hn::MaxOfLanes(float_tag, values)); }

// Held within the picture whatever the float is.
HWY_INLINE Ints texel_index(Floats place, int texels) {
    return hn::Min(hn::Max(hn::ConvertTo(int_tag, place), hn::Zero(int_tag)), hn::Set(int_tag, texels - 1));
}

// One vector's columns of a band.
class SceneStrip {
public:
    SceneStrip(const ScenePlan& plan, RowRange band, int column, std::uint32_t* pixels)
        : plan_(plan),
          scene_(*plan.scene),
          top_(band.top),
          bottom_(band.bottom),
          column_(column),
          pixels_(pixels + column) {}

    HWY_NOINLINE void paint(const Upright& upright) const {
        // Lanes beside it repeat its edge.
        const Floats own = hn::Iota(float_tag, static_cast<float>(column_ - upright.left));
        const Floats columns =
            hn::Min(hn::Max(own, all_of(0)), all_of(static_cast<float>(upright.right - upright.left - 1)));
        const Floats size = all_of(upright.size) + all_of(upright.size_step) * columns;
        const Floats hidden =
            upright.is_wall ? all_of(0) : hn::Max(hn::LoadU(float_tag, &plan_.wall_size[column_]), all_of(0));
        const auto shows = hn::And(columns == own, size > hidden);
        if (hn::AllFalse(float_tag, shows)) return;

        const Floats sound = hn::Max(size, all_of(1e-9F));
        const Floats top = all_of(scene_.centre.y - 0.5F) + all_of(upright.top) * sound;
        const int first = row_near(least_of(top) - 1);
        const int end = row_near(most_of(all_of(scene_.centre.y) + all_of(upright.bottom) * sound) + 2);
        if (first >= end) return;

        const Texture& texture = upright.texture;
        const Ints x =
            texel_index((all_of(upright.along) + all_of(upright.along_step) * columns) / sound, texture.width);
        const int left = std::max(std::min(hn::GetLane(hn::MinOfLanes(int_tag, x)), texture.width - lanes), 0);
        // Its rows slant the more, the further they are from the horizon.
        const float slant =
            std::abs(upright.size_step) * lanes / hn::GetLane(sound) * static_cast<float>(texture.height) / 2;
        const int rows = upright.size_step == 0 ? 1 : static_cast<int>(std::min(slant, 99.0F)) + 2;
        const Slice slice{
            .shows = hn::RebindMask(pixel_tag, shows),
            .x = x,
            .top = top,
            .step = all_of(static_cast<float>(texture.height) / (upright.bottom - upright.top)) / sound,
            .shading = shading_of(upright, sound),
            .texture = texture,
            .left = left,
            .rows = rows,
            .shuffles = can_shuffle(texture, rows) && hn::AllTrue(int_tag, x < hn::Set(int_tag, left + lanes))};
        if (upright.size_step == 0) return paint_level(slice, upright.is_wall, first, end);
        if (upright.is_wall) return paint_slanted<true>(slice, first, end);
        paint_slanted<false>(slice, first, end);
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
        Ints x;
        Floats top;
        Floats step;  // Texels a row.
        Shading shading;
        Texture texture;
        int left;  // These three are for `shuffled`.
        int rows;
        bool shuffles;
    };

    int row_near(float y) const {
        return static_cast<int>(std::clamp(y, static_cast<float>(top_), static_cast<float>(bottom_)));
    }
    std::uint32_t* row_at(int y) const { return pixels_ + std::ptrdiff_t{y - top_} * plan_.padded_width(); }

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
    HWY_INLINE void paint_level(const Slice slice, bool is_wall, int first, int end) const {
        const float top = hn::GetLane(slice.top), step = hn::GetLane(slice.step),
                    height = static_cast<float>(slice.texture.height);
        const auto place_in = [&](int y) { return (static_cast<float>(y) - top) * step; };
        const int stride = plan_.padded_width();
        int y = first;
        while (y < end && place_in(y) < 0) ++y;
        for (std::uint32_t* pixels = row_at(y); y < end && place_in(y) < height;) {
            const int row = static_cast<int>(place_in(y));
            const Pixels texels = slice.shuffles ? shuffled(slice.texture, slice.left, row, 1,
                                                            slice.x - hn::Set(int_tag, slice.left), hn::Zero(int_tag))
                                                 : gathered(slice.texture, slice.x, hn::Set(int_tag, row));
            const Pixels source =
                hn::IfThenElseZero(slice.shows, slice.shading(is_wall ? made_opaque(texels) : texels));
            const Pixels covers = opaque_lanes(source);
            const bool blends = !hn::AllTrue(pixel_tag, hn::AndNot(covers, source) == hn::Zero(pixel_tag));
            do {
                const Pixels below = hn::LoadU(pixel_tag, pixels);
                hn::StoreU(blends ? over(source, below) : hn::Or(source, hn::AndNot(covers, below)), pixel_tag, pixels);
                pixels += stride;
                ++y;
            } while (y < end && place_in(y) < static_cast<float>(row + 1));
        }
    }

    template <bool IsWall>
    HWY_INLINE void paint_slanted(const Slice slice, int first, int end) const {
        const int height = slice.texture.height, stride = plan_.padded_width();
        const Ints across = slice.x - hn::Set(int_tag, slice.left);
        // Its rows are straight, so the first lane or the last has the highest.
        const auto last_lane = hn::IndicesFromVec(int_tag, hn::Set(int_tag, lanes - 1));
        std::uint32_t* pixels = row_at(first);
        for (int y = first; y < end; ++y, pixels += stride) {
            const Floats place = (all_of(static_cast<float>(y)) - slice.top) * slice.step;
            const Lanes inside = hn::And(
                slice.shows,
                hn::RebindMask(pixel_tag, hn::And(place >= all_of(0), place < all_of(static_cast<float>(height)))));
            const Ints row = texel_index(place, height);
            const int top =
                std::min(hn::GetLane(hn::Min(row, hn::TableLookupLanes(row, last_lane))), height - slice.rows);
            const Ints down = row - hn::Set(int_tag, top);
            const bool is_near =
                slice.shuffles && hn::AllTrue(pixel_tag, hn::BitCast(pixel_tag, down) < hn::Set(pixel_tag, slice.rows));
            const Pixels texels = is_near ? shuffled(slice.texture, slice.left, top, slice.rows, across, down)
                                          : gathered(slice.texture, slice.x, row);
            const Pixels source = slice.shading(IsWall ? made_opaque(texels) : texels),
                         below = hn::LoadU(pixel_tag, pixels);
            hn::StoreU(hn::IfThenElse(inside, IsWall ? source : over(source, below), below), pixel_tag, pixels);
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
    for (int y = band.top; y < band.bottom; ++y)
        PlanePainter(plan, y).paint(pixels + std::ptrdiff_t{y - band.top} * plan.padded_width(), plan.padded_width());
    const float horizon = plan.scene->centre.y;
    for (const Upright& upright : plan.uprights) {
        const float a = size_in(upright, upright.left), b = size_in(upright, upright.right - 1);
        if (horizon + std::min(upright.top * a, upright.top * b) > static_cast<float>(band.bottom + 1) ||
            horizon + std::max(upright.bottom * a, upright.bottom * b) < static_cast<float>(band.top - 1))
            continue;
        for (int column = upright.left - upright.left % lanes; column < upright.right; column += lanes)
            SceneStrip(plan, band, column, pixels).paint(upright);
    }
}

}  // namespace bestiary::render::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
