// Plays a scenario's `inputs` list. This is an input script in which a line `until CONDITION` delays the lines after
// it. Their ticks count from the moment when the condition becomes true.
#pragma once

#include <list>

#include "host/desktop/input_script.h"
#include "tools/scenarios/expectation.h"

namespace bestiary::tools {

class ScenarioInputs {
public:
    ScenarioInputs() = default;
    explicit ScenarioInputs(InputScript whole) : script_(std::move(whole)) {}

    // Call `read`, `compile` and `parse` in that order: before, during and after the bake of the game. The list must
    // outlive this object.
    void read(const Node& list, Problems& problems);
    void compile(Scope& director, Problems& problems);
    void parse(const Content& content, Problems& problems);

    // Returns the last tick of the lines that come before the pending `until`.
    std::int64_t last_tick() const { return script_.last_tick(); }
    // Call this for each tick in order, before the tick is played.
    const Input& input_for(std::int64_t tick, const Simulation& sim);
    // Returns the condition of the pending `until`, or null if there is none.
    const Node* waiting() const { return parts_.empty() ? nullptr : &parts_.front().until; }

private:
    // An `until` and the lines that follow it. The first part has no `until`.
    struct Part {
        Node until;
        ExprId condition = no_expr;
        std::vector<const Node*> lines;
        InputScript script;
    };

    std::list<Part> parts_;
    InputScript script_;
};

}  // namespace bestiary::tools
