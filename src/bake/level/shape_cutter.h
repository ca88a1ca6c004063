// Cuts polygons and polylines along the tile grid into trapezoids, the only shape that the runtime collides with. Each
// point at which a side is cut is computed once, so the pieces on both sides of a cut share their corners exactly.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "bake/layer.h"
#include "model/package.h"

namespace bestiary::baker {

// A polygon or a polyline that collides. A polygon may be concave, and is filled by the even-odd rule.
struct Outline {
    std::vector<Vec2> points;
    bool is_closed = true;
    Collision collision = Collision::solid;  // It is solid, one_way, ladder or hazard.
};

// Returns the type that a piece has in a tile of this type. A slope is just a solid triangle.
inline Collision collision_of_piece(Collision of_tile) {
    return of_tile == Collision::slope_up || of_tile == Collision::slope_down ? Collision::solid : of_tile;
}

// The collision shape of one cell, in the cell's own pixels.
using Pieces = std::vector<Trapezoid>;

class ShapeCutter {
public:
    using Visit = std::function<void(Point cell, const Pieces& pieces)>;

    explicit ShapeCutter(int tile_size) : side_(Fixed(tile_size).raw) {}

    // Calls `visit` once for each of `cells` that the outline is in. A one-way polygon gives only its upper sides, so
    // that the cuts through it are no floors. A line on the grid goes to the cell below it or to its right, unless it
    // is level with `far_corner`, which keeps a line along a tile's far side in that tile.
    void cut(const Outline& outline, Rect cells, Vec2 far_corner, const Visit& visit);
    // Returns the same shape with no overlap among the pieces of one type of collision, and in a canonical order.
    Pieces united(const Pieces& pieces);

    // Returns the piece that collides as a whole tile of this type does.
    Trapezoid whole(Collision collision) const;
    // Returns the type of the whole tile that these pieces amount to, if they do.
    std::optional<Collision> as_whole(const Pieces& pieces) const;

    // Whether the shapes so far have passed the limit on work, which bounds the time and the memory that a map can
    // take. From then on, all results are incomplete.
    bool is_exhausted() const { return steps_left_ < 0; }

private:
    // A straight part of an outline, in the raw units of Fixed. It runs from left to right, or else straight down.
    struct Segment {
        std::int64_t left = 0, right = 0, at_left = 0, at_right = 0;
        int winding = 0;  // 1 for a piece's top and -1 for its bottom, or 0 where the even-odd rule applies.

        std::int64_t y_at(std::int64_t x) const;
    };
    struct CellSegment {
        Point cell;
        Segment segment;  // In the cell's own pixels.
    };

    bool spend(std::int64_t steps) { return (steps_left_ -= steps) >= 0; }
    int line_at(std::int64_t raw) const { return static_cast<int>((raw - (raw < 0 ? side_ - 1 : 0)) / side_); }

    void split(const Segment& whole_side, Rect cells, Vec2 far_corner, std::vector<CellSegment>& parts);
    void fill_column(std::span<const CellSegment> sides, Rect cells, Collision collision, const Visit& visit);
    std::vector<std::int64_t> slab_borders(const std::vector<Segment>& segments);
    Pieces fill(const std::vector<Segment>& segments, Collision collision);

    std::int64_t side_;  // The size of a tile, in the raw units of Fixed.
    std::int64_t steps_left_ = std::int64_t{1} << 28;
};

// Tells whether a point is inside a polygon, by the even-odd rule. A point on a side that two polygons share is inside
// just one of them.
bool encloses(const std::vector<Vec2>& outline, Vec2 point);

// Returns `value * times / over`, rounded to the nearest integer. The product may be too big for an integer.
std::int64_t scaled_by(std::int64_t value, std::int64_t times, std::int64_t over);

}  // namespace bestiary::baker
