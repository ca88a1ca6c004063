// Implements Canvas, and `build_draw_list`, which runs the drawing passes in order.
#include "draw/canvas.h"

#include <algorithm>
#include <cmath>

#include "draw/cursor/cursor.h"
#include "draw/effects/fading.h"
#include "draw/lighting/lighting.h"
#include "sim/bodies/platformer/params.h"
#include "sim/camera/transitions.h"
#include "sim/systems/playback.h"

namespace bestiary::draw {
namespace {

// A body rests on a slope by its uphill corner, which leaves the feet in the air. This lowers them onto the slope.
Vec2 feet_on_slope(const Simulation& sim, Slot slot, Vec2 at) {
    const Box body = sim.kind_of(slot).physics.box.moved(at);
    const CollisionMap ground(sim);
    if (sim.kind_of(slot).appearance.sprite == nullptr || !ground.floor_below(body, 0)) return at;
    const Fixed steepest = std::max<Fixed>(sim.kind_of(slot).physics.platformer.max_rise, 1);
    const std::optional<Support> floor =
        ground.floor_below({at.x, body.y, epsilon, body.height}, body.width / 2 * steepest);
    return floor ? at + Vec2{0, floor->gap} : at;
}

}  // namespace

const Frame& first_clip_frame(const Sprite& sprite, std::int64_t elapsed) {
    const Clip& clip = sprite.clips.front();
    return clip.directions.front().frames[frame_after(clip, clip.directions.front(), elapsed)];
}

// The direction turns by nearly half a circle every second tick, so that the camera swings from side to side.
Vec2 shake_offset(const Simulation& sim) {
    constexpr unsigned step = 27'000;
    const Fixed pixels = sim.globals.shake.now() * keys_of(sim, game_slot).whole(VariableId::camera_shake) / 100;
    return unit_vector({static_cast<std::uint16_t>(sim.globals.tick / 2 * step)}) * pixels;
}

// At a speed such as 0.4, the world's next tick falls due between two real ticks. Drawing then runs on past 1, because
// stopping there would make the motion stutter.
Fixed progress_at(const Simulation& sim, float between) {
    if (is_held_by_transition(sim) && sim.globals.transition.age > Time{}) return 1;
    const SlowMotion& slow = sim.globals.slow_motion;
    const double passed = between > 0 ? std::min(between, 1.0F) : 0;
    return Fixed::from_raw(std::lround((slow.phase.to_double() + passed * slow.speed.to_double()) * Fixed::one));
}

Canvas::Canvas(const Simulation& sim, const Camera& camera, const DrawOptions& options, DrawList& list)
    : sim_(sim),
      camera_(camera),
      list_(list),
      progress_(progress_at(sim, options.between).raw),
      projection_(sim.level().projection()) {
    const Size screen = sim.game->size;
    list.size = options.size.value_or(screen);
    list.background = sim.level_rules().background;
    list.quads.clear();
    list.scene.cells.clear();
    list.scene.billboards.clear();
    list.lighting.ambient = white;
    list.lighting.lights.clear();
    list.lighting.edges.clear();
    list.zoom = {};
    list.grading = {};
    const Point corner = interpolate(camera.previous_corner + shake_offset(sim), camera.corner + shake_offset(sim));
    corner_ = {corner.x - (list.size.width - screen.width) / 2, corner.y - (list.size.height - screen.height) / 2};
    size_ = list.size;
    if (camera.zoom != 1 || camera.previous_zoom != 1) set_up_zoom(camera);
}

// The picture is centred on the camera, to a whole pixel, because parallax is measured from its centre.
void Canvas::set_up_zoom(const Camera& camera) {
    const bool is_steady = camera.zoom == camera.previous_zoom;
    const auto mix = [&](double before, double now) { return before + (now - before) * progress(); };
    const double zoom =
        is_steady ? camera.zoom.to_double()
                  : 1 / std::clamp(mix(1 / camera.previous_zoom.to_double(), 1 / camera.zoom.to_double()), 0.0625, 4.0);
    zoom_ = static_cast<float>(zoom);
    if (sim_.game->view == View::first_person) return;
    const Point whole = interpolate(camera.previous_corner, camera.corner);
    const Vec2 shake = shake_offset(sim_);
    const auto along = [&](Fixed Vec2::* axis, int Point::* part, int Size::* side, float& fraction) {
        const int screen = sim_.game->size.*side, length = list_.size.*side, half = screen / 2;
        const int pivot = half + (length - screen) / 2;
        const bool is_on_subject = camera.is_on_subject.*part != 0;
        const double corner = is_on_subject
                                  ? whole.*part
                                  : mix((camera.previous_corner.*axis).to_double(), (camera.corner.*axis).to_double());
        // This is the screen's left or top edge, in pixels of the screen. Rounding it keeps the scenery from
        // shimmering.
        double edge = (corner + half) * zoom - pivot + rounded(shake.*axis);
        if (is_steady && !is_on_subject) edge = std::round(edge);
        // The size changes in steps, so that a renderer need not resize its picture in every frame of a zoom.
        const int reach = (static_cast<int>(std::max(pivot, length - pivot) / zoom) + 2) / 8 * 8 + 8;
        corner_.*part = static_cast<int>(std::lround((edge + pivot) / zoom)) - reach;
        size_.*side = 2 * reach;
        fraction = static_cast<float>(edge / zoom - corner_.*part);
    };
    along(&Vec2::x, &Point::x, &Size::width, list_.zoom.corner.x);
    along(&Vec2::y, &Point::y, &Size::height, list_.zoom.corner.y);
    list_.zoom.size = size_;
    list_.zoom.factor = zoom_;
    list_.zoom.smooth = sim_.game->smooth;
}

Point Canvas::to_interface(Point at) const {
    const auto along = [&](int offset, float corner) {
        return static_cast<int>(std::lround((static_cast<float>(offset) - corner) * list_.zoom.factor));
    };
    return {along(at.x - corner_.x, list_.zoom.corner.x), along(at.y - corner_.y, list_.zoom.corner.y)};
}

// This uses integers, so that the camera and the creature that it follows are rounded identically.
Point Canvas::interpolate(Vec2 before, Vec2 now) const {
    const auto along = [&](Fixed from, Fixed to) {
        const std::int64_t moved = (std::int64_t{to.raw} - from.raw) * progress_ >> Fixed::fraction_bits;
        return rounded(Fixed::from_raw(from.raw + moved));
    };
    return {along(before.x, now.x), along(before.y, now.y)};
}

Rect Canvas::visible_tiles(int margin) const {
    const Box area{corner_.x - margin, corner_.y - margin, size_.width + 2 * margin, size_.height + 2 * margin};
    const Rect tiles = cells_under(projection_, area, {sim_.game->tile_size, sim_.game->tile_size});
    const int left = std::max(tiles.x, 0), top = std::max(tiles.y, 0);
    return {left, top, std::min(tiles.x + tiles.width, sim_.level().size_in_tiles.width) - left,
            std::min(tiles.y + tiles.height, sim_.level().size_in_tiles.height) - top};
}

Point Canvas::place_of(Slot slot) const {
    const Creatures& c = sim_.creatures;
    if (!sim_.platformer_states.empty() && sim_.kind_of(slot).is_platformer())
        return interpolate(feet_on_slope(sim_, slot, c.previous_position[slot]),
                           feet_on_slope(sim_, slot, c.position[slot]));
    return interpolate(projection_.shown(c.previous_position[slot]), projection_.shown(c.position[slot]));
}

Vec2 Canvas::draw_offset_of(Slot slot) const {
    const Point at = place_of(slot);
    return Vec2{at.x, at.y} - projection_.shown(sim_.creatures.position[slot]);
}

bool Canvas::overlaps_screen(float left, float top, float width, float height) const {
    return left < static_cast<float>(size_.width) && top < static_cast<float>(size_.height) && left + width > 0 &&
           top + height > 0;
}

void Canvas::picture(const Cutout& cutout, Point at, Quad look) {
    look.picture = cutout.picture;
    look.at = to_floats(at.x - corner_.x, at.y - corner_.y);
    look.pivot = to_floats(-cutout.offset.x, -cutout.offset.y);
    add_picture(look);
}

void Canvas::stretched(const Cutout& cutout, Size size, Vec2 at, Box box, Quad look) {
    if (look.rotation == 0 && box.width == size.width && box.height == size.height)
        return picture(cutout, {rounded(at.x + box.x), rounded(at.y + box.y)}, look);
    if (box.width <= 0 || box.height <= 0) return;
    const double across = box.width.to_double() / size.width, down = box.height.to_double() / size.height;
    look.picture = cutout.picture;
    look.at = {static_cast<float>(at.x.to_double() - corner_.x), static_cast<float>(at.y.to_double() - corner_.y)};
    look.pivot = {static_cast<float>(-box.x.to_double() / across - cutout.offset.x),
                  static_cast<float>(-box.y.to_double() / down - cutout.offset.y)};
    look.scale = {static_cast<float>(across), static_cast<float>(down)};
    look.smooth = sim_.game->smooth;
    add_picture(look);
}

void Canvas::add_picture(const Quad& look) {
    if (look.picture == PictureId::none) return;
    const Rect& rect = sim_.game->package.atlas->region(look.picture).rect;
    const auto width = static_cast<float>(rect.width), height = static_cast<float>(rect.height);
    const float left = look.at.x - (look.flip_x ? width - look.pivot.x : look.pivot.x) * look.scale.x;
    // A rotated picture is culled by generous bounds, which hold it at any angle.
    const float margin = look.rotation == 0 ? 0
                                            : (std::hypot(look.pivot.x, look.pivot.y) + width + height) *
                                                  std::max(look.scale.x, look.scale.y);
    if (overlaps_screen(left - margin, look.at.y - look.pivot.y * look.scale.y - margin,
                        width * look.scale.x + 2 * margin, height * look.scale.y + 2 * margin)) {
        list_.quads.push_back(look);
    }
}

void Canvas::fill(Rect box, Quad look) {
    look.at = to_floats(box.x - corner_.x, box.y - corner_.y);
    look.scale = to_floats(box.width, box.height);
    if (overlaps_screen(look.at.x, look.at.y, look.scale.x, look.scale.y)) list_.quads.push_back(look);
}

void Canvas::fill(const OrientedBox& box, Quad look) {
    look.at = {to_float(box.centre.x - corner_.x), to_float(box.centre.y - corner_.y)};
    look.pivot = {0.5F, 0.5F};
    look.scale = {2 * to_float(box.half.x), 2 * to_float(box.half.y)};
    look.rotation = static_cast<float>(angle_of(box.axis).in_degrees());
    const float margin = look.scale.x + look.scale.y;
    if (overlaps_screen(look.at.x - margin, look.at.y - margin, 2 * margin, 2 * margin)) list_.quads.push_back(look);
}

void Canvas::line(FloatPair from, FloatPair to, Quad look) {
    const float across = to.x - from.x, down = to.y - from.y, length = std::hypot(across, down);
    look.at = {from.x - static_cast<float>(corner_.x), from.y - static_cast<float>(corner_.y)};
    look.scale = {length, 1};
    look.rotation = std::atan2(down, across) * 57.29578F;
    if (overlaps_screen(look.at.x - length, look.at.y - length, 2 * length, 2 * length)) list_.quads.push_back(look);
}

void draw_level(const Simulation& sim, bool with_overlay, Canvas& canvas) {
    draw_map_layers(sim, canvas);
    draw_backdrop_and_tiles(sim, canvas);
    draw_vision_cones(sim, canvas);
    draw_creatures(sim, canvas);
    draw_particles(sim, canvas);
    draw_stick_cursors(sim, canvas);
    if (with_overlay) draw_overlay(sim, canvas);
}

void draw_view(const Simulation& sim, const DrawOptions& options, Canvas& canvas, DrawList& list) {
    const bool is_first_person = sim.game->view == View::first_person;
    if (is_first_person && !options.overlay) {
        draw_first_person(sim, canvas, list);
        draw_fading_in_scene(sim, canvas, options.devices, list);
    } else {
        draw_level(sim, options.overlay, canvas);
        draw_floating_texts(sim, canvas, options.devices, list);
    }
    // The overlay shows a first-person game from above, as a map.
    if (!options.lit || (is_first_person && options.overlay)) return;
    draw_lights(sim, canvas, list);
    draw_screen_effects(sim, canvas, list);
}

void draw_world(const Simulation& sim, const Camera& camera, const DrawOptions& options, const SpeechVisitor& speak,
                DrawList& list) {
    Canvas canvas(sim, camera, options, list);
    draw_view(sim, options, canvas, list);
    (sim.game->view == View::first_person && !options.overlay ? find_subtitle : find_speech)(sim, canvas, speak);
}

}  // namespace bestiary::draw

namespace bestiary {

using namespace draw;

void build_draw_list(const World& world, const DrawOptions& options, DrawList& list) {
    const Simulation& sim = simulation_of(world);
    const auto speak = [&](Slot speaker, Point anchor) { draw_bubble(sim, speaker, anchor, options.devices, list); };
    draw_world(sim, sim.globals.camera, options, std::cref(speak), list);
    draw_interface(sim, options, list);
    find_host_notices(sim, options.devices, list.size, std::cref(speak));
    draw_mouse_cursor(sim, options.devices, list);
    list.sort();
}

}  // namespace bestiary
