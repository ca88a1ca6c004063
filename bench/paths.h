#pragma once

#include <filesystem>

#include <bestiary/error.h>

namespace bestiary::bench {

// Prints the length, in tiles, of the way that an errand finds for each scenario of a Moving AI benchmark, before it
// is smoothed; or "unreachable".
Result<Done> print_path_lengths(const std::filesystem::path& map, const std::filesystem::path& scenarios);

}  // namespace bestiary::bench
