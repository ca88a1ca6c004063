#include "sim/systems/timers.h"

#include "sim/rules/messages.h"

namespace bestiary::sim {

Value seconds_after_tick(const Simulation& sim, Value seconds) {
    // A tick is not a whole number of millionths. Taking it as the difference of two readings of the clock keeps the
    // rounding errors from adding up, and what little remains must not cost a further tick.
    constexpr Value rounding_error = 100;
    const auto reading = [](std::int64_t ticks) { return ticks * Number::one / ticks_per_second; };
    const Value tick = reading(sim.globals.clock + 1) - reading(sim.globals.clock);
    return seconds > tick + rounding_error ? seconds - tick : 0;
}

void run_timers(Simulation& sim) {
    for (const KindId id : sim.game->timer_kinds) {
        const Kind& kind = sim.game->kind(id);
        for (const auto& [variable, message] : kind.timers) {
            const VariableReader read = sim.reader(kind, variable);
            for (const Slot slot : sim.all(id)) {
                if (read(slot) == 0 || !sim.creatures.active(slot)) continue;
                sim.write(slot, variable, seconds_after_tick(sim, read(slot)));
                if (read(slot) == 0 && message) send(sim, {.to = sim.creatures.id(slot), .id = *message});
            }
        }
    }
}

}  // namespace bestiary::sim
