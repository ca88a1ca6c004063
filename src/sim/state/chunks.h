// Splits work on many creatures into chunks that may run on several threads. The chunks are the same for any number of
// threads, and their results are read in order, so the outcome is deterministic.
#pragma once

#include <algorithm>
#include <span>
#include <utility>

#include "sim/state/simulation.h"

namespace bestiary::sim {

inline constexpr std::size_t chunk_size = 512;

inline std::size_t chunks_in(std::size_t count) { return (count + chunk_size - 1) / chunk_size; }

// Calls `job(0)` to `job(jobs - 1)`, perhaps in parallel. No job may write what another reads.
template <typename Job>
void run_jobs(const Simulation& sim, std::size_t jobs, const Job& job) {
    if (sim.workers == nullptr || jobs < 2) {
        for (std::size_t index = 0; index < jobs; ++index) job(index);
        return;
    }
    // Neighbouring jobs share cache lines, so each thread takes a long run of them.
    const std::size_t runs = std::min(jobs, static_cast<std::size_t>(sim.workers->count()) * 16);
    const auto run = [&](int which) {
        const auto nth = static_cast<std::size_t>(which);
        for (std::size_t index = jobs * nth / runs; index < jobs * (nth + 1) / runs; ++index) job(index);
    };
    sim.workers->parallel_for(static_cast<int>(runs), std::cref(run));
}

// Calls `work(begin, end)` for each chunk of `count` items. No chunk may write what another reads.
template <typename Work>
void in_ranges(const Simulation& sim, std::size_t count, const Work& work) {
    run_jobs(sim, chunks_in(count),
             [&](std::size_t index) { work(index * chunk_size, std::min(count, (index + 1) * chunk_size)); });
}

// Calls `work(slots, deferred)` for each chunk of one kind's creatures. If the chunks run `in_parallel`, `work` may
// change only the creatures of its own chunk, and adds any other work to `deferred`. Each chunk then gets an equal
// share of the effort that the tick has left (see Simulation::spend).
template <typename Work>
void in_chunks(Simulation& sim, std::span<const Slot> slots, bool in_parallel, const Work& work) {
    const std::size_t count = chunks_in(slots.size());
    if (sim.chunks.size() < count) sim.chunks.resize(count);
    sim.chunks_used = count;
    const auto play = [&](std::size_t index) {
        const std::size_t first = index * chunk_size;
        sim.chunks[index].notes.clear();
        work(slots.subspan(first, std::min(chunk_size, slots.size() - first)), sim.chunks[index].notes);
    };
    if (!in_parallel || count < 2) {
        for (std::size_t index = 0; index < count; ++index) play(index);
        return;
    }
    const std::int64_t share = std::max<std::int64_t>(sim.effort_left, 0) / static_cast<std::int64_t>(count);
    run_jobs(sim, count, [&](std::size_t index) {
        sim.chunks[index].effort_left = share;
        running_chunk = &sim.chunks[index];
        play(index);
        running_chunk = nullptr;
    });
    for (std::size_t index = 0; index < count; ++index) {
        sim.within(sim.chunks[index].effort_left >= 0, Limit::effort);
        sim.effort_left -= share - sim.chunks[index].effort_left;
        sim.corpse_counts[static_cast<std::size_t>(sim.creatures.kind[slots.front()])] +=
            std::exchange(sim.chunks[index].corpses, 0);
    }
}

// Calls `visit(Deferred)` for all that the last call of `in_chunks` deferred, in a fixed order.
template <typename Visit>
void each_deferred(const Simulation& sim, Visit visit) {
    for (std::size_t index = 0; index < sim.chunks_used; ++index) {
        for (const Deferred& note : sim.chunks[index].notes) visit(note);
    }
}

}  // namespace bestiary::sim
