// Finds a game that is left hanging when its players die: no screen opens, and nobody comes back.
#include <fmt/core.h>

#include "language/keys/forms.h"
#include "sim/rules/messages.h"
#include "sim/rules/state_machines.h"
#include "tools/check/level_check.h"

namespace bestiary::tools {
namespace {

constexpr int most_lives = 12;
constexpr int longest_mourning = 30 * ticks_per_second;
constexpr int shortest_mourning = 5 * ticks_per_second;

enum class Aftermath : std::uint8_t { game_goes_on, player_returns, nothing };

bool has_stock_rule(const Node& node) {
    return is_stock(node.place) || std::ranges::any_of(node.children, has_stock_rule);
}

// Follows the death of the players in one order: those of the kind `last` die last, since its rules then decide.
class DeathCheck {
public:
    DeathCheck(const LevelCheck& check, WorkBudget& budget, KindId last)
        : check_(check),
          trial_(check.trial),
          budget_(budget),
          last_(last),
          kind_(check.game.kind(last)),
          definition_(check.definition_of(last)) {}

    void run() {
        trial_.rewind();
        while (!trial_.sim().screens.empty()) {
            if (trial_.ticks() > ticks_per_second || !trial_.can_afford_step(budget_)) return;
            trial_.dismiss_screen();
            trial_.step(budget_);
        }
        if (kill_players(false) && wait(2 * ticks_per_second, false) == Aftermath::game_goes_on) return;
        Aftermath aftermath = Aftermath::player_returns;
        for (int life = 0; life < most_lives && aftermath == Aftermath::player_returns; ++life) {
            has_reacted_ = false;
            kill_players(true);
            aftermath = wait(longest_mourning, true);
        }
        if (aftermath == Aftermath::nothing && !has_reacted_ && force_own_death())
            aftermath = wait(longest_mourning, true);
        if (aftermath == Aftermath::nothing) judge();
    }

private:
    // As a killing blow would. True if anyone died.
    bool kill_players(bool with_last) {
        Simulation& sim = trial_.sim();
        bool has_killed = false;
        for (const Slot slot : trial_.players()) {
            if (trial_.is_dead(slot) || (!with_last && sim.creatures.kind[slot] == last_)) continue;
            const Value damage = sim.read(slot, VariableId::health);
            sim.write(slot, VariableId::health, 0);
            sim.creatures.time_since_hit[slot] = {};
            send(sim, {.to = sim.creatures.id(slot), .id = MessageId::hit, .detail = damage});
            has_killed = true;
        }
        return has_killed;
    }

    // Running out of budget too early to tell counts as the game going on.
    Aftermath wait(int ticks, bool are_all_dead) {
        constexpr int spell = 150;  // Ticks of pressing buttons, and then as many of waiting.
        ButtonMasher masher(check_.game, false);
        for (int tick = 0; tick < ticks; ++tick) {
            if (!trial_.can_afford_step(budget_))
                return tick < shortest_mourning ? Aftermath::game_goes_on : Aftermath::nothing;
            // The game may be waiting for a press to try again. A map or a shop that a press opens is no answer.
            const bool presses = are_all_dead && tick >= shortest_mourning && tick / spell % 2 == 1;
            if (tick >= shortest_mourning) trial_.dismiss_screen();
            trial_.step(budget_, presses && trial_.sim().screens.empty() ? masher.next() : Input{});
            const bool has_opened = presses ? std::ranges::count(trial_.opened(), game_over_screen(check_.game)) > 0
                                            : !trial_.opened().empty();
            if (has_opened || trial_.has_finished_level() || trial_.has_retried() || trial_.has_restarted())
                return Aftermath::game_goes_on;
            if (!are_all_dead) continue;
            const std::vector<Slot>& corpses = trial_.sim().all(last_);
            has_reacted_ = has_reacted_ || corpses.empty() || trial_.sim().state_of(corpses.front()).name == "die";
            if (!std::ranges::all_of(trial_.players(), [&](Slot slot) { return trial_.is_dead(slot); }))
                return Aftermath::player_returns;
        }
        return Aftermath::nothing;
    }

    // A hero may die of something other than its health, as with `any = ["die if hearts == 0"]`.
    bool force_own_death() {
        const auto die =
            static_cast<StateId>(std::ranges::find(kind_.states, "die", &State::name) - kind_.states.begin());
        const auto is_death = [&](Value state) { return state == die || state == gone_state; };
        const auto ignores_health = [&](ExprId condition) {
            return !expression_reads(check_.game, condition, VariableId::health);
        };
        const bool has_transition = std::ranges::any_of(transitions_of(kind_), [&](const Transition* transition) {
            return is_death(transition->to) && !is_stock(transition->source->place) &&
                   ignores_health(transition->condition) &&
                   !expression_uses(check_.game, transition->condition, {ExprOp::done});
        });
        const bool has_action = check_.rules.any({last_}, [&](const Rule& rule) {
            return ignores_health(rule.statement->condition) &&
                   std::ranges::any_of(rule.statement->commands, [&](const ActionCall& command) {
                       return command.op == ActionOp::go && is_death(check_.game.expressions[command.args[0]].constant);
                   });
        });
        if (!has_transition && !has_action) return false;
        for (const Slot slot : std::vector(trial_.sim().all(last_)))
            force_state(trial_.sim(), slot, die < kind_.states.size() ? die : gone_state);
        return true;
    }

    bool can_be_harmed() const {
        const Game& game = check_.game;
        const KindSet own = check_.rules.with_offspring({last_}, check_.index);
        const auto strikes_it = [&](KindId id) {
            return game.kind(id).combat.strikes && game.kind(id).team != kind_.team && !own.contains(id);
        };
        const auto is_hazard = [&](std::uint16_t tile) { return game.collisions[tile] == Collision::hazard; };
        return (std::ranges::any_of(kind_.states, &State::can_be_hurt) && kind_.team != no_team &&
                std::ranges::any_of(check_.kinds, strikes_it)) ||
               (kind_.is_platformer() && std::ranges::any_of(check_.level().cells, is_hazard));
    }

    // The stock player's game over waits for the whole of its team.
    std::optional<Slot> living_ally() const {
        for (const KindId id : check_.game.groups[players_group]) {
            for (const Slot slot : trial_.sim().all(id)) {
                if (!trial_.is_dead(slot)) return slot;
            }
        }
        return std::nullopt;
    }

    // The trial's blow came from nobody, so it cannot set off a rule like `on.strike = ["open(game_over)"]`.
    bool may_another_creature_end_game() const {
        return std::ranges::any_of(check_.kinds, [&](KindId id) {
            return check_.game.is_creature(id) && !check_.rules.is_player(id) &&
                   std::ranges::any_of(check_.rules.of(id), [](const Rule& rule) {
                       return rule.message == MessageId::strike &&
                              rule.does({ActionOp::open, ActionOp::retry, ActionOp::restart});
                   });
        });
    }

    // The line that has replaced a stock rule, and the fix.
    std::pair<const Node*, std::string> cause() const {
        const auto own = [&](const Node* node) { return node != nullptr && !is_stock(node->place) ? node : nullptr; };
        const std::vector<Slot>& corpses = trial_.sim().all(last_);
        const bool is_stock_player = has_stock_rule(definition_);
        if (!has_reacted_) {
            const Node* any = own(definition_.find("any"));
            if (any != nullptr && is_stock_player)
                return {any, R"(this replaces the inherited "any", by which it dies, so add "..." to the list)"};
            return {&definition_, R"(add a rule such as "open(game_over) if health <= 0" to its "do")"};
        }
        if (!corpses.empty()) {
            const Node* states = definition_.find("states");
            const Node* die = states != nullptr ? own(states->find("die")) : nullptr;
            const Node* go = die != nullptr ? own(die->find("go")) : nullptr;
            return {go != nullptr    ? go
                    : die != nullptr ? die
                                     : &definition_,
                    R"(it is never gone, so its "exit" never runs; add "gone if done" to states.die.go)"};
        }
        const Node* exit = own(definition_.find("exit"));
        if (exit != nullptr && is_stock_player && !has_stock_rule(*exit))
            return {exit, R"(this replaces the inherited "exit", which opens it, so add "..." to the list)"};
        return {exit != nullptr ? exit : &definition_, R"x(add "open(game_over)" to its "exit")x"};
    }

    void judge() const {
        const bool is_stock_player = has_stock_rule(definition_),
                   has_screen = game_over_screen(check_.game).has_value();
        // The stock player is meant to be mortal, even in a level that has no enemy yet.
        const bool is_meant_to_die =
            is_stock_player && has_screen && std::ranges::any_of(kind_.states, &State::can_be_hurt);
        if ((!is_meant_to_die && !can_be_harmed()) || may_another_creature_end_game()) return;
        const auto add = [&](const Node& node, const std::string& message, bool is_warning) {
            check_.problems.push_back({{node.place.file, node.place.line}, message, is_warning});
        };
        const Node* exit = definition_.find("exit");
        const bool has_run_stock_exit = trial_.sim().all(last_).empty() && exit != nullptr && has_stock_rule(*exit);
        if (!has_screen) {
            const Node* screens = check_.game.package.game.find("screens");
            const Node* removed = screens != nullptr ? screens->find("game_over") : nullptr;
            add(removed != nullptr ? *removed : definition_,
                fmt::format(R"(with no game over screen, nothing happens when the {} dies; keep the screen, or add )"
                            R"("retry" to its "exit")",
                            kind_.name),
                false);
        } else if (const std::optional<Slot> ally = has_run_stock_exit ? living_ally() : std::nullopt) {
            add(definition_,
                fmt::format(
                    R"x(game over does not open when the {} dies while the {} lives, since that is of the team )x"
                    R"x("players" too; if it should, give the {} exit = ["open(game_over)"])x",
                    kind_.name, trial_.sim().kind_of(*ally).name, kind_.name),
                true);
        } else {
            const auto [node, fix] = cause();
            add(*node, fmt::format("game over never opens when the {} has no health left; {}", kind_.name, fix),
                !is_stock_player && !has_reacted_);
        }
    }

    const LevelCheck& check_;
    Trial& trial_;
    WorkBudget& budget_;
    KindId last_;
    const Kind& kind_;
    const Node& definition_;
    bool has_reacted_ = false;  // It has entered the state `die`, or is gone.
};

}  // namespace

void check_death_ends_game(const LevelCheck& check, WorkBudget& budget) {
    check.trial.rewind();
    KindSet kinds;
    for (const Slot slot : check.trial.players()) kinds.insert(check.trial.sim().creatures.kind[slot]);
    for (const KindId last : kinds) {
        if (budget.left > 0) DeathCheck(check, budget, last).run();
    }
}

}  // namespace bestiary::tools
