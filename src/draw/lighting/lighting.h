// Declares the passes that light a frame and grade its colours. All that they make is a pure function of the world.
#pragma once

#include "draw/canvas.h"

namespace bestiary::draw {

// Fills the list's `lighting`. In the first-person view, the list must have its scene already.
void draw_lights(const Simulation& sim, const Canvas& canvas, DrawList& list);
// Fills the list's `grading`, and adds the quad of the action `flash`.
void draw_screen_effects(const Simulation& sim, Canvas& canvas, DrawList& list);

// Appends the edges that cast shadows within an area of the ground. Both are in ground coordinates.
void find_shadow_edges(const Simulation& sim, const Box& area, float progress, std::vector<ShadowEdge>& edges);

// Returns Quad::ground_row for something that stands at this y of the picture.
inline std::int16_t ground_row_at(int y, const Canvas& canvas) {
    return static_cast<std::int16_t>(std::clamp(y - canvas.visible().y, -INT16_MAX, +INT16_MAX));
}

// Returns where a creature is on the ground at a moment between the last two ticks: see Canvas::progress.
inline Vec2 position_between_ticks(const Simulation& sim, Slot slot, float progress) {
    const Fixed part = Fixed::from_raw(static_cast<std::int64_t>(progress * Fixed::one));
    return sim.creatures.previous_position[slot] + sim.last_move_of(slot) * part;
}

}  // namespace bestiary::draw
