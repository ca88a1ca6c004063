#include "tools/inspector/lens.h"

#include <algorithm>
#include <cmath>

#include "draw/canvas.h"
#include "sim/collision/collision_map.h"

namespace bestiary::tools {

std::vector<Slot> nearest_in_view(const Simulation& sim, std::size_t most) {
    const Game& game = *sim.game;
    const bool is_inside = game.view == View::first_person;
    const Vec2 half = Vec2{game.size.width, game.size.height} * 0.5;
    const Vec2 middle =
        is_inside ? sim.globals.first_person_camera.at : sim.level().projection().on_ground(sim.globals.camera + half);
    const Fixed radius = is_inside ? Fixed(16 * game.tile_size) : length(half) * 1.25;

    std::vector<std::pair<Fixed, Slot>> found;
    sim.for_each([&](Slot slot) {
        const Fixed far = length(sim.creatures.position[slot] - middle);
        if (!is_director(slot) && far <= radius) found.emplace_back(far, slot);
    });
    std::ranges::sort(found);
    std::vector<Slot> slots;
    for (std::size_t i = 0; i < std::min(most, found.size()); ++i) slots.push_back(found[i].second);
    return slots;
}

std::optional<Lens::Seen> Lens::see(Vec2 ground) const {
    if (!is_first_person()) {
        const Vec2 shown = sim_.level().projection().shown(ground);
        return Seen{{real(shown.x - corner_.x), real(shown.y - corner_.y)}};
    }
    const Scene& scene = list_.scene;
    const auto tile = static_cast<float>(sim_.game->tile_size);
    const FloatPair way{real(ground.x) / tile - scene.eye.x, real(ground.y) / tile - scene.eye.y};
    const float depth = way.x * scene.ahead.x + way.y * scene.ahead.y,
                aside = way.y * scene.ahead.x - way.x * scene.ahead.y;
    if (depth < 0.25F) return std::nullopt;
    const float a_tile = scene.focal_length / depth;
    return Seen{{scene.centre.x + aside * a_tile, scene.centre.y + scene.eye_height * a_tile}, a_tile / tile};
}

FloatPair Lens::on_stage(FloatPair in_list) const {
    return {std::lerp(stage_.low.x, stage_.high.x, in_list.x / static_cast<float>(list_.size.width)),
            std::lerp(stage_.low.y, stage_.high.y, in_list.y / static_cast<float>(list_.size.height))};
}

std::optional<FloatPair> Lens::place(Vec2 ground) const {
    const std::optional<Seen> seen = see(ground);
    return seen ? std::optional(on_stage(seen->at)) : std::nullopt;
}

std::optional<Lens::Area> Lens::area_of(Slot slot) const {
    const Kind& kind = sim_.kind_of(slot);
    const Vec2 position = sim_.creatures.position[slot];
    const std::optional<Seen> seen = see(position);
    if (!seen || (is_first_person() && !CollisionMap(sim_).in_sight(sim_.globals.first_person_camera.at, position)))
        return std::nullopt;
    Box box = kind.physics.box;
    if (kind.appearance.sprite != nullptr && kind.appearance.sprite->figure.width > 0) {
        const auto [x, y, width, height] = kind.appearance.sprite->figure;
        box = {kind.appearance.scale * x, kind.appearance.scale * y - kind.appearance.lift,
               kind.appearance.scale * width, kind.appearance.scale * height};
    } else if (is_first_person()) {
        box.y = -box.height;
    }
    const auto corner = [&](Fixed x, Fixed y) {
        return on_stage({seen->at.x + real(x) * seen->scale, seen->at.y + real(y) * seen->scale});
    };
    return Area{corner(box.x, box.y), corner(box.right(), box.bottom())};
}

// Those with a team come before scenery. Then the one whose middle is nearest; or in the first person, the one in
// front.
CreatureId Lens::pick(FloatPair point) const {
    constexpr float leeway = 6;
    CreatureId best;
    std::pair<bool, float> least;
    sim_.for_each([&](Slot slot) {
        const std::optional<Area> area =
            is_director(slot) || !sim_.state_of(slot).visible ? std::nullopt : area_of(slot);
        if (!area || point.x < area->low.x - leeway || point.y < area->low.y - leeway ||
            point.x > area->high.x + leeway || point.y > area->high.y + leeway)
            return;
        const float far =
            is_first_person()
                ? real(length(sim_.creatures.position[slot] - sim_.globals.first_person_camera.at))
                : std::hypot(2 * point.x - area->low.x - area->high.x, 2 * point.y - area->low.y - area->high.y);
        const std::pair rank(sim_.kind_of(slot).team == no_team, far);
        if (best && rank >= least) return;
        best = sim_.creatures.id(slot);
        least = rank;
    });
    return best;
}

}  // namespace bestiary::tools
