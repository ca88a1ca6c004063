#include "paths.h"

#include <chrono>
#include <numbers>
#include <sstream>

#include <fmt/core.h>

#include <bestiary/bake.h>

#include "core/files.h"
#include "core/text.h"
#include "sim/navigation/hierarchy/coarse_paths.h"
#include "sim/navigation/path_searches.h"
#include "sim/navigation/pathfinding.h"
#include "sim/navigation/search.h"
#include "sim/systems/population.h"
#include "sim/tick.h"

namespace bestiary::bench {

using namespace sim;

namespace {

struct Scenario {
    Point start;
    Point goal;
};

// The rows follow the line "map". Of their letters, ".", "G" and "S" are ground.
Result<Content> bake_map(const std::filesystem::path& path) {
    const Result<std::string> text = read_file(path, limits::text_bytes);
    if (!text) return text.problems();
    LineReader lines(*text);
    std::string_view line;
    while (lines.next(line) && line != "map") {
    }
    std::string level;
    while (lines.next(line)) {
        for (const char letter : line) level += letter == '.' || letter == 'G' || letter == 'S' ? '.' : '#';
        level += '\n';
    }
    if (level.empty()) return Problem{{path.string()}, R"(has no rows after a line "map")"};
    return bake({.files = {{"game.toml", "levels = ['map.txt']\nlegend.'#' = 'solid'"},
                           {"map.txt", level},
                           {"creatures/walker.toml", "do = ['move_to(goal)']"}}});
}

Result<std::vector<Scenario>> read_scenarios(const std::filesystem::path& path, Size map) {
    const Result<std::string> text = read_file(path, limits::text_bytes);
    if (!text) return text.problems();
    std::vector<Scenario> scenarios;
    LineReader lines(*text);
    for (std::string_view line; lines.next(line);) {
        if (line.find_first_not_of(" \t") == std::string_view::npos || line.starts_with("version")) continue;
        std::istringstream fields{std::string(line)};
        std::string skipped;
        auto& [start, goal] = scenarios.emplace_back();
        fields >> skipped >> skipped >> skipped >> skipped >> start.x >> start.y >> goal.x >> goal.y;
        const auto is_on_map = [&](Point at) {
            return at.x >= 0 && at.y >= 0 && at.x < map.width && at.y < map.height;
        };
        if (!fields || !is_on_map(start) || !is_on_map(goal)) {
            return Problem{
                {path.string(), lines.number()},
                fmt::format("expected bucket, map, width, height, and then a start and a goal within {} by {}",
                            map.width, map.height)};
        }
    }
    return scenarios;
}

std::optional<double> length_found(const DistanceField& field, Point start) {
    if (!field.cell_at(start).has(FieldCell::settled)) return std::nullopt;
    double length = 0;
    Point place = start;
    while (field.cell_at(place).cost != 0) {
        const unsigned step = field.cell_at(place).marks & FieldCell::step_bits;
        length += step % 2 == 0 ? 1 : std::numbers::sqrt2;
        place = place + steps[step];
    }
    return field.cell_at(place).has(FieldCell::dead_end) ? std::nullopt : std::optional(length);
}

// Puts the walker at the end of one coarse path after another, and returns their length in tiles.
std::optional<double> coarse_length(Simulation& sim, Slot walker, Vec2 goal) {
    Vec2& position = sim.creatures.position[walker];
    sim.creatures.path_goal[walker] = goal;
    double pixels = 0;
    for (std::size_t part = 0; part < sim.cells().size() && plan_coarse_path(sim, walker); ++part) {
        const Path& path = sim.navigation.paths[sim.creatures.path[walker] - 1];
        for (std::size_t i = 0; i < path.count; ++i) {
            const Vec2 waypoint = position_of_waypoint(sim, sim.kind_of(walker), path, i);
            pixels += length(waypoint - std::exchange(position, waypoint)).to_double();
        }
        if (path.end == Path::End::at_goal) return pixels / sim.game->tile_size;
        if (path.end == Path::End::dead_end) break;
    }
    return std::nullopt;
}

std::optional<double> exact_length(Simulation& sim, Slot walker, Vec2 goal) {
    DistanceField& field = sim.navigation.path_search;
    int effort = path_effort;
    if (!begin_path_search(sim, field, walker, goal, effort)) return std::nullopt;
    while (field.progress.stage != DistanceField::Stage::finished) Search(sim, field).advance(path_effort, true);
    return length_found(field, field.progress.query.walker);
}

}  // namespace

Result<Done> print_path_lengths(const std::filesystem::path& map, const std::filesystem::path& scenarios,
                                bool is_coarse) {
    const Result<Content> content = bake_map(map);
    if (!content) return content.problems();
    Simulation sim(*content);
    start_world(sim, {});
    const Result<std::vector<Scenario>> all = read_scenarios(scenarios, sim.level().size_in_tiles);
    if (!all) return all.problems();
    const Slot walker = spawn_now(sim, {.kind = content->kind("walker").or_exit()}).slot;

    const auto began = std::chrono::steady_clock::now();
    for (const auto& [start, goal] : *all) {
        sim.creatures.position[walker] = position_on(sim, sim.kind_of(walker), start);
        const std::optional<double> length =
            (is_coarse ? coarse_length : exact_length)(sim, walker, position_on(sim, sim.kind_of(walker), goal));
        length ? fmt::print("{:.4f}\n", *length) : fmt::print("unreachable\n");
    }
    const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - began;
    fmt::print(stderr, "# {} paths in {:.0f} ms\n", all->size(), taken.count());
    return Done{};
}

}  // namespace bestiary::bench
