#include "sim/systems/camera.h"

#include <algorithm>

#include "core/limits.h"
#include "sim/bodies/body_kind.h"
#include "sim/state/keys.h"
#include "sim/systems/exploration.h"
#include "sim/systems/first_person.h"

namespace bestiary::sim {
namespace {

// Returns the camera's left or top edge. Half a screen is a whole number of pixels, so that the subject stays on one
// pixel when both positions are rounded.
Fixed corner_for(Fixed centre, int screen, int level) {
    if (level <= screen) return (level - screen) / 2;
    return std::clamp<Fixed>(centre - screen / 2, 0, level - screen);
}

// Returns the camera's top left corner. `centre` is in the level as it is drawn, which differs in the isometric view.
Vec2 corner_for(const Simulation& sim, Vec2 centre) {
    const Projection projection = sim.level().projection();
    const Size screen = sim.game->size, picture = projection.picture();
    // In the isometric view, the camera may go above the map's top, because tall tiles there rise out of it.
    const int rise =
        projection.is_isometric() ? std::max(sim.game->tile_size, -sim.level_rules().tile_art_reach.y.floor()) : 0;
    return {corner_for(centre.x, screen.width, picture.width),
            corner_for(centre.y + rise, screen.height, picture.height + rise) - rise};
}

Vec2 drawn_position(const Simulation& sim, Slot slot) {
    return sim.level().projection().shown(sim.creatures.position[slot]);
}

// Moves the camera's look-ahead towards the direction of travel. It holds while the creature stands, so that turning on
// the spot does not swing the picture.
void look_ahead(Simulation& sim, Slot slot, Fixed far) {
    constexpr int ticks_to_settle = 40;
    if (far == 0) {
        sim.globals.lead = {};
        return;
    }
    Vec2 direction = sim.level().projection().vector_shown(sim.creatures.velocity[slot]);
    if (operations_of(sim, slot).walks_only_sideways) direction.y = 0;
    if (direction == Vec2{}) return;
    Vec2& lead = sim.globals.lead;
    const Vec2 gap = with_length(direction, far) - lead;
    lead = lead + (length(gap) <= far / ticks_to_settle ? gap : with_length(gap, far / ticks_to_settle));
}

// A creature and a camera that trails it would jitter by a pixel against each other if they were rounded separately. So
// the camera keeps a whole number of pixels from the creature, unless that would move the scenery backwards or past the
// level's edge. The arguments are along one axis: the camera's position now, its smoothed position, how far that has
// just moved, the creature's position, and the camera's limits.
Fixed snap_to_subject(Fixed shown, Fixed glide, Fixed glided, Fixed followed, Fixed min_corner, Fixed max_corner) {
    const Fixed wanted = std::clamp(followed - (followed - glide + 0.5).floor(), min_corner, max_corner);
    return glided > 0 ? std::max(wanted, shown) : glided < 0 ? std::min(wanted, shown) : shown;
}

// Returns the group's oldest living member, or its oldest dead one if none is alive.
std::optional<Slot> oldest_of(const Simulation& sim, GroupId group) {
    const auto rank = [&](Slot slot) { return std::pair(sim.is_dead(slot), sim.seniority(slot)); };
    std::optional<Slot> best;
    for (const KindId kind : sim.game->groups[group]) {
        for (const Slot slot : sim.all(kind)) {
            if (!best || rank(slot) < rank(*best)) best = slot;
        }
    }
    return best;
}

}  // namespace

std::optional<Slot> followed(const Simulation& sim) {
    const Game& game = *sim.game;
    if (!game.kind(director_kind).is_constant(VariableId::camera_follow)) {
        const CreatureId chosen = to_creature(sim.read(game_slot, VariableId::camera_follow));
        if (sim.creatures.alive(chosen) && !is_director(chosen.slot)) return chosen.slot;
        const std::optional<GroupId> group = game.named(sim.read(game_slot, VariableId::camera_group)).group;
        if (const std::optional<Slot> member = group ? oldest_of(sim, *group) : std::nullopt) return member;
    }
    return oldest_of(sim, game.followed_group);
}

CreatureId followed_id(const Simulation& sim) {
    const std::optional<Slot> slot = followed(sim);
    return slot ? sim.creatures.id(*slot) : CreatureId{};
}

void snap_camera(Simulation& sim) {
    const std::optional<Slot> slot = followed(sim);
    Globals& g = sim.globals;
    g.lead = {};
    g.first_person_camera = {};
    if (slot && sim.game->view == View::first_person) snap_first_person_camera(sim, *slot);
    if (slot) explore(sim, *slot);
    g.previous_camera = g.camera = g.glide = corner_for(
        sim, slot ? drawn_position(sim, *slot) + camera_rules_of(sim).offset : sim.level().projection().shown({}));
}

void hold_camera(Simulation& sim) {
    Globals& g = sim.globals;
    g.previous_camera = g.camera;
    g.first_person_camera.previous_at = g.first_person_camera.at;
    g.first_person_camera.previous_facing = g.first_person_camera.facing;
    g.first_person_camera.previous_pitch = g.first_person_camera.pitch;
}

void move_camera(Simulation& sim) {
    Globals& g = sim.globals;
    hold_camera(sim);
    const std::optional<Slot> slot = followed(sim);
    if (!slot) return;
    if (sim.game->view == View::first_person) move_first_person_camera(sim, *slot);
    explore(sim, *slot);
    const CameraRules rules = camera_rules_of(sim);
    look_ahead(sim, *slot, rules.look_ahead);
    const Vec2 subject = drawn_position(sim, *slot), centre = subject + rules.offset + g.lead;
    const Vec2 low = corner_for(sim, centre - rules.slack), high = corner_for(sim, centre + rules.slack);
    const auto share = [&](Fixed of) {
        return Fixed::from_raw(std::int64_t{of.raw} * one_tick.raw / (rules.lag + one_tick).raw);
    };
    const Vec2 glided{share(std::clamp(g.glide.x, low.x, high.x) - g.glide.x),
                      share(std::clamp(g.glide.y, low.y, high.y) - g.glide.y)};
    g.glide = g.glide + glided;
    constexpr Vec2 far{2 * limits::level_side - 1, 2 * limits::level_side - 1};
    const Vec2 min_corner = corner_for(sim, Vec2{} - far), max_corner = corner_for(sim, far);
    g.camera = {snap_to_subject(g.camera.x, g.glide.x, glided.x, subject.x, min_corner.x, max_corner.x),
                snap_to_subject(g.camera.y, g.glide.y, glided.y, subject.y, min_corner.y, max_corner.y)};
}

Vec2 point_under_pixel(const Simulation& sim, Point pixel) {
    if (sim.game->view == View::first_person) return sim.globals.first_person_camera.at;
    const auto along = [](Fixed camera, int offset) {
        return Fixed((camera + 0.5).floor()) + std::clamp(offset, -limits::level_side, limits::level_side);
    };
    return sim.level().projection().on_ground(
        {along(sim.globals.camera.x, pixel.x), along(sim.globals.camera.y, pixel.y)});
}

}  // namespace bestiary::sim
