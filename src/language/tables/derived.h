// The compiler's last step. It precomputes values from the compiled tables, such as bounding sizes and lists of kinds,
// which let the simulation skip work. It also marks the rules that dead creatures skip.
#pragma once

#include "language/layer.h"
#include "model/game.h"

namespace bestiary::language {

void derive_tables(Game& game);

}  // namespace bestiary::language
