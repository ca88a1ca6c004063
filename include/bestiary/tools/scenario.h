/// Runs scenarios, which are a game's automated tests: the TOML files in its folder `tests`.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <bestiary/image.h>
#include <bestiary/program.h>

namespace bestiary {

/// Returns the path of each scenario, relative to the game's folder and sorted.
std::vector<std::string> find_scenarios(const GameSource& game);

struct ScenarioOutcome {
    Problems problems;       ///< Errors in the file, or failed expectations. The scenario passed if none is an error.
    std::int64_t ticks = 0;  ///< The number of ticks that were played.
    std::optional<Image> picture;  ///< A screenshot of the tick that failed, with the debug overlay.
};

struct ScenarioOptions {
    bool twice = false;  ///< Plays each tick twice from a snapshot, and fails if the results differ.
};

/// Plays a scenario with no window, and checks its expectations.
ScenarioOutcome run_scenario(const Program& program, const std::string& file, const ScenarioOptions& options = {});
/// Returns the errors in a scenario's file without playing it.
Problems check_scenario(const Program& program, const std::string& file);

/// Does the same for many scenarios of one game. The two functions above bake the game each time, and this does not,
/// so it does not see the game's files change.
class ScenarioRunner {
public:
    /// `baked` is the program's game, if the caller has baked it already.
    explicit ScenarioRunner(Program program, std::optional<Content> baked = {});
    ~ScenarioRunner();

    ScenarioOutcome run(const std::string& file, const ScenarioOptions& options = {});
    /// Returns the errors in these scenarios' files, in their order.
    Problems check(std::span<const std::string> files);

private:
    struct Shared;
    std::unique_ptr<Shared> shared_;
};

}  // namespace bestiary
