#include <algorithm>
#include <tuple>

#include "sim/animation.h"
#include "sim/population.h"
#include "sim/rules.h"
#include "sim/steering.h"

namespace bestiary {
namespace {

Fixed pixels(Value value) { return Number::from_raw(value).to_fixed(); }

void assign(Simulation& sim, Slot slot, VariableId variable, Assignment how, Value value) {
    const Number old = sim.number(slot, variable), by = Number::from_raw(value);
    switch (how) {
        case Assignment::set: return sim.write(slot, variable, value);
        case Assignment::add: return sim.write(slot, variable, (old + by).raw);
        case Assignment::subtract: return sim.write(slot, variable, (old - by).raw);
        case Assignment::multiply: return sim.write(slot, variable, (old * by).raw);
        case Assignment::divide: return sim.write(slot, variable, (old / by).raw);
    }
}

void assign_or_queue(Simulation& sim, const Command& command, Slot self, Value value, Value holder) {
    const CreatureId to = command.args[1] == no_expr ? sim.creatures.id(self) : to_creature(holder);
    if (!to) return;
    if (to.slot == self) return assign(sim, self, command.variable, command.assignment, value);
    const auto sequence = static_cast<std::uint32_t>(sim.writes.size());
    sim.writes.push_back({to, sim.creatures.serial[self], sequence, value, command.variable, command.assignment});
}

void spawn(Simulation& sim, Slot self, KindId kind, Value at) {
    if (at == no_point) return;
    const CreatureId owner = self == director_slot ? CreatureId{} : sim.creatures.id(self);
    queue_birth(sim, {to_point(at), owner, kind, sim.creatures.heading[self]});
}

void perform(Simulation& sim, const Command& command, Slot self, Value a, Value b) {
    Creatures& c = sim.creatures;
    const bool has_first = command.args[0] != no_expr, has_second = command.args[1] != no_expr;
    switch (command.verb) {
        case Verb::go: c.requested[self] = static_cast<StateId>(a); return;
        case Verb::play: return request_clip(sim, self, static_cast<ClipId>(a));
        case Verb::spawn: return spawn(sim, self, static_cast<KindId>(a), has_second ? b : to_value(c.position[self]));
        case Verb::steer: return steer(sim, self);
        case Verb::move: return move(sim, self, Angle::degrees(Number::from_raw(a)));
        case Verb::move_to: return a == no_point ? c.set(self, Flag::arrived, false) : move_to(sim, self, to_point(a));
        case Verb::chase: return chase(sim, self, has_first ? std::optional(pixels(a)) : std::nullopt);
        case Verb::keep_distance: return keep_distance(sim, self, pixels(a), pixels(b));
        case Verb::flee: return flee(sim, self);
        case Verb::face:
            if (a != no_point) turn(sim, self, to_point(a) - c.position[self]);
            return;
        case Verb::push:
            c.drift[self] = c.drift[self] + Vec2{pixels(a / ticks_per_second), pixels(b / ticks_per_second)};
    }
}

void run(Simulation& sim, const std::vector<Command>& commands, const Batch& batch) {
    for (const Command& command : commands) {
        Values first, second;
        evaluate(sim, command.args[0], batch, first);
        evaluate(sim, command.args[1], batch, second);
        for (std::size_t i = 0; i < batch.size(); ++i) {
            (command.assigns ? assign_or_queue : perform)(sim, command, batch[i].self, first[i], second[i]);
        }
    }
}

}  // namespace

void execute(Simulation& sim, const Statements& statements, const Batch& batch) {
    for (const Statement& statement : statements) {
        if (statement.condition == no_expr) {
            run(sim, statement.commands, batch);
            continue;
        }
        Values holds;
        evaluate(sim, statement.condition, batch, holds);
        Batch chosen;
        for (std::size_t i = 0; i < batch.size(); ++i) {
            if (holds[i] != 0) chosen.add(batch[i]);
        }
        if (!chosen.empty()) run(sim, statement.commands, chosen);
    }
}

void apply_writes(Simulation& sim) {
    std::sort(sim.writes.begin(), sim.writes.end(),
              [](const Write& a, const Write& b) { return std::tie(a.by, a.sequence) < std::tie(b.by, b.sequence); });
    for (const Write& write : sim.writes) {
        if (sim.creatures.alive(write.to)) assign(sim, write.to.slot, write.variable, write.how, write.value);
    }
    sim.writes.clear();
}

}  // namespace bestiary
