#include "sim/bodies/height/pits.h"

#include "sim/bodies/bodies.h"
#include "sim/collision/collision_map.h"
#include "sim/collision/pit_map.h"
#include "sim/state/height.h"

namespace bestiary::sim {
namespace {

// Only the middle of a body counts, so that its edge can hang over a pit.
bool is_pit_at(const Simulation& sim, Vec2 point) { return PitMap(sim).contains(point); }

bool rests_on_ground(const Simulation& sim, Slot slot) {
    return z_of(sim, slot) == 0 && z_speed_of(sim, slot) == 0 && sim.read(slot, VariableId::gravity) > 0;
}

// Whether a body that a pit has kept from making `move` counts as `blocked`. One that follows a path may brush the
// edge, or be carried there by its crowd or its momentum, so it counts only if it is stuck and faces the pit.
bool is_stopped_by_pit(const Simulation& sim, Slot slot, Vec2 move) {
    const Creatures& c = sim.creatures;
    const PathRequest need = c.path_request[slot];
    if (need.of == PathRequest::Of::nothing) return true;
    const Vec2 ahead = unit_vector(c.heading[slot]) * (length(move) + pit_margin);
    return !need.is_waiting() && manhattan_length(sim.last_move_of(slot)) * 8 < manhattan_length(move) &&
           PitMap(sim).is_crossed(c.position[slot], c.position[slot] + ahead);
}

// Takes back the part of a free body's last move that led into a pit, so that it slides along the edge.
void step_back(Simulation& sim, Slot slot) {
    Creatures& c = sim.creatures;
    const Vec2 from = c.previous_position[slot], move = sim.last_move_of(slot);
    const CollisionMap map = collision_map_for(sim, slot);
    c.position[slot] = from;
    const Box body = sim.body_of(slot);
    for (const Vec2 part : {Vec2{map.sweep_x(body, move.x), 0}, Vec2{0, map.sweep_y(body, move.y)}}) {
        if (is_pit_at(sim, from + part)) continue;
        c.position[slot] = from + part;
        break;
    }
    if (is_stopped_by_pit(sim, slot, move)) c.set(slot, Flag::blocked);
}

}  // namespace

bool is_in_pit(const Simulation& sim, Slot slot) {
    return sim.game->has_pits && is_pit_at(sim, sim.creatures.position[slot]) && rests_on_ground(sim, slot);
}

bool avoids_pits(const Simulation& sim, Slot slot) {
    return sim.game->has_pits && sim.read(slot, VariableId::wary) != 0 && sim.read(slot, VariableId::gravity) > 0;
}

// Nobody can help being knocked back or landing. A grid body's step is a tile long, so a shaped pit can lie within it.
bool shuns_step(const Simulation& sim, Slot slot, Vec2 from, Vec2 to) {
    // A player is wary only while it follows a path, as it does to a tap.
    if (sim.kind_of(slot).uses.steers && sim.creatures.path_request[slot].of == PathRequest::Of::nothing) return false;
    return avoids_pits(sim, slot) && sim.creatures.drift[slot] == Vec2{} && sim.read(slot, VariableId::z_moved) == 0 &&
           rests_on_ground(sim, slot) && !is_pit_at(sim, from) &&
           (is_pit_at(sim, to) || (sim.kind_of(slot).is_grid_body() && PitMap(sim).is_crossed(from, to)));
}

void meet_pits(Simulation& sim) {
    const Creatures& c = sim.creatures;
    for (std::size_t index = 1; index <= sim.game->package.creatures.size(); ++index) {
        const Kind& kind = sim.game->kinds[index];
        // Scenery, such as a coin or a bridge, stays where the level's author has put it.
        if (kind.physics.rides || (kind.team == no_team && !kind.uses.moves && !kind.listens(MessageId::hazard)))
            continue;
        for (const Slot slot : sim.slots_by_kind[index]) {
            if (!c.active(slot) || !is_in_pit(sim, slot)) continue;
            if (!kind.is_grid_body() && shuns_step(sim, slot, c.previous_position[slot], c.position[slot])) {
                step_back(sim, slot);
            } else {
                harm_by_ground(sim, slot, MessageId::hazard);
            }
        }
    }
}

}  // namespace bestiary::sim
