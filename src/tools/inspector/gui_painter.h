// Rasterises Dear ImGui's draw data on the CPU. The same picture then serves both the OpenGL and the software renderer,
// and tests can examine it.
#pragma once

#include <bestiary/image.h>

#include "tools/layer.h"

struct ImDrawData;

namespace bestiary::tools {

// Paints into `picture`, with straight alpha, and resizes it to an area that covers everything drawn. Returns that area
// of the display, which is empty if nothing was drawn.
Rect paint_gui(const ImDrawData& data, Image& picture);

}  // namespace bestiary::tools
