// What the bots steer by.
#pragma once

#include <algorithm>
#include <cmath>

#include <bestiary/math.h>

namespace bestiary::bot {

struct Way {
    double x = 0;
    double y = 0;

    double length() const { return std::hypot(x, y); }
    void add(Way other, double strength) {
        const double scale = strength / std::max(other.length(), 1.0);
        x += other.x * scale;
        y += other.y * scale;
    }
};

inline Way way_between(Vec2 from, Vec2 to) { return {(to.x - from.x).to_double(), (to.y - from.y).to_double()}; }

}  // namespace bestiary::bot
