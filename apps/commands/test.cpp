// Implements the `test` command, which runs the scenarios in a game's `tests` folder.
#include <algorithm>

#include <bestiary/png.h>
#include <bestiary/tools/scenario.h>
#include <fmt/format.h>

#include "game_commands.h"

namespace bestiary::cli {
namespace {

std::string scenario_name(const std::string& file) { return std::filesystem::path(file).stem().string(); }

Result<std::vector<std::string>> chosen_scenarios(const GameSource& source, const TestArguments& arguments) {
    const std::vector<std::string> all = find_scenarios(source);
    if (all.empty())
        return Problem{{arguments.game},
                       "it has no scenarios; put a TOML file in its folder tests, or press F10 while you play"};
    std::vector<std::string> chosen;
    for (const std::string& name : arguments.names) {
        const auto found = std::ranges::find_if(all, [&](const std::string& file) {
            return scenario_name(file) == name ||
                   std::filesystem::path(file).filename() == std::filesystem::path(name).filename();
        });
        if (found == all.end())
            return Problem{{arguments.game}, fmt::format(R"(no scenario "{}" in its folder tests)", name)};
        chosen.push_back(*found);
    }
    return arguments.names.empty() ? all : chosen;
}

void save_failure_picture(const Image& picture, const std::string& scenario,
                          const std::optional<std::string>& chosen_folder) {
    const std::string name = scenario_name(scenario) + ".png";
    // The user did not choose the default folder, so it is checked too, and must not be a link to somewhere else.
    const Result<std::filesystem::path> path =
        chosen_folder ? prepare_output(*chosen_folder, name, OutputKind::png)
                      : prepare_output({}, std::filesystem::path(default_pictures_folder) / name, OutputKind::png);
    if (status_of(path) == 0 && status_of(write_png(*path, picture)) == 0)
        fmt::print("       its picture: {}\n", path->string());
}

}  // namespace

int test_game(const Games& games, const TestArguments& arguments) {
    // GAME may be the path of one scenario, which then runs in the game that it belongs to.
    if (const std::filesystem::path file = arguments.game;
        file.extension() == ".toml" && file.parent_path().filename() == "tests") {
        const std::filesystem::path folder = file.parent_path().parent_path();
        return test_game(
            games, {folder.empty() ? "." : folder.string(), {arguments.game}, arguments.pictures, arguments.twice});
    }
    // Errors in the game itself are reported once here, and not again by every scenario.
    const Result<Content> content = games.find(arguments.game);
    if (status_of(content) != 0) return 1;
    const std::optional<GameSource> source = games.source_of(arguments.game);
    if (!source) return fail(arguments.game, "a bundle or a built-in game has no scenarios; name the game's folder");
    const Result<std::vector<std::string>> files = chosen_scenarios(*source, arguments);
    if (status_of(files) != 0) return 1;

    ScenarioRunner scenarios({*source, games.program().start, games.program().after_tick}, *content);
    std::size_t failed = 0;
    for (const std::string& file : *files) {
        const ScenarioOutcome outcome = scenarios.run(file, {.twice = arguments.twice});
        const bool fails = has_errors(outcome.problems);
        failed += fails ? 1 : 0;
        fmt::print("{} {} ({:.2f} s of play)\n", fails ? "FAILED" : "passed", file,
                   static_cast<double>(outcome.ticks) / ticks_per_second);
        std::fflush(stdout);
        print(outcome.problems);
        if (outcome.picture) save_failure_picture(*outcome.picture, file, arguments.pictures);
    }
    fmt::print("{} passed, {} failed\n", files->size() - failed, failed);
    return failed == 0 ? 0 : 1;
}

}  // namespace bestiary::cli
