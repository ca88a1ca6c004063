// Implements the `check` command, which reports the errors and warnings in a game and its scenarios.
#include "game_commands.h"

#include <algorithm>
#include <iterator>

#include <bestiary/bestiary.h>
#include <bestiary/tools/translation.h>
#include <fmt/core.h>

namespace bestiary::cli {

int check_game(const Games& games, const std::string& game) {
    const Result<Content> content = games.find(game);
    if (status_of(content) != 0) return 1;
    const std::function<void(World&)>& start = games.program().start;
    // A `start` function tells the checks that C++ may act on the world, which makes every finding a warning. So a game
    // with its own C++ always passes one, even if it is empty.
    Problems problems = check_playable(*content, {start || !games.is_own() ? start : [](World&) {}});
    // A player who cannot even start can reach nothing, and a warning for each coin would bury the real cause.
    if (!has_errors(problems)) std::ranges::move(check_reachable(*content), std::back_inserter(problems));
    std::ranges::copy(check_translations(*content), std::back_inserter(problems));
    if (const std::optional<GameSource> source = games.source_of(game)) {
        ScenarioRunner scenarios({*source, start}, *content);
        std::ranges::move(scenarios.check(find_scenarios(*source)), std::back_inserter(problems));
    }
    print(problems);
    if (has_errors(problems)) return 1;
    const std::size_t warnings = content.problems().size() + problems.size();
    fmt::print("{}{}no mistakes{}\n", game, game.empty() ? "" : ": ",
               warnings == 0 ? "" : fmt::format(", {} warning{}", warnings, warnings == 1 ? "" : "s"));
    return 0;
}

}  // namespace bestiary::cli
