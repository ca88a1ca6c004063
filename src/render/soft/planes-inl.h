// Draws the floor, ceiling and sky of a first-person scene with SIMD, row by row. Highway compiles this file once for
// each instruction set, so it has no include guard.

#include <algorithm>
#include <cstdint>

#include <hwy/highway.h>

#include "render/soft/scene_light-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bestiary::render::raster::HWY_NAMESPACE {

// Draws one screen row of the floor or the ceiling.
class PlanePainter {
public:
    PlanePainter(const ScenePlan& plan, int y)
        : plan_(plan), row_(plan.rows[static_cast<std::size_t>(y)]), is_floor_(y >= plan.horizon_row) {
        row_.is_clear |= plan.is_lit;
    }

    // Skips the columns that walls are certain to cover. `pixels` is the start of the row.
    HWY_NOINLINE void paint(std::uint32_t* pixels, int width) const {
        for (int column = 0; column < width; column += max_lanes) {
            int end = column;
            while (end < width && is_open(end)) end += max_lanes;
            while (column < end) column = paint_run(pixels, column, end);
        }
    }

    // Fog must be applied after light. A lit row is therefore first painted with neither, and with no alpha where the
    // background shows, which takes neither.
    HWY_NOINLINE void add_light_and_fog(std::uint32_t* pixels, int width) const {
        const WidePixels multiply = widen(repeat(row_.shade.multiply)), add = widen(repeat(row_.shade.add)),
                         ambient = widen(repeat(plan_.light.ambient()));
        const Channels lost = as_weights(hn::Set(int_tag, light_lost_at_planes));
        const bool has_fog = row_.shade != ColorTransform{};
        const LightLine line = row_.light;
        for (int column = 0; column < width; column += lanes) {
            if (!is_open(column)) continue;
            const WidePixels light =
                light_along(plan_.light.texels(), line, hn::Iota(float_tag, static_cast<float>(column)));
            const Pixels plain = hn::LoadU(pixel_tag, pixels + column), is_surface = top_bit_lanes(plain);
            Pixels result = lit(plain, mix(light, ambient, lost));
            if (has_fog) result = shaded(result, multiply, add);
            hn::StoreU(made_opaque(hn::Or(hn::And(is_surface, result), hn::AndNot(is_surface, plain))), pixel_tag,
                       pixels + column);
        }
    }

private:
    bool is_open(int column) const {
        return plan_.min_wall_size[static_cast<std::size_t>(column / max_lanes)] < row_.hiding_size;
    }

    // Returns the fractional part of first + i * step in each lane i. That is the position within a cell.
    HWY_INLINE static Pixels spread(std::int64_t first, std::int64_t step) {
        return hn::Set(pixel_tag, static_cast<std::uint32_t>(first)) +
               hn::Iota(pixel_tag, 0) * hn::Set(pixel_tag, static_cast<std::uint32_t>(step));
    }

    // Does `texel_of` in each lane. The upper 16 bits of a lane are multiplied by `count`, and the lower 16 by 0.
    HWY_INLINE static Ints texels(Pixels coordinates, int count) {
        const Pixels factor = hn::Set(pixel_tag, static_cast<std::uint32_t>(count) << 16);
        const Channels product = hn::MulHigh(hn::BitCast(channel_tag, coordinates), hn::BitCast(channel_tag, factor));
        return hn::BitCast(int_tag, hn::ShiftRight<16>(hn::BitCast(pixel_tag, product)));
    }

    // Returns the most texels that one vector can span, along an axis on which the texture has `count`.
    static int texels_spanned(std::int64_t step, int count) {
        const std::int64_t distance = std::min<std::int64_t>(std::abs(step) * (lanes - 1), GroundPoint::one);
        return static_cast<int>(((distance >> 16) + 1) * count >> 16) + 2;
    }

    // Returns how many columns, starting at `coordinate`, stay in the same cell. The result is at most `limit`.
    static int columns_in_cell(std::int64_t coordinate, std::int64_t step, int limit) {
        const std::int64_t within = coordinate & (GroundPoint::one - 1),
                           room = step < 0 ? within : GroundPoint::one - 1 - within;
        return std::abs(step) * limit <= room ? limit : static_cast<int>(room / std::abs(step)) + 1;
    }

    // Draws the run of whole vectors that lie in one cell, or else one vector that crosses cells. Returns the next
    // column.
    HWY_INLINE int paint_run(std::uint32_t* pixels, int column, int end) const {
        const GroundPoint at = row_.at(column);
        const int count =
            columns_in_cell(at.y, row_.step.y, columns_in_cell(at.x, row_.step.x, end - column)) / lanes * lanes;
        const Surface& surface = plan_.plane_at(at.cell(), is_floor_);
        if (count == 0) {
            hn::StoreU(cell_by_cell(column, surface), pixel_tag, pixels + column);
            return column + lanes;
        }
        const Texture texture = plan_.texture_of(surface, row_);
        const int rows = texels_spanned(row_.step.y, texture.height);
        if (surface.exists() && texels_spanned(row_.step.x, texture.width) <= lanes && can_shuffle(texture, rows)) {
            paint_shuffled(pixels + column, count, at, texture, rows);
        } else {
            for (int x = column; x < column + count; x += lanes)
                hn::StoreU(surface.exists() ? picture_at(x, texture) : background_at(x), pixel_tag, pixels + x);
        }
        return column + count;
    }

    HWY_INLINE void paint_shuffled(std::uint32_t* pixels, int count, GroundPoint at, const Texture texture,
                                   int rows) const {
        const GroundPoint step = row_.step;
        const bool is_clear = row_.is_clear;
        const OpaqueShading shade(widen(repeat(row_.shade.multiply)), widen(repeat(row_.shade.add)));
        const auto stride_x = static_cast<std::uint32_t>(step.x * lanes),
                   stride_y = static_cast<std::uint32_t>(step.y * lanes);
        Pixels x = spread(at.x, step.x), y = spread(at.y, step.y);
        auto min_x = static_cast<std::uint32_t>(at.x + std::min<std::int64_t>(step.x * (lanes - 1), 0));
        auto min_y = static_cast<std::uint32_t>(at.y + std::min<std::int64_t>(step.y * (lanes - 1), 0));
        for (const std::uint32_t* end = pixels + count; pixels < end; pixels += lanes) {
            const int left = std::min(texel_of(min_x, texture.width), texture.width - lanes);
            const int top = std::min(texel_of(min_y, texture.height), texture.height - rows);
            const Pixels found = shuffled(texture, left, top, rows, texels(x, texture.width) - hn::Set(int_tag, left),
                                          texels(y, texture.height) - hn::Set(int_tag, top));
            hn::StoreU(is_clear ? made_opaque(found) : shade(found), pixel_tag, pixels);
            x = x + hn::Set(pixel_tag, stride_x);
            y = y + hn::Set(pixel_tag, stride_y);
            min_x += stride_x;
            min_y += stride_y;
        }
    }

    HWY_INLINE Pixels picture_at(int column, const Texture& texture) const {
        const GroundPoint at = row_.at(column);
        const Pixels found =
            made_opaque(texture.is_plain() ? repeat(*texture.texels)
                                           : gathered(texture, texels(spread(at.x, row_.step.x), texture.width),
                                                      texels(spread(at.y, row_.step.y), texture.height)));
        return row_.is_clear ? found : shaded(found, widen(repeat(row_.shade.multiply)), widen(repeat(row_.shade.add)));
    }

    // Returns what shows where there is no floor or ceiling: the background colour or the sky.
    HWY_INLINE Pixels background_at(int column) const {
        Pixels found = repeat(is_floor_ ? plan_.background : *plan_.sky.texels);
        if (!is_floor_ && !plan_.sky.is_plain()) {
            found = gathered(plan_.sky, hn::LoadU(int_tag, &plan_.sky_column[column]), hn::Set(int_tag, row_.sky_row));
            if (row_.sky_shade.multiply.r != 255)
                found = shaded(made_opaque(found), widen(repeat(row_.sky_shade.multiply)),
                               widen(repeat(row_.sky_shade.add)));
        }
        return plan_.is_lit ? hn::And(found, hn::Set(pixel_tag, 0xffffff)) : made_opaque(found);
    }

    // Returns the pixels of a vector that crosses from one cell into others. `first` is the first lane's surface.
    HWY_NOINLINE Pixels cell_by_cell(int column, const Surface& first) const {
        const auto pixels_of = [&](const Surface& surface) HWY_ATTR {
            return surface.exists() ? picture_at(column, plan_.texture_of(surface, row_)) : background_at(column);
        };
        Pixels pixels = pixels_of(first);
        const Point from = row_.at(column).cell(), to = row_.at(column + lanes - 1).cell();
        if (std::abs(to.x - from.x) + std::abs(to.y - from.y) == 1 && plan_.plane_at(to, is_floor_) == first)
            return pixels;
        const Surface* painted = &first;
        for (int lane = 1; lane < lanes; ++lane) {
            const Surface& surface = plan_.plane_at(row_.at(column + lane).cell(), is_floor_);
            if (surface != *painted)
                pixels =
                    hn::IfThenElse(hn::FirstN(pixel_tag, static_cast<std::size_t>(lane)), pixels, pixels_of(surface));
            painted = &surface;
        }
        return pixels;
    }

    const ScenePlan& plan_;
    PlaneRow row_;
    bool is_floor_;
};

}  // namespace bestiary::render::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
