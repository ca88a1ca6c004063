#include "sim/camera.h"

#include <algorithm>

#include "core/limits.h"

namespace bestiary {
namespace {

std::optional<Slot> followed(const Simulation& sim) {
    std::optional<Slot> oldest;
    for (const KindId kind : sim.game->groups[sim.game->camera_follows]) {
        for (const Slot slot : sim.all(kind)) {
            if (!oldest || sim.creatures.serial[slot] < sim.creatures.serial[*oldest]) oldest = slot;
        }
    }
    return oldest;
}

// Half a screen is taken in whole pixels, so that what is followed keeps one place when both are rounded.
Fixed corner_for(Fixed centre, int screen, int level) {
    if (level <= screen) return (level - screen) / 2;
    return std::clamp<Fixed>(centre - screen / 2, 0, level - screen);
}

Vec2 corner_for(const Simulation& sim, Vec2 place) {
    const Projection projection = sim.level().projection();
    const Vec2 centre = projection.shown(place);
    const Size screen = sim.game->size, picture = projection.picture();
    // In the isometric view, what stands in the far corner rises above the ground.
    const int rise = projection.is_isometric()
                         ? std::max(sim.game->tile, -sim.game->levels[sim.globals.level].motif_reach.y.floor())
                         : 0;
    return {corner_for(centre.x, screen.width, picture.width),
            corner_for(centre.y + rise, screen.height, picture.height + rise) - rise};
}

}  // namespace

void snap_camera(Simulation& sim) {
    const std::optional<Slot> slot = followed(sim);
    sim.globals.camera = corner_for(sim, slot ? sim.creatures.position[*slot] : Vec2{});
    sim.globals.previous_camera = sim.globals.camera;
}

void move_camera(Simulation& sim) {
    Vec2& camera = sim.globals.camera;
    sim.globals.previous_camera = camera;
    const std::optional<Slot> slot = followed(sim);
    if (!slot) return;
    const Vec2 gap = corner_for(sim, sim.creatures.position[*slot]) - camera;
    const auto share = [&](Fixed of) {
        return Fixed::from_raw(std::int64_t{of.raw} * one_tick.raw / (sim.game->camera_lag + one_tick).raw);
    };
    camera = camera + Vec2{share(gap.x), share(gap.y)};
}

Vec2 place_on_screen(const Simulation& sim, Point pixel) {
    const auto along = [](Fixed camera, int offset) {
        return Fixed((camera + 0.5).floor()) + std::clamp(offset, -limits::level_side, limits::level_side);
    };
    return sim.level().projection().on_ground(
        {along(sim.globals.camera.x, pixel.x), along(sim.globals.camera.y, pixel.y)});
}

}  // namespace bestiary
