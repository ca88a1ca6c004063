// Writes the last seconds of a play as a scenario.
#pragma once

#include <filesystem>

#include <bestiary/tools/timeline.h>

#include "tools/layer.h"

namespace bestiary::tools {

inline constexpr std::int64_t moment_ticks = 5 * ticks_per_second;

// It expects the players, and `subject` if there is one, to end as they now are. Gives the path of the new file.
Result<std::filesystem::path> keep_moment(World& world, Timeline& timeline, CreatureId subject,
                                          const std::filesystem::path& game_folder);

}  // namespace bestiary::tools
