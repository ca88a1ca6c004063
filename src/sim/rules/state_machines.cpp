#include "sim/rules/state_machines.h"

#include "sim/bodies/platformer/platformers.h"
#include "sim/rules/index_cache.h"
#include "sim/rules/steps.h"
#include "sim/rules/turns.h"
#include "sim/state/chunks.h"
#include "sim/systems/animation.h"
#include "sim/systems/population.h"

namespace bestiary::sim {
namespace {

struct StateMachineScratch {
    std::vector<std::vector<Deferred>> changes;  // For each kind, the changes of state that were chosen in this tick.
};

std::vector<std::vector<Deferred>>& changes_of(Simulation& sim) {
    return sim.scratch.of<StateMachineScratch>().changes;
}

// Groups up to a chunk of creatures by their state, and calls `visit(state, batch)` for each group. It leaves out those
// that are frozen or leaving.
template <typename Visit>
void each_state(const Simulation& sim, std::span<const Slot> slots, Visit visit) {
    const Creatures& c = sim.creatures;
    std::array<Slot, chunk_size> rest;
    while (!slots.empty()) {
        if (!c.active(slots.front())) {
            slots = slots.subspan(1);
            continue;
        }
        const StateId state = c.state[slots.front()];
        Slot* kept = rest.data();
        const auto is_in_state = [&kept, state, &c](Slot slot) {
            if (!c.active(slot)) [[unlikely]]
                return false;
            const bool is_same = c.state[slot] == state;
            *kept = slot;
            kept += is_same ? 0 : 1;
            return is_same;
        };
        Batch::each_where(slots, is_in_state, [&](Batch& batch) { visit(state, batch); });
        slots = {rest.data(), kept};
    }
}

// Whether any of the first `count` values is not 0. It clears a few after those, to test them all in blocks.
bool any_holds(Values& values, std::size_t count) {
    constexpr std::size_t block = 8;
    for (; count % block != 0; ++count) values[count] = 0;
    Value any = 0;
    for (const Value* v = values.data(); v != values.data() + count; v += block)
        any |= v[0] | v[1] | v[2] | v[3] | v[4] | v[5] | v[6] | v[7];
    return any != 0;
}

bool may_enter(const Simulation& sim, const Kind& kind, Slot slot, StateId state) {
    return state == gone_state || kind.states[state].at_once == no_expr || has_room_in(sim, slot, kind.states[state]);
}

// Adds a change for each creature that one of the script's transitions applies to, and removes it from `undecided`.
void try_transitions(Simulation& sim, const Kind& kind, const Script& script, StateId present, Batch& undecided,
                     std::vector<Deferred>& changes) {
    for (const Transition& transition : script.transitions) {
        if (undecided.empty()) return;
        if (transition.to == present) continue;
        const RuleTimer timer(sim, transition.source);
        Values holds;
        if (transition.condition != no_expr) {
            evaluate(sim, transition.condition, undecided, holds);
            if (!any_holds(holds, undecided.size())) continue;
        }
        undecided.remove_if([&](std::size_t i) {
            const Slot slot = undecided[i].self;
            if ((transition.condition != no_expr && holds[i] == 0) || !may_enter(sim, kind, slot, transition.to))
                return false;
            if (transition.skipped_when_dead && sim.creatures.entered_dead[slot] != 0 && sim.is_dead(slot))
                return false;
            changes.push_back({slot, transition.to, &transition});
            sim.creatures.requested[slot] = no_state;
            return true;
        });
    }
}

// Chooses each creature's next state. The transitions that apply in every state (`any`) are tried first, then a state
// that the action `go` asked for, then the transitions of its present state (its `go` list).
void choose_for(Simulation& sim, const Kind& kind, std::span<const Slot> slots, std::vector<Deferred>& changes) {
    each_state(sim, slots, [&](StateId present, Batch& undecided) {
        try_transitions(sim, kind, kind.script, present, undecided, changes);
        undecided.remove_if([&](std::size_t i) {
            const Slot slot = undecided[i].self;
            if (sim.creatures.requested[slot] == no_state) return false;
            const StateId asked = std::exchange(sim.creatures.requested[slot], no_state);
            if (asked == present || !may_enter(sim, kind, slot, asked)) return false;
            changes.push_back({slot, asked});
            return true;
        });
        try_transitions(sim, kind, kind.states[present].script, present, undecided, changes);
    });
}

// No creature changes state yet, so all of one kind choose from the same world.
void choose_states(Simulation& sim, std::size_t index) {
    const Kind& kind = sim.game->kinds[index];
    in_chunks(
        sim, sim.slots_by_kind[index], kind.parallel.choosing,
        [&](std::span<const Slot> slots, std::vector<Deferred>& changes) { choose_for(sim, kind, slots, changes); });
    each_deferred(sim, [&](const Deferred& change) { changes_of(sim)[index].push_back(change); });
}

void begin_state(Simulation& sim, Slot slot, StateId state) {
    Creatures& c = sim.creatures;
    sim.keeping_corpse_count(slot, [&] {
        c.state[slot] = state;
        c.entered_dead[slot] = sim.is_dead(slot) ? 1 : 0;
        c.time_in_earlier_states[slot] += std::exchange(c.time[slot], {}).raw;
    });
    c.clear(slot, Flag::arrived, Flag::closing, Flag::blocked, Flag::aiming);
    c.hits_landed[slot] = 0;
    if (sim.kind_of(slot).uses.steps) rewind_steps(sim, slot);
    // A platformer has not moved yet in this tick. On the ground, the state's own clip is therefore the best guess; in
    // the air or on a ladder, the footing decides.
    const bool is_grounded = test_movement_state(sim, slot, ExprOp::grounded);
    start_clip(sim, slot, is_grounded ? sim.state_of(slot).clip : clip_for_footing(sim, slot));
    note_change(sim, slot, change_of_state);
}

// Carries out at most a batch of changes: the `exit` rules, the change itself, and then the `enter` rules.
void change_states(Simulation& sim, const Kind& kind, std::span<const Deferred> changes) {
    std::array<Slot, Batch::capacity> all;
    std::transform(changes.begin(), changes.end(), all.begin(), [](const Deferred& change) { return change.slot; });
    const std::span<const Slot> slots = std::span(all).first(changes.size());
    for (const Deferred& change : changes) {
        if (sim.is_observed(change.slot)) sim.observer->changes_state(change.state, change.rule);
    }
    each_state(sim, slots, [&](StateId state, Batch& same) { execute(sim, kind.states[state].script.exit, same); });
    Batch leaving;
    for (const auto [slot, next, rule] : changes) {
        if (next == gone_state) {
            mark_for_removal(sim, slot);
            leaving.add(lane_of(slot));
            continue;
        }
        if (!is_director(slot)) {
            sim.events.push_back({.type = Event::Type::state,
                                  .creature = sim.creatures.id(slot),
                                  .name = kind.states[next].name,
                                  .from = sim.state_of(slot).name,
                                  .rule = rule != nullptr ? rule->source->text : std::string_view()});
        }
        begin_state(sim, slot, next);
    }
    if (!leaving.empty()) execute(sim, kind.script.exit, leaving);
    each_state(sim, slots, [&](StateId state, Batch& same) { execute(sim, kind.states[state].script.enter, same); });
}

void run_do_rules(Simulation& sim, std::size_t index) {
    const Kind& kind = sim.game->kinds[index];
    Creatures& c = sim.creatures;
    for (std::size_t i = 0; kind.uses.steps && i < sim.slots_by_kind[index].size(); ++i) {
        if (const Slot slot = sim.slots_by_kind[index][i]; c.active(slot)) run_steps(sim, slot);
    }
    in_chunks(sim, sim.slots_by_kind[index], kind.parallel.acting,
              [&](std::span<const Slot> slots, std::vector<Deferred>&) {
                  each_state(sim, slots, [&](StateId state, Batch& same) {
                      execute(sim, kind.script.each_tick, same);
                      execute(sim, kind.states[state].script.each_tick, same);
                  });
                  if (!kind.uses.reads_presses) return;
                  for (const Slot slot : slots) c.presses[slot] = c.has(slot, Flag::frozen) ? c.presses[slot] : 0;
              });
    if (kind.parallel.acting && sim.chunks_used > 1)
        note_change(sim, sim.slots_by_kind[index], any_change & ~change_of_presence & ~change_of_state);
}

}  // namespace

void begin_start_state(Simulation& sim, Slot slot) {
    begin_state(sim, slot, sim.kind_of(slot).start);
    // The hidden creature that runs the game's rules starts again at a restart, so its age must be reset.
    sim.creatures.time_in_earlier_states[slot] = 0;
}

void run_enter_rules(Simulation& sim, Slot slot) {
    const Kind& kind = sim.kind_of(slot);
    execute(sim, kind.script.enter, lane_of(slot));
    execute(sim, kind.states[kind.start].script.enter, lane_of(slot));
}

void start_creature(Simulation& sim, Slot slot) {
    begin_start_state(sim, slot);
    run_enter_rules(sim, slot);
}

void force_state(Simulation& sim, Slot slot, StateId state) {
    // Rules skip a frozen creature, so the flag is cleared. The next tick sets it again if the hit-stop goes on.
    sim.creatures.set(slot, Flag::frozen, false);
    change_states(sim, sim.kind_of(slot), std::array{Deferred{slot, state}});
}

void enter_first_state(Simulation& sim, Slot slot) {
    const Kind& kind = sim.kind_of(slot);
    begin_state(sim, slot, kind.start);
    execute(sim, kind.states[kind.start].script.enter, lane_of(slot));
}

void choose_again(Simulation& sim, Slot slot) {
    const Kind& kind = sim.kind_of(slot);
    if (kind.uses.takes_turns || sim.creatures.time[slot] == Time{}) return;
    std::vector<Deferred>& changes = changes_of(sim)[static_cast<std::size_t>(sim.creatures.kind[slot])];
    choose_for(sim, kind, {&slot, 1}, changes);
    change_states(sim, kind, changes);
    changes.clear();
}

void run_state_machines(Simulation& sim) {
    const IndexedPass pass(sim);
    const std::vector<Kind>& kinds = sim.game->kinds;
    changes_of(sim).resize(kinds.size());
    // Kinds that use `at_once` all choose before any turn is given out, so that no kind is favoured.
    count_turns(sim);
    for (std::size_t index = 0; index < kinds.size(); ++index) {
        if (kinds[index].uses.takes_turns) choose_states(sim, index);
    }
    give_out_turns(sim, changes_of(sim));
    for (std::size_t index = 0; index < kinds.size(); ++index) {
        if (!kinds[index].uses.takes_turns) choose_states(sim, index);
        for (std::span<const Deferred> rest = changes_of(sim)[index]; !rest.empty();) {
            const std::size_t count = std::min(rest.size(), Batch::capacity);
            change_states(sim, kinds[index], rest.first(count));
            rest = rest.subspan(count);
        }
        changes_of(sim)[index].clear();
        run_do_rules(sim, index);
    }
}

}  // namespace bestiary::sim
