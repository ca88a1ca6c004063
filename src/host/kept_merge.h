// Decides whose value is stored when two windows or tabs of a game have both changed one kept value. A kept value is a
// variable, such as a high score, that a game remembers between runs.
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

// Whether a change replaces the stored value. It does, unless that value is already further in the direction of the
// change. For a variable that rules lower as a record, such as a best time, the initial value counts as the highest. A
// change to a setting, such as a volume, always replaces it.
bool replaces_stored_value(const KeptChange& change, Number stored, const Game& game);

// The value that game.toml gives to a kept variable. True is 1.
Number initial_kept_value(VariableId variable, const Game& game);

}  // namespace bestiary::host
