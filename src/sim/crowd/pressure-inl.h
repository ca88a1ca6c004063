// Compiled once for each instruction set, by pressure.cpp alone.
//
// This is the simulation's only floating point. Each pair of bodies takes just the operations that IEEE 754 rounds
// exactly, and becomes whole numbers before any is summed, so neither the CPU nor the width of its vectors matters.

#include <algorithm>
#include <cstdint>

#include <hwy/highway.h>

#include "sim/crowd/grid.h"

HWY_BEFORE_NAMESPACE();
namespace bestiary::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Of a row of cells. It keeps a heap of bodies on one spot from costing the square of their number.
constexpr std::uint32_t most_neighbours = 48;

// What the bodies of a grid do to one body.
class Overlaps {
public:
    using Ints = hn::CappedTag<std::int32_t, 8>;
    using Floats = hn::RebindToFloat<Ints>;

    struct Others {
        const std::int32_t* xs;
        const std::int32_t* ys;
        const std::int32_t* radii;
    };

    HWY_INLINE Overlaps(const Others& others, std::int32_t x, std::int32_t y, std::int32_t radius)
        : others_(others), x_(hn::Set(Ints(), x)), y_(hn::Set(Ints(), y)), radius_(hn::Set(Ints(), radius)) {}

    // `own` is the body's place, if it is in this grid.
    HWY_INLINE void add(std::uint32_t begin, std::uint32_t end, std::uint32_t own) {
        const auto lanes = static_cast<std::uint32_t>(hn::Lanes(Ints()));
        if (HWY_LIKELY(end - begin <= lanes)) return add_vector(begin, end);
        if (end - begin > most_neighbours) {
            if (own >= begin + most_neighbours / 2 && own < end) begin = own - most_neighbours / 2;
            end = std::min(end, begin + most_neighbours);
        }
        for (; begin < end; begin += lanes) add_vector(begin, end);
    }

    HWY_INLINE Pressure sum() const { return {sum_of(push_x_), sum_of(push_y_), sum_of(crowding_)}; }

private:
    HWY_INLINE void add_vector(std::uint32_t begin, std::uint32_t end) {
        const Ints ints;
        const Floats floats;
        const auto radii = hn::LoadU(ints, others_.radii + begin);
        const auto across = hn::ConvertTo(floats, hn::Sub(x_, hn::LoadU(ints, others_.xs + begin)));
        const auto down = hn::ConvertTo(floats, hn::Sub(y_, hn::LoadU(ints, others_.ys + begin)));
        const auto distance = hn::Sqrt(hn::Add(hn::Mul(across, across), hn::Mul(down, down)));
        const auto depth = hn::Sub(hn::ConvertTo(floats, hn::Add(radii, radius_)), distance);
        const auto counts = hn::AndNot(hn::Lt(hn::Add(radii, radii), radius_), hn::FirstN(ints, end - begin));
        const auto overlap = hn::IfThenElseZero(hn::RebindMask(floats, counts), hn::Max(depth, hn::Zero(floats)));
        const auto share = hn::Div(overlap, hn::Max(distance, hn::Set(floats, 1)));
        push_x_ = hn::Add(push_x_, whole(hn::Mul(across, share)));
        push_y_ = hn::Add(push_y_, whole(hn::Mul(down, share)));
        crowding_ = hn::Add(crowding_, whole(overlap));
    }

    // The nearest, for a size under 2²²: adding the bias leaves it in a float's last bits. That is quicker than a
    // checked conversion.
    static HWY_INLINE hn::Vec<Ints> whole(hn::Vec<Floats> value) {
        const auto bias = hn::Set(Floats(), 3 << 22);
        return hn::Sub(hn::BitCast(Ints(), hn::Add(value, bias)), hn::BitCast(Ints(), bias));
    }

    static HWY_INLINE std::int32_t sum_of(hn::Vec<Ints> lanes) { return hn::GetLane(hn::SumOfLanes(Ints(), lanes)); }

    Others others_;
    hn::Vec<Ints> x_, y_, radius_;
    hn::Vec<Ints> push_x_ = hn::Zero(Ints()), push_y_ = hn::Zero(Ints()), crowding_ = hn::Zero(Ints());
};

inline void sum_overlaps(Grid& grid, std::size_t begin, std::size_t end, const Grid& others, std::int32_t widest) {
    const bool is_own = &grid == &others;
    const Overlaps::Others columns{others.xs.data(), others.ys.data(), others.radii.data()};
    const std::uint32_t* const starts = others.starts.data();
    const std::uint32_t stride = others.stride, mask = others.mask;
    for (std::size_t i = begin; i < end; ++i) {
        const std::int32_t x = grid.xs[i], y = grid.ys[i], radius = grid.radii[i];
        if (radius == 0 || radius > 2 * widest) continue;
        const std::uint32_t own = is_own ? static_cast<std::uint32_t>(i) : UINT32_MAX;
        Overlaps overlaps(columns, x, y, radius);
        const int column = others.line_at(x), row = others.line_at(y);
        const std::uint32_t cell = others.cell_at(column, row);
        // A cell is as wide as its grid's widest body, so a body up to twice that reaches two cells off.
        const int reach = radius <= widest ? 1 : 2;
        if (HWY_LIKELY(reach == 1 && cell > stride && cell + stride < mask)) {
            overlaps.add(starts[cell - stride - 1], starts[cell - stride + 2], own);
            overlaps.add(starts[cell - 1], starts[cell + 2], own);
            overlaps.add(starts[cell + stride - 1], starts[cell + stride + 2], own);
        } else {
            for (int near = row - reach; near <= row + reach; ++near) {
                const std::uint32_t first = others.cell_at(column - reach, near),
                                    last = others.cell_at(column + reach, near);
                if (last < first) overlaps.add(starts[first], starts[mask + 1], own);
                overlaps.add(last < first ? 0 : starts[first], starts[last + 1], own);
            }
        }
        const Pressure sum = overlaps.sum();
        Pressure& pressure = grid.pressures[i];
        pressure = {pressure.x + sum.x, pressure.y + sum.y,
                    pressure.crowding + sum.crowding - (is_own ? 2 * radius : 0)};
    }
}

}  // namespace bestiary::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
