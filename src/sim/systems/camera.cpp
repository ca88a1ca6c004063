#include "sim/systems/camera.h"

#include <algorithm>

#include "core/limits.h"
#include "sim/bodies/body_kind.h"
#include "sim/systems/exploration.h"
#include "sim/systems/first_person.h"

namespace bestiary::sim {
namespace {

// Half a screen is taken in whole pixels, so that what is followed keeps one place when both are rounded.
Fixed corner_for(Fixed centre, int screen, int level) {
    if (level <= screen) return (level - screen) / 2;
    return std::clamp<Fixed>(centre - screen / 2, 0, level - screen);
}

// `centre` is in the level's picture.
Vec2 corner_for(const Simulation& sim, Vec2 centre) {
    const Projection projection = sim.level().projection();
    const Size screen = sim.game->size, picture = projection.picture();
    // In the isometric view, what stands in the far corner rises above the ground.
    const int rise = projection.is_isometric()
                         ? std::max(sim.game->tile_size, -sim.game->levels[sim.globals.level].tile_art_reach.y.floor())
                         : 0;
    return {corner_for(centre.x, screen.width, picture.width),
            corner_for(centre.y + rise, screen.height, picture.height + rise) - rise};
}

Vec2 shown_place(const Simulation& sim, Slot slot) {
    return sim.level().projection().shown(sim.creatures.position[slot]);
}

// It holds while the creature stands, so that a turn on the spot does not swing the picture.
void look_ahead(Simulation& sim, Slot slot) {
    constexpr int ticks_to_drift = 40;
    const Fixed far = sim.game->camera.look_ahead;
    Vec2 way = sim.level().projection().vector_shown(sim.creatures.velocity[slot]);
    if (operations_of(sim, slot).walks_only_sideways) way.y = 0;
    if (far == 0 || way == Vec2{}) return;
    Vec2& lead = sim.globals.lead;
    const Vec2 gap = with_length(way, far) - lead;
    lead = lead + (length(gap) <= far / ticks_to_drift ? gap : with_length(gap, far / ticks_to_drift));
}

// Rounded apart, a creature and a camera that trails it would flicker by a pixel against each other. So the camera
// keeps a whole number of pixels from it, unless that would take the scenery backwards or past the level's edge.
Fixed in_step(Fixed shown, Fixed glide, Fixed glided, Fixed followed, Fixed least, Fixed most) {
    const Fixed wanted = std::clamp(followed - (followed - glide + 0.5).floor(), least, most);
    return glided > 0 ? std::max(wanted, shown) : glided < 0 ? std::min(wanted, shown) : shown;
}

}  // namespace

std::optional<Slot> followed(const Simulation& sim) {
    // It stays on a corpse only if nobody is left alive to follow.
    const auto rank = [&](Slot slot) { return std::pair(sim.is_dead(slot), sim.seniority(slot)); };
    std::optional<Slot> oldest;
    for (const KindId kind : sim.game->groups[sim.game->camera.follows]) {
        for (const Slot slot : sim.all(kind)) {
            if (!oldest || rank(slot) < rank(*oldest)) oldest = slot;
        }
    }
    return oldest;
}

void snap_camera(Simulation& sim) {
    const std::optional<Slot> slot = followed(sim);
    Globals& g = sim.globals;
    g.lead = {};
    g.first_person_camera = {};
    if (slot && sim.game->view == View::first_person) snap_first_person_camera(sim, *slot);
    if (slot) explore(sim, *slot);
    g.previous_camera = g.camera = g.glide =
        corner_for(sim, slot ? shown_place(sim, *slot) + sim.game->camera.offset : sim.level().projection().shown({}));
}

void hold_camera(Simulation& sim) {
    Globals& g = sim.globals;
    g.previous_camera = g.camera;
    g.first_person_camera.previous_at = g.first_person_camera.at;
    g.first_person_camera.previous_facing = g.first_person_camera.facing;
}

void move_camera(Simulation& sim) {
    Globals& g = sim.globals;
    hold_camera(sim);
    const std::optional<Slot> slot = followed(sim);
    if (!slot) return;
    if (sim.game->view == View::first_person) move_first_person_camera(sim, *slot);
    explore(sim, *slot);
    const CameraRules& rules = sim.game->camera;
    look_ahead(sim, *slot);
    const Vec2 place = shown_place(sim, *slot), centre = place + rules.offset + g.lead;
    const Vec2 low = corner_for(sim, centre - rules.slack), high = corner_for(sim, centre + rules.slack);
    const auto share = [&](Fixed of) {
        return Fixed::from_raw(std::int64_t{of.raw} * one_tick.raw / (rules.lag + one_tick).raw);
    };
    const Vec2 glided{share(std::clamp(g.glide.x, low.x, high.x) - g.glide.x),
                      share(std::clamp(g.glide.y, low.y, high.y) - g.glide.y)};
    g.glide = g.glide + glided;
    constexpr Vec2 far{2 * limits::level_side - 1, 2 * limits::level_side - 1};
    const Vec2 least = corner_for(sim, Vec2{} - far), most = corner_for(sim, far);
    g.camera = {in_step(g.camera.x, g.glide.x, glided.x, place.x, least.x, most.x),
                in_step(g.camera.y, g.glide.y, glided.y, place.y, least.y, most.y)};
}

Vec2 place_on_screen(const Simulation& sim, Point pixel) {
    if (sim.game->view == View::first_person) return sim.globals.first_person_camera.at;
    const auto along = [](Fixed camera, int offset) {
        return Fixed((camera + 0.5).floor()) + std::clamp(offset, -limits::level_side, limits::level_side);
    };
    return sim.level().projection().on_ground(
        {along(sim.globals.camera.x, pixel.x), along(sim.globals.camera.y, pixel.y)});
}

}  // namespace bestiary::sim
