// From the files that a font names to its typefaces.
#pragma once

#include "bake/game_files.h"
#include "bake/text/font_keys.h"
#include "bake/text/typeface.h"

namespace bestiary::baker {

// The size at which the stock font is drawn pixel for pixel.
inline constexpr int stock_font_size = 10;

// `default_size` serves a font that has no size of its own. If any file is wrong there are no typefaces at all.
Typefaces open_typefaces(const FontDef& def, int default_size, const GameFiles& files, Problems& problems);

}  // namespace bestiary::baker
