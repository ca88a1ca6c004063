// Checks pathfinding against the public Moving AI benchmarks, whose shortest lengths are known.
#pragma once

#include <filesystem>

#include <bestiary/error.h>

namespace bestiary::bench {

// For each scenario of a benchmark, prints the length in tiles of the path that the engine finds, before smoothing, or
// "unreachable".
Result<Done> print_path_lengths(const std::filesystem::path& map, const std::filesystem::path& scenarios,
                                bool is_coarse);

}  // namespace bestiary::bench
