// Finds screens, such as menus, that the player can get into but not out of. It reads the rules first, and then opens
// each doubtful screen in a trial (a test world that is played automatically) and presses buttons at random.
#include <fmt/core.h>

#include "language/keys/forms.h"
#include "tools/check/level_check.h"

namespace bestiary::tools {
namespace {

// Whether the screen stops the player's input from reaching the creatures.
bool blocks_play(const Screen& screen) { return screen.pauses || !screen.menu.empty(); }

class ScreenCheck {
public:
    ScreenCheck(Trial& trial, const RuleIndex& rules, Problems& problems)
        : trial_(trial), game_(*trial.sim().game), rules_(rules), problems_(problems) {
        for (std::size_t kind = 0; kind < game_.kinds.size(); ++kind)
            std::ranges::copy(rules.of(static_cast<KindId>(kind)), std::back_inserter(outside_rules_));
        std::erase_if(outside_rules_, [](const Rule& rule) { return rule.belongs_to_screen; });
    }

    void run() {
        const std::set<ScreenId> used = screens_in_use();
        for (const ScreenId id : used) {
            if (blocks_play(screen(id))) check_rules(id);
        }
        for (const ScreenId id : used) {
            if (blocks_play(screen(id)) && !stuck_.contains(id) && !always_closes(id)) check_by_playing(id);
        }
        const std::optional<ScreenId> game_over = game_over_screen(game_);
        if (game_over && used.contains(*game_over) && !blocks_play(screen(*game_over)))
            check_bare_game_over(*game_over);
    }

private:
    const Screen& screen(ScreenId id) const { return game_.interface.screens[id]; }

    // Returns the screens that can ever be opened.
    std::set<ScreenId> screens_in_use() const {
        std::set<ScreenId> used;
        std::vector<ScreenId> waiting;
        const auto add = [&](std::optional<ScreenId> id) {
            if (id && screen(*id).exists && used.insert(*id).second) waiting.push_back(*id);
        };
        const auto add_opened = [&](const Rule& rule) {
            for (const ActionCall& call : rule.statement->actions) {
                for (const ScreenId opened : screens_opened_by(game_, call)) add(opened);
                if (call.op == ActionOp::next_level) add(game_.interface.win);
            }
        };
        add(game_.interface.title);
        std::ranges::for_each(outside_rules_, add_opened);
        while (!waiting.empty()) {
            const ScreenId id = waiting.back();
            waiting.pop_back();
            std::ranges::for_each(rules_of_screen(screen(id)), add_opened);
        }
        return used;
    }

    // A screen's rule cannot run if it waits for an input action that has no button.
    bool can_be_triggered(const Rule& rule) const {
        if (!rule.message || *rule.message == MessageId::tap) return true;
        const auto action =
            (static_cast<unsigned>(*rule.message) - static_cast<unsigned>(MessageId::first_press)) % max_actions;
        return has_button_for(game_, static_cast<Action>(action));
    }

    // A title must lead into the game, unless the title is all that there is of it, as in a launcher.
    bool is_quit_enough(ScreenId id) const { return id != game_.interface.title || rules_.players().empty(); }

    // Whether the rule gets the player off the screen by changing, restarting or loading a level, or by leaving the
    // game.
    bool leaves(ScreenId id, const Rule& rule) const {
        using enum ActionOp;
        return rule.does({retry, restart, next_level, load_level, travel, load}) ||
               (rule.does({quit}) && is_quit_enough(id));
    }

    static bool is_in(const Statements& statements, const Rule& rule) {
        return std::ranges::any_of(statements, [&](const Statement& each) { return &each == rule.statement; });
    }

    // Returns the rules that may close or leave the screen, whatever their conditions are.
    RuleList exits_of(ScreenId id) const {
        RuleList exits, own = rules_of_screen(screen(id));
        // Its `exit` rules run only once something else has closed it.
        std::erase_if(own,
                      [&](const Rule& rule) { return is_in(screen(id).script.exit, rule) || !can_be_triggered(rule); });
        for (const Rule& rule : own) {
            if (rule.does({ActionOp::close}) || leaves(id, rule)) exits.push_back(rule);
        }
        if (!any_rule_does(own, {ActionOp::open}) || always_closes(id)) return exits;
        for (const Rule& rule : rules_from_screen(game_, id)) {
            // A screen on top of this one can close it only by running `close` twice.
            const bool closes_twice = std::ranges::count(rule.statement->actions, ActionOp::close, &ActionCall::op) > 1;
            if (can_be_triggered(rule) && (closes_twice || leaves(id, rule))) exits.push_back(rule);
        }
        return exits;
    }

    // Whether a menu item or a button always closes the screen. Most screens have one, and so need no trial.
    bool always_closes(ScreenId id) const {
        const RuleList own = rules_of_screen(screen(id));
        return screen(id).script.exit.empty() && std::ranges::any_of(own, [&](const Rule& rule) {
                   // The stock title has either Play or New game, whichever suits the player's saves.
                   const bool is_stock_start = id == game_.interface.title && is_stock(rule.statement->source->place);
                   const bool is_offered = rule.button != nullptr ? rule.button->when == no_expr || is_stock_start
                                                                  : rule.message.has_value();
                   const auto opens_too = [&](const Rule& other) {
                       return other.has_trigger_of(rule) && other.does({ActionOp::open});
                   };
                   return is_offered && can_be_triggered(rule) && rule.statement->condition == no_expr &&
                          rule.does({ActionOp::close}) && std::ranges::none_of(own, opens_too);
               });
    }

    // While a screen does not pause, the rules of the game and its creatures still run.
    bool may_end_from_outside(ScreenId id) const {
        using enum ActionOp;
        return !screen(id).pauses && any_rule_does(outside_rules_, {close, retry, restart, quit});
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
            !traps_player(id))
            return;
        stuck_.insert(id);
        const auto no_exit = [](const char* choice) {
            return fmt::format("has no way out; add a choice such as {} to its menu", choice);
        };
        if (id == game_.interface.title) {
            // A game with no player may consist only of screens, so for it this is a warning.
            report_screen(id, R"(has no way into the game; add { text = "Play", do = ["close"] } to its menu)",
                          rules_.players().empty());
        } else if (id == game_.interface.win) {
            // The player of a finished game loses nothing by having to close the window, so this is a warning.
            report_screen(id, no_exit(R"({ text = "Quit", do = ["quit"] })"), true);
        } else if (id == game_over_screen(game_)) {
            report_screen(id, no_exit(R"({ text = "Try again", do = ["retry"] })"), false);
        } else {
            report_screen(id, no_exit(R"({ text = "Back", do = ["close"] })"), false);
        }
    }

    // Opens the screen in the trial and presses buttons at random. Returns true if the player is still stuck at the
    // end, unless that is in a screen that has already been reported. Returns false if the budget runs out.
    bool traps_player(ScreenId id) {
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
            if (std::ranges::none_of(sim.screens, holds) || trial_.log().has_retried || trial_.log().has_restarted ||
                trial_.log().has_left) {
                passed_through_.merge(seen);
                return false;
            }
            if (seen.insert(sim.screens.back().id).second) waited = 0;
            // Age the screen by an hour, so that a long delay or timer does not have to be waited out.
            Time& age = sim.screens.back().age;
            if (waited > patience / 2) age = std::max(age, Time::seconds(3601));
            trial_.step(budget_, masher.next());
        }
        return true;
    }

    void check_by_playing(ScreenId id) {
        if (may_end_from_outside(id) || !traps_player(id)) return;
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

    // A game over screen with no menu does not block input, but it still needs an exit because the players are dead.
    void check_bare_game_over(ScreenId id) {
        if (!exits_of(id).empty() || may_end_from_outside(id)) return;
        report_screen(id, R"(offers no way to go on; add { text = "Try again", do = ["retry"] } to its menu)", true);
    }

    Trial& trial_;
    const Game& game_;
    const RuleIndex& rules_;
    Problems& problems_;
    WorkBudget budget_;
    RuleList outside_rules_;             // Every rule that does not belong to a screen.
    std::set<ScreenId> stuck_;           // The screens that `check_rules` has reported.
    std::set<ScreenId> passed_through_;  // Screens that a trial has already got out of, while leaving another.
};

}  // namespace

void check_screens_have_exits(Trial& trial, const RuleIndex& rules, Problems& problems) {
    ScreenCheck(trial, rules, problems).run();
}

}  // namespace bestiary::tools
