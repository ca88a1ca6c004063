// Colour grading, the vignette, and the flash of the whole screen.
#include "draw/creature_look.h"
#include "draw/lighting/lighting.h"
#include "sim/state/keys.h"
#include "sim/ui/screens.h"

namespace bestiary::draw {

void draw_screen_effects(const Simulation& sim, Canvas& canvas, DrawList& list) {
    using Id = VariableId;
    const KeyReader keys = keys_of(sim, level_slot);
    list.grading = {.hue = to_float(keys.fixed(Id::grading_hue)),
                    .saturation = to_float(keys.fixed(Id::grading_saturation)),
                    .contrast = to_float(keys.fixed(Id::grading_contrast)),
                    .brightness = to_float(keys.fixed(Id::grading_brightness)),
                    .tint = keys.color(Id::grading_tint).value_or(white),
                    .vignette = keys.color(Id::vignette).value_or(Color{})};

    // A pause stops the flash's timer, which would leave the screen covered behind the menu.
    const Value left = sim.read(game_slot, Id::flash_time);
    if (left <= 0 || is_paused(sim)) return;
    const float part =
        static_cast<float>(left) / static_cast<float>(std::max(sim.read(game_slot, Id::flash_length), left));
    const Color color =
        faded(to_color(sim.read(game_slot, Id::flash_color)), part * static_cast<float>(flashing_percent(sim)) / 100);
    if (color.a != 0) canvas.fill(canvas.visible(), {.tint = color, .layer = overlay_layer, .depth = -2});
}

}  // namespace bestiary::draw
