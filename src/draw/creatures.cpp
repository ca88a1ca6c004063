// Draws creatures in the 2D views, as sprites or, if they have no art, as coloured boxes.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "draw/canvas.h"
#include "draw/creature_look.h"
#include "draw/effects/fading.h"
#include "draw/effects/styles.h"
#include "draw/lighting/lighting.h"
#include "draw/outlines.h"
#include "sim/bodies/height/flight.h"
#include "sim/collision/nearby.h"
#include "sim/state/keys.h"
#include "sim/systems/animation.h"
#include "sim/systems/combat.h"

namespace bestiary::draw {
namespace {

// Returns the least depth at which a creature is drawn in front of the solid creature under it, if there is one. That
// is the depth of the solid's nearest corner.
std::optional<float> depth_over_solid(const Simulation& sim, Slot slot) {
    const std::optional<Slot> solid = sim.kind_of(slot).physics.has_height ? solid_under(sim, slot) : std::nullopt;
    if (!solid) return std::nullopt;
    const Box body = sim.body_of(*solid);
    return to_float(sim.level().projection().shown({body.right(), body.bottom()}).y);
}

// Returns the colours and the drawing order of a creature that is drawn at `at`. Lower creatures are drawn in front.
Quad sorted_look_of(const Simulation& sim, Slot slot, const DrawSettings& settings, Point at) {
    const Kind& kind = sim.kind_of(slot);
    Quad look = look_of(sim, slot, settings);
    look.depth = static_cast<float>(at.y);
    if (kind.physics.has_height) look.depth = std::max(look.depth, depth_over_solid(sim, slot).value_or(look.depth));
    // A creature that is attached to its owner, such as a weapon, is drawn in front of an owner on the same layer.
    if (const CreatureId owner = sim.creatures.owner[slot]; kind.physics.rides && sim.creatures.alive(owner)) {
        const float owners = to_float(sim.level().projection().shown(sim.creatures.position[owner.slot]).y);
        look.depth = std::max(look.depth, std::max(owners, depth_over_solid(sim, owner.slot).value_or(owners)) + 4);
    }
    return look;
}

Angle heading_in_picture(Angle heading, const Projection& projection) {
    return projection.is_isometric() ? angle_of(projection.vector_shown(unit_vector(heading))) : heading;
}

// Draws a creature's shadow on the ground, or on the solid creature under it. Where its art has no shadow, it gets an
// ellipse while it is in the air, which shrinks as it rises.
void draw_shadow(const Simulation& sim, Slot slot, const Cutout& art, Point at, const Quad& body, Canvas& canvas) {
    Quad look{.scale = body.scale,
              .flip_x = body.flip_x,
              .smooth = body.smooth,
              .tint = {255, 255, 255, body.tint.a},
              .layer = shadow_layer};
    const Physics& physics = sim.kind_of(slot).physics;
    if (!physics.has_height) return canvas.picture(art, at, look);
    const Fixed z = drawn_z(sim, slot, canvas.progress()), floor = std::clamp<Fixed>(floor_of(sim, slot), 0, z);
    if (floor > 0) {
        at.y -= rounded(floor);
        look.layer = body.layer;
        look.depth = body.depth;
    }
    if (art.picture != PictureId::none || z == floor || physics.rides) return canvas.picture(art, at, look);
    const float side = to_float(physics.box.width) * (canvas.projection().is_isometric() ? 1.5F : 1.2F);
    const float radius = std::clamp(side / 2 * (1 - std::min(to_float(z - floor) / 256, 0.4F)), 2.0F, 128.0F);
    const int rows = static_cast<int>(std::lround(radius / 2));
    look = {.tint = faded({0, 0, 0, body.tint.a}, 0.4F), .layer = look.layer, .depth = look.depth};
    for (int row = -rows; row < rows; ++row) {
        const float down = (static_cast<float>(row) + 0.5F) / static_cast<float>(rows);
        const int half = static_cast<int>(std::lround(radius * std::sqrt(1 - down * down)));
        canvas.fill(Rect{at.x - half, at.y + row, 2 * half, 1}, look);
    }
}

// Gives a quad the scale, the mirroring and the rotation of a creature's frame.
void orient(const Game& game, const Kind& kind, const DrawSettings& settings, const Direction& direction, Fixed scale,
            Angle heading, const Projection& projection, Quad& look) {
    look.scale = {to_float(scale), to_float(scale)};
    look.flip_x = direction.mirrored;
    if (settings.rotates) {
        // Upright art that points left is mirrored first, and so needs less turning.
        const bool flips = kind.appearance.stays_upright && points_left(game, heading);
        const Angle drawn = flips ? direction.angle.mirrored() : direction.angle;
        look.flip_x = look.flip_x != flips;
        look.rotation = static_cast<float>(rotated(heading_in_picture(heading, projection), -drawn.raw).in_degrees());
    }
    look.smooth = game.smooth && (scale != 1 || look.rotation != 0);
}

// Draws a frame with its palette, outline and squash.
void draw_frame(const Game& game, const Kind& kind, const DrawSettings& settings, const Cutout& frame, Point at,
                const Quad& look, Canvas& canvas) {
    at.y -= rounded(settings.lift);
    // The feet stay where they are, wherever the pivot is. Art that rotates has no feet.
    if (const Sprite* sprite = kind.appearance.sprite; settings.squash != 0 && sprite != nullptr && !settings.rotates)
        at.y += rounded(settings.squash * settings.scale * (sprite->figure.y + sprite->figure.height));
    each_styled(game, settings, frame, look,
                [&](const Cutout& part, const Quad& quad) { canvas.picture(part, at, quad); });
}

void draw_sprite(const Simulation& sim, Slot slot, const DrawSettings& settings, Point at, Quad look, Canvas& canvas) {
    const Kind& kind = sim.kind_of(slot);
    const Pose pose = shown_pose(sim, slot);
    orient(*sim.game, kind, settings, pose.direction, art_scale(sim, slot), sim.creatures.heading[slot],
           canvas.projection(), look);
    draw_shadow(sim, slot, pose.frame().shadow, at, look, canvas);
    const int z = rounded(drawn_z(sim, slot, canvas.progress()));
    draw_frame(*sim.game, kind, settings, pose.frame().body, {at.x, at.y - z}, look, canvas);
    each_beam_tile(sim, slot, [&](const Frame& frame, Vec2 point, Angle direction) {
        const Vec2 shown = canvas.projection().shown(point) + canvas.draw_offset_of(slot);
        look.flip_x = false;
        look.rotation =
            static_cast<float>(angle_of(canvas.projection().vector_shown(unit_vector(direction))).in_degrees());
        look.depth = to_float(shown.y);
        look.ground_row = no_ground_row;
        canvas.picture({recolored(settings, frame.body.picture), frame.body.offset},
                       {rounded(shown.x), rounded(shown.y) - z}, look);
    });
}

// A creature with no art has no attack animation, so its active hitboxes are drawn instead. A hit with the creature's
// own body (a sweep) is left out.
void draw_hitboxes(const Simulation& sim, Slot slot, int z, const Quad& look, Canvas& canvas) {
    each_striking_area(sim, slot, [&](const Area& area) {
        if (area.form == Area::Form::sweep) return;
        const Vec2 shift = canvas.draw_offset_of(slot) - Vec2{0, z};
        if (area.form == Area::Form::sector || canvas.projection().is_isometric())
            return outline(area, shift, look, canvas);

        canvas.fill(OrientedBox{area.box.centre + shift, area.box.half, area.box.axis}, look);
    });
}

// Draws a line of one pixel along the top and the bottom of a box, outside it, and along whichever sides are asked for.
void outline_box(Rect box, bool left, bool right, const DrawSettings& settings, const Quad& body, Canvas& canvas) {
    if (!settings.outline) return;
    const Quad look = as_outline(body, *settings.outline);
    for (const int y : {box.y - 1, box.y + box.height}) canvas.fill(Rect{box.x, y, box.width, 1}, look);
    if (left) canvas.fill(Rect{box.x - 1, box.y, 1, box.height}, look);
    if (right) canvas.fill(Rect{box.x + box.width, box.y, 1, box.height}, look);
}

// Draws a block that stands on `base`, a box on the ground relative to `at`. In the isometric view it is drawn in
// vertical strips, because a quad cannot be a diamond.
void draw_block(const Box& base, int tall, Point at, const DrawSettings& settings, const Quad& look, Canvas& canvas) {
    const auto draw_strip = [&](Rect top, int shade, bool is_first, bool is_last) {
        Quad side = look;
        for (const auto channel : {&Color::r, &Color::g, &Color::b}) side.tint.*channel -= side.tint.*channel / shade;
        top = {at.x + top.x, at.y + top.y - tall, top.width, top.height};
        outline_box({top.x, top.y, top.width, top.height + tall}, is_first, is_last, settings, look, canvas);
        canvas.fill(top, look);
        canvas.fill(Rect{top.x, top.y + top.height, top.width, tall}, side);
    };
    const Projection& projection = canvas.projection();
    if (!projection.is_isometric())
        return draw_strip({rounded(base.x), rounded(base.y), std::max(1, rounded(base.width)), rounded(base.height)}, 4,
                          true, true);
    const int right = rounded(projection.vector_shown({base.right(), base.y}).x), strip = right / 32 + 2;
    for (int x = -right; x < right; x += strip) {
        // Along a strip, the ground's x and y differ by this much.
        const Fixed gap = projection.vector_on_ground({Fixed(2 * x + strip) / 2, 0}).x * 2;
        const int back = rounded(std::max(base.x, base.y + gap) - gap / 2),
                  front = rounded(std::min(base.right(), base.bottom() + gap) - gap / 2);
        draw_strip({x, back, strip, std::max(front - back, 0)}, gap < base.right() - base.bottom() ? 5 : 3, x == -right,
                   x + strip >= right);
    }
}

// Draws the box or the block that stands in for the art of a creature that has none. Returns its face, in the picture.
Rect draw_plain_body(const Game& game, const KeyReader& keys, const DrawSettings& settings, Point at, const Quad& look,
                     Canvas& canvas) {
    Box body = drawn_box(keys.kind, settings.scale);
    const bool is_block = game.has_height && !keys.kind.appearance.is_panel;
    if (is_block) {
        const int tall = rounded(block_height(game, keys) * (1 - settings.squash));
        const Fixed wider = 1 + settings.squash;
        body = {body.x * wider, body.y * wider, body.width * wider, body.height * wider};
        draw_block(body, tall, {at.x, at.y - rounded(settings.lift)}, settings, look, canvas);
        body = {body.x, -Fixed(tall) - body.height / 4, body.width, std::min<Fixed>(body.width, tall)};
    } else {
        // In the isometric view, the box stands upright on the ground.
        if (canvas.projection().is_isometric()) body = {body.x, -body.height, body.width, body.height * 1.25};
        body = squashed(body, settings.squash);
    }
    const Rect box{at.x + rounded(body.x), at.y + rounded(body.y - settings.lift), std::max(1, rounded(body.width)),
                   std::max(1, rounded(body.height))};
    if (is_block) return box;
    outline_box(box, true, true, settings, look, canvas);
    canvas.fill(box, look);
    return box;
}

// Draws a creature that has no art as a box. If it has a team, a dark dot shows which way it faces.
void draw_box(const Simulation& sim, Slot slot, const DrawSettings& settings, Point at, Quad look, Canvas& canvas) {
    Quad faint = look;
    faint.tint.a = static_cast<std::uint8_t>(150 * settings.alpha / 255);
    const int z = rounded(drawn_z(sim, slot, canvas.progress()));
    if (z > 0) draw_shadow(sim, slot, {}, at, look, canvas);
    draw_hitboxes(sim, slot, z, faint, canvas);
    const Rect box = draw_plain_body(*sim.game, keys_of(sim, slot), settings, {at.x, at.y - z}, look, canvas);
    const int dot = std::min(box.width, box.height) / 4;
    if (dot == 0 || sim.kind_of(slot).team == no_team) return;
    const Vec2 ahead = unit_vector(heading_in_picture(sim.creatures.heading[slot], canvas.projection()));
    const auto offset = [&](Fixed toward, int length) { return rounded((toward * 0.7 + 1) * (length - dot) / 2); };
    look.tint = {20, 20, 30, look.tint.a};
    canvas.fill(Rect{box.x + offset(ahead.x, box.width), box.y + offset(ahead.y, box.height), dot, dot}, look);
}

bool has_fixed_reach(const Kind& kind) {
    return kind.is_constant(VariableId::scale) && kind.is_constant(VariableId::lift) &&
           kind.is_constant(VariableId::rotate) && kind.is_constant(VariableId::rides) && !kind.physics.has_height;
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
    // Squash nearly doubles a length at most, and moves the pivot by up to as much again. An outline adds a pixel.
    const bool squashes = kind.appearance.squash != 0 || !kind.is_constant(VariableId::squash);
    reach = (reach + 1) * (squashes ? 3 : 1);
    return static_cast<int>(reach * turned * kind.appearance.scale.to_double() +
                            abs(kind.appearance.lift).to_double()) +
           2;
}

// Tells whether a kind's picture stands on the ground, as a figure does, and does not lie on it or fly round its pivot.
bool stands_upright(const Game& game, const Kind& kind) {
    if (game.view == View::side || kind.appearance.rotates) return false;
    const Sprite* sprite = kind.appearance.sprite;
    if (sprite == nullptr) return game.has_height || game.view == View::isometric || kind.appearance.skin != nullptr;
    return -sprite->figure.y > sprite->figure.height * 2 / 3;
}

// Returns a depth that puts an afterimage behind each creature of its kind whose feet it would cover. Its own creature
// is one of those, if that has walked up the screen.
float depth_of_afterimage(const Simulation& sim, const Afterimage& image, Point at, const Canvas& canvas) {
    const Kind& kind = sim.game->kind(image.kind);
    const Sprite* sprite = kind.appearance.sprite;
    const Box figure = sprite != nullptr ? scaled(sprite->figure, image.scale) : drawn_box(kind, image.scale);
    const int width = rounded(figure.width), top = at.y - rounded(figure.height * (sprite != nullptr ? 1 : 2));
    // A crowd would take too long to search, so there the afterimage goes behind all that it covers.
    if (sim.all(image.kind).size() > few_creatures) return static_cast<float>(top) - 0.5F;
    int row = at.y;
    for (const Slot slot : sim.all(image.kind)) {
        const Point other = canvas.place_of(slot);
        if (other.y >= top && std::abs(other.x - at.x) <= width) row = std::min(row, other.y);
    }
    return static_cast<float>(row) - 0.5F;
}

void draw_afterimage(const Simulation& sim, const Afterimage& image, Canvas& canvas) {
    auto [kind, settings, look, pose, scale] = shown_afterimage(sim, image, canvas.progress());
    const Vec2 shown = canvas.projection().shown(image.at);
    const Point at{rounded(shown.x), rounded(shown.y)};
    look.depth = depth_of_afterimage(sim, image, at, canvas);
    if (stands_upright(*sim.game, kind)) look.ground_row = ground_row_at(at.y, canvas);
    if (!has_art(kind)) return (void)draw_plain_body(*sim.game, {kind}, settings, at, look, canvas);
    orient(*sim.game, kind, settings, pose.direction, scale, image.heading, canvas.projection(), look);
    draw_frame(*sim.game, kind, settings, pose.frame().body, at, look, canvas);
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
    const bool is_upright = stands_upright(*sim.game, kind);
    DrawSettings settings = kind.appearance;
    for (const Slot slot : slots) {
        const Point at = canvas.place_of(slot);
        if (culls && !canvas.is_near_screen(at, reach)) continue;
        if (!is_visible(sim, slot) || canvas.hides(slot)) continue;
        if (kind.varies.drawing) settings = own_draw_settings(sim, slot);
        Quad look = sorted_look_of(sim, slot, settings, at);
        if (is_upright) look.ground_row = ground_row_at(at.y, canvas);
        if (kind.appearance.skin != nullptr && kind.appearance.skin->is_from_map()) {
            Quad faint = look;
            faint.tint.a /= 2;
            draw_hitboxes(sim, slot, rounded(drawn_z(sim, slot, canvas.progress())), faint, canvas);
        }
        (has_art(kind) ? draw_sprite : draw_box)(sim, slot, settings, at, look, canvas);
    }
}

}  // namespace

void draw_creature(const Simulation& sim, Slot slot, const DrawSettings& settings, Canvas& canvas) {
    const Point at = canvas.place_of(slot);
    (has_art(sim.kind_of(slot)) ? draw_sprite : draw_box)(sim, slot, settings, at,
                                                          sorted_look_of(sim, slot, settings, at), canvas);
}

void draw_creatures(const Simulation& sim, Canvas& canvas) {
    for (const Afterimage& image : sim.afterimages) draw_afterimage(sim, image, canvas);
    for (const std::vector<Slot>& slots : sim.slots_by_kind) {
        // A first-person weapon's art is huge, and would hide the level when the overlay shows that from above.
        if (slots.empty() || (sim.game->view == View::first_person && sim.kind_of(slots.front()).physics.rides))
            continue;
        // The "directors" are the game and the level, which have slots for their rules but no body to draw.
        if (!is_director(slots.front())) draw_kind(sim, slots, canvas);
    }
}

}  // namespace bestiary::draw
