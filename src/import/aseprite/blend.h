// Aseprite's blend modes. They round as it does, and so differ from the usual formulas.
#pragma once

#include <cstdint>
#include <span>

#include <bestiary/image.h>

#include "import/layer.h"

namespace bestiary::importers::aseprite {

// In the order of their numbers in a file.
enum class Blend : std::uint8_t {
    normal,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    color_dodge,
    color_burn,
    hard_light,
    soft_light,
    difference,
    exclusion,
    hue,
    saturation,
    color,
    luminosity,
    addition,
    subtract,
    divide,
};

// Whether the mode works on whole colours, not channel by channel.
constexpr bool mixes_channels(Blend mode) { return mode >= Blend::hue && mode <= Blend::luminosity; }

// a × b / 255, rounded.
constexpr int scale(int a, int b) {
    const int product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

// Lays `source` over as many pixels of `backdrop`. Alpha is straight.
void blend_row(Color* backdrop, std::span<const Color> source, Blend mode, int opacity);

}  // namespace bestiary::importers::aseprite
