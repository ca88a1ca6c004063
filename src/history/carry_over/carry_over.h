// Loads a world's state into a simulation whose content may be a different version of the same game. Loading a save and
// hot reload both use this. docs/saves.md, "When the game has changed", lists what is kept.
#pragma once

#include <bestiary/save.h>

#include "history/save/fields.h"
#include "sim/state/simulation.h"

namespace bestiary::history {

// Replaces the state of `sim` with `saved.state`, converted to fit `sim.game`. The saved state must pass `is_valid`.
CarriedOver carry_over(const SaveContents& saved, Simulation& sim);

}  // namespace bestiary::history
