#include "draw/canvas.h"

#include <algorithm>
#include <cmath>

#include "sim/bodies/platformer/params.h"

namespace bestiary::draw {
namespace {

// A box rests on a slope by its corner, so art is lowered until its feet do.
Vec2 feet_on_slope(const Simulation& sim, Slot slot, Vec2 at) {
    const Box body = sim.kind_of(slot).physics.box.moved(at);
    const CollisionMap ground(sim);
    if (sim.kind_of(slot).appearance.sprite == nullptr || !ground.floor_below(body, 0)) return at;
    const std::optional<Support> floor =
        ground.floor_below({at.x, body.y, Fixed::from_raw(1), body.height}, body.width / 2);
    return floor ? at + Vec2{0, floor->gap} : at;
}

}  // namespace

// Each step is about half a turn on from the last, so that it never rests on one side.
Vec2 shaken(const Simulation& sim) {
    constexpr unsigned step = 27'000;
    return unit_vector({static_cast<std::uint16_t>(sim.globals.tick / 2 * step)}) * sim.globals.shake.now();
}

Canvas::Canvas(const Simulation& sim, const DrawOptions& options, DrawList& list)
    : sim_(sim),
      list_(list),
      progress_(options.between > 0 ? std::lround(std::min(options.between, 1.0F) * Fixed::one) : 0),
      projection_(sim.level().projection()) {
    const Size screen = sim.game->size;
    list.size = options.size.value_or(screen);
    list.background = sim.game->levels[sim.globals.level].background;
    list.quads.clear();
    list.scene.cells.clear();
    list.scene.billboards.clear();
    const Point camera = between(sim.globals.previous_camera + shaken(sim), sim.globals.camera + shaken(sim));
    corner_ = {camera.x - (list.size.width - screen.width) / 2, camera.y - (list.size.height - screen.height) / 2};
}

// In integers, so that the camera and what it is locked to round alike.
Point Canvas::between(Vec2 before, Vec2 now) const {
    const auto along = [&](Fixed from, Fixed to) {
        const std::int64_t moved = (std::int64_t{to.raw} - from.raw) * progress_ >> Fixed::fraction_bits;
        return (Fixed::from_raw(from.raw + moved) + 0.5).floor();
    };
    return {along(before.x, now.x), along(before.y, now.y)};
}

Point Canvas::place_of(Slot slot) const {
    const Creatures& c = sim_.creatures;
    if (!sim_.platformer_states.empty() && sim_.kind_of(slot).is_platformer())
        return between(feet_on_slope(sim_, slot, c.previous_position[slot]),
                       feet_on_slope(sim_, slot, c.position[slot]));
    return between(projection_.shown(c.previous_position[slot]), projection_.shown(c.position[slot]));
}

Vec2 Canvas::lag_of(Slot slot) const {
    const Point at = place_of(slot);
    return Vec2{at.x, at.y} - projection_.shown(sim_.creatures.position[slot]);
}

bool Canvas::shows(float left, float top, float width, float height) const {
    return left < static_cast<float>(list_.size.width) && top < static_cast<float>(list_.size.height) &&
           left + width > 0 && top + height > 0;
}

void Canvas::picture(const Cutout& cutout, Point at, Quad look) {
    look.picture = cutout.picture;
    look.at = {static_cast<float>(at.x - corner_.x), static_cast<float>(at.y - corner_.y)};
    look.pivot = {static_cast<float>(-cutout.offset.x), static_cast<float>(-cutout.offset.y)};
    add_picture(look);
}

void Canvas::stretched(const Cutout& cutout, Size size, Vec2 at, Box box, Quad look) {
    if (look.rotation == 0 && box.width == size.width && box.height == size.height)
        return picture(cutout, {(at.x + box.x + 0.5).floor(), (at.y + box.y + 0.5).floor()}, look);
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
    const float turning_room = look.rotation == 0 ? 0
                                                  : (std::hypot(look.pivot.x, look.pivot.y) + width + height) *
                                                        std::max(look.scale.x, look.scale.y);
    if (shows(left - turning_room, look.at.y - look.pivot.y * look.scale.y - turning_room,
              width * look.scale.x + 2 * turning_room, height * look.scale.y + 2 * turning_room)) {
        list_.quads.push_back(look);
    }
}

void Canvas::fill(Rect box, Quad look) {
    look.at = {static_cast<float>(box.x - corner_.x), static_cast<float>(box.y - corner_.y)};
    look.scale = {static_cast<float>(box.width), static_cast<float>(box.height)};
    if (shows(look.at.x, look.at.y, look.scale.x, look.scale.y)) list_.quads.push_back(look);
}

void Canvas::fill(const TurnedBox& box, Quad look) {
    look.at = {real(box.centre.x - corner_.x), real(box.centre.y - corner_.y)};
    look.pivot = {0.5F, 0.5F};
    look.scale = {2 * real(box.half.x), 2 * real(box.half.y)};
    look.rotation = static_cast<float>(angle_of(box.axis).in_degrees());
    const float room = look.scale.x + look.scale.y;
    if (shows(look.at.x - room, look.at.y - room, 2 * room, 2 * room)) list_.quads.push_back(look);
}

// One pixel wide, on the right of the way that it runs: so lines drawn clockwise outline a box from inside.
void Canvas::line(FloatPair from, FloatPair to, Quad look) {
    const float across = to.x - from.x, down = to.y - from.y, length = std::hypot(across, down);
    look.at = {from.x - static_cast<float>(corner_.x), from.y - static_cast<float>(corner_.y)};
    look.scale = {length, 1};
    look.rotation = std::atan2(down, across) * 57.29578F;
    if (shows(look.at.x - length, look.at.y - length, 2 * length, 2 * length)) list_.quads.push_back(look);
}

void draw_level(const Simulation& sim, bool with_overlay, Canvas& canvas) {
    draw_layers(sim, canvas);
    draw_scenery(sim, canvas);
    draw_cones(sim, canvas);
    draw_creatures(sim, canvas);
    draw_particles(sim, canvas);
    if (with_overlay) draw_overlay(sim, canvas);
}

}  // namespace bestiary::draw

namespace bestiary {

using namespace draw;

void build_draw_list(const World& world, const DrawOptions& options, DrawList& list) {
    const Simulation& sim = simulation_of(world);
    Canvas canvas(sim, options, list);
    if (sim.game->view == View::first_person && !options.overlay) {
        draw_first_person(sim, canvas.progress(), list);
        draw_subtitle(sim, list);
    } else {
        draw_level(sim, options.overlay, canvas);
        draw_speech(sim, canvas, list);
    }
    draw_interface(sim, list);
    list.sort();
}

}  // namespace bestiary
