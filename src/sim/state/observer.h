// Lets a tool, such as the inspector, watch a tick while it is played. An observer must not change the world.
#pragma once

#include "model/rules.h"
#include "sim/state/state.h"

namespace bestiary::sim {

class Observer {
public:
    virtual ~Observer() = default;

    virtual void tick_begins() = 0;
    virtual void system_ends(const char* name) = 0;
    // Called when the watched creature runs a statement. It may be called on any thread.
    virtual void runs(const Statement& statement) = 0;
    // Called before the watched creature runs its old state's `exit`. `rule` is null if no transition chose the change,
    // as when the action `go` asked for it.
    virtual void changes_state(StateId next, const Transition* rule) = 0;
    // These two are called as a batch of creatures begins and ends a rule, if `times_rules` is set. The second is given
    // what the first returned. They may be called on any thread.
    virtual std::int64_t rule_begins() { return 0; }
    virtual void rule_ends(const Node& /*rule*/, std::int64_t /*began*/) {}

    bool times_rules = false;
    CreatureId watched;
    bool watches_all = false;  // Every creature counts as the watched one. The world must then have no workers.
};

}  // namespace bestiary::sim
