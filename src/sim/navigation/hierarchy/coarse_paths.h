// Plans paths on the region graph. Such a coarse path costs little however far its goal is, and may be a little longer
// than the shortest. Only its first part is found cell by cell, and its walker asks for the next as that runs out.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// With this many walkers on paths of their own, paths are coarse in a level of any size.
inline constexpr std::size_t many_walkers = 64;
inline constexpr int ticks_to_set_off = 24;
// The cells that exact searches can look at before a walker has waited too long.
inline constexpr std::int64_t cells_worth_waiting_for = 100'000;
// A crowd fills a level that has at most this many cells for each creature.
inline constexpr std::int64_t cells_for_each_creature = 32;

// Each of many walkers looks for a shortcut at least once in this many ticks, which is a power of two.
inline constexpr std::size_t longest_without_looking = 16;

// Walkers take turns at what need not be done in every tick. `period` is a power of two.
inline bool has_turn(const Simulation& sim, Slot slot, std::size_t period) {
    return ((static_cast<std::size_t>(sim.globals.clock) + sim.seniority(slot)) & (period - 1)) == 0;
}

inline bool is_coarse(const Path& path) { return path.query.walker == nowhere; }

inline std::int64_t cell_count(const Simulation& sim, const SearchQuery& query) {
    const Size size = field_size(query, sim.level().size_in_tiles, sim.game->tile_size);
    return std::int64_t{size.width} * size.height;
}

// Whether a flow field for this query takes so long to spread that its walkers set off on coarse paths meanwhile. That
// would not pay for a crowd that fills the level.
inline bool spreads_slowly(const Simulation& sim, const SearchQuery& query) {
    return cell_count(sim, query) > std::max(cells_worth_waiting_for, cells_for_each_creature * sim.creatures.slots());
}

// The cells that all hurried flow fields together may settle in one tick.
inline constexpr int most_hurried_effort = 65'536;

// Whether a new flow field is spread over its whole level in half a second, while its walkers wait or head straight for
// the goal. A coarse path among shapes costs about three times as much to follow, so a lone field on a fine grid is
// hurried for a thinner crowd too. Any of those that it has not reached by then take coarse paths after all.
bool is_hurried(const Simulation& sim, const FlowField& field);

// Returns how many walkers may be given coarse paths in one tick. At that rate, all have one within half a second.
inline std::size_t coarse_paths_in_a_tick(const Simulation& sim) {
    return std::max<std::size_t>(sim.creatures.slots() / ticks_to_set_off, 128);
}

// Gives coarse paths to those of the `requesters` that exact searches might keep waiting, and takes them off the list.
void plan_coarse_paths(Simulation& sim, std::vector<Slot>& requesters);
// Gives a coarse path to Creatures::path_goal. It returns false if the walker still needs an exact search. `requesters`
// is how many share the tick.
bool plan_coarse_path(Simulation& sim, Slot slot, std::size_t requesters = 1);

}  // namespace bestiary::sim
