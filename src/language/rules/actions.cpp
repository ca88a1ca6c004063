// The half of the Checker that makes commands.
#include <algorithm>

#include <fmt/core.h>

#include "language/keys/forms.h"
#include "language/rules/checker.h"

namespace bestiary::language {

ActionCall Checker::command(const Syntax& tree) {
    if (tree.kind == Syntax::Kind::operation && tree.text.ends_with('=') && tree.text.find_first_of("<>!") != 0 &&
        tree.text != "==") {
        return assignment(tree);
    }
    if (tree.kind == Syntax::Kind::member && find_word(action_words(), tree.children[1].text) != nullptr) {
        mistake(tree.children[1], "a creature can act only for itself; send the other one a message");
        return {};
    }
    if (tree.kind != Syntax::Kind::word) {
        mistake(tree, R"(an action or an assignment is needed here; write one like "score += 1")");
        return {};
    }
    std::vector<std::string> known;
    for (const detail::CustomAction& custom : tables_of(scope_.game.extensions).actions) {
        if (custom.name == tree.text && !is_stock(source_.place)) {
            return {.op = ActionOp::extension,
                    .extension = static_cast<std::uint32_t>(known.size()),
                    .args = numbers_for_program(tree, custom.arguments)};
        }
        known.push_back(custom.name);
    }
    if (const Word<ActionOp>* verb = find_word(action_words(), tree.text)) {
        note_traits(tree, verb->traits);
        if (verb->id == ActionOp::spawn) return spawn(tree, *verb);
        const ActionCall made{.op = verb->id, .args = arguments(tree, verb->parameters)};
        if (verb->id == ActionOp::send) note_sending(tree, made);
        if (verb->id == ActionOp::wander) scope_.symbols.read.insert(VariableId::home);
        if (verb->id == ActionOp::call_for_help) scope_.symbols.read.insert(VariableId::last_seen);
        return made;
    }
    for (const Word<ActionOp>& verb : action_words()) known.emplace_back(verb.name);
    const bool is_state = scope_.states.find(tree.text) || tree.text == "gone";
    const std::string fix = is_state                  ? fmt::format("; to change state here, write go({})", tree.text)
                            : own_variable(tree.text) ? fmt::format("; to set it, write {} = …", tree.text)
                                                      : suggestion(tree.text, known);
    mistake(tree, fmt::format("no action \"{}\"{}", tree.text,
                              fix.empty()
                                  ? "; `bestiary reference` lists them, and a word in C++ needs the game's own program"
                                  : fix));
    return {};
}

void Checker::note_sending(const Syntax& tree, const ActionCall& command) {
    if (command.args[1] == no_expr) return;
    const auto message = static_cast<MessageId>(expr(command.args[1]).constant);
    const Syntax& at = tree.children[std::min<std::size_t>(1, tree.children.size() - 1)];
    for (const BuiltinMessage& builtin : builtin_messages()) {
        if (builtin.name != at.text || builtin.id == MessageId::first_named) continue;
        mistake(at, fmt::format("only the engine sends \"{}\"; choose another name", at.text));
        return;
    }
    scope_.symbols.sendings.push_back({message, place_at(source_, at.offset), kinds_of(command.args[0])});
}

ActionCall Checker::spawn(const Syntax& tree, const Word<ActionOp>& verb) {
    const auto is_setting = [&](const Syntax& argument) {
        const auto fits = [&](const Parameter& parameter) { return parameter.name == argument.label; };
        return !argument.label.empty() && std::none_of(verb.parameters.begin(), verb.parameters.end(), fits);
    };
    Syntax plain = tree;
    std::erase_if(plain.children, is_setting);
    ActionCall made{.op = ActionOp::spawn, .args = arguments(plain, verb.parameters)};
    if (scope_.is_director() && made.args[1] == no_expr) made.args[1] = scope_.emit(ExprOp::centre);

    std::vector<KindId> kinds;
    if (made.args[0] != no_expr && expr(made.args[0]).op == ExprOp::constant) {
        const std::string& kind = scope_.symbols.names.all()[static_cast<std::size_t>(expr(made.args[0]).constant)];
        if (const auto index = scope_.symbols.kinds.names.find(kind)) kinds = {static_cast<KindId>(*index + 1)};
    }
    if (expr(made.args[0]).op == ExprOp::variable) {
        const auto first = scope_.first_names.find(static_cast<VariableId>(expr(made.args[0]).constant));
        std::string why_not;
        if (first != scope_.first_names.end() &&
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
            mistake(argument, fmt::format("what this spawns has no variable \"{}\"{}", argument.label,
                                          fix.empty() ? "; add it to its vars" : fix));
            continue;
        }
        scope_.symbols.written_by_others.insert(*variable);
        const Type type = scope_.game.variables[static_cast<std::size_t>(*variable)].type;
        made.settings.push_back({*variable, expression(argument, type, choices_of(*variable))});
    }
    return made;
}

ActionCall Checker::assignment(const Syntax& tree) {
    // `all(bat).health` is checked as `first(bat).health` would be, since it is no value.
    Syntax left = tree.children[0];
    const bool on_all = left.kind == Syntax::Kind::member && left.children[0].kind == Syntax::Kind::word &&
                        left.children[0].text == "all" && !left.children[0].children.empty();
    if (on_all) left.children[0].text = "first";
    const Typed place = infer(left);
    if (place.type == Type::nothing) return {};
    const Expr outer = expr(place.id);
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
        mistake(left, fmt::format("only a variable, position or facing can be set, and this is none of them; {}", fix));
        return {};
    }
    const auto how = static_cast<Assignment>(std::string_view("=+-*/").find(tree.text.front()));
    if (how != Assignment::set && place.type != Type::number) {
        mistake(tree, fmt::format(R"("{}" needs a number, but this is {}; use "=")", tree.text, describe(place.type)));
        return {};
    }
    (on_other ? scope_.symbols.written_by_others : scope_.written).insert(variable);
    return {.op = ActionOp::assign,
            .assignment = how,
            .variable = variable,
            .args = {expression(tree.children[1], place.type, place.choices), on_other ? outer.args[0] : no_expr}};
}

}  // namespace bestiary::language
