// The inputs of a horde workload: the map, where the enemies start, and the player's path. Lengths are in tiles.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <bestiary/error.h>

namespace bestiary::bench {

struct TilePoint {
    double x = 0;
    double y = 0;
};

struct Start {
    TilePoint place;
    int delay = 0;  // Ticks before it chases.
};

struct HordeInputs {
    std::vector<std::string> rows;  // "#" is a wall.
    std::vector<Start> starts;
    std::vector<TilePoint> path;  // One for each tick; never empty.
};

Result<HordeInputs> read_horde_inputs(const std::filesystem::path& folder);
Result<Done> write_horde_inputs(const std::filesystem::path& folder, const HordeInputs& inputs);
HordeInputs generate_horde_inputs(int count);

}  // namespace bestiary::bench
