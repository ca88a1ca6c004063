#include "sim/bodies/bodies.h"

#include <algorithm>

#include "sim/bodies/body_kind.h"
#include "sim/bodies/crowd/separation.h"
#include "sim/bodies/height/flight.h"
#include "sim/bodies/height/pits.h"
#include "sim/bodies/platformer/platformers.h"
#include "sim/collision/collision_map.h"
#include "sim/collision/geometry.h"
#include "sim/collision/nearby.h"
#include "sim/collision/shapes.h"
#include "sim/rules/messages.h"
#include "sim/state/keys.h"
#include "sim/systems/animation.h"

namespace bestiary::sim {
namespace {

bool handles(const Script& script, MessageId message) {
    return std::any_of(script.handlers.begin(), script.handlers.end(),
                       [&](const Handler& handler) { return handler.message == message; });
}

// Puts a rider, a creature that is attached to its owner, on that owner. An owner that is itself a rider is placed
// first. A rider whose owner is gone is removed too.
void ride(Simulation& sim, Slot slot, int depth) {
    Creatures& c = sim.creatures;
    if (!sim.kind_of(slot).physics.rides || !c.owner[slot] || depth == limits::nesting) return;
    if (!c.alive(c.owner[slot]) || c.has(c.owner[slot].slot, Flag::leaving)) {
        c.requested[slot] = gone_state;
        return;
    }
    const Slot owner = c.owner[slot].slot;
    ride(sim, owner, depth + 1);
    c.position[slot] =
        c.position[owner] + turned_with(sim, owner, *body_setting(sim, slot, &BodySettings::rides), c.heading[owner]);
    if (!c.has(slot, Flag::aiming)) turn(sim, slot, c.heading[owner]);
    if (sim.game->has_height) share_flight(sim, owner, slot);
}

// A body that has stopped passing through walls while it is inside one would be stuck there.
void leave_walls(Simulation& sim, KindId kind) {
    for (const Slot slot : sim.all(kind)) {
        const BodySettings body = own_body_settings(sim, slot);
        if (body.slides && !body.rides &&
            CollisionMap(sim, body.through).escape_from_walls(sim.body_of(slot)) != Vec2{})
            place_body(sim, slot, sim.creatures.position[slot]);
    }
}

}  // namespace

Fixed per_tick_squared(Number per_second_squared) {
    return Number::from_raw(per_second_squared.raw / (ticks_per_second * ticks_per_second)).to_fixed();
}

// Every walker needs this in every tick. With the range limited first, no step has to saturate or mind a sign.
Fixed speed_from(Value per_second) {
    constexpr Value fastest = Number(max_body_speed).raw * ticks_per_second;
    const auto per_tick = static_cast<std::uint64_t>(std::clamp<Value>(per_second, 0, fastest)) / ticks_per_second;
    return unchecked(static_cast<std::int64_t>((per_tick * Fixed::one + Number::one / 2) / Number::one));
}

// A positive value never rounds to 0, because an acceleration of 0 means reaching full speed at once.
Fixed acceleration_from(Value per_second) {
    return per_second <= 0 ? Fixed() : std::max(per_tick_squared(Number::from_raw(per_second)), epsilon);
}

Fixed speed_of(const Simulation& sim, Slot slot) {
    return std::min(speed_from(sim.read(slot, VariableId::speed)) * sim.state_of(slot).pace, max_body_speed);
}

Fixed acceleration_of(const Simulation& sim, Slot slot) {
    return acceleration_from(sim.read(slot, VariableId::acceleration));
}

void place_body(Simulation& sim, Slot slot, Vec2 wanted) {
    invalidate_spatial_hash(sim, sim.kind_of(slot));
    operations_of(sim, slot).place(sim, slot, wanted);
    // This depth places only this rider, and leaves its owner where it is.
    ride(sim, slot, limits::nesting - 1);
    sim.creatures.previous_position[slot] = sim.creatures.position[slot];
}

void announce_move(Simulation& sim, Slot slot, Event::Type type, MessageId message, Number value) {
    const CreatureId id = sim.creatures.id(slot);
    sim.enqueue(sim.events, {.type = type, .creature = id, .value = value});
    send(sim, {.to = id, .id = message, .detail = value.raw});
}

void harm_by_ground(Simulation& sim, Slot slot, MessageId message) {
    if (!handles(sim.kind_of(slot).script, message) && !handles(sim.state_of(slot).script, message))
        sim.write(slot, VariableId::health, 0);
    send(sim, {.to = sim.creatures.id(slot), .id = message});
}

void move_bodies(Simulation& sim) {
    const std::size_t kinds = sim.game->package.creatures.size();
    for (const KindId kind : sim.game->phasing_kinds) leave_walls(sim, kind);
    refresh_solids(sim);
    measure_pressures(sim);
    settle_right_of_way(sim);
    for (std::size_t index = 1; index <= kinds; ++index) {
        if (const auto move_all = operations_of(sim.game->kinds[index]).move_all)
            move_all(sim, static_cast<KindId>(index));
    }
    move_platformers(sim);
    if (sim.game->has_height) move_flights(sim);
    if (sim.game->has_pits) meet_pits(sim);
    for (std::size_t index = 1; index <= kinds; ++index) {
        if (!sim.game->kinds[index].physics.rides) continue;
        invalidate_spatial_hash(sim, sim.game->kinds[index]);
        for (const Slot slot : sim.slots_by_kind[index]) ride(sim, slot, 0);
    }
    for (SpatialHash& hash : sim.spatial_hashes) hash.fresh = hash.fresh && hash.slack == 0;
    refresh_solids(sim);
}

}  // namespace bestiary::sim
