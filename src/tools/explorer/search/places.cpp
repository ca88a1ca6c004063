#include "tools/explorer/search/places.h"

#include <algorithm>

namespace bestiary::tools {

PlaceGrid::PlaceGrid(const Simulation& sim) : level(static_cast<int>(sim.globals.level)) {
    // Side-on, a player stands in only a small part of the level.
    const std::int64_t max_places = sim.game->view == View::side ? 6000 : 1000;
    const Size pixels = sim.level().size;
    const int tile = std::max(sim.game->tile_size, 8);
    side = sim.game->view == View::side ? tile : 0;
    do {
        side += tile;
        size = {(pixels.width + side - 1) / side, (pixels.height + side - 1) / side};
    } while (std::int64_t{size.width} * size.height > max_places);
}

std::size_t PlaceGrid::square_at(Vec2 point) const {
    return static_cast<std::size_t>(std::clamp(point.y.floor() / side, 0, size.height - 1) * size.width +
                                    std::clamp(point.x.floor() / side, 0, size.width - 1));
}

Vec2 PlaceGrid::middle_of(std::size_t square) const {
    const Point at = column_and_row(square);
    return {at.x * side + side / 2, at.y * side + side / 2};
}

int PlaceGrid::squares_between(std::size_t a, std::size_t b) const {
    const Point one = column_and_row(a), other = column_and_row(b);
    return std::max(std::abs(one.x - other.x), std::abs(one.y - other.y));
}

}  // namespace bestiary::tools
