// CollisionMap answers every question about what is in the way in a level: its tiles, its edges and its solid
// creatures. Bodies, rays, pathfinding and the first-person view all use it. It is a cheap view of the world, so make
// one wherever it is needed.
#pragma once

#include <optional>
#include <span>

#include "sim/collision/geometry.h"
#include "sim/collision/nearby.h"
#include "sim/collision/trapezoids.h"
#include "sim/state/height.h"
#include "sim/state/hot.h"
#include "sim/state/keys.h"
#include "sim/state/simulation.h"

namespace bestiary::sim {

// A solid creature, as a platformer meets it: something to stand on, or to be pushed by.
struct SolidBody {
    Box box;
    Vec2 moved;  // How far it has moved in this tick.
    CreatureId id;
    bool is_one_way = false;  // It is a one-way platform.
};

// The floor under a platformer's box.
struct Support {
    Fixed gap;                // How far the floor is below the box.
    bool is_one_way = false;  // The whole floor is one-way, so the body can drop through it.
    // How steeply the floor rises to the right, for each pixel of run. It is 0 if the box rests on level ground or on
    // a peak, and not by one of its corners.
    Fixed rise;
    const SolidBody* platform = nullptr;  // The solid creature whose top this floor is, if any.
};

// What a platformer can get over as it moves sideways.
struct Stride {
    Fixed max_rise = 1;  // The steepest slope, as its rise for each pixel of run.
    Fixed step_up;       // The highest step.
};

class CollisionMap {
public:
    // The world's present level. `through` says what the asking body passes through; the level's edges always stop it.
    explicit CollisionMap(const Simulation& sim, Through through = Through::nothing)
        : sim_(sim),
          cells_(sim.cells().data()),
          collisions_(sim.game->collisions.data()),
          size_in_tiles_(sim.level().size_in_tiles),
          size_(sim.level().size),
          per_tile_(sim.game->per_tile),
          tile_size_(sim.game->tile_size * Fixed::one),
          wall_bits_(through == Through::everything ? 0 : sim.game->wall_bits),
          meets_shapes_(through != Through::everything && sim.has_shapes()),
          meets_solids_(through == Through::nothing && !sim.game->solid_kinds.empty()),
          has_bottom_(!sim.level_rules().has_floors) {}

    // Solid creatures that are wholly above or below these heights are not in the way. Walls are at any height.
    Heights heights;

    // Returns the map that paths are planned on. Of the solid creatures, it has only the stationary ones (see
    // `is_obstacle`), apart from `target`.
    CollisionMap for_paths(CreatureId target) const {
        CollisionMap map = *this;
        map.path_target_ = target;
        return map;
    }
    // Returns the map as a grid body meets it: a tile with any solid piece is a whole wall.
    CollisionMap with_whole_tiles() const {
        CollisionMap map = *this;
        map.fills_shapes_ = true;
        return map;
    }

    // Tiles

    Size size_in_tiles() const { return size_in_tiles_; }
    Fixed tile_size() const { return unchecked(tile_size_); }
    Fixed width() const { return size_.width; }
    Fixed height() const { return size_.height; }
    // The column at an x, or the row at a y.
    int line_at(Fixed coordinate) const { return line_at_raw(coordinate.raw); }
    BESTIARY_HOT int line_at_raw(std::int64_t raw) const {
        return raw < 0 ? static_cast<int>((raw - tile_size_ + 1) / tile_size_)
                       : per_tile_(static_cast<int>(raw >> Fixed::fraction_bits));
    }
    // Whether the whole of a tile stops free bodies and rays. Outside the level, none does.
    BESTIARY_HOT bool is_wall(int column, int row) const {
        return static_cast<unsigned>(column) < static_cast<unsigned>(size_in_tiles_.width) &&
               static_cast<unsigned>(row) < static_cast<unsigned>(size_in_tiles_.height) && wall_bit(column, row) != 0;
    }
    // Whether any part of a tile does.
    bool has_any_wall(int column, int row) const {
        return is_wall(column, row) || (meets_shapes_ && has_solid_piece(column, row));
    }
    bool is_wall_at(Vec2 point) const {
        return point.x < width() && point.y < height() && !is_clear_of_walls({point.x, point.y, epsilon, epsilon});
    }
    bool has_shapes() const { return meets_shapes_; }
    // Calls `visit(piece)` for each piece of the shaped tiles that the box overlaps or touches, in the level's pixels.
    template <typename Visit>
    void each_piece(const Box& near, Visit visit) const {
        if (!meets_shapes_) return;
        const int first = std::max(line_at_raw(across(near).low - 1), 0),
                  last = std::min(line_at(near.right()), size_in_tiles_.width - 1),
                  lowest = std::min(line_at(near.bottom()), size_in_tiles_.height - 1);
        for (int row = std::max(line_at_raw(down(near).low - 1), 0); row <= lowest; ++row) {
            for (int column = first; column <= last; ++column) each_piece_of(column, row, visit);
        }
    }
    // A tile as a platformer meets it. The level's sides are solid. Above and below the level, its walls go on.
    BESTIARY_HOT Collision collision_at(int column, int row) const {
        if (static_cast<unsigned>(column) >= static_cast<unsigned>(size_in_tiles_.width)) return Collision::solid;
        const int inside = std::clamp(row, 0, size_in_tiles_.height - 1);
        const Collision found = tile(column, inside);
        return inside == row || found == Collision::solid ? found : Collision::empty;
    }

    // Rays, in collision_map.cpp

    // Line of sight. A solid creature whose body contains either end does not block it.
    bool in_sight(Vec2 from, Vec2 to) const;
    // How far along the line the first obstacle is, as a part of `whole_move`. Nothing if the line is clear.
    std::optional<std::int64_t> cast_ray(Vec2 from, Vec2 to) const;

    // Boxes of free bodies and grid bodies, in collision_map.cpp

    // These return how much of a move along one axis fits. No speed tunnels through a tile, and what the box already
    // overlaps does not stop it.
    Fixed sweep_x(const Box& box, Fixed move) const;
    Fixed sweep_y(const Box& box, Fixed move) const;
    // Returns how much of a straight move fits, for a box that does not slide.
    Vec2 sweep_line(const Box& box, Vec2 move) const;
    // Corner correction: returns how far the box must go sideways, up to half its size, to pass the corner that stops
    // this move along one axis, or else 0. With `rounds_solids`, that includes the corners of solid creatures.
    Fixed corner_slip(const Box& box, bool horizontal, Fixed move, bool rounds_solids = false) const;
    bool is_clear_of_walls(const Box& box) const;
    // Whether the box is inside the level, and overlaps neither a wall nor a solid creature.
    bool is_free(const Box& box) const;
    // Whether the box can make the whole of a straight move. Walls block it, and so do stationary solid creatures (see
    // `is_obstacle`), apart from `except` and any that the box already overlaps.
    bool is_clear_path(const Box& box, Vec2 move, CreatureId except) const;
    // Returns the nearest position at which the body is inside the level.
    Vec2 keep_inside(const Box& body, Vec2 position) const;
    // Returns a short move that takes the box out of walls, or a zero move if there is none.
    Vec2 escape_from_walls(const Box& box) const;
    // Returns how far the box must go along one axis, in the direction of `limit` and no further than that, to be out
    // of walls.
    std::optional<Fixed> escape_along(const Box& box, bool horizontal, Fixed limit) const;
    // Returns the unit normal of a slanted wall that the box touches, and that this move leads into.
    std::optional<Vec2> slanted_wall(const Box& box, Vec2 move) const;

    // Whether `is_free` holds for all that a body sweeps in one step. The creature `self` is not in its own
    // way. This is fast enough for every step of a crowd.
    BESTIARY_HOT bool is_step_free(const Box& body, Vec2 position, Vec2 move, Slot self) const {
        const std::int64_t x = std::int64_t{position.x.raw} + body.x.raw, y = std::int64_t{position.y.raw} + body.y.raw;
        const std::int64_t left = x + std::min(move.x.raw, 0), right = x + body.width.raw + std::max(move.x.raw, 0);
        const std::int64_t top = y + std::min(move.y.raw, 0), bottom = y + body.height.raw + std::max(move.y.raw, 0);
        const std::int64_t one = Fixed::one;
        if ((left | top | (size_.width * one - right) | (size_.height * one - bottom)) < 0) return false;
        const auto line = [&](std::int64_t raw) { return per_tile_(static_cast<int>(raw >> Fixed::fraction_bits)); };
        const int first = line(left), last = line(right - 1), upper = line(top), lower = line(bottom - 1);
        const bool is_small = static_cast<unsigned>((last - first) | (lower - upper)) <= 1;
        const unsigned met =
            is_small ? bit_of(first, upper) | bit_of(last, upper) | bit_of(first, lower) | bit_of(last, lower) : ~0U;
        const bool is_simple = met >> static_cast<unsigned>(shaped) == 0;
        if (is_simple && !meets_solids_) return (met & wall_bits_) == 0;
        const Box all{unchecked(left), unchecked(top), unchecked(right - left), unchecked(bottom - top)};
        return (is_simple ? (met & wall_bits_) == 0 : is_clear_of_walls(all)) && is_clear_of_solids(all, self);
    }

    // Calls `visit(slot, body)` for each solid creature that touches the box, and perhaps for some others. It leaves
    // out one-way platforms, and does nothing if this map passes through solid creatures.
    template <typename Visit>
    void each_solid(const Box& near, Visit visit) const {
        each_solid_where(near, [](Slot, const Box&) { return true; }, visit);
    }
    // The same, for those that pass `matters(slot, body)`. That is tested first, so it should be quick.
    template <typename Test, typename Visit>
    void each_solid_where(const Box& near, Test matters, Visit visit) const {
        if (!meets_solids_) return;
        for (const KindId kind : sim_.game->solid_kinds) {
            const Physics& physics = sim_.game->kind(kind).physics;
            each_near(sim_, kind, near, physics.extent, [&](Slot slot) {
                const Box body = box_at(physics.box, sim_.creatures.position[slot]);
                if (!matters(slot, body)) return;
                if (heights != Heights{} && !overlaps(heights, heights_of(sim_, slot))) return;
                if (path_target_ && (!is_obstacle(sim_, slot) || sim_.creatures.id(slot) == *path_target_)) return;
                if (is_barrier(solidity_of(sim_, slot))) visit(slot, body);
            });
        }
    }

    // Calls `visit(piece)` for all that stops a free body within the box, and perhaps for more: whole walls, solid
    // pieces, solid creatures, and what is beyond the level's right and bottom edges.
    template <typename Visit>
    void each_obstacle(const Box& near, Visit visit) const {
        const auto visit_box = [&](const Box& box) { visit(piece_of(box)); };
        const int first = line_at(near.x), last = line_at(near.right()), lowest = line_at(near.bottom());
        for (int row = line_at(near.y); row <= lowest; ++row) {
            for (int column = first; column <= last; ++column) {
                if (is_wall(column, row)) visit_box(box_of_tile(column, row));
            }
        }
        each_piece(near, [&](const Trapezoid& piece) {
            if (piece.collision == Collision::solid) visit(piece);
        });
        each_solid(near, [&](Slot, const Box& body) { visit_box(body); });
        if (near.right() > width()) visit_box({width(), near.y, near.width, near.height});
        if (near.bottom() > height()) visit_box({near.x, height(), near.width, near.height});
    }

    // Boxes of platformers, in platformer_sweeps.cpp. A box rests on a slope by its uphill
    // corner. As with the other sweeps, nothing tunnels, and what the box already overlaps does not stop it.

    // The solid creatures that these sweeps meet. The caller chooses them, so that a planned jump can leave them out.
    std::span<const SolidBody> platforms;

    // Returns how far the box gets sideways, and how far slopes, steps and sloped ceilings move it up or down as it
    // goes. Getting onto a step with a slanted side can take it a little further than `move`.
    Vec2 sweep_along_floor(const Box& box, Fixed move, Stride stride = {}) const;
    // Returns how far the box can rise, up to `limit`.
    Fixed headroom(const Box& box, Fixed limit) const;
    // Returns the nearest floor within `limit` below the box. `skips_one_way` ignores one-way platforms.
    std::optional<Support> floor_below(const Box& box, Fixed limit, bool skips_one_way = false) const;
    // Whether a box that rests on this floor stays there. It slides off a floor that is too steep, unless it is wedged.
    bool can_stand_on(const Box& box, const Support& floor, Fixed max_rise) const;
    // Whether the box overlaps no wall, and is within the level's sides.
    bool is_clear_of_ground(const Box& box) const;
    bool touches_hazard(const Box& box) const;
    // True only if the box meets nothing in a sideways move, and then rests on the top of a whole tile.
    bool is_level_walk(const Box& box, Fixed move) const;
    // Returns the row nearest to the box's bottom in which the middle of the box is on a ladder.
    std::optional<int> ladder_row(const Box& box) const;
    bool is_ladder(int column, int row) const;
    bool is_over_ladder(const Box& box) const { return is_ladder(line_at(box.centre().x), line_at(box.bottom())); }
    // True only if all tiles within these distances of the box, in raw units, are empty, and none of `platforms` is
    // there. It is fast for a box near the
    // last one tested.
    BESTIARY_HOT bool is_open(const Box& box, int across, int down) const {
        const Edges e{box.x.raw - across, box.y.raw - down, box.x.raw + box.width.raw + across,
                      box.y.raw + box.height.raw + down + 1};
        for (const SolidBody& platform : platforms) {
            const Edges p = edges_of(platform.box);
            if (p.left < e.right && e.left < p.right && p.top < e.bottom && e.top < p.bottom) return false;
        }
        return (e.left >= open_.left && e.top >= open_.top && e.right <= open_.right && e.bottom <= open_.bottom) ||
               find_open_block(e);
    }

private:
    // What stops a platformer's box on its way sideways.
    struct Contact {
        Fixed fits;                      // How much of the move fits.
        std::optional<Trapezoid> slope;  // A piece that the box can get past by following its top or its bottom.
        bool is_ceiling = false;
    };
    // A box in the raw units of Fixed. Platformers stay near their level, so these never overflow.
    struct Edges {
        int left = 0, top = 0, right = 0, bottom = 0;
    };

    static Edges edges_of(const Box& box) {
        return {box.x.raw, box.y.raw, box.x.raw + box.width.raw, box.y.raw + box.height.raw};
    }

    // The tile must be inside the level.
    BESTIARY_HOT Collision tile(int column, int row) const {
        return collisions_[cells_[static_cast<std::size_t>(row) * size_in_tiles_.width + column]];
    }
    BESTIARY_HOT unsigned bit_of(int column, int row) const { return 1U << static_cast<unsigned>(tile(column, row)); }
    Box box_of_tile(int column, int row) const {
        return {unchecked(column * tile_size_), unchecked(row * tile_size_), tile_size(), tile_size()};
    }
    static Trapezoid piece_of(const Box& box) { return {box.x, box.right(), box.y, box.y, box.bottom(), box.bottom()}; }
    bool has_solid_piece(int column, int row) const;
    template <typename Visit>
    void each_piece_of(int column, int row, Visit& visit) const {
        const std::uint16_t index = cells_[static_cast<std::size_t>(row) * size_in_tiles_.width + column];
        if (collisions_[index] != shaped) return;
        if (fills_shapes_) {
            if (has_solid_piece(column, row)) visit(piece_of(box_of_tile(column, row)));
            return;
        }
        const Vec2 corner{unchecked(column * tile_size_), unchecked(row * tile_size_)};
        for (const Trapezoid& piece : sim_.game->tile_shapes[index]) visit(piece.moved(corner));
    }
    // Calls `visit(piece)` for each solid piece near the path of a moving box. It looks at few other tiles, even if the
    // path is a long diagonal.
    template <typename Visit>
    void each_solid_piece_along(const Box& box, Vec2 move, Visit visit) const;
    BESTIARY_HOT unsigned wall_bit(int column, int row) const {
        return wall_bits_ >> static_cast<unsigned>(tile(column, row)) & 1U;
    }

    // Returns a bit for each Collision that is among the level's tiles in this rectangle.
    unsigned tiles_in(Span columns, Span rows) const;
    // `line` is a column if `horizontal`, and otherwise a row.
    bool any_wall(bool horizontal, int line, Span sideways) const;
    Fixed sweep_tiles(bool horizontal, Span along, Span sideways, Fixed move) const;
    Fixed sweep(bool horizontal, Span along, Span sideways, Fixed move) const;
    bool is_clear_of_solids(const Box& box, Slot except) const;
    bool is_clear_of_tiles(Vec2 from, Vec2 to) const;
    std::optional<std::int64_t> cast_ray_at_tiles(Vec2 from, Vec2 to) const;
    // Whether a ray misses the shaped tiles and the solid creatures.
    bool is_clear_within_tiles(Vec2 from, Vec2 to) const;

    bool find_open_block(const Edges& e) const;
    Fixed sweep_against_platforms(const Box& box, Fixed move) const;
    Fixed sweep_against_tiles(const Box& box, Fixed move) const;
    Contact first_contact(const Box& box, Fixed move, Stride stride) const;
    Vec2 follow_slope(const Box& box, Fixed move, const Contact& contact, Fixed max_rise) const;
    Vec2 take_step(const Box& box, Fixed direction, Stride stride) const;

    const Simulation& sim_;
    const std::uint16_t* cells_;
    const Collision* collisions_;
    Size size_in_tiles_;
    Size size_;
    Divider per_tile_;
    std::int64_t tile_size_;  // In the raw units of Fixed.
    unsigned wall_bits_;
    bool meets_shapes_;
    bool meets_solids_;
    bool fills_shapes_ = false;
    std::optional<CreatureId> path_target_;  // It is set in a map that `for_paths` has made.
    bool has_bottom_;                        // A level with no floor tiles has its bottom edge for a floor.
    mutable Edges open_;                     // The block of empty tiles that `is_open` last found.
};

// Returns the map as a free body or a grid body of this kind meets it.
inline CollisionMap map_for(const Simulation& sim, const Kind& kind, Through through) {
    return kind.is_grid_body() ? CollisionMap(sim, through).with_whole_tiles() : CollisionMap(sim, through);
}

// Returns the map as one body meets it, given what that passes through and how high it is.
inline CollisionMap collision_map_for(const Simulation& sim, Slot slot) {
    CollisionMap map = map_for(sim, sim.kind_of(slot), through_of(sim, slot));
    map.heights = heights_of(sim, slot);
    return map;
}

}  // namespace bestiary::sim
