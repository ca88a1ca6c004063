// Advances the times that every creature keeps. These are the same for all kinds, so they are counted along whole
// columns, with SIMD.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Advances the level's clock and the timers of each creature's state, last hit and hit-stop. A creature in hit-stop is
// frozen, and the time in its state stands still.
void advance_clocks(Simulation& sim);

// How much a tick adds to Creatures::into_step, if the clip plays at its usual speed.
inline constexpr std::int32_t usual_clip_rate = one_tick.raw * Fixed::one;
inline constexpr int flags_that_stop_clips = bit(Flag::frozen) | bit(Flag::leaving) | bit(Flag::ended);

// The two kernels below work on the slots from `begin` up to `end`, which is excluded. Each writes a list, which needs
// room for that many slots, and returns its length.

// Advances the timers of the creatures that hit-stop and death do not concern, and lists the others.
std::size_t advance_usual_clocks(Creatures& creatures, Slot begin, Slot end, Slot* others);
// Adds `usual_clip_rate` to each clip that is playing, and lists the creatures whose frame is then over.
std::size_t advance_clip_clocks(Creatures& creatures, Slot begin, Slot end, Slot* due);

}  // namespace bestiary::sim
