// Finds a player who cannot survive the start of a level, because it spawns dead, over a pit or on a hazard. The check
// plays the start in a test world, the trial, with no input, and if the player dies, it tries various inputs to see
// whether that can be avoided.
#include <fmt/core.h>

#include "language/keys/forms.h"
#include "sim/bodies/height/pits.h"
#include "sim/bodies/platformer/params.h"
#include "sim/bodies/platformer/platformers.h"
#include "sim/collision/geometry.h"
#include "tools/check/level_check.h"

namespace bestiary::tools {
namespace {

constexpr int max_attempt_ticks = 10 * ticks_per_second;  // How long one attempt may be played.
constexpr int reaction_ticks = ticks_per_second / 2;      // How long a person needs before steering away.
constexpr int first_ticks = 2;  // A death within this many ticks cannot be the player's fault.

// The danger that a player character is in, in order from best to worst.
enum class Danger : std::uint8_t { safe, falling, on_hazard, fell_out, dead };

// The first bad thing that happened in an attempt, and when.
struct Accident {
    Danger danger = Danger::dead;
    int tick = 0;
};

// A scripted input with which the player tries to survive.
struct Attempt {
    int delay = 0;  // How many ticks pass before any input.
    std::optional<Action> direction;
    int direction_ticks = max_attempt_ticks;  // How long the direction is held.
    int button_period = 0;  // Ticks between presses of all buttons but arrows and pause. 1 holds them; 0 is never.
    bool taps = false;      // Also taps the screen, once in each `button_period`.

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

Danger danger_of(const Trial& trial, Slot slot) {
    const Simulation& sim = trial.sim();
    if (is_in_pit(sim, slot)) return Danger::on_hazard;
    if (!sim.kind_of(slot).is_platformer()) return trial.is_dead(slot) ? Danger::dead : Danger::safe;
    const CollisionMap ground(sim);
    const Box body = sim.body_of(slot);
    if (body.y >= ground.height()) return Danger::fell_out;
    if (ground.touches_hazard(body)) return Danger::on_hazard;
    if (trial.is_dead(slot)) return Danger::dead;
    if (sim.platformer_states[slot].motion.footing != Footing::air || sim.read(slot, VariableId::gravity) <= 0)
        return Danger::safe;
    // Looking for a floor below is cheaper than simulating every harmless fall.
    const std::optional<Support> floor = ground.floor_below(body, ground.height());
    return floor && !ground.touches_hazard(swept(body, {0, floor->gap})) ? Danger::safe : Danger::falling;
}

// Checks the start of one player character.
class StartCheck {
public:
    // The trial must be at its checkpoint.
    StartCheck(const LevelCheck& check, WorkBudget& budget, Slot slot) : check_(check), budget_(budget), slot_(slot) {}

    void run() {
        const std::optional<Accident> accident = play({});
        if (!accident || trial_.log().was_player_hit || depends_on_earlier_play()) return;
        accident->danger == Danger::dead ? report_death(*accident) : report_fall(*accident);
    }

private:
    // Returns the danger of the safest of the characters that this player controls.
    Danger danger() const {
        Danger best = Danger::dead;
        for (const Slot slot : trial_.players()) {
            if (trial_.sim().creatures.player[slot] == player_index_) best = std::min(best, danger_of(trial_, slot));
        }
        return best;
    }

    bool has_lost_health() const {
        return std::ranges::any_of(trial_.players(), [&](Slot slot) {
            return trial_.sim().creatures.kind[slot] == kind_ &&
                   trial_.sim().number(slot, VariableId::health) < initial_health_;
        });
    }

    // A safe player is watched for a second, in case a rule kills it, or for less if the game is too large for that.
    int ticks_to_watch() const {
        constexpr std::int64_t for_all_levels = 4'000'000;
        const std::int64_t affordable = for_all_levels / std::ssize(check_.game.levels) / trial_.cost_of_step();
        return static_cast<int>(std::clamp<std::int64_t>(affordable, first_ticks, ticks_per_second));
    }

    // Plays an attempt, and returns its first accident. Returns nothing if the player is unharmed, recovers or finishes
    // the level. If the budget runs out, the accident counts only if the player has been harmed and is still in danger.
    std::optional<Accident> play(const Attempt& attempt) {
        trial_.rewind();
        const int min_ticks = ticks_to_watch();
        std::optional<Accident> accident;
        bool is_harmed = false, has_stood = false;
        Input input;
        for (int safe_ticks = 0; trial_.log().ticks < max_attempt_ticks && !trial_.log().has_restarted;) {
            if (trial_.log().has_finished_level()) return std::nullopt;
            const Danger now = danger();
            safe_ticks = now == Danger::safe ? safe_ticks + 1 : 0;
            if (!accident && now > Danger::falling) {
                // A player who has stood safely and then runs into a pit did not spawn over it.
                if (has_stood && now != Danger::dead) return std::nullopt;
                accident = {now, trial_.log().ticks};
            }
            // An attempt is judged by the first life only, because its reaction delay would not apply to the next.
            if (attempt.direction && accident && (now == Danger::fell_out || trial_.log().has_retried)) return accident;
            has_stood = has_stood || safe_ticks > first_ticks;
            // Rules can make a hazard harmless, as they would for water.
            is_harmed = is_harmed || now > Danger::on_hazard || trial_.log().has_retried || has_lost_health();
            // A player who respawns must outlast the first life, or it may be dying over and over.
            if (safe_ticks > (accident ? accident->tick : 0) + first_ticks && trial_.log().ticks >= min_ticks)
                return std::nullopt;
            if (accident && std::ranges::count(trial_.log().opened, game_over_screen(check_.game)) > 0) return accident;
            if (trial_.log().ticks > first_ticks && !trial_.can_afford_step(budget_))
                return is_harmed && now != Danger::safe ? accident : std::nullopt;

            has_seen_screen_ = has_seen_screen_ || (!accident && !trial_.sim().screens.empty());
            trial_.dismiss_screen();
            input.next_tick();
            attempt.apply(check_.game, trial_.log().ticks, input.players[player_index_]);
            trial_.step(budget_, trial_.sim().screens.empty() ? input : Input{});
        }
        if (trial_.log().has_restarted) return accident;
        return is_harmed ? accident : std::nullopt;
    }

    // Whether survival may depend on what happened before this level. The trial begins with the game's variables at
    // their first values, which a title screen or an earlier level may have changed in real play.
    bool depends_on_earlier_play() const {
        const Game& game = check_.game;
        // The stock screens set only the player's settings.
        const auto sets_variable = [](const Rule& rule) {
            return rule.does({ActionOp::assign}) && !is_stock(rule.statement->source->place);
        };
        const bool title_sets_variables =
            game.interface.title && std::ranges::any_of(rules_from_screen(game, *game.interface.title), sets_variable);
        if (check_.index == 0 && !title_sets_variables && !has_seen_screen_) return false;
        using enum VariableId;
        const auto affects_survival = [](const Rule& rule) { return rule.assigns({health, position, gravity}); };
        const auto reads_game = [&](ExprId expression) { return expression_uses(game, expression, {ExprOp::game}); };
        const auto spawns_from_variables = [&](const Rule& rule) {
            const auto is_variable = [&](const InitialValueExpr& initial) {
                return expression_uses(game, initial.value, {ExprOp::variable, ExprOp::row_variable});
            };
            return rule.does({ActionOp::spawn}) && (rule_uses(game, rule, {ExprOp::variable, ExprOp::row_variable}) ||
                                                    rule.any_action([&](const ActionCall& call) {
                                                        return std::ranges::any_of(call.initial_values, is_variable);
                                                    }));
        };
        const bool is_placed = std::ranges::any_of(check_.level().placements, [&](const Placement& placement) {
            return static_cast<KindId>(placement.kind + 1) == kind_;
        });
        return std::ranges::any_of(game.kind(kind_).computed_keys, reads_game, &InitialValueExpr::value) ||
               check_.rules.any(
                   {kind_},
                   [&](const Rule& rule) { return affects_survival(rule) && rule_uses(game, rule, {ExprOp::game}); }) ||
               check_.rules.any({director_kind, check_.director()}, [&](const Rule& rule) {
                   return (affects_survival(rule) && !rule.belongs_to_screen) ||
                          (!is_placed && spawns_from_variables(rule));
               });
    }

    // Tries steering in each direction after `delay` ticks, and returns whether any outcome passes the test.
    template <typename Test>
    bool any_steering(int delay, Test test) {
        for (const Action direction : {Action::left, Action::right, Action::up, Action::down}) {
            for (const int period : {0, 20}) {
                for (const int ticks : {max_attempt_ticks, 20}) {
                    if (test(play({delay, direction, ticks, period}))) return true;
                }
            }
        }
        return false;
    }

    // Whether pressing buttons or tapping keeps the player up. A hero who flaps or flies is meant to start in the air.
    bool can_stay_in_air(const Accident& accident) {
        const bool tap_steers = check_.rules.any({kind_}, [](const Rule& rule) {
            return rule.message == MessageId::tap && rule.assigns({VariableId::goal});
        });
        const auto is_in_air = [&](Slot slot) {
            const Simulation& sim = trial_.sim();
            return sim.creatures.kind[slot] == kind_ && !test_movement_state(sim, slot, ExprOp::grounded);
        };
        return std::ranges::any_of(std::array{1, 10, 20, 30}, [&](int period) {
            const std::optional<Accident> later = play({.button_period = period, .taps = !tap_steers});
            return later ? later->tick > accident.tick + 2 * ticks_per_second
                         : trial_.log().has_finished_level() || std::ranges::any_of(trial_.players(), is_in_air);
        });
    }

    void report_fall(const Accident& accident) {
        if (accident.tick > 0 && can_stay_in_air(accident)) return;
        const bool can_escape =
            budget_.left <= 0 ||
            any_steering(reaction_ticks, [](const std::optional<Accident>& other) { return !other; });
        trial_.rewind();
        const char* what = accident.danger == Danger::fell_out ? "starts over a pit, and falls out of the level"
                           : accident.tick == 0                ? "starts on a hazard, and dies"
                                                               : "starts over a hazard, and falls onto it";
        const char* unless = can_escape ? " unless the player steers away" : "";
        check_.report_creature(slot_, fmt::format("{}{}; move it, or put safe ground under it", what, unless),
                               can_escape);
    }

    void report_death(const Accident& accident) {
        const auto differs = [&](const std::optional<Accident>& other) {
            return !other || other->tick != accident.tick;
        };
        if (accident.tick > first_ticks && any_steering(0, differs)) return;
        trial_.rewind();
        const std::string& name = check_.game.kind(kind_).name;
        const Node& definition = check_.definition_of(kind_);
        const bool has_no_health = initial_health_ <= 0;
        if (has_no_health && is_health_given_by_map()) {
            check_.report_creature(slot_, "is born dead; give it a health above 0 in the map", false);
        } else if (const Node* source = has_no_health ? source_of_health() : nullptr) {
            report(check_.problems, *source,
                   fmt::format("the {} is born dead, with a health of {}; make it more than 0", name,
                               initial_health_.to_double()));
        } else if (const Node* start = definition.find("start"); start != nullptr && start->text == "die") {
            report(check_.problems, *start, fmt::format("the {} is born dead; start it in another state", name));
        } else if (is_single_player_) {
            // In a multiplayer game this is not reported, because a rule may be removing the character of a player who
            // has not joined.
            check_.report_creature(slot_,
                                   "dies as the level begins, whatever the player does; move it, or look for the rule "
                                   "that takes its health or changes its state",
                                   accident.tick > first_ticks);
        }
    }

    bool is_health_given_by_map() const {
        const std::uint32_t origin = trial_.sim().creatures.origin[slot_];
        return std::ranges::any_of(check_.level_rules().initial_values, [&](const PlacedInitialValue& first) {
            return first.placement + 1 == origin && first.variable == VariableId::health && first.value <= 0;
        });
    }

    // Returns the key or the `enter` rule that gave the player no health, or null if there is none.
    const Node* source_of_health() const {
        const Kind& kind = check_.game.kind(kind_);
        for (const Statement& statement : kind.script.enter) {
            if (Rule{&statement}.assigns({VariableId::health}))
                return is_single_player_ || statement.condition == no_expr ? statement.source : nullptr;
        }
        const Node* key = check_.definition_of(kind_).find("health");
        return key != nullptr && (key->type == Node::Type::text || key->number <= 0) ? key : nullptr;
    }

    const LevelCheck& check_;
    WorkBudget& budget_;
    Slot slot_;  // It is valid only while the trial is at its checkpoint.
    Trial& trial_ = check_.trial;
    KindId kind_ = trial_.sim().creatures.kind[slot_];
    std::uint8_t player_index_ = trial_.sim().creatures.player[slot_];  // An index into Input::players.
    Number initial_health_ = trial_.sim().number(slot_, VariableId::health);
    bool is_single_player_ = trial_.first_players().size() == 1;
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
