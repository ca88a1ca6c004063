#include "sim/population.h"

#include <algorithm>

#include "core/limits.h"
#include "sim/brains.h"
#include "sim/terrain.h"

namespace bestiary {
namespace {

// Not counting the director.
std::size_t living(const Simulation& sim) { return sim.creatures.slots() - sim.free_slots.size() - 1; }

Slot take_slot(Simulation& sim) {
    if (sim.free_slots.empty()) {
        Creatures::each_column(sim.creatures, [](auto& column) { column.emplace_back(); });
        return sim.creatures.slots() - 1;
    }
    const Slot slot = sim.free_slots.back();
    sim.free_slots.pop_back();
    return slot;
}

std::uint32_t take_block(Simulation& sim, KindId kind) {
    const std::vector<Value>& first = sim.game->kind(kind).first_block;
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

// Scenery stays where it is put: a torch may hang on a wall.
Vec2 standing_place(const Simulation& sim, const Kind& kind, Vec2 wanted) {
    const Terrain terrain(sim);
    if (kind.team == no_team && !kind.moves) return terrain.keep_inside({}, wanted);
    const Vec2 inside = terrain.keep_inside(kind.body, wanted);
    return inside + terrain.way_out(kind.body.moved(inside));
}

// Leaves it at the end of its kind's roster.
CreatureId add_creature(Simulation& sim, const Birth& birth) {
    const bool is_director = birth.kind == director_kind;
    if (!is_director && living(sim) == limits::creatures) return {};
    Creatures& c = sim.creatures;
    const Kind& kind = sim.game->kind(birth.kind);
    const Slot slot = take_slot(sim);
    if (!is_director) sim.globals.last_serial = sim.globals.last_serial % (director_serial - 1) + 1;
    c.serial[slot] = is_director ? director_serial : sim.globals.last_serial;
    c.kind[slot] = birth.kind;
    c.owner[slot] = birth.owner;
    c.block[slot] = take_block(sim, birth.kind);
    c.requested[slot] = no_state;
    c.lost[slot] = c.since_hit[slot] = long_ago;
    c.position[slot] = c.previous[slot] = standing_place(sim, kind, birth.at);
    c.heading[slot] = c.shown[slot] = birth.heading;
    sim.roster[static_cast<std::size_t>(birth.kind)].push_back(slot);
    if (!is_director) sim.events.push_back({.type = Event::Type::spawn, .creature = c.id(slot), .name = kind.name});
    wake(sim, slot);
    return c.id(slot);
}

}  // namespace

CreatureId give_birth(Simulation& sim, const Birth& birth) {
    const CreatureId id = add_creature(sim, birth);
    std::vector<Slot>& kin = sim.roster[static_cast<std::size_t>(birth.kind)];
    if (id) std::rotate(std::upper_bound(kin.begin(), kin.end() - 1, id.slot), kin.end() - 1, kin.end());
    return id;
}

void rebuild_roster(Simulation& sim) {
    const Creatures& c = sim.creatures;
    sim.roster.resize(sim.game->kinds.size());
    for (std::vector<Slot>& slots : sim.roster) slots.clear();
    for (Slot slot = 0; slot < c.slots(); ++slot) {
        if (c.serial[slot] != 0) sim.roster[static_cast<std::size_t>(c.kind[slot])].push_back(slot);
    }
}

void queue_birth(Simulation& sim, const Birth& birth) {
    if (living(sim) + sim.births.size() < limits::creatures) sim.births.push_back(birth);
}

void deliver_births(Simulation& sim) {
    if (sim.births.empty()) return;
    sim.being_born.swap(sim.births);
    for (const Birth& birth : sim.being_born) add_creature(sim, birth);
    sim.being_born.clear();
    rebuild_roster(sim);
}

void remove_leavers(Simulation& sim) {
    if (sim.leavers.empty()) return;
    Creatures& c = sim.creatures;
    for (const Slot slot : sim.leavers) {
        sim.events.push_back({.type = Event::Type::gone, .creature = c.id(slot), .name = sim.kind_of(slot).name});
        // Every creature's block holds at least its health, so there is room for the link.
        std::int64_t& free = sim.free_blocks[static_cast<std::size_t>(c.kind[slot])];
        sim.variables[c.block[slot]] = std::exchange(free, c.block[slot]);
        Creatures::each_column(c, [&](auto& column) { column[slot] = {}; });
        sim.free_slots.push_back(slot);
    }
    sim.leavers.clear();
    rebuild_roster(sim);
}

}  // namespace bestiary
