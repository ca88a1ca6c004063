#include <algorithm>
#include <numbers>

#include "draw/canvas.h"
#include "draw/figures.h"
#include "draw/outlines.h"
#include "sim/systems/animation.h"
#include "sim/systems/combat.h"

namespace bestiary::draw {
namespace {

int rounded(Fixed value) { return (value + 0.5).floor(); }

Quad look_at(const Simulation& sim, Slot slot, Point at) {
    const Kind& kind = sim.kind_of(slot);
    Quad look = look_of(sim, slot);
    look.depth = static_cast<float>(at.y);
    // What rides is drawn just over its owner, wherever it sits.
    if (const CreatureId owner = sim.creatures.owner[slot]; kind.physics.rides && sim.creatures.alive(owner)) {
        look.depth = std::max(
            look.depth,
            static_cast<float>(sim.level().projection().shown(sim.creatures.position[owner.slot]).y.to_double()) + 4);
    }
    return look;
}

Angle heading_in_picture(const Simulation& sim, Slot slot, const Projection& projection) {
    const Angle heading = sim.creatures.heading[slot];
    return projection.is_isometric() ? angle_of(projection.vector_shown(unit_vector(heading))) : heading;
}

void draw_sprite(const Simulation& sim, Slot slot, Point at, Quad look, Canvas& canvas) {
    const Pose pose = shown_pose(sim, slot);
    const Fixed scale = art_scale(sim.kind_of(slot));
    look.scale = {static_cast<float>(scale.to_double()), static_cast<float>(scale.to_double())};
    look.flip_x = pose.direction.mirrored;
    if (sim.kind_of(slot).appearance.rotates) {
        const int turn = heading_in_picture(sim, slot, canvas.projection()).raw - pose.direction.angle.raw;
        look.rotation = static_cast<float>(Angle{static_cast<std::uint16_t>(turn)}.in_degrees());
    }
    look.smooth = sim.game->smooth && (scale != 1 || look.rotation != 0);
    canvas.picture(pose.frame().shadow, at,
                   {.scale = look.scale,
                    .flip_x = look.flip_x,
                    .smooth = look.smooth,
                    .tint = {255, 255, 255, look.tint.a},
                    .layer = shadow_layer});
    canvas.picture(pose.frame().body, {at.x, at.y - rounded(sim.kind_of(slot).appearance.lift)}, look);
    each_beam_tile(sim, slot, [&](const Frame& frame, Vec2 place, Angle direction) {
        const Vec2 shown = canvas.projection().shown(place) + canvas.lag_of(slot);
        look.flip_x = false;
        look.rotation =
            static_cast<float>(angle_of(canvas.projection().vector_shown(unit_vector(direction))).in_degrees());
        look.depth = static_cast<float>(shown.y.to_double());
        canvas.picture(frame.body, {rounded(shown.x), rounded(shown.y)}, look);
    });
}

// A box has no art to show that it strikes.
void draw_strike(const Simulation& sim, Slot slot, Quad look, Canvas& canvas) {
    if (!is_striking(sim, slot)) return;
    const Vec2 shift = canvas.lag_of(slot);
    look.tint.a = 150;
    each_hit_area(sim, slot, *sim.state_of(slot).hit, pose_of(sim, slot), sim.creatures.heading[slot],
                  [&](const Area& area) {
                      if (area.form == Area::Form::sweep) return;
                      if (area.form == Area::Form::sector || canvas.projection().is_isometric())
                          return outline(area, shift, look, canvas);

                      canvas.fill(TurnedBox{area.box.centre + shift, area.box.half, area.box.axis}, look);
                  });
}

// With a dark spot on the side that it faces.
void draw_box(const Simulation& sim, Slot slot, Point at, Quad look, Canvas& canvas) {
    Box body = sim.kind_of(slot).physics.box;
    // It stands up from the isometric ground.
    if (canvas.projection().is_isometric()) body = {body.x, -body.height, body.width, body.height * 1.25};
    draw_strike(sim, slot, look, canvas);
    const Rect box{at.x + rounded(body.x), at.y + rounded(body.y - sim.kind_of(slot).appearance.lift),
                   std::max(1, rounded(body.width)), std::max(1, rounded(body.height))};
    canvas.fill(box, look);
    const int spot = std::min(box.width, box.height) / 4;
    if (spot == 0 || sim.kind_of(slot).team == no_team) return;
    const Vec2 ahead = unit_vector(heading_in_picture(sim, slot, canvas.projection()));
    const auto offset = [&](Fixed toward, int side) { return rounded((toward * 0.7 + 1) * (side - spot) / 2); };
    look.tint = {20, 20, 30, look.tint.a};
    canvas.fill(Rect{box.x + offset(ahead.x, box.width), box.y + offset(ahead.y, box.height), spot, spot}, look);
}

// How far from its position any picture of it can reach, turned or not.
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

void draw_kind(const Simulation& sim, const std::vector<Slot>& kin, Canvas& canvas) {
    constexpr std::size_t worth_sifting = 64;
    const Kind& kind = sim.kind_of(kin.front());
    const bool has_beam = std::any_of(kind.states.begin(), kind.states.end(),
                                      [](const State& state) { return state.hit && state.hit->beam != blank_clip; });
    // Most of a crowd are out of sight, which their positions alone can tell.
    const bool sifts = kind.appearance.sprite != nullptr && kind.appearance.skin == nullptr && !has_beam &&
                       kin.size() >= worth_sifting;
    const int reach = sifts ? picture_reach(kind, *sim.game->package.atlas) : 0;
    const Rect view = canvas.visible();
    for (const Slot slot : kin) {
        const Point at = canvas.place_of(slot);
        if (sifts && (at.x + reach < view.x || at.y + reach < view.y || at.x - reach > view.x + view.width ||
                      at.y - reach > view.y + view.height))
            continue;
        if (!sim.state_of(slot).visible) continue;
        (has_art(kind) ? draw_sprite : draw_box)(sim, slot, at, look_at(sim, slot, at), canvas);
    }
}

}  // namespace

void draw_creatures(const Simulation& sim, Canvas& canvas) {
    for (const std::vector<Slot>& kin : sim.roster) {
        // Art for the hand would hide the level.
        if (kin.empty() || (sim.game->view == View::first_person && sim.kind_of(kin.front()).physics.rides)) continue;
        if (!is_director(kin.front())) draw_kind(sim, kin, canvas);
    }
}

}  // namespace bestiary::draw
