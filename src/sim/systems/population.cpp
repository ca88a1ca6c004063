#include "sim/systems/population.h"

#include <algorithm>
#include <span>

#include "sim/bodies/bodies.h"
#include "sim/collision/nearby.h"
#include "sim/navigation/direction_table.h"
#include "sim/navigation/hierarchy/region_graph.h"
#include "sim/rules/index_cache.h"
#include "sim/rules/state_machines.h"
#include "sim/systems/spawn_tickets.h"

namespace bestiary::sim {
namespace {

// A variable can have a value for each row of a table, so the limit on creatures alone would not bound their memory.
constexpr std::size_t max_variable_values = std::size_t{1} << 26;

struct PopulationScratch {
    std::vector<Slot> marked;         // The creatures that are removed at the end of this tick.
    std::vector<QueuedSpawn> spawns;  // The spawns that are being carried out.
    std::vector<InitialValue> values;
    TicketExchange tickets;
};

// Returns the number of creatures, without the two directors, the hidden ones that run the game's and the level's
// rules.
std::size_t creature_count(const Simulation& sim) { return sim.creatures.slots() - sim.free_slots.size() - 2; }

void list_by_kind(Simulation& sim) {
    const Creatures& c = sim.creatures;
    for (std::vector<Slot>& slots : sim.slots_by_kind) slots.clear();
    for (Slot slot = 0; slot < c.slots(); ++slot) {
        if (c.serial[slot] != 0) sim.slots_by_kind[static_cast<std::size_t>(c.kind[slot])].push_back(slot);
    }
}

Slot take_slot(Simulation& sim) {
    if (sim.free_slots.empty()) {
        Creatures::each_column(sim.creatures, [](auto& column) { column.emplace_back(); });
        return sim.creatures.slots() - 1;
    }
    const Slot slot = sim.free_slots.back();
    sim.free_slots.pop_back();
    return slot;
}

// Allocates a creature's variables, from its kind's free list if possible, and returns where they start.
std::uint32_t take_block(Simulation& sim, KindId kind) {
    const std::vector<Value>& first = sim.game->kind(kind).initial_block;
    std::int64_t& free = sim.free_blocks[static_cast<std::size_t>(kind)];
    auto block = static_cast<std::size_t>(free);
    if (free < 0) {
        block = sim.variables.size();
        sim.variables.resize(block + first.size());
    } else {
        free = sim.variables[block];
    }
    std::copy(first.begin(), first.end(), sim.variables.begin() + static_cast<std::ptrdiff_t>(block));
    return static_cast<std::uint32_t>(block);
}

// Allocates a creature, and appends it to its kind's list even if that leaves the list unsorted.
Slot add_row(Simulation& sim, KindId kind, std::uint32_t serial) {
    Creatures& c = sim.creatures;
    const Slot slot = take_slot(sim);
    c.serial[slot] = serial;
    c.kind[slot] = kind;
    c.block[slot] = take_block(sim, kind);
    c.state[slot] = sim.game->kind(kind).start;
    c.requested[slot] = no_state;
    c.time_since_seen[slot] = c.time_since_hit[slot] = long_ago;
    sim.slots_by_kind[static_cast<std::size_t>(kind)].push_back(slot);
    // A health that is an expression is still 0 here, and the creature must not count as dead before it is computed.
    if (sim.is_dead(slot)) sim.write(slot, VariableId::health, Number::one);
    return slot;
}

void set_initial_values(Simulation& sim, Slot slot, std::span<const InitialValue> initial_values) {
    sim.write(slot, VariableId::home, to_value(sim.creatures.position[slot]));
    for (const InitialValue& initial_value : initial_values)
        sim.write(slot, initial_value.variable, initial_value.value);
}

// Computes the keys that are expressions. Call it after `set_initial_values`, because they may read those values.
void compute_keys(Simulation& sim, Slot slot, std::span<const InitialValue> initial_values) {
    const auto is_given = [&](VariableId variable) {
        return std::any_of(initial_values.begin(), initial_values.end(),
                           [&](const InitialValue& initial_value) { return initial_value.variable == variable; });
    };
    for (const InitialValueExpr& key : sim.kind_of(slot).computed_keys) {
        if (is_given(key.variable)) continue;
        sim.write(slot, key.variable, evaluate(sim, key.value, lane_of(slot)));
        note_change(sim, slot, change_of(key.variable));
    }
    if (!is_given(VariableId::max_health)) sim.write(slot, VariableId::max_health, sim.read(slot, VariableId::health));
}

std::uint32_t next_serial(Simulation& sim) {
    return sim.globals.last_serial = sim.globals.last_serial % last_creature_serial + 1;
}

CreatureId add_creature(Simulation& sim, const QueuedSpawn& spawn, std::span<const InitialValue> initial_values) {
    const CreatureId id = add_unstarted(sim, spawn);
    if (!id) return id;
    place_body(sim, id.slot, spawn.at);
    set_initial_values(sim, id.slot, initial_values);
    note_change(sim, id.slot, any_change);
    compute_keys(sim, id.slot, initial_values);
    // The values just set may let the body be inside a wall or above a solid, or give a rider another offset.
    if (sim.kind_of(id.slot).varies.body || sim.kind_of(id.slot).physics.has_height) place_body(sim, id.slot, spawn.at);
    note_change(sim, id.slot, any_change);
    start_creature(sim, id.slot);
    return id;
}

// Calls `run(slot)` for each creature, and hides the changes to its variables, heading and target until all have run.
// Each then sees those of the others as they were before, whatever their order.
template <typename Run>
void run_simultaneously(Simulation& sim, std::span<const Slot> slots, Run run) {
    Creatures& c = sim.creatures;
    std::vector<Value> variables = sim.variables;
    std::vector<Angle> headings = c.heading;
    std::vector<CreatureId> targets = c.target;
    const auto swap_with_copy = [&](Slot slot) {
        Value* const block = sim.variables.data() + c.block[slot];
        sim.keeping_corpse_count(slot, [&] {
            std::swap_ranges(block, block + sim.kind_of(slot).initial_block.size(), variables.data() + c.block[slot]);
        });
        std::swap(c.heading[slot], headings[slot]);
        std::swap(c.target[slot], targets[slot]);
    };
    const IndexedPass pass(sim);
    for (const Slot slot : slots) {
        run(slot);
        swap_with_copy(slot);
        note_change(sim, slot, any_change & ~change_of_presence);
    }
    for (const Slot slot : slots) swap_with_copy(slot);
}

// Returns the values that the level's editor gave one creature. `placed` has each placement's creature, for the fields
// that refer to another object.
std::span<const InitialValue> fields_of(Simulation& sim, Slot slot, const std::vector<CreatureId>& placed) {
    std::vector<InitialValue>& fields = sim.scratch.of<PopulationScratch>().values;
    const std::vector<PlacedInitialValue>& values = sim.level_rules().initial_values;
    const std::uint32_t placement = sim.creatures.origin[slot] - 1;
    auto next = std::partition_point(values.begin(), values.end(),
                                     [&](const PlacedInitialValue& value) { return value.placement < placement; });
    fields.clear();
    for (; next != values.end() && next->placement == placement; ++next) {
        const Value value = next->is_placement ? to_value(placed[static_cast<std::size_t>(next->value)]) : next->value;
        fields.push_back({value, next->variable});
    }
    return fields;
}

}  // namespace

CreatureId add_unstarted(Simulation& sim, const QueuedSpawn& spawn, std::uint32_t serial) {
    const Kind& kind = sim.game->kind(spawn.kind);
    const bool has_memory = sim.free_blocks[static_cast<std::size_t>(spawn.kind)] >= 0 ||
                            sim.variables.size() + kind.initial_block.size() <= max_variable_values;
    if (!sim.within(creature_count(sim) < limits::creatures && has_memory, Limit::creatures)) return {};
    Creatures& c = sim.creatures;
    const Slot slot = add_row(sim, spawn.kind, serial != 0 ? serial : next_serial(sim));
    const bool has_team = kind.team != no_team;
    c.owner[slot] = spawn.owner;
    c.set(slot, Flag::spawned_by_the_dead, c.alive(spawn.owner) && sim.is_dead(spawn.owner.slot));
    c.master[slot] = has_team || !spawn.master ? c.id(slot) : spawn.master;
    c.team[slot] = has_team ? kind.team : spawn.team;
    c.player[slot] = static_cast<std::uint8_t>(kind.player.value_or(spawn.player));
    sim.write(slot, VariableId::player, Number(c.player[slot] + 1).raw);
    c.heading[slot] = spawn.heading;
    c.shown_angle[slot] = sim.game->as_shown(spawn.heading);
    sim.events.push_back({.type = Event::Type::spawn, .creature = c.id(slot), .name = kind.name});
    return c.id(slot);
}

std::uint32_t serial_for_placement(const Simulation& sim, std::size_t placement) {
    return static_cast<std::uint32_t>((sim.globals.last_serial + std::uint64_t{placement}) % last_creature_serial + 1);
}

void add_director(Simulation& sim, KindId kind) {
    add_row(sim, kind, last_creature_serial + (kind == director_kind ? 2 : 1));
}

void compute_game_keys(Simulation& sim) { compute_keys(sim, game_slot, {}); }
void compute_level_keys(Simulation& sim) { compute_keys(sim, level_slot, {}); }

CreatureId spawn_now(Simulation& sim, const QueuedSpawn& spawn) {
    const CreatureId id = add_creature(sim, spawn, {});
    std::vector<Slot>& of_its_kind = sim.slots_by_kind[static_cast<std::size_t>(spawn.kind)];
    if (id)
        std::rotate(std::upper_bound(of_its_kind.begin(), of_its_kind.end() - 1, id.slot), of_its_kind.end() - 1,
                    of_its_kind.end());
    return id;
}

std::vector<CreatureId> place_creatures(Simulation& sim, const std::vector<bool>& wanted) {
    Creatures& c = sim.creatures;
    const std::vector<Placement>& placements = sim.level().placements;
    std::vector<Slot> slots;
    // Serials follow the map's file, but slots follow reading order (top to bottom, then left to right), because the
    // systems run in the order of slots. A placement that is left out uses up its serial, to keep seniorities distinct.
    std::vector<std::uint32_t> serials(placements.size()), reading_order(placements.size());
    for (std::uint32_t index = 0; index < placements.size(); ++index) {
        serials[index] = next_serial(sim);
        reading_order[index + sim.level_rules().seniority_shifts[index + 1]] = index;
    }
    for (const std::uint32_t index : reading_order) {
        if (!wanted[index]) continue;
        const auto& [kind, at, facing] = placements[index];
        const CreatureId id =
            add_unstarted(sim, {.kind = static_cast<KindId>(kind + 1), .heading = facing}, serials[index]);
        if (!id) continue;
        c.origin[id.slot] = index + 1;
        c.position[id.slot] = c.previous_position[id.slot] = at;
        invalidate_spatial_hash(sim, sim.kind_of(id.slot));
        slots.push_back(id.slot);
    }
    list_by_kind(sim);
    std::vector<CreatureId> placed(placements.size());
    sim.for_each([&](Slot slot) {
        if (c.origin[slot] != 0) placed[c.origin[slot] - 1] = c.id(slot);
    });
    // Solid creatures come first, since the others stand on them and are moved out of them.
    for (const bool solids : {true, false}) {
        for (const Slot slot : slots) {
            if (sim.kind_of(slot).physics.can_be_solid == solids) place_body(sim, slot, c.position[slot]);
        }
        refresh_solids(sim);
    }
    for (const Slot slot : slots) set_initial_values(sim, slot, fields_of(sim, slot, placed));
    run_simultaneously(sim, slots, [&](Slot slot) { compute_keys(sim, slot, fields_of(sim, slot, placed)); });
    sim.scratch.of<PopulationScratch>().values.clear();
    for (const Slot slot : slots) begin_start_state(sim, slot);
    run_simultaneously(sim, slots, [&](Slot slot) { run_enter_rules(sim, slot); });
    return placed;
}

void rebuild_kind_lists(Simulation& sim) {
    sim.spatial_hashes.resize(sim.game->spatial_hashes.size());
    for (SpatialHash& hash : sim.spatial_hashes) hash.fresh = false;
    for (DirectionTable& table : direction_tables_of(sim)) table.fresh = false;
    forget_regions(sim);
    sim.slots_by_kind.resize(sim.game->kinds.size());
    list_by_kind(sim);
    sim.corpse_counts.assign(sim.slots_by_kind.size(), 0);
    sim.for_each([&](Slot slot) {
        sim.corpse_counts[static_cast<std::size_t>(sim.creatures.kind[slot])] += sim.is_corpse(slot) ? 1 : 0;
    });
}

bool has_room_to_spawn(const Simulation& sim) {
    return sim.within(creature_count(sim) + sim.queued_spawns.size() < limits::creatures, Limit::creatures);
}

QueuedSpawn spawn_by(const Simulation& sim, Slot parent, KindId kind, Vec2 at, Angle heading) {
    const Creatures& c = sim.creatures;
    return {.at = at,
            .owner = is_director(parent) ? CreatureId{} : c.id(parent),
            .master = c.master[parent],
            .kind = kind,
            .heading = heading,
            .team = c.team[parent],
            .player = c.player[parent]};
}

void apply_spawns(Simulation& sim) {
    auto& [marked, spawns, values, tickets] = sim.scratch.of<PopulationScratch>();
    if (sim.queued_spawns.empty()) return;
    spawns.swap(sim.queued_spawns);
    values.swap(sim.initial_values);
    tickets.begin(spawns);
    for (const IndexedPass pass(sim); const QueuedSpawn& spawn : spawns) {
        const std::span<InitialValue> own =
            std::span(values).subspan(spawn.first_initial_value, spawn.initial_value_count);
        tickets.exchange(sim, own);
        tickets.note(spawn, add_creature(sim, spawn, own));
    }
    spawns.clear();
    values.clear();
    list_by_kind(sim);
    tickets.finish(sim);
}

void mark_for_removal(Simulation& sim, Slot slot) {
    sim.creatures.set(slot, Flag::leaving);
    sim.scratch.of<PopulationScratch>().marked.push_back(slot);
}

void remove_marked(Simulation& sim) {
    std::vector<Slot>& marked = sim.scratch.of<PopulationScratch>().marked;
    if (marked.empty()) return;
    Creatures& c = sim.creatures;
    for (const Slot slot : marked) {
        sim.events.push_back({.type = Event::Type::gone, .creature = c.id(slot), .name = sim.kind_of(slot).name});
        invalidate_spatial_hash(sim, sim.kind_of(slot));
        sim.keeping_corpse_count(slot, [&] { c.entered_dead[slot] = 0; });
        // The block joins its kind's free list. It holds at least the creature's health, so there is room for the link.
        std::int64_t& free = sim.free_blocks[static_cast<std::size_t>(c.kind[slot])];
        sim.variables[c.block[slot]] = std::exchange(free, c.block[slot]);
        Creatures::each_column(c, [&](auto& column) { column[slot] = {}; });
        sim.free_slots.push_back(slot);
    }
    marked.clear();
    list_by_kind(sim);
}

}  // namespace bestiary::sim
