// Collects a game's sounds. Each file is checked, and stored unchanged.
#pragma once

#include <array>
#include <string_view>

#include "bake/cache/work_cache.h"
#include "bake/game_files.h"
#include "model/package.h"

namespace bestiary::baker {

// The extensions of sound files. If two files in sounds/ differ only in these, the earlier extension is used.
inline constexpr std::array<std::string_view, 4> sound_extensions{".wav", ".ogg", ".flac", ".mp3"};

// Reads the sounds in the folder sounds/, and those in `listed`, which holds the entries of game.toml's key `sounds`.
// An entry that names a file replaces a sound of the same name in the folder.
std::vector<Sound> bake_sounds(const std::vector<Node>& listed, const GameFiles& files, WorkCache& cache,
                               Problems& problems);

}  // namespace bestiary::baker
