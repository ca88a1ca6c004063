#include "tools/debugger/screen_projection.h"

#include <algorithm>
#include <cmath>

#include "draw/canvas.h"
#include "draw/creature_look.h"
#include "sim/collision/collision_map.h"
#include "sim/state/keys.h"
#include "sim/systems/camera.h"

namespace bestiary::tools {

std::vector<Slot> nearest_in_view(const Simulation& sim, std::size_t max_count) {
    const Game& game = *sim.game;
    const bool is_first_person = game.view == View::first_person;
    const Box area = visible_area(sim);
    const Vec2 half = Vec2{area.width, area.height} * 0.5;
    const Vec2 middle =
        is_first_person ? sim.globals.camera.first_person.at : sim.level().projection().on_ground(area.centre());
    const Fixed radius = is_first_person ? Fixed(16 * game.tile_size) : length(half) * 1.25;

    std::vector<std::pair<Fixed, Slot>> found;
    sim.for_each([&](Slot slot) {
        const Fixed distance = length(sim.creatures.position[slot] - middle);
        if (!is_director(slot) && distance <= radius) found.emplace_back(distance, slot);
    });
    std::ranges::sort(found);
    std::vector<Slot> slots;
    for (std::size_t i = 0; i < std::min(max_count, found.size()); ++i) slots.push_back(found[i].second);
    return slots;
}

std::optional<ScreenProjection::Projected> ScreenProjection::project_to_list(Vec2 ground) const {
    if (!is_first_person()) {
        const Vec2 shown = sim_.level().projection().shown(ground);
        const Zoom& zoom = list_.zoom;
        return Projected{{(to_float(shown.x - corner_.x) - zoom.corner.x) * zoom.factor,
                          (to_float(shown.y - corner_.y) - zoom.corner.y) * zoom.factor},
                         zoom.factor};
    }
    const Scene& scene = list_.scene;
    const auto tile = static_cast<float>(sim_.game->tile_size);
    const FloatPair offset{to_float(ground.x) / tile - scene.eye.x, to_float(ground.y) / tile - scene.eye.y};
    const float depth = offset.x * scene.ahead.x + offset.y * scene.ahead.y,
                aside = offset.y * scene.ahead.x - offset.x * scene.ahead.y;
    if (depth < 0.25F) return std::nullopt;
    const float pixels_per_tile = scene.focal_length / depth;
    return Projected{{scene.centre.x + aside * pixels_per_tile, scene.centre.y + scene.eye_height * pixels_per_tile},
                     pixels_per_tile / tile};
}

FloatPair ScreenProjection::to_gui(FloatPair in_list) const {
    return {std::lerp(game_area_.low.x, game_area_.high.x, in_list.x / static_cast<float>(list_.size.width)),
            std::lerp(game_area_.low.y, game_area_.high.y, in_list.y / static_cast<float>(list_.size.height))};
}

std::optional<FloatPair> ScreenProjection::project(Vec2 ground) const {
    const std::optional<Projected> projected = project_to_list(ground);
    return projected ? std::optional(to_gui(projected->at)) : std::nullopt;
}

std::optional<ScreenProjection::Area> ScreenProjection::area_of(Slot slot) const {
    const Kind& kind = sim_.kind_of(slot);
    const Vec2 position = sim_.creatures.position[slot];
    const std::optional<Projected> projected = project_to_list(position);
    if (!projected ||
        (is_first_person() && !CollisionMap(sim_).in_sight(sim_.globals.camera.first_person.at, position)))
        return std::nullopt;
    Box box = kind.physics.box;
    if (kind.appearance.sprite != nullptr && kind.appearance.sprite->figure.width > 0) {
        const DrawSettings settings = draw_settings_of(sim_, slot);
        box = scaled(kind.appearance.sprite->figure, settings.scale).moved({0, -settings.lift});
    } else if (is_first_person()) {
        box.y = -box.height;
    } else if (sim_.game->has_height && !kind.appearance.is_panel) {
        box = swept(box, {0, -block_height(*sim_.game, keys_of(sim_, slot))});
    }
    box.y -= z_of(sim_, slot);
    const auto corner = [&](Fixed x, Fixed y) {
        return to_gui(
            {projected->at.x + to_float(x) * projected->scale, projected->at.y + to_float(y) * projected->scale});
    };
    return Area{corner(box.x, box.y), corner(box.right(), box.bottom())};
}

// A creature with a team is preferred to scenery. Among equals, the one whose centre is nearest to the point wins or,
// in the first person, the one nearest to the camera.
CreatureId ScreenProjection::pick(FloatPair point) const {
    constexpr float margin = 6;
    CreatureId best;
    std::pair<bool, float> best_rank;
    sim_.for_each([&](Slot slot) {
        const std::optional<Area> area = is_director(slot) || !is_visible(sim_, slot) ? std::nullopt : area_of(slot);
        if (!area || point.x < area->low.x - margin || point.y < area->low.y - margin ||
            point.x > area->high.x + margin || point.y > area->high.y + margin)
            return;
        const float distance =
            is_first_person()
                ? to_float(length(sim_.creatures.position[slot] - sim_.globals.camera.first_person.at))
                : std::hypot(2 * point.x - area->low.x - area->high.x, 2 * point.y - area->low.y - area->high.y);
        const std::pair rank(sim_.kind_of(slot).team == no_team, distance);
        if (best && rank >= best_rank) return;
        best = sim_.creatures.id(slot);
        best_rank = rank;
    });
    return best;
}

}  // namespace bestiary::tools
