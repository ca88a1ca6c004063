#include "host/viewport.h"

#include <algorithm>
#include <cmath>

namespace bestiary::host {
namespace {

constexpr int max_view_length = 8192;

// Returns the length of the view along one axis with `fit = "expand"`. The same amount is added at both ends, so that
// the screen stays aligned to whole pixels.
int expanded(int screen, int window, double scale) {
    const int extra = static_cast<int>(std::ceil((window / scale - screen) / 2 - 1e-6));
    return screen + 2 * std::clamp(extra, 0, (max_view_length - screen) / 2);
}

// Returns the largest scale at which all of the screen is in the window.
double contained_scale(Size screen, Size window) {
    return std::min(static_cast<double>(window.width) / screen.width,
                    static_cast<double>(window.height) / screen.height);
}

// Returns the scale before any rounding. With `fit = "cover"`, it is the smallest at which the screen fills the window.
double exact_scale(const Game& game, Size window) {
    return game.fit == Fit::cover ? 1 / contained_scale(window, game.size) : contained_scale(game.size, window);
}

// Whether the scale should be rounded down to keep pixel art even.
bool snaps(const Game& game, double scale) { return !game.smooth && game.fit != Fit::cover && scale >= 1; }

Viewport centred_viewport(const Game& game, Rect area, double scale) {
    const Size screen = game.size;
    const Size view = game.fit == Fit::expand
                          ? Size{expanded(screen.width, area.width, scale), expanded(screen.height, area.height, scale)}
                          : screen;
    const auto scaled = [&](int length) { return std::max(1, static_cast<int>(std::lround(length * scale))); };
    const int width = scaled(view.width), height = scaled(view.height);
    return {screen, view, {area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height}};
}

}  // namespace

Viewport fit_viewport(const Game& game, Size window) {
    const double scale = exact_scale(game, window);
    return centred_viewport(game, {0, 0, window.width, window.height}, snaps(game, scale) ? std::floor(scale) : scale);
}

Viewport fit_viewport(const Game& game, Size window, double display_scale) {
    double scale = exact_scale(game, window);
    const double spare = std::max(window.width - game.size.width * scale, window.height - game.size.height * scale);
    const bool has_same_shape = game.fit == Fit::bars && spare <= 2 * display_scale;
    if (snaps(game, scale) && !has_same_shape) {
        // The window's size was rounded to physical pixels, so it is rounded back.
        const auto in_units = [&](int pixels) { return static_cast<int>(std::lround(pixels / display_scale)); };
        const double whole = std::floor(contained_scale(game.size, {in_units(window.width), in_units(window.height)}));
        scale = std::clamp(whole * display_scale, std::floor(scale), scale);
    }
    return centred_viewport(game, {0, 0, window.width, window.height}, scale);
}

Viewport fit_viewport(const Game& game, const TouchScreen& device) {
    if (game.fit != Fit::bars)
        return centred_viewport(game, {0, 0, device.size.width, device.size.height}, exact_scale(game, device.size));
    // The area reaches the bottom edge, past the safe area, because all that covers it there is the thin home
    // indicator.
    Rect area{device.safe.x, device.safe.y, device.safe.width, device.size.height - device.safe.y};
    const double scale = exact_scale(game, {area.width, area.height});
    int above_controls = area.height;
    for (const Rect& control : device.controls) above_controls = std::min(above_controls, control.y - area.y);
    if (above_controls >= game.size.height * scale) area.height = above_controls;
    return centred_viewport(game, area, scale);
}

bool is_better_turned(const Game& game, const TouchScreen& device) {
    constexpr double smallest_tablet = 600, worthwhile = 1.25;  // The first is the shorter side, in points.
    const auto [width, height] = device.size;
    return std::min(width, height) < smallest_tablet * device.pixels_per_point &&
           contained_scale(game.size, {height, width}) > worthwhile * contained_scale(game.size, device.size);
}

Point Viewport::logical(Point pixel) const {
    const auto along = [](int offset, int shown, int view_length, int screen_length) {
        const auto in_view = static_cast<int>(std::int64_t{std::clamp(offset, 0, shown - 1)} * view_length / shown);
        return in_view - (view_length - screen_length) / 2;
    };
    return {along(pixel.x - destination.x, destination.width, view.width, screen.width),
            along(pixel.y - destination.y, destination.height, view.height, screen.height)};
}

}  // namespace bestiary::host
