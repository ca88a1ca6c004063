// Resolves the key `like` in the entries of game.toml's `legend`.
#pragma once

#include "bake/layer.h"
#include "model/node.h"

namespace bestiary::baker {

// Merges each entry over the entry that its `like` names. Afterwards, each `like` that is left holds that entry's key.
void resolve_legend_parents(Node& legend, Problems& problems);

}  // namespace bestiary::baker
