// Gathers a game's sounds. They stay as their files are, unless a player could not decode one.
#pragma once

#include "bake/cache/work_cache.h"
#include "bake/game_files.h"
#include "model/package.h"

namespace bestiary::baker {

// Those in the folder sounds/, and those that `listed` names.
std::vector<Sound> bake_sounds(const std::vector<Node>& listed, const GameFiles& files, WorkCache& cache,
                               Problems& problems);

}  // namespace bestiary::baker
