// The panel about one creature.
#pragma once

#include "tools/inspector/dossier.h"
#include "tools/inspector/time_machine.h"

namespace bestiary::tools {

class Inspector {
public:
    Inspector(World& world, TimeMachine& machine) : sim_(simulation_of(world)), machine_(machine), dossier_(world) {}

    CreatureId subject() const { return dossier_.watched; }
    void choose(CreatureId creature);
    // It may play the last seconds again, so call it before the world is drawn.
    void catch_up() { dossier_.catch_up(machine_.timeline()); }
    // Into the present window.
    void show();

private:
    void show_chooser();
    void show_states(Slot slot, const std::vector<Dossier::Change>& changes);
    void show_changes(const std::vector<Dossier::Change>& changes);
    void show_rules(Slot slot);
    void show_senses(Slot slot) const;
    void show_variables(Slot slot);
    void show_costs() const;

    Simulation& sim_;
    TimeMachine& machine_;
    Dossier dossier_;
    std::string chosen_state_;  // Whose rules are shown, if not the live one's.
};

}  // namespace bestiary::tools
