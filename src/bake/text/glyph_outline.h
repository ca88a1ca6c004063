#pragma once

#include "bake/text/typeface.h"

namespace bestiary::baker {

// The glyph's shape in white, grown by `width` pixels: with square corners if `hard`, and otherwise round.
GlyphPicture outlined(const GlyphPicture& glyph, int width, bool hard);

}  // namespace bestiary::baker
