// Draws the text of a state's `say` key, as a speech bubble or, in the first-person view, as a subtitle. The
// notices about an unmapped gamepad and a failed save are such bubbles too.
#include <algorithm>

#include "draw/canvas.h"
#include "draw/creature_look.h"
#include "draw/key_hints.h"
#include "draw/panel.h"
#include "draw/text.h"
#include "sim/collision/collision_map.h"
#include "sim/state/keys.h"
#include "sim/ui/layout.h"

namespace bestiary::draw {
namespace {

bool speaks(const State& state) { return state.speech && state.speech->text; }

}  // namespace

const Element& speech_of(const Simulation& sim, Slot speaker) {
    if (speaker == level_slot) return *sim.game->interface.failed_save_notice;
    return speaker == game_slot ? *sim.game->interface.unmapped_pad_notice : *sim.state_of(speaker).speech;
}

void draw_bubble(const Simulation& sim, Slot slot, Point anchor, const DevicesInUse& devices, DrawList& list) {
    const Element& speech = speech_of(sim, slot);
    const Parts parts = labelled_parts(sim, speech, devices, slot);
    if (!parts.wording->text) return;
    const Panel& plate = sim.game->interface.style.plate;
    const Size margin{std::max(2 * parts.gap, plate.scaled_border() + parts.gap),
                      std::max(parts.gap, plate.scaled_border())};
    const Size size{parts.text.width + 2 * margin.width, parts.text.height + 2 * margin.height};
    const int left = std::max(std::min(anchor.x - size.width / 2, list.size.width - size.width), 0);
    const int top = std::max(anchor.y - size.height - parts.gap, 0);
    constexpr int layer = interface_layer;  // Text keeps its size at any zoom.
    const Rect box{left, top, size.width, size.height};
    if (plate.slices != nullptr) {
        draw_panel(*sim.game, plate, box, 1, layer, list);
    } else {
        list.quads.push_back(solid_quad(box, plate.color, layer));
    }
    draw_text(sim.game->package.shaped_texts, *parts.shaped, parts.placeholders,
              {.at = {left + size.width / 2, top + margin.height}, .align = Align::center, .layer = layer}, list);
}

void find_speech(const Simulation& sim, const Canvas& canvas, const SpeechVisitor& speak) {
    int bubbles_left = 64;  // More bubbles than this would be unreadable.
    const Size view = canvas.interface_size();
    each_in_state(sim, speaks, [&](Slot slot) {
        const Kind& kind = sim.kind_of(slot);
        const Sprite* sprite = kind.appearance.sprite;
        const DrawSettings settings = draw_settings_of(sim, slot);
        const Point position = canvas.place_of(slot), at = canvas.to_interface(position);
        const Fixed head = (sprite != nullptr ? settings.scale * sprite->figure.y : drawn_box(sim, slot).y) -
                           settings.lift - drawn_z(sim, slot, canvas.progress());
        if (at.x >= 0 && at.y >= 0 && at.x < view.width && at.y < view.height && bubbles_left-- > 0)
            speak(slot, canvas.to_interface({position.x, position.y + head.floor()}));
    });
}

void find_subtitle(const Simulation& sim, const Canvas& canvas, const SpeechVisitor& speak) {
    const Size view = canvas.interface_size();
    const Vec2 eye = canvas.camera().first_person.at;
    Fixed nearest = 8 * sim.game->tile_size;
    std::optional<Slot> speaker;
    each_in_state(sim, speaks, [&](Slot slot) {
        const Vec2 at = sim.creatures.position[slot];
        if (length(at - eye) >= nearest || !CollisionMap(sim).in_sight(eye, at)) return;
        nearest = length(at - eye);
        speaker = slot;
    });
    if (speaker) speak(*speaker, {view.width / 2, view.height * 7 / 8});
}

void find_host_notices(const Simulation& sim, const DevicesInUse& devices, Size view, const SpeechVisitor& speak) {
    const std::optional<Element>& notice = sim.game->interface.unmapped_pad_notice;
    if (devices.has_unmapped_pad && notice && notice->text) speak(game_slot, {view.width / 2, view.height / 6});
    const std::optional<Element>& failure = sim.game->interface.failed_save_notice;
    if (devices.has_failed_save && failure && failure->text) speak(level_slot, {view.width / 2, view.height / 4});
}

}  // namespace bestiary::draw
