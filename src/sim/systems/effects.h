// What is only seen or heard. It is in the state so that a snapshot looks as it did, but no rule can read it.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

void play_sound(Simulation& sim, Slot by, SoundId sound, Number volume = 1);
void throw_particles(Simulation& sim, std::uint32_t effect, Vec2 at, Angle heading);
// A stronger shake that is under way goes on.
void shake(Simulation& sim, Fixed pixels, Time length);
void fade(Simulation& sim, Fixed darkness, Time length);
// Shakes and fades go on under a pause; particles stand still.
void age_effects(Simulation& sim);

}  // namespace bestiary::sim
