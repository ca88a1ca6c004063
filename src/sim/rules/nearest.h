// The searches for `nearest` that have nothing to test but distance. They avoid branches, because which members are
// near is unpredictable.
#pragma once

#include "sim/collision/geometry.h"
#include "sim/rules/member_index.h"

namespace bestiary::sim {

// One asker's search. The lowest Simulation::seniority wins a tie, and no creature is the nearest to itself.
struct NearestSearch {
    Vec2 from;
    Slot self;
    Slot best;           // It is MemberIndex::removed until a member is found.
    std::int64_t limit;  // The greatest squared distance that can still win.

    void look_at(const Simulation& sim, std::span<const MemberIndex::Entry> run) {
        for (const MemberIndex::Entry& entry : run) {
            const std::int64_t distance = squared_distance(entry.position, from);
            const int is_new = static_cast<int>(entry.slot != self) & static_cast<int>(entry.slot != best);
            if ((static_cast<int>(distance <= limit) & is_new) == 0) [[likely]]
                continue;
            if (distance == limit && best != MemberIndex::removed && sim.seniority(entry.slot) > sim.seniority(best))
                continue;
            best = entry.slot;
            limit = distance;
        }
    }
};

// Returns the member of a bucket with no changes that is nearest to `self`, or MemberIndex::removed if there is none
// within the squared distance `limit`. `guess` is a member that is likely to be the answer, or null.
Slot find_nearest(const Simulation& sim, const MemberIndex& index, const MemberIndex::Bucket& bucket, Slot self,
                  std::int64_t limit, const MemberIndex::Member* guess);

// Finishes up to 64 searches, each of which starts from a guess, in a bucket that has strips and no changes. It returns
// a bit for each search whose guess was too poor, and which it has therefore left unfinished.
std::uint64_t improve_guesses(const Simulation& sim, const MemberIndex& index, const MemberIndex::Bucket& bucket,
                              std::span<NearestSearch> searches);

}  // namespace bestiary::sim
