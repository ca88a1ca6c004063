#include "history/carry_over/edited_keys.h"

#include <algorithm>

#include "sim/rooms/memory.h"
#include "sim/rules/rules.h"
#include "sim/systems/levels.h"
#include "sim/systems/population.h"
#include "sim/systems/tiles.h"

namespace bestiary::history {
namespace {

// Returns a variable's new id if it is a key whose expression was added, changed or removed.
std::optional<VariableId> edited_key(const NameTable::KindVariable& was, const Kind& kind,
                                     const Translation& translation) {
    const std::optional<VariableId> id = translation.variable(VariableId{was.variable});
    if (!id) return std::nullopt;
    const InitialValueExpr* key = computed_key(kind, *id);
    return was.expression != (key != nullptr ? key->source->text : "") ? id : std::nullopt;
}

Value old_value(const OldCreature& old, VariableId id) {
    for (const auto& [variable, offset, initial, expression] : old.kind.variables) {
        if (VariableId{variable} == id) return offset < 0 ? initial : old.variables[static_cast<std::size_t>(offset)];
    }
    return 0;
}

// Goes to the level of a room, as it is remembered but without the creatures of its records.
void travel_to(Simulation& sim, StoredRoom room) {
    for (StoredCreature& one : room.creatures) one.id = {};
    request_level_change(sim, LevelChange::travel, room.level);
    sim.rooms.push_back(std::move(room));
    apply_level_change(sim);
}

}  // namespace

bool has_edited_keys(const NameTable::Kind& was, const Kind& kind, const Translation& translation) {
    return std::any_of(was.variables.begin(), was.variables.end(), [&](const NameTable::KindVariable& variable) {
        return edited_key(variable, kind, translation).has_value();
    });
}

void evaluate_edited_keys(Simulation& sim, Slot slot, const OldCreature& old, const Translation& translation) {
    const Kind& kind = sim.kind_of(slot);
    for (const NameTable::KindVariable& was : old.kind.variables) {
        const std::optional<VariableId> id = edited_key(was, kind, translation);
        if (!id) continue;
        const InitialValueExpr* key = computed_key(kind, *id);
        const Value value = key != nullptr ? evaluate(sim, key->value, lane_of(slot))
                                           : kind.variables[static_cast<std::size_t>(*id)].initial;
        const bool is_health = *id == VariableId::health;
        if (is_health) sim.write(slot, VariableId::max_health, value);
        if (!is_health || old_value(old, VariableId::health) == old_value(old, VariableId::max_health))
            sim.write(slot, *id, value);
    }
}

void evaluate_edited_keys(const Simulation& sim, std::uint32_t level, StoredRoom& room,
                          const std::vector<EditedRecord>& records, const Translation& translation) {
    if (records.empty()) return;
    Simulation trial(sim.content);
    static_cast<WorldState&>(trial) = sim;
    rebuild_kind_lists(trial);
    rebuild_cells(trial);
    if (level != sim.globals.level) travel_to(trial, room);
    std::vector<bool> wanted(trial.level().placements.size(), true);
    const std::vector<CreatureId> ids = restore_creatures(trial, room, wanted);
    for (const auto& [index, old] : records) {
        if (!ids[index]) continue;
        const Slot slot = ids[index].slot;
        const Value* variables = trial.variables.data() + trial.creatures.block[slot];
        const std::vector<Value> before(variables, variables + trial.kind_of(slot).initial_block.size());
        evaluate_edited_keys(trial, slot, old, translation);
        // The other variables may refer to creatures of the copy, so only what has changed is stored.
        for (std::size_t i = 0; i < before.size(); ++i) {
            if (variables[i] != before[i]) room.variables[room.creatures[index].block + i] = variables[i];
        }
    }
}

}  // namespace bestiary::history
