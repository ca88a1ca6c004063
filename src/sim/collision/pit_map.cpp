#include "sim/collision/pit_map.h"

#include <algorithm>

namespace bestiary::sim {

template <typename Test>
bool PitMap::any_pit(const Box& near, Test test) const {
    const Game& game = *sim_.game;
    const Size tiles = sim_.level().size_in_tiles;
    const std::vector<std::uint16_t>& cells = sim_.cells();
    const auto line = [&](Fixed at) { return game.per_tile(std::max(at.floor(), 0)); };
    const int first = line(near.x), last = std::min(line(near.right() - epsilon), tiles.width - 1),
              lowest = std::min(line(near.bottom() - epsilon), tiles.height - 1);
    const Fixed side = game.tile_size;
    const Trapezoid whole{0, side, 0, 0, side, side};
    for (int row = line(near.y); row <= lowest; ++row) {
        for (int column = first; column <= last; ++column) {
            const std::uint16_t tile = cells[static_cast<std::size_t>(row) * tiles.width + column];
            const auto meets = [&](const Trapezoid& piece) { return test(piece.moved({side * column, side * row})); };
            if (game.collisions[tile] == Collision::hazard && meets(whole)) return true;
            for (const Trapezoid& piece : game.tile_shapes[tile]) {
                if (piece.collision == Collision::hazard && (meets(piece) || (fills_tiles_ && meets(whole))))
                    return true;
            }
        }
    }
    return false;
}

bool PitMap::overlaps(const Box& box) const {
    return any_pit(box, [&](const Trapezoid& piece) { return sim::overlaps(piece, box); });
}

// A long move is tested a few tiles at a time, so that it looks only at what is near its line.
bool PitMap::is_crossed(Vec2 from, Vec2 to, Fixed margin) const {
    const Vec2 move = to - from;
    const Box spot{from.x, from.y, epsilon, epsilon}, wide = grown(spot, margin);
    const auto is_in_the_way = [&](const Trapezoid& piece) {
        return time_of_impact(spot, move, piece) ||
               (time_of_impact(wide, move, piece) && !sim::overlaps(piece, wide.moved(move)));
    };
    const std::int64_t parts = chebyshev_length(move).floor() / (2 * sim_.game->tile_size) + 1;
    for (std::int64_t part = 0; part < parts; ++part) {
        const Vec2 start = fraction_of(move, whole_move * part / parts),
                   end = fraction_of(move, whole_move * (part + 1) / parts);
        if (any_pit(grown(swept(wide.moved(start), end - start), 1), is_in_the_way)) return true;
    }
    return false;
}

}  // namespace bestiary::sim
