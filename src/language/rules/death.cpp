#include "language/rules/death.h"

#include <algorithm>
#include <map>
#include <utility>

#include "language/rules/reach.h"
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
    // `subject` is the word before the dot, such as `other` or `it`. With none, it may be any creature.
    DeathTest(const Expressions& table, std::optional<ExprOp> subject) : table_(table), subject_(subject) {}

    // Whether it compares the subject's health with 0, in either direction.
    bool tests_health(ExprId condition) const {
        return any_part(table_, condition, [&](const Expr& expr) {
            const auto [left, right] = std::pair(expr.args[0], expr.args[1]);
            if (expr.op != ExprOp::less && expr.op != ExprOp::equal) return false;
            if (is_health(asked(right))) return is_constant(left, 0);
            return is_health(asked(left)) &&
                   (is_constant(right, 0) || (expr.op == ExprOp::less && is_constant(right, Number::one)));
        });
    }

    // Naming a state counts too, because that state may be one that only the dead are in.
    bool is_in(ExprId condition) const { return tests_health(condition) || requires_state(condition, false); }

private:
    bool is_constant(ExprId id, Value value) const {
        return table_[id].op == ExprOp::constant && table_[id].constant == value;
    }

    // What the expression asks of the subject, or a constant if it is about someone else.
    const Expr& asked(ExprId id) const {
        const Expr& expr = table_[id];
        const bool has_dot = expr.op == ExprOp::member;
        const ExprOp about = has_dot ? table_[expr.args[0]].op : ExprOp::self;
        return table_[subject_.value_or(about) != about ? no_expr : has_dot ? expr.args[1] : id];
    }

    bool requires_state(ExprId id, bool negated) const {
        const Expr& expr = table_[id];
        if (expr.op == ExprOp::logical_not) return requires_state(expr.args[0], !negated);
        if (expr.op == ExprOp::logical_and || expr.op == ExprOp::logical_or)
            return requires_state(expr.args[0], negated) || requires_state(expr.args[1], negated);
        return expr.op == ExprOp::equal && !negated &&
               (asked(expr.args[0]).op == ExprOp::state || asked(expr.args[1]).op == ExprOp::state);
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
    for (Statements* list : {&script.enter, &script.each_tick, &script.exit})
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
bool adjusts_health(const Expressions& table, const ActionCall& command) {
    return command.op == ActionOp::assign && command.variable == VariableId::health &&
           (command.assignment != Assignment::set || any_part(table, command.args[0], is_health));
}

bool is_for_the_living(const Expressions& table, const ActionCall& command) {
    if (command.op == ActionOp::go && table[command.args[0]].constant == gone_state) return false;
    const auto word = std::find_if(action_words().begin(), action_words().end(),
                                   [&](const Word<ActionOp>& known) { return known.id == command.op; });
    return word != action_words().end() ? (word->traits & needs_life) != 0 : adjusts_health(table, command);
}

// Touches, input and what the senses report.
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
    for (ActionCall& command : statement.commands) {
        const Expr& holder = table[command.args[1]];
        const bool has_chosen_holders = is_selector(holder.op) && holder.args[1] != no_expr;
        command.skips_dead_holder = adjusts_health(table, command) && command.args[1] != no_expr && !has_chosen_holders;
    }
}

// The rules outside any state go on running in the death state, where they would make the corpse walk, shoot or heal.
void mark_rules_of_every_state(const Expressions& table, Script& script) {
    const DeathTest own(table, ExprOp::self);
    for (Statement& statement : script.each_tick) {
        const bool acts = std::any_of(statement.commands.begin(), statement.commands.end(),
                                      [&](const ActionCall& command) { return is_for_the_living(table, command); });
        if (acts && !own.is_in(statement.condition)) statement.when_dead = WhenDead::skipped;
    }
    for (Transition& transition : script.transitions)
        transition.skipped_when_dead = transition.to != gone_state && !own.is_in(transition.condition);
}

std::vector<StateId> destinations_of(const Expressions& table, Script& script) {
    std::vector<StateId> found;
    for (const Transition& transition : script.transitions) found.push_back(transition.to);
    each_statement(script, [&](const Statement& statement) {
        for (const ActionCall& command : statement.commands) {
            if (command.op == ActionOp::go) found.push_back(static_cast<StateId>(table[command.args[0]].constant));
        }
    });
    return found;
}

// Searches backward from `gone`. The states that the search does not reach keep a corpse.
void mark_states_that_keep_corpses(const Expressions& table, Kind& kind) {
    const auto removes = [](const Transition& transition) { return transition.to == gone_state; };
    if (std::any_of(kind.script.transitions.begin(), kind.script.transitions.end(), removes)) return;
    std::multimap<StateId, StateId> sources;
    for (std::size_t index = 0; index < kind.states.size(); ++index) {
        kind.states[index].keeps_corpse = true;
        for (const StateId to : destinations_of(table, kind.states[index].script))
            sources.emplace(to, static_cast<StateId>(index));
    }
    for (std::vector<StateId> open{gone_state}; !open.empty();) {
        const auto [first, end] = sources.equal_range(open.back());
        open.pop_back();
        for (auto source = first; source != end; ++source) {
            if (std::exchange(kind.states[source->second].keeps_corpse, false)) open.push_back(source->second);
        }
    }
}

}  // namespace

void leave_out_the_dead(Game& game) {
    Expressions& table = game.expressions;
    for (Expr& expr : table) {
        if (!is_selector(expr.op)) continue;
        // A group's bare name compiles to `first` with no condition. A HUD or a test must still find a dead hero by it.
        const bool is_name = expr.op == ExprOp::first && expr.args[1] == no_expr;
        if (is_name || DeathTest(table, ExprOp::it).is_in(expr.args[1])) continue;
        // One that is still dying may yet split in two or add to the score, so `count(monsters) == 0` waits for it.
        expr.leaves_out = expr.op == ExprOp::count ? LeftOut::corpses : LeftOut::dead;
    }
    for (std::size_t index = 0; index < game.kinds.size(); ++index) {
        Kind& kind = game.kinds[index];
        const bool handles_death = game.is_creature(static_cast<KindId>(index)) && has_rule_for_dying(table, kind);
        kind.combat.is_mortal = kind.combat.starts_with_health && (handles_death || kind.team != no_team);
        if (handles_death) {
            mark_rules_of_every_state(table, kind.script);
            mark_states_that_keep_corpses(table, kind);
        }
        each_script(kind, [&](Script& script) {
            mark_handlers(table, script, &script == &kind.script ? WhenDead::skipped : WhenDead::runs_in_death_state);
            each_statement(script, [&](Statement& statement) { mark_healing(table, statement); });
        });
        // `target = "hero"` must let go of a dead hero, as the default target does.
        if (Expr& target = table[kind.target]; target.op == ExprOp::first && target.args[1] == no_expr)
            target.leaves_out = LeftOut::dead;
    }
}

}  // namespace bestiary::language
