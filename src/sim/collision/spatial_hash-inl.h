// The SIMD kernels that build a spatial hash (see hash_building.h) and search it. They are a part of sim/kernels-inl.h.

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <utility>

#include "sim/collision/hash_building.h"
#include "sim/state/hot.h"

HWY_BEFORE_NAMESPACE();
namespace bestiary::sim::HWY_NAMESPACE {

// HashCells::cell_at, for a vector of positions.
HWY_INLINE hn::Vec<Ints> cells_at(const HashCells& table, hn::Vec<Ints> x, hn::Vec<Ints> y) {
    const Ints ints;
    const auto column = lines_at(hn::Max(x, hn::Zero(ints)), table.cell_size);
    const auto row = lines_at(hn::Max(y, hn::Zero(ints)), table.cell_size);
    return hn::And(hn::Add(hn::Mul(row, hn::Set(ints, static_cast<std::int32_t>(table.stride))), column),
                   hn::Set(ints, static_cast<std::int32_t>(table.mask)));
}

inline PositionBounds locate_positions(HashCells table, const std::int32_t* positions,
                                       const std::int32_t* previous_positions, std::size_t count,
                                       std::uint32_t* cells) {
    const Ints ints;
    auto left = hn::Set(ints, positions[0]), right = left, top = hn::Set(ints, positions[1]), bottom = top;
    auto travel = hn::Zero(ints);
    for (std::size_t first = 0; first < count; first += hn::Lanes(ints)) {
        hn::Vec<Ints> x, y, previous_x, previous_y;
        hn::LoadInterleaved2(ints, positions + 2 * first, x, y);
        hn::LoadInterleaved2(ints, previous_positions + 2 * first, previous_x, previous_y);
        // Spare lanes are 0 in both, so they add no travel.
        travel = hn::Or(travel, hn::Or(hn::Abs(hn::Sub(x, previous_x)), hn::Abs(hn::Sub(y, previous_y))));
        const auto is_used = hn::FirstN(ints, count - first);
        left = hn::IfThenElse(is_used, hn::Min(left, x), left);
        top = hn::IfThenElse(is_used, hn::Min(top, y), top);
        right = hn::IfThenElse(is_used, hn::Max(right, x), right);
        bottom = hn::IfThenElse(is_used, hn::Max(bottom, y), bottom);
        hn::StoreU(cells_at(table, x, y), ints, reinterpret_cast<std::int32_t*>(cells + first));
    }
    std::array<std::int32_t, widest_vector> travels{};
    hn::StoreU(travel, ints, travels.data());
    return {hn::GetLane(hn::MinOfLanes(ints, left)), hn::GetLane(hn::MinOfLanes(ints, top)),
            hn::GetLane(hn::MaxOfLanes(ints, right)), hn::GetLane(hn::MaxOfLanes(ints, bottom)),
            std::accumulate(travels.begin(), travels.end(), 0, std::bit_or())};
}

// Adds to each lane the one that is `Distance` before it.
template <int Distance>
HWY_INLINE hn::Vec<Ints> plus_earlier_lanes(hn::Vec<Ints> sums) {
    const Ints ints;
    if (hn::Lanes(ints) <= Distance) return sums;
    const auto source = hn::Iota(ints, -Distance), zero = hn::Zero(ints);
    const auto earlier = hn::TableLookupLanes(sums, hn::IndicesFromVec(ints, hn::Max(source, zero)));
    return hn::Add(sums, hn::IfThenZeroElse(hn::Lt(source, zero), earlier));
}

inline void sum_prefixes(std::span<std::uint32_t> numbers) {
    const Ints ints;
    const auto last_lane = hn::IndicesFromVec(ints, hn::Set(ints, static_cast<std::int32_t>(hn::Lanes(ints)) - 1));
    auto total = hn::Zero(ints);
    for (std::size_t first = 0; first < numbers.size(); first += hn::Lanes(ints)) {
        auto* const part = reinterpret_cast<std::int32_t*>(&numbers[first]);
        const auto sums = plus_earlier_lanes<8>(
            plus_earlier_lanes<4>(plus_earlier_lanes<2>(plus_earlier_lanes<1>(hn::LoadU(ints, part)))));
        hn::StoreU(hn::Add(total, sums), ints, part);
        total = hn::Add(total, hn::TableLookupLanes(sums, last_lane));
    }
}

inline void split_entries(const HashEntry* entries, std::size_t count, SpatialHash& hash) {
    const Ints ints;
    std::size_t first = 0;
    for (; first + hn::Lanes(ints) <= count; first += hn::Lanes(ints)) {
        hn::Vec<Ints> x, y, radius, slot;
        hn::LoadInterleaved4(ints, &entries[first].x, x, y, radius, slot);
        hn::StoreU(x, ints, &hash.xs[first]);
        hn::StoreU(y, ints, &hash.ys[first]);
        hn::StoreU(radius, ints, &hash.radii[first]);
        hn::StoreU(slot, ints, reinterpret_cast<std::int32_t*>(&hash.slots[first]));
    }
    for (; first < count; ++first) {
        hash.xs[first] = entries[first].x;
        hash.ys[first] = entries[first].y;
        hash.radii[first] = entries[first].radius;
        hash.slots[first] = entries[first].slot;
    }
}

// Most rows of cells hold so few creatures that one vector tests them all, with no branch that is hard to predict.
inline std::size_t scan_box(const SpatialHash& hash, Vec2 low, Vec2 high, SpatialHash::Visitor visitor) {
    const hn::CappedTag<std::int32_t, 8> ints;
    const std::int32_t left = std::max(low.x.raw, hash.min_corner.x.raw),
                       top = std::max(low.y.raw, hash.min_corner.y.raw),
                       right = std::min(high.x.raw, hash.max_corner.x.raw),
                       bottom = std::min(high.y.raw, hash.max_corner.y.raw);
    if (right < left || bottom < top) return 0;
    const int first_column = hash.line_at(left), last_column = hash.line_at(right);
    const int first_row = hash.line_at(top), last_row = hash.line_at(bottom);
    const auto from_x = hn::Set(ints, left), to_x = hn::Set(ints, right);

    constexpr std::size_t enough = 64;
    std::array<std::uint32_t, enough + widest_vector> found;
    std::size_t count = 0, looked_at = 0;
    const auto scan = [&](std::size_t begin, std::size_t end, std::int32_t from,
                          std::int32_t to) HWY_ATTR BESTIARY_HOT {
        looked_at += end - begin + 1;
        do {
            const auto x = hn::LoadU(ints, &hash.xs[begin]), y = hn::LoadU(ints, &hash.ys[begin]);
            const auto is_outside = hn::Or(hn::Or(hn::Lt(x, from_x), hn::Gt(x, to_x)),
                                           hn::Or(hn::Lt(y, hn::Set(ints, from)), hn::Gt(y, hn::Set(ints, to))));
            const auto is_in_run = hn::Lt(hn::Iota(ints, 0), hn::Set(ints, static_cast<std::int32_t>(end - begin)));
            count += list_lanes(ints, hn::AndNot(is_outside, is_in_run), begin, &found[count]);
            if (count >= enough) visitor.visit(visitor.context, {found.data(), std::exchange(count, 0)});
            begin += hn::Lanes(ints);
        } while (begin < end);
    };
    if (std::int64_t{last_column - first_column + 1} * (last_row - first_row + 1) > hash.mask) {
        scan(0, hash.slots.size(), top, bottom);
    } else {
        // Rows can share entries of the table, so each row takes only the creatures that are level with it.
        std::int64_t from = top, next_row = std::int64_t{first_row + 1} * hash.cell_size * Fixed::one;
        for (int row = first_row; row <= last_row; ++row) {
            const auto to = static_cast<std::int32_t>(std::min<std::int64_t>(next_row - 1, bottom));
            std::uint32_t first = hash.cell_at(first_column, row);
            const std::uint32_t last = hash.cell_at(last_column, row);
            if (last < first)
                scan(hash.starts[std::exchange(first, 0)], hash.slots.size(), static_cast<std::int32_t>(from), to);
            scan(hash.starts[first], hash.starts[last + 1], static_cast<std::int32_t>(from), to);
            from = next_row;
            next_row += hash.cell_size * Fixed::one;
        }
    }
    if (count > 0) visitor.visit(visitor.context, {found.data(), count});
    return looked_at;
}

}  // namespace bestiary::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
