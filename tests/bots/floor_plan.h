// A text level's tiles, and the shortest ways over them.
#pragma once

#include <array>
#include <cstdlib>
#include <deque>
#include <fstream>
#include <functional>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include <bestiary/bestiary.h>

namespace bestiary::bot {

using Cell = std::pair<int, int>;
inline constexpr std::array<Cell, 4> four_ways{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

inline Cell operator+(Cell a, Cell b) { return {a.first + b.first, a.second + b.second}; }
inline Cell cell_of(Vec2 place, int tile) { return {place.x.floor() / tile, place.y.floor() / tile}; }

// Each tile's character, or its number if the rows have commas.
inline std::map<Cell, std::string> read_plan(const std::string& path) {
    std::map<Cell, std::string> plan;
    std::ifstream file(SOURCE_DIR "/games/" + path);
    int y = 0;
    for (std::string line; std::getline(file, line); ++y) {
        std::istringstream row(line);
        int x = 0;
        if (line.find(',') == std::string::npos) {
            for (const char letter : line) plan[{x++, y}] = letter;
        } else {
            for (std::string code; std::getline(row >> std::ws, code, ',');) plan[{x++, y}] = code;
        }
    }
    return plan;
}

// From `start` to the nearest goal, both included; empty if there is no way. `is_open` is also told after how many
// steps.
inline std::vector<Cell> shortest_way(Cell start, const std::function<bool(Cell, int)>& is_open,
                                      const std::function<bool(Cell)>& is_goal) {
    std::map<Cell, Cell> from{{start, start}};
    for (std::deque<std::pair<Cell, int>> queue{{start, 0}}; !queue.empty(); queue.pop_front()) {
        const auto [cell, steps] = queue.front();
        if (is_goal(cell)) {
            std::vector<Cell> way{cell};
            while (way.front() != start) way.insert(way.begin(), from[way.front()]);
            return way;
        }
        for (const Cell& side : four_ways) {
            if (is_open(cell + side, steps + 1) && from.emplace(cell + side, cell).second)
                queue.emplace_back(cell + side, steps + 1);
        }
    }
    return {};
}

// Presses it now and then, on any screen.
inline std::uint32_t confirm_screen(const World& world) {
    return world.tick() % 90 > 83 ? PlayerInput::bit(Action::confirm) : 0;
}

}  // namespace bestiary::bot
