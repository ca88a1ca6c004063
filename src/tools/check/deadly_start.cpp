// Finds a player who cannot survive the start of a level: one who is born dead, over a pit or on a hazard.
#include <fmt/core.h>

#include "sim/bodies/platformer/params.h"
#include "sim/bodies/platformer/platformers.h"
#include "sim/collision/geometry.h"
#include "tools/check/level_check.h"

namespace bestiary::tools {
namespace {

constexpr int longest_watch = 10 * ticks_per_second;
constexpr int reaction_ticks = ticks_per_second / 2;
constexpr int first_moment = 2;  // Ticks within which a death cannot be the player's doing.

// From best to worst.
enum class Plight : std::uint8_t { safe, falling, on_hazard, fell_out, dead };

struct Mishap {
    Plight plight = Plight::dead;
    int tick = 0;
};

// What the player does to survive.
struct Attempt {
    int delay = 0;
    std::optional<Action> direction;
    int direction_ticks = longest_watch;
    int button_period = 0;  // Ticks between presses of all other buttons. With 1 they are held, and with 0 left alone.
    bool taps = false;      // With each press of the buttons.

    void apply(const Game& game, int tick, PlayerInput& input) const {
        if (tick < delay) return;
        tick -= delay;
        if (direction) tick < direction_ticks ? input.press(*direction) : input.release(*direction);
        if (button_period == 0) return;
        const bool is_down = button_period == 1 || tick % button_period != button_period - 1;
        for (auto i = static_cast<std::size_t>(Action::jump); i < game.controls.actions.size(); ++i) {
            const auto action = static_cast<Action>(i);
            if (action != Action::pause) is_down ? input.press(action) : input.release(action);
        }
        if (taps && tick % button_period == 0) input.tap({game.size.width / 2, 0});
    }
};

Plight plight_of(const Trial& trial, Slot slot) {
    const Simulation& sim = trial.sim();
    if (!sim.kind_of(slot).is_platformer()) return trial.is_dead(slot) ? Plight::dead : Plight::safe;
    const CollisionMap ground(sim);
    const Box body = sim.body_of(slot);
    if (body.y >= ground.height()) return Plight::fell_out;
    if (ground.touches_hazard(body)) return Plight::on_hazard;
    if (trial.is_dead(slot)) return Plight::dead;
    if (sim.platformer_states[slot].motion.footing != Footing::air || sim.read(slot, VariableId::gravity) <= 0)
        return Plight::safe;
    // Looking down saves playing out every harmless drop.
    const std::optional<Support> floor = ground.floor_below(body, ground.height());
    return floor && !ground.touches_hazard(swept(body, {0, floor->gap})) ? Plight::safe : Plight::falling;
}

class StartCheck {
public:
    // The trial is at its mark.
    StartCheck(const LevelCheck& check, WorkBudget& budget, Slot slot)
        : check_(check),
          trial_(check.trial),
          budget_(budget),
          slot_(slot),
          kind_(trial_.sim().creatures.kind[slot]),
          seat_(trial_.sim().creatures.player[slot]),
          first_health_(trial_.sim().number(slot, VariableId::health)),
          is_alone_(trial_.first_players().size() == 1) {}

    void run() {
        const std::optional<Mishap> mishap = play({});
        if (!mishap || trial_.was_player_hit() || depends_on_earlier_play()) return;
        mishap->plight == Plight::dead ? judge_death(*mishap) : judge_fall(*mishap);
    }

private:
    // That of the best placed of this person's characters.
    Plight plight() const {
        Plight best = Plight::dead;
        for (const Slot slot : trial_.players()) {
            if (trial_.sim().creatures.player[slot] == seat_) best = std::min(best, plight_of(trial_, slot));
        }
        return best;
    }

    bool has_lost_health() const {
        return std::ranges::any_of(trial_.players(), [&](Slot slot) {
            return trial_.sim().creatures.kind[slot] == kind_ &&
                   trial_.sim().number(slot, VariableId::health) < first_health_;
        });
    }

    // A safe player is watched for a second, in case a rule kills it, unless the game is too large for that.
    int ticks_to_watch() const {
        constexpr std::int64_t for_all_levels = 4'000'000;
        const std::int64_t affordable = for_all_levels / std::ssize(check_.game.levels) / trial_.cost_of_step();
        return static_cast<int>(std::clamp<std::int64_t>(affordable, first_moment, ticks_per_second));
    }

    // Gives the first mishap, unless the player gets over it or there is no time to tell.
    std::optional<Mishap> play(const Attempt& attempt) {
        trial_.rewind();
        const int least = ticks_to_watch();
        std::optional<Mishap> mishap;
        bool is_harmed = false, has_stood = false;
        Input input;
        for (int safe_ticks = 0; trial_.ticks() < longest_watch && !trial_.has_restarted();) {
            if (trial_.has_finished_level()) return std::nullopt;
            const Plight now = plight();
            safe_ticks = now == Plight::safe ? safe_ticks + 1 : 0;
            if (!mishap && now > Plight::falling) {
                // One who has stood safely and then runs into a pit was not born over it.
                if (has_stood && now != Plight::dead) return std::nullopt;
                mishap = {now, trial_.ticks()};
            }
            // An attempt is judged by the first life, since in the next it would have no delay.
            if (attempt.direction && mishap && (now == Plight::fell_out || trial_.has_retried())) return mishap;
            has_stood = has_stood || safe_ticks > first_moment;
            // Rules can make a hazard harmless, as they would for water.
            is_harmed = is_harmed || now > Plight::on_hazard || trial_.has_retried() || has_lost_health();
            // A player who comes back must outlast the first life, or it may be dying over and over.
            if (safe_ticks > (mishap ? mishap->tick : 0) + first_moment && trial_.ticks() >= least) return std::nullopt;
            if (mishap && std::ranges::count(trial_.opened(), game_over_screen(check_.game)) > 0) return mishap;
            if (trial_.ticks() > first_moment && !trial_.can_afford_step(budget_))
                return is_harmed && now != Plight::safe ? mishap : std::nullopt;

            has_seen_screen_ = has_seen_screen_ || (!mishap && !trial_.sim().screens.empty());
            trial_.dismiss_screen();
            input.next_tick();
            attempt.apply(check_.game, trial_.ticks(), input.players[seat_]);
            trial_.step(budget_, trial_.sim().screens.empty() ? input : Input{});
        }
        if (trial_.has_restarted()) return mishap;
        return is_harmed ? mishap : std::nullopt;
    }

    // The trial begins with the game's variables at their first values, which a title screen or an earlier level may
    // have changed in real play.
    bool depends_on_earlier_play() const {
        const Game& game = check_.game;
        const bool title_sets_variables =
            game.interface.title && any_rule_does(rules_from_screen(game, *game.interface.title), {ActionOp::assign});
        if (check_.index == 0 && !title_sets_variables && !has_seen_screen_) return false;
        using enum VariableId;
        const auto is_vital = [](const Rule& rule) { return rule.assigns({health, position, gravity}); };
        const auto reads_game = [&](ExprId expression) { return expression_uses(game, expression, {ExprOp::game}); };
        const auto spawns_from_variables = [&](const Rule& rule) {
            const auto is_variable = [&](const InitialValueExpr& setting) {
                return expression_uses(game, setting.value, {ExprOp::variable});
            };
            return rule.does({ActionOp::spawn}) &&
                   (rule_uses(game, rule, {ExprOp::variable}) ||
                    std::ranges::any_of(rule.statement->commands, [&](const ActionCall& command) {
                        return std::ranges::any_of(command.settings, is_variable);
                    }));
        };
        const bool is_placed = std::ranges::any_of(check_.level().placements, [&](const Placement& placement) {
            return static_cast<KindId>(placement.kind + 1) == kind_;
        });
        return std::ranges::any_of(game.kind(kind_).computed_keys, reads_game, &InitialValueExpr::value) ||
               check_.rules.any(
                   {kind_},
                   [&](const Rule& rule) { return is_vital(rule) && rule_uses(game, rule, {ExprOp::game}); }) ||
               check_.rules.any({director_kind, check_.director()}, [&](const Rule& rule) {
                   return (is_vital(rule) && !rule.is_of_screen) || (!is_placed && spawns_from_variables(rule));
               });
    }

    // Whether any way of steering, begun after the delay, passes the test.
    template <typename Test>
    bool any_steering(int delay, Test test) {
        for (const Action direction : {Action::left, Action::right, Action::up, Action::down}) {
            for (const int period : {0, 20}) {
                for (const int ticks : {longest_watch, 20}) {
                    if (test(play({delay, direction, ticks, period}))) return true;
                }
            }
        }
        return false;
    }

    // A hero who flaps or flies is meant to start in the air.
    bool can_stay_in_air(const Mishap& mishap) {
        const bool tap_steers = check_.rules.any({kind_}, [](const Rule& rule) {
            return rule.message == MessageId::tap && rule.assigns({VariableId::goal});
        });
        const auto is_in_air = [&](Slot slot) {
            const Simulation& sim = trial_.sim();
            return sim.creatures.kind[slot] == kind_ && !ask_footing(sim, slot, ExprOp::grounded);
        };
        return std::ranges::any_of(std::array{1, 10, 20, 30}, [&](int period) {
            const std::optional<Mishap> later = play({.button_period = period, .taps = !tap_steers});
            return later ? later->tick > mishap.tick + 2 * ticks_per_second
                         : trial_.has_finished_level() || std::ranges::any_of(trial_.players(), is_in_air);
        });
    }

    void judge_fall(const Mishap& mishap) {
        if (mishap.tick > 0 && can_stay_in_air(mishap)) return;
        const bool can_escape = budget_.left <= 0 ||
                                any_steering(reaction_ticks, [](const std::optional<Mishap>& other) { return !other; });
        trial_.rewind();
        const char* what = mishap.plight == Plight::fell_out ? "starts over a pit, and falls out of the level"
                           : mishap.tick == 0                ? "starts on a hazard, and dies"
                                                             : "starts over a hazard, and falls onto it";
        check_.problems.push_back(
            check_.problem(fmt::format("{} {}{}; move it, or put safe ground under it", check_.describe(slot_), what,
                                       can_escape ? " unless the player steers away" : ""),
                           can_escape, slot_));
    }

    void judge_death(const Mishap& mishap) {
        const auto differs = [&](const std::optional<Mishap>& other) { return !other || other->tick != mishap.tick; };
        if (mishap.tick > first_moment && any_steering(0, differs)) return;
        trial_.rewind();
        const std::string& name = check_.game.kind(kind_).name;
        const Node& definition = check_.definition_of(kind_);
        const bool has_no_health = first_health_ <= 0;
        if (has_no_health && is_health_given_by_map()) {
            check_.problems.push_back(check_.problem(
                check_.describe(slot_) + " is born dead; give it a health above 0 in the map", false, slot_));
        } else if (const Node* source = has_no_health ? source_of_health() : nullptr) {
            report(check_.problems, *source,
                   fmt::format("the {} is born dead, with a health of {}; make it more than 0", name,
                               first_health_.to_double()));
        } else if (const Node* start = definition.find("start"); start != nullptr && start->text == "die") {
            report(check_.problems, *start, fmt::format("the {} is born dead; start it in another state", name));
        } else if (is_alone_) {
            // With others left, a rule may be taking away the character of a player who has not joined.
            check_.problems.push_back(check_.problem(
                fmt::format("{} dies as the level begins, whatever the player does; move it, or look for the rule "
                            "that takes its health or changes its state",
                            check_.describe(slot_)),
                mishap.tick > first_moment, slot_));
        }
    }

    bool is_health_given_by_map() const {
        const std::uint32_t origin = trial_.sim().creatures.origin[slot_];
        return std::ranges::any_of(check_.game.levels[static_cast<std::size_t>(check_.index)].initial_values,
                                   [&](const PlacedInitialValue& first) {
                                       return first.placement + 1 == origin && first.variable == VariableId::health &&
                                              first.value <= 0;
                                   });
    }

    // The key or the `enter` rule that gave it no health, if one did.
    const Node* source_of_health() const {
        const Kind& kind = check_.game.kind(kind_);
        for (const Statement& statement : kind.script.enter) {
            if (Rule{&statement}.assigns({VariableId::health}))
                return is_alone_ || statement.condition == no_expr ? statement.source : nullptr;
        }
        const Node* key = check_.definition_of(kind_).find("health");
        return key != nullptr && (key->type == Node::Type::text || key->number <= 0) ? key : nullptr;
    }

    const LevelCheck& check_;
    Trial& trial_;
    WorkBudget& budget_;
    Slot slot_;  // Valid only while the trial is at its mark.
    KindId kind_;
    std::uint8_t seat_;  // Which of the people who play steers it.
    Number first_health_;
    bool is_alone_;
    bool has_seen_screen_ = false;
};

}  // namespace

void check_player_survives_start(const LevelCheck& check, WorkBudget& budget) {
    check.trial.rewind();
    for (const Slot slot : check.trial.first_players()) {
        StartCheck(check, budget, slot).run();
        check.trial.rewind();
    }
}

}  // namespace bestiary::tools
