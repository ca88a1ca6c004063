// A scenario's list of `inputs`. A line `until X` holds up the rest, whose ticks count from when X holds.
#pragma once

#include <list>

#include "host/desktop/input_script.h"
#include "language/rules/scope.h"
#include "sim/state/simulation.h"
#include "tools/layer.h"

namespace bestiary::tools {

class ScenarioInputs {
public:
    ScenarioInputs() = default;
    explicit ScenarioInputs(InputScript whole) : script_(std::move(whole)) {}

    // These three in turn. The list must outlive it.
    void read(const Node& list, Problems& problems);
    void compile(Scope& director, Problems& problems);
    void parse(const Content& content, Problems& problems);

    // Of the lines before the present wait.
    std::int64_t last_tick() const { return script_.last_tick(); }
    // For each tick in turn, before it is played.
    const Input& input_for(std::int64_t tick, const Simulation& sim);
    // The condition of a wait that is not over, or null.
    const Node* waiting() const { return parts_.empty() ? nullptr : &parts_.front().until; }

private:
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
