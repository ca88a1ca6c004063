// Draws the vision cone of each living creature whose state has a `cone` colour. Walls cut the cone short.
#include <algorithm>
#include <cmath>

#include "core/sort.h"
#include "draw/canvas.h"
#include "sim/collision/collision_map.h"
#include "sim/state/keys.h"

namespace bestiary::draw {
namespace {

constexpr int cone_rays = 48;
using ConeCorners = std::array<FloatPair, cone_rays + 2>;

// Casts a fan of rays, and returns the polygon that they cover, in picture coordinates. The first corner is the eye.
ConeCorners corners_of_cone(const Simulation& sim, Slot slot, Fixed sight, const Canvas& canvas) {
    const Vec2 eye = sim.centre_of(slot), offset = canvas.draw_offset_of(slot);
    const auto shown = [&](Vec2 point) { return to_floats(canvas.projection().shown(point) + offset); };
    const auto spread =
        static_cast<int>(std::clamp<Value>(sim.read(slot, VariableId::field) / Number::one, 0, 360) * 65536 / 360);
    const CollisionMap map(sim);
    ConeCorners corners{shown(eye)};
    for (int ray = 0; ray <= cone_rays; ++ray) {
        const Angle angle = rotated(sim.creatures.heading[slot], spread * ray / cone_rays - spread / 2);
        const Vec2 reach = unit_vector(angle) * sight;
        corners[ray + 1] = shown(eye + fraction_of(reach, map.cast_ray(eye, eye + reach).value_or(whole_move)));
    }
    return corners;
}

// Fills the polygon one scanline at a time, because a draw list has no triangles.
void fill_cone(const ConeCorners& corners, Color color, Canvas& canvas) {
    const Rect view = canvas.visible();
    for (int y = view.y; y < view.y + view.height; ++y) {
        const float scanline = static_cast<float>(y) + 0.5F;
        std::array<int, cone_rays + 2> crossings;
        std::size_t count = 0;
        FloatPair from = corners.back();
        for (const FloatPair to : corners) {
            if ((from.y < scanline) != (to.y < scanline)) {
                crossings[count++] =
                    static_cast<int>(std::lround(from.x + (to.x - from.x) * (scanline - from.y) / (to.y - from.y)));
            }
            from = to;
        }
        compact_sort(crossings.data(), crossings.data() + count);
        for (std::size_t i = 0; i + 1 < count; i += 2)
            canvas.fill(Rect{crossings[i], y, crossings[i + 1] - crossings[i], 1},
                        {.tint = color, .layer = shadow_layer, .glows = true});
    }
}

}  // namespace

void draw_vision_cones(const Simulation& sim, Canvas& canvas) {
    int cones_left = 64;  // More cones than this would hide the game.
    const auto has_cone = [](const State& state) { return state.cone_varies || (state.cone && state.cone->a > 0); };
    each_in_state(sim, has_cone, [&](Slot slot) {
        const State& state = sim.state_of(slot);
        const std::optional<Color> cone = state.cone_varies ? keys_of(sim, slot).color(VariableId::cone) : state.cone;
        if (!cone || cone->a == 0) return;
        const Fixed sight = std::min<Fixed>(sim.number(slot, VariableId::sight).to_fixed(), 4096);
        const bool may_show = canvas.is_near_screen(canvas.place_of(slot), 2 * sight.floor() - 1);
        if (may_show && sight > 0 && sim.read(slot, VariableId::health) > 0 && cones_left-- > 0)
            fill_cone(corners_of_cone(sim, slot, sight, canvas), *cone, canvas);
    });
}

}  // namespace bestiary::draw
