// Cuts a level into squares, few enough that the explorer can try each one many times.
#pragma once

#include "sim/state/simulation.h"
#include "tools/layer.h"

namespace bestiary::tools {

// One square of one level. The level's index is in the upper half, and the square's, row by row, in the lower.
using PlaceId = std::uint32_t;

constexpr int level_of(PlaceId place) { return static_cast<int>(place >> 16); }
constexpr std::size_t square_of(PlaceId place) { return place & 0xffff; }

struct PlaceGrid {
    PlaceGrid() = default;
    explicit PlaceGrid(const Simulation& sim);

    std::size_t count() const { return static_cast<std::size_t>(size.width) * size.height; }
    // A point outside the level is in the nearest square.
    std::size_t square_at(Vec2 point) const;
    PlaceId place_of(std::size_t square) const {
        return static_cast<PlaceId>(level) << 16 | static_cast<PlaceId>(square);
    }
    PlaceId place_at(Vec2 point) const { return place_of(square_at(point)); }
    Point column_and_row(std::size_t square) const {
        return {static_cast<int>(square) % size.width, static_cast<int>(square) / size.width};
    }
    Vec2 middle_of(std::size_t square) const;
    // Returns the larger of the columns and the rows between two squares.
    int squares_between(std::size_t a, std::size_t b) const;

    int level = 0;
    int side = 0;  // In pixels.
    Size size;     // In squares.
};

}  // namespace bestiary::tools
