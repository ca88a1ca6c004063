// Aseprite's layer blend modes. They round exactly as Aseprite does, so their results differ slightly from those of the
// usual formulas.
#pragma once

#include <cstdint>
#include <span>

#include <bestiary/image.h>

#include "import/layer.h"

namespace bestiary::importers::aseprite {

// The modes are in the order of their numbers in an Aseprite file.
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

// Returns a × b / 255, rounded.
constexpr int scale(int a, int b) {
    const int product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

// Blends `source` over the same number of pixels at `backdrop`. Both have straight alpha, and `opacity` is from 0 to
// 255.
void blend_row(Color* backdrop, std::span<const Color> source, Blend mode, int opacity);

}  // namespace bestiary::importers::aseprite
