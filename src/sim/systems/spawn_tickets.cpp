#include "sim/systems/spawn_tickets.h"

#include <algorithm>

#include "core/sort.h"
#include "sim/rules/selectors.h"

namespace bestiary::sim {
namespace {

// `position` and `facing` are assigned like variables, but have no entry in Game::variables.
bool holds_creature(const Simulation& sim, VariableId variable) {
    const auto index = static_cast<std::size_t>(variable);
    return index < sim.game->variables.size() && sim.game->variables[index].type == Type::creature;
}

// Returns the index of the last queued spawn that passes the test. A creature's own are usually the last few.
template <typename Test>
std::optional<std::size_t> last_queued(const Simulation& sim, Test test) {
    for (std::size_t i = sim.queued_spawns.size(); i-- > 0 && sim.spend(1);) {
        if (test(sim.queued_spawns[i])) return i;
    }
    return std::nullopt;
}

}  // namespace

CreatureId ticket_for(Simulation& sim, QueuedSpawn& spawn) {
    if (spawn.ticket == 0) spawn.ticket = sim.globals.last_ticket = sim.globals.last_ticket % UINT32_MAX + 1;
    return {spawn.ticket, 0};
}

CreatureId ticket_for_last_spawn(Simulation& sim, Slot parent, GroupId group) {
    const CreatureId owner = is_director(parent) ? CreatureId{} : sim.creatures.id(parent);
    const std::optional<std::size_t> found = last_queued(sim, [&](const QueuedSpawn& spawn) {
        return spawn.owner == owner && is_member(sim, spawn.kind, group, parent);
    });
    return found ? ticket_for(sim, sim.queued_spawns[*found]) : CreatureId{};
}

bool is_awaited(const Simulation& sim, CreatureId id) {
    return is_ticket(id) && last_queued(sim, [&](const QueuedSpawn& spawn) { return spawn.ticket == id.slot; });
}

void TicketExchange::begin(std::span<const QueuedSpawn> spawns) {
    ids_.clear();
    for (const QueuedSpawn& spawn : spawns) {
        if (spawn.ticket != 0) ids_.push_back({spawn.ticket, {}});
    }
    compact_sort(ids_.begin(), ids_.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
}

CreatureId* TicketExchange::find(std::uint32_t ticket) {
    const auto found =
        std::partition_point(ids_.begin(), ids_.end(), [=](const auto& one) { return one.first < ticket; });
    return found != ids_.end() && found->first == ticket ? &found->second : nullptr;
}

void TicketExchange::note(const QueuedSpawn& spawn, CreatureId id) {
    if (spawn.ticket != 0) *find(spawn.ticket) = id;
}

void TicketExchange::exchange(CreatureId& id) {
    if (const CreatureId* made = is_ticket(id) ? find(id.slot) : nullptr) id = *made;
}

void TicketExchange::exchange(const Simulation& sim, VariableId variable, Value& value) {
    if (!holds_creature(sim, variable)) return;
    CreatureId id = to_creature(value);
    exchange(id);
    value = to_value(id);
}

void TicketExchange::exchange(const Simulation& sim, std::span<InitialValue> values) {
    if (ids_.empty()) return;
    for (InitialValue& initial : values) exchange(sim, initial.variable, initial.value);
}

void TicketExchange::finish(Simulation& sim) {
    if (ids_.empty()) return;
    for (Message& message : sim.messages) exchange(message.to);
    for (QueuedWrite& write : sim.writes) {
        exchange(write.to);
        exchange(sim, write.variable, write.value);
    }
    for (std::size_t id = 0; id < sim.game->variables.size(); ++id) {
        const auto variable = static_cast<VariableId>(id);
        for (std::size_t kind = 0; holds_creature(sim, variable) && kind < sim.slots_by_kind.size(); ++kind) {
            const std::int32_t offset = sim.game->kinds[kind].variables[id].offset;
            if (offset < 0) continue;
            for (const Slot slot : sim.slots_by_kind[kind])
                exchange(sim, variable, sim.variables[sim.creatures.block[slot] + static_cast<std::size_t>(offset)]);
        }
    }
}

}  // namespace bestiary::sim
