// Implements the `check` command, which reports the errors and warnings in a game and its scenarios.
#include "game_commands.h"

#include <bestiary/bestiary.h>
#include <bestiary/tools/check.h>
#include <fmt/core.h>

namespace bestiary::cli {

int check_game(const Games& games, const std::string& game) {
    const Result<Content> content = games.find(game);
    if (status_of(content) != 0) return 1;
    const std::function<void(World&)>& start = games.program().start;
    // A `start` function tells the checks that C++ may act on the world, which makes every finding a warning. So a game
    // with its own C++ always passes one, even if it is empty.
    const PlayableDef playable{start || !games.is_own() ? start : [](World&) {}};
    const std::optional<GameSource> source = games.source_of(game);
    const Problems problems =
        check_baked_game(*content, playable, source ? std::optional(Program{*source, start}) : std::nullopt);
    print(problems);
    if (has_errors(problems)) return 1;
    const std::size_t warnings = content.problems().size() + problems.size();
    fmt::print("{}{}no mistakes{}\n", game, game.empty() ? "" : ": ",
               warnings == 0 ? "" : fmt::format(", {} warning{}", warnings, warnings == 1 ? "" : "s"));
    return 0;
}

}  // namespace bestiary::cli
