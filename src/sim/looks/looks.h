// The effects that change only how creatures are drawn: squash, afterimages and floating texts.
#pragma once

#include "sim/rules/rules.h"

namespace bestiary::sim {

// `color` is a value of Type::color, which may be `none`.
void leave_afterimage(Simulation& sim, Slot slot, Value color, Time life);
// Carries out the action `float_text`. `point` is the value of its third argument.
void float_text(Simulation& sim, const ActionCall& call, const Lane& lane, Value color, Time life, Value point);
// Eases each creature's `squash` back by one tick, and removes the afterimages and texts that have faded.
void age_looks(Simulation& sim);

}  // namespace bestiary::sim
