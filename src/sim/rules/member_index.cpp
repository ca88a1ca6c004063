#include "sim/rules/member_index.h"

#include <array>
#include <bit>
#include <cstdlib>
#include <numeric>
#include <utility>

namespace bestiary::sim {
namespace {

// Maps a signed number to an unsigned one that sorts alike.
std::uint32_t sortable(std::int64_t value) { return static_cast<std::uint32_t>(value) ^ 0x8000'0000U; }

}  // namespace

void MemberIndex::clear() {
    // The next use is likely to need about as many buckets as the last. A small table is kept emptier still, since each
    // collision is a branch that is hard to predict.
    table_.assign(std::bit_ceil(std::max(4 * buckets.size() + 4, std::min<std::size_t>(16 * buckets.size(), 8192))),
                  none);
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
        const bool is_full = 4 * buckets.size() > table_.size();
        if (is_full) table_.assign(2 * table_.size(), none);
        for (std::uint32_t i = is_full ? 0 : found; i <= found; ++i) table_[place_of(buckets[i].key)] = i;
    }
    Bucket& bucket = buckets[found];
    if (member_by_slot_.size() <= member.slot) member_by_slot_.resize(std::size_t{2} * member.slot);
    const std::uint32_t id = member_by_slot_[member.slot] = static_cast<std::uint32_t>(members.size());
    members.push_back({member.key, member.compared, 0, member.position, member.slot, found, none,
                       std::exchange(bucket.first_change, id)});
    if (member.amount != 0) count_amount(members.back(), member.amount);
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

std::uint32_t MemberIndex::Axis::divide(std::uint32_t member_count, std::size_t first) {
    const auto width = static_cast<std::uint32_t>(std::int64_t{high} - low);
    shift = std::max(static_cast<int>(std::bit_width(width)) - static_cast<int>(std::bit_width(member_count)), 0);
    first_cell = static_cast<std::uint32_t>(first);
    return cell_at(high) + 1;
}

// Cuts a bucket into strips, and sorts its part of `order_` by strip and then by cell, with a counting sort.
void MemberIndex::sort_by_position(Bucket& bucket) {
    if (bucket.count <= most_without_strips) return;
    const std::span<SortItem> items = std::span(order_).subspan(bucket.begin, bucket.count);
    const auto position_of = [&](const SortItem& item) { return members[item.member].position; };
    Axis across, down;
    for (const SortItem& item : items) {
        across.include(position_of(item).x);
        down.include(position_of(item).y);
    }
    strip_by_row_.resize(down.divide(bucket.count, strip_by_row_.size()));
    bucket.x = across;
    bucket.y = down;
    for (SortItem& item : items) ++strip_by_row_[item.key = down.cell_at(position_of(item).y.raw)];

    // A strip should be about four times as high as its members are apart. One stray member can distort the bucket's
    // shape, so that counts only up to a point.
    const std::int64_t width = std::int64_t{across.high} - across.low, height = std::int64_t{down.high} - down.low + 1;
    const std::int64_t squared_size = std::clamp<std::int64_t>(16 * width / height, 16, 128) * bucket.count;
    bucket.first_strip = static_cast<std::uint32_t>(strips_.size());
    strips_.emplace_back();
    for (std::uint32_t& row : std::span(strip_by_row_).subspan(down.first_cell)) {
        if (const std::int64_t size = strips_.back().count; size * size >= squared_size && row > 0)
            strips_.emplace_back();
        strips_.back().count += std::exchange(row, static_cast<std::uint32_t>(strips_.size() - 1));
    }
    bucket.end_strip = static_cast<std::uint32_t>(strips_.size());
    for (SortItem& item : items) {
        Strip& strip = strips_[item.key = strip_by_row_[item.key]];
        strip.x.include(position_of(item).x);
        strip.y.include(position_of(item).y);
    }

    const std::size_t first_cell = cell_starts_.size();
    for (Strip& strip : std::span(strips_).subspan(bucket.first_strip))
        cell_starts_.resize(strip.x.divide(strip.count, cell_starts_.size()));
    cell_starts_.push_back(0);
    for (SortItem& item : items) ++cell_starts_[item.key = strips_[item.key].x.cell_at(position_of(item).x.raw)];
    const std::span<std::uint32_t> starts = std::span(cell_starts_).subspan(first_cell);
    starts.front() += bucket.begin;
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (const SortItem& item : items) spare_[--cell_starts_[item.key]] = item;
    std::copy_n(spare_.begin() + bucket.begin, bucket.count, items.begin());
}

void MemberIndex::sort(const Simulation& sim, IndexDef::Order order) {
    using Order = IndexDef::Order;
    order_.resize(members.size());
    spare_.resize(members.size());
    entries.resize(members.size());
    strips_.clear();
    strip_by_row_.clear();
    cell_starts_.clear();
    for (std::uint32_t member = 0; member < order_.size(); ++member) order_[member].member = member;
    std::uint32_t place = 0;
    for (Bucket& bucket : buckets) {
        bucket.begin = place;
        bucket.end = place += bucket.count;
        bucket.first_change = none;
    }
    // Each sort is stable, so the most significant key comes last.
    if (order == Order::seniority) sort_by([&](const Member& member) { return sim.seniority(member.slot); });
    if (order == Order::compared_value) {
        sort_by([](const Member& member) { return static_cast<std::uint32_t>(member.compared); });
        sort_by([](const Member& member) { return sortable(member.compared >> 32); });
    }
    if (buckets.size() > 1) sort_by([](const Member& member) { return member.bucket; });
    for (std::size_t i = 0; order == Order::position && i < buckets.size(); ++i) sort_by_position(buckets[i]);
    for (place = 0; place < entries.size(); ++place) {
        Member& member = members[order_[place].member];
        member.entry = place;
        entries[place] = {member.position, member.slot, order_[place].member};
    }
}

}  // namespace bestiary::sim
