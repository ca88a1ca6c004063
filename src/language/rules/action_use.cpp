#include "language/rules/action_use.h"

#include "language/rules/whole_game_checks.h"

namespace bestiary::language {
namespace {

// Tells whether a condition requires `not grounded`. That is never true for a body that cannot leave the ground.
bool needs_to_be_airborne(const std::vector<Expr>& table, ExprId id) {
    const Expr& expr = table[id];
    if (expr.op == ExprOp::logical_and)
        return needs_to_be_airborne(table, expr.args[0]) || needs_to_be_airborne(table, expr.args[1]);
    return expr.op == ExprOp::logical_not && table[expr.args[0]].op == ExprOp::grounded;
}

std::set<StateId> states_that_can_run(const Scope& scope) {
    const Kind& kind = scope.kind;
    StateChanges changes = scope.transitions;
    const bool can_leave_ground = kind.is_platformer() || scope.lifts_itself || scope.symbols.has_launch;
    for (std::size_t from = 0; from < kind.states.size() && !can_leave_ground; ++from) {
        for (const Transition& transition : kind.states[from].script.transitions) {
            const auto change = changes.find({static_cast<StateId>(from), transition.to});
            if (change != changes.end() && needs_to_be_airborne(scope.game.expressions, transition.condition))
                changes.erase(change);
        }
    }
    return reachable_states(changes, kind.start);
}

}  // namespace

void find_used_actions(const std::vector<Scope>& scopes) {
    Game& game = scopes.front().game;
    // A C++ action can request any state.
    const bool has_cpp = !tables_of(game.extensions).actions.empty();
    std::map<KindId, std::set<StateId>> can_run;
    for (const ActionUse& use : scopes.front().symbols.action_uses) {
        const Scope& scope = scopes[static_cast<std::size_t>(use.kind)];
        if (!can_run.contains(use.kind)) can_run[use.kind] = states_that_can_run(scope);
        if (!has_cpp && !can_run[use.kind].contains(use.state)) continue;
        game.controls.used |= PlayerInput::bit(use.action);
        if (!use.is_in_menu && scope.kind.player.value_or(0) == 0)
            game.controls.used_in_play |= PlayerInput::bit(use.action);
    }
}

}  // namespace bestiary::language
