// An index of a group's members, as an IndexDef describes it. Members with the same keys share a bucket, which knows
// their count and their total, and has them sorted.
//
// An index can be changed after it has been sorted. Each bucket then has a list of its changes, which searches go
// through one by one, until that has cost more than sorting again would.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "sim/state/simulation.h"

namespace bestiary::sim {

class MemberIndex {
public:
    static constexpr std::uint32_t none = UINT32_MAX;
    static constexpr Slot removed = game_slot;  // The game is in no group, so its slot marks a member that has left.
    // Amounts below this cannot overflow, so the order in which they are added does not matter.
    static constexpr Value max_exact_amount = INT64_MAX / limits::queued;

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
        std::int32_t x;
        std::int32_t y;
        Slot slot;
        std::uint32_t member;
    };

    // In the order `position`, a bucket is cut into horizontal strips with equally many members, each sorted by x.
    // Strips adapt to clusters, and empty space costs nothing. This is the layout of a sort-tile-recursive R-tree.
    struct Strip {
        std::int32_t left, top, right, bottom;
        std::uint32_t begin, end;
    };

    struct Bucket {
        Value key = 0;
        Value total = 0;
        Value lowest = INT64_MAX;  // No member's compared value is outside these two.
        Value highest = INT64_MIN;
        std::uint32_t count = 0;
        std::uint32_t begin = 0, end = 0;  // Its range of `entries`.
        std::uint32_t first_strip = 0, end_strip = 0;
        std::int32_t left = 0, right = 0;  // The bounds of its strips.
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
    const Bucket* find_bucket(Value key) const;
    const Member* find_member(Slot slot) const {
        const std::uint32_t found = slot < member_by_slot_.size() ? member_by_slot_[slot] : none;
        return slot != removed && found < members.size() && members[found].slot == slot ? &members[found] : nullptr;
    }

    // Calls `visit(entry, squared distance)` for each sorted member whose squared distance from `from` is at most
    // `limit`, roughly from the nearest outward. `visit` may lower `limit`. It returns how much it has looked at.
    template <typename Visit>
    BESTIARY_HOT std::size_t each_within(const Bucket& bucket, Vec2 from, const std::int64_t& limit,
                                         Visit visit) const {
        const std::int64_t x = from.x.raw, y = from.y.raw;
        const Strip *const first = strips_.data() + bucket.first_strip, *const last = strips_.data() + bucket.end_strip;
        const Strip* below = skip_while(first, last, [y](const Strip& strip) { return strip.bottom < y; });
        const Strip* above = below;
        const std::int64_t aside = squared_gap(x, bucket.left, bucket.right);
        std::size_t looked_at = 0;
        for (;; ++looked_at) {
            const std::int64_t down = below == last ? INT64_MAX : std::max<std::int64_t>(below->top - y, 0),
                               up = above == first ? INT64_MAX : y - above[-1].bottom, gap = std::min(down, up);
            if (gap == INT64_MAX || gap * gap + aside > limit) return looked_at;
            const Strip& strip = down <= up ? *below++ : *--above;
            if (gap * gap + squared_gap(x, strip.left, strip.right) > limit) continue;
            const Entry *const begin = entries.data() + strip.begin, *const end = entries.data() + strip.end;
            const Entry* const middle = x <= strip.left ? begin
                                        : x > strip.right
                                            ? end
                                            : skip_while(begin, end, [x](const Entry& entry) { return entry.x < x; });
            const auto look_at = [&](const Entry& entry) {
                const std::int64_t across = (entry.x - x) * (entry.x - x);
                if (across + gap * gap > limit) return false;
                const std::int64_t distance = across + (entry.y - y) * (entry.y - y);
                if (distance <= limit && entry.slot != removed) visit(entry, distance);
                return true;
            };
            const Entry *left = middle, *right = middle;
            while (right != end && look_at(*right)) ++right;
            while (left != begin && look_at(left[-1])) --left;
            looked_at += static_cast<std::size_t>(right - left);
        }
    }

    // Does what std::partition_point does, but with no branch, since the outcome of each step is unpredictable.
    template <typename Item, typename Test>
    static const Item* skip_while(const Item* first, const Item* last, Test test) {
        if (first == last) return first;
        for (std::ptrdiff_t size = last - first; size > 1; size -= size / 2)
            first += test(first[size / 2]) ? size / 2 : 0;
        return first + (test(*first) ? 1 : 0);
    }

private:
    struct SortItem {
        std::uint32_t key;
        std::uint32_t member;
    };

    static std::int64_t squared_gap(std::int64_t at, std::int64_t low, std::int64_t high) {
        const std::int64_t gap = at - std::clamp(at, low, high);
        return gap * gap;
    }

    std::size_t place_of(Value key) const;
    void count_amount(Member& member, Value amount);
    template <typename Key>
    void sort_by(Key key);
    void radix_sort();
    void cut_into_strips(Bucket& bucket);

    std::vector<Strip> strips_;
    std::vector<std::uint32_t> table_;  // A hash table of the buckets, with open addressing.
    // It is never cleared, so a value counts only if that member has this slot.
    std::vector<std::uint32_t> member_by_slot_;
    std::vector<SortItem> order_, spare_;
};

}  // namespace bestiary::sim
