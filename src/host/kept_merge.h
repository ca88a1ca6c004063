// Decides whose value is stored when two windows or tabs of a game have both changed one kept value.
#pragma once

#include <bestiary/world.h>

#include "host/layer.h"
#include "model/game.h"

namespace bestiary::host {

// One window's change to one kept value.
struct KeptChange {
    VariableId variable{};
    Number from;
    Number to;
};

// A change replaces the stored value, unless that value is already further in the direction of the change. A change to
// a setting, such as a volume, always replaces it.
bool replaces_stored_value(const KeptChange& change, Number stored, const Game& game);

// The value that game.toml gives to a kept variable. True is 1.
Number initial_kept_value(VariableId variable, const Game& game);

}  // namespace bestiary::host
