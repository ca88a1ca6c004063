// The SIMD kernels that clocks.h describes. They are a part of sim/kernels-inl.h.

#include "sim/systems/clocks.h"

HWY_BEFORE_NAMESPACE();
namespace bestiary::sim::HWY_NAMESPACE {

// Columns have no spare entries, so the last few slots are taken one at a time.
using OneInt = hn::CappedTag<std::int32_t, 1>;

// Loads integers of up to 32 bits, or structs that hold one of 32.
template <typename Tag, typename T>
HWY_INLINE hn::Vec<Tag> load_column(Tag tag, const std::vector<T>& column, Slot first) {
    if constexpr (sizeof(T) == sizeof(std::int32_t)) {
        return hn::LoadU(tag, reinterpret_cast<const std::int32_t*>(&column[first]));
    } else {
        return hn::PromoteTo(tag, hn::LoadU(hn::Rebind<T, Tag>(), &column[first]));
    }
}

template <typename Tag>
HWY_INLINE std::size_t advance_usual_clocks_at(Tag tag, Creatures& c, Slot first, Slot* others) {
    const auto zero = hn::Zero(tag);
    const auto was_frozen = hn::And(load_column(tag, c.flags, first), hn::Set(tag, bit(Flag::frozen)));
    const auto is_other = hn::Ne(
        hn::Or(was_frozen, hn::Or(load_column(tag, c.hit_stop, first), load_column(tag, c.entered_dead, first))), zero);
    const auto is_free = hn::Eq(load_column(tag, c.serial, first), zero);
    const auto tick = hn::IfThenZeroElse(hn::Or(is_other, is_free), hn::Set(tag, one_tick.raw));
    const auto latest = hn::Sub(hn::Set(tag, long_ago.raw), tick);
    hn::StoreU(hn::Add(hn::Min(load_column(tag, c.time, first), latest), tick), tag, &c.time[first].raw);
    hn::StoreU(hn::Add(hn::Min(load_column(tag, c.time_since_hit, first), latest), tick), tag,
               &c.time_since_hit[first].raw);
    return list_lanes(tag, hn::AndNot(is_free, is_other), first, others);
}

inline std::size_t advance_usual_clocks(Creatures& c, Slot slot, Slot end, Slot* others) {
    const auto lanes = static_cast<Slot>(hn::Lanes(Ints()));
    std::size_t count = 0;
    for (; slot + lanes <= end; slot += lanes) count += advance_usual_clocks_at(Ints(), c, slot, others + count);
    for (; slot < end; ++slot) count += advance_usual_clocks_at(OneInt(), c, slot, others + count);
    return count;
}

template <typename Tag>
HWY_INLINE std::size_t advance_clip_clocks_at(Tag tag, Creatures& c, Slot first, Slot* due) {
    const auto zero = hn::Zero(tag), stops = hn::Set(tag, flags_that_stop_clips);
    const auto plays = hn::AndNot(hn::Eq(load_column(tag, c.serial, first), zero),
                                  hn::Eq(hn::And(load_column(tag, c.flags, first), stops), zero));
    const auto into_step =
        hn::Add(load_column(tag, c.into_step, first), hn::IfThenElseZero(plays, hn::Set(tag, usual_clip_rate)));
    hn::StoreU(into_step, tag, &c.into_step[first]);
    return list_lanes(tag, hn::AndNot(hn::Lt(into_step, load_column(tag, c.step_lasts, first)), plays), first, due);
}

inline std::size_t advance_clip_clocks(Creatures& c, Slot slot, Slot end, Slot* due) {
    const auto lanes = static_cast<Slot>(hn::Lanes(Ints()));
    std::size_t count = 0;
    for (; slot + lanes <= end; slot += lanes) count += advance_clip_clocks_at(Ints(), c, slot, due + count);
    for (; slot < end; ++slot) count += advance_clip_clocks_at(OneInt(), c, slot, due + count);
    return count;
}

}  // namespace bestiary::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
