// From a world's creatures and level to what `stride` takes.
#pragma once

#include "sim/side/stride.h"
#include "sim/simulation.h"

namespace bestiary {

// With no decks.
inline Ground ground_of(const Simulation& sim) {
    return {*sim.game, sim.globals.level, sim.cells().data(), sim.game->collisions.data()};
}

// The solid creatures nearest to one body.
class Decks {
public:
    Decks(const Simulation& sim, Slot slot, Fixed within);

    std::span<const Deck> all() const { return {decks_.data(), count_}; }
    const Deck* find(CreatureId id) const;

private:
    std::array<Deck, 24> decks_;
    std::size_t count_ = 0;
};

Gait gait_of(const Simulation& sim, Slot slot);
// What its leaps are planned and made with. A variable that has changed is rounded down, so that few maps serve.
Gait leaping_gait_of(const Simulation& sim, Slot slot);

}  // namespace bestiary
