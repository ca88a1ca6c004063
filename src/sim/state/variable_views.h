// Converts the `vars` of a creature, a level or the game to the forms that the public API and the tools show.
#pragma once

#include "model/color_text.h"
#include "sim/state/simulation.h"

namespace bestiary::sim {

// Calls `visit(variable)` for each variable that the kind declares under `vars`.
template <typename Visit>
void each_declared(const Kind& kind, Visit visit) {
    for (std::size_t i = builtin_variable_count; i < kind.variables.size(); ++i) {
        if (kind.variables[i].declared) visit(static_cast<VariableId>(i));
    }
}

// Returns a name for traces and the inspector, such as "goblin 7": the kind and the serial number.
inline std::string creature_label(const Simulation& sim, CreatureId id) {
    if (!sim.creatures.alive(id)) return "none";
    return sim.kind_of(id.slot).name + (is_director(id.slot) ? "" : " " + std::to_string(id.serial));
}

inline VariableView view_of(const Simulation& sim, VariableId id, Value value) {
    const Variable& variable = sim.game->variables[static_cast<std::size_t>(id)];
    VariableView view{variable.name, Number::from_raw(value)};
    if (variable.type == Type::flag) view.value.emplace<bool>(value != 0);
    if (variable.type == Type::name) view.value.emplace<std::string_view>(sim.game->named(value).text);
    if (variable.type == Type::color) view.value.emplace<std::string_view>(color_text(value));
    if (variable.type == Type::point) view.value = value == no_point ? std::nullopt : std::optional(to_point(value));
    if (variable.type == Type::creature)
        view.value = sim.creatures.alive(to_creature(value)) ? to_creature(value) : CreatureId{};
    return view;
}

}  // namespace bestiary::sim
