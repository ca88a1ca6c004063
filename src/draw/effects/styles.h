// Applies the keys `palette`, `outline` and `squash` to a creature's picture, in the 2D views and in the first person.
#pragma once

#include <bestiary/draw_list.h>

#include "draw/layer.h"
#include "model/game.h"

namespace bestiary::draw {

inline PictureId recolored(const DrawSettings& settings, PictureId picture) {
    return settings.palette != nullptr ? swapped(settings.palette->swaps, picture, picture) : picture;
}

// Turns the quad or billboard of a creature into that of its outline, apart from the geometry. The outline fades with
// the creature, and keeps its own colour whatever the creature's tint, flash and blend are.
template <typename Look>
Look as_outline(Look look, Color color) {
    look.tint = {color.r, color.g, color.b, static_cast<std::uint8_t>(color.a * look.tint.a / 255)};
    look.flash = {};
    look.blend = Blend::normal;
    return look;
}

// Squashes a box about the middle of its bottom edge.
inline Box squashed(const Box& box, Fixed squash) {
    return {box.x - box.width * squash / 2, box.y + box.height * squash, box.width + box.width * squash,
            box.height - box.height * squash};
}

// Calls `visit(cutout, quad)` for the outline of a frame, if it has one, and then for the frame itself. Squash scales
// both about the pivot.
template <typename Visit>
void each_styled(const Game& game, const DrawSettings& settings, Cutout cutout, Quad look, Visit visit) {
    cutout.picture = recolored(settings, cutout.picture);
    if (settings.squash != 0) {
        const auto squash = static_cast<float>(settings.squash.to_double());
        look.scale = {look.scale.x * (1 + squash), look.scale.y * (1 - squash)};
        look.smooth = game.smooth;
    }
    if (const PictureId ring = settings.outline ? swapped(game.package.outlines, cutout.picture, {}) : PictureId::none;
        ring != PictureId::none)
        visit(Cutout{ring, {cutout.offset.x - 1, cutout.offset.y - 1}}, as_outline(look, *settings.outline));
    visit(cutout, look);
}

// Adds a frame of the weapon that a first-person player holds. `look` has its position and scale.
void add_styled_quad(const Game& game, const DrawSettings& settings, const Cutout& cutout, const Quad& look,
                     DrawList& list);

// Gives a creature's palette, blend, squash and outline to the scene's last billboard, which must be its body.
void style_last_billboard(const Game& game, const DrawSettings& settings, Scene& scene);

}  // namespace bestiary::draw
