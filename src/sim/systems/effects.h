// Sounds, particles, screen shake and fades. A sound is only an event for the host to play. The others are in the
// state, so that a restored snapshot looks as it did, but no rule can read them.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

void play_sound(Simulation& sim, Slot by, SoundId sound, Number volume = 1, Number pitch = 1);
void emit_particles(Simulation& sim, std::uint32_t effect, Vec2 at, Angle heading);
// Starts a screen shake, unless a stronger one is under way.
void shake(Simulation& sim, Fixed pixels, Time length);
// Fades the picture to `darkness`, from 0 for clear to 1 for fully dark. With no `style`, a picture that is not clear
// keeps the style that it has.
void fade(Simulation& sim, Fixed darkness, Time length, TransitionStyle style);
// Advances the effects by a tick. Shakes and fades go on while the game is paused, and particles stand still.
void age_effects(Simulation& sim);

}  // namespace bestiary::sim
