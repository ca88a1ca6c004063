#include "sim/navigation/platformer/obstacles.h"

#include <algorithm>

#include "sim/bodies/platformer/params.h"
#include "sim/navigation/platformer/nav_graph_cache.h"
#include "sim/state/keys.h"

namespace bestiary::sim {
namespace {

struct ObstacleScratch {
    std::vector<Obstacle> found;
};

// Adds the tiles that a solid creature fills. It adds none unless the creature's top is on a tile boundary, and it
// covers the middle of each column that it reaches into.
void add_tiles_of(const CollisionMap& ground, const Box& box, bool is_one_way, std::vector<Obstacle>& found) {
    const Fixed tile = ground.tile_size();
    const int first = ground.line_at(box.x), last = ground.line_at(box.right() - epsilon), top = ground.line_at(box.y);
    if (tile * top != box.y || box.x > tile * first + tile / 2 || box.right() < tile * last + tile / 2) return;
    const auto [columns, rows] = ground.size_in_tiles();
    const int lowest = std::min(is_one_way ? top : ground.line_at(box.bottom() - epsilon), rows - 1);
    for (int row = std::max(top, 0); row <= lowest; ++row) {
        for (int column = std::max(first, 0); column <= std::min(last, columns - 1); ++column) {
            if (ground.collision_at(column, row) != Collision::solid)
                found.push_back({static_cast<std::uint32_t>(row * columns + column), is_one_way ? 1U : 0U});
        }
    }
}

}  // namespace

void update_obstacles(Simulation& sim) {
    if (sim.game->platformer_kinds.empty()) return;
    const Creatures& c = sim.creatures;
    std::vector<Obstacle>& found = sim.scratch.of<ObstacleScratch>().found;
    for (const KindId id : sim.game->solid_kinds) {
        if (!model::is_obstacle(sim.game->kind(id))) continue;
        for (const Slot slot : sim.all(id)) {
            const Solidity solid = solidity_of(sim, slot);
            if (solid != Solidity::no && c.position[slot] == c.previous_position[slot] &&
                !lets_paths_through(sim, slot))
                add_tiles_of(CollisionMap(sim), sim.body_of(slot), !is_barrier(solid), found);
        }
    }
    std::sort(found.begin(), found.end(),
              [](Obstacle a, Obstacle b) { return std::pair(a.cell, a.is_one_way) < std::pair(b.cell, b.is_one_way); });
    found.erase(std::unique(found.begin(), found.end(), [](Obstacle a, Obstacle b) { return a.cell == b.cell; }),
                found.end());
    if (found != sim.navigation.obstacles) {
        sim.navigation.obstacles.swap(found);
        ++sim.navigation.counters.walls_changed;
        nav_graphs_of(sim).invalidate(sim);
    }
    found.clear();
}

}  // namespace bestiary::sim
