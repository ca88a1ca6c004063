#include "import/aseprite/blend.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace bestiary::importers::aseprite {
namespace {

using Rgb = std::array<double, 3>;

Color color_of(int r, int g, int b, int a) {
    const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
    return {byte(r), byte(g), byte(b), byte(a)};
}

// Returns a × 255 / b, rounded and limited to 255.
int ratio(int a, int b) { return a == 0 ? 0 : a >= b ? 255 : (a * 255 + b / 2) / b; }

int screen(int below, int above) { return below + above - scale(below, above); }

int hard_light(int base, int light) { return light < 128 ? scale(base, 2 * light) : screen(base, 2 * light - 255); }

int soft_light(int below, int above) {
    const double base = below / 255.0;
    const double light = above / 255.0;
    const double lifted = base <= 0.25 ? ((16 * base - 12) * base + 4) * base : std::sqrt(base);
    const double mixed =
        light <= 0.5 ? base - (1 - 2 * light) * base * (1 - base) : base + (2 * light - 1) * (lifted - base);
    return static_cast<int>(std::floor(mixed * 255 + 0.5));
}

int mix_channel(Blend mode, int below, int above) {
    switch (mode) {
        case Blend::multiply: return scale(below, above);
        case Blend::screen: return screen(below, above);
        case Blend::overlay: return hard_light(above, below);
        case Blend::darken: return std::min(below, above);
        case Blend::lighten: return std::max(below, above);
        case Blend::color_dodge: return ratio(below, 255 - above);
        case Blend::color_burn: return 255 - ratio(255 - below, above);
        case Blend::hard_light: return hard_light(below, above);
        case Blend::soft_light: return soft_light(below, above);
        case Blend::difference: return std::abs(below - above);
        case Blend::exclusion: return below + above - 2 * scale(below, above);
        case Blend::addition: return std::min(below + above, 255);
        case Blend::subtract: return std::max(below - above, 0);
        case Blend::divide: return ratio(below, above);
        default: return above;
    }
}

Rgb rgb_of(Color color) { return {color.r / 255.0, color.g / 255.0, color.b / 255.0}; }
double lowest(const Rgb& rgb) { return std::min({rgb[0], rgb[1], rgb[2]}); }
double highest(const Rgb& rgb) { return std::max({rgb[0], rgb[1], rgb[2]}); }
double luminosity(const Rgb& rgb) { return 0.3 * rgb[0] + 0.59 * rgb[1] + 0.11 * rgb[2]; }
double saturation(const Rgb& rgb) { return highest(rgb) - lowest(rgb); }

Rgb with_luminosity(Rgb rgb, double wanted) {
    const double lift = wanted - luminosity(rgb);
    for (double& channel : rgb) channel += lift;
    const double grey = luminosity(rgb);
    const double low = lowest(rgb);
    const double high = highest(rgb);
    for (double& channel : rgb) {
        if (low < 0 && grey > low) channel = grey + (channel - grey) * grey / (grey - low);
        if (high > 1 && grey < high) channel = grey + (channel - grey) * (1 - grey) / (high - grey);
    }
    return rgb;
}

Rgb with_saturation(Rgb rgb, double wanted) {
    const double low = lowest(rgb);
    const double range = saturation(rgb);
    for (double& channel : rgb) channel = range > 0 ? (channel - low) * wanted / range : 0;
    return rgb;
}

Rgb mix_whole(Blend mode, const Rgb& below, const Rgb& above) {
    switch (mode) {
        case Blend::hue: return with_luminosity(with_saturation(above, saturation(below)), luminosity(below));
        case Blend::saturation: return with_luminosity(with_saturation(below, saturation(above)), luminosity(below));
        case Blend::color: return with_luminosity(above, luminosity(below));
        default: return with_luminosity(below, luminosity(above));
    }
}

// Returns the colour that the mode makes of the two, with the alpha of `above`.
Color mix(Blend mode, Color below, Color above) {
    if (!mixes_channels(mode)) {
        return color_of(mix_channel(mode, below.r, above.r), mix_channel(mode, below.g, above.g),
                        mix_channel(mode, below.b, above.b), above.a);
    }
    const Rgb rgb = mix_whole(mode, rgb_of(below), rgb_of(above));
    const auto level = [](double channel) { return static_cast<int>(255 * channel); };
    return color_of(level(rgb[0]), level(rgb[1]), level(rgb[2]), above.a);
}

// Composites `above` over `below` in the normal mode.
Color over(Color below, Color above, int opacity) {
    const int cover = scale(above.a, opacity);
    if (below.a == 0 || cover == 255) return color_of(above.r, above.g, above.b, cover);
    const int alpha = screen(below.a, cover);
    const auto towards = [&](int from, int to) { return from + (to - from) * cover / alpha; };
    return color_of(towards(below.r, above.r), towards(below.g, above.g), towards(below.b, above.b), alpha);
}

// Interpolates by `amount` / 255 between two colours that have the same alpha.
Color between(Color from, Color to, int amount) {
    const auto towards = [&](int a, int b) { return a + scale(b - a, amount); };
    return color_of(towards(from.r, to.r), towards(from.g, to.g), towards(from.b, to.b), from.a);
}

}  // namespace

void blend_row(Color* backdrop, std::span<const Color> source, Blend mode, int opacity) {
    for (const Color above : source) {
        Color& below = *backdrop++;
        if (above.a == 0) continue;
        const Color plain = over(below, above, opacity);
        if (mode == Blend::normal || below.a == 0) {
            below = plain;
            continue;
        }
        // Aseprite fades from the normal result to the mode's result in two steps: by the backdrop's alpha, and then by
        // the product of both alphas.
        const Color mixed = over(below, mix(mode, below, above), opacity);
        below = between(between(plain, mixed, below.a), mixed, scale(below.a, scale(above.a, opacity)));
    }
}

}  // namespace bestiary::importers::aseprite
