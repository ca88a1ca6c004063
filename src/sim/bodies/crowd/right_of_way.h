// Soft bodies can hold each other still for ever, as two do at a door. So one who is held up, with nobody ahead who has
// the right of way, barges on until it is clear.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Sets Flag::stalled and Flag::has_right_of_way. It needs the pressures, and comes before any body moves.
void settle_right_of_way(Simulation& sim);

}  // namespace bestiary::sim
