#include "host/kept_merge.h"

#include <algorithm>

#include "language/rules/vocabulary.h"

namespace bestiary::host {
namespace {

// Looks for a rule that lowers a variable as a record, which is how a game keeps a best time:
// `best = min(best, clock)`, or `best = clock if best == 0 or clock < best`.
class LowRecordSearch {
public:
    LowRecordSearch(VariableId variable, const Game& game) : variable_(variable), game_(game) {}

    bool finds_rule() const { return any(game_.kinds) || any(game_.interface.screens) || any(game_.interface.hud); }

private:
    template <typename T>
    bool any(const std::vector<T>& list) const {
        return std::any_of(list.begin(), list.end(), [&](const T& item) { return is_in(item); });
    }
    bool is_in(const Kind& kind) const { return is_in(kind.script) || any(kind.states); }
    bool is_in(const State& state) const { return is_in(state.script); }
    bool is_in(const Screen& screen) const { return is_in(screen.script) || any(screen.show) || any(screen.menu); }
    bool is_in(const Element& element) const { return any(element.chosen); }
    bool is_in(const Handler& handler) const { return any(handler.statements); }
    bool is_in(const Script& script) const {
        return any(script.enter) || any(script.each_tick) || any(script.exit) || any(script.steps) ||
               any(script.handlers);
    }
    bool is_in(const Statement& statement) const {
        const std::vector<ActionCall>& actions = statement.actions;
        for (std::size_t i = 0; i < actions.size(); ++i) {
            const ActionCall& call = actions[i];
            const bool is_set = call.op == ActionOp::assign && call.assignment == Assignment::set;
            if (!is_set || !(call.args[2] != no_expr ? is_a_row_of(call.variable) : call.variable == variable_))
                continue;
            if (lowers_record(call.args[0], statement.condition)) return true;
            // The condition can also be that of a named rule.
            for (std::size_t guard = 0; guard < i; ++guard) {
                const bool governs = actions[guard].op == ActionOp::only_if && guard + actions[guard].index >= i;
                if (governs && lowers_record(call.args[0], actions[guard].args[0])) return true;
            }
        }
        return false;
    }

    // Whether the variable is among the values, one for each row of a table, that start with `first`. Their names are
    // like "best[forest]".
    bool is_a_row_of(VariableId first) const {
        const std::string& name = game_.variables[static_cast<std::size_t>(first)].name;
        return game_.variables[static_cast<std::size_t>(variable_)].name.starts_with(
            name.substr(0, name.find('[') + 1));
    }

    // Whether assigning `value` under `condition` keeps the lower of the variable and another value. A comparison with
    // a constant does not count, because it is only a cap, as in `coins = min(coins, 99)`.
    bool lowers_record(ExprId value, ExprId condition) const {
        const auto varies = [&](ExprId id) { return game_.expressions[id].op != ExprOp::constant; };
        const Expr& expr = game_.expressions[value];
        if (expr.op == ExprOp::choose) {
            return lowers_record(expr.args[1], expr.args[0]) || lowers_record(expr.args[2], condition) ||
                   (varies(expr.args[2]) && tests_for_lower(expr.args[0], expr.args[2], true));
        }
        if (expr.op == ExprOp::min && (is_variable(expr.args[0]) || is_variable(expr.args[1])))
            return varies(expr.args[0]) && varies(expr.args[1]);
        return varies(value) && tests_for_lower(condition, value, false);
    }

    // Whether `condition` tests that `value` is lower than the variable. The rule compiler turns `a > b` into `b < a`,
    // and `a <= b` into `not b < a`.
    bool tests_for_lower(ExprId condition, ExprId value, bool is_negated) const {
        const Expr& expr = game_.expressions[condition];
        const ExprId left = expr.args[0], right = expr.args[1];
        switch (expr.op) {
            case ExprOp::logical_not: return tests_for_lower(left, value, !is_negated);
            case ExprOp::logical_and:
            case ExprOp::logical_or:
                return tests_for_lower(left, value, is_negated) || tests_for_lower(right, value, is_negated);
            case ExprOp::less:
                return is_negated ? is_variable(left) && are_equal(right, value)
                                  : is_variable(right) && are_equal(left, value);
            default: return false;
        }
    }

    bool is_variable(ExprId id) const {
        const Expr& expr = game_.expressions[id];
        if (expr.op == ExprOp::member) return is_variable(expr.args[1]);
        if (expr.op == ExprOp::row_variable) return is_a_row_of(static_cast<VariableId>(expr.constant));
        return expr.op == ExprOp::variable && static_cast<VariableId>(expr.constant) == variable_;
    }

    bool are_equal(ExprId first, ExprId second) const {
        if (first == second || first == no_expr || second == no_expr) return first == second;
        const Expr &a = game_.expressions[first], &b = game_.expressions[second];
        return a.op == b.op && a.constant == b.constant &&
               std::equal(a.args.begin(), a.args.end(), b.args.begin(),
                          [&](ExprId x, ExprId y) { return are_equal(x, y); });
    }

    VariableId variable_;
    const Game& game_;
};

}  // namespace

bool replaces_stored_value(const KeptChange& change, Number stored, const Game& game) {
    const bool is_setting = static_cast<std::size_t>(change.variable) < builtin_variable_count;
    if (is_setting) return true;
    // A best time often starts at 0 for "none yet". Then the first time that is set counts as a step down from there.
    const bool is_low_record = LowRecordSearch(change.variable, game).finds_rule();
    const auto rank = [&](Number value) {
        return is_low_record && value == initial_kept_value(change.variable, game) ? INT64_MAX : value.raw;
    };
    const std::int64_t from = rank(change.from), to = rank(change.to);
    return to > from ? rank(stored) <= to : rank(stored) >= to;
}

Number initial_kept_value(VariableId variable, const Game& game) {
    return game.to_kept(variable, game.kind(director_kind).variables[static_cast<std::size_t>(variable)].initial);
}

}  // namespace bestiary::host
