#include "render/color_grade.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "render/rotation.h"

namespace bestiary::render::raster {

ColorGrade prepare_grade(const Grading& grading, Size size) {
    // How much each channel adds to the brightness that the eye sees, as in ITU-R BT.601.
    constexpr std::array luma{0.299, 0.587, 0.114};
    const auto factor = [](float value) { return value > 0 ? std::min<double>(value, 4) : 0; };
    const double saturation = factor(grading.saturation), contrast = factor(grading.contrast);

    // The hue is a rotation about the axis of the greys, so a third of a turn makes red green.
    const Rotation hue = rotation_of(std::isfinite(grading.hue) ? grading.hue : 0);
    const double shared = (1 - hue.cos) / 3, turned = hue.sin * std::numbers::inv_sqrt3;
    const auto rotated = [&](std::size_t row, std::size_t column) {
        return std::array{shared + hue.cos, shared - turned, shared + turned}[(column + 3 - row) % 3];
    };

    ColorGrade grade{.vignette = grading.vignette, .size = size};
    const std::array tint{grading.tint.r, grading.tint.g, grading.tint.b};
    for (std::size_t row = 0; row < 3; ++row) {
        const double gain = factor(grading.brightness) * tint[row] / 255 * (1 << grade_bits);
        const auto fixed = [&](double value) { return static_cast<std::int32_t>(std::lround(value * gain)); };
        for (std::size_t column = 0; column < 3; ++column) {
            const double grey =
                luma[0] * rotated(0, column) + luma[1] * rotated(1, column) + luma[2] * rotated(2, column);
            grade.matrix[row][column] = fixed((grey + (rotated(row, column) - grey) * saturation) * contrast);
        }
        grade.matrix[row][3] = fixed(127.5 * (1 - contrast)) + (1 << (grade_bits - 1));
    }
    return grade;
}

}  // namespace bestiary::render::raster
