#include "language/rules/death.h"

#include <algorithm>
#include <set>
#include <utility>

#include "language/rules/dependencies.h"
#include "language/rules/vocabulary.h"

namespace bestiary::language {
namespace {

using Expressions = std::vector<Expr>;

bool is_health(const Expr& expr) {
    return expr.op == ExprOp::variable && expr.constant == static_cast<Value>(VariableId::health);
}

// Finds out whether a condition asks if one particular creature is dead. Such a rule is meant for the dead, or at least
// deals with them itself, so it runs as it is written.
class DeathTest {
public:
    // `subject` is the creature in question: `self`, or the word before the dot, such as `other` or `it`. With no
    // subject, a test of any creature counts.
    DeathTest(const Expressions& table, std::optional<ExprOp> subject) : table_(table), subject_(subject) {}

    // Whether it compares the subject's health with 0, in either direction.
    bool tests_health(ExprId condition) const {
        return any_part(table_, condition, [&](const Expr& expr) { return means_alive(expr).has_value(); });
    }
    bool tests_for_zero_health(ExprId condition) const { return tests_for(false, condition); }
    bool tests_for_life(ExprId condition) const { return tests_for(true, condition); }

    // Whether the condition contains such a test. Naming a state counts too, because that state may be one that only
    // the dead are in.
    bool is_in(ExprId condition) const { return tests_health(condition) || !required_states(condition).empty(); }

    // The names that the condition requires the subject's state to equal. One that is not a literal is listed as -1.
    std::set<Value> required_states(ExprId id, bool negated = false) const {
        const Expr& expr = table_[id];
        const auto [left, right] = std::pair(expr.args[0], expr.args[1]);
        if (expr.op == ExprOp::logical_not) return required_states(left, !negated);
        std::set<Value> names;
        if (expr.op == ExprOp::logical_and || expr.op == ExprOp::logical_or) {
            names = required_states(left, negated);
            names.merge(required_states(right, negated));
        } else if (expr.op == ExprOp::equal && !negated) {
            if (asked(left).op == ExprOp::state) names.insert(literal(right).value_or(-1));
            if (asked(right).op == ExprOp::state) names.insert(literal(left).value_or(-1));
        }
        return names;
    }

    // Whether it asks for zero health, or for a state with one of these names.
    bool tests_for_death(ExprId condition, const std::set<Value>& death_state_names) const {
        const std::set<Value> names = required_states(condition);
        return tests_for_zero_health(condition) ||
               std::any_of(names.begin(), names.end(), [&](Value name) { return death_state_names.contains(name); });
    }

private:
    // True for a comparison such as `health > 0`, false for one such as `health == 0`, and nothing for any other.
    std::optional<bool> means_alive(const Expr& expr) const {
        const auto [left, right] = std::pair(expr.args[0], expr.args[1]);
        const bool is_less = expr.op == ExprOp::less;
        if (!is_less && expr.op != ExprOp::equal) return std::nullopt;
        if (is_health(asked(right)) && literal(left) == 0) return is_less;
        if (is_health(asked(left)) && (literal(right) == 0 || (is_less && literal(right) == Number::one))) return false;
        return std::nullopt;
    }

    bool tests_for(bool alive, ExprId id) const {
        const Expr& expr = table_[id];
        if (expr.op == ExprOp::logical_not) return tests_for(!alive, expr.args[0]);
        if (expr.op == ExprOp::logical_and || expr.op == ExprOp::logical_or)
            return tests_for(alive, expr.args[0]) || tests_for(alive, expr.args[1]);
        return means_alive(expr) == alive;
    }

    std::optional<Value> literal(ExprId id) const {
        return table_[id].op == ExprOp::constant ? std::optional(table_[id].constant) : std::nullopt;
    }

    // Returns what the expression reads from the subject, such as the `health` of `other.health`. If it is about
    // another creature, the result is the placeholder expression `no_expr`, which is a constant.
    const Expr& asked(ExprId id) const {
        const Expr& expr = table_[id];
        const bool has_dot = expr.op == ExprOp::member;
        const ExprOp about = has_dot ? table_[expr.args[0]].op : ExprOp::self;
        return table_[subject_.value_or(about) != about ? no_expr : has_dot ? expr.args[1] : id];
    }

    const Expressions& table_;
    std::optional<ExprOp> subject_;
};

template <typename Visit>
void each_script(Kind& kind, Visit visit) {
    visit(kind.script);
    for (State& state : kind.states) visit(state.script);
}

template <typename Visit>
void each_statement(Script& script, Visit visit) {
    for (Statements* list : {&script.enter, &script.each_tick, &script.exit, &script.steps})
        std::for_each(list->begin(), list->end(), visit);
    for (Handler& handler : script.handlers) std::for_each(handler.statements.begin(), handler.statements.end(), visit);
}

bool has_rule_for_dying(const Expressions& table, Kind& kind) {
    const DeathTest own(table, ExprOp::self);
    bool found = false;
    each_script(kind, [&](Script& script) {
        for (const Transition& transition : script.transitions) found |= own.tests_health(transition.condition);
        each_statement(script, [&](const Statement& statement) { found |= own.tests_health(statement.condition); });
    });
    return found;
}

// `health += 1` and `health = min(health + 1, 5)` change health by an amount. `health = 5` does not, and so revives.
bool adjusts_health(const Expressions& table, const ActionCall& call) {
    return call.op == ActionOp::assign && call.variable == VariableId::health &&
           (call.assignment != Assignment::set || any_part(table, call.args[0], is_health));
}

bool sets_own_variable(const ActionCall& call) { return call.op == ActionOp::assign && call.args[1] == no_expr; }

bool sets_own_health(const ActionCall& call) { return sets_own_variable(call) && call.variable == VariableId::health; }

bool removes(const Expressions& table, const ActionCall& call) {
    const Expr& state = table[call.args[0]];
    return call.op == ActionOp::go && state.op == ExprOp::constant && state.constant == gone_state;
}

template <typename Test>
bool has_command(const Statement& statement, Test test) {
    return std::any_of(statement.actions.begin(), statement.actions.end(), test);
}

bool is_for_the_living(const Expressions& table, const ActionCall& call) {
    return (properties_of(call.op) & needs_life) != 0 || adjusts_health(table, call);
}

// Whether only a living creature handles this message. Those are touches, input, noises, calls for help and hazards.
bool is_for_the_living(MessageId id) {
    return is_touch(id) || is_input(id) || id == MessageId::noise || id == MessageId::help || id == MessageId::hazard;
}

void mark_handlers(const Expressions& table, Script& script, WhenDead when_dead) {
    for (Handler& handler : script.handlers) {
        if (!is_for_the_living(handler.message)) continue;
        for (Statement& statement : handler.statements) {
            if (!DeathTest(table, ExprOp::self).is_in(statement.condition)) statement.when_dead = when_dead;
            statement.skips_dead_other =
                is_touch(handler.message) && !DeathTest(table, ExprOp::other).is_in(statement.condition);
        }
    }
}

void mark_healing(const Expressions& table, Statement& statement) {
    if (DeathTest(table, std::nullopt).is_in(statement.condition)) return;
    for (ActionCall& call : statement.actions) {
        const Expr& holder = table[call.args[1]];
        const bool has_chosen_holders = is_selector(holder.op) && holder.args[1] != no_expr;
        call.skips_dead_holder = adjusts_health(table, call) && call.args[1] != no_expr && !has_chosen_holders;
    }
}

// Whether a statement walks, shoots, heals or the like. One that also removes or revives the creature does not count.
bool acts_as_if_alive(const Expressions& table, const Statement& statement) {
    const auto ends_death = [&](const ActionCall& call) {
        return removes(table, call) || (sets_own_health(call) && !adjusts_health(table, call));
    };
    return has_command(statement, [&](const ActionCall& call) { return is_for_the_living(table, call); }) &&
           !has_command(statement, ends_death);
}

// Calls `visit(state, condition)` for each transition and each `go` that leads to a state other than `gone`.
template <typename Visit>
void each_change_of_state(const Game& game, Script& script, Visit visit) {
    const auto report = [&](Value state, ExprId condition) {
        if (state != gone_state) visit(static_cast<StateId>(state), condition);
    };
    for (const Transition& transition : script.transitions) report(transition.to, transition.condition);
    each_statement(script, [&](const Statement& statement) {
        for (const ActionCall& call : statement.actions) {
            if (call.op != ActionOp::go) continue;
            for (const Value state : possible_values(game, call.args[0])) report(state, statement.condition);
        }
    });
}

// Marks the states that a rule enters when somebody's health reaches 0, and returns their names.
std::set<Value> mark_death_states(Game& game) {
    std::set<Value> names;
    for (Kind& kind : game.kinds) {
        each_script(kind, [&](Script& script) {
            each_change_of_state(game, script, [&](StateId to, ExprId condition) {
                if (!DeathTest(game.expressions, std::nullopt).tests_for_zero_health(condition)) return;
                kind.states[to].answers_death = true;
                names.insert(kind.states[to].name_id);
            });
        });
    }
    return names;
}

// A rider is a creature that is attached to its owner, and it normally stops when the owner dies. It keeps working in a
// state that is marked `answers_death`. A bomb that its owner's death sets off may pass through several states, such as
// a fuse. So every state is marked, except those that are reached only by rules that are not about the owner being
// dead.
void mark_death_states_of_rider(const Game& game, Kind& kind, const std::set<Value>& death_state_names) {
    const DeathTest owner(game.expressions, ExprOp::owner);
    std::vector<StateId> open{kind.start};
    const auto follow = [&](StateId to, ExprId condition) {
        if (owner.tests_for_death(condition, death_state_names))
            kind.states[to].answers_death = true;
        else
            open.push_back(to);
    };
    each_change_of_state(game, kind.script, follow);
    std::vector<bool> is_reached(kind.states.size());
    while (!open.empty()) {
        const StateId state = open.back();
        open.pop_back();
        if (is_reached[state]) continue;
        is_reached[state] = true;
        each_change_of_state(game, kind.states[state].script, follow);
    }
    for (std::size_t state = 0; state < kind.states.size(); ++state)
        kind.states[state].answers_death |= !is_reached[state];
}

// The variables that a creature sets because it is dead, such as the timer in `fuse += dt if health <= 0`.
std::set<Value> variables_set_by_death(const Expressions& table, Kind& kind) {
    const DeathTest own(table, ExprOp::self);
    std::set<Value> found;
    const auto collect = [&](const Statement& statement) {
        for (const ActionCall& call : statement.actions) {
            if (sets_own_variable(call) && static_cast<std::size_t>(call.variable) >= builtin_variable_count)
                found.insert(static_cast<Value>(call.variable));
        }
    };
    std::set<Value> death_state_names;
    for (State& state : kind.states) {
        if (!state.answers_death) continue;
        death_state_names.insert(state.name_id);
        each_statement(state.script, collect);
    }
    each_statement(kind.script, [&](const Statement& statement) {
        if (own.tests_for_death(statement.condition, death_state_names)) collect(statement);
    });
    return found;
}

// Whether a rule of the state ends it, revives the creature or spawns another, with no help from outside.
bool moves_on_by_itself(const Expressions& table, const Script& script) {
    // `idle if health > 0` only waits for somebody else to revive the creature.
    const auto waits = [&](ExprId condition) { return DeathTest(table, ExprOp::self).tests_for_life(condition); };
    const auto moves_on = [&](const Statements& statements, bool counts_spawns) {
        return std::any_of(statements.begin(), statements.end(), [&](const Statement& statement) {
            return !waits(statement.condition) && has_command(statement, [&](const ActionCall& call) {
                return call.op == ActionOp::go || sets_own_health(call) ||
                       (counts_spawns && call.op == ActionOp::spawn);
            });
        });
    };
    // What `enter` spawns is in the world before the creature counts as a corpse.
    return moves_on(script.enter, false) || moves_on(script.each_tick, true) || moves_on(script.steps, true) ||
           std::any_of(script.handlers.begin(), script.handlers.end(),
                       [&](const Handler& on) { return is_frame(on.message) && moves_on(on.statements, true); }) ||
           std::any_of(script.transitions.begin(), script.transitions.end(),
                       [&](const Transition& transition) { return !waits(transition.condition); });
}

// The rules outside any state go on running in the death state, where they would make the corpse walk, shoot or heal.
// Those that are about death still run, and a state that none of them will end keeps a corpse.
void mark_rules_of_mortal(const Expressions& table, Kind& kind) {
    const DeathTest own(table, ExprOp::self);
    const std::set<Value> set_by_death = variables_set_by_death(table, kind);
    const auto follows_death = [&](ExprId condition) {
        return any_part(table, condition, [&](const Expr& expr) {
            return expr.op == ExprOp::variable && set_by_death.contains(expr.constant);
        });
    };
    bool ends_any_state = false;
    std::set<Value> ended_states;
    const auto note_exit = [&](ExprId condition, bool to_gone) {
        ends_any_state |= follows_death(condition) || (to_gone && own.tests_for_zero_health(condition));
        ended_states.merge(own.required_states(condition));
    };
    for (Statement& statement : kind.script.each_tick) {
        if (acts_as_if_alive(table, statement) && !own.is_in(statement.condition) &&
            !follows_death(statement.condition))
            statement.when_dead = WhenDead::skipped;
        for (const ActionCall& call : statement.actions) {
            if (call.op == ActionOp::go) note_exit(statement.condition, removes(table, call));
        }
    }
    for (Transition& transition : kind.script.transitions) {
        transition.skipped_when_dead =
            transition.to != gone_state && !own.is_in(transition.condition) && !follows_death(transition.condition);
        if (!own.tests_for_life(transition.condition)) note_exit(transition.condition, transition.to == gone_state);
    }
    for (State& state : kind.states)
        state.keeps_corpse =
            !ends_any_state && !ended_states.contains(state.name_id) && !moves_on_by_itself(table, state.script);
}

// Marks the rules that a creature which is attached to its owner skips while that owner is dead. A gun on a corpse must
// stop firing, whatever state it is in.
void mark_rules_of_rider(const Expressions& table, Script& script) {
    for (Statements* list : {&script.enter, &script.each_tick, &script.steps}) {
        for (Statement& statement : *list) {
            if (statement.when_dead == WhenDead::runs && acts_as_if_alive(table, statement) &&
                !DeathTest(table, std::nullopt).tests_health(statement.condition))
                statement.when_dead = WhenDead::skipped_on_dead_owner;
        }
    }
}

// Tells whether the expression is `first` with no condition, which is what a group's name on its own compiles to.
bool is_bare_name(const Expr& expr) { return expr.op == ExprOp::first && expr.args[1] == no_expr; }

// Makes `distance(hero)` in a condition ignore a dead hero, so that a corpse does not set off a trigger such as
// `distance(hero) < 20`.
void mark_distances(Expressions& table, ExprId condition) {
    if (DeathTest(table, std::nullopt).is_in(condition)) return;
    any_part(table, condition, [&](const Expr& expr) {
        const Expr& to = table[expr.args[0]];
        if (expr.op == ExprOp::distance && to.op == ExprOp::member && is_bare_name(table[to.args[0]]))
            table[to.args[0]].leaves_out = LeftOut::dead;
        return false;
    });
}

}  // namespace

void leave_out_the_dead(Game& game) {
    Expressions& table = game.expressions;
    for (Expr& expr : table) {
        if (!is_selector(expr.op)) continue;
        // A group's bare name compiles to `first` with no condition. A HUD or a test must still find a dead hero by it.
        if (is_bare_name(expr) || DeathTest(table, ExprOp::it).is_in(expr.args[1])) continue;
        // A creature that is still dying may yet split in two or add to the score, so `count(monsters) == 0` waits for
        // it.
        expr.leaves_out = expr.op == ExprOp::count ? LeftOut::corpses : LeftOut::dead;
    }
    const std::set<Value> death_state_names = mark_death_states(game);
    for (std::size_t index = 0; index < game.kinds.size(); ++index) {
        Kind& kind = game.kinds[index];
        const bool handles_death = game.is_creature(static_cast<KindId>(index)) && has_rule_for_dying(table, kind);
        kind.combat.is_mortal = kind.combat.starts_with_health && (handles_death || kind.team != no_team);
        if (handles_death) mark_rules_of_mortal(table, kind);
        if (kind.physics.rides) mark_death_states_of_rider(game, kind, death_state_names);
        each_script(kind, [&](Script& script) {
            mark_handlers(table, script, &script == &kind.script ? WhenDead::skipped : WhenDead::runs_in_death_state);
            if (kind.physics.rides) mark_rules_of_rider(table, script);
            for (const Transition& transition : script.transitions) mark_distances(table, transition.condition);
            each_statement(script, [&](Statement& statement) {
                mark_healing(table, statement);
                mark_distances(table, statement.condition);
            });
        });
        // `target = "hero"` must let go of a dead hero, as the default target does.
        if (is_bare_name(table[kind.target])) table[kind.target].leaves_out = LeftOut::dead;
    }
}

}  // namespace bestiary::language
