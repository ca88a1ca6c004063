#include "sim/population.h"

#include <algorithm>
#include <span>

#include "sim/bodies.h"
#include "sim/brains.h"
#include "sim/crowd/nearby.h"
#include "sim/rules.h"

namespace bestiary {
namespace {

// Not counting the directors.
std::size_t living(const Simulation& sim) { return sim.creatures.slots() - sim.free_slots.size() - 2; }

void list_by_kind(Simulation& sim) {
    const Creatures& c = sim.creatures;
    for (std::vector<Slot>& slots : sim.roster) slots.clear();
    for (Slot slot = 0; slot < c.slots(); ++slot) {
        if (c.serial[slot] != 0) sim.roster[static_cast<std::size_t>(c.kind[slot])].push_back(slot);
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

// Leaves it at the end of its kind's roster.
Slot add_row(Simulation& sim, KindId kind, std::uint32_t serial) {
    Creatures& c = sim.creatures;
    const Slot slot = take_slot(sim);
    c.serial[slot] = serial;
    c.kind[slot] = kind;
    c.block[slot] = take_block(sim, kind);
    c.requested[slot] = no_state;
    c.lost[slot] = c.since_hit[slot] = long_ago;
    sim.roster[static_cast<std::size_t>(kind)].push_back(slot);
    return slot;
}

// What `spawn` gave it comes first, since the keys that are expressions may read it.
void set_first_values(Simulation& sim, Slot slot, std::span<const Gift> gifts) {
    const auto is_given = [&](VariableId variable) {
        return std::any_of(gifts.begin(), gifts.end(), [&](const Gift& gift) { return gift.variable == variable; });
    };
    sim.write(slot, VariableId::home, to_value(sim.creatures.position[slot]));
    for (const Gift& gift : gifts) sim.write(slot, gift.variable, gift.value);
    for (const Setting& key : sim.kind_of(slot).worked_out) {
        if (!is_given(key.variable)) sim.write(slot, key.variable, evaluate(sim, key.value, lane_of(slot)));
    }
    if (!is_given(VariableId::max_health)) sim.write(slot, VariableId::max_health, sim.read(slot, VariableId::health));
}

CreatureId add_creature(Simulation& sim, const Birth& birth, std::span<const Gift> gifts) {
    if (!sim.within(living(sim) < limits::creatures, Limit::creatures)) return {};
    Creatures& c = sim.creatures;
    const Kind& kind = sim.game->kind(birth.kind);
    sim.globals.last_serial = sim.globals.last_serial % last_creature_serial + 1;
    const Slot slot = add_row(sim, birth.kind, sim.globals.last_serial);
    const bool has_team = kind.team != no_team;
    c.owner[slot] = birth.owner;
    c.master[slot] = has_team || !birth.master ? c.id(slot) : birth.master;
    c.side[slot] = has_team ? kind.team : birth.side;
    c.player[slot] = static_cast<std::uint8_t>(kind.player.value_or(birth.player));
    c.heading[slot] = birth.heading;
    c.shown[slot] = sim.game->as_shown(birth.heading);
    place_body(sim, slot, birth.at);
    set_first_values(sim, slot, gifts);
    sim.events.push_back({.type = Event::Type::spawn, .creature = c.id(slot), .name = kind.name});
    wake(sim, slot);
    return c.id(slot);
}

}  // namespace

void add_director(Simulation& sim, KindId kind) {
    add_row(sim, kind, last_creature_serial + (kind == director_kind ? 2 : 1));
}

CreatureId give_birth(Simulation& sim, const Birth& birth, std::span<const Gift> gifts) {
    const CreatureId id = add_creature(sim, birth, gifts);
    std::vector<Slot>& kin = sim.roster[static_cast<std::size_t>(birth.kind)];
    if (id) std::rotate(std::upper_bound(kin.begin(), kin.end() - 1, id.slot), kin.end() - 1, kin.end());
    return id;
}

CreatureId place_creature(Simulation& sim, std::uint32_t index, std::span<const Gift> gifts) {
    const auto& [kind, at, facing] = sim.level().placements[index];
    const CreatureId id = give_birth(sim, {.at = at, .kind = static_cast<KindId>(kind + 1), .heading = facing}, gifts);
    if (id) sim.creatures.origin[id.slot] = index + 1;
    return id;
}

void place_creatures(Simulation& sim) {
    // They take slots and serials in turn, so one can be given another that is not yet born.
    const auto id_of = [first = sim.creatures.slots(), last = Value{sim.globals.last_serial}](Value placement) {
        return CreatureId{static_cast<Slot>(first + placement),
                          static_cast<std::uint32_t>((last + placement) % last_creature_serial + 1)};
    };
    const std::vector<FirstValue>& values = sim.game->levels[sim.globals.level].first_values;
    auto next = values.begin();
    for (std::uint32_t index = 0; index < sim.level().placements.size(); ++index) {
        for (; next != values.end() && next->placement == index; ++next)
            sim.being_given.push_back(
                {next->is_placement ? to_value(id_of(next->value)) : next->value, next->variable});
        place_creature(sim, index, sim.being_given);
        sim.being_given.clear();
    }
}

void rebuild_roster(Simulation& sim) {
    sim.grids.resize(sim.game->grids.size());
    for (Grid& grid : sim.grids) grid.fresh = false;
    for (Signposts& posts : sim.signposts) posts.fresh = false;
    sim.roster.resize(sim.game->kinds.size());
    list_by_kind(sim);
}

bool has_room_for_birth(const Simulation& sim) {
    return sim.within(living(sim) + sim.births.size() < limits::creatures, Limit::creatures);
}

Birth birth_from(const Simulation& sim, Slot parent, KindId kind, Vec2 at, Angle heading) {
    const Creatures& c = sim.creatures;
    return {.at = at,
            .owner = is_director(parent) ? CreatureId{} : c.id(parent),
            .master = c.master[parent],
            .kind = kind,
            .heading = heading,
            .side = c.side[parent],
            .player = c.player[parent]};
}

void deliver_births(Simulation& sim) {
    if (sim.births.empty()) return;
    sim.being_born.swap(sim.births);
    sim.being_given.swap(sim.gifts);
    for (const Birth& birth : sim.being_born) {
        add_creature(sim, birth, std::span(sim.being_given).subspan(birth.first_gift, birth.gifts));
    }
    sim.being_born.clear();
    sim.being_given.clear();
    list_by_kind(sim);
}

void remove_leavers(Simulation& sim) {
    if (sim.leavers.empty()) return;
    Creatures& c = sim.creatures;
    for (const Slot slot : sim.leavers) {
        sim.events.push_back({.type = Event::Type::gone, .creature = c.id(slot), .name = sim.kind_of(slot).name});
        outdate_grid(sim, sim.kind_of(slot));
        // Every creature's block holds at least its health, so there is room for the link.
        std::int64_t& free = sim.free_blocks[static_cast<std::size_t>(c.kind[slot])];
        sim.variables[c.block[slot]] = std::exchange(free, c.block[slot]);
        Creatures::each_column(c, [&](auto& column) { column[slot] = {}; });
        sim.free_slots.push_back(slot);
    }
    sim.leavers.clear();
    list_by_kind(sim);
}

}  // namespace bestiary
