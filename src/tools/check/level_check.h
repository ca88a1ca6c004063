// Declares the checks that `check_playable` runs, and the context that the checks of one level share. A trial is a test
// world that is played automatically. A director is the invisible creature that runs the rules of game.toml or of a
// level.
#pragma once

#include "tools/check/trial.h"

namespace bestiary::tools {

// The level that is being checked, the trial that plays it, and the list to which findings are added.
struct LevelCheck {
    const Game& game;
    const RuleIndex& rules;
    int index = 0;  // Which level it is, counted from 0.
    KindSet kinds;  // Every kind that can appear in the level, including the game's and the level's directors.
    Trial& trial;
    Problems& problems;
    std::optional<ComposedLevel> generated;  // The rooms that the trial began with, if the level is generated.

    const Level& level() const {
        return generated ? generated->level : game.package.levels[static_cast<std::size_t>(index)];
    }
    const LevelRules& level_rules() const {
        return generated ? generated->rules : game.levels[static_cast<std::size_t>(index)];
    }
    bool has_map() const { return generated || level().definition.find("map") != nullptr; }
    KindId director() const { return level_rules().director; }
    // Returns a creature's parsed TOML file, with `like` merged in.
    const Node& definition_of(KindId kind) const { return game.package.creatures[static_cast<std::size_t>(kind) - 1]; }

    // Names a creature by where it is now, as in "the hero on tile 3, 4". Those are its column and row, counted from 0.
    std::string describe(Slot slot) const;
    // Makes a problem with the level. For a text map, it points to the row of the creature `about`, or else to the
    // first. For any other level, it points to the TOML file that defines the level.
    Problem problem(const std::string& message, bool is_warning, std::optional<Slot> about = std::nullopt) const;
    // Reports a problem with a creature. `what` is the text that follows its description.
    void report_creature(Slot slot, const std::string& what, bool is_warning) const {
        problems.push_back(problem(describe(slot) + " " + what, is_warning, slot));
    }
};

// When a level ends if no player character helps. `unknown` means that the budget ran out first.
enum class LevelEnd : std::uint8_t { never, at_once, later, unknown };

// Finds whether the level ends by itself, as a cutscene does. It leaves the trial rewound.
LevelEnd wait_for_level_end(const LevelCheck& check, WorkBudget& budget);

// Warns about each input action that the rules use, but that a gamepad or a touch screen cannot press, unless the game
// lists it in `optional_actions`.
void check_actions_can_be_pressed(const Game& game, Problems& problems);
// Warns about each kind of `talkable` creature that a map places with no `conversation`, unless some rule sets one.
void check_talkers_have_conversations(const Game& game, const RuleIndex& rules, Problems& problems);
// Warns about each rule whose cost grows with the square of a crowd's size.
void check_rules_are_not_quadratic(const Game& game, const RuleIndex& rules, Problems& problems);
// Reports each screen that the player can get into but not out of. The trial may be of any level.
void check_screens_have_exits(Trial& trial, const RuleIndex& rules, Problems& problems);
// Call this for a level in which no player character can appear. It reports that, unless the level seems to be meant
// that way.
void check_level_without_player(const LevelCheck& check, WorkBudget& budget);

// For the checks below, the trial's checkpoint must be the moment at which the players have appeared.

// Reports a player who starts dead, over a pit or on a hazard.
void check_player_survives_start(const LevelCheck& check, WorkBudget& budget);
// Reports a player who is walled in, and pickups or exits that walls keep the player from reaching. For a platformer,
// pickups and exits are left to `check_reachable`.
void check_player_can_get_out(const LevelCheck& check, WorkBudget& budget);
// Kills the players, and reports it if the game then neither ends nor brings them back.
void check_death_ends_game(const LevelCheck& check, WorkBudget& budget);

// Returns a problem about a row of a map's tiles. It is at that row of a text map, or else at the line that names the
// map.
Problem problem_in_map(const Level& level, int row, const std::string& message, bool is_warning);

}  // namespace bestiary::tools
