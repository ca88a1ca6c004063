// Baking, with what only the viewer and scenarios need of it.
#pragma once

#include <bestiary/bake.h>

#include "bake/game_files.h"
#include "content/game.h"

namespace bestiary {

struct BakeExtras {
    std::string level;         // A map to bake even if the game does not list it.
    bool is_lone_art = false;  // The folder is no game's, so only the definitions in memory count.
    bool captions = false;     // See content/captions.h.
    GuestRules guests;
};

Result<Content> bake_files(const GameFiles& files, const GameSource& source, const BakeExtras& extras);

}  // namespace bestiary
