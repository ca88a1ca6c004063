// Implements Canvas, and `build_draw_list`, which runs the drawing passes in order.
#include "draw/canvas.h"

#include <algorithm>
#include <cmath>

#include "draw/cursor/cursor.h"
#include "draw/effects/fading.h"
#include "draw/lighting/lighting.h"
#include "sim/bodies/platformer/params.h"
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

Canvas::Canvas(const Simulation& sim, const DrawOptions& options, DrawList& list)
    : sim_(sim),
      list_(list),
      progress_(options.between > 0 ? std::lround(std::min(options.between, 1.0F) * Fixed::one) : 0),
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
    const Point camera =
        interpolate(sim.globals.previous_camera + shake_offset(sim), sim.globals.camera + shake_offset(sim));
    corner_ = {camera.x - (list.size.width - screen.width) / 2, camera.y - (list.size.height - screen.height) / 2};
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
    const Box area{corner_.x - margin, corner_.y - margin, list_.size.width + 2 * margin,
                   list_.size.height + 2 * margin};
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
    return left < static_cast<float>(list_.size.width) && top < static_cast<float>(list_.size.height) &&
           left + width > 0 && top + height > 0;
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

void draw_world(const Simulation& sim, const DrawOptions& options, const SpeechVisitor& speak, DrawList& list) {
    Canvas canvas(sim, options, list);
    if (sim.game->view == View::first_person && !options.overlay) {
        draw_first_person(sim, canvas.progress(), list);
        draw_fading_in_scene(sim, canvas.progress(), options.devices, list);
        find_subtitle(sim, list.size, speak);
    } else {
        draw_level(sim, options.overlay, canvas);
        draw_floating_texts(sim, canvas, options.devices, list);
        find_speech(sim, canvas, speak);
    }
    // The overlay shows a first-person game from above, as a map.
    if (!options.lit || (sim.game->view == View::first_person && options.overlay)) return;
    draw_lights(sim, canvas, list);
    draw_screen_effects(sim, canvas, list);
}

}  // namespace bestiary::draw

namespace bestiary {

using namespace draw;

void build_draw_list(const World& world, const DrawOptions& options, DrawList& list) {
    const Simulation& sim = simulation_of(world);
    const auto speak = [&](Slot speaker, Point anchor) { draw_bubble(sim, speaker, anchor, options.devices, list); };
    draw_world(sim, options, std::cref(speak), list);
    draw_interface(sim, options, list);
    find_host_notices(sim, options.devices, list.size, std::cref(speak));
    draw_mouse_cursor(sim, options.devices, list);
    list.sort();
}

}  // namespace bestiary
