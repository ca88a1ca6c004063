// Declares a game's variables, and decides where each kind stores them.
#include <algorithm>

#include <fmt/core.h>

#include "language/problems.h"
#include "language/rules/syntax.h"
#include "language/rules/vocabulary.h"
#include "language/tables/kind.h"
#include "language/tables/steps.h"
#include "model/key_variables.h"

namespace bestiary::language {
namespace {

constexpr std::size_t max_variables = 1024;
// Each kind has an entry for each value of each variable, so those for the rows of tables are limited too.
constexpr std::size_t max_values = 16'384;
constexpr std::size_t max_entries = max_variables * limits::kinds;

const Column* column_of(const VariableDef& def, std::size_t table, const Game& game) {
    const std::optional<std::size_t> index =
        def.column ? column_in(game.tables[table], def.column->text) : std::nullopt;
    return index ? &game.tables[table].columns[*index] : nullptr;
}

class VariableDeclarer {
public:
    VariableDeclarer(Game& game, Symbols& symbols, Problems& problems)
        : game_(game), symbols_(symbols), problems_(problems) {}

    void declare(const Located& name, VariableDef def) {
        const std::optional<std::size_t> row_of = find_table(def.row_of), each = find_table(def.each);
        if ((def.row_of && !row_of) || (def.each && !each)) return;
        if (def.column) {
            const Column* column = column_of(def, *each, game_);
            if (column == nullptr)
                return refuse(name, developer_text(R"(starts as the column "{}", which the table lacks; add it)",
                                                   def.column->text));
            if (row_of && column->type != Type::name) return refuse(name, "holds rows, so its column must have names");
            def.type = column->type;
        }
        if (!is_plain_name(name.text) && !name.text.starts_with(dialogue_prefix))
            return refuse(name, "needs a name of letters, digits and _ that is not if, and, or or not");
        if (symbols_.table_names.find(name.text)) return refuse(name, "has the name of a table; rename one");
        const auto by_row = symbols_.row_variables.find(name.text);
        const bool is_by_row = by_row != symbols_.row_variables.end();
        const std::optional<std::size_t> known =
            is_by_row ? static_cast<std::size_t>(by_row->second.first) : symbols_.variables.find(name.text);
        if (known && *known < builtin_variables().size()) return refuse(name, "is built in; take it out of vars");
        if (known && game_.variables[*known].type != def.type) {
            return refuse(name, developer_text("is {} here, but {} elsewhere; rename one", describe(def.type),
                                               describe(game_.variables[*known].type)));
        }
        if (known && (each != (is_by_row ? std::optional(by_row->second.table) : std::nullopt) ||
                      row_of != table_held_by(*known)))
            return refuse(name, "refers to other tables here than elsewhere; declare the two alike, or rename one");
        const std::size_t first = known.value_or(game_.variables.size());
        const std::size_t count = each ? game_.tables[*each].rows.size() : 1;
        if (!known && !has_room(name, count)) return;
        if (each && count > 0) symbols_.row_variables[name.text] = {static_cast<VariableId>(first), *each};
        for (std::size_t i = 0; i < count; ++i) {
            if (!known) add(each ? name_for_row(name.text, game_.tables[*each].rows[i]) : name.text, def.type, row_of);
            if (!row_of) add_choices(first + i, name.text, def);
        }
    }

private:
    void refuse(const Located& name, const DeveloperText& why) {
        add_error(problems_, name.place, "the variable \"{}\" {}", name.text, why);
    }

    std::optional<std::size_t> find_table(const std::optional<Located>& name) {
        if (!name) return std::nullopt;
        if (const std::optional<std::size_t> table = symbols_.table_names.find(name->text)) return table;
        const std::string fix = suggestion(name->text, symbols_.table_names.all());
        return add_error(problems_, name->place, "no table \"{}\"{}", name->text,
                         fix.empty() ? fmt::format("; add [tables.{}] to game.toml", name->text) : fix);
    }

    std::optional<std::size_t> table_held_by(std::size_t variable) const {
        const auto found = symbols_.closed.find(static_cast<VariableId>(variable));
        return found != symbols_.closed.end() ? found->second.table : std::nullopt;
    }

    std::string name_for_row(const std::string& variable, Value row) const {
        return fmt::format("{}[{}]", variable,
                           row == no_name ? "none" : symbols_.names.all()[static_cast<std::size_t>(row)]);
    }

    bool has_room(const Located& name, std::size_t values) {
        const std::size_t limit = std::min(max_values, max_entries / game_.kinds.size());
        const bool is_hidden = name.text.starts_with(dialogue_prefix);
        const bool has_names = is_hidden || declared_ < max_variables;
        const bool fits = has_names && game_.variables.size() + values <= limit;
        if (!has_names) refuse(name, developer_text("is past the limit of {} in a game", max_variables));
        if (has_names && !fits)
            refuse(name, developer_text("is past this game's limit of {} values in all variables", limit));
        declared_ += fits && !is_hidden ? 1 : 0;
        return fits;
    }

    void add(const std::string& name, Type type, std::optional<std::size_t> row_of) {
        const auto id = static_cast<VariableId>(symbols_.variables.add(name));
        game_.variables.push_back({name, type});
        if (!row_of) return;
        symbols_.closed[id] = symbols_.tables[*row_of].rows;
        game_.variables.back().choices = game_.tables[*row_of].rows;
        game_.variables.back().table = row_of;
    }

    void add_choices(std::size_t variable, const std::string& name, const VariableDef& def) {
        std::vector<Value>& choices = game_.variables[variable].choices;
        for (const std::string& choice : def.names) {
            const Value value = symbols_.name(choice);
            if (!def.is_enum) continue;
            // Errors call a hidden variable, such as "dialogue.node", by the last part of its name.
            const Choices empty{name.substr(name.rfind('.') + 1)};
            Names& list = symbols_.closed.try_emplace(static_cast<VariableId>(variable), empty).first->second.names;
            if (list.add(choice) == choices.size()) choices.push_back(value);
        }
    }

    Game& game_;
    Symbols& symbols_;
    Problems& problems_;
    std::size_t declared_ = 0;
};

// Returns the variable of this name or, if it has a value for each row of a table, the variable for each row.
std::vector<VariableId> values_of(const std::string& name, const Scope& scope) {
    if (const std::optional<VariableId> id = scope.variable(name)) return {*id};
    std::vector<VariableId> ids;
    const auto found = scope.symbols.row_variables.find(name);
    if (found == scope.symbols.row_variables.end()) return ids;
    while (ids.size() < scope.game.tables[found->second.table].rows.size())
        ids.push_back(found->second.first + ids.size());
    return ids;
}

// Returns the value with which a variable starts. `row` counts the values of one that has a value for each row.
Value initial_value_of(const Named<VariableDef>& variable, VariableId id, std::size_t row, Scope& scope,
                       Problems& problems) {
    const auto& [name, def] = variable;
    Symbols& symbols = scope.symbols;
    const std::optional<std::size_t> each = def.each ? symbols.table_names.find(def.each->text) : std::nullopt;
    if (const Column* column =
            each && row < scope.game.tables[*each].rows.size() ? column_of(def, *each, scope.game) : nullptr) {
        symbols.tables[*each].read_columns.insert(column->name);
        return scope.game.lookups[column->cells](scope.game.tables[*each].rows[row]);
    }
    if (def.names.empty()) return def.value;
    const std::string& first = def.names.front();
    if (def.row_of) {
        std::string why_not;
        const std::optional<Value> value = scope.resolve_name(&symbols.closed[id], first, why_not);
        if (!value && row == 0) add_problem(problems, name.place, why_not);
        return value.value_or(no_name);
    }
    // In a list of names, "none" is a name like the others.
    if (first == "none") return def.is_enum ? symbols.name(first) : no_name;
    scope.initial_names[id] = {first, name.place};
    return symbols.name(first);
}

bool declares_in_vars(const BehaviorDef& behavior, const std::string& name) {
    return std::any_of(behavior.vars.begin(), behavior.vars.end(),
                       [&](const auto& one) { return one.name.text == name; });
}

// The timers that `vars` does not declare too are numbers that start at 0.
std::vector<Named<VariableDef>> variables_of(const BehaviorDef& behavior) {
    std::vector<Named<VariableDef>> variables = behavior.vars;
    for (const Located& timer : behavior.timers) {
        if (!declares_in_vars(behavior, timer.text)) variables.push_back({timer, {}});
    }
    return variables;
}

void declare_timers(const BehaviorDef& behavior, Scope& scope, Problems& problems) {
    for (const Located& name : behavior.timers) {
        if (scope.has_timer(name.text)) continue;
        const MessageId message = MessageId::first_named + scope.symbols.messages.add(name.text);
        for (const VariableId id : values_of(name.text, scope)) {
            const Type type = scope.game.variables[static_cast<std::size_t>(id)].type;
            if (type == Type::number) scope.kind.timers.push_back({id, message});
            if (type == Type::number || !declares_in_vars(behavior, name.text)) continue;
            add_error(problems, name.place, R"(a timer holds seconds, but "{}" is {}; rename one)", name.text,
                      describe(type));
            break;
        }
    }
}

// Records one name of Extensions::writes.
void declare_program_write(const std::string& name, const Game& game, Symbols& symbols, Problems& problems) {
    const Place place{"the program's extensions"};
    const std::optional<std::size_t> own = symbols.variables.find(name);
    const std::optional<VariableId> id = own ? static_cast<VariableId>(*own) : find_key_variable(name);
    if (!id) {
        std::vector<std::string> known;
        for (const Variable& variable : game.variables) known.push_back(variable.name);
        add_error(problems, place, "no variable \"{}\"{}", name, suggestion(name, known));
    } else if (is_key(*id) && key_variable(*id).is_fixed()) {
        add_problem(problems, place, fixed_key_error(*id));
    } else {
        symbols.writes.push_back({*id});
        symbols.is_health_given |= *id == VariableId::health;
    }
}

}  // namespace

void declare_variables(const std::vector<const BehaviorDef*>& behaviors, Game& game, Symbols& symbols,
                       Problems& problems) {
    for (const BuiltinVariable& variable : builtin_variables()) {
        // A key whose name is not reserved is listed under a prefix, which leaves that name free for `vars`. Rules find
        // such a key through `Checker::key_named`.
        const bool is_reserved = is_reserved_name(static_cast<VariableId>(game.variables.size()));
        symbols.variables.add(std::string(is_reserved ? "" : hidden_key_prefix) + std::string(variable.name));
        game.variables.push_back({std::string(variable.name), variable.type});
    }
    VariableDeclarer declarer(game, symbols, problems);
    for (const BehaviorDef* behavior : behaviors) {
        for (const auto& [name, initial] : variables_of(*behavior)) declarer.declare(name, initial);
    }
    // Saves match variables by name, so a key must not share one with a variable of the game's own.
    for (std::size_t id = 0; id < key_count; ++id) {
        if (symbols.variables.find(key_variables[id].name)) game.variables[id].name = symbols.variables.all()[id];
    }
    for (const std::string& name : game.extensions.writes) declare_program_write(name, game, symbols, problems);
}

void set_initial_values(const BehaviorDef& behavior, const CreatureDef* creature, Scope& scope, Problems& problems) {
    std::vector<VariableSlot>& slots = scope.kind.variables;
    for (const Variable& variable : scope.game.variables) slots.push_back({.initial = none_of(variable.type)});
    for (std::size_t id = 0; id < key_count; ++id) {
        const KeyVariable& key = key_variables[id];
        const bool is_game = scope.id == director_kind;
        if (key.is_of_game() ? is_game : key.is_of_level() ? !is_game && creature == nullptr : creature != nullptr)
            slots[id] = {.initial = key_variables[id].range.initial, .declared = true};
    }
    const auto declare = [&](VariableId id, Value initial) {
        slots[static_cast<std::size_t>(id)] = {.initial = initial, .declared = true};
    };
    for (const Named<VariableDef>& variable : variables_of(behavior)) {
        const std::vector<VariableId> ids = values_of(variable.name.text, scope);
        // A variable that is declared in two ways has been reported, and its declarations cannot be trusted to fit.
        if (variable.value.each.has_value() != scope.symbols.row_variables.contains(variable.name.text)) continue;
        for (std::size_t row = 0; row < ids.size(); ++row)
            declare(ids[row], initial_value_of(variable, ids[row], row, scope, problems));
    }
    declare_timers(behavior, scope, problems);
    const auto has_steps = [](const Named<StateDef>& state) { return !state.value.steps.empty(); };
    scope.kind.uses.steps = std::any_of(behavior.states.begin(), behavior.states.end(), has_steps);
    for (const VariableId id : {VariableId::steps_position, VariableId::steps_wait, VariableId::steps_lasting}) {
        if (!scope.kind.uses.steps) break;
        declare(id, 0);
        scope.written.insert(id);
    }
    if (scope.id == director_kind) {
        declare(VariableId::sound_volume, Number(80).raw);
        declare(VariableId::music_volume, Number(60).raw);
        declare(VariableId::look_speed, Number(scope.game.view == View::first_person ? 100 : 0).raw);
        declare(VariableId::camera_group, no_name);
        for (const VariableId id : {VariableId::flash_color, VariableId::flash_length, VariableId::flash_time})
            declare(id, 0);
        declare(VariableId::notice_text, no_name);
        declare(VariableId::notice_time, 0);
        scope.written.insert({VariableId::sound_volume, VariableId::music_volume, VariableId::look_speed});
    }
    if (creature == nullptr) {
        slots[static_cast<std::size_t>(VariableId::clip_speed)].initial = Number::one;
        return;
    }
    declare(VariableId::max_health, 0);
    for (const VariableId point : {VariableId::goal, VariableId::home, VariableId::last_seen}) declare(point, no_point);
    for (const VariableId number : {VariableId::route, VariableId::waypoint}) declare(number, 0);
    scope.written.insert(VariableId::health);
}

void compile_kept_variables(const std::vector<Located>& keep, const Scope& director, Problems& problems) {
    Game& game = director.game;
    game.kept = {VariableId::sound_volume, VariableId::music_volume, VariableId::camera_shake,
                 VariableId::camera_flashing};
    if (game.view == View::first_person) game.kept.push_back(VariableId::look_speed);
    if (position_in(game.controls.axes, "look_y")) game.kept.push_back(VariableId::camera_invert_y);
    if (game.package.languages.size() > 1) game.kept.push_back(VariableId::language);
    for (const Located& name : keep) {
        const std::vector<VariableId> ids = values_of(name.text, director);
        const Type type = ids.empty() ? Type::nothing : game.variables[static_cast<std::size_t>(ids.front())].type;
        if (ids.empty() || !director.declares(ids.front())) {
            add_error(problems, name.place, "no variable \"{}\" to keep; add it to vars", name.text);
        } else if (type != Type::number && type != Type::flag) {
            add_error(problems, name.place, "\"{}\" is {}; keep a number or a flag", name.text, describe(type));
        } else {
            game.kept.insert(game.kept.end(), ids.begin(), ids.end());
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
        if (scope.written.contains(id)) return true;
        // A creature without the key `player` gets its owner's as it spawns.
        if (id == VariableId::player) return !scope.kind.player && scope.game.players > 1 && symbols.read.contains(id);
        if (id == VariableId::camera_pitch)
            return scope.written.contains(VariableId::camera_max_pitch) ||
                   scope.kind.variables[static_cast<std::size_t>(VariableId::camera_max_pitch)].initial > 0;
        if (id == VariableId::waypoint) return scope.kind.uses.patrols;
        if (id == VariableId::home) return has_code || symbols.read.contains(id);
        if (id == VariableId::last_seen) return scope.kind.uses.watches && (has_code || symbols.read.contains(id));
        if (id == VariableId::max_health) return !scope.kind.computed_keys.empty() || symbols.is_health_given;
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
    for (const VariableId timer : {VariableId::notice_time, VariableId::flash_time}) {
        if (!kind.is_constant(timer)) kind.timers.push_back({timer, std::nullopt});
    }
}

}  // namespace bestiary::language
