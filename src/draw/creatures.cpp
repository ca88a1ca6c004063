// Draws creatures in the 2D views, as sprites or, if they have no art, as coloured boxes.
#include <algorithm>
#include <numbers>

#include "draw/canvas.h"
#include "draw/creature_look.h"
#include "draw/outlines.h"
#include "sim/state/keys.h"
#include "sim/systems/animation.h"
#include "sim/systems/combat.h"

namespace bestiary::draw {
namespace {

// Returns the colours and the drawing order of a creature that is drawn at `at`. Lower creatures are drawn in front.
Quad sorted_look_of(const Simulation& sim, Slot slot, const DrawSettings& settings, Point at) {
    const Kind& kind = sim.kind_of(slot);
    Quad look = look_of(sim, slot, settings);
    look.depth = static_cast<float>(at.y);
    // A creature that is attached to its owner, such as a weapon, is drawn in front of an owner on the same layer.
    if (const CreatureId owner = sim.creatures.owner[slot]; kind.physics.rides && sim.creatures.alive(owner)) {
        look.depth =
            std::max(look.depth, to_float(sim.level().projection().shown(sim.creatures.position[owner.slot]).y) + 4);
    }
    return look;
}

Angle heading_in_picture(const Simulation& sim, Slot slot, const Projection& projection) {
    const Angle heading = sim.creatures.heading[slot];
    return projection.is_isometric() ? angle_of(projection.vector_shown(unit_vector(heading))) : heading;
}

void draw_sprite(const Simulation& sim, Slot slot, const DrawSettings& settings, Point at, Quad look, Canvas& canvas) {
    const Pose pose = shown_pose(sim, slot);
    const Fixed scale = art_scale(sim, slot);
    look.scale = {to_float(scale), to_float(scale)};
    look.flip_x = pose.direction.mirrored;
    if (settings.rotates) {
        const Angle heading = heading_in_picture(sim, slot, canvas.projection());
        look.rotation = static_cast<float>(rotated(heading, -pose.direction.angle.raw).in_degrees());
    }
    look.smooth = sim.game->smooth && (scale != 1 || look.rotation != 0);
    canvas.picture(pose.frame().shadow, at,
                   {.scale = look.scale,
                    .flip_x = look.flip_x,
                    .smooth = look.smooth,
                    .tint = {255, 255, 255, look.tint.a},
                    .layer = shadow_layer});
    canvas.picture(pose.frame().body, {at.x, at.y - rounded(settings.lift)}, look);
    each_beam_tile(sim, slot, [&](const Frame& frame, Vec2 point, Angle direction) {
        const Vec2 shown = canvas.projection().shown(point) + canvas.draw_offset_of(slot);
        look.flip_x = false;
        look.rotation =
            static_cast<float>(angle_of(canvas.projection().vector_shown(unit_vector(direction))).in_degrees());
        look.depth = to_float(shown.y);
        canvas.picture(frame.body, {rounded(shown.x), rounded(shown.y)}, look);
    });
}

// A creature with no art has no attack animation, so its active hitboxes are drawn instead. A hit with the creature's
// own body (a sweep) is left out.
void draw_hitboxes(const Simulation& sim, Slot slot, const Quad& look, Canvas& canvas) {
    each_striking_area(sim, slot, [&](const Area& area) {
        if (area.form == Area::Form::sweep) return;
        const Vec2 shift = canvas.draw_offset_of(slot);
        if (area.form == Area::Form::sector || canvas.projection().is_isometric())
            return outline(area, shift, look, canvas);

        canvas.fill(OrientedBox{area.box.centre + shift, area.box.half, area.box.axis}, look);
    });
}

// Draws a creature that has no art as a box. If it has a team, a dark dot shows which way it faces.
void draw_box(const Simulation& sim, Slot slot, const DrawSettings& settings, Point at, Quad look, Canvas& canvas) {
    Box body = drawn_box(sim, slot);
    // In the isometric view, the box stands upright on the ground.
    if (canvas.projection().is_isometric()) body = {body.x, -body.height, body.width, body.height * 1.25};
    Quad faint = look;
    faint.tint.a = static_cast<std::uint8_t>(150 * settings.alpha / 255);
    draw_hitboxes(sim, slot, faint, canvas);
    const Rect box{at.x + rounded(body.x), at.y + rounded(body.y - settings.lift), std::max(1, rounded(body.width)),
                   std::max(1, rounded(body.height))};
    canvas.fill(box, look);
    const int dot = std::min(box.width, box.height) / 4;
    if (dot == 0 || sim.kind_of(slot).team == no_team) return;
    const Vec2 ahead = unit_vector(heading_in_picture(sim, slot, canvas.projection()));
    const auto offset = [&](Fixed toward, int length) { return rounded((toward * 0.7 + 1) * (length - dot) / 2); };
    look.tint = {20, 20, 30, look.tint.a};
    canvas.fill(Rect{box.x + offset(ahead.x, box.width), box.y + offset(ahead.y, box.height), dot, dot}, look);
}

bool has_fixed_reach(const Kind& kind) {
    return kind.is_constant(VariableId::scale) && kind.is_constant(VariableId::lift) &&
           kind.is_constant(VariableId::rotate) && kind.is_constant(VariableId::rides);
}

// Returns how many pixels any frame of this kind can extend from the creature's position, at any rotation.
int picture_reach(const Kind& kind, const Atlas& atlas) {
    int reach = 0;
    for (const Clip& clip : kind.appearance.sprite->clips) {
        for (const Direction& direction : clip.directions) {
            for (const Frame& frame : direction.frames) {
                for (const auto& [picture, offset] : {frame.body, frame.shadow}) {
                    if (picture == PictureId::none) continue;
                    const Rect& rect = atlas.region(picture).rect;
                    reach = std::max({reach, -offset.x, -offset.y, offset.x + rect.width, offset.y + rect.height});
                }
            }
        }
    }
    const double turned = kind.appearance.rotates ? std::numbers::sqrt2 : 1;
    return static_cast<int>(reach * turned * kind.appearance.scale.to_double() +
                            abs(kind.appearance.lift).to_double()) +
           2;
}

// Draws the creatures in `slots`, which are all of one kind. There must be at least one.
void draw_kind(const Simulation& sim, const std::vector<Slot>& slots, Canvas& canvas) {
    constexpr std::size_t min_crowd_to_cull = 64;
    const Kind& kind = sim.kind_of(slots.front());
    const bool has_beam = std::any_of(kind.states.begin(), kind.states.end(),
                                      [](const State& state) { return state.hit && state.hit->beam != blank_clip; });
    // Most of a large crowd is off the screen. Culling by position alone saves looking up each animation frame.
    const bool culls = kind.appearance.sprite != nullptr && kind.appearance.skin == nullptr && !has_beam &&
                       slots.size() >= min_crowd_to_cull && has_fixed_reach(kind);
    const int reach = culls ? picture_reach(kind, *sim.game->package.atlas) : 0;
    DrawSettings settings = kind.appearance;
    for (const Slot slot : slots) {
        const Point at = canvas.place_of(slot);
        if (culls && !canvas.is_near_screen(at, reach)) continue;
        if (!is_visible(sim, slot)) continue;
        if (kind.varies.drawing) settings = own_draw_settings(sim, slot);
        (has_art(kind) ? draw_sprite : draw_box)(sim, slot, settings, at, sorted_look_of(sim, slot, settings, at),
                                                 canvas);
    }
}

}  // namespace

void draw_creatures(const Simulation& sim, Canvas& canvas) {
    for (const std::vector<Slot>& slots : sim.slots_by_kind) {
        // A first-person weapon's art is huge, and would hide the level when the overlay shows that from above.
        if (slots.empty() || (sim.game->view == View::first_person && sim.kind_of(slots.front()).physics.rides))
            continue;
        // The "directors" are the game and the level, which have slots for their rules but no body to draw.
        if (!is_director(slots.front())) draw_kind(sim, slots, canvas);
    }
}

}  // namespace bestiary::draw
