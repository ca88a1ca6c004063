#include "tools/explorer/search/game_profile.h"

#include <algorithm>

#include "language/keys/forms.h"
#include "language/rules/dependencies.h"
#include "tools/check/generated_levels.h"
#include "tools/check/trial.h"
#include "tools/debugger/rule_values.h"
#include "tools/explorer/search/milestones.h"

namespace bestiary::tools {
namespace {

constexpr Value health_of_a_boss = 8 * Number::one;
constexpr std::int64_t max_wait = 30 * 60 * ticks_per_second;

// Returns the largest number of seconds that an expression compares a clock with, or repeats after.
Value seconds_awaited_in(const Game& game, ExprId id) {
    if (id == no_expr) return 0;
    const Expr& expr = game.expressions[id];
    Value longest = 0;
    const bool is_timed = expr.op == ExprOp::every || ((expr.op == ExprOp::less || expr.op == ExprOp::equal) &&
                                                       expression_uses(game, id, {ExprOp::time, ExprOp::clock}));
    for (const ExprId argument : expr.args) {
        const Expr& part = game.expressions[argument];
        const bool is_limit = is_timed && argument != no_expr && part.op == ExprOp::constant;
        longest = std::max(longest, is_limit ? part.constant : seconds_awaited_in(game, argument));
    }
    return longest;
}

// Timers and kept values change by themselves, and points and creatures take too many values to be told apart.
std::vector<VariableId> progress_variables_of(const Game& game, const Kind& kind) {
    std::vector<VariableId> found;
    for (std::size_t index = builtin_variable_count; index < kind.variables.size(); ++index) {
        const auto id = static_cast<VariableId>(index);
        const Type type = game.variables[index].type;
        if (is_part_of_dialogue(game.variables[index]) && game.variables[index].name != "dialogue.place") continue;
        if (!kind.is_constant(id) && (type == Type::number || type == Type::flag || type == Type::name) &&
            std::ranges::count(kind.timers, id, &Timer::variable) == 0 && std::ranges::count(game.kept, id) == 0)
            found.push_back(id);
    }
    // A cutscene has nothing else to show that it is going on.
    if (kind.uses.steps && kind.team == no_team && !kind.uses.walks) found.push_back(VariableId::steps_position);
    return found;
}

std::optional<Action> button_pressed_for(const Rule& rule) {
    if (rule.message < MessageId::first_press || rule.message >= MessageId::first_release) return std::nullopt;
    return static_cast<Action>(static_cast<int>(*rule.message) - static_cast<int>(MessageId::first_press));
}

// Returns the button that alone makes a rule start the level again.
std::optional<Action> reset_button_of(const Game& game, const Rule& rule) {
    if (rule.belongs_to_screen || !rule.does({ActionOp::retry, ActionOp::restart})) return std::nullopt;
    const Expr& condition = game.expressions[rule.statement->condition];
    if (rule.statement->condition == no_expr) return button_pressed_for(rule);
    if (condition.op != ExprOp::pressed || game.expressions[condition.args[0]].op != ExprOp::constant)
        return std::nullopt;
    return static_cast<Action>(game.expressions[condition.args[0]].constant);
}

}  // namespace

GameProfile::GameProfile(const Game& played) : game(played), rules(played), roles_(played.kinds.size()) {
    for (auto index = static_cast<std::size_t>(Action::jump); index < game.controls.actions.size(); ++index) {
        const auto action = static_cast<Action>(index);
        const bool is_move = action == Action::pause || action == Action::strafe_left || action == Action::strafe_right;
        if (!is_move && (game.controls.used & PlayerInput::bit(action)) != 0 && has_button_for(game, action))
            buttons.push_back(action);
    }
    for (std::size_t index = 0; index < game.kinds.size(); ++index) {
        const auto id = static_cast<KindId>(index);
        const Kind& kind = game.kinds[index];
        Role& role = roles_[index];
        role.variables = progress_variables_of(game, kind);
        note_waits(kind, rules.of(id));
        if (kind.team == no_team && !can_be_pushed(id)) note_tallies(id);
        for (const Rule& rule : rules.of(id)) {
            // The tap that cancels the stock prompt for a new key has nothing to do with play.
            if (rule.belongs_to_screen && is_stock(rule.statement->source->place)) continue;
            aims_with_pointer |= rule_uses(game, rule, {ExprOp::pointer});
            takes_taps |= rule.message == MessageId::tap || aims_with_pointer;
            if (button_pressed_for(rule) && rules.is_player(id) && rule.does({ActionOp::dash})) {
                dash = button_pressed_for(rule);
                can_dash = rule.statement->condition;
            }
            const std::optional<Action> reset = reset_button_of(game, rule);
            if (reset && std::erase(buttons, *reset) > 0) rare_buttons.push_back(*reset);
        }
        if (!game.is_creature(id)) continue;
        role.can_be_hit = kind.combat.starts_with_health && (kind.team != no_team || kind.combat.answers_hits);
        for (const KindId player : rules.players()) {
            role.reacts_to_touch |=
                reacts_to_touch_of(game, kind, player) || reacts_to_touch_of(game, game.kind(player), id);
            role.is_objective |= is_objective(game, kind, player);
        }
        if (role.is_objective) objectives.push_back(id);
        role.can_be_pushed = can_be_pushed(id);
        if (role.can_be_pushed) pushable_kinds.push_back(id);
        const bool is_enemy = role.can_be_hit && kind.team != no_team && !kind.physics.can_be_solid;
        role.is_boss = is_enemy && !rules.is_player(id) &&
                       kind.variables[static_cast<std::size_t>(VariableId::health)].initial >= health_of_a_boss;
        const bool responds = role.can_be_hit || role.reacts_to_touch || rules.takes_input(id) || kind.is_remembered;
        role.is_worth_a_visit = role.is_boss || (responds && !is_enemy && !rules.is_player(id));
    }
    for (const Action button : std::vector(buttons)) {
        if (only_shows_something(button) && std::erase(buttons, button) > 0) rare_buttons.push_back(button);
    }
    milestone_weights = tools::milestone_weights(game, rules);
}

bool GameProfile::only_shows_something(Action button) const {
    const auto reads_it = [&](const Expr& expr) {
        const Expr& which = game.expressions[expr.args[0]];
        return (expr.op == ExprOp::pressed || expr.op == ExprOp::held) &&
               (which.op != ExprOp::constant || which.constant == static_cast<Value>(button));
    };
    const auto matters = [&](const ActionCall& call) {
        const auto has_any = [&](ScreenId screen) {
            return std::ranges::any_of(rules_from_screen(game, screen),
                                       [](const Rule& rule) { return rule.any_action(has_consequence); });
        };
        return has_consequence(call) || std::ranges::any_of(screens_opened_by(game, call), has_any);
    };
    bool opens = false;
    for (std::size_t kind = 0; kind < game.kinds.size(); ++kind) {
        for (const Rule& rule : rules.of(static_cast<KindId>(kind))) {
            if (rule.belongs_to_screen || button_pressed_for(rule) != button) continue;
            if (rule.any_action(matters)) return false;
            opens |= rule.does({ActionOp::open});
        }
    }
    return opens && std::ranges::none_of(game.expressions, reads_it);
}

bool GameProfile::can_be_pushed(KindId id) const {
    const Kind& kind = game.kind(id);
    if (!kind.physics.can_be_solid || kind.team != no_team || kind.uses.patrols) return false;
    const auto sets_position = [](const Rule& rule) { return rule.assigns({VariableId::position}); };
    const auto moves_what_it_touches = [&](const Rule& rule) {
        const auto group = static_cast<GroupId>(*rule.message) - static_cast<GroupId>(MessageId::first_touch);
        return std::ranges::binary_search(game.groups[group], id) && sets_position(rule);
    };
    return kind.uses.moves || rules.any({id}, sets_position) ||
           rules.any({rules.players().begin(), rules.players().end()}, [&](const Rule& rule) {
               return rule.message && is_touch(*rule.message) && moves_what_it_touches(rule);
           });
}

// A transition out of a later state is left out, because it usually undoes the one that led there.
void GameProfile::note_tallies(KindId owner) {
    const Kind& kind = game.kind(owner);
    for (const Rule& rule : rules.of(owner)) note_tallies(owner, rule.statement->condition);
    for (const Transition& transition : kind.script.transitions) note_tallies(owner, transition.condition);
    if (kind.states.empty()) return;
    for (const Transition& transition : kind.states[kind.start].script.transitions)
        note_tallies(owner, transition.condition);
}

void GameProfile::note_tallies(KindId owner, ExprId condition) {
    constexpr std::size_t max_tallies = 16;
    const Expr& whole = game.expressions[condition];
    if (condition == no_expr || tallies.size() == max_tallies) return;
    if (whole.op == ExprOp::logical_and) {
        note_tallies(owner, whole.args[0]);
        return note_tallies(owner, whole.args[1]);
    }
    const Expr& comparison = whole.op == ExprOp::logical_not ? game.expressions[whole.args[0]] : whole;
    if (comparison.op != ExprOp::equal && comparison.op != ExprOp::less) return;
    // A plain count is left out, and so is one of enemies, since whatever goes or is hurt already counts as progress.
    const auto counts_things = [&](ExprId id) {
        const Expr &expr = game.expressions[id], &group = game.expressions[expr.args[0]];
        return expr.op == ExprOp::count && expr.args[1] != no_expr && group.op == ExprOp::constant &&
               std::ranges::all_of(game.groups[static_cast<std::size_t>(group.constant)],
                                   [&](KindId kind) { return game.kind(kind).team == no_team; });
    };
    if (std::ranges::any_of(comparison.args, counts_things) && !draws_random(game, condition) &&
        !expression_uses(game, condition, {ExprOp::other, ExprOp::extension}))
        tallies.push_back({owner, condition});
}

KindSet GameProfile::kinds_in(int level) const {
    const auto index = static_cast<std::size_t>(level);
    KindSet placed{director_kind, game.levels[index].director};
    add_placed_kinds(game, index, placed);
    return rules.with_spawned(placed, level);
}

void GameProfile::note_waits(const Kind& kind, const RuleList& own) {
    Value longest = 0, in_steps = 0;
    // The stock creatures' waits only pace their own behaviour.
    for (const Transition* transition : transitions_of(kind)) {
        if (transition->source != nullptr && !is_stock(transition->source->place))
            longest = std::max(longest, seconds_awaited_in(game, transition->condition));
    }
    for (const Timer& timer : kind.timers)
        longest = std::max(longest, kind.variables[static_cast<std::size_t>(timer.variable)].initial);
    for (const Rule& rule : own) {
        longest = std::max(longest, seconds_awaited_in(game, rule.statement->condition));
        for (const ActionCall& call : rule.statement->actions) {
            const Expr& value = game.expressions[call.args[0]];
            const bool sets_timer =
                call.op == ActionOp::assign && std::ranges::count(kind.timers, call.variable, &Timer::variable) > 0;
            longest = std::max(longest, seconds_awaited_in(game, call.args[0]));
            if (value.op != ExprOp::constant) continue;
            if (sets_timer) longest = std::max(longest, value.constant);
            if (call.op == ActionOp::wait) in_steps += std::clamp<Value>(value.constant, 0, INT32_MAX);
        }
    }
    const Value seconds = std::max(longest, in_steps) / Number::one + 1;
    longest_wait = std::max(longest_wait, std::min(seconds, max_wait / ticks_per_second) * ticks_per_second);
}

// A weapon in the player's hand takes input too, so a creature that steers is preferred.
std::optional<Slot> GameProfile::avatar_in(const Simulation& sim) const {
    std::optional<Slot> best;
    for (const KindId kind : rules.players()) {
        for (const Slot slot : sim.all(kind)) {
            const auto rank = [&](Slot one) {
                return std::tuple(is_dead(sim, one), !sim.kind_of(one).uses.steers,
                                  sim.kind_of(one).physics.rides.has_value(), sim.creatures.serial[one]);
            };
            const bool is_part = sim.kind_of(slot).physics.rides && sim.creatures.owner[slot];
            if (sim.creatures.player[slot] == 0 && !is_part && (!best || rank(slot) < rank(*best))) best = slot;
        }
    }
    return best;
}

bool GameProfile::is_dead(const Simulation& sim, Slot avatar) const {
    return sim.number(avatar, VariableId::health) <= 0 && rules.needs_health(sim.creatures.kind[avatar]);
}

}  // namespace bestiary::tools
