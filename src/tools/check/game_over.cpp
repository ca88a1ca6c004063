// Finds a game that gets stuck when its players die: no screen opens, and nobody respawns. The check kills the players
// in a trial (a test world that is played automatically), and watches what happens.
#include <fmt/core.h>

#include "language/keys/forms.h"
#include "language/rules/dependencies.h"
#include "sim/rules/messages.h"
#include "sim/rules/state_machines.h"
#include "tools/check/level_check.h"

namespace bestiary::tools {
namespace {

constexpr int max_lives = 12;                          // A player who respawns is killed at most this many times.
constexpr int max_wait_ticks = 30 * ticks_per_second;  // How long to wait for the game to react to a death.
constexpr int min_wait_ticks = 5 * ticks_per_second;   // How long to wait before pressing buttons.

// What followed a death. `game_goes_on` means that a screen opened, a level began or the game quit.
enum class Aftermath : std::uint8_t { game_goes_on, player_returns, nothing };

// Whether any part of a definition was inherited from one of the engine's stock creatures.
bool has_stock_rule(const Node& node) {
    return is_stock(node.place) || std::ranges::any_of(node.children, has_stock_rule);
}

// Tests one order in which the players can die. Those of the kind `last` die last, so it is their rules that must end
// the game.
class DeathCheck {
public:
    DeathCheck(const LevelCheck& check, WorkBudget& budget, KindId last)
        : check_(check), budget_(budget), last_(last) {}

    void run() {
        trial_.rewind();
        while (!trial_.sim().screens.empty()) {
            if (trial_.log().ticks > ticks_per_second || !trial_.can_afford_step(budget_)) return;
            trial_.dismiss_screen();
            trial_.step(budget_);
        }
        if (kill_players(false) && wait(2 * ticks_per_second, false) == Aftermath::game_goes_on) return;
        Aftermath aftermath = Aftermath::player_returns;
        for (int life = 0; life < max_lives && aftermath == Aftermath::player_returns; ++life) {
            has_reacted_ = false;
            kill_players(true);
            aftermath = wait(max_wait_ticks, true);
        }
        if (aftermath == Aftermath::nothing && !has_reacted_ && force_own_death())
            aftermath = wait(max_wait_ticks, true);
        if (aftermath == Aftermath::nothing) report_finding();
    }

private:
    // Kills the players as a fatal hit would. It spares the kind `last_` unless `with_last`. Returns true if anyone
    // died.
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

    // Plays until the game reacts, for at most `ticks`. If the budget runs out too early to tell, it assumes that all
    // is well.
    Aftermath wait(int ticks, bool are_all_dead) {
        constexpr int period = 150;  // It alternates between waiting and pressing buttons, for this many ticks each.
        ButtonMasher masher(check_.game, false);
        for (int tick = 0; tick < ticks; ++tick) {
            if (!trial_.can_afford_step(budget_))
                return tick < min_wait_ticks ? Aftermath::game_goes_on : Aftermath::nothing;
            // The game may be waiting for a press to try again. If a press only opens a map or a shop, that does not
            // count.
            const bool presses = are_all_dead && tick >= min_wait_ticks && tick / period % 2 == 1;
            if (tick >= min_wait_ticks) trial_.dismiss_screen();
            trial_.step(budget_, presses && trial_.sim().screens.empty() ? masher.next() : Input{});
            const bool has_opened = presses ? std::ranges::count(trial_.log().opened, game_over_screen(check_.game)) > 0
                                            : !trial_.log().opened.empty();
            if (has_opened || trial_.log().has_finished_level() || trial_.log().has_retried ||
                trial_.log().has_restarted)
                return Aftermath::game_goes_on;
            if (!are_all_dead) continue;
            const std::vector<Slot>& corpses = trial_.sim().all(last_);
            has_reacted_ = has_reacted_ || corpses.empty() || trial_.sim().state_of(corpses.front()).name == "die";
            if (!std::ranges::all_of(trial_.players(), [&](Slot slot) { return trial_.is_dead(slot); }))
                return Aftermath::player_returns;
        }
        return Aftermath::nothing;
    }

    // A hero may die of something other than its health, as with `any = ["die if hearts == 0"]`. If so, this forces
    // that death and returns true.
    bool force_own_death() {
        const auto die =
            static_cast<StateId>(std::ranges::find(kind_.states, "die", &State::name) - kind_.states.begin());
        const auto is_death = [&](Value state) { return state == die || state == gone_state; };
        const auto reads_health = [&](ExprId condition) {
            return expression_reads(check_.game, condition, VariableId::health);
        };
        const bool has_transition = std::ranges::any_of(transitions_of(kind_), [&](const Transition* transition) {
            return is_death(transition->to) && !is_stock(transition->source->place) &&
                   !reads_health(transition->condition) &&
                   !expression_uses(check_.game, transition->condition, {ExprOp::done});
        });
        const bool has_action = check_.rules.any({last_}, [&](const Rule& rule) {
            return !rule.any_condition(reads_health) && rule.any_action([&](const ActionCall& call) {
                return call.op == ActionOp::go &&
                       std::ranges::any_of(possible_values(check_.game, call.args[0]), is_death);
            });
        });
        if (!has_transition && !has_action) return false;
        for (const Slot slot : std::vector(trial_.sim().all(last_)))
            force_state(trial_.sim(), slot, die < kind_.states.size() ? die : gone_state);
        return true;
    }

    // Whether a rule of the kind `by` uses the action `damage` on a creature that is certain to be the player at times.
    bool damages_player(KindId by, const Rule& rule) const {
        const Game& game = check_.game;
        const auto is_in = [&](Value group) {
            return (group >= players_group || game.kind(by).team != kind_.team) &&
                   std::ranges::binary_search(game.groups[static_cast<std::size_t>(group)], last_);
        };
        return rule.any_action([&](const ActionCall& call) {
            if (call.op != ActionOp::damage) return false;
            const Expr& victim = game.expressions[call.args[0]];
            if (is_selector(victim.op)) return std::ranges::any_of(possible_values(game, victim.args[0]), is_in);
            if (victim.op == ExprOp::other && rule.message && is_touch(*rule.message))
                return is_in(static_cast<Value>(*rule.message) - static_cast<Value>(MessageId::first_touch));
            return victim.op == ExprOp::self && by == last_;
        });
    }

    // The trial's fatal hit does not pass through `on.incoming`, where a player can refuse every hit, or can refuse a
    // fatal one and end the game itself.
    bool answers_fatal_hit() const {
        const auto refuses_all = [](const Statement& one) {
            return one.condition == no_expr && Rule{&one}.does({ActionOp::refuse});
        };
        const auto is_immune = [&](const Handler& handler) {
            return std::ranges::any_of(handler.statements, refuses_all);
        };
        using enum ActionOp;
        return std::ranges::any_of(kind_.script.handlers, is_immune) || check_.rules.any({last_}, [](const Rule& rule) {
            return rule.message == MessageId::incoming && rule.does({open, retry, restart, load_level, travel});
        });
    }

    bool can_be_harmed() const {
        const Game& game = check_.game;
        const KindSet own = check_.rules.with_spawned({last_}, check_.index);
        const auto strikes_it = [&](KindId id) {
            return game.kind(id).combat.strikes && game.kind(id).team != kind_.team && !own.contains(id);
        };
        const auto harms_it = [&](KindId id) {
            return strikes_it(id) || check_.rules.any({id}, [&](const Rule& rule) { return damages_player(id, rule); });
        };
        const auto is_hazard = [&](std::uint16_t tile) {
            const std::vector<Trapezoid>& pieces = game.tile_shapes[tile];
            return game.collisions[tile] == Collision::hazard ||
                   std::ranges::find(pieces, Collision::hazard, &Trapezoid::collision) != pieces.end();
        };
        return (std::ranges::any_of(kind_.states, &State::can_be_hurt) && kind_.team != no_team &&
                std::ranges::any_of(check_.kinds, harms_it)) ||
               ((kind_.is_platformer() || game.has_pits) && std::ranges::any_of(check_.level().cells, is_hazard));
    }

    // Returns a living member of the team "players", if there is one. The stock player opens the game over screen only
    // when its whole team is dead.
    std::optional<Slot> living_ally() const {
        for (const KindId id : check_.game.groups[players_group]) {
            for (const Slot slot : trial_.sim().all(id)) {
                if (!trial_.is_dead(slot)) return slot;
            }
        }
        return std::nullopt;
    }

    // The trial's fatal hit has no attacker, so it cannot trigger a rule like `on.strike = ["open(game_over)"]`.
    bool may_another_creature_end_game() const {
        return std::ranges::any_of(check_.kinds, [&](KindId id) {
            return check_.game.is_creature(id) && !check_.rules.is_player(id) &&
                   std::ranges::any_of(check_.rules.of(id), [](const Rule& rule) {
                       return rule.message == MessageId::strike &&
                              rule.does({ActionOp::open, ActionOp::retry, ActionOp::restart});
                   });
        });
    }

    // Returns the part of the definition that is most likely at fault, and the fix to suggest.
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
            const Node* state = die != nullptr ? die : &definition_;
            return {go != nullptr ? go : state,
                    R"(it is never gone, so its "exit" never runs; add "gone if done" to states.die.go)"};
        }
        const Node* exit = own(definition_.find("exit"));
        if (exit != nullptr && is_stock_player && !has_stock_rule(*exit))
            return {exit, R"(this replaces the inherited "exit", which opens it, so add "..." to the list)"};
        return {exit != nullptr ? exit : &definition_, R"x(add "open(game_over)" to its "exit")x"};
    }

    void report_finding() const {
        const bool is_stock_player = has_stock_rule(definition_),
                   has_screen = game_over_screen(check_.game).has_value();
        // The stock player is meant to be mortal, even in a level that has no enemy yet.
        const bool is_meant_to_die =
            is_stock_player && has_screen && std::ranges::any_of(kind_.states, &State::can_be_hurt);
        if ((!is_meant_to_die && !can_be_harmed()) || may_another_creature_end_game() || answers_fatal_hit()) return;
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
    WorkBudget& budget_;
    KindId last_;
    Trial& trial_ = check_.trial;
    const Kind& kind_ = check_.game.kind(last_);
    const Node& definition_ = check_.definition_of(last_);
    bool has_reacted_ = false;  // The player has entered the state `die`, or has been removed.
};

}  // namespace

void check_death_ends_game(const LevelCheck& check, WorkBudget& budget) {
    check.trial.rewind();
    for (const KindId last : check.trial.player_kinds()) {
        if (budget.left > 0) DeathCheck(check, budget, last).run();
    }
}

}  // namespace bestiary::tools
