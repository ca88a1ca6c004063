// Finds every text that a game can show and shapes it in advance, so that a running game needs no font library. To
// shape a text is to choose and position its glyphs.
#pragma once

#include "bake/baker.h"
#include "bake/sprite/atlas_builder.h"
#include "language/keys/definitions.h"

namespace bestiary::baker {

// Replaces `{game_name}` in each `text` and `ask` of game.toml's tree. On a built-in screen, the name is also set to
// wrap at the screen's width.
void fill_in_game_name(Node& game, int screen_width);

// Shapes the texts of the HUD, the screens, the notices and the creatures' speech in each of the game's languages. It
// adds the languages and the shaped texts to `package`, and their glyphs to `atlas`. It must compile the rules to
// find the texts, and calls `with_rules` then, so that other work which needs them does not compile them again.
void bake_texts(const GameAssetsDef& def, const Extensions& extensions, const GameFiles& files,
                const BakeExtras& extras, Package& package, AtlasBuilder& atlas, Problems& problems,
                const std::function<void(Scope& director)>& with_rules);

}  // namespace bestiary::baker
