#include "sim/rules/index_cache.h"

#include "sim/rules/selectors.h"

namespace bestiary::sim {
namespace {

// Turns the merged writes into one ordinary deferred write for each member. Call it before any bucket's members change.
void queue_merged_writes(Simulation& sim, CachedIndex& index) {
    for (const MergedWrite& merged : index.writes) {
        MemberIndex::Bucket& bucket = index.buckets[merged.bucket];
        const Slot last_writer = merged.last.how == Assignment::set ? merged.last.to.slot : MemberIndex::removed;
        const auto queue_as = [&](QueuedWrite write, Slot slot) {
            write.to = sim.creatures.id(slot);
            sim.enqueue(sim.writes, write);
        };
        const auto queue = [&](Slot slot) {
            if (slot != MemberIndex::removed && slot != last_writer) queue_as(merged.last, slot);
        };
        bucket.first_write = MemberIndex::none;
        if (!sim.spend(bucket.count)) continue;
        const MemberIndex::Member* writer = index.find_member(last_writer);
        if (writer != nullptr && writer->bucket == merged.bucket && merged.runner_up.to)
            queue_as(merged.runner_up, last_writer);
        for (const MemberIndex::Entry& entry : index.entries_of(bucket)) queue(entry.slot);
        for (std::uint32_t i = bucket.first_change; i != MemberIndex::none; i = index.members[i].next_change)
            queue(index.members[i].slot);
    }
    index.writes.clear();
}

// Makes a built index agree with `now`, or leave the creature out if it does not pass the filter.
void update_member(Simulation& sim, CachedIndex& index, const MemberIndex::Member& now, bool passes) {
    const MemberIndex::Member* old = index.find_member(now.slot);
    if (old == nullptr && !passes) return;
    if (old != nullptr && passes && old->key == now.key && old->compared == now.compared &&
        old->position == now.position)
        return index.set_amount(now.slot, now.amount);
    queue_merged_writes(sim, index);
    if (old != nullptr) index.remove(now.slot);
    if (passes) index.add(now);
    ++index.wasted;
}

// Evaluates the index's expressions for some creatures of its group, and stores the results.
void read_members(Simulation& sim, CachedIndex& index, std::span<const Slot> slots, const Lane& lane) {
    const IndexDef& def = *index.def;
    for (std::size_t next = 0; next < slots.size();) {
        Batch batch;
        for (; next < slots.size() && !batch.full(); ++next) {
            if (!is_left_out(sim, slots[next], def.leaves_out)) {
                batch.add({lane.self, lane.asker, lane.other, to_value(sim.creatures.id(slots[next])), lane.detail});
            } else if (index.is_built) {
                update_member(sim, index, {.slot = slots[next]}, false);
            }
        }
        Values values, keys{}, compared, amounts;
        if (def.filter != no_expr) {
            evaluate(sim, def.filter, batch, values);
            batch.remove_if([&](std::size_t i) {
                if (values[i] == 0 && index.is_built)
                    update_member(sim, index, {.slot = to_creature(batch[i].it).slot}, false);
                return values[i] == 0;
            });
        }
        if (batch.empty()) continue;
        for (const ExprId key : def.keys) {
            if (key == no_expr) break;
            evaluate(sim, key, batch, values);
            for (std::size_t i = 0; i < batch.size(); ++i) keys[i] = with_key(keys[i], values[i]);
        }
        evaluate(sim, def.compared, batch, compared);
        evaluate(sim, def.amount, batch, amounts);
        for (std::size_t i = 0; i < batch.size(); ++i) {
            const Slot slot = to_creature(batch[i].it).slot;
            const MemberIndex::Member member{keys[i], compared[i], amounts[i], sim.creatures.position[slot], slot};
            index.is_built ? update_member(sim, index, member, true) : index.add(member);
        }
    }
}

void build_index(Simulation& sim, CachedIndex& index, const Lane& lane) {
    queue_merged_writes(sim, index);
    index.clear();
    index.changed.clear();
    index.is_built = false;
    for (const KindId kind : sim.game->groups[index.group]) {
        if (!is_in_group_for(sim, kind, index.group, lane.self)) continue;
        sim.spend(sim.all(kind).size());
        read_members(sim, index, sim.all(kind), lane);
    }
    index.sort(sim, index.def->order);
    index.is_built = true;
    index.wasted = 0;
    sim.indexed_changes |= index.def->reads;
}

void update_index(Simulation& sim, CachedIndex& index, const Lane& lane) {
    if (index.is_built) {
        read_members(sim, index, index.changed, lane);
        index.changed.clear();
    }
    // Which parallel job comes first is a matter of chance, so each must find the index in the same condition.
    const bool needs_build = running_chunk != nullptr ? !index.is_built || index.wasted > 0
                             : index.is_built         ? index.needs_rebuild()
                                                      : index.wasted > size_of_group(sim, index.group, lane.self) + 32;
    if (needs_build && sim.spend(0)) build_index(sim, index, lane);
}

}  // namespace

CachedIndex& IndexCache::prepare(Simulation& sim, const SelectorPlan& plan, GroupId group, const Lane& lane) {
    const IndexDef& def = sim.game->indexes[plan.index];
    const std::uint32_t teams = (group < players_group ? std::uint32_t{sim.creatures.team[lane.self]} << 16 : 0U) |
                                (def.depends_on_team ? sim.creatures.team[lane.asker] : 0U);
    std::unique_lock lock(mutex_, std::defer_lock);
    if (running_chunk != nullptr) lock.lock();
    if (by_def_.size() <= plan.index) by_def_.resize(sim.game->indexes.size());
    std::vector<std::unique_ptr<CachedIndex>>& alike = by_def_[plan.index];
    std::size_t found = 0;
    while (found < alike.size() && (alike[found]->group != group || alike[found]->teams != teams)) ++found;
    if (found == alike.size()) alike.push_back(std::make_unique<CachedIndex>());
    CachedIndex& index = *alike[found];
    if (index.def == nullptr) {
        index.def = &def;
        index.group = group;
        index.teams = teams;
        in_use_.push_back(&index);
    }
    // Any of the parallel jobs may be the first to come here, so none is charged for the work.
    if (running_chunk != nullptr) {
        const std::int64_t effort = std::exchange(running_chunk->effort_left, limits::effort);
        queue_writes(sim);
        update_index(sim, index, lane);
        running_chunk->effort_left = effort;
    } else {
        update_index(sim, index, lane);
    }
    return index;
}

void IndexCache::note(const Simulation& sim, std::span<const Slot> slots, Changes changes) {
    if (slots.empty()) return;
    const KindId kind = sim.creatures.kind[slots.front()];
    for (CachedIndex* index : in_use_) {
        if (!index->is_built || (index->def->reads & changes) == 0) continue;
        if (index->def->reads_others || is_director(slots.front()) ||
            index->changed.size() > std::size_t{2} * sim.creatures.slots()) {
            index->is_built = false;
            index->wasted = 0;
        } else if (is_member_for_team(*sim.game, kind, index->group, static_cast<TeamId>(index->teams >> 16))) {
            index->changed.insert(index->changed.end(), slots.begin(), slots.end());
        }
    }
}

void IndexCache::queue_writes(Simulation& sim) {
    for (CachedIndex* index : with_writes_) queue_merged_writes(sim, *index);
    with_writes_.clear();
}

void IndexCache::forget(Simulation& sim) {
    for (CachedIndex* index : in_use_) {
        index->def = nullptr;
        index->is_built = false;
        index->wasted = 0;
    }
    queue_writes(sim);
    in_use_.clear();
    sim.indexed_changes = 0;
}

void IndexCache::merge_write(Simulation& sim, CachedIndex& index, const MemberIndex::Bucket& bucket, Slot writer,
                             const ActionCall& call, Value value) {
    const bool sets = call.assignment == Assignment::set;
    const QueuedWrite write{sim.creatures.id(writer),
                            sim.seniority(writer),
                            static_cast<std::uint32_t>(sim.writes.size()),
                            call.assignment == Assignment::subtract ? -value : value,
                            call.variable,
                            sets ? Assignment::set : Assignment::add};
    // This write takes up the sequence number. A writer that is a member will be given the whole total, so for `+=` it
    // also takes the writer's own share away.
    const auto id = static_cast<std::uint32_t>(&bucket - index.buckets.data());
    const MemberIndex::Member* own = sets ? nullptr : index.find_member(writer);
    QueuedWrite share = write;
    share.how = Assignment::subtract;
    if (!sim.within(sim.writes.size() < limits::queued, Limit::queue)) return;
    sim.writes.push_back(own != nullptr && own->bucket == id ? share : QueuedWrite{});

    for (std::uint32_t i = bucket.first_write; i != MemberIndex::none; i = index.writes[i].next) {
        MergedWrite& merged = index.writes[i];
        if (merged.last.variable != write.variable || merged.last.how != write.how) continue;
        if (!sets) {
            merged.last.value += write.value;
        } else if (write.by >= merged.last.by) {
            if (write.by != merged.last.by) merged.runner_up = merged.last;
            merged.last = write;
        } else if (write.by >= merged.runner_up.by) {
            merged.runner_up = write;
        }
        return;
    }
    if (index.writes.empty()) with_writes_.push_back(&index);
    index.writes.push_back({write, {}, id, bucket.first_write});
    index.buckets[id].first_write = static_cast<std::uint32_t>(index.writes.size() - 1);
}

}  // namespace bestiary::sim
