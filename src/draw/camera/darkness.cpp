#include "draw/camera/darkness.h"

#include <algorithm>
#include <cmath>

#include "draw/canvas.h"
#include "sim/collision/shapes.h"
#include "sim/state/height.h"
#include "sim/systems/animation.h"
#include "sim/systems/camera.h"

namespace bestiary::draw {
namespace {

void blacken(Rect box, DrawList& list) {
    if (box.width > 0 && box.height > 0) list.quads.push_back(solid_quad(box, black, interface_layer));
}

// The edge moves against `direction`, as the scenery does, both while it covers the picture and while it uncovers it.
void draw_wipe(float amount, Point direction, bool is_clearing, DrawList& list) {
    const auto [width, height] = list.size;
    const int length = direction.x != 0 ? width : height;
    const auto covered = static_cast<int>(std::lround(amount * static_cast<float>(length)));
    const int from = (direction.x + direction.y > 0) != is_clearing ? length - covered : 0;
    blacken(direction.x != 0 ? Rect{from, 0, covered, height} : Rect{0, from, width, covered}, list);
}

void draw_iris(float amount, Point centre, DrawList& list) {
    const auto [width, height] = list.size;
    const double radius =
        (1 - amount) * std::hypot(std::max(centre.x, width - centre.x), std::max(centre.y, height - centre.y));
    const auto half_width_at = [&](int row) {
        const double down = row + 0.5 - centre.y;
        return static_cast<int>(std::lround(std::sqrt(std::max(radius * radius - down * down, 0.0))));
    };
    for (int top = 0, bottom = 0; top < height; top = bottom) {
        const int half = half_width_at(top);
        while (bottom < height && half_width_at(bottom) == half) ++bottom;
        blacken({0, top, centre.x - half, bottom - top}, list);
        blacken({centre.x + half, top, width - centre.x - half, bottom - top}, list);
    }
}

// Returns the point of the ground over which the middle of a creature's picture is drawn.
Vec2 middle_of_picture(const Simulation& sim, Slot slot) {
    const DrawSettings settings = draw_settings_of(sim, slot);
    const Sprite* sprite = sim.kind_of(slot).appearance.sprite;
    Vec2 middle = sim.centre_of(slot);
    Fixed up = settings.lift + z_of(sim, slot);
    if (sprite != nullptr) {
        middle = sim.creatures.position[slot];
        up -= scaled(sprite->figure, settings.scale).centre().y;
    }
    return middle - sim.level().projection().vector_on_ground({0, up});
}

// An iris closes on the creature that the camera follows.
Point iris_centre(const Simulation& sim, Size view, Rect picture) {
    const Size screen = sim.game->size;
    const std::optional<Slot> subject = sim.game->view != View::first_person ? followed(sim) : std::nullopt;
    const Point at =
        subject ? pixel_over_point(sim, middle_of_picture(sim, *subject)) : Point{screen.width / 2, screen.height / 2};
    const auto along = [](int pixel, int screen_length, int view_length, int shown) {
        return std::clamp(pixel + (view_length - screen_length) / 2, 0, view_length) * shown / std::max(view_length, 1);
    };
    return {picture.x + along(at.x, screen.width, view.width, picture.width),
            picture.y + along(at.y, screen.height, view.height, picture.height)};
}

}  // namespace

void draw_darkness(const Simulation& sim, const DrawOptions& options, Rect picture, DrawList& list) {
    const Tween& darkness = sim.globals.darkness;
    const ScreenTransition& transition = sim.globals.transition;
    const float amount = std::clamp(options.darkness.value_or(to_float(darkness.now())), 0.0F, 1.0F);
    if (!(amount * 255 >= 1)) return;
    if (transition.style == TransitionStyle::wipe)
        return draw_wipe(amount, transition.direction, darkness.to < darkness.from, list);
    if (transition.style == TransitionStyle::iris)
        return draw_iris(amount, iris_centre(sim, options.size.value_or(sim.game->size), picture), list);
    list.quads.push_back(solid_quad({0, 0, list.size.width, list.size.height}, faded(black, amount), interface_layer));
}

}  // namespace bestiary::draw
