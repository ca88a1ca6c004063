// Bakes the pictures of the key `outline`. An outline is a picture of its own, with nothing in its middle, so it looks
// right around a translucent creature and needs nothing of the renderers.
#pragma once

#include <unordered_map>

#include "bake/sprite/atlas_builder.h"
#include "language/rules/scope.h"

namespace bestiary::baker {

// Outlines by the hash of the picture that they surround, which hot reload keeps from one bake to the next.
using OutlineCache = std::unordered_map<std::uint64_t, TrimmedPicture>;

// Returns the pictures of the creatures that have the key `outline`, or that something can give one. `director` is the
// scope of a game whose rules have all been compiled.
std::vector<PictureId> pictures_to_outline(const Scope& director);

// Adds an outline of each picture to `atlas`, unless the atlas has passed its limit. `last` and `next` may be null.
PictureSwaps bake_outlines(std::vector<PictureId> pictures, AtlasBuilder& atlas, const OutlineCache* last = nullptr,
                           OutlineCache* next = nullptr);

}  // namespace bestiary::baker
