// Questions about the tiles of a level.
#pragma once

#include "sim/simulation.h"

namespace bestiary {

class Terrain {
public:
    explicit Terrain(const Simulation& sim)
        : level_(sim.level()), tiles_(sim.game->package.tiles), side_(std::int64_t{sim.game->tile} * Fixed::one) {}

    // How much of a move fits before a wall or the level's edge. Every tile on the way is tried, at any speed.
    Fixed sweep_x(const Box& box, Fixed move) const;
    Fixed sweep_y(const Box& box, Fixed move) const;

    bool is_clear(const Box& box) const;
    bool in_sight(Vec2 from, Vec2 to) const;

    // The nearest position at which the body is inside the level.
    Vec2 keep_inside(const Box& body, Vec2 position) const;
    // A short move that takes the box out of walls; no move if there is none.
    Vec2 way_out(const Box& box) const;

    // How far the box must go sideways, at most `most` either way, to pass the corner that stops this move; or 0.
    Fixed slip_for_x(const Box& box, Fixed move, Fixed most) const;
    Fixed slip_for_y(const Box& box, Fixed move, Fixed most) const;

private:
    struct Span {
        std::int64_t low;
        std::int64_t high;  // Not included.
    };

    static Span across(const Box& box) { return {box.x.raw, box.right().raw}; }
    static Span down(const Box& box) { return {box.y.raw, box.bottom().raw}; }

    int tile_at(std::int64_t raw) const { return static_cast<int>((raw < 0 ? raw - side_ + 1 : raw) / side_); }
    bool is_solid(int column, int row) const;
    // `line` is a column if `horizontal`, else a row.
    bool any_solid(bool horizontal, int line, Span sideways) const;
    Fixed sweep(bool horizontal, Span along, Span sideways, Fixed move) const;
    Fixed slip(bool horizontal, Span along, Span sideways, Fixed move, Fixed most) const;

    const Level& level_;
    const std::vector<Tile>& tiles_;
    std::int64_t side_;
};

}  // namespace bestiary
