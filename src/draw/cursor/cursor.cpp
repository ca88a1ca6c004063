#include "draw/cursor/cursor.h"

#include "sim/systems/aiming.h"

namespace bestiary::draw {
namespace {

constexpr int tiles_to_stick_cursor = 3;

// The cursor goes on moving while the game is paused, so it is timed by the tick and not by the level's clock.
Cutout cursor_picture(const Simulation& sim) {
    const Sprite& sprite = *sim.game->cursor;
    Cutout picture = first_clip_frame(sprite, sim.globals.tick * one_tick.raw).body;
    // A sprite's default pivot is at its feet, but a crosshair points with its centre.
    if (sprite.figure.y + sprite.figure.height == 0) picture.offset.y += (sprite.figure.height + 1) / 2;
    return picture;
}

}  // namespace

void draw_stick_cursors(const Simulation& sim, Canvas& canvas) {
    if (sim.game->cursor == nullptr) return;
    for (const KindId kind : sim.game->leader_kinds) {
        for (const Slot slot : sim.all(kind)) {
            if (sim.is_dead(slot) || canvas.hides(slot) || sim.input_of(slot).aiming != Aiming::stick) continue;
            const Vec2 ahead = unit_vector(aim_of(sim, slot)) * (tiles_to_stick_cursor * sim.game->tile_size);
            const Vec2 at = canvas.projection().shown(sim.centre_of(slot) + ahead) + canvas.draw_offset_of(slot);
            canvas.picture(cursor_picture(sim), {rounded(at.x), rounded(at.y)}, {.layer = overlay_layer});
        }
    }
}

void draw_mouse_cursor(const Simulation& sim, const DevicesInUse& devices, DrawList& list) {
    if (sim.game->cursor == nullptr) return;
    const PlayerInput& input = sim.globals.input.players[0];
    std::optional<Point> at = devices.mouse;
    if (sim.screens.empty()) {
        if (input.aiming == Aiming::stick) return;
        if (!at && input.aiming == Aiming::pointer && sim.game->view != View::first_person) at = input.pointer;
    }
    const Cutout picture = cursor_picture(sim);
    if (!at || picture.picture == PictureId::none) return;
    const Size screen = sim.game->size;
    list.quads.push_back(
        {.picture = picture.picture,
         .at = to_floats(at->x + (list.size.width - screen.width) / 2, at->y + (list.size.height - screen.height) / 2),
         .pivot = to_floats(-picture.offset.x, -picture.offset.y),
         .layer = 2 * interface_layer});
}

}  // namespace bestiary::draw
