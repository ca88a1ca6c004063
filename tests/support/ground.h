// A text level as a test sees it, worked out with none of the engine's help. Tiles are 16 pixels, and "#" is a wall.
#pragma once

#include <cmath>
#include <string>
#include <vector>

#include <bestiary/math.h>

namespace bestiary::test {

using Rows = std::vector<std::string>;

inline Rows open_ground(int columns, int rows) { return {static_cast<std::size_t>(rows), std::string(columns, '.')}; }

inline Vec2 tile_middle(Point tile) { return {tile.x * 16 + 8, tile.y * 16 + 8}; }

inline double apart(Vec2 a, Vec2 b) { return std::hypot((a.x - b.x).to_double(), (a.y - b.y).to_double()); }

// Whether a square body reaches into a wall, or over the edge.
inline bool is_in_wall(const Rows& rows, Vec2 position, double side) {
    const auto first = [&](Fixed middle) { return static_cast<int>(std::floor((middle.to_double() - side / 2) / 16)); };
    const auto end = [&](Fixed middle) { return static_cast<int>(std::ceil((middle.to_double() + side / 2) / 16)); };
    for (int y = first(position.y); y < end(position.y); ++y) {
        for (int x = first(position.x); x < end(position.x); ++x) {
            if (x < 0 || y < 0 || y >= std::ssize(rows) || x >= std::ssize(rows[y]) || rows[y][x] == '#') return true;
        }
    }
    return false;
}

}  // namespace bestiary::test
