// What creatures `say`.
#include <algorithm>

#include "draw/canvas.h"
#include "draw/text.h"
#include "sim/collision/collision_map.h"
#include "sim/ui/layout.h"

namespace bestiary::draw {
namespace {

// `foot` is the middle of its bottom edge, in the list's pixels. It moves to stay in the picture.
void draw_words(const Simulation& sim, Slot slot, Point foot, DrawList& list) {
    const Element& speech = *sim.state_of(slot).speech;
    if (!speech.text) return;
    const Parts parts = parts_of(sim, speech, slot);
    const Size size{parts.text.width + 4 * parts.gap, parts.text.height + 2 * parts.gap};
    const int left = std::max(std::min(foot.x - size.width / 2, list.size.width - size.width), 0);
    const int top = std::max(foot.y - size.height - parts.gap, 0);
    constexpr int layer = overlay_layer - 1;
    list.quads.push_back({.at = {static_cast<float>(left), static_cast<float>(top)},
                          .scale = {static_cast<float>(size.width), static_cast<float>(size.height)},
                          .tint = sim.game->interface.style.plate,
                          .layer = layer});
    draw_text(sim.game->package.shaped_texts, *speech.text, parts.holes,
              {.at = {left + size.width / 2, top + parts.gap}, .align = Align::center, .layer = layer}, list);
}

bool speaks(const State& state) { return state.speech.has_value(); }

}  // namespace

void draw_speech(const Simulation& sim, const Canvas& canvas, DrawList& list) {
    // More could not be read.
    int room = 64;
    const Rect view = canvas.visible();
    each_in_state(sim, speaks, [&](Slot slot) {
        const Kind& kind = sim.kind_of(slot);
        const Point place = canvas.place_of(slot), at{place.x - view.x, place.y - view.y};
        const Fixed head = (kind.appearance.sprite != nullptr ? kind.appearance.scale * kind.appearance.sprite->figure.y
                                                              : kind.physics.box.y) -
                           kind.appearance.lift;
        if (at.x >= 0 && at.y >= 0 && at.x < view.width && at.y < view.height && room-- > 0)
            draw_words(sim, slot, {at.x, at.y + head.floor()}, list);
    });
}

void draw_subtitle(const Simulation& sim, DrawList& list) {
    const Vec2 eye = sim.globals.first_person_camera.at;
    Fixed nearest = 8 * sim.game->tile_size;
    std::optional<Slot> speaker;
    each_in_state(sim, speaks, [&](Slot slot) {
        const Vec2 at = sim.creatures.position[slot];
        if (length(at - eye) >= nearest || !CollisionMap(sim).in_sight(eye, at)) return;
        nearest = length(at - eye);
        speaker = slot;
    });
    if (speaker) draw_words(sim, *speaker, {list.size.width / 2, list.size.height * 7 / 8}, list);
}

}  // namespace bestiary::draw
