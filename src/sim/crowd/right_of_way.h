// Soft bodies can hold each other still for ever, as two do at a door. So one who is held up, with nobody ahead who has
// the right of way, barges on until it is clear.
#pragma once

#include "sim/simulation.h"

namespace bestiary {

// Sets Flag::stalled and Flag::barging. It needs the pressures, and comes before any body moves.
void settle_right_of_way(Simulation& sim);

}  // namespace bestiary
