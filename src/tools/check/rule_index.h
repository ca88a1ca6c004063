// Static analysis of a game's compiled rules, for `bestiary check`. It finds which kinds are players, what each kind
// can spawn and which actions its rules can run, all without playing the game.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "model/game.h"
#include "tools/layer.h"

namespace bestiary::tools {

// One statement of a game, and what triggers it.
struct Rule {
    const Statement* statement = nullptr;
    std::optional<MessageId> message;          // The message, if the statement is in an `on` handler.
    const Element* button = nullptr;           // The menu item or HUD button that runs it, if any.
    bool belongs_to_screen = false;            // It belongs to a screen, such as a menu.
    bool runs_once = false;                    // It is in game.toml's `enter`, which runs only in the first level.
    std::span<const Statement> earlier_steps;  // For one of a state's `steps`, those that come before it.

    // Whether anything that decides if an action runs passes the test. Besides the statement's condition, that is the
    // `if` of each named rule in it, and each `wait_until` in it or in an earlier step.
    template <typename Test>
    bool any_condition(Test test) const {
        const auto in_wait = [&](const ActionCall& call) {
            return call.op == ActionOp::wait_until && test(call.args[0]);
        };
        const auto in_guard = [&](const ActionCall& call) {
            return call.op == ActionOp::only_if && test(call.args[0]);
        };
        const auto waits = [&](const Statement& step) { return std::ranges::any_of(step.actions, in_wait); };
        return test(statement->condition) || any_action(in_guard) || waits(*statement) ||
               std::ranges::any_of(earlier_steps, waits);
    }
    template <typename Test>
    bool any_action(Test test) const {
        return std::ranges::any_of(statement->actions, test);
    }
    // Whether the same button or message triggers both rules.
    bool has_trigger_of(const Rule& other) const { return button == other.button && message == other.message; }
    // Whether it has any of these actions, even if its condition can never be true.
    bool does(std::initializer_list<ActionOp> action_words) const;
    // Whether it has an assignment to any of these variables, of any creature, even if its condition can never be true.
    bool assigns(std::initializer_list<VariableId> variables) const;
};

using RuleList = std::vector<Rule>;
using KindSet = std::set<KindId>;

RuleList rules_of_screen(const Screen& screen);
// Returns the rules of a screen, and of every screen that it can open directly or indirectly.
RuleList rules_from_screen(const Game& game, ScreenId first);
bool any_rule_does(const RuleList& rules, std::initializer_list<ActionOp> action_words);
// Returns each screen that an action can open. There are several if a variable names the screen.
std::vector<ScreenId> screens_opened_by(const Game& game, const ActionCall& call);
// Returns all of a kind's transitions: those in `any`, and those of each state.
std::vector<const Transition*> transitions_of(const Kind& kind);

// Whether any part of the expression is one of these words.
bool expression_uses(const Game& game, ExprId expression, std::initializer_list<ExprOp> words);
bool expression_reads(const Game& game, ExprId expression, VariableId variable);
// Whether one of the rule's conditions, or an argument of one of its actions, uses any of these words.
bool rule_uses(const Game& game, const Rule& rule, std::initializer_list<ExprOp> words);

// Whether `kind` has an `on.touch` handler that a creature of the kind `other` triggers.
bool reacts_to_touch_of(const Game& game, const Kind& kind, KindId other);
// Whether the player is expected to reach creatures of this kind. A pickup, a lever and an exit are such objectives:
// they have no team, do not walk, react to the player's touch, and do not have `assume_reachable` set.
bool is_objective(const Game& game, const Kind& kind, KindId player);

// The rules of every kind, and some facts that are derived from them. A "director" is the invisible creature that runs
// the rules of game.toml or of a level.
class RuleIndex {
public:
    explicit RuleIndex(const Game& game);

    // Returns a kind's rules. Those of the game's director include the rules of the HUD and the screens.
    const RuleList& of(KindId kind) const { return entry(kind).rules; }
    // Whether any rule of any of these kinds passes the test.
    template <typename Test>
    bool any(const KindSet& kinds, Test test) const {
        return std::ranges::any_of(kinds, [&](KindId kind) { return std::ranges::any_of(of(kind), test); });
    }

    // Whether the player's input changes what this kind does. Opening a menu or a map does not count.
    bool takes_input(KindId kind) const { return entry(kind).takes_input; }
    // Whether a health of 0 means death for this kind. It does not if the kind starts with no health, and neither its
    // rules nor those of game.toml test health.
    bool needs_health(KindId kind) const;
    // Whether a player controls this kind. Being on the team "players" is not enough, unless no kind is controlled
    // directly and the rules of game.toml take input.
    bool is_player(KindId kind) const { return std::ranges::binary_search(players_, kind); }
    const std::vector<KindId>& players() const { return players_; }

    // Returns these kinds, and every kind that they can spawn in this level, directly or indirectly. The level counts
    // from 0, and matters only because game.toml's `enter` runs in the first.
    KindSet with_spawned(KindSet kinds, int level) const;

private:
    struct Entry {
        RuleList rules;
        bool takes_input = false;
        KindSet spawns;
        KindSet spawns_once;  // The kinds that are spawned by rules that run only as the game begins.
    };

    const Entry& entry(KindId kind) const { return entries_[static_cast<std::size_t>(kind)]; }
    bool add_kinds_named_by(ExprId name, KindSet& kinds) const;
    KindSet kinds_named_by_variables() const;
    void note_spawns(Entry& entry, const KindSet& named) const;
    void find_players();

    const Game& game_;
    std::vector<Entry> entries_;  // It is indexed by KindId.
    std::vector<KindId> players_;
};

}  // namespace bestiary::tools
