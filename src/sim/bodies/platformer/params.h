// From a world's creatures and level to what `stride` takes.
#pragma once

#include "sim/bodies/platformer/stride.h"
#include "sim/state/simulation.h"

namespace bestiary::sim {

// The solid creatures nearest to one body.
class NearbySolids {
public:
    NearbySolids(const Simulation& sim, Slot slot, Fixed within);

    std::span<const SolidBody> all() const { return {decks_.data(), count_}; }
    const SolidBody* find(CreatureId id) const;

private:
    std::array<SolidBody, 24> decks_;
    std::size_t count_ = 0;
};

PlatformerParams platformer_params_of(const Simulation& sim, Slot slot);
// What its leaps are planned and made with. A variable that has changed is rounded down, so that few maps serve.
PlatformerParams leap_params_of(const Simulation& sim, Slot slot);

}  // namespace bestiary::sim
