// Looks for traps: moments at which the player is alive, and can neither finish the level nor die. Each suspect gets a
// search of its own, and is a trap only if that search runs out of things to try, or gets nowhere for far longer than a
// win takes.
#pragma once

#include "tools/explorer/search/budget.h"

namespace bestiary::tools {

struct Trap {
    SharedMoment moment;
    std::vector<PlaceId> places;  // Those that the player is shut in. It is empty if the player can still roam.
};

// `level` is the search of the whole level, and `ticks_to_win` is what its first win took. It stops when `until` of the
// budget is used.
std::vector<Trap> find_traps(Crew& crew, const LevelSearch& level, std::int64_t ticks_to_win, const Budget& budget,
                             double until, std::uint64_t seed, std::size_t max_bytes);

}  // namespace bestiary::tools
