#include "language/rules/reach.h"

#include "language/rules/vocabulary.h"

namespace bestiary::language {
namespace {

using Expressions = std::vector<Expr>;

bool has_trait(const Expr& expr, Trait trait) { return (traits_of(expr.op) & trait) != 0; }
bool calls_program(const Expr& expr) { return expr.op == ExprOp::extension; }
bool has_effects(const Expr& expr) { return has_trait(expr, draws); }

// After a dot, `self` is whoever stands before it. Only `is` still asks whose rule it is, and then only for its side.
bool reads_self(const Expressions& table, ExprId id) {
    using enum ExprOp;
    const Expr& expr = table[id];
    const auto any_of = [&](const Arguments& args) {
        return std::any_of(args.begin(), args.end(),
                           [&](ExprId part) { return part != no_expr && reads_self(table, part); });
    };
    if (expr.op == member) return reads_self(table, expr.args[0]) || any_of(table[expr.args[1]].args);
    return !has_trait(expr, same_for_all) || any_of(expr.args);
}

// The R of `distance(it) < R` or `<= R`, if the whole condition needs that to hold.
ExprId range_in(const Expressions& table, ExprId condition) {
    const Expr& expr = table[condition];
    if (expr.op == ExprOp::logical_and) {
        const ExprId first = range_in(table, expr.args[0]);
        return first != no_expr ? first : range_in(table, expr.args[1]);
    }
    const bool negated = expr.op == ExprOp::logical_not;
    const Expr& less = negated ? table[expr.args[0]] : expr;
    if (less.op != ExprOp::less) return no_expr;
    const Expr& distance = table[less.args[negated ? 1 : 0]];
    const ExprId range = less.args[negated ? 0 : 1];
    const Expr& to = table[distance.args[0]];
    const bool measures_it = distance.op == ExprOp::distance && to.op == ExprOp::member &&
                             table[to.args[0]].op == ExprOp::it && table[to.args[1]].op == ExprOp::position;
    const auto is_it = [](const Expr& part) { return part.op == ExprOp::it; };
    return measures_it && !any_part(table, range, is_it) ? range : no_expr;
}

// Whether it reads, of a creature that may be of its own kind, what that one may be changing at the same moment.
bool reads_changes(const Expressions& table, ExprId id, const std::vector<VariableId>& changing) {
    return any_part(table, id, [&](const Expr& expr) {
        using enum ExprOp;
        if (has_trait(expr, reads_others)) return true;
        const auto is_changing = [&](VariableId variable_id) {
            return std::find(changing.begin(), changing.end(), variable_id) != changing.end();
        };
        if (is_selector(expr.op)) return expr.leaves_out != LeftOut::nobody && is_changing(VariableId::health);
        if (expr.op != member || table[expr.args[0]].op == game || table[expr.args[0]].op == level) return false;
        const Expr& part = table[expr.args[1]];
        if (part.op != variable) return !has_trait(part, stable);
        return is_changing(static_cast<VariableId>(part.constant));
    });
}

bool changes_only_itself(const ActionCall& command) {
    if (command.op == ActionOp::assign) return command.args[1] == no_expr && command.variable != VariableId::position;
    return (traits_of(command.op) & changes_only_self) != 0;
}

}  // namespace

void plan_selectors(std::vector<Expr>& expressions) {
    for (Expr& expr : expressions) {
        if (!is_selector(expr.op)) continue;
        const ExprId condition = expr.args[1];
        const SelectorPlan plan = any_part(expressions, condition, has_effects) ? SelectorPlan::each_in_turn
                                  : reads_self(expressions, condition)          ? SelectorPlan::any_order
                                                                                : SelectorPlan::same_for_all;
        expr.constant = static_cast<Value>(plan);
        if (plan == SelectorPlan::any_order) expr.args[2] = range_in(expressions, condition);
    }
}

ParallelRules find_parallel_rules(const std::vector<Expr>& expressions, const Kind& kind) {
    std::vector<const Script*> scripts{&kind.script};
    for (const State& state : kind.states) scripts.push_back(&state.script);

    // A platformer works out its way as it asks for it, in tables that all share; and solid grid bodies read each
    // other's steps.
    ParallelRules apart{.sensing = !reads_changes(expressions, kind.target, {VariableId::last_seen}),
                        .choosing = true,
                        .acting = !kind.is_platformer() && !(kind.is_grid_body() && kind.physics.can_be_solid)};
    // Sizes and limits are worked out in the midst of other rules.
    std::vector<ExprId> read;
    const auto note_sizes = [&](const Shape& shape) {
        read.insert(read.end(), {shape.length, shape.width, shape.arc});
    };
    for (const Shape& shape : kind.combat.shapes) note_sizes(shape);
    for (const ExprId size : read) apart.sensing &= !reads_changes(expressions, size, {VariableId::last_seen});

    std::vector<VariableId> assigned;
    for (const Script* script : scripts) {
        for (const Transition& transition : script->transitions)
            apart.choosing &= !any_part(expressions, transition.condition, calls_program);
        for (const Statement& statement : script->each_tick) {
            read.push_back(statement.condition);
            for (const ActionCall& command : statement.commands) {
                apart.acting &= changes_only_itself(command);
                read.insert(read.end(), command.args.begin(), command.args.end());
                if (command.op == ActionOp::assign) assigned.push_back(command.variable);
            }
        }
    }
    // A rider's input depends on its owner's health, and the owner may be of the same kind.
    apart.acting &=
        !kind.physics.rides || std::find(assigned.begin(), assigned.end(), VariableId::health) == assigned.end();
    for (const ExprId id : read) apart.acting &= !reads_changes(expressions, id, assigned);
    return apart;
}

}  // namespace bestiary::language
