// What the workbench draws over the game: ghosts, and the chosen creature's boxes, senses and way.
#pragma once

#include "tools/inspector/ghosts.h"
#include "tools/inspector/lens.h"

namespace bestiary::tools {

// Adds quads to the list, and lines to the interface's background. `ghosts` may be null.
Lens draw_marks(const Simulation& sim, CreatureId subject, const Ghosts* ghosts, float between, Lens::Area stage,
                DrawList& list);

}  // namespace bestiary::tools
