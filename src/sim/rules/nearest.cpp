#include "sim/rules/nearest.h"

#include <array>

namespace bestiary::sim {
namespace {

// Returns the nearest of up to 64 entries other than `self`'s, or null if there is none or it may be tied with another.
const MemberIndex::Entry* clearly_nearest(std::span<const MemberIndex::Entry> entries, Vec2 from, Slot self) {
    // An entry's rank is its squared distance, with its index in place of the lowest bits.
    constexpr std::uint64_t index_bits = 63;
    static_assert(MemberIndex::most_without_strips <= index_bits + 1);
    std::uint64_t least = UINT64_MAX, second = UINT64_MAX;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const auto distance = static_cast<std::uint64_t>(squared_distance(entries[i].position, from));
        const std::uint64_t rank = entries[i].slot == self ? UINT64_MAX : (distance & ~index_bits) | i;
        second = std::min(second, std::max(rank, least));
        least = std::min(least, rank);
    }
    return (least ^ second) > index_bits ? &entries[static_cast<std::size_t>(least & index_bits)] : nullptr;
}

}  // namespace

Slot find_nearest(const Simulation& sim, const MemberIndex& index, const MemberIndex::Bucket& bucket, Slot self,
                  std::int64_t limit, const MemberIndex::Member* guess) {
    NearestSearch search{sim.creatures.position[self], self, MemberIndex::removed, limit};
    if (bucket.first_strip == bucket.end_strip) {
        if (const MemberIndex::Entry* const nearest = clearly_nearest(index.entries_of(bucket), search.from, self)) {
            sim.spend(bucket.count);
            return squared_distance(nearest->position, search.from) <= limit ? nearest->slot : MemberIndex::removed;
        }
    }
    // A good first guess rules out nearly everything else.
    search.look_at(
        sim, guess != nullptr ? std::span(&index.entries[guess->entry], 1) : index.entries_near(bucket, search.from));
    sim.spend(index.each_run_within(bucket, search.from, search.limit,
                                    [&](std::span<const MemberIndex::Entry> run) { search.look_at(sim, run); }));
    return search.best;
}

// Each step has a loop of its own over all the searches, so that the CPU works on several at once.
std::uint64_t improve_guesses(const Simulation& sim, const MemberIndex& index, const MemberIndex::Bucket& bucket,
                              std::span<NearestSearch> searches) {
    constexpr std::size_t most_searches = 64, most_strips = 8, longest_run = 64;
    struct Visit {
        std::uint32_t search, strip;
    };
    std::array<Visit, most_searches * most_strips> visits;
    std::uint64_t unfinished = 0;
    std::size_t level_count = 0;
    for (std::uint32_t i = 0; i < searches.size(); ++i) {
        const auto [first, end] = index.strips_within(bucket, searches[i].from, searches[i].limit);
        BESTIARY_UNROLL_NATIVELY
        for (std::uint32_t next = 0; next < most_strips; ++next) visits[level_count + next] = {i, first + next};
        const bool is_poor = end - first > most_strips;
        unfinished |= std::uint64_t{is_poor} << i;
        level_count += is_poor ? 0 : end - first;
    }
    std::size_t count = 0;
    for (std::size_t i = 0; i < level_count; ++i) {
        const auto [search, strip] = visits[count] = visits[i];
        count += index.strip_at(strip).is_within(searches[search].from, searches[search].limit) ? 1 : 0;
    }
    struct Run {
        const MemberIndex::Entry* first;
        std::size_t size;
    };
    std::array<Run, visits.size()> runs;
    for (std::size_t i = 0; i < count; ++i) {
        const NearestSearch& search = searches[visits[i].search];
        const auto run = index.run_within(index.strip_at(visits[i].strip), search.from, search.limit);
        runs[i] = {run.data(), run.size()};
    }
    std::size_t looked_at = searches.size() + level_count;
    for (std::size_t i = 0; i < count; ++i) {
        if (runs[i].size > longest_run) {
            unfinished |= std::uint64_t{1} << visits[i].search;
            continue;
        }
        searches[visits[i].search].look_at(sim, {runs[i].first, runs[i].size});
        looked_at += runs[i].size;
    }
    sim.spend(looked_at);
    return unfinished;
}

}  // namespace bestiary::sim
