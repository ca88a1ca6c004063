// Works out why a level was not finished. It starts from a rule that would have finished it, and follows what that rule
// waits for back through other rules: a state, a message, a variable, a creature to beat, or a thing that the player
// must get to.
#pragma once

#include "tools/explorer/search/level_search.h"

namespace bestiary::tools {

struct Cause {
    std::string text;  // The root of the chain, and then what follows from it. It is empty if nothing is known.
    const Node* rule = nullptr;  // The rule or the key of the game's own that is nearest to the root.
    std::set<std::pair<int, std::uint32_t>>
        unreached;  // The level and the origin of each thing that it says was missed.
    KindSet kinds;  // Those that it names.
};

Cause why_unfinished(Crew& crew, const LevelSearch& search);

}  // namespace bestiary::tools
