// Implements the F10 key, which writes the last seconds of play as a scenario, which is an automated test: a saved
// game, the inputs that followed, and expectations of how they ended.
#pragma once

#include <filesystem>

#include <bestiary/tools/timeline.h>

#include "tools/layer.h"

namespace bestiary::tools {

// How far back a captured scenario starts, and the replay after an edit. A scenario is shorter if the world or the game
// was changed more recently.
inline constexpr std::int64_t capture_ticks = 5 * ticks_per_second;

// Returns a TOML list of strings, one to a line.
std::string toml_list(const std::vector<std::string>& lines);
// Returns STEM-N, such that the game's folder `tests` has no scenario of that name, and no file with the ending
// `companion` either.
std::string free_test_name(const std::filesystem::path& game_folder, const std::string& stem, const char* companion);

// Writes a scenario into the game's `tests` folder, and returns its path. It expects the players, and the `selected`
// creature if there is one, to end as they are now.
Result<std::filesystem::path> capture_scenario(World& world, Timeline& timeline, CreatureId selected,
                                               const std::filesystem::path& game_folder);

}  // namespace bestiary::tools
