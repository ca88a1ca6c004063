#include "language/rules/dependencies.h"

#include "language/rules/vocabulary.h"

namespace bestiary::language {
namespace {

using Expressions = std::vector<Expr>;

bool has_property(const Expr& expr, WordProperty property) { return (properties_of(expr.op) & property) != 0; }
bool calls_program(const Expr& expr) { return expr.op == ExprOp::extension; }
bool has_effects(const Expr& expr) { return has_property(expr, draws); }

bool is_among(const std::vector<VariableId>& variables, VariableId id) {
    return std::find(variables.begin(), variables.end(), id) != variables.end();
}

// Tells whether an expression's value depends on which creature evaluates it. The word after a dot is evaluated for the
// creature before the dot, so only its arguments count. `is` also depends on the team of the rule's creature, which the
// plan `same_for_all` allows.
bool reads_self(const Expressions& table, ExprId id) {
    using enum ExprOp;
    const Expr& expr = table[id];
    const auto any_of = [&](const Arguments& args) {
        return std::any_of(args.begin(), args.end(),
                           [&](ExprId part) { return part != no_expr && reads_self(table, part); });
    };
    if (expr.op == member) {
        // After a dot, a named rule can still read the message that the rule's own creature is handling.
        const Expr& part = table[expr.args[1]];
        return reads_self(table, expr.args[0]) || any_of(part.args) || has_property(part, of_the_rule);
    }
    return !has_property(expr, same_for_all) || any_of(expr.args);
}

// If the condition can be true only when `distance(it) < R` or `distance(it) <= R`, this returns R.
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

// Tells whether an expression reads something that another creature of the same kind may be changing at the same
// moment. `changing` lists the variables that the parallel rules write.
bool reads_changes(const Expressions& table, ExprId id, const std::vector<VariableId>& changing) {
    return any_part(table, id, [&](const Expr& expr) {
        using enum ExprOp;
        if (has_property(expr, reads_others)) return true;
        if (expr.op == row_variable)
            return expr.args[1] != no_expr && table[expr.args[1]].op != game && table[expr.args[1]].op != level;
        if (is_selector(expr.op)) return expr.leaves_out != LeftOut::nobody && is_among(changing, VariableId::health);
        if (expr.op != member) return false;
        const ExprOp holder = table[expr.args[0]].op;
        if (holder == game || holder == level || holder == asker) return false;
        const Expr& part = table[expr.args[1]];
        if (part.op != variable) return !has_property(part, stable);
        return is_among(changing, static_cast<VariableId>(part.constant));
    });
}

bool changes_only_itself(const ActionCall& action) {
    if (action.op == ActionOp::assign) return action.args[1] == no_expr && action.variable != VariableId::position;
    return (properties_of(action.op) & changes_only_self) != 0;
}

}  // namespace

std::vector<Value> possible_values(const Game& game, ExprId argument) {
    const Expr& expr = game.expressions[argument];
    std::vector<Value> values;
    if (expr.op == ExprOp::constant && expr.constant != not_found) values.push_back(expr.constant);
    if (expr.op == ExprOp::look_up) {
        for (const Lookup::Entry& entry : game.lookups[static_cast<std::size_t>(expr.constant)].entries)
            values.push_back(entry.value);
    }
    if (expr.op == ExprOp::choose) {
        values = possible_values(game, expr.args[1]);
        for (const Value value : possible_values(game, expr.args[2])) values.push_back(value);
    }
    return values;
}

void plan_selectors(std::vector<Expr>& expressions) {
    for (Expr& expr : expressions) {
        if (!is_selector(expr.op)) continue;
        const ExprId condition = expr.args[1];
        const bool is_plain = expressions[expr.args[0]].op == ExprOp::constant && expr.op != ExprOp::pick &&
                              !any_part(expressions, condition, has_effects) &&
                              !any_part(expressions, expr.args[3], has_effects);
        const bool is_personal = reads_self(expressions, condition) || reads_self(expressions, expr.args[3]);
        const SelectorPlan plan = !is_plain     ? SelectorPlan::each_in_turn
                                  : is_personal ? SelectorPlan::any_order
                                                : SelectorPlan::same_for_all;
        expr.constant = static_cast<Value>(plan);
        if (plan == SelectorPlan::any_order) expr.args[2] = range_in(expressions, condition);
    }
}

ParallelRules find_parallel_rules(const std::vector<Expr>& expressions, const Kind& kind) {
    std::vector<const Script*> scripts{&kind.script};
    for (const State& state : kind.states) scripts.push_back(&state.script);

    // A platformer's actions search for paths in tables that all creatures share, and solid grid bodies read each
    // other's steps. Neither can act in parallel.
    ParallelRules parallel{.sensing = !reads_changes(expressions, kind.target, {VariableId::last_seen}),
                           .choosing = true,
                           .acting = !kind.is_platformer() && !(kind.is_grid_body() && kind.physics.can_be_solid)};
    // The sizes of shapes are expressions, which are evaluated while other rules run.
    std::vector<ExprId> read;
    for (const Shape& shape : kind.combat.shapes) read.insert(read.end(), {shape.length, shape.width, shape.arc});
    for (const ExprId size : read) parallel.sensing &= !reads_changes(expressions, size, {VariableId::last_seen});

    std::vector<VariableId> assigned;
    bool sets_some_row = false;
    for (const Script* script : scripts) {
        for (const Transition& transition : script->transitions)
            parallel.choosing &= !any_part(expressions, transition.condition, calls_program);
        for (const Statement& statement : script->each_tick) {
            read.push_back(statement.condition);
            for (const ActionCall& action : statement.actions) {
                parallel.acting &= changes_only_itself(action);
                read.insert(read.end(), action.args.begin(), action.args.end());
                if (action.op == ActionOp::assign) assigned.push_back(action.variable);
                sets_some_row |= action.op == ActionOp::assign && action.args[2] != no_expr;
            }
        }
    }
    // Which row's value an assignment such as `bag[prize] += 1` changes is not known, so any of `vars` may change.
    for (std::size_t id = builtin_variable_count; sets_some_row && id < kind.variables.size(); ++id) {
        if (kind.variables[id].declared) assigned.push_back(static_cast<VariableId>(id));
    }
    // Other creatures walk round a solid one.
    parallel.acting &= !is_among(assigned, VariableId::solid) && !is_among(assigned, VariableId::paths_through);
    // A rider's input depends on its owner's health, and the owner may be of the same kind.
    parallel.acting &= !kind.physics.rides || !is_among(assigned, VariableId::health);
    for (const ExprId id : read) parallel.acting &= !reads_changes(expressions, id, assigned);
    return parallel;
}

}  // namespace bestiary::language
