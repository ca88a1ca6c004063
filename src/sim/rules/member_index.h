// An index of a group's members, as an IndexDef describes it. Members with the same keys share a bucket, which knows
// their count and their total, and has them sorted.
//
// An index can be changed after it has been sorted. Each bucket then has a list of its changes, which searches go
// through one by one, until that has cost more than sorting again would.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <utility>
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
        std::int64_t gap_to(std::int64_t at) const { return std::max(std::max(low - at, at - high), std::int64_t{0}); }
        std::int64_t squared_gap_to(Fixed at) const {
            const std::int64_t gap = std::int64_t{at.raw} - std::clamp(at.raw, low, high);
            return gap * gap;
        }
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

        // Whether the squared distance from a point to the strip's bounds is at most `limit`.
        bool is_within(Vec2 from, std::int64_t limit) const {
            return x.squared_gap_to(from.x) <= limit - y.squared_gap_to(from.y);
        }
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

    // The next three find what may be within the squared distance `limit` of a point.

    // Returns the first strip and the one after the last. The bucket must have strips, and be within the limit.
    std::pair<std::uint32_t, std::uint32_t> strips_within(const Bucket& bucket, Vec2 from, std::int64_t limit) const {
        const std::int64_t reach = reach_of(limit - bucket.x.squared_gap_to(from.x));
        return {strip_by_row_[bucket.y.cell_at(from.y.raw - reach)],
                strip_by_row_[bucket.y.cell_at(from.y.raw + reach)] + 1};
    }

    // The strip must be within the limit.
    std::span<const Entry> run_within(const Strip& strip, Vec2 from, std::int64_t limit) const {
        const std::int64_t reach = reach_of(limit - strip.y.squared_gap_to(from.y));
        const std::uint32_t first = cell_starts_[strip.x.cell_at(from.x.raw - reach)];
        return {entries.data() + first, cell_starts_[strip.x.cell_at(from.x.raw + reach) + 1] - first};
    }

    // Calls `visit(entries)` for runs of the sorted members. It works outward, and `visit` may lower `limit`. It
    // returns how much it has looked at.
    template <typename Visit>
    BESTIARY_HOT std::size_t each_run_within(const Bucket& bucket, Vec2 from, const std::int64_t& limit,
                                             Visit visit) const {
        if (bucket.first_strip == bucket.end_strip) {
            visit(entries_of(bucket));
            return bucket.end - bucket.begin;
        }
        const std::int64_t aside = bucket.x.squared_gap_to(from.x);
        const std::uint32_t own = strip_by_row_[bucket.y.cell_at(from.y.raw)];
        std::size_t looked_at = 0;
        // It goes down from the point's own strip, and then up, until no further strip can be near enough.
        for (const bool goes_down : {true, false}) {
            const std::uint32_t step = goes_down ? 1U : 0U - 1U,
                                end = goes_down ? bucket.end_strip : bucket.first_strip - 1;
            for (std::uint32_t next = goes_down ? own : own - 1; next != end; next += step, ++looked_at) {
                if (strips_[next].is_within(from, limit)) {
                    const std::span<const Entry> run = run_within(strips_[next], from, limit);
                    visit(run);
                    looked_at += run.size();
                } else if (limit - strips_[next].y.squared_gap_to(from.y) < aside && next != own) {
                    break;
                }
            }
        }
        return looked_at;
    }

    const Strip& strip_at(std::uint32_t index) const { return strips_[index]; }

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

    // IEEE 754 defines the root exactly, and it only bounds a search.
    static std::int64_t reach_of(std::int64_t squared) {
        return static_cast<std::int64_t>(std::sqrt(static_cast<double>(squared))) + 1;
    }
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
