#include "sim/rules/member_index.h"

#include <array>
#include <bit>
#include <cstdlib>
#include <utility>

namespace bestiary::sim {
namespace {

// Maps a signed number to an unsigned one that sorts alike.
std::uint32_t sortable(std::int64_t value) { return static_cast<std::uint32_t>(value) ^ 0x8000'0000U; }

}  // namespace

void MemberIndex::clear() {
    // The next use is likely to need about as many buckets as the last.
    table_.assign(std::bit_ceil(2 * buckets.size() + 2), none);
    members.clear();
    buckets.clear();
    has_exact_totals = true;
}

// Returns the place in the hash table that has this key's bucket, or that is free for it.
std::size_t MemberIndex::place_of(Value key) const {
    const std::size_t mask = table_.size() - 1;
    auto place = static_cast<std::size_t>(scramble(static_cast<std::uint64_t>(key)) & mask);
    while (table_[place] != none && buckets[table_[place]].key != key) place = (place + 1) & mask;
    return place;
}

const MemberIndex::Bucket* MemberIndex::find_bucket(Value key) const {
    const std::uint32_t found = table_[place_of(key)];
    return found == none ? nullptr : &buckets[found];
}

void MemberIndex::count_amount(Member& member, Value amount) {
    has_exact_totals &= std::abs(amount) < max_exact_amount;
    if (has_exact_totals) buckets[member.bucket].total += amount - member.amount;
    member.amount = amount;
}

void MemberIndex::add(const Member& member) {
    const bool is_like_last = !members.empty() && members.back().key == member.key;
    std::uint32_t found = is_like_last ? members.back().bucket : table_[place_of(member.key)];
    if (found == none) {
        found = static_cast<std::uint32_t>(buckets.size());
        buckets.push_back({.key = member.key});
        const bool is_full = 2 * buckets.size() > table_.size();
        if (is_full) table_.assign(2 * table_.size(), none);
        for (std::uint32_t i = is_full ? 0 : found; i <= found; ++i) table_[place_of(buckets[i].key)] = i;
    }
    Bucket& bucket = buckets[found];
    if (member_by_slot_.size() <= member.slot) member_by_slot_.resize(std::size_t{2} * member.slot);
    const std::uint32_t id = member_by_slot_[member.slot] = static_cast<std::uint32_t>(members.size());
    members.push_back({member.key, member.compared, 0, member.position, member.slot, found, none,
                       std::exchange(bucket.first_change, id)});
    count_amount(members.back(), member.amount);
    ++bucket.count;
    bucket.lowest = std::min(bucket.lowest, member.compared);
    bucket.highest = std::max(bucket.highest, member.compared);
}

void MemberIndex::set_amount(Slot slot, Value amount) { count_amount(members[member_by_slot_[slot]], amount); }

void MemberIndex::remove(Slot slot) {
    Member& member = members[member_by_slot_[slot]];
    Bucket& bucket = buckets[member.bucket];
    count_amount(member, 0);
    --bucket.count;
    member.slot = removed;
    if (member.entry == none) return;
    entries[member.entry].slot = removed;
    member.next_change = std::exchange(bucket.first_change, member_by_slot_[slot]);
}

// A stable sort of `order_` by its keys. It makes only as many passes as the range of the keys needs.
void MemberIndex::radix_sort() {
    constexpr int max_digit_bits = 11;
    std::uint32_t low = UINT32_MAX, high = 0;
    for (const SortItem item : order_) {
        low = std::min(low, item.key);
        high = std::max(high, item.key);
    }
    if (high <= low) return;
    const int bits = static_cast<int>(std::bit_width(high - low));
    const int widest = std::clamp(static_cast<int>(std::bit_width(order_.size())), 4, max_digit_bits);
    const int passes = (bits + widest - 1) / widest, digit_bits = (bits + passes - 1) / passes;
    const std::uint32_t mask = (1U << digit_bits) - 1;
    std::array<std::uint32_t, 1U << max_digit_bits> starts;
    for (int shift = 0; shift < bits; shift += digit_bits) {
        std::fill_n(starts.begin(), mask + 1, 0);
        for (const SortItem item : order_) ++starts[(item.key - low) >> shift & mask];
        for (std::uint32_t digit = 0, start = 0; digit <= mask; ++digit) start += std::exchange(starts[digit], start);
        for (const SortItem item : order_) spare_[starts[(item.key - low) >> shift & mask]++] = item;
        order_.swap(spare_);
    }
}

template <typename Key>
void MemberIndex::sort_by(Key key) {
    for (SortItem& item : order_) item.key = key(members[item.member]);
    radix_sort();
}

// The bucket's members must be sorted by y. It leaves the index of each one's strip in Member::entry.
void MemberIndex::cut_into_strips(Bucket& bucket) {
    const auto at = [&](std::uint32_t place) { return members[order_[place].member].position; };
    bucket.left = INT32_MAX;
    bucket.right = INT32_MIN;
    for (std::uint32_t place = bucket.begin; place < bucket.end; ++place) {
        bucket.left = std::min(bucket.left, at(place).x.raw);
        bucket.right = std::max(bucket.right, at(place).x.raw);
    }
    // A strip should be about twice as high as its members are apart. One stray member can distort the bucket's shape,
    // so that counts only up to a point.
    const std::int64_t width = std::int64_t{bucket.right} - bucket.left + 1,
                       height = std::int64_t{at(bucket.end - 1).y.raw} - at(bucket.begin).y.raw + 1;
    const std::int64_t squared_size = std::clamp<std::int64_t>(4 * width / height, 1, 64) * bucket.count;
    std::uint32_t size = 8;
    while (std::int64_t{size} * size < squared_size) size += size / 8;
    bucket.first_strip = static_cast<std::uint32_t>(strips_.size());
    for (std::uint32_t begin = bucket.begin; begin < bucket.end; begin += size) {
        const std::uint32_t end = std::min(begin + size, bucket.end);
        for (std::uint32_t place = begin; place < end; ++place)
            members[order_[place].member].entry = static_cast<std::uint32_t>(strips_.size());
        strips_.push_back({0, at(begin).y.raw, 0, at(end - 1).y.raw, begin, end});
    }
    bucket.end_strip = static_cast<std::uint32_t>(strips_.size());
}

void MemberIndex::sort(const Simulation& sim, IndexDef::Order order) {
    using Order = IndexDef::Order;
    order_.resize(members.size());
    spare_.resize(members.size());
    entries.resize(members.size());
    strips_.clear();
    for (std::uint32_t member = 0; member < order_.size(); ++member) order_[member].member = member;
    std::uint32_t place = 0;
    for (Bucket& bucket : buckets) {
        bucket.begin = place;
        bucket.end = place += bucket.count;
        bucket.first_change = none;
    }
    // Each sort is stable, so the most significant key comes last.
    if (order == Order::seniority) sort_by([&](const Member& member) { return sim.seniority(member.slot); });
    if (order == Order::position) sort_by([](const Member& member) { return sortable(member.position.y.raw); });
    if (order == Order::compared_value) {
        sort_by([](const Member& member) { return static_cast<std::uint32_t>(member.compared); });
        sort_by([](const Member& member) { return sortable(member.compared >> 32); });
    }
    if (buckets.size() > 1) sort_by([](const Member& member) { return member.bucket; });
    if (order == Order::position) {
        for (Bucket& bucket : buckets) cut_into_strips(bucket);
        sort_by([](const Member& member) { return sortable(member.position.x.raw); });
        sort_by([](const Member& member) { return member.entry; });
    }
    for (place = 0; place < entries.size(); ++place) {
        Member& member = members[order_[place].member];
        member.entry = place;
        entries[place] = {member.position.x.raw, member.position.y.raw, member.slot, order_[place].member};
    }
    for (Strip& strip : strips_) {
        strip.left = entries[strip.begin].x;
        strip.right = entries[strip.end - 1].x;
    }
}

}  // namespace bestiary::sim
