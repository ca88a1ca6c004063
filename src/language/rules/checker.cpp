// The part of the type checker that compiles expressions. actions.cpp has the part that compiles actions.
#include "language/rules/checker.h"

#include <algorithm>

#include <fmt/core.h>

#include "language/keys/forms.h"
#include "language/problems.h"

namespace bestiary::language {
namespace {

// Tells whether an argument of this type must be a literal name, such as that of a state or a sound.
bool is_constant_type(Type type) { return type >= Type::group && type != Type::nothing; }

// Maps every touch message to `first_touch` and every named message to `first_named`, as a HandlerLimit lists them.
MessageId family_of(MessageId id) {
    return is_touch(id) ? MessageId::first_touch : std::min(id, MessageId::first_named);
}

// Returns the advice for a value of type `from` where `to` is needed.
const char* how_to_convert(Type from, Type to) {
    if (from == Type::crowd) return "only send and setting a variable take all; use nearest, first or count";
    if (to == Type::flag) return from == Type::name ? R"(compare it with "==")" : R"(compare it, as in "> 0")";
    if (from == Type::flag) return R"(put the condition after "if")";
    if (to == Type::point) return "write point(x, y), or name a creature";
    if (to == Type::creature) return "name one, as in target or nearest(KIND)";
    if (to == Type::name) return "write the name itself";
    if (from == Type::point) return "take its .x or .y, or its distance";
    return from == Type::creature ? "ask it for one, as in .health" : R"(compare it with "==")";
}

}  // namespace

Checker::TypedExpr Checker::emit(Type type, ExprOp op, Arguments args, Value constant) {
    return {scope_.emit(op, args, constant), type};
}

Checker::TypedExpr Checker::convert(TypedExpr value, Type wanted, const Syntax& at) {
    if (value.type == wanted || value.type == Type::nothing) return value;
    if (wanted == Type::crowd) return convert(value, Type::creature, at);
    if (wanted == Type::flag && value.type == Type::point) return emit(wanted, ExprOp::is_point, {value.id});
    if (wanted == Type::flag && value.type == Type::creature) return emit(wanted, ExprOp::is_alive, {value.id});
    if (wanted == Type::point && value.type == Type::creature) {
        return emit(wanted, ExprOp::member, {value.id, emit(wanted, ExprOp::position).id}, no_point);
    }
    return error(at, "this is {}, but {} is needed here; {}", describe(value.type), describe(wanted),
                 how_to_convert(value.type, wanted));
}

ExprId Checker::expression(const Syntax& tree, Type wanted, const Choices* choices) {
    if (wanted == Type::kind) return name(tree, &scope_.symbols.kinds).id;
    if (wanted == Type::tile) return name(tree, &scope_.symbols.tiles).id;
    if (wanted == Type::name) return name(tree, choices).id;
    return (is_constant_type(wanted) ? named_constant(tree, wanted) : convert(infer(tree, wanted), wanted, tree)).id;
}

StateId Checker::destination(const Syntax& tree) {
    return static_cast<StateId>(expr(expression(tree, Type::own_state)).constant);
}

// Compiles a value of Type::name. A bare word is a literal name, unless it is a variable that holds a name, or a
// built-in word that gives one and is not among `choices`.
Checker::TypedExpr Checker::name(const Syntax& tree, const Choices* choices) {
    const std::optional<VariableId> variable = own_variable(tree.text);
    const Word<ExprOp>* known = find_word(expression_words(), tree.text);
    const bool holds_one = variable ? scope_.game.variables[static_cast<std::size_t>(*variable)].type == Type::name
                                    : known != nullptr && known->result == Type::name &&
                                          (choices == nullptr || !choices->names.find(tree.text));
    if (!is_bare_word(tree) || holds_one) return convert(infer(tree), Type::name, tree);
    std::string why_not;
    const std::optional<Value> value = scope_.resolve_name(choices, tree.text, why_not);
    return value ? emit(Type::name, ExprOp::constant, {}, *value) : error(tree, "{}", why_not);
}

Checker::TypedExpr Checker::named_constant(const Syntax& tree, Type type) {
    if (!is_bare_word(tree)) {
        return error(tree, "the name of {} is needed here; write it alone", describe(type));
    }
    std::string why_not;
    const std::optional<Value> value = scope_.resolve(type, tree.text, why_not);
    if (!value) return error(tree, "{}", why_not);
    if (type == Type::own_state) scope_.transitions.emplace(scope_.compiling, static_cast<StateId>(*value));
    return emit(type, ExprOp::constant, {}, *value);
}

Checker::TypedExpr Checker::infer(const Syntax& tree, Type hint) {
    if (tree.kind == Syntax::Kind::number) return emit(Type::number, ExprOp::constant, {}, tree.number.raw);
    if (tree.kind == Syntax::Kind::operation) return operation(tree);
    const TypedExpr typed = tree.kind == Syntax::Kind::word ? word(tree, hint) : member(tree);
    scope_.game.terms.push_back({&source_, tree.offset, tree.height, typed.id, typed.type});
    return typed;
}

// A game's own variable takes priority over a built-in word, so that a word added in a later release breaks no game. In
// stock rules, the name still means the built-in word.
std::optional<VariableId> Checker::own_variable(const std::string& name) const {
    const std::optional<VariableId> variable = scope_.variable(name);
    if (!variable || !scope_.declares(*variable)) return std::nullopt;
    return is_stock(source_.place) && find_word(expression_words(), name) != nullptr ? std::nullopt : variable;
}

// The name of a kind, team or tag takes priority over a built-in word or variable. Authors rarely intend that, so this
// function warns when it happens.
bool Checker::hides_built_in(const Syntax& group) {
    const std::optional<VariableId> variable = own_variable(group.text);
    const bool is_built_in = variable ? static_cast<std::size_t>(*variable) < builtin_variables().size()
                                      : find_word(expression_words(), group.text) != nullptr;
    if (!is_built_in || is_stock(source_.place)) return false;
    add_warning(
        scope_.symbols.warnings, place_at(source_, group.offset),
        R"("{0}" here is the game's own creature, not the built-in word; write nearest({0}) to say so, or rename it)",
        group.text);
    return true;
}

const Choices* Checker::choices_of(VariableId variable) const {
    const auto found = scope_.symbols.closed.find(variable);
    return found == scope_.symbols.closed.end() ? nullptr : &found->second;
}

Checker::TypedExpr Checker::word(const Syntax& tree, Type hint) {
    const std::string& text = tree.text;
    const bool is_group = is_bare_word(tree) && scope_.symbols.groups.find(lower_case(text));
    const bool hides = is_group && hides_built_in(tree);
    if (is_bare_word(tree) && !hides) {
        if (const std::optional<VariableId> variable = own_variable(text)) return read(tree, *variable);
        if (text == "true" || text == "false") return emit(Type::flag, ExprOp::constant, {}, text == "true" ? 1 : 0);
        if (text == "none") {
            if (hint == Type::point || hint == Type::creature) return emit(hint, ExprOp::constant, {}, none_of(hint));
            return error(tree, "only a point, a creature or a name can be none; write 0 or false");
        }
    }
    if (const std::optional<TypedExpr> answer = call_extension(tree)) return *answer;
    if (const Word<ExprOp>* known = find_word(expression_words(), text); known != nullptr && !hides) {
        record_traits(tree, known->traits);
        return call(tree, *known);
    }
    if (!is_group) return unknown_word(tree, false);
    return emit(Type::creature, ExprOp::first, {named_constant(tree, Type::group).id});
}

// Compiles a call to a condition or a value that the game's C++ program has registered, if there is one of this name.
std::optional<Checker::TypedExpr> Checker::call_extension(const Syntax& tree) {
    const std::vector<detail::CustomCondition>& conditions = tables_of(scope_.game.extensions).conditions;
    for (std::size_t i = 0; i < conditions.size() && !is_stock(source_.place); ++i) {
        if (conditions[i].name != tree.text) continue;
        return emit(conditions[i].returns_flag ? Type::flag : Type::number, ExprOp::extension,
                    extension_arguments(tree, conditions[i].arguments), static_cast<Value>(i));
    }
    return std::nullopt;
}

Arguments Checker::extension_arguments(const Syntax& tree, int count) {
    std::vector<Parameter> parameters;
    for (const char* label : {"a", "b", "c", "d"}) {
        if (static_cast<int>(parameters.size()) < count) parameters.push_back({label, Type::number});
    }
    // A C++ function can use any sense or move the creature, so the kind needs those systems.
    if (!scope_.is_director()) record_traits(tree, needs_sight | moves);
    return arguments(tree, parameters);
}

Checker::TypedExpr Checker::read(const Syntax& tree, VariableId variable) {
    if (!tree.children.empty()) return error(tree, "\"{}\" is a variable; drop the brackets", tree.text);
    scope_.symbols.read.insert(variable);
    if (variable == VariableId::last_seen && !scope_.is_director()) record_traits(tree, needs_sight);
    const Type type = scope_.game.variables[static_cast<std::size_t>(variable)].type;
    return {scope_.emit(ExprOp::variable, {}, static_cast<Value>(variable)), type, choices_of(variable)};
}

std::vector<KindId> Checker::kinds_of(ExprId creature) const {
    const Game& game = scope_.game;
    const Expr& found = expr(creature);
    if (is_selector(found.op)) return game.groups[static_cast<std::size_t>(expr(found.args[0]).constant)];
    if (found.op == ExprOp::self) return {scope_.id};
    if (found.op == ExprOp::game) return {director_kind};
    std::vector<KindId> kinds;
    for (std::size_t i = 0; found.op == ExprOp::level && i < game.levels.size(); ++i) {
        kinds.push_back(game.levels[i].director);
    }
    return kinds;
}

bool Checker::any_declares(const std::vector<KindId>& kinds, VariableId variable) const {
    return kinds.empty() || std::any_of(kinds.begin(), kinds.end(), [&](KindId kind) {
               return scope_.game.kind(kind).variables[static_cast<std::size_t>(variable)].declared;
           });
}

// Compiles `a.b`, where `a` is a point or a creature.
Checker::TypedExpr Checker::member(const Syntax& tree) {
    const Syntax& part = tree.children[1];
    const TypedExpr holder = infer(tree.children[0]);
    if (holder.type == Type::nothing) return holder;
    if (holder.type == Type::point && is_bare_word(part) && (part.text == "x" || part.text == "y")) {
        return emit(Type::number, part.text == "x" ? ExprOp::point_x : ExprOp::point_y, {holder.id});
    }
    if (holder.type == Type::crowd) return convert(holder, Type::creature, tree);
    if (holder.type != Type::creature) {
        return error(part, "{} has no \"{}\"; only a creature has parts, and a point .x and .y", describe(holder.type),
                     part.text);
    }
    const std::vector<KindId> kinds = kinds_of(holder.id);
    const Word<ExprOp>* known = find_word(expression_words(), part.text);
    std::optional<VariableId> variable = scope_.variable(part.text);
    if (variable && known != nullptr && (is_stock(source_.place) || !any_declares(kinds, *variable))) variable.reset();
    TypedExpr inner;
    if (variable && !any_declares(kinds, *variable)) {
        return error(part, "{} has no variable \"{}\"; add it to its vars",
                     kinds.size() == 1 ? scope_.game.kind(kinds[0]).name : "this", part.text);
    }
    if (variable) {
        inner = read(part, *variable);
    } else if (const std::optional<TypedExpr> answer = call_extension(part)) {
        inner = *answer;
    } else if (known != nullptr && (known->traits & of_others) != 0) {
        inner = call(part, *known);
    } else if (known != nullptr) {
        return error(part, "a creature can ask \"{}\" only of itself; have the other one set a variable", part.text);
    } else {
        return unknown_word(part, true);
    }
    return {scope_.emit(ExprOp::member, {holder.id, inner.id}, none_of(inner.type)), inner.type, inner.choices};
}

Checker::TypedExpr Checker::unknown_word(const Syntax& tree, bool as_member) {
    const std::string& text = tree.text;
    if (const std::optional<VariableId> variable = scope_.variable(text)) {
        if (scope_.declares(*variable)) return read(tree, *variable);
        for (const auto& [op, holder] : {std::pair(ExprOp::game, "game"), std::pair(ExprOp::level, "level")}) {
            if (!any_declares(kinds_of(scope_.emit(op)), *variable)) continue;
            return error(tree, "\"{0}\" belongs to the {1}; write {1}.{0}", text, holder);
        }
        return error(tree, "\"{0}\" belongs to another creature; say whose, as in KIND.{0}, or add it to the vars here",
                     text);
    }
    if (find_word(action_words(), text) != nullptr) {
        return error(tree, "\"{}\" is an action, and has no value; put it in do, before any \"if\"", text);
    }
    if (!as_member && scope_.states.find(text)) {
        return error(tree, "\"{0}\" is a state; write state == {0}", text);
    }
    std::vector<std::string> known = as_member ? std::vector<std::string>() : scope_.symbols.kinds.names.all();
    for (const std::string& other : scope_.symbols.variables.all()) {
        if (as_member || own_variable(other)) known.push_back(other);
    }
    for (const Word<ExprOp>& built_in : expression_words()) known.emplace_back(built_in.name);
    for (const detail::CustomCondition& custom : tables_of(scope_.game.extensions).conditions)
        known.push_back(custom.name);
    const std::string fix = suggestion(text, known);
    return error(tree, "no variable or word \"{}\"{}", text, fix.empty() ? "; declare it in vars" : fix);
}

const char* Checker::why_misplaced(const Word<ExprOp>& word) const {
    const auto has = [&](Trait trait) { return (word.traits & trait) != 0; };
    if (has(draws) && context_.is_read_only)
        return "would differ each time that this is drawn; set a variable to it in enter, and use that";
    if (has(tests_shapes) && context_.is_read_only)
        return "cannot stand in a shape or on the screen; set a variable to it in do";
    if (is_selector(word.id) && in_selector_)
        return "cannot stand inside another nearest, first, count or all; set a variable to it in a rule before";
    if (has(only_in_selector) && !in_selector_)
        return "has a meaning only inside nearest, first, count or all; use self or other";
    if (has(needs_attack) && scope_.kind.combat.attack == no_state && !is_stock(source_.place))
        return "needs a state that has a hit; add one, or compare distance";
    for (const MessageId allowed : word.only_in.messages) {
        if (context_.message && family_of(*context_.message) == allowed) return nullptr;
    }
    return word.only_in.error;
}

Checker::TypedExpr Checker::call(const Syntax& tree, const Word<ExprOp>& word) {
    if (const char* why = why_misplaced(word)) return error(tree, "\"{}\" {}", word.name, why);
    if (word.id == ExprOp::pressed) scope_.kind.uses.reads_presses = true;
    const bool was_in_selector = std::exchange(in_selector_, in_selector_ || is_selector(word.id));
    const std::size_t errors_before = problems_.size();
    const Arguments args = arguments(tree, word.parameters);
    in_selector_ = was_in_selector;
    if (problems_.size() > errors_before) return {};
    const Symbols& symbols = scope_.symbols;
    if (word.id == ExprOp::next) {
        const Expr held = expr(expr(args[0]).op == ExprOp::member ? expr(args[0]).args[1] : args[0]);
        const Choices* list =
            held.op == ExprOp::variable ? choices_of(static_cast<VariableId>(held.constant)) : nullptr;
        if (list != nullptr) return {scope_.emit(word.id, args, held.constant), Type::name, list};
        return error(tree,
                     R"("next" needs a variable with a list of names; declare it like weapon = ["sword", "bow"])");
    }
    if (word.id == ExprOp::every) {
        // Outside a state, the timer counts the creature's age, so that a change of state does not reset it.
        const Clock clock = scope_.compiling == no_state ? Clock::age : Clock::state;
        return emit(word.result, word.id, args, static_cast<Value>(clock));
    }
    return {scope_.emit(word.id, args), word.result,
            word.id == ExprOp::state     ? &symbols.states
            : word.id == ExprOp::kind    ? &symbols.kinds
            : word.id == ExprOp::tile_at ? &symbols.tiles
            : word.id == ExprOp::screen  ? &symbols.screens
                                         : nullptr};
}

void Checker::record_traits(const Syntax& tree, unsigned traits) {
    const auto has = [&](unsigned trait) { return (traits & trait) == trait; };
    if (has(needs_body) && scope_.is_director()) {
        error(tree, "\"{}\" is for a creature, and {} has no body; move the rule to a creature", tree.text,
              scope_.kind.name);
    }
    scope_.kind.uses.targets |= has(needs_target);
    scope_.kind.uses.watches |= has(needs_sight);
    scope_.kind.uses.moves |= has(moves);
    scope_.kind.uses.walks |= has(takes_steps);
    scope_.kind.uses.patrols |= has(follows_route);
    scope_.kind.uses.steers |= has(reads_steering);
    scope_.kind.uses.finds_paths |= has(finds_path);
    scope_.kind.uses.reads_movement_state |= has(reads_movement_state);
    if (has(needs_platformer)) scope_.platformer_word = {tree.text, line_of(source_)};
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
            error(argument, "there is no place for {}; write {}", what, usage);
            return args;
        }
        given[index] = true;
        args[index] = expression(argument, parameters[index].type);
    }
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        if (given[i] || parameters[i].optional) continue;
        error(tree, "\"{}\" lacks its {}; write {}", tree.text, parameters[i].name, usage);
    }
    return args;
}

Checker::TypedExpr Checker::operation(const Syntax& tree) {
    const std::string& sign = tree.text;
    if (tree.children.size() == 1) {
        const Type type = sign == "not" ? Type::flag : Type::number;
        return emit(type, sign == "not" ? ExprOp::logical_not : ExprOp::negate, {expression(tree.children[0], type)});
    }
    if (sign == "==") return equality(tree);
    if (sign == "!=") return emit(Type::flag, ExprOp::logical_not, {equality(tree).id});
    if (sign == "+" || sign == "-") return sum(tree);

    const Type operands = sign == "and" || sign == "or" ? Type::flag : Type::number;
    const ExprId left = expression(tree.children[0], operands);
    const ExprId right = expression(tree.children[1], operands);
    if (sign == "and") return emit(Type::flag, ExprOp::logical_and, {left, right});
    if (sign == "or") return emit(Type::flag, ExprOp::logical_or, {left, right});
    if (sign == "*") return emit(Type::number, ExprOp::multiply, {left, right});
    if (sign == "/") return emit(Type::number, ExprOp::divide, {left, right});
    if (sign == "%") return emit(Type::number, ExprOp::remainder, {left, right});
    // The only ordering operation is `less`, so `a > b` becomes `b < a`, and `a >= b` becomes `not (a < b)`.
    const bool swapped = sign == ">" || sign == "<=";
    const TypedExpr less = emit(Type::flag, ExprOp::less, swapped ? Arguments{right, left} : Arguments{left, right});
    return sign.size() == 1 ? less : emit(Type::flag, ExprOp::logical_not, {less.id});
}

Checker::TypedExpr Checker::equality(const Syntax& tree) {
    const auto is_literal = [&](const Syntax& side) {
        return is_bare_word(side) && !own_variable(side.text) && !find_word(expression_words(), side.text);
    };
    // The word `none` and a literal name have no type of their own, so the other operand is compiled first.
    const Syntax& first = tree.children[0];
    const bool needs_hint = is_literal(first) && (first.text == "none" || scope_.symbols.names.find(first.text));
    const Syntax& second = tree.children[needs_hint ? 0 : 1];
    const TypedExpr known = infer(tree.children[needs_hint ? 1 : 0]);
    if (known.type == Type::nothing) return known;
    if (known.type == Type::crowd) return convert(known, Type::creature, tree);
    // `other == bat` is refused, because it would compare `other` with only the oldest bat.
    if (known.type == Type::creature && is_literal(second) && scope_.symbols.groups.find(lower_case(second.text))) {
        return error(second, "\"{0}\" may be many creatures; write .is({0}), or first({0})", second.text);
    }
    return emit(Type::flag, ExprOp::equal, {known.id, expression(second, known.type, known.choices)});
}

Checker::TypedExpr Checker::sum(const Syntax& tree) {
    const TypedExpr left = infer(tree.children[0]);
    if (left.type == Type::nothing) return left;
    const bool adds = tree.text == "+";
    const Type type = left.type == Type::point || left.type == Type::creature ? Type::point : Type::number;
    const Arguments args{convert(left, type, tree.children[0]).id, expression(tree.children[1], type)};
    if (type == Type::point) return emit(type, adds ? ExprOp::add_points : ExprOp::subtract_points, args);
    return emit(type, adds ? ExprOp::add : ExprOp::subtract, args);
}

}  // namespace bestiary::language
