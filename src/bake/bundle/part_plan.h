// Divides a game's pictures and sounds among the parts of its bundle. The title screen's come first, then the rest of
// the first level's with all the sound effects, and then what each later level adds. Music gets parts of its own, after
// the art of the first level that plays it, because nothing waits for music.
#pragma once

#include "bake/bundle/derivations.h"
#include "model/bundle/parts.h"
#include "model/game.h"

namespace bestiary::baker {

// Returns a table whose sizes and hashes are all 0. A derived picture is in the same part as its source.
bundle::PartTable plan_parts(const Game& game, const Derivations& derivations);

}  // namespace bestiary::baker
