// Builds the selectors' indexes when they are worth building, and keeps them true while rules change the world.
//
// An index lasts for one IndexedPass, which is one system's run through the rules. In such a pass nothing moves,
// nothing is removed, and a creature changes only itself, since its writes to others are deferred. So an index need
// only look again at the creatures that `note_change` has reported. No index outlasts a tick, so none is a part of a
// snapshot.
#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "sim/rules/member_index.h"
#include "sim/rules/rules.h"

namespace bestiary::sim {

// The assignments that several creatures have made to one variable of all the members of one bucket.
struct MergedWrite {
    // In these two, `to` is the writer. `last` is the write that would be applied last or, for `+=`, has the total.
    QueuedWrite last;
    QueuedWrite runner_up;  // The last write by any other creature, which is the one that the writer of `last` gets.
    std::uint32_t bucket = 0;
    std::uint32_t next = MemberIndex::none;  // The bucket's next MergedWrite.
};

// The index that an IndexDef describes, for one group as one team sees it.
struct CachedIndex : MemberIndex {
    const IndexDef* def = nullptr;  // It is null if no selector has asked for the index in this pass.
    GroupId group = 0;
    std::uint32_t teams = 0;  // The teams of the lane's `self` and `asker`, where they matter.
    bool is_built = false;
    // The work that searches have done for want of a freshly built index. Once that is as much as building costs, the
    // index is built. So one asker pays for no index, and many askers pay for only one search without it.
    std::size_t wasted = 0;
    std::vector<Slot> changed;  // The creatures whose entries may be out of date.
    std::vector<MergedWrite> writes;

    bool needs_rebuild() const { return wasted > 4 * members.size() + 64; }
};

class IndexCache {
public:
    // Returns the index for this lane. It is up to date, unless it is not built at all.
    CachedIndex& prepare(Simulation& sim, const SelectorPlan& plan, GroupId group, const Lane& lane);
    void note(const Simulation& sim, std::span<const Slot> slots, Changes changes);
    // Defers an assignment by `writer` to every other member of a bucket. `can_merge_writes` must be true of it.
    void merge_write(Simulation& sim, CachedIndex& index, const MemberIndex::Bucket& bucket, Slot writer,
                     const ActionCall& call, Value value);
    // Makes every index start afresh, as after a change that could be to anything.
    void forget(Simulation& sim);

private:
    void queue_writes(Simulation& sim);

    std::vector<std::vector<std::unique_ptr<CachedIndex>>> by_def_;
    std::vector<CachedIndex*> in_use_;
    std::vector<CachedIndex*> with_writes_;
    std::mutex mutex_;  // The first parallel job that needs an index builds it, while the others wait.
};

// Lets selectors use indexes for as long as it exists. Outside a pass, they test every member.
class IndexedPass {
public:
    explicit IndexedPass(Simulation& sim) : sim_(sim) { sim.indexes = &sim.scratch.of<IndexCache>(); }
    IndexedPass(const IndexedPass&) = delete;
    IndexedPass& operator=(const IndexedPass&) = delete;
    ~IndexedPass() { std::exchange(sim_.indexes, nullptr)->forget(sim_); }

private:
    Simulation& sim_;
};

inline bool has_to_note(const Simulation& sim, Changes changes) {
    return running_chunk == nullptr && (sim.indexed_changes & changes) != 0;
}

// Reports that something about these creatures, which are of one kind, may have changed. It does nothing in a parallel
// job, whose rules read nothing that it changes. Whoever starts the jobs reports their changes afterwards.
inline void note_change(const Simulation& sim, std::span<const Slot> slots, Changes changes) {
    if (has_to_note(sim, changes)) sim.indexes->note(sim, slots, changes);
}
inline void note_change(const Simulation& sim, Slot slot, Changes changes) { note_change(sim, {&slot, 1}, changes); }
inline void note_change(const Simulation& sim, const Batch& batch, Changes changes) {
    if (!has_to_note(sim, changes)) return;
    for (const Lane& lane : batch) note_change(sim, lane.self, changes);
}

// Combines the values of a member's or an asker's keys. Two different lists give the same result once in 2⁶⁴.
inline Value with_key(Value earlier, Value key) {
    return static_cast<Value>(scramble(static_cast<std::uint64_t>(earlier)) + static_cast<std::uint64_t>(key));
}

}  // namespace bestiary::sim
