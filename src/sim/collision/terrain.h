// Questions about what is in the way: the tiles of a level, and solid creatures.
#pragma once

#include "sim/collision/geometry.h"
#include "sim/collision/nearby.h"
#include "sim/state/hot.h"
#include "sim/state/simulation.h"

namespace bestiary::sim {

class Terrain {
public:
    // For a body that passes through everything, only the level's edges are left.
    explicit Terrain(const Simulation& sim, Through through = Through::nothing)
        : sim_(sim),
          level_(sim.level()),
          cells_(sim.cells().data()),
          walls_(sim.game->walls.data()),
          walled_(through != Through::everything ? level_.size_in_tiles : Size{}),
          per_tile_(sim.game->per_tile),
          side_(std::int64_t{sim.game->tile_size} * Fixed::one),
          has_solids_(through == Through::nothing) {}

    // How much of a move fits before a wall or the level's edge. Every tile on the way is tried, at any speed.
    // What the box is already in does not stop it.
    Fixed sweep_x(const Box& box, Fixed move) const;
    Fixed sweep_y(const Box& box, Fixed move) const;

    bool is_clear(const Box& box) const;
    // A solid creature at either end does not count.
    bool in_sight(Vec2 from, Vec2 to) const;
    // How much of the line is clear, of `whole_share`; nothing if all is.
    std::optional<std::int64_t> clear_share(Vec2 from, Vec2 to) const;
    // Whether the box can make the whole of a straight move. Of solid creatures it counts those that paths go round.
    bool is_clear_way(const Box& box, Vec2 move, CreatureId except) const;
    // It is within the level, and neither a wall nor a solid creature reaches into it.
    bool is_empty(const Box& box) const;

    // Calls `visit(slot, body)` for at least each creature that is solid now and touches the box.
    template <typename Visit>
    void each_solid(const Box& near, Visit visit) const {
        if (!has_solids_) return;
        for (const KindId kind : sim_.game->solid_kinds) {
            each_near(sim_, kind, near, sim_.game->kind(kind).physics.extent, [&](Slot slot) {
                if (is_barrier(sim_.state_of(slot).solid)) visit(slot, sim_.body_of(slot));
            });
        }
    }

    // The column or row at a coordinate, in the raw units of Fixed.
    int tile_at(std::int64_t raw) const {
        return raw < 0 ? static_cast<int>((raw - side_ + 1) / side_)
                       : per_tile_(static_cast<int>(raw >> Fixed::fraction_bits));
    }
    // Of a tile that the level has.
    bool is_wall(int column, int row) const {
        return walls_[cells_[static_cast<std::size_t>(row) * level_.size_in_tiles.width + column]] != 0;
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

    BESTIARY_HOT bool is_solid(int column, int row) const {
        return static_cast<unsigned>(column) < static_cast<unsigned>(walled_.width) &&
               static_cast<unsigned>(row) < static_cast<unsigned>(walled_.height) && is_wall(column, row);
    }
    // `line` is a column if `horizontal`, else a row.
    bool any_solid(bool horizontal, int line, Span sideways) const;
    Fixed sweep_tiles(bool horizontal, Span along, Span sideways, Fixed move) const;
    Fixed sweep(bool horizontal, Span along, Span sideways, Fixed move) const;
    std::optional<std::int64_t> share_before_tile(Vec2 from, Vec2 to) const;
    Fixed slip(bool horizontal, Span along, Span sideways, Fixed move, Fixed most) const;

    const Simulation& sim_;
    const Level& level_;
    const std::uint16_t* cells_;
    const std::uint8_t* walls_;
    Size walled_;  // The tiles that may stop it.
    Divider per_tile_;
    std::int64_t side_;
    bool has_solids_;
};

// Terrain::is_empty for the box that one kind's body sweeps, quick enough for every step of a crowd.
class Clearance {
public:
    Clearance(const Simulation& sim, const Kind& kind, const Terrain& terrain)
        : terrain_(terrain),
          body_(kind.physics.box),
          cells_(sim.cells().data()),
          walls_(sim.game->walls.data()),
          per_tile_(sim.game->per_tile),
          columns_(static_cast<std::size_t>(sim.level().size_in_tiles.width)),
          width_(std::int64_t{sim.level().size.width} * Fixed::one),
          height_(std::int64_t{sim.level().size.height} * Fixed::one),
          has_walls_(kind.physics.through != Through::everything),
          has_solids_(kind.physics.through == Through::nothing && !sim.game->solid_kinds.empty()) {}

    BESTIARY_HOT bool allows(Vec2 position, Vec2 move) const {
        const std::int64_t x = std::int64_t{position.x.raw} + body_.x.raw,
                           y = std::int64_t{position.y.raw} + body_.y.raw;
        const std::int64_t left = x + std::min(move.x.raw, 0), right = x + body_.width.raw + std::max(move.x.raw, 0);
        const std::int64_t top = y + std::min(move.y.raw, 0), bottom = y + body_.height.raw + std::max(move.y.raw, 0);
        if ((left | top | (width_ - right) | (height_ - bottom)) < 0) return false;
        if (!has_walls_) return true;
        const std::size_t first = line_at(left), last = line_at(right - 1), upper = line_at(top),
                          lower = line_at(bottom - 1);
        if (has_solids_ || ((last - first) | (lower - upper)) > 1)
            return terrain_.is_empty(swept(body_.moved(position), move));
        const std::uint16_t *above = cells_ + upper * columns_, *below = cells_ + lower * columns_;
        return (walls_[above[first]] | walls_[above[last]] | walls_[below[first]] | walls_[below[last]]) == 0;
    }

private:
    std::size_t line_at(std::int64_t raw) const {
        return static_cast<std::size_t>(per_tile_(static_cast<int>(raw >> Fixed::fraction_bits)));
    }

    const Terrain& terrain_;
    Box body_;
    const std::uint16_t* cells_;
    const std::uint8_t* walls_;
    Divider per_tile_;
    std::size_t columns_;
    std::int64_t width_;
    std::int64_t height_;
    bool has_walls_;
    bool has_solids_;
};

}  // namespace bestiary::sim
