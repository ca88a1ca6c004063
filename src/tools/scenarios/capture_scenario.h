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

// Writes a scenario into the game's `tests` folder, and returns its path. It expects the players, and the `selected`
// creature if there is one, to end as they are now.
Result<std::filesystem::path> capture_scenario(World& world, Timeline& timeline, CreatureId selected,
                                               const std::filesystem::path& game_folder);

}  // namespace bestiary::tools
