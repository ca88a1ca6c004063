// Renders the frames of a parsed Aseprite file, by blending its cels as Aseprite does. A cel is the picture of one
// layer in one frame.
#pragma once

#include <functional>

#include "import/aseprite/document.h"

namespace bestiary::importers::aseprite {

// Returns the bounds of a cel's visible pixels on the canvas, ignoring the cel's opacity.
Rect drawn_area(const Document& document, const DocumentFrame& frame, const Cel& cel);

// Flattens the cels of the layers for which `wanted` returns true. `wanted` is never called for a group.
Image paint(const Document& document, int frame, const std::function<bool(int layer)>& wanted);

// Throws `ImportError` if rendering every frame would take too long. Linked cels, tilemaps and groups let a small file
// demand any amount of work.
void check_painting_cost(const Document& document);

}  // namespace bestiary::importers::aseprite
