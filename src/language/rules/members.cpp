// The part of the type checker that compiles what follows a dot. In `target.sees`, the word is evaluated for another
// creature, which is called the subject here.
#include <algorithm>

#include "language/rules/checker.h"

namespace bestiary::language {

std::vector<KindId> Checker::kinds_of(ExprId creature) const {
    const Game& game = scope_.game;
    const Expr& found = expr(creature);
    if (is_selector(found.op) && expr(found.args[0]).op == ExprOp::constant)
        return game.groups[static_cast<std::size_t>(expr(found.args[0]).constant)];
    if (found.op == ExprOp::self) return subject_.value_or(std::vector{scope_.id});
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

bool Checker::subject_declares(VariableId variable) const {
    return subject_ ? any_declares(*subject_, variable) : scope_.declares(variable);
}

// Compiles `a.b`, where `a` is a table, a row, a point or a creature.
Checker::TypedExpr Checker::member(const Syntax& tree) {
    Syntax part = tree.children[1];
    if (is_camera_key(tree)) return camera_key(part);
    if (const std::optional<std::size_t> table = table_named(tree.children[0]))
        return compile(part, {Type::name, &scope_.symbols.tables[*table].rows});
    const TypedExpr holder = infer(tree.children[0], key_named(tree.children[0]) ? Type::creature : Type::nothing);
    if (holder.type == Type::nothing) return holder;
    if (holder.type == Type::point && is_bare_word(part) && (part.text == "x" || part.text == "y")) {
        return emit(Type::number, part.text == "x" ? ExprOp::point_x : ExprOp::point_y, {holder.id});
    }
    if (holder.type == Type::crowd) return convert(holder, Type::creature, tree);
    if (holder.type == Type::name && !scope_.game.tables.empty()) return column(holder, part);
    if (holder.type != Type::creature) {
        return error(part, "{} has no \"{}\"; only a creature or a row has parts, and a point .x and .y",
                     describe(holder.type), part.text);
    }
    for (Syntax& argument : part.children) {
        if (argument.owner == Syntax::Owner::subject)
            argument.owner = subject_ ? Syntax::Owner::outer : Syntax::Owner::asker;
    }
    const std::optional<std::vector<KindId>> before = std::exchange(subject_, kinds_of(holder.id));
    const TypedExpr inner = ask(part);
    subject_ = before;
    // The game's own keys, such as `game.view`, are known already.
    const Expr asked = expr(inner.id);
    if (const auto key = static_cast<VariableId>(asked.constant); expr(holder.id).op == ExprOp::game &&
                                                                  asked.op == ExprOp::variable && is_key(key) &&
                                                                  key_variable(key).is_fixed()) {
        const Value value = scope_.game.kind(director_kind).variables[static_cast<std::size_t>(key)].initial;
        return {scope_.emit(ExprOp::constant, {}, value), inner.type, inner.choices};
    }
    return {scope_.emit(ExprOp::member, {holder.id, inner.id}, none_of(inner.type)), inner.type, inner.choices};
}

// Compiles the word after a dot, for the subject.
Checker::TypedExpr Checker::ask(const Syntax& part) {
    const Word<ExprOp>* known = find_word(expression_words(), part.text);
    if (const std::optional<VariableId> variable = variable_named(part)) return read(part, *variable);
    if (const NamedRule* rule = named_rule(part)) return named_value(part, *rule, {.is_hint = true});
    if (const std::optional<TypedExpr> answer = call_extension(part)) return *answer;
    if (const std::optional<VariableId> key = key_named(part)) return read(part, *key);
    if (known == nullptr) return unknown_word(part);
    if ((known->properties & of_the_rule) != 0)
        return error(part, "\"{}\" is about this rule, and not about a creature; write it with no dot", part.text);
    return call(part, *known);
}

// Compiles an argument of the word after a dot, which is about the rule's own creature again.
Checker::TypedExpr Checker::for_asker(const Syntax& tree, Wanted wanted) {
    const bool is_shape = wanted.type == Type::shape && is_literal(tree, wanted);
    if (is_shape) return named_thing(tree, Type::shape);
    const std::optional<std::vector<KindId>> subject = std::exchange(subject_, std::nullopt);
    TypedExpr value = compile(tree, wanted);
    subject_ = subject;
    if (value.type == Type::nothing || expr(value.id).op == ExprOp::constant) return value;
    if (tree.owner == Syntax::Owner::outer) {
        return error(tree,
                     "a named rule that is asked of another creature cannot pass its own values on to a third; "
                     "have the other creature set a variable");
    }
    value.id = scope_.emit(ExprOp::member, {scope_.emit(ExprOp::asker), value.id});
    return value;
}

}  // namespace bestiary::language
