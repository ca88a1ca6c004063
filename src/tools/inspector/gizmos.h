// Draws the inspector's gizmos over the game: the ghosts (translucent copies that show where creatures went before an
// edit) and their trails, and the selected creature's hitboxes, field of view, path and state label.
#pragma once

#include "tools/inspector/ghosts.h"
#include "tools/inspector/screen_projection.h"

namespace bestiary::tools {

// Adds quads to `list`, and lines to ImGui's background. In the first person it adds only the lines. `ghosts` may be
// null. `between` is the fraction of a tick, from 0 to 1, by which positions are interpolated. Returns the projection
// that was used, for picking a creature with the mouse.
ScreenProjection draw_gizmos(const Simulation& sim, CreatureId selected, const Ghosts* ghosts, float between,
                             ScreenProjection::Area game_area, DrawList& list);

}  // namespace bestiary::tools
