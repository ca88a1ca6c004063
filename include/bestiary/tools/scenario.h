/// A game's own tests: the TOML files in its folder `tests`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <bestiary/image.h>
#include <bestiary/program.h>

namespace bestiary {

/// Paths from the game's folder, sorted.
std::vector<std::string> find_scenarios(const GameSource& game);

struct ScenarioOutcome {
    Problems problems;       ///< The file's mistakes, or the expectations that failed. It passed if none is an error.
    std::int64_t ticks = 0;  ///< That were played.
    std::optional<Image> picture;  ///< Of the tick in which an expectation failed, with the boxes outlined.
};

struct ScenarioOptions {
    bool twice = false;  ///< As for `play_headless`.
};

ScenarioOutcome run_scenario(const Program& program, const std::string& file, const ScenarioOptions& options = {});
/// The file's mistakes, with no tick played.
Problems check_scenario(const Program& program, const std::string& file);

}  // namespace bestiary
