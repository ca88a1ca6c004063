// Picks the items that a screen with the key `offer` shows.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Marks at most `offer` of the screen's visible choices in `open`, at random.
void draw_offer(Simulation& sim, const Screen& screen, OpenScreen& open);

}  // namespace bestiary::sim
