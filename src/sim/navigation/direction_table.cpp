#include "sim/navigation/direction_table.h"

#include <algorithm>

namespace bestiary::sim {
namespace {

constexpr std::size_t max_cells_per_walker = 64;

CellDirection direction_for(const FieldCell& spot, PathRequest::Of need) {
    return spot.has(FieldCell::leads) && (spot.via_x != 0 || spot.via_y != 0) ? CellDirection{spot.heading, need}
                                                                              : CellDirection{};
}

// Calls `write(direction, cell, is_settled)` for each cell in the field's pages.
template <typename Post>
void each_cell(DirectionTable& posts, const DistanceField& chart, Post write) {
    for (std::uint32_t number = 0; number < chart.progress.pages_used; ++number) {
        const Page& page = chart.pages[number];
        const bool is_current = page.round == chart.progress.round;
        const Point corner = chart.corner_of(page);
        const int columns = std::min(Page::side, posts.places.width - corner.x);
        for (int y = corner.y; y < std::min(corner.y + Page::side, posts.places.height); ++y) {
            CellDirection* const signs = posts.signs.data() + std::ptrdiff_t{y} * posts.places.width + corner.x;
            const FieldCell* const spots = &page.spots[Page::index_of({corner.x, y})];
            for (int x = 0; x < columns; ++x) write(signs[x], spots[x], is_current && spots[x].has(FieldCell::settled));
        }
    }
}

}  // namespace

void renew_direction_table(DirectionTable& posts, const FlowField& field, std::size_t walkers) {
    if (posts.fresh) return;
    posts.places = field.near.progress.places;
    const std::size_t count = static_cast<std::size_t>(std::max(posts.places.width, 0)) *
                              static_cast<std::size_t>(std::max(posts.places.height, 0));
    if (count == 0 || count > walkers * max_cells_per_walker) return;
    posts.signs.assign(count, {});
    each_cell(posts, field.far, [](CellDirection& direction, const FieldCell& spot, bool is_settled) {
        direction = direction_for(spot, is_settled ? PathRequest::Of::far : PathRequest::Of::further);
    });
    each_cell(posts, field.near, [](CellDirection& direction, const FieldCell& spot, bool is_settled) {
        if (is_settled)
            direction = spot.has(FieldCell::direct) ? CellDirection{} : direction_for(spot, PathRequest::Of::near);
    });
    posts.fresh = true;
}

}  // namespace bestiary::sim
