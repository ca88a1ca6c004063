// Levels whose walls are polygons, and a second opinion on what those walls block. The second opinion works on the
// uncut polygons in floating point, so it shares no code with the engine.
#pragma once

#include <string>
#include <vector>

#include "core/random.h"
#include "support/stage.h"

namespace bestiary::test {

struct Spot {
    double x = 0;
    double y = 0;
};

// The corners of a convex polygon, in order. Two corners make a line with no thickness.
using Polygon = std::vector<Spot>;

inline Spot spot_of(Vec2 point) { return {point.x.to_double(), point.y.to_double()}; }
Vec2 vec_of(Spot spot);
double distance_between(Spot a, Spot b);
Polygon rectangle(double x, double y, double width, double height);

class Dice {
public:
    explicit Dice(std::uint32_t seed) : seed_(seed) {}

    int below(int sides) { return static_cast<int>(core::random_bits(7, seed_, draws_++) % sides); }
    double between(double low, double high) { return low + (high - low) * below(1'000'000) / 1e6; }

private:
    std::uint32_t seed_;
    std::uint32_t draws_ = 0;
};

struct ShapedLevel {
    int tile = 16;
    Size tiles{16, 12};
    std::vector<Polygon> walls;
    std::vector<Polygon> pits;  // Only `content` reads these.

    int width() const { return tiles.width * tile; }
    int height() const { return tiles.height * tile; }

    // Adds triangles, concave stars, thin rectangles, ellipses, polylines and whole tiles.
    void scatter(Dice& dice, int count);
    // Bakes the draft with this as its level. `keys` and `legend` are added to game.toml, and a tile of that legend
    // which is named "rock" is a triangle.
    Content content(Draft draft, const std::string& keys = "", const std::string& legend = "") const;

    // Whether a box of this size is in the level and clear of walls all the way between two centres.
    bool is_clear(Spot from, Spot to, Spot size) const;
    bool fits(Spot centre, Spot size) const { return is_clear(centre, centre, size); }
    Spot free_spot(Dice& dice, Spot size) const;
    // A flood fill in steps of one pixel. It returns the centres that the box can get to, nearest first.
    std::vector<Spot> reachable_from(Spot start, Spot size) const;
};

// Returns a size less the little by which the engine's rounded walls may differ from the polygons.
inline Spot shrunk(Spot size) { return {size.x - 0.02, size.y - 0.02}; }

}  // namespace bestiary::test
