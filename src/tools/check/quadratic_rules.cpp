// Finds the rules with which each creature of a crowd goes through all the members of another, in every tick.
#include <map>

#include <fmt/core.h>

#include "language/problems.h"
#include "language/rules/dependencies.h"
#include "sim/rules/rules.h"
#include "tools/check/level_check.h"

namespace bestiary::tools {
namespace {

// Below this many creatures, even a quadratic rule is cheap.
constexpr std::int64_t crowd_size = 50;

// Estimates how many creatures of each kind can be in a level at once, up to `crowd_size`.
class Populations {
public:
    Populations(const Game& game, const RuleIndex& rules) : game_(game), placed_(game.kinds.size()) {
        each_map(game.package, [&](const Level& map) {
            std::vector<std::int64_t> here(placed_.size());
            for (const Placement& placement : map.placements) ++here[placement.kind + 1];
            std::ranges::transform(here, placed_, placed_.begin(), std::ranges::max);
        });
        for (std::size_t kind = 0; kind < placed_.size(); ++kind) {
            if (!game.is_creature(static_cast<KindId>(kind))) placed_[kind] = 1;
        }
        // Each round adds one more generation of spawned creatures.
        constexpr int generations = 8;
        counts_ = placed_;
        for (int round = 0; round < generations; ++round) counts_ = with_spawned(rules);
    }

    std::int64_t of(KindId kind) const { return counts_[static_cast<std::size_t>(kind)]; }

    std::int64_t of_group(ExprId group) const {
        std::int64_t most = 0;
        for (const Value id : possible_values(game_, group)) {
            std::int64_t total = 0;
            for (const KindId kind : game_.groups[static_cast<std::size_t>(id)]) total += of(kind);
            most = std::max(most, total);
        }
        return most;
    }

private:
    std::vector<std::int64_t> with_spawned(const RuleIndex& rules) const {
        std::vector<std::int64_t> counts = placed_, by_levels(placed_.size());
        for (std::size_t index = 0; index < placed_.size(); ++index) {
            const auto spawner = static_cast<KindId>(index);
            // Only one level is played at a time, so the levels' spawns do not add up.
            const bool is_level = spawner != director_kind && !game_.is_creature(spawner);
            std::vector<std::int64_t> own(is_level ? placed_.size() : 0);
            for (const Rule& rule : rules.of(spawner)) add_spawns(spawner, rule, is_level ? own : counts);
            if (is_level) std::ranges::transform(own, by_levels, by_levels.begin(), std::ranges::max);
        }
        for (std::size_t kind = 0; kind < counts.size(); ++kind)
            counts[kind] = std::min(counts[kind] + by_levels[kind], crowd_size);
        return counts;
    }

    void add_spawns(KindId spawner, const Rule& rule, std::vector<std::int64_t>& counts) const {
        const Script& script = game_.kind(spawner).script;
        const auto is_in = [&](const Statements& list) {
            return std::ranges::any_of(list, [&](const Statement& one) { return &one == rule.statement; });
        };
        for (const ActionCall& call : rule.statement->actions) {
            if (call.op != ActionOp::spawn) continue;
            const Expr& copies = game_.expressions[call.args[3]];
            // A creature that is kept in a variable, as in `pet = spawn(wolf) if not pet`, is usually the only one.
            const bool runs_once =
                is_in(script.enter) || is_in(script.exit) || rule.message == MessageId::level || call.passes_result;
            // A player can press a button only so fast, and what that spawns is mostly short-lived.
            constexpr std::int64_t presses = 4;
            const bool is_by_hand = rule.message ? is_input(*rule.message) : rule_uses(game_, rule, {ExprOp::pressed});
            const std::int64_t times = runs_once ? 1 : is_by_hand ? presses : crowd_size;
            const Value given = copies.op == ExprOp::constant ? copies.constant / Number::one : crowd_size;
            const std::int64_t each = times * (call.args[3] == no_expr ? 1 : std::clamp<Value>(given, 0, crowd_size));
            for (const Value name : possible_values(game_, call.args[0])) {
                const KindId made = game_.named(name).kind;
                if (made != KindId::none) counts[static_cast<std::size_t>(made)] += of(spawner) * each;
            }
        }
    }

    const Game& game_;
    std::vector<std::int64_t> placed_;
    std::vector<std::int64_t> counts_;
};

// Returns how to fix a selector that has to go through its whole group, or null if it need not. `call` is the action
// that it is an argument of, if any.
const char* fix_for_selector(const Game& game, const Expr& selector, const ActionCall* call) {
    const SelectorPlan& plan = game.selector_plans[static_cast<std::size_t>(selector.constant)];
    if (!plan.can_use_index)
        return "take random numbers and C++ out of the selector, or have the game or the level run the rule once";
    if (plan.limits_distance() || plan.keys[0] != no_expr) return nullptr;
    // These two stop at the first member that passes.
    if (selector.op == ExprOp::nearest || selector.op == ExprOp::first) return nullptr;
    if (selector.op == ExprOp::all) {
        if (call != nullptr && can_merge_writes(game, *call)) return nullptr;
        return "limit it with \"distance(it) < 100\" or the like, or have the game or the level run the rule once";
    }
    const bool is_counted = selector.op == ExprOp::count && plan.residual == no_expr;
    const bool has_total = selector.op != ExprOp::sum || game.indexes[plan.index].amount != no_expr;
    if (is_counted || (plan.takes_whole_bucket() && has_total)) return nullptr;
    return "join a limit such as \"distance(it) < 100\" or an equality such as \"it.owner == self\" to its condition "
           "with \"and\"";
}

// One rule of a file, which several kinds may have inherited.
struct QuadraticRule {
    const char* fix = nullptr;
    std::set<KindId> askers;
};

}  // namespace

void check_rules_are_not_quadratic(const Game& game, const RuleIndex& rules, Problems& problems) {
    const Populations populations(game, rules);
    std::map<std::pair<std::string, int>, QuadraticRule> found;
    for (std::size_t index = 1; index <= game.package.creatures.size(); ++index) {
        const Kind& kind = game.kinds[index];
        const auto look_in = [&](ExprId expression, const Node* source, const ActionCall* call) {
            any_part(game.expressions, expression, [&](const Expr& expr) {
                if (!is_selector(expr.op) || populations.of_group(expr.args[0]) < crowd_size) return false;
                const char* fix = fix_for_selector(game, expr, call);
                if (fix == nullptr || source == nullptr) return false;
                QuadraticRule& rule = found[{source->place.file, source->place.line}];
                rule.fix = fix;
                rule.askers.insert(static_cast<KindId>(index));
                return true;
            });
        };
        const auto look_in_script = [&](const Script& script) {
            for (const Statement& statement : script.each_tick) {
                look_in(statement.condition, statement.source, nullptr);
                for (const ActionCall& call : statement.actions) {
                    for (const ExprId argument : call.args) look_in(argument, statement.source, &call);
                    for (const InitialValueExpr& given : call.initial_values)
                        look_in(given.value, statement.source, nullptr);
                }
            }
        };
        look_in(kind.target, kind.target_source, nullptr);
        for (const Transition* transition : transitions_of(kind))
            look_in(transition->condition, transition->source, nullptr);
        look_in_script(kind.script);
        for (const State& state : kind.states) look_in_script(state.script);
    }
    for (const auto& [place, rule] : found) {
        std::int64_t askers = 0;
        for (const KindId kind : rule.askers) askers += populations.of(kind);
        if (askers < crowd_size) continue;
        add_warning(problems, {place.first, place.second},
                    "each {} goes through a whole crowd here, so twice as many creatures take four times as long; {}",
                    game.kind(*rule.askers.begin()).name, rule.fix);
    }
}

}  // namespace bestiary::tools
