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

}  // namespace

Viewport fit_viewport(const Game& game, Size window) {
    const Size screen = game.size;
    const double scale_x = static_cast<double>(window.width) / screen.width;
    const double scale_y = static_cast<double>(window.height) / screen.height;
    double scale = game.fit == Fit::cover ? std::max(scale_x, scale_y) : std::min(scale_x, scale_y);
    if (!game.smooth && game.fit != Fit::cover && scale >= 1) scale = std::floor(scale);

    const Size view = game.fit == Fit::expand ? Size{expanded(screen.width, window.width, scale),
                                                     expanded(screen.height, window.height, scale)}
                                              : screen;
    const auto scaled = [&](int length) { return std::max(1, static_cast<int>(std::lround(length * scale))); };
    const int width = scaled(view.width), height = scaled(view.height);
    return {screen, view, {(window.width - width) / 2, (window.height - height) / 2, width, height}};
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
