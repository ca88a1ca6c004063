// What creatures are told: hits, input and the events of frames.
#pragma once

#include "sim/simulation.h"

namespace bestiary {

// Queues it for the next delivery, if the receiver has a rule for it.
void send(Simulation& sim, const Message& message);
// Turns this tick's input into messages and presses.
void announce_input(Simulation& sim);
// A creature in hit-stop gets its messages afterwards, so that no press is lost.
void deliver_messages(Simulation& sim);

}  // namespace bestiary
