// A small pool of text rooms, and ways to look at the level that a world is in.
#pragma once

#include <set>

#include "model/generation/layout.h"
#include "sim/state/simulation.h"
#include "support/stage.h"

namespace bestiary::test {

using namespace sim;

// "@" is the hero, "B" the boss and "c" a coin. Jump begins the level anew, and up retries it.
inline Draft dungeon(const std::string& generate = "count = 12", const std::string& keys = "") {
    Draft draft;
    draft.creature("hero", "like = 'player'")
        .creature("boss", "")
        .creature("coin", "vars = { taken = false, link = 'creature', spot = 'point' }\ndo = ['go(gone) if taken']")
        .creature("guard", "like = 'patroller'\nsenses = { sight = 0, hearing = 0 }")
        .file("rooms/start.txt", "##.##\n#...#\n..@..\n#...#\n##.##")
        .file("rooms/boss.txt", "###.###\n#.....#\n...B...\n#.....#\n###.###")
        .file("rooms/hall.txt", "##..####.##\n#.........#\n....c.....#\n#..........\n#.........#\n####.##..##")
        .file("rooms/corridor.txt", "#######\n.......\n#######")
        .file("rooms/shaft.txt", "#..#\n#..#\n#..#\n#..#")
        .file("rooms/nook.txt", "####\n..c#\n####")
        .file("rooms/bend.txt", "#.#   \n#.#   \n#.####\n#.....\n######")
        .file("floor.toml", "[generate]\nstart = 'rooms/start.txt'\nend = 'rooms/boss.txt'\n" + generate +
                                (generate.find("rooms =") == std::string::npos ? "\nrooms = 'rooms/'" : ""));
    return draft.game(
        "levels = ['floor.toml']\nvars.depth = 0\non.press.jump = ['depth += 1; load_level(0)']\n"
        "on.press.up = ['retry']\n" +
        keys + "\n[legend]\n'#' = 'solid'\n'@' = 'hero'\nB = 'boss'\nc = 'coin'");
}

inline bool is_wall(const World& world, Point cell) { return world.tile(cell)->collision == TileCollision::solid; }

// The level's rows, with "|" between them.
inline std::string walls_of(const World& world) {
    std::string text;
    const auto [columns, rows] = world.level_size_in_tiles();
    for (int y = 0; y < rows; ++y) {
        if (y > 0) text += '|';
        for (int x = 0; x < columns; ++x) text += is_wall(world, {x, y}) ? '#' : '.';
    }
    return text;
}

inline Point cell_of(const World& world, CreatureId id) {
    const int side = simulation_of(world).game->tile_size;
    return {world.view(id)->position.x.floor() / side, (world.view(id)->position.y.floor() - 1) / side};
}

// The names of the level's rooms and stamps, in the order in which they were placed.
inline std::vector<std::string> rooms_of(const World& world) {
    std::vector<std::string> names;
    const Simulation& sim = simulation_of(world);
    for (const PlacedRoom& placed : sim.placed_rooms) names.push_back(sim.game->package.rooms[placed.room].name);
    return names;
}

// The cells to which one can walk from a cell, as (x, y).
inline std::set<std::pair<int, int>> cells_reached_from(const World& world, Point from) {
    std::set<std::pair<int, int>> reached;
    for (std::vector<Point> open{from}; !open.empty();) {
        const auto [x, y] = open.back();
        open.pop_back();
        if (!world.tile({x, y}) || is_wall(world, {x, y}) || !reached.emplace(x, y).second) continue;
        open.insert(open.end(), {{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}});
    }
    return reached;
}

}  // namespace bestiary::test
