#include "content/rules/checker.h"

#include <fmt/core.h>

#include "content/definitions.h"

namespace bestiary {
namespace {

bool is_name_type(Type type) { return type >= Type::kind && type != Type::nothing; }
bool is_selector(Query query) { return query == Query::nearest || query == Query::count; }
bool is_bare_word(const Syntax& tree) { return tree.kind == Syntax::Kind::word && tree.children.empty(); }

}  // namespace

Checker::Checker(Scope& scope, const Node& source, std::optional<MessageId> message, Problems& problems)
    : scope_(scope), source_(source), message_(message), problems_(problems) {}

Checker::Typed Checker::mistake(const Syntax& at, std::string message) {
    report_at(problems_, source_, at.offset, std::move(message));
    return {};
}

Checker::Typed Checker::emit(Type type, Query query, Arguments args, Value constant) {
    std::vector<Expr>& expressions = scope_.game.expressions;
    expressions.push_back({query, args, constant});
    return {static_cast<ExprId>(expressions.size() - 1), type};
}

Checker::Typed Checker::convert(Typed value, Type wanted, const Syntax& at) {
    if (value.type == wanted || value.type == Type::nothing) return value;
    if (wanted == Type::flag && value.type == Type::point) return emit(wanted, Query::is_point, {value.id});
    if (wanted == Type::flag && value.type == Type::creature) return emit(wanted, Query::is_alive, {value.id});
    if (wanted == Type::point && value.type == Type::creature) {
        return emit(wanted, Query::member, {value.id, emit(wanted, Query::position).id}, no_point);
    }
    const bool needs_comparing = wanted == Type::flag && value.type == Type::number;
    return mistake(at, fmt::format("this is {}, but {} is needed here{}", describe(value.type), describe(wanted),
                                   needs_comparing ? R"(; compare it, as in "> 0")" : ""));
}

ExprId Checker::expression(const Syntax& tree, Type wanted) {
    return (is_name_type(wanted) ? named_constant(tree, wanted) : convert(infer(tree, wanted), wanted, tree)).id;
}

StateId Checker::destination(const Syntax& tree) {
    return static_cast<StateId>(scope_.game.expressions[expression(tree, Type::own_state)].constant);
}

Checker::Typed Checker::named_constant(const Syntax& tree, Type type) {
    if (!is_bare_word(tree)) return mistake(tree, fmt::format("the name of {} is needed here", describe(type)));
    std::string why_not;
    const std::optional<Value> value = scope_.resolve(type, tree.text, why_not);
    return value ? emit(type, Query::constant, {}, *value) : mistake(tree, why_not);
}

Checker::Typed Checker::infer(const Syntax& tree, Type hint) {
    switch (tree.kind) {
        case Syntax::Kind::number: return emit(Type::number, Query::constant, {}, tree.number.raw);
        case Syntax::Kind::word: return word(tree, hint);
        case Syntax::Kind::member: return member(tree);
        case Syntax::Kind::operation: break;
    }
    return operation(tree);
}

// A game's variable hides a word, so that a word added in a later release breaks no game. Stock rules still mean the
// word.
std::optional<VariableId> Checker::own_variable(const std::string& name) const {
    const std::optional<VariableId> variable = scope_.variable(name);
    if (!variable || !scope_.declares(*variable)) return std::nullopt;
    return is_stock(source_.place) && find_word(queries(), name) != nullptr ? std::nullopt : variable;
}

Checker::Typed Checker::word(const Syntax& tree, Type hint) {
    const std::string& name = tree.text;
    if (hint == Type::state_name && name != "state") return named_constant(tree, hint);
    if (is_bare_word(tree)) {
        if (const std::optional<VariableId> variable = own_variable(name)) return read(tree, *variable);
        if (name == "true" || name == "false") return emit(Type::flag, Query::constant, {}, name == "true" ? 1 : 0);
        if (name == "none") {
            if (hint == Type::point || hint == Type::creature) return emit(hint, Query::constant, {}, none_of(hint));
            return mistake(tree, "only a point or a creature can be none");
        }
    }
    const Word<Query>* known = find_word(queries(), name);
    if (known == nullptr) return unknown_word(tree, false);
    note_traits(tree, known->traits);
    return call(tree, *known);
}

Checker::Typed Checker::read(const Syntax& tree, VariableId variable) {
    if (!tree.children.empty()) return mistake(tree, fmt::format("\"{}\" is a variable; drop the brackets", tree.text));
    const Type type = scope_.game.variables[static_cast<std::size_t>(variable)].type;
    return emit(type, Query::variable, {}, static_cast<Value>(variable));
}

Checker::Typed Checker::member(const Syntax& tree) {
    const Syntax& name = tree.children[1];
    const Typed holder = infer(tree.children[0]);
    if (holder.type == Type::nothing) return holder;
    if (holder.type == Type::point && is_bare_word(name) && (name.text == "x" || name.text == "y")) {
        return emit(Type::number, name.text == "x" ? Query::point_x : Query::point_y, {holder.id});
    }
    if (holder.type != Type::creature) {
        return mistake(name, fmt::format("{} has no \"{}\"", describe(holder.type), name.text));
    }
    const bool of_game = scope_.game.expressions[holder.id].query == Query::game;
    const std::optional<VariableId> variable = scope_.variable(name.text);
    const Word<Query>* known = find_word(queries(), name.text);
    Typed inner;
    if (variable && of_game && !scope_.game.kinds.front().variables[static_cast<std::size_t>(*variable)].declared) {
        return mistake(name, fmt::format("game.toml has no variable \"{}\"; add it to its vars", name.text));
    }
    if (variable) {
        inner = read(name, *variable);
    } else if (known != nullptr && (known->traits & of_others) != 0) {
        inner = call(name, *known);
    } else if (known != nullptr) {
        return mistake(name, fmt::format("a creature can ask \"{}\" only of itself", name.text));
    } else {
        return unknown_word(name, true);
    }
    return emit(inner.type, Query::member, {holder.id, inner.id}, none_of(inner.type));
}

Checker::Typed Checker::unknown_word(const Syntax& tree, bool as_member) {
    const std::string& name = tree.text;
    const std::optional<VariableId> variable = scope_.variable(name);
    if (variable && scope_.declares(*variable)) return read(tree, *variable);
    if (variable && scope_.game.kinds.front().variables[static_cast<std::size_t>(*variable)].declared) {
        return mistake(tree, fmt::format("\"{0}\" belongs to the game; write game.{0}", name));
    }
    if (find_word(verbs(), name) != nullptr) {
        return mistake(tree, fmt::format("\"{}\" is an action, and has no value", name));
    }
    std::vector<std::string> known;
    for (const std::string& other : scope_.symbols.variables.all()) {
        if (as_member || own_variable(other)) known.push_back(other);
    }
    for (const Word<Query>& query : queries()) known.emplace_back(query.name);
    const std::string fix = suggestion(name, known);
    return mistake(tree, fmt::format("no variable or word \"{}\"{}", name, fix.empty() ? "; declare it in vars" : fix));
}

const char* Checker::why_misplaced(Query query) const {
    if (query == Query::it && !in_selector_) return "has a meaning only in the condition of nearest or count";
    if (is_selector(query) && in_selector_) return "cannot stand inside another nearest or count";
    if (query == Query::event_point && message_ != MessageId::tap) return "has a meaning only in on.tap";
    if ((query == Query::other || query == Query::event_damage) && message_ != MessageId::hit) {
        return "has a meaning only in on.hit";
    }
    if (query == Query::in_reach && scope_.kind.attack == no_state && !is_stock(source_.place)) {
        return "needs a state that has a hit";
    }
    return nullptr;
}

Checker::Typed Checker::call(const Syntax& tree, const Word<Query>& word) {
    if (const char* why = why_misplaced(word.id)) return mistake(tree, fmt::format("\"{}\" {}", word.name, why));
    if (word.id == Query::pressed) scope_.kind.reads_presses = true;
    const bool was_in_selector = std::exchange(in_selector_, in_selector_ || is_selector(word.id));
    const Arguments args = arguments(tree, word.parameters);
    in_selector_ = was_in_selector;
    return emit(word.result, word.id, args);
}

void Checker::note_traits(const Syntax& tree, unsigned traits) {
    if ((traits & needs_body) != 0 && scope_.is_director) {
        mistake(tree, fmt::format("\"{}\" is for a creature, and game.toml has no body", tree.text));
    }
    scope_.kind.watches |= (traits & needs_sight) != 0;
    scope_.kind.moves |= (traits & moves) != 0;
}

Arguments Checker::arguments(const Syntax& tree, const std::vector<Parameter>& parameters) {
    const std::string usage = signature(tree.text, parameters);
    Arguments args{};
    std::array<bool, std::tuple_size_v<Arguments>> given{};
    for (std::size_t i = 0; i < tree.children.size(); ++i) {
        const Syntax& argument = tree.children[i];
        std::size_t index = argument.label.empty() ? i : 0;
        while (!argument.label.empty() && index < parameters.size() && parameters[index].name != argument.label)
            ++index;
        if (index >= parameters.size() || given[index]) {
            const std::string what = argument.label.empty() ? "this argument" : fmt::format("\"{}\"", argument.label);
            mistake(argument, fmt::format("there is no place for {}; write {}", what, usage));
            return args;
        }
        given[index] = true;
        args[index] = expression(argument, parameters[index].type);
    }
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        if (given[i] || parameters[i].optional) continue;
        mistake(tree, fmt::format("\"{}\" lacks its {}; write {}", tree.text, parameters[i].name, usage));
    }
    return args;
}

Checker::Typed Checker::operation(const Syntax& tree) {
    const std::string& sign = tree.text;
    if (tree.children.size() == 1) {
        const Type type = sign == "not" ? Type::flag : Type::number;
        return emit(type, sign == "not" ? Query::logical_not : Query::negate, {expression(tree.children[0], type)});
    }
    if (sign == "==") return equality(tree);
    if (sign == "!=") return emit(Type::flag, Query::logical_not, {equality(tree).id});
    if (sign == "+" || sign == "-") return sum(tree);

    const Type operands = sign == "and" || sign == "or" ? Type::flag : Type::number;
    const ExprId left = expression(tree.children[0], operands);
    const ExprId right = expression(tree.children[1], operands);
    if (sign == "and") return emit(Type::flag, Query::logical_and, {left, right});
    if (sign == "or") return emit(Type::flag, Query::logical_or, {left, right});
    if (sign == "*") return emit(Type::number, Query::multiply, {left, right});
    if (sign == "/") return emit(Type::number, Query::divide, {left, right});
    const bool swapped = sign == ">" || sign == "<=";
    const Typed less = emit(Type::flag, Query::less, swapped ? Arguments{right, left} : Arguments{left, right});
    return sign.size() == 1 ? less : emit(Type::flag, Query::logical_not, {less.id});
}

Checker::Typed Checker::equality(const Syntax& tree) {
    // `none` and the name of a state take their type from the other side.
    const Syntax& first = tree.children[0];
    const bool needs_hint = is_bare_word(first) && !own_variable(first.text) && !find_word(queries(), first.text) &&
                            (first.text == "none" || scope_.symbols.state_names.find(first.text));
    const Typed known = infer(tree.children[needs_hint ? 1 : 0]);
    if (known.type == Type::nothing) return known;
    return emit(Type::flag, Query::equal, {known.id, expression(tree.children[needs_hint ? 0 : 1], known.type)});
}

Checker::Typed Checker::sum(const Syntax& tree) {
    const Typed left = infer(tree.children[0]);
    if (left.type == Type::nothing) return left;
    const bool adds = tree.text == "+";
    const Type type = left.type == Type::point || left.type == Type::creature ? Type::point : Type::number;
    const Arguments args{convert(left, type, tree.children[0]).id, expression(tree.children[1], type)};
    if (type == Type::point) return emit(type, adds ? Query::add_points : Query::subtract_points, args);
    return emit(type, adds ? Query::add : Query::subtract, args);
}

Command Checker::command(const Syntax& tree) {
    if (tree.kind == Syntax::Kind::operation && tree.text.ends_with('=') && tree.text.find_first_of("<>!") != 0 &&
        tree.text != "==") {
        return assignment(tree);
    }
    if (tree.kind != Syntax::Kind::word) {
        mistake(tree, "an action or an assignment is needed here");
        return {};
    }
    if (const Word<Verb>* verb = find_word(verbs(), tree.text)) {
        note_traits(tree, verb->traits);
        return {.verb = verb->id, .args = arguments(tree, verb->parameters)};
    }
    std::vector<std::string> known;
    for (const Word<Verb>& verb : verbs()) known.emplace_back(verb.name);
    const bool is_state = scope_.states.find(tree.text) || tree.text == "gone";
    mistake(tree, fmt::format("no action \"{}\"{}", tree.text,
                              is_state ? fmt::format("; to change state here, write go({})", tree.text)
                                       : suggestion(tree.text, known)));
    return {};
}

Command Checker::assignment(const Syntax& tree) {
    const Typed place = infer(tree.children[0]);
    if (place.type == Type::nothing) return {};
    const Expr outer = scope_.game.expressions[place.id];
    const bool on_other = outer.query == Query::member;
    const Expr inner = on_other ? scope_.game.expressions[outer.args[1]] : outer;
    if (inner.query != Query::variable) {
        mistake(tree.children[0], "only a variable can be set, and this is not one");
        return {};
    }
    const auto how = static_cast<Assignment>(std::string_view("=+-*/").find(tree.text.front()));
    if (how != Assignment::set && place.type != Type::number) {
        mistake(tree, fmt::format("\"{}\" needs a number, but this is {}", tree.text, describe(place.type)));
        return {};
    }
    const auto variable = static_cast<VariableId>(inner.constant);
    (on_other ? scope_.symbols.written_by_others : scope_.written).insert(variable);
    return {.assigns = true,
            .assignment = how,
            .variable = variable,
            .args = {expression(tree.children[1], place.type), on_other ? outer.args[0] : no_expr}};
}

}  // namespace bestiary
