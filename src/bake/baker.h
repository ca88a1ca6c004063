// Baking, with what only the viewer, scenarios and hot reload need of it.
#pragma once

#include <bestiary/bake.h>

#include "bake/cache/work_cache.h"
#include "bake/game_files.h"
#include "bake/sprite/sheet.h"
#include "language/compile.h"
#include "model/game.h"

namespace bestiary::baker {

// What a bake leaves for the next one of the same game.
struct BakeMemory {
    HeldWork work;
    KnownSheets sheets;
    std::vector<Piece> pieces;  // Of `atlas`.
    std::shared_ptr<const Atlas> atlas;
};

struct BakeExtras {
    std::string level;         // A map to bake even if the game does not list it.
    bool is_lone_art = false;  // The folder is no game's, so only the definitions in memory count.
    bool captions = false;     // See content/captions.h.
    GuestRules guests;
    const BakeMemory* last = nullptr;  // Its pieces' pixels move to the new atlas, if one is made.
    BakeMemory* next = nullptr;
};

Result<Content> bake_files(const GameFiles& files, const GameSource& source, const BakeExtras& extras);

}  // namespace bestiary::baker
