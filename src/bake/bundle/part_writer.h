// Compresses a game's pictures and sounds into the parts that model/bundle/parts.h describes.
#pragma once

#include <string>
#include <vector>

#include <bestiary/bake.h>

#include "bake/layer.h"
#include "model/bundle/parts.h"
#include "model/game.h"

namespace bestiary::baker {

struct BundleParts {
    bundle::PartTable table;
    std::vector<std::string> bytes;  // There is always at least one part.
};

BundleParts write_parts(const Game& game, const BakeCache& cache);

// Returns a whole chunk that holds these bytes.
std::string deflated_chunk(std::string_view tag, std::string_view bytes);

}  // namespace bestiary::baker
