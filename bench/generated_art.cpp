#include "generated_art.h"

#include <algorithm>
#include <cmath>

namespace bestiary::bench {
namespace {

std::uint8_t to_byte(double fraction) { return static_cast<std::uint8_t>(255 * std::clamp(fraction, 0.0, 1.0)); }

}  // namespace

Image figure_sheet(int cell) {
    Image sheet({sheet_cells * cell, sheet_cells * cell});
    for (int y = 0; y < sheet.height; ++y) {
        for (int x = 0; x < sheet.width; ++x) {
            const int row = y / cell;
            const int column = x / cell;
            const double across = x % cell + 0.5 - cell / 2.0;
            const double down = y % cell + 0.5 - cell / 2.0;
            const double outline = cell * (0.385 + 0.1 * std::sin(5 * std::atan2(down, across) + column));
            const double depth = outline - std::hypot(across, down);
            const double light = 0.5 + depth / cell;
            sheet.at(x, y) = {to_byte(light * (1 - row / 8.0)), to_byte(light * (row % 3 + 1) / 3),
                              to_byte(light * row / 8), to_byte(depth / 2 + 0.5)};
        }
    }
    return sheet;
}

Image opaque_ground(Size size) {
    Image ground(size);
    Dice dice;
    for (Color& pixel : ground.pixels) pixel = {40, static_cast<std::uint8_t>(dice.roll(80, 110)), 44, 255};
    return ground;
}

Image soft_shadow(Size size) {
    Image shadow(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const double distance = std::hypot((x + 0.5) / size.width - 0.5, (y + 0.5) / size.height - 0.5);
            shadow.at(x, y).a = to_byte(std::min(0.4, 2 - 4 * distance));
        }
    }
    return shadow;
}

}  // namespace bestiary::bench
