// The inspector's side panel. It shows the selected creature's state machine, variables, rules and senses, the reasons
// for its recent changes of state, the running conversation, and the time that each system takes.
#pragma once

#include "tools/inspector/tick_monitor.h"
#include "tools/inspector/time_machine.h"

namespace bestiary::tools {

class Inspector {
public:
    Inspector(World& world, TimeMachine& machine) : sim_(simulation_of(world)), machine_(machine), monitor_(world) {}

    CreatureId selected() const { return monitor_.watched; }
    void select(CreatureId creature);
    // Collects the selected creature's recent history. This may replay the last seconds, so call it before drawing the
    // world.
    void catch_up() { monitor_.catch_up(machine_.timeline()); }
    // Adds the panel's widgets to the current ImGui window.
    void show();

private:
    void show_creature_list();
    void show_states(Slot slot, const std::vector<TickMonitor::Change>& changes);
    void show_changes(const std::vector<TickMonitor::Change>& changes);
    void show_hits(const std::vector<TickMonitor::HitReport>& hits);
    void show_time_of(std::int64_t tick, int id);
    void show_rules(Slot slot);
    void show_senses(Slot slot) const;
    void show_variables(Slot slot);
    void show_variable(Slot slot, VariableId id, const std::string& label);
    void show_dialogue();
    void show_costs() const;

    Simulation& sim_;
    TimeMachine& machine_;
    TickMonitor monitor_;
    std::string chosen_state_;  // The state clicked in the graph, whose rules are shown. Empty for the current one.
};

}  // namespace bestiary::tools
