// From an Aseprite document to pixels.
#pragma once

#include <functional>

#include "import/aseprite/document.h"

namespace bestiary::importers::aseprite {

// The part of the canvas that a cel covers.
Rect cel_area(const Document& document, const Cel& cel);
// The bounds of a cel's pixels on the canvas, whatever its opacity.
Rect drawn_area(const Document& document, const DocumentFrame& frame, const Cel& cel);

// Flattens the cels of the layers for which `wanted` holds. It is asked about the layers that hold pixels only.
Image paint(const Document& document, int frame, const std::function<bool(int layer)>& wanted);

// Links, tiles and groups let a small file ask for any amount of work. Throws `Refusal` if this one does.
void check_painting_cost(const Document& document);

}  // namespace bestiary::importers::aseprite
