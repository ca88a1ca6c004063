// Puts a world's state into a simulation whose content may be another version of its game.
#pragma once

#include "player/time/glossary.h"
#include "sim/simulation.h"

namespace bestiary {

enum class CarriedOver : std::uint8_t { exactly, by_name, to_another_level };

// The state must be sound by the glossary, and not be the simulation's own.
CarriedOver carry_over(const Glossary& glossary, const WorldState& state, Simulation& sim);

}  // namespace bestiary
