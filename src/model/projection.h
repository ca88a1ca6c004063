// Converts between ground coordinates, in which the simulation runs, and picture coordinates, in which a level is
// drawn. The two differ only in the isometric view, where the ground's x axis points down and to the right, and its y
// axis points down and to the left.
#pragma once

#include <cstdint>

#include <bestiary/math.h>

#include "model/layer.h"

namespace bestiary::model {

struct Projection {
    Size ground;  // The size of the level on the ground, in pixels.
    // The size of the diamond that a square of ground is drawn as. The diamond's height equals the square's side. The
    // size is zero if the view is not isometric.
    Size diamond;

    bool is_isometric() const { return diamond.width != 0; }

    // Converts an offset on the ground to an offset in the picture.
    Vec2 vector_shown(Vec2 offset) const {
        if (!is_isometric()) return offset;
        const std::int64_t x = offset.x.raw, y = offset.y.raw;
        return {Fixed::from_raw((x - y) * diamond.width / diamond.height / 2), Fixed::from_raw((x + y) / 2)};
    }
    // Converts an offset in the picture to an offset on the ground.
    Vec2 vector_on_ground(Vec2 shown) const {
        if (!is_isometric()) return shown;
        const std::int64_t across = std::int64_t{shown.x.raw} * diamond.height / diamond.width;
        return {Fixed::from_raw(shown.y.raw + across), Fixed::from_raw(shown.y.raw - across)};
    }

    // Converts a position on the ground to a position in the picture.
    Vec2 shown(Vec2 position) const { return is_isometric() ? vector_shown(position) + top_corner() : position; }
    // Converts a position in the picture to a position on the ground.
    Vec2 on_ground(Vec2 shown) const { return is_isometric() ? vector_on_ground(shown - top_corner()) : shown; }

    // Returns the size of the whole level's picture.
    Size picture() const {
        if (!is_isometric()) return ground;
        return {shown({ground.width, 0}).x.floor(), (ground.width + ground.height) / 2};
    }

private:
    Vec2 top_corner() const { return {vector_shown({ground.height, 0}).x, 0}; }
};

// Returns a range of ground cells that includes every cell which is visible in a box of the picture.
inline Rect cells_under(const Projection& projection, const Box& shown, Size cell) {
    const auto line = [](Fixed at, int length) { return (at.floor() - (at < 0 ? length - 1 : 0)) / length; };
    const int left = line(projection.on_ground({shown.x, shown.y}).x, cell.width);
    const int right = line(projection.on_ground({shown.right(), shown.bottom()}).x, cell.width);
    const int top = line(projection.on_ground({shown.right(), shown.y}).y, cell.height);
    const int bottom = line(projection.on_ground({shown.x, shown.bottom()}).y, cell.height);
    return {left, top, right - left + 1, bottom - top + 1};
}

}  // namespace bestiary::model
