// Draws the gizmos over the game with ImGui.
#pragma once

#include "tools/debugger/gizmos.h"

namespace bestiary::tools {

// Adds the shapes to ImGui's background, clipped to `game_area`.
void paint_gizmos(const Gizmos& gizmos, ScreenProjection::Area game_area);

}  // namespace bestiary::tools
