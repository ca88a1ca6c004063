#include "sim/rules/turns.h"

#include <algorithm>
#include <tuple>

#include "core/sort.h"
#include "sim/rules/rules.h"

namespace bestiary::sim {
namespace {

struct TurnScratch {
    std::vector<std::uint64_t> taken;  // The `turn_key` of each creature that has a turn, sorted.
    std::vector<Deferred*> waiting;
};

// Creatures compete for turns if they have the same key: the state's name and their target.
std::uint64_t turn_key(const Simulation& sim, Slot slot, const State& state) {
    return static_cast<std::uint64_t>(state.name_id) << 32 | sim.creatures.target[slot].serial;
}

Value room_in(const Simulation& sim, Slot slot, const State& state) {
    std::vector<std::uint64_t>& taken = sim.scratch.of<TurnScratch>().taken;
    const auto [first, end] = std::equal_range(taken.begin(), taken.end(), turn_key(sim, slot, state));
    return evaluate_pure(sim, state.at_once, slot) / Number::one - (end - first);
}

}  // namespace

void count_turns(Simulation& sim) {
    std::vector<std::uint64_t>& taken = sim.scratch.of<TurnScratch>().taken;
    taken.clear();
    for (std::size_t index = 0; index < sim.slots_by_kind.size(); ++index) {
        const Kind& kind = sim.game->kinds[index];
        if (!kind.uses.takes_turns) continue;
        for (const Slot slot : sim.slots_by_kind[index]) {
            const State& state = kind.states[sim.creatures.state[slot]];
            if (state.at_once != no_expr) taken.push_back(turn_key(sim, slot, state));
        }
    }
    std::sort(taken.begin(), taken.end());
}

bool has_room_in(const Simulation& sim, Slot slot, const State& state) { return room_in(sim, slot, state) > 0; }

void give_out_turns(Simulation& sim, std::vector<std::vector<Deferred>>& changes_by_kind) {
    std::vector<Deferred*>& waiting = sim.scratch.of<TurnScratch>().waiting;
    const Creatures& c = sim.creatures;
    const auto wanted = [&](const Deferred* change) -> const State& {
        return sim.kind_of(change->slot).states[change->state];
    };
    const auto key = [&](const Deferred* change) { return turn_key(sim, change->slot, wanted(change)); };
    waiting.clear();
    for (std::vector<Deferred>& changes : changes_by_kind) {
        for (Deferred& change : changes) {
            if (change.state != gone_state && wanted(&change).at_once != no_expr) waiting.push_back(&change);
        }
    }
    if (waiting.empty()) return;
    const auto rank = [&](const Deferred* change) {
        return std::tuple(key(change), -c.time[change->slot].raw, sim.seniority(change->slot));
    };
    compact_sort(waiting.begin(), waiting.end(),
                 [&](const Deferred* a, const Deferred* b) { return rank(a) < rank(b); });
    std::uint64_t present = 0;
    Value admitted = 0;
    for (Deferred* change : waiting) {
        if (std::exchange(present, key(change)) != key(change)) admitted = 0;
        if (admitted < room_in(sim, change->slot, wanted(change))) {
            ++admitted;
        } else {
            change->state = no_state;
        }
    }
    for (std::vector<Deferred>& changes : changes_by_kind)
        std::erase_if(changes, [](const Deferred& change) { return change.state == no_state; });
}

}  // namespace bestiary::sim
