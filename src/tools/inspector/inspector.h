// The inspector's side panel. It shows the selected creature's state machine, variables, rules and senses, the reasons
// for its recent changes of state, the running conversation, and the time that each system takes.
#pragma once

#include "tools/debugger/creature_facts.h"
#include "tools/debugger/debugger.h"

namespace bestiary::tools {

class Inspector {
public:
    explicit Inspector(Debugger& debugger)
        : debugger_(debugger), sim_(simulation_of(debugger.world())), machine_(debugger.machine()) {}

    // Call these two only while the debugger is inspecting.
    void select(CreatureId creature);
    // Adds the panel's widgets to the current ImGui window.
    void show();

private:
    TickMonitor& monitor() const { return *debugger_.monitor(); }
    CreatureId selected() const { return debugger_.selected(); }
    void show_creature_list();
    void show_states(Slot slot, const std::vector<TickMonitor::Change>& changes);
    void show_changes(const std::vector<TickMonitor::Change>& changes);
    void show_hits(const std::vector<TickMonitor::HitReport>& hits);
    void show_time_of(std::int64_t tick, int id);
    void show_rules(Slot slot);
    void show_senses(Slot slot) const;
    void show_variables(Slot slot);
    void show_variable(Slot slot, const VariableFact& fact, const std::string& label);
    void show_dialogue();
    void show_costs() const;

    Debugger& debugger_;
    Simulation& sim_;
    TimeMachine& machine_;
    std::string chosen_state_;  // The state clicked in the graph, whose rules are shown. Empty for the current one.
};

}  // namespace bestiary::tools
