// Draws the inspector's gizmos over the game: the ghosts and their trails, and the selected creature's hitboxes, field
// of view, path and state label.
#pragma once

#include "tools/inspector/ghosts.h"
#include "tools/inspector/screen_projection.h"

namespace bestiary::tools {

// Adds quads to `list`, and lines to ImGui's background. `ghosts` may be null. Returns the projection that was used,
// for picking.
ScreenProjection draw_gizmos(const Simulation& sim, CreatureId selected, const Ghosts* ghosts, float between,
                             ScreenProjection::Area game_area, DrawList& list);

}  // namespace bestiary::tools
