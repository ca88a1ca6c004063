// The part of the type checker that compiles actions and assignments. checker.cpp has the part that compiles
// expressions.
#include <algorithm>

#include <fmt/core.h>

#include "language/keys/forms.h"
#include "language/rules/checker.h"

namespace bestiary::language {

ActionCall Checker::compile_action(const Syntax& tree) {
    // An operator that ends in `=` is an assignment, unless it is one of the comparisons.
    if (tree.kind == Syntax::Kind::operation && tree.text.ends_with('=') && tree.text.find_first_of("<>!") != 0 &&
        tree.text != "==") {
        return assignment(tree);
    }
    if (tree.kind == Syntax::Kind::member && find_word(action_words(), tree.children[1].text) != nullptr) {
        error(tree.children[1], "a creature can act only for itself; send the other one a message");
        return {};
    }
    if (tree.kind != Syntax::Kind::word) {
        error(tree, R"(an action or an assignment is needed here; write one like "score += 1")");
        return {};
    }
    std::vector<std::string> known;
    for (const detail::CustomAction& custom : tables_of(scope_.game.extensions).actions) {
        if (custom.name == tree.text && !is_stock(source_.place)) {
            return {.op = ActionOp::extension,
                    .extension = static_cast<std::uint32_t>(known.size()),
                    .args = extension_arguments(tree, custom.arguments)};
        }
        known.push_back(custom.name);
    }
    if (const Word<ActionOp>* action = find_word(action_words(), tree.text)) {
        record_traits(tree, action->traits);
        if (action->id == ActionOp::spawn) return spawn(tree, *action);
        const ActionCall made{.op = action->id, .args = arguments(tree, action->parameters)};
        if (action->id == ActionOp::send) record_send(tree, made);
        if (action->id == ActionOp::wander) scope_.symbols.read.insert(VariableId::home);
        if (action->id == ActionOp::call_for_help) scope_.symbols.read.insert(VariableId::last_seen);
        return made;
    }
    for (const Word<ActionOp>& action : action_words()) known.emplace_back(action.name);
    const bool is_state = scope_.states.find(tree.text) || tree.text == "gone";
    const std::string fix = is_state                  ? fmt::format("; to change state here, write go({})", tree.text)
                            : own_variable(tree.text) ? fmt::format("; to set it, write {} = …", tree.text)
                                                      : suggestion(tree.text, known);
    error(tree, "no action \"{}\"{}", tree.text,
          fix.empty() ? "; `bestiary reference` lists them, and a word in C++ needs the game's own program" : fix);
    return {};
}

// Records a `send`, so that a message which nobody handles can be reported once all rules are compiled.
void Checker::record_send(const Syntax& tree, const ActionCall& command) {
    if (command.args[1] == no_expr) return;
    const auto message = static_cast<MessageId>(expr(command.args[1]).constant);
    const Syntax& at = tree.children[std::min<std::size_t>(1, tree.children.size() - 1)];
    for (const BuiltinMessage& builtin : builtin_messages()) {
        if (builtin.name != at.text || builtin.id == MessageId::first_named) continue;
        error(at, "only the engine sends \"{}\"; choose another name", at.text);
        return;
    }
    scope_.symbols.sent_messages.push_back({message, place_at(source_, at.offset), kinds_of(command.args[0])});
}

// Compiles `spawn`. A named argument that is not one of its parameters sets a variable of the new creature.
ActionCall Checker::spawn(const Syntax& tree, const Word<ActionOp>& action) {
    const auto is_setting = [&](const Syntax& argument) {
        const auto fits = [&](const Parameter& parameter) { return parameter.name == argument.label; };
        return !argument.label.empty() && std::none_of(action.parameters.begin(), action.parameters.end(), fits);
    };
    Syntax plain = tree;
    std::erase_if(plain.children, is_setting);
    ActionCall made{.op = ActionOp::spawn, .args = arguments(plain, action.parameters)};
    // game.toml and a level have no position, so for them `at` defaults to the centre of the level.
    if (scope_.is_director() && made.args[1] == no_expr) made.args[1] = scope_.emit(ExprOp::centre);

    std::vector<KindId> kinds;
    if (made.args[0] != no_expr && expr(made.args[0]).op == ExprOp::constant) {
        const std::string& kind = scope_.symbols.names.all()[static_cast<std::size_t>(expr(made.args[0]).constant)];
        if (const auto index = scope_.symbols.kinds.names.find(kind)) kinds = {static_cast<KindId>(*index + 1)};
    }
    // If a variable holds the kind to spawn, its initial value must be the name of a kind.
    if (expr(made.args[0]).op == ExprOp::variable) {
        const auto first = scope_.initial_names.find(static_cast<VariableId>(expr(made.args[0]).constant));
        std::string why_not;
        if (first != scope_.initial_names.end() &&
            !scope_.resolve_name(&scope_.symbols.kinds, first->second.text, why_not)) {
            problems_.push_back({first->second.place, why_not});
        }
    }
    for (const Syntax& argument : tree.children) {
        if (!is_setting(argument)) continue;
        const std::optional<VariableId> variable = scope_.variable(argument.label);
        if (!variable || !any_declares(kinds, *variable)) {
            std::vector<std::string> known{"at", "facing", "copies", "spread"};
            for (const std::string& other : scope_.symbols.variables.all()) {
                if (any_declares(kinds, *scope_.variable(other))) known.push_back(other);
            }
            const std::string fix = suggestion(argument.label, known);
            error(argument, "what this spawns has no variable \"{}\"{}", argument.label,
                  fix.empty() ? "; add it to its vars" : fix);
            continue;
        }
        scope_.symbols.written_by_others.insert(*variable);
        const Type type = scope_.game.variables[static_cast<std::size_t>(*variable)].type;
        made.initial_values.push_back({*variable, expression(argument, type, choices_of(*variable))});
    }
    return made;
}

ActionCall Checker::assignment(const Syntax& tree) {
    // `all(bat)` has no value, so `all(bat).health` is checked as `first(bat).health` and then changed back.
    Syntax left = tree.children[0];
    const bool on_all = left.kind == Syntax::Kind::member && left.children[0].kind == Syntax::Kind::word &&
                        left.children[0].text == "all" && !left.children[0].children.empty();
    if (on_all) left.children[0].text = "first";
    const TypedExpr variable_expr = infer(left);
    if (variable_expr.type == Type::nothing) return {};
    const Expr outer = expr(variable_expr.id);
    const bool on_other = outer.op == ExprOp::member;
    const Expr inner = on_other ? expr(outer.args[1]) : outer;
    if (on_all && on_other) scope_.game.expressions[outer.args[0]].op = ExprOp::all;

    auto variable = static_cast<VariableId>(inner.constant);
    if (inner.op == ExprOp::position || inner.op == ExprOp::facing) {
        variable = inner.op == ExprOp::position ? VariableId::position : VariableId::facing;
    } else if (inner.op != ExprOp::variable) {
        const char* fix = inner.op == ExprOp::state    ? "write go(STATE)"
                          : inner.op == ExprOp::target ? "write hunt(CREATURE)"
                                                       : "declare one in vars";
        error(left, "only a variable, position or facing can be set, and this is none of them; {}", fix);
        return {};
    }
    const auto how = static_cast<Assignment>(std::string_view("=+-*/").find(tree.text.front()));
    if (how != Assignment::set && variable_expr.type != Type::number) {
        error(tree, R"("{}" needs a number, but this is {}; use "=")", tree.text, describe(variable_expr.type));
        return {};
    }
    (on_other ? scope_.symbols.written_by_others : scope_.written).insert(variable);
    return {.op = ActionOp::assign,
            .assignment = how,
            .variable = variable,
            .args = {expression(tree.children[1], variable_expr.type, variable_expr.choices),
                     on_other ? outer.args[0] : no_expr}};
}

}  // namespace bestiary::language
