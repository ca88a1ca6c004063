// What creatures with a `cone` can see, as far as the walls let them.
#include <algorithm>
#include <cmath>

#include "draw/canvas.h"
#include "sim/collision/collision_map.h"

namespace bestiary::draw {
namespace {

constexpr int cone_rays = 48;
using ConeCorners = std::array<FloatPair, cone_rays + 2>;

ConeCorners corners_of_cone(const Simulation& sim, Slot slot, Fixed sight, const Canvas& canvas) {
    const Vec2 eye = sim.body_of(slot).centre(), lag = canvas.lag_of(slot);
    const auto shown = [&](Vec2 place) {
        const Vec2 at = canvas.projection().shown(place) + lag;
        return FloatPair{real(at.x), real(at.y)};
    };
    const auto spread =
        static_cast<int>(std::clamp<Value>(sim.read(slot, VariableId::field) / Number::one, 0, 360) * 65536 / 360);
    const CollisionMap terrain(sim);
    ConeCorners corners{shown(eye)};
    for (int ray = 0; ray <= cone_rays; ++ray) {
        const Angle angle{
            static_cast<std::uint16_t>(sim.creatures.heading[slot].raw - spread / 2 + spread * ray / cone_rays)};
        const Vec2 way = unit_vector(angle) * sight;
        corners[ray + 1] = shown(eye + share_of(way, terrain.cast_ray(eye, eye + way).value_or(whole_share)));
    }
    return corners;
}

// A row of pixels at a time, since a draw list has no triangles.
void fill_cone(const ConeCorners& corners, Color color, Canvas& canvas) {
    const Rect view = canvas.visible();
    for (int y = view.y; y < view.y + view.height; ++y) {
        const float level = static_cast<float>(y) + 0.5F;
        std::array<int, cone_rays + 2> crossings;
        std::size_t count = 0;
        FloatPair from = corners.back();
        for (const FloatPair to : corners) {
            if ((from.y < level) != (to.y < level)) {
                const int x =
                    static_cast<int>(std::lround(from.x + (to.x - from.x) * (level - from.y) / (to.y - from.y)));
                std::size_t at = count++;
                for (; at > 0 && crossings[at - 1] > x; --at) crossings[at] = crossings[at - 1];
                crossings[at] = x;
            }
            from = to;
        }
        for (std::size_t i = 0; i + 1 < count; i += 2)
            canvas.fill(Rect{crossings[i], y, crossings[i + 1] - crossings[i], 1},
                        {.tint = color, .layer = shadow_layer});
    }
}

}  // namespace

void draw_cones(const Simulation& sim, Canvas& canvas) {
    // More would hide the game.
    int room = 64;
    const Rect view = canvas.visible();
    const auto has_cone = [](const State& state) { return state.cone && state.cone->a > 0; };
    each_in_state(sim, has_cone, [&](Slot slot) {
        const Fixed sight = std::min<Fixed>(sim.number(slot, VariableId::sight).to_fixed(), 4096);
        const Point at = canvas.place_of(slot);
        const int reach = 2 * sight.floor();
        const bool may_show = at.x + reach > view.x && at.x - reach < view.x + view.width && at.y + reach > view.y &&
                              at.y - reach < view.y + view.height;
        if (may_show && sight > 0 && sim.read(slot, VariableId::health) > 0 && room-- > 0)
            fill_cone(corners_of_cone(sim, slot, sight, canvas), *sim.state_of(slot).cone, canvas);
    });
}

}  // namespace bestiary::draw
