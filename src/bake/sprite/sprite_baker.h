// From the `sprite` key of a definition to a `Sprite`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <bestiary/sprite.h>

#include "bake/game_files.h"
#include "bake/sprite/atlas_builder.h"
#include "bake/sprite/sheet.h"
#include "language/keys/keys.h"

namespace bestiary::baker {

// `definition` is a path or a table. All its mistakes are reported.
std::optional<Sprite> bake_sprite(const Node& definition, const GameFiles& files, AtlasBuilder& atlas,
                                  Problems& problems, SheetLog* log = nullptr);

std::vector<KeyDoc> sprite_key_docs();
std::vector<KeyDoc> clip_key_docs();

}  // namespace bestiary::baker
