// What the checks of one level share, and the checks themselves.
#pragma once

#include <string>

#include "tools/check/trial.h"

namespace bestiary::tools {

struct LevelCheck {
    const Game& game;
    const RuleIndex& rules;
    int index = 0;
    KindSet kinds;  // Every kind that can come to be in the level, with the game's and the level's directors.
    Trial& trial;
    Problems& problems;

    const Level& level() const { return game.package.levels[static_cast<std::size_t>(index)]; }
    KindId director() const { return game.levels[static_cast<std::size_t>(index)].director; }
    // The tree that a creature's file became, with `like` merged in.
    const Node& definition_of(KindId kind) const { return game.package.creatures[static_cast<std::size_t>(kind) - 1]; }

    // Names a creature by where it is now, as in "the hero on tile 3, 4".
    std::string describe(Slot slot) const;
    // A problem of the whole level, or of the place in it where a creature is now.
    Problem problem(const std::string& message, bool is_warning, std::optional<Slot> about = std::nullopt) const;
};

enum class LevelEnd : std::uint8_t { never, at_once, later, unknown };

// Whether the level ends with no help from a player character, as a cutscene does. It leaves the trial rewound.
LevelEnd wait_for_level_end(const LevelCheck& check, WorkBudget& budget);

// For a level in which no player character can ever be.
void check_level_without_player(const LevelCheck& check, WorkBudget& budget);
// The next three need a trial that is marked at the moment when its players have appeared.
// Reports a player who starts dead, over a pit or on a hazard.
void check_player_survives_start(const LevelCheck& check, WorkBudget& budget);
// Reports a player whom walls shut off from the level, and prizes that they shut off from the player.
void check_player_can_get_out(const LevelCheck& check, WorkBudget& budget);
// Kills the players, and reports it if the game then neither ends nor brings them back.
void check_death_ends_game(const LevelCheck& check, WorkBudget& budget);

}  // namespace bestiary::tools
