#include "sim/brains.h"

#include "sim/animation.h"
#include "sim/rules.h"

namespace bestiary {
namespace {

// Calls `visit(state, batch)` for each group of lanes that share a state.
template <typename Visit>
void each_state(const Simulation& sim, const Kind& kind, const Batch& batch, Visit visit) {
    Batch rest, same;
    for (const Lane& lane : batch) rest.add(lane);
    while (!rest.empty()) {
        const StateId state = sim.creatures.state[rest[0].self];
        rest.take_if(same, [&](std::size_t i) { return sim.creatures.state[rest[i].self] == state; });
        visit(kind.states[state], same);
    }
}

// What a batch has chosen so far.
struct Choices {
    Batch changing;
    std::array<StateId, Batch::capacity> next;

    void add(const Lane& lane, StateId state) {
        next[changing.size()] = state;
        changing.add(lane);
    }
};

// Takes the lanes that find a transition out of `undecided`.
void try_transitions(Simulation& sim, const std::vector<Transition>& transitions, Batch& undecided, Choices& choices) {
    Batch taken;
    for (const Transition& transition : transitions) {
        if (undecided.empty()) return;
        Values holds;
        if (transition.condition != no_expr) evaluate(sim, transition.condition, undecided, holds);
        undecided.take_if(taken, [&](std::size_t i) {
            return (transition.condition == no_expr || holds[i] != 0) &&
                   sim.creatures.state[undecided[i].self] != transition.to;
        });
        for (const Lane& lane : taken) choices.add(lane, transition.to);
    }
}

void choose_states(Simulation& sim, const Kind& kind, const Batch& batch, Choices& choices) {
    Creatures& c = sim.creatures;
    Batch undecided, asked;
    for (const Lane& lane : batch) undecided.add(lane);
    try_transitions(sim, kind.script.transitions, undecided, choices);
    undecided.take_if(asked, [&](std::size_t i) {
        const Slot slot = undecided[i].self;
        return c.requested[slot] != no_state && c.requested[slot] != c.state[slot];
    });
    for (const Lane& lane : asked) choices.add(lane, c.requested[lane.self]);
    for (const Lane& lane : batch) c.requested[lane.self] = no_state;
    each_state(sim, kind, undecided,
               [&](const State& state, Batch& same) { try_transitions(sim, state.script.transitions, same, choices); });
}

void begin_state(Simulation& sim, Slot slot, StateId state) {
    Creatures& c = sim.creatures;
    c.state[slot] = state;
    c.time[slot] = {};
    c.set(slot, Flag::arrived, false);
    c.set(slot, Flag::closing, false);
    c.set(slot, Flag::blocked, false);
    c.set(slot, Flag::aiming, false);
    c.landed[slot] = 0;
    start_clip(sim, slot, sim.state_of(slot).clip);
}

void change_states(Simulation& sim, const Kind& kind, const Choices& choices) {
    each_state(sim, kind, choices.changing,
               [&](const State& state, Batch& same) { execute(sim, state.script.exit, same); });
    Batch entering, leaving;
    for (std::size_t i = 0; i < choices.changing.size(); ++i) {
        const Lane& lane = choices.changing[i];
        const StateId next = choices.next[i];
        if (next == gone_state) {
            sim.creatures.set(lane.self, Flag::leaving);
            sim.leavers.push_back(lane.self);
            leaving.add(lane);
            continue;
        }
        if (!is_director(lane.self)) {
            sim.events.push_back({.type = Event::Type::state,
                                  .creature = sim.creatures.id(lane.self),
                                  .name = kind.states[next].name,
                                  .from = sim.state_of(lane.self).name});
        }
        begin_state(sim, lane.self, next);
        entering.add(lane);
    }
    if (!leaving.empty()) execute(sim, kind.script.exit, leaving);
    each_state(sim, kind, entering, [&](const State& state, Batch& same) { execute(sim, state.script.enter, same); });
}

}  // namespace

void wake(Simulation& sim, Slot slot) {
    const Kind& kind = sim.kind_of(slot);
    begin_state(sim, slot, kind.start);
    execute(sim, kind.script.enter, lane_of(slot));
    execute(sim, kind.states[kind.start].script.enter, lane_of(slot));
}

void think(Simulation& sim) {
    each_batch(sim, [&](const Kind& kind, const Batch& batch) {
        Choices choices;
        choose_states(sim, kind, batch, choices);
        change_states(sim, kind, choices);
        Batch staying;
        for (const Lane& lane : batch) {
            if (sim.creatures.active(lane.self)) staying.add(lane);
        }
        execute(sim, kind.script.each_tick, staying);
        each_state(sim, kind, staying,
                   [&](const State& state, Batch& same) { execute(sim, state.script.each_tick, same); });
        for (const Lane& lane : batch) sim.creatures.presses[lane.self] = 0;
    });
}

}  // namespace bestiary
