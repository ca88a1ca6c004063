// The SIMD kernels of crowd separation, which pressure.h describes. They are a part of sim/kernels-inl.h.
//
// This is the simulation's only floating point. It uses only operations that IEEE 754 rounds exactly, and lanes become
// integers before they are summed, so the result depends on neither the CPU nor the width of its vectors.

#include <algorithm>
#include <array>
#include <cstdint>

#include "sim/bodies/crowd/pressure.h"

HWY_BEFORE_NAMESPACE();
namespace bestiary::sim::HWY_NAMESPACE {

// The most neighbours that are read from one row of cells. It keeps a pile of bodies on one spot from costing the
// square of their number.
constexpr std::uint32_t max_neighbours = 48;

// A row of one body's neighbours is too short to fill the widest vectors.
using FewInts = hn::CappedTag<std::int32_t, 8>;

template <typename Tag>
struct Bodies {
    hn::Vec<Tag> x, y, radius;
};

// Loads bodies from the arrays of a spatial hash.
template <typename Tag>
struct Columns {
    const std::int32_t* xs;
    const std::int32_t* ys;
    const std::int32_t* radii;

    explicit Columns(const SpatialHash& hash) : xs(hash.xs.data()), ys(hash.ys.data()), radii(hash.radii.data()) {}

    HWY_INLINE Bodies<Tag> from(std::size_t first) const {
        return {hn::LoadU(Tag(), xs + first), hn::LoadU(Tag(), ys + first), hn::LoadU(Tag(), radii + first)};
    }
    HWY_INLINE Bodies<Tag> only(std::size_t index) const {
        return {hn::Set(Tag(), xs[index]), hn::Set(Tag(), ys[index]), hn::Set(Tag(), radii[index])};
    }
};

// Sums, in each lane, the overlaps of one body with several others.
template <typename Tag>
class Overlaps {
public:
    HWY_INLINE Overlaps() : push_x_(hn::Zero(Bits())), push_y_(push_x_), crowding_(push_x_) {}

    HWY_INLINE void add(const Bodies<Tag>& own, const Bodies<Tag>& others, hn::Mask<Tag> counts) {
        const Reals floats;
        const auto across = hn::ConvertTo(floats, hn::Sub(own.x, others.x));
        const auto down = hn::ConvertTo(floats, hn::Sub(own.y, others.y));
        const auto distance = hn::Sqrt(hn::Add(hn::Mul(across, across), hn::Mul(down, down)));
        const auto depth = hn::Sub(hn::ConvertTo(floats, hn::Add(own.radius, others.radius)), distance);
        const auto overlap = hn::IfThenElseZero(hn::RebindMask(floats, counts), hn::Max(depth, hn::Zero(floats)));
        const auto share = hn::Div(overlap, hn::Max(distance, hn::Set(floats, 1)));
        push_x_ = hn::Add(push_x_, biased(hn::Mul(across, share)));
        push_y_ = hn::Add(push_y_, biased(hn::Mul(down, share)));
        crowding_ = hn::Add(crowding_, biased(overlap));
        ++terms_;
    }

    HWY_INLINE hn::Vec<Tag> push_x() const { return unbiased(push_x_); }
    HWY_INLINE hn::Vec<Tag> push_y() const { return unbiased(push_y_); }
    HWY_INLINE hn::Vec<Tag> crowding() const { return unbiased(crowding_); }

private:
    using Reals = hn::RebindToFloat<Tag>;
    using Bits = hn::RebindToUnsigned<Tag>;

    // Adding the bias to a value under 2²² leaves the nearest integer in the float's low bits. That is quicker than a
    // checked conversion.
    static constexpr float bias = 3 << 22;
    static constexpr std::uint32_t bias_bits = 0x4b400000;

    static HWY_INLINE hn::Vec<Bits> biased(hn::Vec<Reals> value) {
        return hn::BitCast(Bits(), hn::Add(value, hn::Set(Reals(), bias)));
    }
    HWY_INLINE hn::Vec<Tag> unbiased(hn::Vec<Bits> sum) const {
        return hn::BitCast(Tag(), hn::Sub(sum, hn::Set(Bits(), terms_ * bias_bits)));
    }

    hn::Vec<Bits> push_x_, push_y_, crowding_;
    std::uint32_t terms_ = 0;
};

// A cell is as wide as its hash's widest body, so a body of up to twice that size reaches two cells away.
inline int reach_in_cells(std::int32_t radius, std::int32_t widest) { return radius <= widest ? 1 : 2; }

// Sums the pushes on one body, with a different neighbour in each lane.
inline void push_one(SpatialHash& hash, std::size_t index, const SpatialHash& others, std::int32_t widest) {
    const FewInts ints;
    const std::int32_t radius = hash.radii[index];
    if (radius == 0 || radius > 2 * widest) return;
    const bool is_own = &hash == &others;
    const auto body = Columns<FewInts>(hash).only(index);
    const Columns<FewInts> columns(others);
    Overlaps<FewInts> overlaps;
    const auto add_run = [&](std::size_t begin, std::size_t end) HWY_ATTR BESTIARY_HOT {
        if (end - begin > max_neighbours) {
            if (is_own && index >= begin + max_neighbours / 2 && index < end) begin = index - max_neighbours / 2;
            end = std::min(end, begin + max_neighbours);
        }
        // Branchless: whether a run is empty, and whether any of it is close, are unpredictable.
        do {
            const auto near = columns.from(begin);
            const auto is_slight = hn::Lt(hn::Add(near.radius, near.radius), body.radius);
            const auto is_in_run = hn::Lt(hn::Iota(ints, 0), hn::Set(ints, static_cast<std::int32_t>(end - begin)));
            overlaps.add(body, near, hn::AndNot(is_slight, is_in_run));
            begin += hn::Lanes(ints);
        } while (begin < end);
    };
    const int reach = reach_in_cells(radius, widest);
    const int column = others.line_at(hash.xs[index]), row = others.line_at(hash.ys[index]);
    for (int near = row - reach; near <= row + reach; ++near) {
        const std::uint32_t first = others.cell_at(column - reach, near), last = others.cell_at(column + reach, near);
        if (last < first) add_run(others.starts[first], others.starts[others.mask + 1]);
        add_run(last < first ? 0 : others.starts[first], others.starts[last + 1]);
    }
    const auto sum_of = [&](hn::Vec<FewInts> lanes) HWY_ATTR { return hn::GetLane(hn::SumOfLanes(ints, lanes)); };
    // In its own hash a body also meets itself, with an overlap of twice its radius, which is taken off again.
    hash.pressures[index].add({sum_of(overlaps.push_x()), sum_of(overlaps.push_y()),
                               sum_of(overlaps.crowding()) - (is_own ? 2 * radius : 0)});
}

// For each of up to a chunk of bodies, where its neighbours in three rows of cells begin and end in its hash.
struct Runs {
    using Column = std::array<std::int32_t, chunk_size>;

    Column cells;
    std::array<Column, 3> begins;
    std::array<Column, 3> ends;
};

// `count` is a multiple of the number of lanes. A body at either end of the table gets another cell's runs.
HWY_INLINE void find_runs(const SpatialHash& hash, std::size_t first, std::size_t count, Runs& runs) {
    const Ints ints;
    const auto stride = static_cast<std::ptrdiff_t>(hash.stride);
    const auto lowest = hn::Set(ints, static_cast<std::int32_t>(hash.stride + 1));
    const auto highest = hn::Set(ints, static_cast<std::int32_t>(hash.mask - hash.stride - 1));
    for (std::size_t i = 0; i < count; i += hn::Lanes(ints)) {
        const auto cells = cells_at(hash, hn::LoadU(ints, &hash.xs[first + i]), hn::LoadU(ints, &hash.ys[first + i]));
        hn::StoreU(hn::Min(hn::Max(cells, lowest), highest), ints, &runs.cells[i]);
    }
    const auto* const starts = reinterpret_cast<const std::int32_t*>(hash.starts.data());
    for (std::size_t i = 0; i < count; ++i) {
        const std::int32_t* const own = starts + runs.cells[i];
        runs.begins[0][i] = own[-stride - 1];
        runs.ends[0][i] = own[-stride + 2];
        runs.begins[1][i] = own[-1];
        runs.ends[1][i] = own[2];
        runs.begins[2][i] = own[stride - 1];
        runs.ends[2][i] = own[stride + 2];
    }
}

// Stores the pushes on a vector of bodies from their own hash, as `push_one` would. The bodies are adjacent, and so are
// their runs of neighbours. One load and one shuffle therefore give each body its next neighbour. It returns false, and
// does nothing, at the ends of the table and where the runs are far apart.
HWY_INLINE bool push_together(SpatialHash& hash, std::size_t first, const Runs& runs, std::size_t first_run) {
    const Ints ints;
    const std::size_t lanes = hn::Lanes(ints);
    if (runs.cells[first_run] == static_cast<std::int32_t>(hash.stride + 1) ||
        runs.cells[first_run + lanes - 1] == static_cast<std::int32_t>(hash.mask - hash.stride - 1))
        return false;
    const Columns<Ints> columns(hash);
    const auto bodies = columns.from(first);
    const auto zero = hn::Zero(ints), one = hn::Set(ints, 1), most = hn::Set(ints, max_neighbours);
    const auto half_a_run_back =
        hn::Add(hn::Iota(ints, 0), hn::Set(ints, static_cast<int>(first - max_neighbours / 2)));
    Overlaps<Ints> overlaps;
    for (std::size_t row = 0; row < 3; ++row) {
        auto begin = hn::LoadU(ints, &runs.begins[row][first_run]), end = hn::LoadU(ints, &runs.ends[row][first_run]);
        std::int32_t base = runs.begins[row][first_run];
        if (const auto is_piled = hn::Gt(hn::Sub(end, begin), most); !hn::AllFalse(ints, is_piled)) [[unlikely]] {
            if (row == 1) begin = hn::IfThenElse(is_piled, hn::Max(begin, half_a_run_back), begin);
            end = hn::Min(end, hn::Add(begin, most));
            base = hn::GetLane(hn::MinOfLanes(ints, begin));
        }
        // A run that begins more than a vector after the first is reached a few steps later.
        const auto offset = hn::Min(hn::Sub(begin, hn::Set(ints, base)), hn::Set(ints, static_cast<int>(lanes) - 1));
        const auto order = hn::IndicesFromVec(ints, offset);
        auto index = hn::Add(offset, hn::Set(ints, base));
        const auto steps_needed = hn::IfThenElseZero(hn::Gt(end, begin), hn::Sub(end, index));
        const std::int32_t steps = hn::GetLane(hn::MaxOfLanes(ints, steps_needed));
        if (steps > 2 * static_cast<int>(max_neighbours)) return false;
        for (std::int32_t next = base; next < base + steps; ++next, index = hn::Add(index, one)) {
            const auto loaded = columns.from(static_cast<std::size_t>(next));
            const Bodies<Ints> near{hn::TableLookupLanes(loaded.x, order), hn::TableLookupLanes(loaded.y, order),
                                    hn::TableLookupLanes(loaded.radius, order)};
            overlaps.add(bodies, near,
                         hn::AndNot(hn::Or(hn::Lt(index, begin), hn::Eq(near.radius, zero)), hn::Lt(index, end)));
        }
    }
    const auto pushes_nobody = hn::Eq(bodies.radius, zero);
    const auto crowding = hn::Sub(overlaps.crowding(), hn::Add(bodies.radius, bodies.radius));
    hn::StoreInterleaved3(hn::IfThenZeroElse(pushes_nobody, overlaps.push_x()),
                          hn::IfThenZeroElse(pushes_nobody, overlaps.push_y()),
                          hn::IfThenZeroElse(pushes_nobody, crowding), ints, &hash.pressures[first].x);
    return true;
}

// A quick test that returns false only if none of `others` can push this body. It pays because most of a crowd touch no
// body of another size. It has few branches, because which do is unpredictable.
HWY_INLINE bool may_meet(const SpatialHash& hash, std::size_t index, const SpatialHash& others, std::int32_t widest) {
    const FewInts ints;
    if (hash.radii[index] > 2 * widest) return false;
    const auto body = Columns<FewInts>(hash).only(index);
    const int reach = reach_in_cells(hash.radii[index], widest);
    const int column = others.line_at(hash.xs[index]), row = others.line_at(hash.ys[index]);
    auto least_gap = hn::Zero(ints);
    std::uint32_t longest = 0;
    for (int near = row - reach; near <= row + reach; ++near) {
        const std::uint32_t first = others.cell_at(column - reach, near), past = first + 2 * reach + 1;
        if (past > others.mask) return true;
        longest = std::max(longest, others.starts[past] - others.starts[first]);
        const auto run = Columns<FewInts>(others).from(others.starts[first]);
        const auto apart = hn::Max(hn::Abs(hn::Sub(body.x, run.x)), hn::Abs(hn::Sub(body.y, run.y)));
        least_gap = hn::Min(least_gap, hn::Sub(apart, hn::Add(body.radius, run.radius)));
    }
    return (int{longest > hn::Lanes(ints)} | int{!hn::AllTrue(ints, hn::Eq(least_gap, hn::Zero(ints)))}) != 0;
}

inline void sum_overlaps(SpatialHash& hash, std::size_t begin, std::size_t end, const SpatialHash& others,
                         std::int32_t widest) {
    if (&hash != &others) {
        std::array<std::uint32_t, chunk_size> met;
        std::size_t count = 0;
        for (std::size_t i = begin; i < end; ++i) {
            met[count] = static_cast<std::uint32_t>(i);
            count += may_meet(hash, i, others, widest) ? 1 : 0;
        }
        for (std::size_t i = 0; i < count; ++i) push_one(hash, met[i], others, widest);
        return;
    }
    const std::size_t lanes = hn::Lanes(Ints());
    Runs runs;
    find_runs(hash, begin, (end - begin) / lanes * lanes, runs);
    for (std::size_t first = begin; first < end; first += lanes) {
        if (first + lanes <= end && push_together(hash, first, runs, first - begin)) continue;
        for (std::size_t i = first; i < std::min(end, first + lanes); ++i) {
            hash.pressures[i] = {};
            push_one(hash, i, hash, widest);
        }
    }
}

// Stores one axis of a vector of steps, and moves `position` by them. It returns a mask of those that cross a tile
// edge.
HWY_INLINE hn::Mask<Ints> take_steps(CrowdSteps::Axis& axis_steps, std::size_t first, hn::Vec<Ints>& position,
                                     hn::Vec<Floats> bent, const CrowdParams& params, const CrowdParams::Axis& axis) {
    const Ints ints;
    const Floats floats;
    const auto walk = hn::ConvertTo(ints, bent), furthest = hn::Set(ints, params.furthest);
    const auto pressure = hn::ConvertTo(floats, hn::LoadU(ints, &axis_steps.push[first]));
    const auto push =
        hn::Min(hn::Max(hn::ConvertTo(ints, hn::Mul(pressure, hn::Set(floats, 0.25F))), hn::Neg(furthest)), furthest);
    hn::StoreU(walk, ints, &axis_steps.walk[first]);
    hn::StoreU(push, ints, &axis_steps.push[first]);

    const auto move = hn::Add(walk, push);
    const auto front = hn::Add(
        position, hn::IfThenElse(hn::Lt(move, hn::Zero(ints)), hn::Set(ints, axis.first), hn::Set(ints, axis.last)));
    const auto end = hn::Add(front, move);
    position = hn::Add(position, move);
    const auto is_outside = hn::Or(hn::Lt(end, hn::Zero(ints)), hn::Gt(end, hn::Set(ints, axis.level - 1)));
    return hn::Or(is_outside, hn::Ne(lines_at(front, params.tile), lines_at(end, params.tile)));
}

inline void bend_walks(CrowdSteps& steps, std::size_t count, CrowdParams params) {
    const Ints ints;
    const Floats floats;
    const std::size_t lanes = hn::Lanes(ints);
    for (std::size_t spare = count; spare % lanes != 0; ++spare)
        steps.across.push[spare] = steps.down.push[spare] = steps.crowding[spare] = 0;
    const auto jam = hn::Set(floats, static_cast<float>(params.jam)), zero = hn::Zero(floats);
    std::size_t crossing_count = 0;
    for (std::size_t first = 0; first < count; first += lanes) {
        const auto load = [&](const CrowdSteps::Column& column)
                              HWY_ATTR { return hn::ConvertTo(floats, hn::LoadU(ints, &column[first])); };
        hn::Vec<Ints> at_x, at_y, walk_x, walk_y;
        hn::LoadInterleaved2(ints, steps.positions + 2 * first, at_x, at_y);
        hn::LoadInterleaved2(ints, steps.walks + 2 * first, walk_x, walk_y);
        const auto x = hn::ConvertTo(floats, walk_x), y = hn::ConvertTo(floats, walk_y);
        const auto push_x = load(steps.across.push), push_y = load(steps.down.push);
        const auto pace = hn::Div(hn::Max(hn::Sub(jam, load(steps.crowding)), zero), jam);
        const auto is_opposed = hn::Lt(hn::Add(hn::Mul(x, push_x), hn::Mul(y, push_y)), zero);
        const auto aside = hn::IfThenElseZero(is_opposed, hn::Mul(pace, hn::Sub(hn::Set(floats, 1), pace)));
        const auto rightward = hn::IfThenElse(hn::Lt(hn::Mul(x, push_y), hn::Mul(y, push_x)), hn::Neg(aside), aside);
        const auto bent_x = hn::Sub(hn::Mul(x, pace), hn::Mul(y, rightward));
        const auto bent_y = hn::Add(hn::Mul(y, pace), hn::Mul(x, rightward));
        const auto crosses = hn::Or(take_steps(steps.across, first, at_x, bent_x, params, params.across),
                                    take_steps(steps.down, first, at_y, bent_y, params, params.down));
        hn::StoreInterleaved2(at_x, at_y, ints, &steps.ends.parts[2 * first]);
        crossing_count +=
            list_lanes(ints, hn::And(crosses, hn::FirstN(ints, count - first)), first, &steps.crossing[crossing_count]);
    }
    steps.crossing_count = crossing_count;
}

}  // namespace bestiary::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
