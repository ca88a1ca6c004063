// Lets a tool look into a tick while it is played. Nothing that it does may change the world.
#pragma once

#include "model/rules.h"
#include "sim/state/state.h"

namespace bestiary::sim {

class Observer {
public:
    virtual ~Observer() = default;

    virtual void tick_begins() = 0;
    virtual void system_ends(const char* name) = 0;
    // The next two are only for `watched`. The first may come on any thread.
    virtual void runs(const Statement& statement) = 0;
    // Before the old state's `exit`. With no rule, `go` asked for it.
    virtual void changes_state(StateId next, const Transition* rule) = 0;

    CreatureId watched;
};

}  // namespace bestiary::sim
