#include "draw/effects/fading.h"

#include <cmath>
#include <utility>

#include "draw/creature_look.h"
#include "draw/effects/styles.h"
#include "draw/key_hints.h"
#include "model/text_walk.h"
#include "sim/collision/collision_map.h"
#include "sim/ui/screens.h"

namespace bestiary::draw {
namespace {

// Returns the share of its life that an afterimage or a text has used, from 0 to 1.
float share_of_life(const Simulation& sim, std::int64_t began, Time life, float progress) {
    const float ticks = static_cast<float>(sim.globals.clock - began) + (is_paused(sim) ? 1 : progress) - 1;
    return std::clamp(ticks * static_cast<float>(one_tick.raw) / static_cast<float>(life.raw), 0.0F, 1.0F);
}

// Draws a text that started with the middle of its bottom edge at `start`, in the interface's coordinates. It is on the
// interface's layer, under the HUD, so that it can be read at any zoom and in any grading.
void draw_floating_text(const Simulation& sim, const FloatingText& text, FloatPair start, float progress,
                        const DevicesInUse& devices, DrawList& list) {
    const Element& element = sim.game->interface.floating_texts[text.element];
    const Parts parts = labelled_parts(sim, element, devices, game_slot, text.values.data());
    if (!parts.shaped) return;
    const ShapedTexts& texts = sim.game->package.shaped_texts;
    const Font& font = texts.fonts[element.font];
    // It slows down as it rises by a line and a half, and fades in the last third of its life.
    const float left = 1 - share_of_life(sim, text.began, text.life, progress);
    const float risen = 1.5F * static_cast<float>(font.height) * (1 - left * left * left);
    const float top = start.y - risen - static_cast<float>(text.pushed) - static_cast<float>(parts.text.height);
    const Size screen = list.size;
    if (!(std::abs(start.x - static_cast<float>(screen.width) / 2) <
          static_cast<float>(screen.width + parts.text.width) / 2 + 2) ||
        !(top > static_cast<float>(-parts.text.height) && top < static_cast<float>(screen.height)))
        return;
    const Point at{static_cast<int>(std::lround(start.x)), static_cast<int>(std::lround(top))};
    const std::size_t first = list.quads.size();
    draw_text(texts, *parts.shaped, parts.placeholders,
              {.at = at,
               .align = Align::center,
               .tint = text.color != 0 ? to_color(text.color) : white,
               .opacity = std::min(3 * left, 1.0F),
               .layer = interface_layer,
               .depth = -1},
              list);

    // Plain letters would be lost on a busy floor, so they get a dark edge. A font that has an outline or a shadow has
    // drawn more quads than there are glyphs, and needs none.
    const std::size_t end = list.quads.size();
    const Text& drawn = texts.texts[*parts.shaped];
    if (static_cast<int>(end - first) > glyph_count(texts, texts.fonts[drawn.font], drawn.lines, parts.placeholders))
        return;
    const auto width = static_cast<float>(std::max(font.height / 12, 1));
    for (const FloatPair by : {FloatPair{-1, 0}, {1, 0}, {0, -1}, {0, 1}}) {
        for (std::size_t i = first; i < end; ++i) {
            Quad edge = list.quads[i];
            edge.at = {edge.at.x + by.x * width, edge.at.y + by.y * width};
            // The copies overlap, so they must fade faster than the letters to look no darker.
            edge.tint = {16, 12, 24, static_cast<std::uint8_t>(edge.tint.a * edge.tint.a / 255)};
            edge.depth -= 1;
            list.quads.push_back(edge);
        }
    }
}

}  // namespace

ShownAfterimage shown_afterimage(const Simulation& sim, const Afterimage& image, float progress,
                                 std::optional<Angle> seen_as) {
    const Kind& kind = sim.game->kind(image.kind);
    DrawSettings settings = kind.appearance;
    settings.scale = image.scale;
    settings.lift = image.lift;
    settings.palette = kind.appearance.palette_named(image.palette);
    settings.outline.reset();
    Quad look{.tint = image.tint != 0 ? to_color(image.tint) : plain_tint(*sim.game, kind),
              .layer = settings.layer,
              .blend = settings.blend,
              .glows = settings.glows || image.color != 0};
    float opacity =
        0.6F * (1 - share_of_life(sim, image.began, image.life, progress)) * static_cast<float>(image.alpha) / 255;
    if (image.color != 0) {
        look.flash = to_color(image.color);
        opacity *= static_cast<float>(std::exchange(look.flash.a, 255)) / 255;
    }
    look.tint = faded(look.tint, opacity);

    const Skin* skin = kind.appearance.skin;
    const Clip& clip = skin != nullptr ? skin->walk : *kind.appearance.clips[image.clip];
    if (skin != nullptr) seen_as = seen_as.value_or(sim.game->as_shown(image.heading));
    const Direction& direction =
        clip.directions[seen_as ? choose_direction(clip, *seen_as, *seen_as) : image.direction];
    const Pose pose{clip, direction, image.frame % static_cast<std::uint32_t>(direction.frames.size())};
    return {kind, settings, look, pose,
            skin != nullptr ? skin->scale * image.scale / kind.appearance.scale : image.scale};
}

void draw_floating_texts(const Simulation& sim, const Canvas& canvas, const DevicesInUse& devices, DrawList& list) {
    for (const FloatingText& text : sim.floating_texts) {
        const Vec2 at = canvas.projection().shown(text.at);
        const Point start = canvas.to_interface({rounded(at.x), rounded(at.y - text.lift)});
        draw_floating_text(sim, text, to_floats(start.x, start.y), canvas.progress(), devices, list);
    }
}

void draw_fading_in_scene(const Simulation& sim, const Canvas& canvas, const DevicesInUse& devices, DrawList& list) {
    Scene& scene = list.scene;
    const FirstPersonCamera& camera = canvas.camera().first_person;
    const float progress = canvas.progress();
    const auto tile = static_cast<float>(sim.game->tile_size);
    const auto from_eye = [&](Vec2 at) {
        const FloatPair offset = to_floats(at - camera.previous_at), moved = to_floats(camera.at - camera.previous_at);
        return FloatPair{(offset.x - moved.x * progress) / tile, (offset.y - moved.y * progress) / tile};
    };
    for (const Afterimage& image : sim.afterimages) {
        // A creature that faces away from the camera shows its "up" frames, at three quarters of a turn.
        const Angle seen_as = rotated(image.heading, 3 * 16384 - angle_of(image.at - camera.at).raw);
        const auto [kind, settings, look, pose, art_scale] = shown_afterimage(sim, image, progress, seen_as);
        const auto [picture, offset] = pose.frame().body;
        if (has_art(kind) && picture == PictureId::none) continue;
        const Fixed width = drawn_box(kind, settings.scale).width;
        Box box{-width / 2, -width, width, width};
        if (has_art(kind)) {
            const Rect& rect = sim.game->package.atlas->region(picture).rect;
            box = scaled({offset.x, offset.y, rect.width, rect.height}, art_scale);
            if (pose.direction.mirrored) box = box.mirrored();
        }
        const FloatPair at = from_eye(image.at);
        scene.billboards.push_back({.picture = recolored(settings, picture),
                                    .at = {scene.eye.x + at.x, scene.eye.y + at.y},
                                    .left = to_float(box.x) / tile,
                                    .right = to_float(box.right()) / tile,
                                    .bottom = to_float(settings.lift - box.bottom()) / tile,
                                    .top = to_float(settings.lift - box.y) / tile,
                                    .flip_x = pose.direction.mirrored,
                                    .glows = look.glows,
                                    .tint = look.tint,
                                    .flash = look.flash,
                                    .blend = look.blend});
    }
    constexpr float near_tiles = 2, least_depth = 0.5F;
    // A text has the same size at any distance, so that it can be read. The viewer's own rise from low on the screen.
    for (const FloatingText& text : sim.floating_texts) {
        FloatPair start = to_floats(list.size.width / 2, list.size.height * 2 / 3);
        if (text.over != camera.viewer.serial || text.over == 0) {
            const FloatPair at = from_eye(text.at);
            const float depth = at.x * scene.ahead.x + at.y * scene.ahead.y;
            // A text at close quarters stays on the screen, even when the viewer walks past the place where it began.
            const bool is_near = std::hypot(at.x, at.y) < near_tiles;
            if ((!is_near && depth < least_depth) || !CollisionMap(sim).in_sight(camera.at, text.at)) continue;
            const float pixels = scene.focal_length / std::max(depth, least_depth);
            start = {scene.centre.x + (at.y * scene.ahead.x - at.x * scene.ahead.y) * pixels,
                     scene.centre.y - (to_float(text.lift) / tile - scene.eye_height) * pixels};
            // The head of a creature that is very near is above the screen.
            const FloatPair screen = to_floats(list.size.width, list.size.height);
            start.y = std::max(start.y, screen.y / 4);
            if (is_near) start = {std::clamp(start.x, screen.x / 8, screen.x * 7 / 8), std::min(start.y, screen.y)};
        }
        draw_floating_text(sim, text, start, progress, devices, list);
    }
}

}  // namespace bestiary::draw
