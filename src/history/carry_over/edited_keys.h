// Evaluates again the keys of a creature whose expressions were edited. There is no telling whether play has changed
// such a variable, so the new value always wins, except that a wounded creature keeps its health.
#pragma once

#include "history/carry_over/translation.h"
#include "sim/state/simulation.h"

namespace bestiary::history {

// A creature in the old version of the game.
struct OldCreature {
    const NameTable::Kind& kind;
    std::span<const Value> variables;
};

// A record that has been carried over, and whose creature has edited keys.
struct EditedRecord {
    std::size_t index = 0;  // Into StoredRoom::creatures.
    OldCreature old;
};

bool has_edited_keys(const NameTable::Kind& was, const Kind& kind, const Translation& translation);
void evaluate_edited_keys(Simulation& sim, Slot slot, const OldCreature& old, const Translation& translation);

// Does the same for creatures that exist only as records in `room`. An expression needs a living creature, so they are
// brought back in a copy of `sim`, in which the player has travelled to `level`. `sim` must have no `rooms`.
void evaluate_edited_keys(const Simulation& sim, std::uint32_t level, StoredRoom& room,
                          const std::vector<EditedRecord>& records, const Translation& translation);

}  // namespace bestiary::history
