#include <bestiary/tools/playable.h>

#include <set>

#include "tools/check/level_check.h"
#include "tools/check/screen_exits.h"

namespace bestiary {

using namespace tools;

namespace {

class PlayableCheck {
public:
    PlayableCheck(const Content& content, const PlayableDef& def)
        : content_(content),
          game_(game_of(content)),
          def_(def),
          rules_(game_),
          has_own_code_(def.start || !tables_of(game_.extensions).actions.empty()) {}

    Problems run() {
        for (int level = 0; level < content_.level_count(); ++level) {
            Trial trial(content_, rules_, def_, level);
            if (level == 0) check_screens_have_exits(trial, rules_, problems_);
            trial.rewind();
            if (level > 0 || !is_first_level_a_backdrop()) check_level(level, trial);
        }
        // A mistake in a creature's file shows in every level.
        std::set<std::string> seen;
        std::erase_if(problems_, [&](const Problem& problem) { return !seen.insert(to_string(problem)).second; });
        for (Problem& problem : problems_) problem.warning = problem.warning || has_own_code_;
        return std::move(problems_);
    }

private:
    // A title that only leads to other levels never lets the first be played.
    bool is_first_level_a_backdrop() const {
        const std::optional<ScreenId> title = game_.interface.title;
        if (!title || !game_.interface.screens[*title].exists) return false;
        const RuleList own = rules_of_screen(game_.interface.screens[*title]);
        const auto only_closes = [&](const Rule& rule) {
            const auto goes_on_too = [&](const Rule& other) {
                return other.button == rule.button && other.message == rule.message &&
                       other.statement->condition == no_expr &&
                       other.does({ActionOp::next_level, ActionOp::load_level});
            };
            return rule.does({ActionOp::close, ActionOp::retry, ActionOp::restart}) &&
                   std::ranges::none_of(own, goes_on_too);
        };
        const auto loads_first = [&](const Rule& rule) {
            return std::ranges::any_of(rule.statement->commands, [&](const ActionCall& command) {
                const Expr& level = game_.expressions[command.args[0]];
                return command.op == ActionOp::load_level && level.op == ExprOp::constant && level.constant == 0;
            });
        };
        return std::ranges::none_of(own, only_closes) &&
               std::ranges::none_of(rules_from_screen(game_, *title), loads_first);
    }

    // Marks the trial at the moment that a player appears. False if none does, since a rule that spawns one may be
    // waiting for anything.
    bool wait_for_player(Trial& trial) {
        if (!trial.players().empty()) return true;
        while (trial.ticks() < 10 * ticks_per_second && trial.can_afford_step(for_late_players_)) {
            trial.dismiss_screen();
            trial.step(for_late_players_);
            if (trial.has_finished_level() || trial.has_restarted()) return false;
            if (trial.players().empty()) continue;
            trial.mark();
            return true;
        }
        return false;
    }

    // Levels with the same players and no rules of their own mostly end a death alike, so not all need be tried.
    bool is_death_worth_trying(const LevelCheck& check) {
        constexpr int always_tried = 32;
        KindSet players;
        for (const Slot slot : check.trial.players()) players.insert(check.trial.sim().creatures.kind[slot]);
        const bool is_new = players_tried_.insert(players).second;
        return is_new || check.index < always_tried || check.index + 1 == content_.level_count() ||
               !rules_.of(check.director()).empty();
    }

    void check_level(int index, Trial& trial) {
        LevelCheck check{game_, rules_, index, {}, trial, problems_};
        check.kinds = {director_kind, check.director()};
        for (const Placement& placement : check.level().placements)
            check.kinds.insert(static_cast<KindId>(placement.kind + 1));
        if (has_own_code_)
            trial.sim().for_each([&](Slot slot) { check.kinds.insert(trial.sim().creatures.kind[slot]); });
        check.kinds = rules_.with_offspring(std::move(check.kinds), index);

        if (std::ranges::none_of(check.kinds, [&](KindId kind) { return rules_.is_player(kind); })) {
            if (!has_own_code_) check_level_without_player(check, for_cutscenes_);
            return;
        }
        if (!wait_for_player(trial)) return;
        const bool tries_death = is_death_worth_trying(check);
        const std::size_t before = problems_.size();
        check_player_survives_start(check, for_starts_);
        if (problems_.size() > before) return;
        check_player_can_get_out(check, for_cutscenes_);
        if (tries_death) check_death_ends_game(check, for_deaths_);
    }

    const Content& content_;
    const Game& game_;
    const PlayableDef& def_;
    RuleIndex rules_;
    bool has_own_code_;
    WorkBudget for_late_players_, for_cutscenes_, for_starts_, for_deaths_;
    std::set<KindSet> players_tried_;
    Problems problems_;
};

}  // namespace

Problems check_playable(const Content& content, const PlayableDef& def) { return PlayableCheck(content, def).run(); }

}  // namespace bestiary
