// Gathers from the world what a platformer's step needs: its movement parameters, and the solid creatures near it.
#pragma once

#include "sim/bodies/platformer/step.h"
#include "sim/state/simulation.h"

namespace bestiary::sim {

// The solid creatures that are at most `within` pixels from one body, nearest first, up to 24 of them.
class NearbySolids {
public:
    NearbySolids(const Simulation& sim, Slot slot, Fixed within);

    std::span<const SolidBody> all() const { return {platforms_.data(), count_}; }

private:
    std::array<SolidBody, 24> platforms_;
    std::size_t count_ = 0;
};

PlatformerParams platformer_params_of(const Simulation& sim, Slot slot);
// Returns the parameters with which the creature's jumps are planned and made. So that few navigation graphs are
// needed, a variable that has changed is rounded down: to the kind's own value if it is less than double that, and
// otherwise to two significant bits. `jumps` is not rounded.
PlatformerParams planning_params_of(const Simulation& sim, Slot slot);

}  // namespace bestiary::sim
