#include "sim/shapes.h"

#include <cstdlib>

namespace bestiary {

bool overlaps(const Box& a, const Box& b) {
    return a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom();
}

// Two boxes are apart exactly when their shadows are apart along one of the four directions of their sides.
bool overlaps(const TurnedBox& a, const Box& b) {
    const Vec2 gap = b.centre() - a.centre, other{b.width / 2, b.height / 2};
    const auto dot = [](Vec2 p, Vec2 q) { return std::int64_t{p.x.raw} * q.x.raw + std::int64_t{p.y.raw} * q.y.raw; };
    const auto whole = [](Fixed value) { return std::int64_t{value.raw} * Fixed::one; };
    const Vec2 lean{abs(a.axis.x), abs(a.axis.y)}, tilt{lean.y, lean.x};
    return whole(abs(gap.x)) < whole(other.x) + dot(a.half, lean) &&
           whole(abs(gap.y)) < whole(other.y) + dot(a.half, tilt) &&
           std::abs(dot(gap, a.axis)) < whole(a.half.x) + dot(other, lean) &&
           std::abs(dot(gap, {-a.axis.y, a.axis.x})) < whole(a.half.y) + dot(other, tilt);
}

TurnedBox turned(const Box& box, Angle heading, Vec2 position) {
    const Vec2 axis = unit_vector(heading), centre = box.centre();
    return {position + axis * centre.x + Vec2{0, centre.y}, {box.width / 2, box.height / 2}, axis};
}

}  // namespace bestiary
