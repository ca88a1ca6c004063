#include "sim/rules/steps.h"

#include "sim/rules/rules.h"
#include "sim/systems/timers.h"

namespace bestiary::sim {
namespace {

class StepRunner {
public:
    // `position` is the first of three variables, like VariableId::steps_position and the two after it.
    StepRunner(Simulation& sim, Slot slot, const Statements& rules, VariableId position)
        : sim_(sim), slot_(slot), steps_(rules), position_(position) {
        self_.add(lane_of(slot));
    }

    // Returns whether the steps have ended.
    bool run() {
        StepPosition at = stored(position_);
        if (at.statement >= steps_.size()) return true;
        if (const ActionCall* pause = action_at(at)) {
            const RuleTimer timer(sim_, steps_[at.statement].source);
            if (pause->op == ActionOp::wait) set_wait(seconds_after_tick(sim_, sim_.read(slot_, wait_)));
            if (keeps_waiting(*pause)) {
                repeat_lasting_action();
                return false;
            }
            // The creature is still here if `at_once` had no room for it, so it asks again until its turn comes.
            if (pause->op == ActionOp::go) {
                run_first_action(sim_, {pause, 1}, self_);
                if (has_requested_state()) return false;
            }
        }
        for (; at.statement < steps_.size(); at = {at.statement + 1, 0}) {
            const RuleTimer timer(sim_, steps_[at.statement].source);
            if (at.action == 0 && !begins_statement(sim_, steps_[at.statement], self_[0])) continue;
            if (!run_rest_of_statement(at)) return false;
        }
        sim_.write(slot_, position_, at.value());
        return true;
    }

private:
    StepPosition stored(VariableId variable) const { return StepPosition::from(sim_.read(slot_, variable)); }
    void set_wait(Value seconds) { sim_.write(slot_, wait_, seconds); }

    // An edit of the steps can leave a position that has no action.
    const ActionCall* action_at(StepPosition at) const {
        const bool exists = at.statement < steps_.size() && at.action - 1 < steps_[at.statement].actions.size();
        return exists ? &steps_[at.statement].actions[at.action - 1] : nullptr;
    }

    // Tells whether a pause goes on. As it ends, so does the walk that led up to it.
    bool keeps_waiting(const ActionCall& pause) {
        const bool waits = pause.op == ActionOp::wait
                               ? sim_.read(slot_, wait_) > 0
                               : pause.op == ActionOp::wait_until && evaluate(sim_, pause.args[0], self_[0]) == 0;
        if (!waits) sim_.write(slot_, lasting_, 0);
        return waits;
    }

    // Tells whether a `go` has taken effect, which it has not if its variable names no state. A `go` to the present
    // state starts the steps again. Steps that are not a state's go on regardless.
    bool has_requested_state() {
        if (position_ != VariableId::steps_position) return false;
        const Creatures& c = sim_.creatures;
        if (c.requested[slot_] == c.state[slot_]) rewind_steps(sim_, slot_);
        return c.requested[slot_] != no_state;
    }

    void repeat_lasting_action() {
        const ActionCall* action = action_at(stored(lasting_));
        if (action != nullptr && action->lasts) run_first_action(sim_, {action, 1}, self_);
    }

    // Runs the actions after `at`. Returns false if one of them pauses the steps.
    bool run_rest_of_statement(StepPosition at) {
        const std::span<const ActionCall> actions = steps_[at.statement].actions;
        while (at.action < actions.size()) {
            const ActionCall& call = actions[at.action++];
            if (call.op == ActionOp::only_if) {
                if (evaluate(sim_, call.args[0], self_[0]) == 0) at.action += call.index;
                continue;
            }
            if (call.op == ActionOp::wait) set_wait(std::max<Value>(evaluate(sim_, call.args[0], self_[0]), 0));
            const bool is_pause = call.op == ActionOp::wait || call.op == ActionOp::wait_until;
            if (!is_pause)
                at.action +=
                    static_cast<std::uint32_t>(run_first_action(sim_, actions.subspan(at.action - 1), self_)) - 1;
            if (call.lasts) sim_.write(slot_, lasting_, at.value());
            if (call.op != ActionOp::go && !(is_pause && keeps_waiting(call))) continue;
            sim_.write(slot_, position_, at.value());
            // The steps after a `go` must not run in a state that the creature is about to leave.
            if (is_pause || has_requested_state()) return false;
        }
        return true;
    }

    Simulation& sim_;
    Slot slot_;
    const Statements& steps_;
    VariableId position_;
    VariableId wait_ = position_ + 1;
    VariableId lasting_ = position_ + 2;
    Batch self_;
};

}  // namespace

void rewind_steps(Simulation& sim, Slot slot) {
    for (const VariableId id : {VariableId::steps_position, VariableId::steps_wait, VariableId::steps_lasting})
        sim.write(slot, id, 0);
}

void run_steps(Simulation& sim, Slot slot) {
    run_steps(sim, slot, sim.state_of(slot).script.steps, VariableId::steps_position);
}

bool run_steps(Simulation& sim, Slot slot, const Statements& rules, VariableId position) {
    return StepRunner(sim, slot, rules, position).run();
}

}  // namespace bestiary::sim
