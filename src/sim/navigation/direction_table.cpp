#include "sim/navigation/direction_table.h"

#include <algorithm>

namespace bestiary::sim {
namespace {

constexpr std::size_t max_cells_per_walker = 64;

CellDirection direction_for(const FieldCell& known, PathRequest::Of need) {
    return known.has(FieldCell::leads) && (known.via_x != 0 || known.via_y != 0) ? CellDirection{known.heading, need}
                                                                                 : CellDirection{};
}

// Calls `write(direction, cell, is_settled)` for each cell in the field's pages.
template <typename Post>
void each_cell(DirectionTable& table, const DistanceField& part, Post write) {
    for (std::uint32_t number = 0; number < part.progress.pages_used; ++number) {
        const Page& page = part.pages[number];
        const bool is_current = page.round == part.progress.round;
        const Point corner = part.corner_of(page);
        const int columns = std::min(Page::side, table.size.width - corner.x);
        for (int y = corner.y; y < std::min(corner.y + Page::side, table.size.height); ++y) {
            CellDirection* const directions = table.directions.data() + std::ptrdiff_t{y} * table.size.width + corner.x;
            const FieldCell* const cells = &page.cells[Page::index_of({corner.x, y})];
            for (int x = 0; x < columns; ++x)
                write(directions[x], cells[x], is_current && cells[x].has(FieldCell::settled));
            if (page.clearances.empty()) continue;
            // Close to a wall, the direction depends on where in its cell the walker is.
            const Clearance* const clearances = &page.clearances[Page::index_of({corner.x, y})];
            for (int x = 0; x < columns; ++x) {
                if (clearances[x].is_roomy == 0) directions[x] = {};
            }
        }
    }
}

}  // namespace

void renew_direction_table(DirectionTable& table, const FlowField& field, std::size_t walkers) {
    if (table.fresh) return;
    table.size = field.near.progress.size;
    const std::size_t count = static_cast<std::size_t>(std::max(table.size.width, 0)) *
                              static_cast<std::size_t>(std::max(table.size.height, 0));
    if (count == 0 || count > walkers * max_cells_per_walker) return;
    table.directions.assign(count, {});
    each_cell(table, field.far, [](CellDirection& direction, const FieldCell& known, bool is_settled) {
        direction = direction_for(known, is_settled ? PathRequest::Of::far : PathRequest::Of::further);
    });
    const CellDirection direct = field.near.progress.query.is_fine() ? CellDirection{} : straight_to_goal;
    each_cell(table, field.near, [direct](CellDirection& direction, const FieldCell& known, bool is_settled) {
        if (is_settled) direction = known.has(FieldCell::direct) ? direct : direction_for(known, PathRequest::Of::near);
    });
    table.fresh = true;
}

}  // namespace bestiary::sim
