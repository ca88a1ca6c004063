#include "draw/terrain/exposed_sides.h"

#include "sim/collision/collision_map.h"

namespace bestiary::draw {
namespace {

class SideFinder {
public:
    SideFinder(const Simulation& sim, Collision collision, const SideVisitor& visit)
        : sim_(sim), map_(sim), collision_(collision), visit_(visit) {}

    void outline_tile(int column, int row) {
        const Fixed side = map_.tile_size();
        const Vec2 corner{side * column, side * row};
        const Collision whole = whole_tile_at(column, row);
        const Fixed bottom = whole == Collision::one_way ? 0 : side;
        if (whole != Collision::empty) outline_piece(Trapezoid{0, side, 0, 0, bottom, bottom, whole}.moved(corner));
        const std::size_t cell = static_cast<std::size_t>(row) * map_.size_in_tiles().width + column;
        for (const Trapezoid& piece : sim_.game->tile_shapes[sim_.cells()[cell]]) outline_piece(piece.moved(corner));
    }

private:
    // A shaped tile, and any tile outside the level, counts as empty.
    Collision whole_tile_at(int column, int row) const {
        const Size tiles = map_.size_in_tiles();
        if (column < 0 || row < 0 || column >= tiles.width || row >= tiles.height) return Collision::empty;
        const Collision found = map_.is_wall(column, row) ? Collision::solid : map_.collision_at(column, row);
        return found == shaped ? Collision::empty : found;
    }

    void outline_piece(const Trapezoid& piece) {
        if (piece.collision != collision_) return;
        const Vec2 top_left{piece.left, piece.top_left}, top_right{piece.right, piece.top_right},
            bottom_right{piece.right, piece.bottom_right}, bottom_left{piece.left, piece.bottom_left};
        if (top_left == bottom_left && top_right == bottom_right) return visit_(top_left, top_right, true);
        if (piece.left == piece.right) return visit_(bottom_left, top_left, true);
        outline_side(top_left, top_right);
        outline_side(top_right, bottom_right);
        outline_side(bottom_right, bottom_left);
        outline_side(bottom_left, top_left);
    }

    // Visits the parts of a side that have nothing of the same type just beyond them. No cut is ever slanted.
    void outline_side(Vec2 from, Vec2 to) {
        if (from == to) return;
        if (from.x != to.x && from.y != to.y) return line(from, to);
        const bool is_level = from.y == to.y, is_forward = from.x < to.x || from.y < to.y;
        const Vec2 start = is_forward ? from : to, end = is_forward ? to : from;
        const Box beyond = is_level ? Box{start.x, start.y - (is_forward ? epsilon : 0), end.x - start.x, epsilon}
                                    : Box{start.x - (is_forward ? 0 : epsilon), start.y, epsilon, end.y - start.y};
        if (whole_tile_at(map_.line_at(beyond.x), map_.line_at(beyond.y)) == collision_) return;
        const Span all = is_level ? across(beyond) : down(beyond);
        // The hidden stretches of the side, in order. It keeps its capacity, so that drawing does not allocate.
        thread_local std::vector<Span> covered;
        covered.assign(1, {all.high, all.high});
        map_.each_piece(beyond, [&](const Trapezoid& piece) {
            if (piece.collision != collision_ || !overlaps(piece, beyond)) return;
            const std::optional<Span> span =
                is_level ? across_within(piece, down(beyond)) : down_within(piece, across(beyond));
            const auto is_later = [&](Span other) { return other.low > span->low; };
            if (span) covered.insert(std::find_if(covered.begin(), covered.end(), is_later), *span);
        });
        const auto point_at = [&](std::int64_t raw) {
            return is_level ? Vec2{unchecked(raw), start.y} : Vec2{start.x, unchecked(raw)};
        };
        std::int64_t open = all.low;
        for (const Span span : covered) {
            if (open < span.low && open < all.high)
                line(point_at(is_forward ? open : span.low), point_at(is_forward ? span.low : open));
            open = std::max(open, span.high);
        }
    }

    void line(Vec2 from, Vec2 to) { visit_(from, to, false); }

    const Simulation& sim_;
    CollisionMap map_;
    Collision collision_;
    const SideVisitor& visit_;
};

}  // namespace

void each_exposed_side(const Simulation& sim, Point tile, Collision collision, const SideVisitor& visit) {
    SideFinder(sim, collision, visit).outline_tile(tile.x, tile.y);
}

}  // namespace bestiary::draw
