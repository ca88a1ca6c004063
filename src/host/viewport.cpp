#include "host/viewport.h"

#include <algorithm>
#include <cmath>

namespace bestiary::host {
namespace {

constexpr int widest_view = 8192;

// The same amount is added on each side, so that the screen stays on whole pixels of the view.
int expanded(int screen, int window, double scale) {
    const int extra = static_cast<int>(std::ceil((window / scale - screen) / 2 - 1e-6));
    return screen + 2 * std::clamp(extra, 0, (widest_view - screen) / 2);
}

}  // namespace

Viewport fit_viewport(const Game& game, Size window) {
    const Size screen = game.size;
    const double across = static_cast<double>(window.width) / screen.width;
    const double down = static_cast<double>(window.height) / screen.height;
    double scale = game.fit == Fit::cover ? std::max(across, down) : std::min(across, down);
    if (!game.smooth && game.fit != Fit::cover && scale >= 1) scale = std::floor(scale);

    const Size view = game.fit == Fit::expand ? Size{expanded(screen.width, window.width, scale),
                                                     expanded(screen.height, window.height, scale)}
                                              : screen;
    const auto scaled = [&](int side) { return std::max(1, static_cast<int>(std::lround(side * scale))); };
    const int width = scaled(view.width), height = scaled(view.height);
    return {screen, view, {(window.width - width) / 2, (window.height - height) / 2, width, height}};
}

Point Viewport::logical(Point pixel) const {
    const auto along = [](int offset, int shown, int view_side, int screen_side) {
        const auto in_view = static_cast<int>(std::int64_t{std::clamp(offset, 0, shown - 1)} * view_side / shown);
        return in_view - (view_side - screen_side) / 2;
    };
    return {along(pixel.x - destination.x, destination.width, view.width, screen.width),
            along(pixel.y - destination.y, destination.height, view.height, screen.height)};
}

}  // namespace bestiary::host
