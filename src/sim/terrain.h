// Questions about what is in the way: the tiles of a level, and solid creatures.
#pragma once

#include "sim/geometry.h"
#include "sim/simulation.h"

namespace bestiary {

class Terrain {
public:
    // For a body that passes through walls, only the level's edges are left.
    explicit Terrain(const Simulation& sim, bool has_walls = true)
        : sim_(sim),
          level_(sim.level()),
          cells_(sim.cells()),
          tiles_(sim.game->package.tiles),
          side_(std::int64_t{sim.game->tile} * Fixed::one),
          has_walls_(has_walls) {}

    // How much of a move fits before a wall or the level's edge. Every tile on the way is tried, at any speed.
    // What the box is already in does not stop it.
    Fixed sweep_x(const Box& box, Fixed move) const;
    Fixed sweep_y(const Box& box, Fixed move) const;

    bool is_clear(const Box& box) const;
    // A solid creature at either end does not count.
    bool in_sight(Vec2 from, Vec2 to) const;
    // How much of the line is clear, of `whole_share`; nothing if all is.
    std::optional<std::int64_t> clear_share(Vec2 from, Vec2 to) const;
    // Calls `visit(slot, body)` for each creature that is solid now.
    template <typename Visit>
    void each_solid(Visit visit) const {
        for (const KindId kind : sim_.game->solid_kinds) {
            if (!has_walls_ || !sim_.spend(sim_.all(kind).size())) return;
            for (const Slot slot : sim_.all(kind)) {
                if (sim_.state_of(slot).solid != Solidity::no) visit(slot, sim_.body_of(slot));
            }
        }
    }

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
    Fixed sweep_tiles(bool horizontal, Span along, Span sideways, Fixed move) const;
    Fixed sweep(bool horizontal, Span along, Span sideways, Fixed move) const;
    std::optional<std::int64_t> share_before_tile(Vec2 from, Vec2 to) const;
    Fixed slip(bool horizontal, Span along, Span sideways, Fixed move, Fixed most) const;

    const Simulation& sim_;
    const Level& level_;
    const std::vector<std::uint16_t>& cells_;
    const std::vector<Tile>& tiles_;
    std::int64_t side_;
    bool has_walls_;
};

}  // namespace bestiary
