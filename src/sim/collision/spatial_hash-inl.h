// The SIMD kernel of SpatialHash::each_within. It is a part of sim/kernels-inl.h.

#include <algorithm>
#include <array>
#include <utility>

#include "sim/collision/spatial_hash.h"
#include "sim/state/hot.h"

HWY_BEFORE_NAMESPACE();
namespace bestiary::sim::HWY_NAMESPACE {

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
