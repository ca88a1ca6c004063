// From the flat ground that is simulated to the picture that is shown. They differ only in the isometric view, where
// the ground's x runs down to the right, and its y down to the left.
#pragma once

#include <cstdint>

#include <bestiary/math.h>

#include "model/layer.h"

namespace bestiary::model {

struct Projection {
    Size ground;
    Size diamond;  // The shape in which a square is shown, or empty. It is as high as the square's side.

    bool is_isometric() const { return diamond.width != 0; }

    Vec2 vector_shown(Vec2 way) const {
        if (!is_isometric()) return way;
        const std::int64_t x = way.x.raw, y = way.y.raw;
        return {Fixed::from_raw((x - y) * diamond.width / diamond.height / 2), Fixed::from_raw((x + y) / 2)};
    }
    Vec2 vector_on_ground(Vec2 shown) const {
        if (!is_isometric()) return shown;
        const std::int64_t across = std::int64_t{shown.x.raw} * diamond.height / diamond.width;
        return {Fixed::from_raw(shown.y.raw + across), Fixed::from_raw(shown.y.raw - across)};
    }

    Vec2 shown(Vec2 place) const { return is_isometric() ? vector_shown(place) + top_corner() : place; }
    Vec2 on_ground(Vec2 shown) const { return is_isometric() ? vector_on_ground(shown - top_corner()) : shown; }

    Size picture() const {
        if (!is_isometric()) return ground;
        return {shown({ground.width, 0}).x.floor(), (ground.width + ground.height) / 2};
    }

private:
    Vec2 top_corner() const { return {vector_shown({ground.height, 0}).x, 0}; }
};

// The cells of this size that are shown anywhere within the box, and perhaps some more.
inline Rect cells_under(const Projection& projection, const Box& shown, Size cell) {
    const auto line = [](Fixed at, int side) { return (at.floor() - (at < 0 ? side - 1 : 0)) / side; };
    const int left = line(projection.on_ground({shown.x, shown.y}).x, cell.width);
    const int right = line(projection.on_ground({shown.right(), shown.bottom()}).x, cell.width);
    const int top = line(projection.on_ground({shown.right(), shown.y}).y, cell.height);
    const int bottom = line(projection.on_ground({shown.x, shown.bottom()}).y, cell.height);
    return {left, top, right - left + 1, bottom - top + 1};
}

}  // namespace bestiary::model
