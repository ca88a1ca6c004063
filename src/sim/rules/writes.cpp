#include "sim/rules/writes.h"

#include <algorithm>
#include <tuple>

#include "sim/bodies/bodies.h"
#include "sim/rules/index_cache.h"
#include "sim/systems/animation.h"
#include "sim/systems/spawn_tickets.h"

namespace bestiary::sim {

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

Value combined_point(Value old, Assignment how, Value value) {
    if (how == Assignment::set) return value;
    if (old == no_point || value == no_point) return no_point;
    const Vec2 point = to_point(old);
    if (how == Assignment::add) return to_value(point + to_point(value));
    if (how == Assignment::subtract) return to_value(point - to_point(value));
    const auto scaled = [&](Fixed part) { return pixels(combined(Number(part).raw, how, value)); };
    return to_value(Vec2{scaled(point.x), scaled(point.y)});
}

namespace {

void assign(Simulation& sim, Slot slot, VariableId variable, Assignment how, Value value) {
    if (variable == VariableId::position) {
        const Value point = combined_point(to_value(sim.creatures.position[slot]), how, value);
        if (point != no_point && !is_director(slot)) place_body(sim, slot, to_point(point));
    } else if (variable == VariableId::facing) {
        const Value degrees = combined(degrees_of(sim.creatures.heading[slot]).raw, how, value);
        turn(sim, slot, Angle::degrees(Number::from_raw(degrees)));
        sim.creatures.set(slot, Flag::aiming);
    } else {
        const bool is_point = sim.game->variables[static_cast<std::size_t>(variable)].type == Type::point;
        sim.write(slot, variable, (is_point ? combined_point : combined)(sim.read(slot, variable), how, value));
    }
}

}  // namespace

void assign_or_queue(Simulation& sim, Slot self, CreatureId holder, const ActionCall& call, std::size_t row,
                     Value value) {
    if (holder && call.skips_dead_holder && sim.is_dead(holder.slot)) return;
    const VariableId variable = call.variable + row;
    if (holder && holder.slot == self && variable != VariableId::position) {
        assign(sim, self, variable, call.assignment, value);
        return note_change(sim, self, change_of(variable));
    }
    const auto sequence = static_cast<std::uint32_t>(sim.writes.size());
    sim.enqueue(sim.writes, {holder, sim.seniority(self), sequence, value, variable, call.assignment});
}

void apply_writes(Simulation& sim) {
    // A write to nobody has only kept the place of a merged one.
    std::erase_if(sim.writes, [](const QueuedWrite& write) { return write.to == CreatureId{}; });
    const auto is_earlier = [](const QueuedWrite& a, const QueuedWrite& b) {
        return std::tie(a.by, a.sequence) < std::tie(b.by, b.sequence);
    };
    if (!std::is_sorted(sim.writes.begin(), sim.writes.end(), is_earlier))
        std::sort(sim.writes.begin(), sim.writes.end(), is_earlier);
    // A write to a creature that is still waiting to spawn waits too.
    std::size_t waiting = 0;
    for (const QueuedWrite& write : sim.writes) {
        if (sim.creatures.alive(write.to)) {
            assign(sim, write.to.slot, write.variable, write.how, write.value);
        } else if (is_awaited(sim, write.to)) {
            sim.writes[waiting] = write;
            sim.writes[waiting].sequence = static_cast<std::uint32_t>(waiting);
            ++waiting;
        }
    }
    sim.writes.resize(waiting);
}

}  // namespace bestiary::sim
