// Lists what the sprite editor can change in one clip of a creature: its pivot, its body, its hurtboxes and its
// hitboxes. For each it says where the value comes from, and which keys of the creature's own file change it.
#pragma once

#include "bake/sprite/sprite_baker.h"
#include "model/game.h"
#include "tools/editor/requests.h"

namespace bestiary::tools::editor {

struct ShownClip {
    const Game& game;
    KindId kind;
    std::string file;    // The creature's own.
    const Node& sprite;  // The key `sprite`, with all that it inherits.
    const DraftSprite& draft;
    std::size_t clip;  // An index into the clips of the sprite, and of its draft.
    const Direction& direction;
    const State* attack;  // The state that strikes with this clip, or null.
};

// Sets `shapes`, `additions` and `adoptions` in `reply`. apps/editor/src/visual/sprite_data.ts describes them.
void list_shapes(const ShownClip& shown, Json& reply);

}  // namespace bestiary::tools::editor
