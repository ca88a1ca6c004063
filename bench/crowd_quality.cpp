#include "crowd_quality.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "workload.h"

namespace bestiary::bench {

std::string crowd_quality(std::vector<TilePoint> bodies, const std::vector<std::string>& rows, TilePoint player) {
    if (bodies.empty()) return "nobody";
    const auto between = [](TilePoint a, TilePoint b) { return std::hypot(a.x - b.x, a.y - b.y); };
    std::sort(bodies.begin(), bodies.end(), [](TilePoint a, TilePoint b) { return a.x < b.x; });
    std::vector<double> nearest(bodies.size(), 1), from_player;
    int in_walls = 0;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        const TilePoint body = bodies[i];
        for (std::size_t j = i + 1; j < bodies.size() && bodies[j].x - body.x < 1; ++j) {
            if (std::abs(bodies[j].y - body.y) >= 1) continue;
            nearest[i] = std::min(nearest[i], between(body, bodies[j]));
            nearest[j] = std::min(nearest[j], between(body, bodies[j]));
        }
        from_player.push_back(between(body, player));
        const auto column = static_cast<std::size_t>(body.x), row = static_cast<std::size_t>(body.y);
        in_walls += row < rows.size() && column < rows[row].size() && rows[row][column] == '.' ? 0 : 1;
    }
    return fmt::format("spacing {:.2f}, {} inside walls, {:.1f} tiles from the player", median(nearest) * 2, in_walls,
                       median(from_player));
}

}  // namespace bestiary::bench
