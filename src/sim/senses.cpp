#include "sim/senses.h"

#include "sim/rules.h"
#include "sim/terrain.h"

namespace bestiary {
namespace {

bool keeps_target(const State& state) { return state.hit && state.hit->only_target; }

void look(Simulation& sim, const Terrain& terrain, Slot slot) {
    Creatures& c = sim.creatures;
    const Slot target = c.target[slot].slot;
    const bool sees = c.alive(c.target[slot]) &&
                      length(c.position[target] - c.position[slot]) <= sim.number(slot, VariableId::sight).to_fixed() &&
                      terrain.in_sight(sim.body_of(slot).centre(), sim.body_of(target).centre());
    c.set(slot, Flag::sees, sees);
    c.lost[slot] = sees ? Time{} : c.lost[slot] + one_tick;
}

}  // namespace

void sense(Simulation& sim) {
    const Terrain terrain(sim);
    each_batch(sim, [&](const Kind& kind, const Batch& batch) {
        if (kind.target == no_expr) return;
        Values chosen;
        evaluate(sim, kind.target, batch, chosen);
        for (std::size_t i = 0; i < batch.size(); ++i) {
            const Slot slot = batch[i].self;
            const CreatureId held = sim.creatures.target[slot];
            if (!held || !keeps_target(sim.state_of(slot))) sim.creatures.target[slot] = to_creature(chosen[i]);
            if (kind.watches) look(sim, terrain, slot);
        }
    });
}

}  // namespace bestiary
