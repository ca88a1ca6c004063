// What a game's rules can do, found by reading them and not by playing.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <set>
#include <vector>

#include "model/game.h"
#include "tools/layer.h"

namespace bestiary::tools {

// A statement, and what sets it off.
struct Rule {
    const Statement* statement = nullptr;
    std::optional<MessageId> message;  // Set if it is in an `on` list.
    const Element* button = nullptr;   // Set if it is a choice of a menu or a button of the HUD.
    bool is_of_screen = false;
    bool runs_once = false;  // The game's own `enter`, which the later levels do not run.

    bool does(std::initializer_list<ActionOp> action_words) const;
    bool assigns(std::initializer_list<VariableId> variables) const;
};

using RuleList = std::vector<Rule>;
using KindSet = std::set<KindId>;

RuleList rules_of_screen(const Screen& screen);
// The rules of the screen, and of all screens that it can lead to.
RuleList rules_from_screen(const Game& game, ScreenId first);
bool any_rule_does(const RuleList& rules, std::initializer_list<ActionOp> action_words);
// The screen that a command opens. The command must be an `open`.
ScreenId screen_opened_by(const Game& game, const ActionCall& command);
std::vector<const Transition*> transitions_of(const Kind& kind);

// Whether any part of the expression is one of these words.
bool expression_uses(const Game& game, ExprId expression, std::initializer_list<ExprOp> words);
bool expression_reads(const Game& game, ExprId expression, VariableId variable);
// The same for the rule's condition and arguments.
bool rule_uses(const Game& game, const Rule& rule, std::initializer_list<ExprOp> words);

class RuleIndex {
public:
    explicit RuleIndex(const Game& game);

    // The game's own rules include those of the HUD and the screens.
    const RuleList& of(KindId kind) const { return entry(kind).rules; }
    template <typename Test>
    bool any(const KindSet& kinds, Test test) const {
        return std::ranges::any_of(kinds, [&](KindId kind) { return std::ranges::any_of(of(kind), test); });
    }

    // Whether input changes what it does. Opening a menu or a map does not count.
    bool takes_input(KindId kind) const { return entry(kind).takes_input; }
    // False for a kind whose health is always 0, and which no rule of its own or of the game asks about.
    bool needs_health(KindId kind) const;
    // Whether it is a player's own character, and not only an ally of the team "players".
    bool is_player(KindId kind) const { return std::ranges::binary_search(players_, kind); }
    const std::vector<KindId>& players() const { return players_; }

    // These kinds, and all that they or their offspring can spawn in this level.
    KindSet with_offspring(KindSet kinds, int level) const;

private:
    struct Entry {
        RuleList rules;
        bool takes_input = false;
        KindSet spawns;
        KindSet spawns_once;  // By rules that run only as the game begins.
    };

    const Entry& entry(KindId kind) const { return entries_[static_cast<std::size_t>(kind)]; }
    KindSet kinds_named_by_variables() const;
    void note_spawns(Entry& entry, const KindSet& named) const;
    void find_players();

    const Game& game_;
    std::vector<Entry> entries_;  // By KindId.
    std::vector<KindId> players_;
};

}  // namespace bestiary::tools
