#include "language/rules/dependencies.h"

#include "language/rules/vocabulary.h"

namespace bestiary::language {
namespace {

using Expressions = std::vector<Expr>;

bool has_property(const Expr& expr, WordProperty property) { return (properties_of(expr.op) & property) != 0; }
bool calls_program(const Expr& expr) { return expr.op == ExprOp::extension; }

bool is_among(const std::vector<VariableId>& variables, VariableId id) {
    return std::find(variables.begin(), variables.end(), id) != variables.end();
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
