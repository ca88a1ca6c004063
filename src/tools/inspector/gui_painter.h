// Dear ImGui's triangles as pixels, on the CPU. So one picture serves both renderers, and tests can look at it.
#pragma once

#include <bestiary/image.h>

#include "tools/layer.h"

struct ImDrawData;

namespace bestiary::tools {

// Gives the part of the display that `picture` now covers, with straight alpha. It is empty if nothing is drawn.
Rect paint_gui(const ImDrawData& data, Image& picture);

}  // namespace bestiary::tools
