#include "horde_inputs.h"

#include <cmath>

#include <fmt/format.h>

#include "core/files.h"
#include "core/text.h"
#include "generated_art.h"
#include "table.h"

namespace bestiary::bench {

using namespace core;

Result<HordeInputs> read_horde_inputs(const std::filesystem::path& folder) {
    constexpr int side = limits::level_side / 16;
    const Result<std::string> map = read_file(folder / "map.txt", limits::text_bytes);
    if (!map) return map.problems();
    const auto enemies =
        read_table<double>(folder / "enemies.tsv", {{"x", 0, side}, {"y", 0, side}, {"timer", 0, 1'000'000}});
    if (!enemies) return enemies.problems();
    const auto path = read_table<double>(folder / "player.tsv", {{"x", 0, side}, {"y", 0, side}});
    if (!path) return path.problems();
    if (path->empty()) return Problem{{(folder / "player.tsv").string()}, "has no line for any tick"};
    if (enemies->size() >= limits::creatures)
        return Problem{{(folder / "enemies.tsv").string()}, "has a million lines or more"};

    HordeInputs inputs;
    LineReader lines(*map);
    for (std::string_view line; lines.next(line);) inputs.rows.emplace_back(line);
    for (const auto& row : *enemies) inputs.starts.push_back({{row[0], row[1]}, static_cast<int>(row[2])});
    for (const auto& row : *path) inputs.path.push_back({row[0], row[1]});
    return inputs;
}

Result<Done> write_horde_inputs(const std::filesystem::path& folder, const HordeInputs& inputs) {
    std::string enemies = "x\ty\ttimer\n", path = "x\ty\n";
    for (const auto& [place, delay] : inputs.starts) enemies += fmt::format("{}\t{}\t{}\n", place.x, place.y, delay);
    for (const auto& [x, y] : inputs.path) path += fmt::format("{}\t{}\n", x, y);
    if (Result<Done> done = write_file(folder / "enemies.tsv", enemies); !done) return done;
    if (Result<Done> done = write_file(folder / "player.tsv", path); !done) return done;
    return write_file(folder / "map.txt", fmt::format("{}\n", fmt::join(inputs.rows, "\n")));
}

// A block stands in each square of 8 by 8 tiles, and the player walks to and fro along a street.
HordeInputs generate_horde_inputs(int count) {
    constexpr int ticks = 640;
    const int side = static_cast<int>(std::ceil(std::sqrt(count) / 8)) * 8;
    HordeInputs inputs{
        .rows = std::vector(static_cast<std::size_t>(side), std::string(static_cast<std::size_t>(side), '.'))};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const bool is_edge = x == 0 || y == 0 || x == side - 1 || y == side - 1;
            if (is_edge || (x % 8 >= 2 && x % 8 < 5 && y % 8 >= 2 && y % 8 < 5)) inputs.rows[y][x] = '#';
        }
    }
    Dice dice;
    while (std::ssize(inputs.starts) < count) {
        const int x = dice.roll(0, side - 1), y = dice.roll(0, side - 1);
        const TilePoint place{x + dice.roll(25, 75) / 100.0, y + dice.roll(25, 75) / 100.0};
        if (inputs.rows[y][x] == '.') inputs.starts.push_back({place, dice.roll(1, 8)});
    }
    const int street = side / 16 * 8;
    for (int tick = 0; tick < ticks; ++tick)
        inputs.path.push_back({street - 10 + std::abs(tick - ticks / 2) / 16.0, street + 0.5});
    return inputs;
}

}  // namespace bestiary::bench
