#include "host/touch/free_space.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>
#include <vector>

namespace bestiary::host {

Rect intersection(Rect a, Rect b) {
    const int left = std::max(a.x, b.x), top = std::max(a.y, b.y);
    return {left, top, std::max(std::min(right_of(a), right_of(b)) - left, 0),
            std::max(std::min(bottom_of(a), bottom_of(b)) - top, 0)};
}

Rect bounding_box(Rect a, Rect b) {
    const int left = std::min(a.x, b.x), top = std::min(a.y, b.y);
    return {left, top, std::max(right_of(a), right_of(b)) - left, std::max(bottom_of(a), bottom_of(b)) - top};
}

Rect moved_into(Rect box, Rect area) {
    return {std::max(std::min(box.x, right_of(area) - box.width), area.x),
            std::max(std::min(box.y, bottom_of(area) - box.height), area.y), box.width, box.height};
}

// On each axis, the nearest place is either where the box is wanted or against an edge of an obstacle.
std::optional<Rect> nearest_free(Rect wanted, Rect area, std::span<const Rect> obstacles) {
    if (wanted.width > area.width || wanted.height > area.height) return std::nullopt;
    std::vector<int> lefts{wanted.x}, tops{wanted.y};
    for (const Rect& obstacle : obstacles) {
        lefts.insert(lefts.end(), {obstacle.x - wanted.width, right_of(obstacle)});
        tops.insert(tops.end(), {obstacle.y - wanted.height, bottom_of(obstacle)});
    }
    std::optional<Rect> nearest;
    int least = std::numeric_limits<int>::max();
    for (const int left : lefts) {
        for (const int top : tops) {
            const Rect box = moved_into({left, top, wanted.width, wanted.height}, area);
            const int distance = std::abs(box.x - wanted.x) + std::abs(box.y - wanted.y);
            const auto is_hit = [&](Rect obstacle) { return intersect(box, obstacle); };
            if (distance >= least || std::any_of(obstacles.begin(), obstacles.end(), is_hit)) continue;
            least = distance;
            nearest = box;
        }
    }
    return nearest;
}

Point moved_off(Point point, std::span<const Rect> obstacles) {
    const Rect pixel{point.x, point.y, 1, 1};
    Rect area = pixel;
    for (const Rect& box : obstacles) area = bounding_box(area, grown(box, 1, 1));
    const Rect free = nearest_free(pixel, area, obstacles).value_or(pixel);
    return {free.x, free.y};
}

Point corresponding_point(Point point, Rect from, Rect to) {
    const auto along = [](int offset, int old_length, int new_length) {
        return static_cast<int>(std::int64_t{offset} * new_length / old_length);
    };
    return {to.x + along(point.x - from.x, from.width, to.width),
            to.y + along(point.y - from.y, from.height, to.height)};
}

Rect without_obstacles(Rect area, std::span<const Rect> obstacles) {
    for (const Rect& obstacle : obstacles) {
        if (!intersect(area, obstacle)) continue;
        const std::array<Rect, 4> sides{
            {{area.x, area.y, obstacle.x - area.x, area.height},
             {right_of(obstacle), area.y, right_of(area) - right_of(obstacle), area.height},
             {area.x, area.y, area.width, obstacle.y - area.y},
             {area.x, bottom_of(obstacle), area.width, bottom_of(area) - bottom_of(obstacle)}}};
        area = intersection(area, *std::max_element(sides.begin(), sides.end(), [](Rect a, Rect b) {
                                return std::int64_t{a.width} * a.height < std::int64_t{b.width} * b.height;
                            }));
    }
    return area;
}

}  // namespace bestiary::host
