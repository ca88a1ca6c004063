// Finds the rules with which each creature of a crowd goes through all the members of another, in every tick or as
// they all appear.
#include <map>
#include <optional>

#include <fmt/core.h>

#include "language/problems.h"
#include "language/rules/dependencies.h"
#include "sim/rules/rules.h"
#include "tools/check/level_check.h"

namespace bestiary::tools {
namespace {

// Below this many creatures, even a quadratic rule is cheap.
constexpr std::int64_t crowd_size = 50;
// The same for a rule that runs only as its creatures appear.
constexpr std::int64_t wave_size = 500;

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
        count_waves(rules);
    }

    std::int64_t of(KindId kind) const { return counts_[static_cast<std::size_t>(kind)]; }

    // Whether a map places a great many of the kind, and whether rules could spawn that many in one tick.
    bool is_placed_in_a_wave(KindId kind) const { return placed_[static_cast<std::size_t>(kind)] >= wave_size; }
    bool is_spawned_in_a_wave(KindId kind) const { return waves_[static_cast<std::size_t>(kind)] >= wave_size; }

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

    // Calls `visit(call, kind, copies)` for each kind that the rule can spawn. A number of copies that is not a
    // constant counts as a crowd.
    template <typename Visit>
    void each_spawn(const Rule& rule, Visit visit) const {
        for (const ActionCall& call : rule.statement->actions) {
            if (call.op != ActionOp::spawn) continue;
            const Expr& copies = game_.expressions[call.args[3]];
            const Value given = copies.op == ExprOp::constant ? copies.constant / Number::one : crowd_size;
            for (const Value name : possible_values(game_, call.args[0])) {
                const KindId made = game_.named(name).kind;
                if (made == KindId::none) continue;
                visit(call, static_cast<std::size_t>(made),
                      call.args[3] == no_expr ? 1 : std::clamp<Value>(given, 0, wave_size));
            }
        }
    }

    void add_spawns(KindId spawner, const Rule& rule, std::vector<std::int64_t>& counts) const {
        const Script& script = game_.kind(spawner).script;
        const auto is_in = [&](const Statements& list) {
            return std::ranges::any_of(list, [&](const Statement& one) { return &one == rule.statement; });
        };
        each_spawn(rule, [&](const ActionCall& call, std::size_t made, std::int64_t copies) {
            // A creature that is kept in a variable, as in `pet = spawn(wolf) if not pet`, is usually the only one.
            const bool runs_once =
                is_in(script.enter) || is_in(script.exit) || rule.message == MessageId::level || call.passes_result;
            // A player can press a button only so fast, and what that spawns is mostly short-lived.
            constexpr std::int64_t presses = 4;
            const bool is_by_hand = rule.message ? is_input(*rule.message) : rule_uses(game_, rule, {ExprOp::pressed});
            const std::int64_t times = runs_once ? 1 : is_by_hand ? presses : crowd_size;
            counts[made] += of(spawner) * times * copies;
        });
    }

    void count_waves(const RuleIndex& rules) {
        waves_.resize(placed_.size());
        for (std::size_t index = 0; index < placed_.size(); ++index) {
            // The spawners that a map places act together, while those that rules spawn seldom do.
            const std::int64_t spawners = std::max(placed_[index], std::min<std::int64_t>(counts_[index], 1));
            std::vector<std::int64_t> own(placed_.size());
            for (const Rule& rule : rules.of(static_cast<KindId>(index)))
                each_spawn(rule, [&](const ActionCall&, std::size_t made, std::int64_t copies) {
                    own[made] += spawners * copies;
                });
            std::ranges::transform(own, waves_, waves_.begin(), std::ranges::max);
        }
    }

    const Game& game_;
    std::vector<std::int64_t> placed_;
    std::vector<std::int64_t> counts_;
    std::vector<std::int64_t> waves_;
};

// What makes a selector slow, and how to fix it. `what` follows "each goblin".
struct Slowness {
    const char* what = nullptr;
    const char* fix = nullptr;
};

constexpr const char* goes_through_a_crowd =
    "goes through a whole crowd here, so twice as many creatures take four times as long";
constexpr const char* narrow_the_condition =
    "join a limit such as \"distance(it) < 100\" or an equality such as \"it.owner == self\" to its condition with "
    "\"and\"";
constexpr const char* narrow_or_run_once =
    "limit it with \"distance(it) < 100\" or the like, or have the game or the level run the rule once";

bool is_in_group(const Game& game, KindId kind, ExprId group) {
    return std::ranges::any_of(possible_values(game, group), [&](Value id) {
        return std::ranges::binary_search(game.groups[static_cast<std::size_t>(id)], kind);
    });
}

// Whether the script, in every tick, assigns to one of the creature's own variables that the expression reads.
bool always_rewrites(const Game& game, const Script& script, ExprId expression) {
    const auto rewrites = [&](const ActionCall& call) {
        return call.op == ActionOp::assign && call.args[1] == no_expr &&
               any_part(game.expressions, expression, [&](const Expr& part) {
                   return part.op == ExprOp::variable && part.constant == static_cast<Value>(call.variable);
               });
    };
    const auto is_guard = [](const ActionCall& call) { return call.op == ActionOp::only_if; };
    return std::ranges::any_of(script.each_tick, [&](const Statement& statement) {
        return statement.condition == no_expr && std::ranges::none_of(statement.actions, is_guard) &&
               std::ranges::any_of(statement.actions, rewrites);
    });
}

// Where a selector stands.
struct SelectorUse {
    KindId asker;
    const ActionCall* call = nullptr;  // The action that it is an argument of, if any.
    const Script* script = nullptr;    // The script that has it among its `do` rules, if any.
    bool is_spawning = false;          // It is run by each of a wave that rules spawn, as that appears.
};

// Returns nothing if the selector need not go through its whole group.
std::optional<Slowness> slowness_of(const Game& game, const Expr& selector, const SelectorUse& use) {
    const SelectorPlan& plan = game.selector_plans[static_cast<std::size_t>(selector.constant)];
    if (!plan.can_use_index)
        return Slowness{
            goes_through_a_crowd,
            "take random numbers and C++ out of the selector, or have the game or the level run the rule once"};
    if (plan.limits_distance() || plan.keys[0] != no_expr) return std::nullopt;
    // These two stop at the first member that passes.
    if (selector.op == ExprOp::nearest || selector.op == ExprOp::first) {
        if (plan.residual == no_expr) return std::nullopt;
        return Slowness{"goes through a whole crowd here whenever no member passes the condition",
                        narrow_the_condition};
    }
    const bool is_a_member = is_in_group(game, use.asker, selector.args[0]);
    if (selector.op == ExprOp::all) {
        // Writes are merged only while the group stays the same.
        const bool is_merged =
            use.call != nullptr && can_merge_writes(game, *use.call) && !(use.is_spawning && is_a_member);
        return is_merged ? std::nullopt : std::optional(Slowness{goes_through_a_crowd, narrow_or_run_once});
    }
    const IndexDef& index = game.indexes[plan.index];
    if (selector.op == ExprOp::count && plan.residual == no_expr) {
        if (!is_a_member || use.script == nullptr ||
            !(always_rewrites(game, *use.script, index.compared) ||
              always_rewrites(game, game.kind(use.asker).script, index.compared)))
            return std::nullopt;
        return Slowness{"changes what is compared here in every tick, so the whole crowd is sorted again and again",
                        "compare a variable that changes less often"};
    }
    const bool has_total = selector.op != ExprOp::sum || index.amount != no_expr;
    return plan.takes_whole_bucket() && has_total ? std::nullopt
                                                  : std::optional(Slowness{goes_through_a_crowd, narrow_the_condition});
}

// One rule of a file, which several kinds may have inherited.
struct QuadraticRule {
    Slowness slowness;
    std::set<KindId> askers;
};

}  // namespace

void check_rules_are_not_quadratic(const Game& game, const RuleIndex& rules, Problems& problems) {
    const Populations populations(game, rules);
    std::map<std::pair<std::string, int>, QuadraticRule> found;
    for (std::size_t index = 1; index <= game.package.creatures.size(); ++index) {
        const auto id = static_cast<KindId>(index);
        const Kind& kind = game.kind(id);
        const auto look_in = [&](ExprId expression, const Node* source, const SelectorUse& use) {
            any_part(game.expressions, expression, [&](const Expr& expr) {
                if (!is_selector(expr.op) || populations.of_group(expr.args[0]) < crowd_size) return false;
                const std::optional<Slowness> slowness = slowness_of(game, expr, use);
                if (!slowness || source == nullptr) return false;
                QuadraticRule& rule = found[{source->place.file, source->place.line}];
                rule.slowness = *slowness;
                rule.askers.insert(id);
                return true;
            });
        };
        const auto look_in_all = [&](const Statements& statements, const SelectorUse& use) {
            for (const Statement& statement : statements) {
                look_in(statement.condition, statement.source, use);
                for (const ActionCall& call : statement.actions) {
                    for (const ExprId argument : call.args)
                        look_in(argument, statement.source, {id, &call, use.script, use.is_spawning});
                    for (const InitialValueExpr& given : call.initial_values)
                        look_in(given.value, statement.source, use);
                }
            }
        };
        look_in(kind.target, kind.target_source, {id});
        for (const Transition* transition : transitions_of(kind))
            look_in(transition->condition, transition->source, {id});
        look_in_all(kind.script.each_tick, {.asker = id, .script = &kind.script});
        for (const State& state : kind.states)
            look_in_all(state.script.each_tick, {.asker = id, .script = &state.script});
        const bool is_spawning = populations.is_spawned_in_a_wave(id);
        if (!is_spawning && !populations.is_placed_in_a_wave(id)) continue;
        for (const Script* script : {&kind.script, &kind.states[kind.start].script})
            look_in_all(script->enter, {.asker = id, .is_spawning = is_spawning});
    }
    for (const auto& [place, rule] : found) {
        std::int64_t askers = 0;
        for (const KindId kind : rule.askers) askers += populations.of(kind);
        if (askers < crowd_size) continue;
        add_warning(problems, {place.first, place.second}, "each {} {}; {}", game.kind(*rule.askers.begin()).name,
                    rule.slowness.what, rule.slowness.fix);
    }
}

}  // namespace bestiary::tools
