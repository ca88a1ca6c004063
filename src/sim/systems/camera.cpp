#include "sim/systems/camera.h"

#include <algorithm>

#include "core/limits.h"
#include "sim/bodies/body_kind.h"
#include "sim/camera/framing.h"
#include "sim/collision/geometry.h"
#include "sim/state/keys.h"
#include "sim/systems/exploration.h"
#include "sim/systems/first_person.h"

namespace bestiary::sim {
namespace {

// A range of values for Camera::corner.
struct CornerRange {
    Vec2 low;
    Vec2 high;

    Vec2 nearest(Vec2 corner) const {
        return {std::clamp(corner.x, low.x, high.x), std::clamp(corner.y, low.y, high.y)};
    }
};

// Half a screen is a whole number of pixels, so that the subject stays on one pixel when both positions are rounded.
Vec2 half_screen(const Simulation& sim) { return {sim.game->size.width / 2, sim.game->size.height / 2}; }

// The first-person view has a zoom too, but its 2D camera serves only the debug overlay, which does not zoom.
Number flat_zoom(const Simulation& sim, const Camera& camera) {
    return sim.game->view == View::first_person ? 1 : camera.zoom;
}

enum class Showing : std::uint8_t { only, all };

// Returns the corners from which the camera shows only what is in a box, or all of it. Along an axis on which that is
// impossible, the box is centred.
CornerRange corners_showing(const Simulation& sim, const Camera& camera, Showing showing, const Box& box) {
    const Number zoom = flat_zoom(sim, camera);
    const auto along = [&](Fixed from, Fixed to, int screen) {
        const int half = screen / 2;
        const Fixed first = from + unzoomed(half, zoom) - half, last = to - unzoomed(screen - half, zoom) - half;
        if (showing == Showing::only ? first <= last : last <= first)
            return std::pair(std::min(first, last), std::max(first, last));
        const Fixed gap = (last - first) / 2, middle = first + (zoom == 1 ? Fixed(gap.raw / Fixed::one) : gap);
        return std::pair(middle, middle);
    };
    const auto [left, right] = along(box.x, box.right(), sim.game->size.width);
    const auto [top, bottom] = along(box.y, box.bottom(), sim.game->size.height);
    return {{left, top}, {right, bottom}};
}

CornerRange level_corners(const Simulation& sim, const Camera& camera) {
    return corners_showing(sim, camera, Showing::only, level_area(sim));
}

// Moves a corner as little as it takes to show the whole group. If the group is too large, the leader stays in view.
Vec2 showing_group(const Simulation& sim, const Camera& camera, const Framing& framing, Vec2 corner) {
    if (!framing.group) return corner;
    corner = corners_showing(sim, camera, Showing::all, framing.bounds).nearest(corner);
    return corners_showing(sim, camera, Showing::all, figure_of(sim, framing.leader)).nearest(corner);
}

// Returns the corners that the level's edges and the zone allow.
CornerRange allowed_corners(const Simulation& sim, const Camera& camera, const Framing& framing) {
    const CornerRange level = level_corners(sim, camera);
    if (!framing.zone) return level;
    CornerRange zone = corners_showing(sim, camera, Showing::only, framing.area);
    if (sim.kind_of(*framing.zone).zone->locks) {
        // In a zone that is larger than the picture, the lock gives way to a group. A leash that held the players in
        // the locked picture instead would never let them reach the zone's exits.
        Framing spaced = framing;
        spaced.bounds = grown(framing.bounds, Fixed(sim.game->tile_size) / 2);
        zone.low = zone.high =
            zone.nearest(showing_group(sim, camera, spaced, zone.low + (zone.high - zone.low) * 0.5));
    }
    return {level.nearest(zone.low), level.nearest(zone.high)};
}

Vec2 drawn_position(const Simulation& sim, Slot slot) {
    return sim.level().projection().shown(sim.creatures.position[slot]);
}

// Moves the camera's look-ahead towards the direction of travel. It holds while the creature stands, so that turning on
// the spot does not swing the picture.
void look_ahead(const Simulation& sim, Camera& camera, Slot slot, Fixed far) {
    constexpr int ticks_to_settle = 40;
    if (far == 0) {
        camera.lead = {};
        return;
    }
    Vec2 direction = sim.level().projection().vector_shown(sim.creatures.velocity[slot]);
    if (operations_of(sim, slot).walks_only_sideways) direction.y = 0;
    if (direction == Vec2{}) return;
    Vec2& lead = camera.lead;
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

// Returns the corner that puts the subject in its place on the screen, before any limit.
Vec2 corner_on_subject(const Simulation& sim, const Camera& camera, const Framing& framing, const CameraRules& rules) {
    const Vec2 centre = framing.group ? framing.bounds.centre() : drawn_position(sim, framing.leader) + camera.lead;
    return centre + rules.offset - half_screen(sim);
}

// Returns the next speed on the smoothest path that covers `distance` in `ticks` and then stops. It starts from the
// present speed, so a goal that changes on the way causes no jerk.
std::int64_t eased_speed(std::int64_t speed, std::int64_t distance, std::int64_t ticks) {
    if (ticks <= 1) return distance;
    return speed * ticks / (ticks + 1) + (6 * distance - 3 * speed * ticks) / ((ticks + 1) * (ticks + 2));
}

// Easing takes as long in slow motion as at full speed.
std::int32_t ticks_to_ease(const Simulation& sim, const CameraRules& rules) {
    const Time length = Time::seconds(rules.ease.in_seconds() * sim.globals.slow_motion.speed);
    return std::max((length.raw + one_tick.raw / 2) / one_tick.raw, 1);
}

// What changes smoothly is the width of the view, 1 / zoom, so that a pan and a zoom together go in a straight line.
void ease_zoom(Camera& camera, Number wanted, std::int32_t ticks) {
    if (std::exchange(camera.wanted_zoom, wanted) != wanted || (camera.zoom_ticks == 0 && camera.zoom != wanted))
        camera.zoom_ticks = ticks;
    if (camera.zoom_ticks == 0) return;
    const Number width = 1 / camera.zoom;
    camera.zoom_speed.raw = eased_speed(camera.zoom_speed.raw, (1 / wanted - width).raw, camera.zoom_ticks--);
    camera.zoom = 1 / std::clamp<Number>(width + camera.zoom_speed, 0.0625, 4);
    if (camera.zoom_ticks > 0) return;
    camera.zoom = wanted;
    camera.zoom_speed = 0;
}

void ease_position(Camera& camera) {
    if (camera.ease_ticks == 0) return;
    const auto along = [&](Fixed speed, Fixed offset) {
        return Fixed::from_raw(eased_speed(speed.raw, -std::int64_t{offset.raw}, camera.ease_ticks));
    };
    camera.ease_speed = {along(camera.ease_speed.x, camera.ease_offset.x),
                         along(camera.ease_speed.y, camera.ease_offset.y)};
    camera.ease_offset += camera.ease_speed;
    --camera.ease_ticks;
}

// Records the subject and the zone, and returns whether the camera should ease because one of them is new.
bool takes_new_subject(const Simulation& sim, Camera& camera, const Framing& framing, const CameraRules& rules) {
    const std::uint32_t zone = framing.zone ? sim.creatures.serial[*framing.zone] : 0;
    const std::uint32_t before = std::exchange(camera.subject, framing.subject);
    const bool eases = before != 0 && (sim.game->eases_to_subject || rules.frames_group);
    return std::exchange(camera.zone, zone) != zone || (eases && before != framing.subject);
}

// Sets the corner from the smoothed position, which has just moved by `glided`. `wanted` is from `corner_on_subject`.
void place_corner(const Simulation& sim, Camera& camera, const Framing& framing, const CornerRange& allowed,
                  Vec2 wanted, Vec2 glided) {
    const Vec2 subject = drawn_position(sim, framing.leader);
    const bool is_zoomed = flat_zoom(sim, camera) != 1;
    const bool is_easing = camera.ease_ticks > 0;
    ease_position(camera);
    const auto along = [&](Fixed Vec2::* axis, int& is_on_subject) {
        const Fixed low = allowed.low.*axis, high = allowed.high.*axis, glide = camera.glide.*axis;
        // An edge moves by fractions of a pixel as the zoom changes, so a zoomed camera that is held by one is exact.
        const bool is_free = std::min(glide, wanted.*axis) > low + 1 && std::max(glide, wanted.*axis) < high - 1;
        is_on_subject = !framing.group && (is_free || !is_zoomed) ? 1 : 0;
        const Fixed offset = camera.ease_offset.*axis;
        if (is_on_subject == 0) return glide + offset;
        if (is_easing) return snap_to_subject(low, glide, 1, subject.*axis, low, high) + (offset + 0.5).floor();
        return std::clamp(snap_to_subject(camera.corner.*axis, glide, glided.*axis, subject.*axis, low, high), low,
                          high);
    };
    camera.corner = level_corners(sim, camera)
                        .nearest({along(&Vec2::x, camera.is_on_subject.x), along(&Vec2::y, camera.is_on_subject.y)});
}

// `speed` is how far the camera moved in the tick before this one.
void follow_subject(const Simulation& sim, Camera& camera, const Framing& framing, const CameraRules& rules,
                    Vec2 speed) {
    const bool is_new = takes_new_subject(sim, camera, framing, rules);
    look_ahead(sim, camera, framing.leader, framing.group ? 0 : rules.look_ahead);
    const Vec2 wanted = corner_on_subject(sim, camera, framing, rules);
    const Vec2 last_move = sim.level().projection().vector_shown(sim.last_move_of(framing.leader));
    // The offset is measured before the zoom changes, because a zone's limits move with the zoom.
    if (is_new) {
        const CornerRange allowed = allowed_corners(sim, camera, framing);
        const auto held = [&](Vec2 corner) { return allowed.nearest(showing_group(sim, camera, framing, corner)); };
        constexpr CornerRange walking{{-8, -8}, {8, 8}};  // A faster move was a cut, which has no momentum.
        camera.glide = held(wanted - last_move);
        camera.ease_offset = camera.corner - camera.glide;
        camera.ease_speed = (walking.nearest(speed) == speed ? speed : Vec2{}) -
                            (rules.lag == Time{} ? held(wanted) - camera.glide : Vec2{});
        camera.ease_ticks = ticks_to_ease(sim, rules);
    }
    ease_zoom(camera, zoom_to_fit(sim, framing, rules.margin), ticks_to_ease(sim, rules));
    // Players can part faster than the zoom eases.
    if (framing.group && camera.ease_ticks == 0) {
        const Number tightest = zoom_to_fit(sim, framing, 0);
        if (tightest < framing.zoom) camera.zoom = std::min(camera.zoom, tightest);
    }

    const CornerRange allowed = allowed_corners(sim, camera, framing);
    const CornerRange dead_zone{allowed.nearest(wanted - rules.slack), allowed.nearest(wanted + rules.slack)};
    const auto share = [&](Fixed of) {
        return Fixed::from_raw(std::int64_t{of.raw} * one_tick.raw / (rules.lag + one_tick).raw);
    };
    const Vec2 before = camera.glide, gap = dead_zone.nearest(before) - before;
    camera.glide = allowed.nearest(showing_group(sim, camera, framing, before + Vec2{share(gap.x), share(gap.y)}));
    place_corner(sim, camera, framing, allowed, wanted, camera.glide - before);
}

// Returns the corner as it is drawn.
Vec2 drawn_corner(const Camera& camera) {
    const auto along = [&](Fixed at, int is_on_subject) {
        return is_on_subject != 0 || camera.zoom == 1 ? Fixed((at + 0.5).floor()) : at;
    };
    return {along(camera.corner.x, camera.is_on_subject.x), along(camera.corner.y, camera.is_on_subject.y)};
}

}  // namespace

void snap_camera(Simulation& sim) {
    const CameraRules rules = camera_rules_of(sim);
    const std::optional<Framing> framing = framing_of(sim, rules);
    Camera& camera = sim.globals.camera = {};
    camera.zoom = camera.previous_zoom = camera.wanted_zoom =
        framing ? zoom_to_fit(sim, *framing, rules.margin) : rules.zoom;
    if (!framing) {
        camera.previous_corner = camera.corner = camera.glide =
            level_corners(sim, camera).nearest(sim.level().projection().shown({}) - half_screen(sim));
        return;
    }
    if (sim.game->view == View::first_person) snap_first_person_camera(sim, framing->leader);
    explore(sim, framing->leader);
    takes_new_subject(sim, camera, *framing, rules);
    const CornerRange allowed = allowed_corners(sim, camera, *framing);
    const Vec2 wanted = corner_on_subject(sim, camera, *framing, rules);
    camera.corner = camera.glide = allowed.nearest(showing_group(sim, camera, *framing, wanted));
    place_corner(sim, camera, *framing, allowed, wanted, {});
    camera.previous_corner = camera.corner;
}

void hold_camera(Simulation& sim) {
    Camera& camera = sim.globals.camera;
    camera.previous_corner = camera.corner;
    camera.previous_zoom = camera.zoom;
    FirstPersonCamera& eye = camera.first_person;
    eye.previous_at = eye.at;
    eye.previous_facing = eye.facing;
    eye.previous_pitch = eye.pitch;
}

void move_camera(Simulation& sim) {
    Camera& camera = sim.globals.camera;
    const Vec2 speed = camera.corner - camera.previous_corner;
    hold_camera(sim);
    const CameraRules rules = camera_rules_of(sim);
    const std::optional<Framing> framing = framing_of(sim, rules);
    if (!framing) {
        ease_zoom(camera, rules.zoom, ticks_to_ease(sim, rules));
        if (camera.zoom == camera.previous_zoom) return;
        camera.is_on_subject = {};
        camera.corner = camera.glide = level_corners(sim, camera).nearest(camera.corner);
        return;
    }
    if (sim.game->view == View::first_person) move_first_person_camera(sim, framing->leader);
    if (framing->group) {
        each_framed(sim, *framing->group, [&](Slot slot) { explore(sim, slot); });
    } else {
        explore(sim, framing->leader);
    }
    follow_subject(sim, camera, *framing, rules, speed);
}

Box visible_area(const Simulation& sim) {
    const Camera& camera = sim.globals.camera;
    const Number zoom = flat_zoom(sim, camera);
    const auto [width, height] = sim.game->size;
    const Vec2 centre = camera.corner + half_screen(sim);
    return {centre.x - unzoomed(width / 2, zoom), centre.y - unzoomed(height / 2, zoom), unzoomed(width, zoom),
            unzoomed(height, zoom)};
}

Vec2 point_under_pixel(const Simulation& sim, Point pixel) {
    if (sim.game->view == View::first_person) return sim.globals.camera.first_person.at;
    const Camera& camera = sim.globals.camera;
    const auto from_centre = [&](int at, int screen) {
        return unzoomed(std::clamp(at, -limits::level_side, limits::level_side) - screen / 2, camera.zoom);
    };
    return sim.level().projection().on_ground(
        drawn_corner(camera) + half_screen(sim) +
        Vec2{from_centre(pixel.x, sim.game->size.width), from_centre(pixel.y, sim.game->size.height)});
}

Point pixel_over_point(const Simulation& sim, Vec2 point) {
    const Camera& camera = sim.globals.camera;
    const Vec2 from_centre = sim.level().projection().shown(point) - camera.corner - half_screen(sim);
    const Vec2 pixel = from_centre * flat_zoom(sim, camera).to_fixed() + half_screen(sim);
    return {pixel.x.floor(), pixel.y.floor()};
}

}  // namespace bestiary::sim
