// A spawned creature is added to the world only after every creature has run its rules, so until then it has no id. A
// rule that keeps it, as `pet = spawn(wolf)` does, holds a ticket instead: a CreatureId with no serial, whose slot is
// the number of the ticket. Once the creature exists, each ticket for it is exchanged for its id.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "sim/state/simulation.h"

namespace bestiary::sim {

constexpr bool is_ticket(CreatureId id) { return id.serial == 0 && id.slot != 0; }

// Returns a ticket for a spawn that is in the queue.
CreatureId ticket_for(Simulation& sim, QueuedSpawn& spawn);
// Returns a ticket for the last member of a group that the creature has queued, or a null id.
CreatureId ticket_for_last_spawn(Simulation& sim, Slot parent, GroupId group);
// Tells whether the id is a ticket whose creature is still in the queue.
bool is_awaited(const Simulation& sim, CreatureId id);

// Exchanges the tickets for one tick's spawns.
class TicketExchange {
public:
    // Forgets the earlier tickets, and notes those of these spawns.
    void begin(std::span<const QueuedSpawn> spawns);
    // Notes the creature that a spawn has become. The id is null if there was no room for it.
    void note(const QueuedSpawn& spawn, CreatureId id);
    // Exchanges the tickets among the initial values of a creature that is about to be added.
    void exchange(const Simulation& sim, std::span<InitialValue> values);
    // Exchanges the tickets in every variable, queued write and message.
    void finish(Simulation& sim);

private:
    CreatureId* find(std::uint32_t ticket);
    void exchange(CreatureId& id);
    void exchange(const Simulation& sim, VariableId variable, Value& value);

    std::vector<std::pair<std::uint32_t, CreatureId>> ids_;  // Sorted by ticket.
};

}  // namespace bestiary::sim
