// The part of the type checker that compiles names, and the states, clips, sounds and other things that they stand
// for. Wherever a rule can write such a name, it can also give a variable that holds one.
#include "language/rules/checker.h"
#include "language/rules/dependencies.h"

namespace bestiary::language {
namespace {

// Adds each name that is written out in an expression such as `a if tired else plan`. Returns false if the expression
// can also give others.
bool add_constant_names(const Scope& scope, ExprId id, std::set<std::string>& names) {
    const Expr& expr = scope.game.expressions[id];
    if (expr.op == ExprOp::choose) {
        const bool knows_first = add_constant_names(scope, expr.args[1], names);
        return add_constant_names(scope, expr.args[2], names) && knows_first;
    }
    if (expr.op != ExprOp::constant) return false;
    if (expr.constant != no_name) names.insert(scope.symbols.names.all()[static_cast<std::size_t>(expr.constant)]);
    return true;
}

}  // namespace

bool Checker::may_give_name(const Syntax& tree) const {
    if (const std::optional<VariableId> variable = variable_named(tree))
        return scope_.game.variables[static_cast<std::size_t>(*variable)].type == Type::name;
    if (tree.text == "it") return selected_table_ || (context_.row && !in_selector_);
    if (const std::optional<VariableId> key = key_named(tree); key && !scope_.symbols.names.find(tree.text))
        return key_variable(*key).range.type == Type::name;
    const Word<ExprOp>* known = find_word(expression_words(), tree.text);
    return known != nullptr && known->result == Type::name && !known->needs_arguments();
}

// A literal takes priority over a named rule, so the named rule `heal` can say `sound(heal)`.
bool Checker::is_literal(const Syntax& tree, Wanted wanted) const {
    if (!is_bare_word(tree) || wanted.is_hint) return false;
    const Symbols& symbols = scope_.symbols;
    if (wanted.type == Type::kind) return symbols.kinds.names.find(lower_case(tree.text)).has_value();
    if (wanted.type == Type::tile) return symbols.tiles.names.find(tree.text).has_value();
    if (wanted.type == Type::text) return tree.is_quoted;
    if (wanted.type == Type::name) return wanted.choices != nullptr && wanted.choices->names.find(tree.text);
    if (wanted.type == Type::shape && subject_) return symbols.shapes.names.find(tree.text).has_value();
    return wanted.type >= Type::group && scope_.find(wanted.type, tree.text);
}

// Compiles a value of Type::name. A bare word is a literal name, unless it is a variable that holds a name, or a
// built-in word that gives one and is not among the wanted names.
Checker::TypedExpr Checker::name(const Syntax& tree, Wanted wanted) {
    Symbols& symbols = scope_.symbols;
    const Choices* choices = wanted.type == Type::kind   ? &symbols.kinds
                             : wanted.type == Type::tile ? &symbols.tiles
                                                         : wanted.choices;
    if (wanted.type == Type::text && is_literal(tree, wanted)) {
        symbols.notices.push_back({tree.text, place_of(tree)});
        return emit(Type::name, ExprOp::constant, {}, symbols.name(tree.text));
    }
    // An inherited `game.view == side` must keep its meaning in a creature that has a variable `side`.
    const bool is_certain =
        (is_literal(tree, wanted) && (!variable_named(tree) || (choices != nullptr && choices->is_of_key))) ||
        (tree.is_quoted && symbols.names.find(tree.text));
    if (is_bare_word(tree) && (is_certain || !may_give_name(tree))) {
        if (wanted.type == Type::text) return error(tree, "a text goes in single quotes; write '{}'", tree.text);
        std::string why_not;
        const std::optional<Value> value = scope_.resolve_name(choices, tree.text, why_not);
        if (!value && choices == &symbols.tiles && !why_not.ends_with('?'))
            why_not +=
                R"(; to use an entry of the legend, give it a name, as in r = { tile = "solid", name = "rock" })";
        return value ? TypedExpr{scope_.emit(ExprOp::constant, {}, *value), Type::name, choices} : fail(tree, why_not);
    }
    const TypedExpr value = convert(infer(tree), Type::name, tree);
    const Choices* given = value.choices;
    // A cell of a known row has its column's choices, but can give only its own name.
    std::set<std::string> constants;
    const bool is_constant = value.type == Type::name && add_constant_names(scope_, value.id, constants);
    const auto possible_texts = [&] {
        return is_constant ? std::vector<std::string>(constants.begin(), constants.end()) : given->names.all();
    };
    if (wanted.type == Type::text && value.type == Type::name) {
        if (given == nullptr)
            return error(tree, "this could be any name; give a text in single quotes, or a table's cell");
        // A list of names is added only once, since thousands of rules can show the same column.
        if (is_constant || symbols.noticed_lists.insert(given).second) {
            for (const std::string& text : possible_texts()) symbols.notices.push_back({text, place_of(tree)});
        }
    }
    if (given == nullptr || choices == nullptr) return value;
    if (given->table && choices->table && given->table != choices->table) {
        return error(tree, "this is a {0}, but a {1} is needed here; for the row of the same name, write {2}[…]",
                     given->what, choices->what, symbols.table_names.all()[*choices->table]);
    }
    // A misspelt row or cell would otherwise spawn nothing, in silence.
    const auto is_given = [&](const TableSymbols& table) {
        return (given->table && &table == &symbols.tables[*given->table]) ||
               std::any_of(table.cells.begin(), table.cells.end(), [&](const Choices& one) { return &one == given; });
    };
    if (wanted.type == Type::name || std::none_of(symbols.tables.begin(), symbols.tables.end(), is_given)) return value;
    for (const std::string& text : possible_texts()) {
        std::string why_not;
        if (scope_.resolve_name(choices, text, why_not)) continue;
        add_warning(symbols.warnings, place_of(tree), R"(this can be the {} "{}", but there is {})", given->what, text,
                    why_not);
        break;
    }
    return value;
}

void Checker::refuse_removed_state(const Syntax& tree) {
    const auto removed = scope_.removed_states.find(tree.text);
    if (removed == scope_.removed_states.end() || place_of(tree).file != scope_.file) return;
    error(tree, R"(the state "{}" is taken away at {}:{}; take this out too)", tree.text, removed->second.file,
          removed->second.line);
}

// Compiles a state, a clip or the like that has been found by its name. A removed state becomes `not_found`.
Checker::TypedExpr Checker::known_thing(Type type, const std::string& name, Value value) {
    if (type != Type::own_state) return emit(type, ExprOp::constant, {}, value);
    if (value == no_state) {
        scope_.lost_exits.emplace(scope_.compiling, name);
        return emit(type, ExprOp::constant, {}, not_found);
    }
    scope_.transitions.emplace(scope_.compiling, static_cast<StateId>(value));
    return emit(type, ExprOp::constant, {}, value);
}

// Compiles the name of a state, a clip, a sound or the like. A literal name takes priority over a variable.
Checker::TypedExpr Checker::named_thing(const Syntax& tree, Type type) {
    const bool is_found = is_literal(tree, {type});
    if (is_found && type == Type::shape) return emit(type, ExprOp::constant, {}, scope_.symbols.name(tree.text));
    // Without art, every clip is found, so only there does a variable take priority.
    const bool is_certain = is_found && (type != Type::clip || scope_.kind.appearance.sprite != nullptr);
    if (is_bare_word(tree) && (is_certain || !may_give_name(tree))) {
        std::string why_not;
        const std::optional<Value> value = scope_.resolve(type, tree.text, why_not);
        if (!value) return fail(tree, why_not);
        if (type == Type::own_state && *value == no_state) refuse_removed_state(tree);
        return known_thing(type, tree.text, *value);
    }
    return thing_named_by(infer(tree), tree, type);
}

// Compiles a level's name or number. A level usually takes its name from a file, so the game's variables and named
// rules have priority over it.
Checker::TypedExpr Checker::level(const Syntax& tree) {
    const std::vector<detail::CustomCondition>& added = tables_of(scope_.game.extensions).conditions;
    const bool is_own_word =
        variable_named(tree) || named_rule(tree) != nullptr ||
        std::any_of(added.begin(), added.end(), [&](const auto& one) { return one.name == tree.text; });
    const bool is_built_in = find_word(expression_words(), tree.text) != nullptr || key_named(tree);
    if (is_bare_word(tree) && !is_own_word && (!is_built_in || is_literal(tree, {Type::level}))) {
        std::string why_not;
        const std::optional<Value> found = scope_.resolve(Type::level, tree.text, why_not);
        return found ? emit(Type::level, ExprOp::constant, {}, *found) : fail(tree, why_not);
    }
    const TypedExpr value = infer(tree, Type::number);
    return value.type == Type::number ? TypedExpr{value.id, Type::level} : thing_named_by(value, tree, Type::level);
}

// Compiles the state, clip, sound or the like that an expression of a name stands for.
Checker::TypedExpr Checker::thing_named_by(const TypedExpr& value, const Syntax& tree, Type type) {
    Symbols& symbols = scope_.symbols;
    if (value.type == Type::nothing) return value;
    if (value.type != Type::name) {
        return error(tree, "the name of {} is needed here; write it alone, or give a variable that holds it",
                     describe(type));
    }
    if (type == Type::shape || type == Type::label) return {value.id, type};
    // A cell of a known row must name such a thing, but the other cells of its column need not.
    if (const Expr cell = expr(value.id);
        cell.op == ExprOp::constant && cell.constant != no_name && value.choices != nullptr) {
        const std::string text = symbols.names.all()[static_cast<std::size_t>(cell.constant)];
        std::string why_not;
        if (const std::optional<Value> found = scope_.resolve(type, text, why_not))
            return known_thing(type, text, *found);
        return error(tree, R"(this can be the {} "{}", but there is {})", value.choices->what, text, why_not);
    }
    const LookupId lookup = scope_.add_lookup({});
    symbols.pending_lookups.push_back({lookup, type, scope_.id, scope_.compiling, value.choices, place_of(tree)});
    return look_up(type, lookup, value.id);
}

std::vector<Transition> Checker::destinations(const Syntax& tree) {
    if (is_bare_word(tree) &&
        (is_literal(tree, {Type::own_state}) || (!may_give_name(tree) && named_rule(tree) == nullptr))) {
        const Value state = expr(expression(tree, Type::own_state)).constant;
        return {{.to = state == not_found ? no_state : static_cast<StateId>(state)}};
    }
    const TypedExpr value = compile(tree, {Type::name});
    if (any_part(scope_.game.expressions, value.id,
                 [](const Expr& part) { return (properties_of(part.op) & draws) != 0; })) {
        error(tree, "a transition cannot choose its state at random; write go(…) in a rule, or set a variable first");
        return {};
    }
    Symbols& symbols = scope_.symbols;
    if (value.type == Type::nothing || symbols.expansion_left < 0) return {};
    // `listed` has the names that must be states: those that are written out, and those of a variable's own list.
    std::set<std::string> listed;
    const bool is_constant = add_constant_names(scope_, value.id, listed);
    const Choices* choices = is_constant ? nullptr : value.choices;
    if (choices != nullptr && choices != &symbols.states && choices != &symbols.kinds)
        listed.insert(choices->names.all().begin(), choices->names.all().end());
    for (const std::string& state : listed) {
        std::string why_not;
        if (state != "none" && !scope_.resolve(Type::own_state, state, why_not)) fail(tree, why_not);
    }
    std::vector<std::string> states = scope_.states.all();
    if (!scope_.is_director()) states.emplace_back("gone");
    const auto is_possible = [&](const std::string& state) {
        return listed.contains(state) || (!is_constant && (choices == nullptr || choices->names.find(state)));
    };
    std::erase_if(states, [&](const std::string& state) { return !is_possible(state); });
    constexpr std::int64_t words_per_transition = 4;
    symbols.expansion_left -= words_per_transition * static_cast<std::int64_t>(states.size());
    if (symbols.expansion_left < 0) {
        error(tree, "too many transitions choose among too many states; give the variable a list of names");
        return {};
    }
    std::vector<Transition> transitions;
    for (const std::string& state : states) {
        const auto to = static_cast<StateId>(*scope_.find(Type::own_state, state));
        const ExprId name = scope_.emit(ExprOp::constant, {}, scope_.symbols.name(state));
        transitions.push_back({to, scope_.emit(ExprOp::equal, {value.id, name})});
        scope_.transitions.emplace(scope_.compiling, to);
    }
    return transitions;
}

}  // namespace bestiary::language
