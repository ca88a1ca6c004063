// A level as a platformer's box feels it. A slope is a true triangle, on which the box rests by its uphill corner.
#pragma once

#include <optional>
#include <span>

#include "model/game.h"
#include "sim/state/hot.h"
#include "sim/state/platformer_state.h"

namespace bestiary::sim {

// A solid creature.
struct SolidBody {
    Box box;
    Vec2 moved;  // In this tick.
    CreatureId id;
    bool is_thin = false;
};

struct Support {
    Fixed gap;
    bool is_thin = false;  // All of it can be dropped through.
    bool is_slope = false;
    const SolidBody* deck = nullptr;
};

class Ground {
public:
    // `collisions` is by the numbers in `cells`.
    Ground(const Game& game, std::size_t level, const std::uint16_t* cells, const Collision* collisions)
        : cells_(cells),
          collisions_(collisions),
          grid_(game.package.levels[level].size_in_tiles),
          size_(game.package.levels[level].size),
          per_tile_(game.per_tile),
          side_(game.tile_size * Fixed::one),
          is_closed_(!game.levels[level].has_floors) {}

    std::span<const SolidBody> decks;

    Size grid() const { return grid_; }
    Fixed side() const { return Fixed::from_raw(side_); }
    Fixed width() const { return size_.width; }
    Fixed height() const { return size_.height; }
    // The column or row at a coordinate.
    int line_at(Fixed coordinate) const { return line(coordinate.raw); }

    // Above and below the level, walls go on and all else is open.
    BESTIARY_HOT Collision at(int column, int row) const {
        if (static_cast<unsigned>(column) >= static_cast<unsigned>(grid_.width)) return Collision::solid;
        const int inside = std::clamp(row, 0, grid_.height - 1);
        const Collision found = collisions_[cells_[static_cast<std::size_t>(inside) * grid_.width + column]];
        return inside == row || found == Collision::solid ? found : Collision::empty;
    }

    // These three pass nothing at any speed, and what the box is already in does not stop them.
    // How far it gets sideways, and how far slopes lift it on the way.
    Vec2 walk(const Box& box, Fixed move) const;
    Fixed headroom(const Box& box, Fixed most) const;
    std::optional<Support> below(const Box& box, Fixed most, bool skips_thin = false) const;

    // True only if there is nothing at all within so far of the box. It is quick for a box near the last.
    BESTIARY_HOT bool is_open(const Box& box, int across, int down) const {
        const Edges e{box.x.raw - across, box.y.raw - down, box.x.raw + box.width.raw + across,
                      box.y.raw + box.height.raw + down + 1};
        return (e.left >= open_.left && e.top >= open_.top && e.right <= open_.right && e.bottom <= open_.bottom) ||
               look_for_open(e);
    }
    // Of walls and slopes.
    bool is_clear(const Box& box) const;
    bool hurts(const Box& box) const;
    // The lowest row in which its middle is on a ladder.
    std::optional<int> ladder_row(const Box& box) const;
    bool is_over_ladder(const Box& box) const {
        return at(line_at(box.centre().x), line_at(box.bottom())) == Collision::ladder;
    }

private:
    // In the raw units of Fixed. Bodies stay near their level, so nothing here needs to saturate.
    struct Edges {
        int left = 0, top = 0, right = 0, bottom = 0;
    };

    static Edges edges_of(const Box& box) {
        return {box.x.raw, box.y.raw, box.x.raw + box.width.raw, box.y.raw + box.height.raw};
    }
    bool look_for_open(const Edges& e) const;
    BESTIARY_HOT int line(int raw) const {
        return raw < 0 ? (raw - side_ + 1) / side_ : per_tile_(raw >> Fixed::fraction_bits);
    }
    // Where a box from `left` to `right` would rest on the tile, in the raw units of Fixed.
    int top_of(Collision tile, int column, int row, int left, int right) const;
    Fixed before_decks(const Box& box, Fixed move) const;
    Vec2 walk_in_column(const Box& box, int column, int move, bool enters) const;

    const std::uint16_t* cells_;
    const Collision* collisions_;
    Size grid_;
    Size size_;
    Divider per_tile_;
    int side_;
    bool is_closed_;
    mutable Edges open_;  // Whole tiles that were found empty.
};

}  // namespace bestiary::sim
