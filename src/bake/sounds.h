// Collects a game's sounds. Each file is stored unchanged, unless it must be converted so that every platform can
// decode it.
#pragma once

#include "bake/cache/work_cache.h"
#include "bake/game_files.h"
#include "model/package.h"

namespace bestiary::baker {

// Reads the sounds in the folder sounds/, and those in `listed`, which holds the entries of the key `sounds`.
std::vector<Sound> bake_sounds(const std::vector<Node>& listed, const GameFiles& files, WorkCache& cache,
                               Problems& problems);

}  // namespace bestiary::baker
