#include "sim/systems/clocks.h"

#include "sim/state/chunks.h"

namespace bestiary::sim {
namespace {

void advance_clocks_of(Simulation& sim, Slot slot) {
    Creatures& c = sim.creatures;
    const bool frozen = c.hit_stop[slot] > Time{};
    c.set(slot, Flag::frozen, frozen);
    c.time_since_hit[slot] = c.time_since_hit[slot] + one_tick;
    if (frozen) {
        c.hit_stop[slot] = {std::max(c.hit_stop[slot].raw - one_tick.raw, 0)};
    } else {
        sim.keeping_corpse_count(slot, [&] { c.time[slot] = c.time[slot] + one_tick; });
    }
}

}  // namespace

void advance_clocks(Simulation& sim) {
    ++sim.globals.clock;
    ++sim.globals.played;
    const Slot slots = sim.creatures.slots();
    std::array<Slot, chunk_size> others;
    for (Slot begin = 0; begin < slots; begin += chunk_size) {
        const Slot end = std::min<Slot>(begin + chunk_size, slots);
        for (const Slot slot : std::span(others).first(advance_usual_clocks(sim.creatures, begin, end, others.data())))
            advance_clocks_of(sim, slot);
    }
}

}  // namespace bestiary::sim
