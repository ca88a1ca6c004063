// Finds room for boxes on a screen that has obstacles, such as on-screen controls.
#pragma once

#include <optional>
#include <span>

#include <bestiary/math.h>

#include "host/layer.h"

namespace bestiary::host {

inline int right_of(Rect box) { return box.x + box.width; }
inline int bottom_of(Rect box) { return box.y + box.height; }
inline Point middle_of(Rect box) { return {box.x + box.width / 2, box.y + box.height / 2}; }

inline bool is_inside(Point point, Rect box) {
    return point.x >= box.x && point.x < right_of(box) && point.y >= box.y && point.y < bottom_of(box);
}

inline bool intersect(Rect a, Rect b) {
    return a.x < right_of(b) && b.x < right_of(a) && a.y < bottom_of(b) && b.y < bottom_of(a);
}

// Grows a box on every side, or shrinks it if the amounts are negative.
inline Rect grown(Rect box, int across, int down) {
    return {box.x - across, box.y - down, box.width + 2 * across, box.height + 2 * down};
}

// The result has no area if the boxes do not intersect.
Rect intersection(Rect a, Rect b);
Rect bounding_box(Rect a, Rect b);

// Moves a box into `area` by the shortest distance. A box that is too large is aligned to the top left.
Rect moved_into(Rect box, Rect area);

// Returns the place nearest to `wanted` at which a box of its size is inside `area` and overlaps no obstacle, or
// nothing if there is no such place.
std::optional<Rect> nearest_free(Rect wanted, Rect area, std::span<const Rect> obstacles);

// Returns the nearest point that is in no obstacle.
Point moved_off(Point point, std::span<const Rect> obstacles);

// Returns the point that is as far across and down `to` as `point` is in `from`, which must contain it.
Point corresponding_point(Point point, Rect from, Rect to);

// Shrinks `area` until it overlaps no obstacle. For each obstacle, it keeps the largest of the parts that lie to the
// left of, to the right of, above and below that obstacle.
Rect without_obstacles(Rect area, std::span<const Rect> obstacles);

}  // namespace bestiary::host
