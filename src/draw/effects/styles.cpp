#include "draw/effects/styles.h"

#include <tuple>

#include "draw/canvas.h"

namespace bestiary::draw {

void add_styled_quad(const Game& game, const DrawSettings& settings, const Cutout& cutout, const Quad& look,
                     DrawList& list) {
    each_styled(game, settings, cutout, look, [&](const Cutout& part, Quad quad) {
        quad.picture = part.picture;
        quad.pivot = to_floats(-part.offset.x, -part.offset.y);
        list.quads.push_back(quad);
    });
}

void style_last_billboard(const Game& game, const DrawSettings& settings, Scene& scene) {
    std::vector<Billboard>& all = scene.billboards;
    Billboard& own = all.back();
    own.picture = recolored(settings, own.picture);
    own.blend = settings.blend;
    // A panel fills its doorway, so it has no room to bulge or for an outline.
    if (own.along.x != 0 || own.along.y != 0) return;
    const float squash = to_float(settings.squash);
    own.left *= 1 + squash;
    own.right *= 1 + squash;
    own.top -= (own.top - own.bottom) * squash;
    if (!settings.outline) return;

    const Billboard body = own;
    const bool is_box = body.picture == PictureId::none;
    FloatPair pixel{1 / static_cast<float>(game.tile_size), 1 / static_cast<float>(game.tile_size)};
    Billboard ring = as_outline(body, *settings.outline);
    if (!is_box) {
        const Rect& rect = game.package.atlas->region(body.picture).rect;
        pixel = {(body.right - body.left) / static_cast<float>(rect.width),
                 (body.top - body.bottom) / static_cast<float>(rect.height)};
        ring.picture = swapped(game.package.outlines, body.picture, PictureId::none);
        if (ring.picture == PictureId::none) return;
    }
    all.pop_back();
    const auto add = [&](float left, float right, float bottom, float top) {
        std::tie(ring.left, ring.right, ring.bottom, ring.top) = std::tuple(left, right, bottom, top);
        all.push_back(ring);
    };
    const float left = body.left - pixel.x, right = body.right + pixel.x;
    if (is_box) {
        add(left, right, body.top, body.top + pixel.y);
        add(left, right, body.bottom - pixel.y, body.bottom);
        add(left, body.left, body.bottom, body.top);
        add(body.right, right, body.bottom, body.top);
    } else {
        add(left, right, body.bottom - pixel.y, body.top + pixel.y);
    }
    all.push_back(body);
}

}  // namespace bestiary::draw
