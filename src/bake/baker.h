// The internal entry point for baking, with the options that only the art tools, scenarios (the tests of a game) and
// hot reload need.
#pragma once

#include <bestiary/bake.h>
#include <bestiary/tools/translation.h>

#include "bake/cache/work_cache.h"
#include "bake/game_files.h"
#include "bake/sprite/sheet.h"
#include "language/compile.h"
#include "model/game.h"

namespace bestiary::baker {

// The results that one bake keeps in memory to speed up the next bake of the same game, during hot reload.
struct BakeMemory {
    MemoryCache work;
    CachedSheets sheets;
    PiecesByHash outlines;               // Each outline, by the hash of the picture that it surrounds.
    std::vector<TrimmedPicture> pieces;  // The pictures that `atlas` was packed from.
    std::shared_ptr<const Atlas> atlas;
};

struct BakeExtras {
    std::string level;                 // The path of a map to bake even if the game does not list it.
    bool is_lone_art = false;          // The folder is not a game, so only the definitions in memory are read.
    bool captions = false;             // Whether to bake the characters that model/captions.h describes.
    const BakeMemory* last = nullptr;  // The results of the previous bake, if there was one.
    BakeMemory* next = nullptr;        // If not null, this receives the results of this bake.
    // If not null, this receives the list of the game's texts, and the game's translations are not read.
    TranslationTemplate* translation_template = nullptr;
};

// Bakes and compiles a game. Unlike the public `bake`, it does not require a game.toml, or warn of misnamed files.
Result<Content> bake_files(const GameFiles& files, const GameSource& source, const BakeExtras& extras);

}  // namespace bestiary::baker
