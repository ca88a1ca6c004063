// Declares a game's variables, and decides where each kind stores them.
#include <fmt/core.h>

#include "language/problems.h"
#include "language/rules/syntax.h"
#include "language/rules/vocabulary.h"
#include "language/tables/kind.h"
#include "language/tables/steps.h"

namespace bestiary::language {
namespace {

constexpr std::size_t max_variables = 1024;

void declare_variable(const Located& name, const VariableDef& initial, Game& game, Symbols& symbols,
                      Problems& problems) {
    const auto refuse = [&](const std::string& why) {
        add_error(problems, name.place, "the variable \"{}\" {}", name.text, why);
    };
    const std::optional<std::size_t> known = symbols.variables.find(name.text);
    if (!is_plain_name(name.text))
        return refuse("needs a name of letters, digits and _ that is not if, and, or or not");
    if (known && *known < builtin_variables().size()) return refuse("is built in; take it out of vars");
    if (known && game.variables[*known].type != initial.type) {
        return refuse(fmt::format("is {} here, but {} elsewhere; rename one", describe(initial.type),
                                  describe(game.variables[*known].type)));
    }
    if (!known && game.variables.size() == max_variables) {
        return refuse(fmt::format("is past the limit of {} in a game", max_variables));
    }
    const std::size_t index = symbols.variables.add(name.text);
    if (!known) game.variables.push_back({name.text, initial.type});
    for (const std::string& choice : initial.names) {
        const Value value = symbols.name(choice);
        if (!initial.is_enum) continue;
        Names& list =
            symbols.closed.try_emplace(static_cast<VariableId>(index), Choices{name.text}).first->second.names;
        if (list.add(choice) == game.variables[index].choices.size()) game.variables[index].choices.push_back(value);
    }
}

}  // namespace

void declare_variables(const std::vector<const BehaviorDef*>& behaviors, Game& game, Symbols& symbols,
                       Problems& problems) {
    for (const BuiltinVariable& variable : builtin_variables()) {
        symbols.variables.add(std::string(variable.name));
        game.variables.push_back({std::string(variable.name), variable.type});
    }
    for (const BehaviorDef* behavior : behaviors) {
        for (const auto& [name, initial] : behavior->vars) declare_variable(name, initial, game, symbols, problems);
    }
    for (const std::string& name : game.extensions.writes) {
        if (const std::optional<std::size_t> index = symbols.variables.find(name)) {
            symbols.written_by_others.insert(static_cast<VariableId>(*index));
        } else {
            add_error(problems, {"the program's extensions"}, "no variable \"{}\"{}", name,
                      suggestion(name, symbols.variables.all()));
        }
    }
}

void set_initial_values(const BehaviorDef& behavior, const CreatureDef* creature, Scope& scope) {
    std::vector<VariableSlot>& slots = scope.kind.variables;
    for (const Variable& variable : scope.game.variables) slots.push_back({.initial = none_of(variable.type)});
    const auto declare = [&](VariableId id, Value initial) {
        slots[static_cast<std::size_t>(id)] = {.initial = initial, .declared = true};
    };
    for (const auto& [name, initial] : behavior.vars) {
        const std::optional<VariableId> id = scope.variable(name.text);
        if (!id) continue;
        const bool is_name = !initial.names.empty() && initial.names.front() != "none";
        if (is_name) scope.initial_names[*id] = {initial.names.front(), name.place};
        declare(*id, is_name ? scope.symbols.name(initial.names.front()) : initial.value);
    }
    if (scope.id == director_kind) {
        declare(VariableId::sound_volume, Number(80).raw);
        declare(VariableId::music_volume, Number(60).raw);
        declare(VariableId::look_speed, Number(scope.game.view == View::first_person ? 100 : 0).raw);
        scope.written.insert({VariableId::sound_volume, VariableId::music_volume, VariableId::look_speed});
    }
    if (creature == nullptr) {
        slots[static_cast<std::size_t>(VariableId::clip_speed)].initial = Number::one;
        return;
    }
    for (const auto& [variable, amount] : variable_keys(*creature, scope.game)) declare(variable, amount.number.raw);
    declare(VariableId::max_health, creature->health.number.raw);
    for (const VariableId point : {VariableId::goal, VariableId::home, VariableId::last_seen}) declare(point, no_point);
    for (const VariableId number : {VariableId::route, VariableId::waypoint}) declare(number, 0);
    scope.written.insert(VariableId::health);
}

void compile_kept_variables(const std::vector<Located>& keep, const Scope& director, Problems& problems) {
    Game& game = director.game;
    game.kept = {VariableId::sound_volume, VariableId::music_volume};
    if (game.view == View::first_person) game.kept.push_back(VariableId::look_speed);
    for (const Located& name : keep) {
        const std::optional<VariableId> id = director.variable(name.text);
        const Type type = id ? game.variables[static_cast<std::size_t>(*id)].type : Type::nothing;
        if (!id || !director.declares(*id)) {
            add_error(problems, name.place, "no variable \"{}\" to keep; add it to vars", name.text);
        } else if (type != Type::number && type != Type::flag) {
            add_error(problems, name.place, "\"{}\" is {}; keep a number or a flag", name.text, describe(type));
        } else {
            game.kept.push_back(*id);
        }
    }
}

// A built-in variable is stored in each creature only if something can change it. The engine updates `home` and
// `last_seen` by itself, so those are stored only if a rule or C++ code might use them.
void lay_out_variables(const Scope& scope) {
    const Symbols& symbols = scope.symbols;
    const Extensions& extensions = scope.game.extensions;
    const bool has_code = !tables_of(extensions).actions.empty() || !tables_of(extensions).conditions.empty();
    const auto can_change = [&](VariableId id) {
        if (scope.written.contains(id) || symbols.written_by_others.contains(id)) return true;
        if (id == VariableId::waypoint) return scope.kind.uses.patrols;
        if (id == VariableId::home) return has_code || symbols.read.contains(id);
        if (id == VariableId::last_seen) return scope.kind.uses.watches && (has_code || symbols.read.contains(id));
        if (id == VariableId::max_health) {
            return !scope.kind.computed_keys.empty() || symbols.written_by_others.contains(VariableId::health);
        }
        return static_cast<std::size_t>(id) >= builtin_variables().size();
    };
    Kind& kind = scope.kind;
    kind.initial_block = tables_of(extensions).initial_data;
    for (std::size_t i = 0; i < kind.variables.size(); ++i) {
        VariableSlot& slot = kind.variables[i];
        if (!slot.declared || !can_change(static_cast<VariableId>(i))) continue;
        slot.offset = static_cast<std::int32_t>(kind.initial_block.size());
        kind.initial_block.push_back(slot.initial);
    }
}

}  // namespace bestiary::language
