#include "sim/crowd/nearby.h"

#include <numeric>

#include "sim/chunks.h"

namespace bestiary {
namespace {

// Rows are about the table's square root apart, so that a round crowd never meets itself in it.
void size_table(Grid& grid, std::size_t members) {
    std::uint32_t size = 256, root = 16;
    for (bool is_square = true; size < 2 * members; is_square = !is_square) {
        size *= 2;
        root = is_square ? root * 3 / 2 : root * 4 / 3;
    }
    grid.mask = size - 1;
    grid.stride = root + 1;
    grid.starts.assign(size + 1, 0);
    grid.slots.resize(members);
    for (std::vector<std::int32_t>* column : {&grid.xs, &grid.ys, &grid.radii}) column->resize(members + Grid::padding);
}

// Leaves each one's cell in Simulation::grid_places.
void count_members(Simulation& sim, const GridDef& def, Grid& grid) {
    const Vec2 *const positions = sim.creatures.position.data(), *const previous = sim.creatures.previous.data();
    std::uint32_t *const places = sim.grid_places.data(), *const counts = grid.starts.data();
    const Cells cells = grid;
    std::int32_t left = INT32_MAX, top = INT32_MAX, right = -INT32_MAX, bottom = -INT32_MAX, travel = 0;
    for (const KindId kind : def.kinds) {
        for (const Slot slot : sim.all(kind)) {
            const std::int32_t x = positions[slot].x.raw, y = positions[slot].y.raw;
            left = std::min(left, x);
            top = std::min(top, y);
            right = std::max(right, x);
            bottom = std::max(bottom, y);
            // No less than the larger of the two.
            travel |= std::abs(x - previous[slot].x.raw) | std::abs(y - previous[slot].y.raw);
            places[slot] = cells.cell_at(cells.line_at(x), cells.line_at(y));
            ++counts[places[slot]];
        }
    }
    grid.least = {Fixed::from_raw(left), Fixed::from_raw(top)};
    grid.most = {Fixed::from_raw(right), Fixed::from_raw(bottom)};
    grid.travel = Fixed::from_raw(travel);
    grid.slack = 0;
}

// A counting sort.
void sort_members(Simulation& sim, const GridDef& def, Grid& grid) {
    const Vec2* const positions = sim.creatures.position.data();
    std::uint32_t *const places = sim.grid_places.data(), *const starts = grid.starts.data();
    std::partial_sum(grid.starts.begin(), grid.starts.end(), grid.starts.begin());
    for (const KindId id : def.kinds) {
        const Kind& kind = sim.game->kind(id);
        const std::int32_t radius = kind.crowd == no_crowd ? 0 : crowd_width(kind).raw / 2;
        const Reader health = sim.reader(kind, VariableId::health);
        for (const Slot slot : sim.all(id)) {
            const std::uint32_t place = places[slot] = --starts[places[slot]];
            grid.slots[place] = slot;
            grid.xs[place] = positions[slot].x.raw;
            grid.ys[place] = positions[slot].y.raw;
            grid.radii[place] = health(slot) > 0 ? radius : 0;
        }
    }
}

}  // namespace

void refresh_grid(Simulation& sim, std::size_t index) {
    constexpr int smallest_search_cell = 16;
    Grid& grid = sim.grids[index];
    if (grid.fresh) return;
    const GridDef& def = sim.game->grids[index];
    std::size_t members = 0;
    for (const KindId kind : def.kinds) members += sim.all(kind).size();
    if (members <= (def.crowd == no_crowd ? few_creatures : 0)) return;
    grid.per_cell = Divider(
        std::max((def.widest - Fixed::from_raw(1)).floor() + 1, def.crowd == no_crowd ? smallest_search_cell : 1));
    sim.grid_places.resize(sim.creatures.slots());
    size_table(grid, members);
    count_members(sim, def, grid);
    sort_members(sim, def, grid);
    grid.fresh = true;
}

void renew_grids(Simulation& sim) {
    for (std::size_t index = 0; index < sim.grids.size(); ++index) {
        // These two hold more than positions: who is alive, and the last move.
        if (sim.game->grids[index].crowd != no_crowd || sim.grids[index].travel != 0) sim.grids[index].fresh = false;
        refresh_grid(sim, index);
    }
}

}  // namespace bestiary
