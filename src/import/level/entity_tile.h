// Fits the tile of an LDtk entity to the entity's size, in each of the ways that LDtk calls a "tile render mode".
#pragma once

#include <bestiary/math.h>

#include "import/parse/json.h"
#include "import/pixels.h"

namespace bestiary::importers {

struct FittedTile {
    Image picture;
    Box box;  // The picture is stretched to fill this, which is measured from the entity's top left corner.
};

// `def` is the entity's definition. `size` is in pixels, and `pivot` is a fraction of it.
FittedTile fit_entity_tile(Image tile, const JsonValue& def, Vec2 size, Vec2 pivot);

}  // namespace bestiary::importers
