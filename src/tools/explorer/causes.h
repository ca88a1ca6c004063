// Works out why a level was not finished. It starts from a rule that would have finished it, and follows what that rule
// waits for back through other rules: a state, a message, a variable, or a thing that the player must get to.
#pragma once

#include "tools/explorer/search/level_search.h"

namespace bestiary::tools {

struct Cause {
    std::string text;            // Each step of the chain, ending at its root. It is empty if nothing is known.
    const Node* rule = nullptr;  // The last rule of the game's own in the chain.
};

Cause why_unfinished(Crew& crew, const LevelSearch& search);

// Returns the solid things of a moment's level, such as doors, that were shut and in their places whenever the search
// looked. It leaves `play` at that moment.
std::vector<Slot> solids_that_never_opened(Playthrough& play, const LevelSearch& search, const Moment& first);

}  // namespace bestiary::tools
