#include "bake/text/assigned_names.h"

#include <algorithm>

#include "language/tables/element_text.h"

namespace bestiary::baker {

AssignedNames::AssignedNames(const Scope& director) : director_(director) {
    for (const Kind& kind : director.game.kinds) {
        add(kind.script);
        for (const State& state : kind.states) add(state.script);
    }
    add(director.game.interface.hud);
    for (const Screen& screen : director.game.interface.screens) {
        add(screen.script);
        add(screen.show);
        add(screen.menu);
    }
}

void AssignedNames::add(const Statements& statements) {
    for (const Statement& statement : statements) {
        for (const ActionCall& call : statement.actions) {
            if (call.op == ActionOp::assign) assigned_.emplace(call.variable, Assigned{call.args[0], statement.source});
            for (const InitialValueExpr& given : call.initial_values)
                assigned_.emplace(given.variable, Assigned{given.value, statement.source});
        }
    }
}

void AssignedNames::add(const Script& script) {
    for (const Statements* statements : {&script.enter, &script.each_tick, &script.exit, &script.steps})
        add(*statements);
    for (const Handler& handler : script.handlers) add(handler.statements);
}

void AssignedNames::add(const std::vector<Element>& elements) {
    for (const Element& element : elements) {
        for (const Statements* statements : {&element.chosen, &element.less, &element.more, &element.selected})
            add(*statements);
    }
}

std::map<Value, Place> AssignedNames::of(std::vector<VariableId> variables) const {
    std::map<Value, Place> names;
    for (std::size_t i = 0; i < variables.size(); ++i) {
        for (auto [entry, end] = assigned_.equal_range(variables[i]); entry != end; ++entry) {
            const auto& [value, rule] = entry->second;
            if (value == no_expr || rule == nullptr) continue;
            const PlaceholderUse use = possible_names(value, director_.symbols, director_.game);
            for (const Value name : use.names) names.try_emplace(name, rule->place);
            for (const VariableId other : use.variables) {
                if (std::ranges::count(variables, other) == 0) variables.push_back(other);
            }
        }
    }
    return names;
}

}  // namespace bestiary::baker
