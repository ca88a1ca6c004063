// Finds every text that a game can show, and has it typeset.
#pragma once

#include "bake/game_files.h"
#include "bake/sprite/atlas_builder.h"
#include "language/keys/definitions.h"

namespace bestiary::baker {

// Replaces `{game_name}` in the texts of game.toml's tree, and has a stock screen wrap the name at the screen's width.
void fill_in_game_name(Node& game, int screen_width);

ShapedTexts bake_texts(const GameAssetsDef& def, const Package& package, const GameFiles& files, bool with_captions,
                       AtlasBuilder& atlas, Problems& problems);

}  // namespace bestiary::baker
