// An index of a group's members, as an IndexDef describes it. Members with the same keys share a bucket, which knows
// their count and their total, and has them sorted.
//
// An index can be changed after it has been sorted. Each bucket then has a list of its changes, which searches go
// through one by one, until that has cost more than sorting again would.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <vector>

#include "sim/state/simulation.h"

namespace bestiary::sim {

class MemberIndex {
public:
    static constexpr std::uint32_t none = UINT32_MAX;
    static constexpr Slot removed = game_slot;  // The game is in no group, so its slot marks a member that has left.
    // Amounts below this cannot overflow, so the order in which they are added does not matter.
    static constexpr Value max_exact_amount = INT64_MAX / limits::queued;

    static constexpr std::uint32_t most_without_strips = 40;  // A bucket of up to this many members is simply scanned.

    // What the index knows of one creature.
    struct Member {
        Value key = 0;  // All its keys, combined.
        Value compared = 0;
        Value amount = 0;
        Vec2 position;
        Slot slot = removed;
        std::uint32_t bucket = none;
        std::uint32_t entry = none;        // Its place in `entries`, or none if it has joined since the sort.
        std::uint32_t next_change = none;  // The next member in its bucket's list of changes.
    };

    // A member in the sorted order, with only what a search through space needs.
    struct Entry {
        Vec2 position;
        Slot slot;
        std::uint32_t member;
    };

    // Divides one axis into equal cells, about as many as there are members along it.
    struct Axis {
        std::int32_t low = INT32_MAX;  // The bounds of the members.
        std::int32_t high = INT32_MIN;
        int shift = 0;  // A cell is 2 to this power wide.
        std::uint32_t first_cell = 0;

        std::uint32_t cell_at(std::int64_t at) const {
            return first_cell + static_cast<std::uint32_t>((std::clamp<std::int64_t>(at, low, high) - low) >> shift);
        }
        std::int64_t gap_to(std::int64_t at) const { return std::abs(at - std::clamp<std::int64_t>(at, low, high)); }
        void include(Fixed at) {
            low = std::min(low, at.raw);
            high = std::max(high, at.raw);
        }
        // Chooses the cells, numbered from `first`, and returns the number after the last.
        std::uint32_t divide(std::uint32_t member_count, std::size_t first);
    };

    // In the order `position`, a bucket is cut into horizontal strips with about equally many members, as in a
    // sort-tile-recursive R-tree. So clusters get thin strips, and empty space costs nothing. A strip's members are
    // sorted by their cells along x.
    struct Strip {
        Axis x, y;  // Only the bounds of `y` are used.
        std::uint32_t count = 0;
    };

    struct Bucket {
        Value key = 0;
        Value total = 0;
        Value lowest = INT64_MAX;  // No member's compared value is outside these two.
        Value highest = INT64_MIN;
        std::uint32_t count = 0;
        std::uint32_t begin = 0, end = 0;              // Its range of `entries`.
        std::uint32_t first_strip = 0, end_strip = 0;  // A small bucket has no strips.
        Axis x, y;  // Only the bounds of `x` are used. Each cell of `y` belongs to one strip.
        // The list of the members that have joined since the sort, and of the sorted ones that have left.
        std::uint32_t first_change = none;
        std::uint32_t first_write = none;  // Its list of CachedIndex::writes.
    };

    std::vector<Member> members;
    std::vector<Entry> entries;
    std::vector<Bucket> buckets;
    bool has_exact_totals = true;  // Every amount has been below `max_exact_amount`.

    void clear();
    // Adds a creature, which must not be a member.
    void add(const Member& member);
    void remove(Slot slot);
    // Changes a member's amount.
    void set_amount(Slot slot, Value amount);
    // Call it once, after `clear` and the first members' `add`.
    void sort(const Simulation& sim, IndexDef::Order order);

    // These return null if there is none.
    const Bucket* find_bucket(Value key) const {
        if (buckets.size() == 1) return buckets[0].key == key ? buckets.data() : nullptr;
        const std::uint32_t found = table_[place_of(key)];
        return found == none ? nullptr : &buckets[found];
    }
    const Member* find_member(Slot slot) const {
        const std::uint32_t found = slot < member_by_slot_.size() ? member_by_slot_[slot] : none;
        return slot != removed && found < members.size() && members[found].slot == slot ? &members[found] : nullptr;
    }

    // Calls `visit(entries)` for runs of the sorted members, which include all whose squared distance from `from` is at
    // most `limit`. It works outward, and `visit` may lower `limit`. It returns how much it has looked at.
    template <typename Visit>
    BESTIARY_HOT std::size_t each_run_within(const Bucket& bucket, Vec2 from, const std::int64_t& limit,
                                             Visit visit) const {
        if (bucket.first_strip == bucket.end_strip) {
            visit(entries_of(bucket));
            return bucket.end - bucket.begin;
        }
        const std::int64_t x = from.x.raw, y = from.y.raw, aside = bucket.x.gap_to(x);
        const Strip* const own = &strips_[strip_by_row_[bucket.y.cell_at(y)]];
        std::size_t looked_at = 0;
        // It goes down from the point's own strip, and then up, until no further strip can be near enough.
        const Strip *strip = own, *end = strips_.data() + bucket.end_strip;
        for (std::ptrdiff_t step = 1;; ++looked_at) {
            const std::int64_t gap = strip->y.gap_to(y), room = limit - gap * gap, across = strip->x.gap_to(x);
            if (room >= across * across) {
                // IEEE 754 defines the root exactly, and it only bounds the search.
                const auto reach = static_cast<std::int64_t>(std::sqrt(static_cast<double>(room))) + 1;
                const std::uint32_t first = cell_starts_[strip->x.cell_at(x - reach)],
                                    count = cell_starts_[strip->x.cell_at(x + reach) + 1] - first;
                visit(std::span(entries.data() + first, count));
                looked_at += count;
            }
            if (strip + (step > 0 ? 1 : 0) == end || (room < aside * aside && strip != own)) {
                end = strips_.data() + bucket.first_strip;
                if (step < 0 || own == end) return looked_at;
                step = -1;
                strip = own;
            }
            strip += step;
        }
    }

    // Returns a few sorted members that are likely to be near a point, or none if the bucket has no strips.
    std::span<const Entry> entries_near(const Bucket& bucket, Vec2 point) const {
        constexpr std::uint32_t count = 4;
        if (bucket.first_strip == bucket.end_strip) return {};
        const std::uint32_t middle =
            cell_starts_[strips_[strip_by_row_[bucket.y.cell_at(point.y.raw)]].x.cell_at(point.x.raw)];
        return {entries.data() + std::clamp(middle, bucket.begin + count / 2, bucket.end - count / 2) - count / 2,
                count};
    }

    std::span<const Entry> entries_of(const Bucket& bucket) const {
        return {entries.data() + bucket.begin, bucket.end - bucket.begin};
    }

private:
    struct SortItem {
        std::uint32_t key;
        std::uint32_t member;
    };

    std::size_t place_of(Value key) const;
    void count_amount(Member& member, Value amount);
    template <typename Key>
    void sort_by(Key key);
    void radix_sort();
    void sort_by_position(Bucket& bucket);

    std::vector<Strip> strips_;
    std::vector<std::uint32_t> strip_by_row_;  // For each cell of a bucket's `y`.
    std::vector<std::uint32_t> cell_starts_;   // For each cell of a strip's `x`, where its entries begin.
    std::vector<std::uint32_t> table_;         // A hash table of the buckets, with open addressing.
    // It is never cleared, so a value counts only if that member has this slot.
    std::vector<std::uint32_t> member_by_slot_;
    std::vector<SortItem> order_, spare_;
};

}  // namespace bestiary::sim
