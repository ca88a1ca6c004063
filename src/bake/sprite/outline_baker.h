// Bakes the pictures of the key `outline`. An outline is a picture of its own, with nothing in its middle, so it looks
// right around a translucent creature and needs nothing of the renderers.
#pragma once

#include "bake/sprite/atlas_builder.h"
#include "language/rules/scope.h"

namespace bestiary::baker {

// Returns the pictures of the creatures that have the key `outline`, or that something can give one. `director` is the
// scope of a game whose rules have all been compiled.
std::vector<PictureId> pictures_to_outline(const Scope& director);

// Adds an outline of each picture to `atlas`, unless the atlas has passed its limit. `last` and `next` may be null,
// and let a hot reload reuse the outlines of the previous bake: see BakeMemory::outlines.
PictureSwaps bake_outlines(std::vector<PictureId> pictures, AtlasBuilder& atlas, const PiecesByHash* last = nullptr,
                           PiecesByHash* next = nullptr);

}  // namespace bestiary::baker
