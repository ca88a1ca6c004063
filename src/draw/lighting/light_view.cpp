#include "draw/lighting/light_view.h"

#include <cmath>
#include <numbers>

namespace bestiary::draw {

LightView::LightView(const Simulation& sim, const Canvas& canvas, const DrawList& list) {
    const Rect visible = canvas.visible();
    const int tile = sim.game->tile_size;
    screen_ = to_floats(visible.width, visible.height);
    if (!list.scene.cells.empty()) {
        scene_ = &list.scene;
        const FirstPersonCamera& camera = canvas.camera().first_person;
        const FloatPair before = to_floats(camera.previous_at), now = to_floats(camera.at);
        middle_ = {before.x + (now.x - before.x) * canvas.progress(),
                   before.y + (now.y - before.y) * canvas.progress()};
        scale_ = x_axis_.x = y_axis_.y = 1 / static_cast<float>(tile);
        // The scene holds only the tiles round the eye, and counts from the first of those.
        origin_ = {std::round(scene_->eye.x - middle_.x * scale_), std::round(scene_->eye.y - middle_.y * scale_)};
        ground_ = {-static_cast<int>(origin_.x) * tile, -static_cast<int>(origin_.y) * tile, scene_->grid.width * tile,
                   scene_->grid.height * tile};
        return;
    }
    const Projection& projection = canvas.projection();
    const Box screen{visible.x, visible.y, visible.width, visible.height};
    const Rect pixels = cells_under(projection, screen, {1, 1});
    ground_ = {pixels.x, pixels.y, pixels.width, pixels.height};
    middle_ = to_floats(projection.on_ground(screen.centre()));
    origin_ = to_floats(projection.shown({}) - Vec2{screen.x, screen.y});
    if (!projection.is_isometric()) return;
    aspect_ = static_cast<float>(projection.diamond.height) / static_cast<float>(projection.diamond.width);
    x_axis_ = {0.5F / aspect_, 0.5F};
    y_axis_ = {-0.5F / aspect_, 0.5F};
    scale_ = x_axis_.x * std::numbers::sqrt2_v<float>;
    turn_ = 45;
}

FloatPair LightView::converted(FloatPair on_ground) const {
    return {origin_.x + on_ground.x * x_axis_.x + on_ground.y * y_axis_.x,
            origin_.y + on_ground.x * x_axis_.y + on_ground.y * y_axis_.y};
}

std::optional<float> LightView::distance_if_shown(FloatPair at, float radius) const {
    const FloatPair away{at.x - middle_.x, at.y - middle_.y};
    if (scene_ != nullptr) {
        const float depth = away.x * scene_->ahead.x + away.y * scene_->ahead.y;
        const float aside = std::abs(away.y * scene_->ahead.x - away.x * scene_->ahead.y);
        // Half of the field of view has this slope. A light shows if it comes within its radius of that wedge.
        const float slope = std::max(scene_->centre.x, screen_.x - scene_->centre.x) / scene_->focal_length;
        const bool is_in_fog = scene_->fog_distance > 0 && (depth - radius) * scale_ > scene_->fog_distance;
        if (depth < -radius || is_in_fog || aside - depth * slope > radius * std::sqrt(1 + slope * slope))
            return std::nullopt;
    } else {
        const FloatPair shown = converted(at);
        const float wide = radius * scale_, high = wide * aspect_;
        if (shown.x < -wide || shown.x > screen_.x + wide || shown.y < -high || shown.y > screen_.y + high)
            return std::nullopt;
    }
    return std::sqrt(away.x * away.x + away.y * away.y);
}

void LightView::convert(Lighting& lighting) const {
    lighting.aspect = aspect_;
    lighting.origin = {static_cast<int>(origin_.x), static_cast<int>(origin_.y)};
    for (Light& light : lighting.lights) {
        light.at = converted(light.at);
        light.radius *= scale_;
        light.direction += turn_;
    }
    for (ShadowEdge& edge : lighting.edges) edge = {converted(edge.from), converted(edge.to)};
}

}  // namespace bestiary::draw
