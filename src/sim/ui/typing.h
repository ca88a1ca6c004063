// Times the texts that a screen types out. The time is the screen's age, so typing needs no state of its own.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

struct Typing {
    const Element* element = nullptr;  // The element that is being typed, or null if all are complete.
    Time elapsed;
    Time length;  // It comes from the text in the source language, so a player's language changes no timing.
};

Typing typing_in(const Simulation& sim, const OpenScreen& open);
// Returns how much of an element's text has appeared, from 0 to 1.
Fixed typed_share(const Simulation& sim, const Element& element);

// Plays the voice of the text that is being typed. A press or a tap completes the text, and is taken out of `input`.
void run_typing(Simulation& sim, OpenScreen& open, PlayerInput& input);

}  // namespace bestiary::sim
