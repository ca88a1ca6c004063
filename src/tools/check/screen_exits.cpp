#include "tools/check/screen_exits.h"

#include <fmt/core.h>

#include "language/keys/forms.h"

namespace bestiary::tools {
namespace {

// Whether it keeps the player's input from the creatures.
bool blocks_play(const Screen& screen) { return screen.pauses || !screen.menu.empty(); }

class ScreenCheck {
public:
    ScreenCheck(Trial& trial, const RuleIndex& rules, Problems& problems)
        : trial_(trial), game_(*trial.sim().game), rules_(rules), problems_(problems) {}

    void run() {
        const std::set<ScreenId> used = screens_in_use();
        for (const ScreenId id : used) {
            if (blocks_play(screen(id))) check_rules(id);
        }
        for (const ScreenId id : used) {
            if (blocks_play(screen(id)) && !stuck_.contains(id) && !closes_plainly(id)) check_by_playing(id);
        }
        const std::optional<ScreenId> game_over = game_over_screen(game_);
        if (game_over && used.contains(*game_over) && !blocks_play(screen(*game_over)))
            check_bare_game_over(*game_over);
    }

private:
    const Screen& screen(ScreenId id) const { return game_.interface.screens[id]; }

    template <typename Visit>
    void each_rule_outside_screens(Visit visit) const {
        for (std::size_t kind = 0; kind < game_.kinds.size(); ++kind) {
            for (const Rule& rule : rules_.of(static_cast<KindId>(kind))) {
                if (!rule.is_of_screen) visit(rule);
            }
        }
    }

    std::set<ScreenId> screens_in_use() const {
        std::set<ScreenId> used;
        std::vector<ScreenId> waiting;
        const auto add = [&](std::optional<ScreenId> id) {
            if (id && screen(*id).exists && used.insert(*id).second) waiting.push_back(*id);
        };
        const auto add_opened = [&](const Rule& rule) {
            for (const ActionCall& command : rule.statement->commands) {
                if (command.op == ActionOp::open) add(screen_opened_by(game_, command));
                if (command.op == ActionOp::next_level) add(game_.interface.win);
            }
        };
        add(game_.interface.title);
        each_rule_outside_screens(add_opened);
        while (!waiting.empty()) {
            const ScreenId id = waiting.back();
            waiting.pop_back();
            std::ranges::for_each(rules_of_screen(screen(id)), add_opened);
        }
        return used;
    }

    bool can_be_set_off(const Rule& rule) const {
        if (!rule.message || *rule.message == MessageId::tap) return true;
        const auto action =
            (static_cast<unsigned>(*rule.message) - static_cast<unsigned>(MessageId::first_press)) % max_actions;
        return has_button_for(game_, static_cast<Action>(action));
    }

    // A title must lead into the game, unless the title is all that there is of it, as in a launcher.
    bool is_quit_enough(ScreenId id) const { return id != game_.interface.title || rules_.players().empty(); }

    bool leaves(ScreenId id, const Rule& rule) const {
        using enum ActionOp;
        return rule.does({retry, restart, next_level, load_level}) || (rule.does({quit}) && is_quit_enough(id));
    }

    static bool is_in(const Statements& statements, const Rule& rule) {
        return std::ranges::any_of(statements, [&](const Statement& each) { return &each == rule.statement; });
    }

    // The rules that may end it, whatever their conditions.
    RuleList exits_of(ScreenId id) const {
        RuleList exits, own = rules_of_screen(screen(id));
        // Its `exit` rules run only once something else has closed it.
        std::erase_if(own,
                      [&](const Rule& rule) { return is_in(screen(id).script.exit, rule) || !can_be_set_off(rule); });
        for (const Rule& rule : own) {
            if (rule.does({ActionOp::close}) || leaves(id, rule)) exits.push_back(rule);
        }
        if (!any_rule_does(own, {ActionOp::open}) || closes_plainly(id)) return exits;
        for (const Rule& rule : rules_from_screen(game_, id)) {
            // A screen on top of it ends it only by closing twice.
            const bool closes_twice =
                std::ranges::count(rule.statement->commands, ActionOp::close, &ActionCall::op) > 1;
            if (can_be_set_off(rule) && (closes_twice || leaves(id, rule))) exits.push_back(rule);
        }
        return exits;
    }

    // Most screens have a choice or a key that only closes them, and need not be tried.
    bool closes_plainly(ScreenId id) const {
        const RuleList own = rules_of_screen(screen(id));
        return screen(id).script.exit.empty() && std::ranges::any_of(own, [&](const Rule& rule) {
                   const bool is_offered =
                       rule.button != nullptr ? rule.button->when == no_expr : rule.message.has_value();
                   const auto opens_too = [&](const Rule& other) {
                       return other.button == rule.button && other.message == rule.message &&
                              other.does({ActionOp::open});
                   };
                   return is_offered && can_be_set_off(rule) && rule.statement->condition == no_expr &&
                          rule.does({ActionOp::close}) && std::ranges::none_of(own, opens_too);
               });
    }

    // While a screen does not pause, the rules of the game and its creatures still run.
    bool may_end_from_outside(ScreenId id) const {
        bool may_end = false;
        if (screen(id).pauses) return false;
        each_rule_outside_screens([&](const Rule& rule) {
            may_end = may_end || rule.does({ActionOp::close, ActionOp::retry, ActionOp::restart, ActionOp::quit});
        });
        return may_end;
    }

    void report_screen(ScreenId id, const std::string& message, bool is_warning) {
        const Node* screens = game_.package.game.find("screens");
        const Node* node = screens != nullptr ? screens->find(screen(id).name) : nullptr;
        const Place place = node != nullptr && !is_stock(node->place) ? node->place : Place{"game.toml", 1};
        problems_.push_back(
            {{place.file, place.line}, fmt::format(R"(the screen "{}" {})", screen(id).name, message), is_warning});
    }

    void check_rules(ScreenId id) {
        if (!exits_of(id).empty() || may_end_from_outside(id)) return;
        const RuleList all = rules_from_screen(game_, id);
        // Two rules of a screen on top may close both screens between them, which only playing will show.
        if (std::ranges::count_if(all, [](const Rule& rule) { return rule.does({ActionOp::close}); }) > 1 &&
            !holds_player(id))
            return;
        stuck_.insert(id);
        if (id == game_.interface.title) {
            // A game with no player may be nothing but its screens.
            report_screen(id, R"(has no way into the game; add { text = "Play", do = ["close"] } to its menu)",
                          rules_.players().empty());
        } else {
            // The player of a finished game loses nothing by having to close the window.
            const bool is_last = id == game_.interface.win, is_loss = id == game_over_screen(game_);
            report_screen(
                id,
                fmt::format(R"(has no way out; add a choice such as {{ text = "{}", do = ["{}"] }} to its menu)",
                            is_last   ? "Quit"
                            : is_loss ? "Try again"
                                      : "Back",
                            is_last   ? "quit"
                            : is_loss ? "retry"
                                      : "close"),
                is_last);
        }
    }

    // Opens it and presses everything. True if the player is still held at the end, and by nothing already reported.
    bool holds_player(ScreenId id) {
        constexpr int patience = 40 * ticks_per_second;
        if (budget_.left <= 0 || passed_through_.contains(id)) return false;
        trial_.rewind();
        Simulation& sim = trial_.sim();
        sim.screens.clear();
        sim.screen_orders = {id};
        const auto holds = [&](const OpenScreen& open) { return blocks_play(screen(open.id)); };
        const auto is_known = [&](const OpenScreen& open) { return stuck_.contains(open.id); };
        ButtonMasher masher(game_, true);
        std::set<ScreenId> seen;
        trial_.step(budget_);
        // Each new page of a long conversation starts the count again.
        for (int waited = 0; waited < patience; ++waited) {
            if (!trial_.can_afford_step(budget_) || std::ranges::any_of(sim.screens, is_known)) return false;
            if (std::ranges::none_of(sim.screens, holds) || trial_.has_retried() || trial_.has_restarted() ||
                trial_.has_left()) {
                passed_through_.merge(seen);
                return false;
            }
            if (seen.insert(sim.screens.back().id).second) waited = 0;
            // A long delay or timer need not be sat through.
            Time& age = sim.screens.back().age;
            if (waited > patience / 2) age = std::max(age, Time::seconds(3601));
            trial_.step(budget_, masher.next());
        }
        return true;
    }

    void check_by_playing(ScreenId id) {
        if (may_end_from_outside(id) || !holds_player(id)) return;
        const RuleList exits = exits_of(id);
        const bool pauses = screen(id).pauses;
        const auto waits_for_stopped_game = [&](const Rule& rule) {
            using enum ExprOp;
            return pauses && expression_uses(game_, rule.statement->condition, {time, clock, every, pressed, held});
        };
        if (!exits.empty() && std::ranges::all_of(exits, waits_for_stopped_game)) {
            report_screen(id,
                          "has no way out, since time, clock, every, pressed and held stand still while it pauses the "
                          "game; use screen_time, or a rule in on.press",
                          false);
        } else {
            report_screen(id,
                          "may have no way out: nothing that was pressed in it led back to the game; give it a choice "
                          "that always closes it",
                          true);
        }
    }

    // With no menu it holds no input back, but the players are dead.
    void check_bare_game_over(ScreenId id) {
        if (!exits_of(id).empty() || may_end_from_outside(id)) return;
        report_screen(id, R"(offers no way to go on; add { text = "Try again", do = ["retry"] } to its menu)", true);
    }

    Trial& trial_;
    const Game& game_;
    const RuleIndex& rules_;
    Problems& problems_;
    WorkBudget budget_;
    std::set<ScreenId> stuck_;
    std::set<ScreenId> passed_through_;  // On the way out of another screen, so they have a way out too.
};

}  // namespace

void check_screens_have_exits(Trial& trial, const RuleIndex& rules, Problems& problems) {
    ScreenCheck(trial, rules, problems).run();
}

}  // namespace bestiary::tools
