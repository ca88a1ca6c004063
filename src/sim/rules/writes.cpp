#include "sim/rules/writes.h"

#include <algorithm>
#include <tuple>

#include "sim/bodies/bodies.h"
#include "sim/rules/rules.h"
#include "sim/systems/animation.h"

namespace bestiary::sim {
namespace {

Value combined(Value old, Assignment how, Value value) {
    const Number a = Number::from_raw(old), b = Number::from_raw(value);
    switch (how) {
        case Assignment::add: return (a + b).raw;
        case Assignment::subtract: return (a - b).raw;
        case Assignment::multiply: return (a * b).raw;
        case Assignment::divide: return (a / b).raw;
        case Assignment::set: break;
    }
    return value;
}

void assign(Simulation& sim, Slot slot, VariableId variable, Assignment how, Value value) {
    if (variable == VariableId::position) {
        if (value != no_point && !is_director(slot)) place_body(sim, slot, to_point(value));
    } else if (variable == VariableId::facing) {
        const Value degrees = combined(degrees_of(sim.creatures.heading[slot]).raw, how, value);
        turn(sim, slot, Angle::degrees(Number::from_raw(degrees)));
        sim.creatures.set(slot, Flag::aiming);
    } else {
        sim.write(slot, variable, combined(sim.read(slot, variable), how, value));
    }
}

}  // namespace

void assign_or_queue(Simulation& sim, Slot self, CreatureId holder, const ActionCall& call, Value value) {
    if (!holder || (call.skips_dead_holder && sim.is_dead(holder.slot))) return;
    if (holder.slot == self && call.variable != VariableId::position) {
        return assign(sim, self, call.variable, call.assignment, value);
    }
    const auto sequence = static_cast<std::uint32_t>(sim.writes.size());
    sim.enqueue(sim.writes, {holder, sim.seniority(self), sequence, value, call.variable, call.assignment});
}

void apply_writes(Simulation& sim) {
    std::sort(sim.writes.begin(), sim.writes.end(), [](const QueuedWrite& a, const QueuedWrite& b) {
        return std::tie(a.by, a.sequence) < std::tie(b.by, b.sequence);
    });
    for (const QueuedWrite& write : sim.writes) {
        if (sim.creatures.alive(write.to)) assign(sim, write.to.slot, write.variable, write.how, write.value);
    }
    sim.writes.clear();
}

}  // namespace bestiary::sim
