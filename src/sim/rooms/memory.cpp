#include "sim/rooms/memory.h"

#include <algorithm>
#include <map>

#include "sim/bodies/bodies.h"
#include "sim/generation/placed_rooms.h"
#include "sim/rooms/travellers.h"
#include "sim/systems/animation.h"
#include "sim/systems/population.h"
#include "sim/systems/tiles.h"

namespace bestiary::sim {
namespace {

auto position_in_rooms(auto& rooms, std::size_t level) {
    return std::partition_point(rooms.begin(), rooms.end(), [&](const StoredRoom& room) { return room.level < level; });
}

void append_variables(const Simulation& sim, Slot slot, std::vector<Value>& to) {
    const Value* first = sim.variables.data() + sim.creatures.block[slot];
    to.insert(to.end(), first, first + sim.kind_of(slot).initial_block.size());
}

// Adds a record for each placement whose creature must not come back: one with `remember` that has been removed, and
// one that has travelled away, now or on an earlier visit. A player's own placement is left to serve as a start.
void store_absentees(const Simulation& sim, const std::vector<bool>& travels, StoredRoom& room) {
    const Level& level = sim.level();
    std::vector<bool> is_absent;
    is_absent.reserve(level.placements.size());
    for (const Placement& placement : level.placements)
        is_absent.push_back(sim.game->kinds[placement.kind + 1].is_remembered);
    if (const StoredRoom* before = memory_of(sim, sim.globals.level)) {
        for (const StoredCreature& one : before->creatures) {
            if (!one.id && one.origin - 1 < is_absent.size()) is_absent[one.origin - 1] = true;
        }
    }
    sim.for_each([&](Slot slot) {
        if (const std::uint32_t origin = sim.creatures.origin[slot])
            is_absent[origin - 1] = travels[slot] && !sim.kind_of(slot).leads;
    });
    for (std::size_t placement = 0; placement < is_absent.size(); ++placement) {
        if (!is_absent[placement]) continue;
        room.creatures.push_back({.origin = static_cast<std::uint32_t>(placement + 1),
                                  .kind = static_cast<KindId>(level.placements[placement].kind + 1)});
    }
}

void restore_creature(Simulation& sim, Slot slot, const StoredCreature& stored, const StoredRoom& room) {
    Creatures& c = sim.creatures;
    std::copy_n(room.variables.begin() + stored.block, sim.kind_of(slot).initial_block.size(),
                sim.variables.begin() + c.block[slot]);
    c.origin[slot] = stored.origin;
    c.position[slot] = c.previous_position[slot] = stored.position;
    c.player[slot] = stored.player;
    c.state[slot] = stored.state;
    c.time[slot] = stored.time;
    c.entered_dead[slot] = stored.entered_dead ? 1 : 0;
    c.clip[slot] = stored.clip;
    c.step[slot] = stored.clip_step;
    c.set(slot, Flag::done, stored.is_clip_done);
    refit_clip(sim, slot);
}

// Makes a creature's references to restored creatures hold their new ids. `renewed` is keyed by the old serial.
void renew_references(Simulation& sim, Slot slot, const std::map<std::uint32_t, CreatureId>& renewed) {
    const auto renew = [&](CreatureId id) {
        const auto found = renewed.find(id.serial);
        return found != renewed.end() ? found->second : id;
    };
    Creatures& c = sim.creatures;
    c.owner[slot] = renew(c.owner[slot]);
    c.master[slot] = renew(c.master[slot]);
    for (std::size_t index = 0; index < sim.game->variables.size(); ++index) {
        const auto id = static_cast<VariableId>(index);
        if (sim.game->variables[index].type == Type::creature)
            sim.write(slot, id, to_value(renew(to_creature(sim.read(slot, id)))));
    }
}

}  // namespace

const StoredRoom* memory_of(const WorldState& state, std::size_t level) {
    const auto found = position_in_rooms(state.rooms, level);
    return found != state.rooms.end() && found->level == level ? &*found : nullptr;
}

std::uint32_t remembered_tile(const Game& game, const Level& level, const StoredRoom* memory, std::uint32_t cell) {
    if (memory == nullptr) return level.cells[cell];
    const std::vector<TileChange>& changes = memory->tile_changes;
    const auto found =
        std::partition_point(changes.begin(), changes.end(), [&](TileChange one) { return one.cell < cell; });
    if (found != changes.end() && found->cell == cell) return found->tile;
    for (auto stamp = memory->stamps.rbegin(); stamp != memory->stamps.rend(); ++stamp) {
        const Level& map = game.package.rooms[stamp->room].map;
        const int x = static_cast<int>(cell) % level.size_in_tiles.width - stamp->at.x;
        const int y = static_cast<int>(cell) / level.size_in_tiles.width - stamp->at.y;
        if (x >= 0 && y >= 0 && x < map.size_in_tiles.width && y < map.size_in_tiles.height)
            return map.cells[static_cast<std::size_t>(y) * map.size_in_tiles.width + x];
    }
    return level.cells[cell];
}

StoredRoom stored_creatures(const Simulation& sim, const std::vector<bool>& slots) {
    const Creatures& c = sim.creatures;
    StoredRoom room{sim.globals.level, sim.level().size_in_tiles};
    for (Slot slot = 0; slot < slots.size(); ++slot) {
        if (!slots[slot]) continue;
        StoredCreature one{.origin = c.origin[slot], .kind = c.kind[slot]};
        one.position = c.position[slot];
        one.id = c.id(slot);
        one.owner = c.owner[slot];
        one.master = c.master[slot];
        one.block = static_cast<std::uint32_t>(room.variables.size());
        one.time = c.time[slot];
        one.clip_step = c.step[slot];
        one.state = c.state[slot];
        one.clip = c.clip[slot];
        one.heading = c.heading[slot];
        one.team = c.team[slot];
        one.player = c.player[slot];
        one.is_clip_done = c.has(slot, Flag::done);
        one.entered_dead = c.entered_dead[slot] != 0;
        room.creatures.push_back(one);
        append_variables(sim, slot, room.variables);
    }
    return room;
}

void store_room(Simulation& sim, const std::vector<bool>& travels) {
    std::vector<bool> stays(travels.size());
    sim.for_each([&](Slot slot) { stays[slot] = !travels[slot] && sim.kind_of(carrier_of(sim, slot)).is_remembered; });
    StoredRoom room = stored_creatures(sim, stays);
    store_absentees(sim, travels, room);
    if (sim.level_rules().remembers) {
        append_variables(sim, level_slot, room.level_variables);
        room.tile_changes = sim.tile_changes;
        room.stamps = sim.placed_rooms;
        for (std::size_t cell = 0; cell < sim.explored.size(); ++cell) {
            if (sim.explored[cell] != 0) room.explore(cell);
        }
    }
    const auto position = position_in_rooms(sim.rooms, sim.globals.level);
    if (memory_of(sim, sim.globals.level) != nullptr) {
        *position = std::move(room);
    } else if (sim.level_rules().remembers || !room.creatures.empty()) {
        sim.rooms.insert(position, std::move(room));
    }
}

void restore_terrain(Simulation& sim, const StoredRoom& room) {
    if (room.size_in_tiles != sim.level().size_in_tiles) return;
    std::copy(room.level_variables.begin(), room.level_variables.end(),
              sim.variables.begin() + sim.creatures.block[level_slot]);
    sim.placed_rooms = room.stamps;
    compose_rooms(sim);
    sim.tile_changes = room.tile_changes;
    for (TileChange& change : sim.tile_changes)
        change.tile = tile_to_place(sim, change.cell, static_cast<std::uint16_t>(change.tile));
    rebuild_cells(sim);
    sim.explored.resize(room.explored.empty() ? 0 : sim.cells().size());
    for (std::size_t cell = 0; cell < sim.explored.size(); ++cell) sim.explored[cell] = room.is_explored(cell) ? 1 : 0;
}

std::vector<CreatureId> restore_creatures(Simulation& sim, const StoredRoom& room, std::vector<bool>& wanted) {
    std::vector<CreatureId> ids(room.creatures.size());
    std::vector<Slot> slots;
    std::map<std::uint32_t, CreatureId> renewed;
    // Spawned creatures take their serials first, so that those of the placements are one run, as on a first visit.
    for (const bool is_placed : {false, true}) {
        for (const StoredCreature& stored : room.creatures) {
            const std::size_t placement = stored.origin - 1;
            if ((stored.origin != 0) != is_placed || (is_placed && (placement >= wanted.size() || !wanted[placement])))
                continue;
            if (is_placed) wanted[placement] = false;
            if (!stored.id) continue;
            const CreatureId id = add_unstarted(sim,
                                                {.owner = stored.owner,
                                                 .master = stored.master,
                                                 .kind = stored.kind,
                                                 .heading = stored.heading,
                                                 .team = stored.team},
                                                is_placed ? serial_for_placement(sim, placement) : 0);
            if (!id) continue;
            restore_creature(sim, id.slot, stored, room);
            renewed[stored.id.serial] = id;
            ids[static_cast<std::size_t>(&stored - room.creatures.data())] = id;
            slots.push_back(id.slot);
        }
    }
    rebuild_kind_lists(sim);
    sim.for_each([&](Slot slot) { renew_references(sim, slot, renewed); });
    for (const Slot slot : slots) place_body(sim, slot, sim.creatures.position[slot]);
    return ids;
}

void restore_references(Simulation& sim, const std::vector<CreatureId>& restored,
                        const std::vector<CreatureId>& placed) {
    std::vector<bool> is_restored(sim.creatures.slots());
    for (const CreatureId id : restored) {
        if (id) is_restored[id.slot] = true;
    }
    for (const auto& [value, placement, variable, is_placement] : sim.level_rules().initial_values) {
        const Slot slot = placed[placement].slot;
        if (!is_restored[slot]) continue;
        const CreatureId held = to_creature(sim.read(slot, variable));
        if (is_placement && held && !sim.creatures.alive(held))
            sim.write(slot, variable, to_value(placed[static_cast<std::size_t>(value)]));
        if (variable == VariableId::route) sim.write(slot, variable, value);
    }
}

}  // namespace bestiary::sim
