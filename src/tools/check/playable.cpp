// Implements `check_playable`, which runs the checks of level_check.h on the screens and on each level. A trial is a
// test world that is played automatically. A director is the invisible creature that runs the rules of game.toml or of
// a level.
#include <bestiary/tools/playable.h>

#include "tools/check/generated_levels.h"
#include "tools/check/level_check.h"
#include "tools/check/world_check.h"

namespace bestiary {

using namespace tools;

namespace {

class PlayableCheck {
public:
    PlayableCheck(const Content& content, const PlayableDef& def) : content_(content), def_(def) {}

    Problems run() {
        check_actions_can_be_pressed(game_, problems_);
        check_talkers_have_conversations(game_, rules_, problems_);
        check_rules_are_not_quadratic(game_, rules_, problems_);
        for (int level = 0; level < content_.level_count(); ++level) {
            if (is_entered_by_travellers(game_, level)) continue;
            check_only_start_has_player(game_, rules_, level, problems_);
            for (const std::uint64_t seed : seeds_to_try(content_, level)) {
                Trial trial(content_, rules_, def_, level, seed);
                if (level == 0 && seed == 0) check_screens_have_exits(trial, rules_, problems_);
                trial.rewind();
                if (level > 0 || !is_first_level_a_backdrop()) check_level(level, trial);
            }
        }
        // An error in a creature's file is found in every level, so remove the duplicates.
        std::set<std::string> seen;
        std::erase_if(problems_, [&](const Problem& problem) { return !seen.insert(to_string(problem)).second; });
        for (Problem& problem : problems_) problem.warning = problem.warning || has_cpp_;
        return std::move(problems_);
    }

private:
    // Whether level 0 is only the title screen's background. It is if the title always leads on to other levels.
    bool is_first_level_a_backdrop() const {
        const std::optional<ScreenId> title = game_.interface.title;
        if (!title || !game_.interface.screens[*title].exists) return false;
        const RuleList own = rules_of_screen(game_.interface.screens[*title]);
        const auto only_closes = [&](const Rule& rule) {
            const auto goes_on_too = [&](const Rule& other) {
                return other.has_trigger_of(rule) && other.statement->condition == no_expr &&
                       other.does({ActionOp::next_level, ActionOp::load_level, ActionOp::travel});
            };
            return rule.does({ActionOp::close, ActionOp::retry, ActionOp::restart}) &&
                   std::ranges::none_of(own, goes_on_too);
        };
        const auto loads_first = [&](const Rule& rule) {
            return rule.any_action([&](const ActionCall& call) {
                const Expr& level = game_.expressions[call.args[0]];
                return (call.op == ActionOp::load_level || call.op == ActionOp::travel) &&
                       level.op == ExprOp::constant && level.constant == 0;
            });
        };
        return std::ranges::none_of(own, only_closes) &&
               std::ranges::none_of(rules_from_screen(game_, *title), loads_first);
    }

    // Sets the trial's checkpoint to the moment when a player appears, and returns false if none does within ten
    // seconds. That is not reported, because the rule that spawns the player could be waiting for anything.
    bool wait_for_player(Trial& trial) {
        if (!trial.players().empty()) return true;
        while (trial.log().ticks < 10 * ticks_per_second && trial.can_afford_step(for_late_players_)) {
            trial.dismiss_screen();
            trial.step(for_late_players_);
            if (trial.log().has_finished_level() || trial.log().has_restarted) return false;
            if (trial.players().empty()) continue;
            trial.set_checkpoint();
            return true;
        }
        return false;
    }

    // Levels with the same players and no rules of their own usually handle a death in the same way, so a long game has
    // only some of them tested.
    bool is_death_worth_trying(const LevelCheck& check) {
        constexpr int always_tried = 32;
        const bool is_new = players_tried_.insert(check.trial.player_kinds()).second;
        return is_new || check.index < always_tried || check.index + 1 == content_.level_count() ||
               !rules_.of(check.director()).empty();
    }

    void check_level(int index, Trial& trial) {
        LevelCheck check{game_, rules_, index, {}, trial, problems_};
        if (trial.sim().composed) check.generated = *trial.sim().composed;
        check.kinds = {director_kind, check.director()};
        for (const Placement& placement : check.level().placements)
            check.kinds.insert(static_cast<KindId>(placement.kind + 1));
        // A generated level of a world may have no player but the one who travels there.
        if (has_cpp_ || (check.generated && game_.has_rooms))
            trial.sim().for_each([&](Slot slot) { check.kinds.insert(trial.sim().creatures.kind[slot]); });
        check.kinds = rules_.with_spawned(std::move(check.kinds), index);

        if (std::ranges::none_of(check.kinds, [&](KindId kind) { return rules_.is_player(kind); })) {
            if (!has_cpp_) check_level_without_player(check, for_cutscenes_);
            return;
        }
        if (!wait_for_player(trial)) return;
        const bool tries_death = trial.sim().globals.seed == 0 && is_death_worth_trying(check);
        const std::size_t before = problems_.size();
        check_player_survives_start(check, for_starts_);
        if (problems_.size() > before) return;
        // A room's way out, and the way to a part of it, may be through other rooms. `check_world` follows those.
        if (!game_.has_rooms || check.generated) check_player_can_get_out(check, for_cutscenes_);
        if (tries_death) check_death_ends_game(check, for_deaths_);
    }

    const Content& content_;
    const PlayableDef& def_;
    const Game& game_ = game_of(content_);
    RuleIndex rules_{game_};
    // C++ can do things that the rules do not show, so with it no finding is certain.
    bool has_cpp_ = def_.start || !tables_of(game_.extensions).actions.empty();
    WorkBudget for_late_players_, for_cutscenes_, for_starts_, for_deaths_;
    std::set<KindSet> players_tried_;
    Problems problems_;
};

}  // namespace

Problems check_playable(const Content& content, const PlayableDef& def) { return PlayableCheck(content, def).run(); }

}  // namespace bestiary
