// A save may come from anyone, so no number in it is used as an index before it is checked.
#pragma once

#include "history/save/name_table.h"
#include "sim/state/state.h"

namespace bestiary::history {

// Whether all that `carry_over` looks up is in the glossary.
bool is_sound(const NameTable& name_table, const WorldState& state);

// These two are for a sound state, and cover what `carry_over` would make afresh.
bool fits_as_it_is(const Game& game, const WorldState& state);
bool has_sound_navigation(const WorldState& state, Size grid);

}  // namespace bestiary::history
