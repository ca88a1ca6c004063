#include "sim/systems/exploration.h"

#include <algorithm>

#include "sim/collision/collision_map.h"

namespace bestiary::sim {

// Seeing an open tile also reveals the walls around it. Each tick checks only one row in eight, to spread the cost.
void explore(Simulation& sim, Slot viewer) {
    constexpr int reach = 12, ticks_to_look = 8;
    if (!sim.game->interface.has_map) return;
    const Size tiles = sim.level().size_in_tiles;
    const bool is_first_look = sim.explored.empty();
    sim.explored.resize(sim.cells().size());
    const auto seen = [&](int x, int y) -> std::uint8_t& {
        return sim.explored[static_cast<std::size_t>(y) * tiles.width + x];
    };
    const auto each_tile_near = [&](Point middle, int far, auto visit) {
        for (int y = std::max(middle.y - far, 0); y <= std::min(middle.y + far, tiles.height - 1); ++y) {
            for (int x = std::max(middle.x - far, 0); x <= std::min(middle.x + far, tiles.width - 1); ++x) visit(x, y);
        }
    };
    const CollisionMap map(sim);
    const Vec2 eye = sim.body_of(viewer).centre();
    const auto middle_of = [&](int x, int y) { return Vec2{Fixed(x) + 0.5, Fixed(y) + 0.5} * sim.game->tile_size; };
    // Nobody can see the middle of such a tile, so only its neighbours can reveal it.
    const auto is_wall = [&](int x, int y) {
        return map.is_wall(x, y) || (map.has_any_wall(x, y) && map.is_wall_at(middle_of(x, y)));
    };
    each_tile_near({map.line_at(eye.x), map.line_at(eye.y)}, reach, [&](int x, int y) {
        if ((!is_first_look && (y + sim.globals.clock) % ticks_to_look != 0) || seen(x, y) != 0 || is_wall(x, y))
            return;
        if (!map.in_sight(eye, middle_of(x, y))) return;
        seen(x, y) = 1;
        each_tile_near({x, y}, 1, [&](int column, int row) { seen(column, row) |= is_wall(column, row) ? 1 : 0; });
    });
}

}  // namespace bestiary::sim
