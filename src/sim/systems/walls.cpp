#include "sim/systems/walls.h"

#include "sim/bodies/bodies.h"
#include "sim/bodies/body_kind.h"
#include "sim/bodies/platformer/params.h"
#include "sim/collision/collision_map.h"
#include "sim/rules/messages.h"
#include "sim/state/keys.h"

namespace bestiary::sim {
namespace {

struct IntendedMove {
    Slot slot = 0;
    Vec2 move;
};

struct WallScratch {
    std::vector<IntendedMove> moves;
};

// A slope or a step that a platformer can walk up is no wall to it.
bool is_stopped_sideways(const Simulation& sim, Slot slot, const CollisionMap& map, Fixed move) {
    const Box body = sim.body_of(slot);
    if (map.sweep_x(body, move) == move) return false;
    if (!sim.kind_of(slot).is_platformer() || map.is_clear_of_walls(body.moved({move, 0}))) return true;
    const bool is_grounded = sim.platformer_states[slot].motion.footing == Footing::ground;
    return abs(map.sweep_along_floor(body, move, stride_of(platformer_params_of(sim, slot), is_grounded)).x) <
           abs(move);
}

// Returns the part of a move that a wall has stopped, or a zero vector.
Vec2 stopped_part(const Simulation& sim, Slot slot, Vec2 move) {
    const Kind& kind = sim.kind_of(slot);
    // A grid body never starts a step that is blocked, and records its direction instead.
    if (kind.is_grid_body()) return unit_vector(sim.creatures.grid_states[slot].stopped) * speed_of(sim, slot);
    const CollisionMap map(sim, through_of(sim, slot));
    const Box body = sim.body_of(slot);
    const Vec2 moved = sim.last_move_of(slot);
    const auto towards = [](Fixed along) { return along > 0 ? Fixed(0.25) : along < 0 ? Fixed(-0.25) : Fixed(); };
    const Vec2 probe{towards(move.x), towards(move.y)};
    const bool on_x = abs(moved.x) < abs(move.x) && is_stopped_sideways(sim, slot, map, probe.x);
    const bool on_y = abs(moved.y) < abs(move.y) && map.sweep_y(body, probe.y) != probe.y;
    // A shot that meets a corner exactly is stopped although neither side is in its way.
    const bool on_corner = !on_x && !on_y && !slides_along_walls(sim, slot) && sim.creatures.has(slot, Flag::blocked) &&
                           !map.is_free(body.moved(probe));
    return {on_x || on_corner ? move.x : 0, on_y || on_corner ? move.y : 0};
}

}  // namespace

void note_intended_moves(Simulation& sim) {
    const Creatures& c = sim.creatures;
    for (const KindId id : sim.game->wall_kinds) {
        const Kind& kind = sim.game->kind(id);
        for (const Slot slot : sim.all(id)) {
            const bool coasts = c.desired_velocity[slot] == Vec2{} && acceleration_of(sim, slot) != 0;
            Vec2 move = (coasts ? c.velocity[slot] : c.desired_velocity[slot]) + c.drift[slot];
            if (operations_of(kind).walks_only_sideways) move.y = 0;
            if (c.active(slot)) sim.scratch.of<WallScratch>().moves.push_back({slot, move});
        }
    }
}

void announce_walls(Simulation& sim) {
    std::vector<IntendedMove>& moves = sim.scratch.of<WallScratch>().moves;
    for (const auto& [slot, move] : moves) {
        const Vec2 stopped = stopped_part(sim, slot, move);
        if (stopped == Vec2{}) continue;
        // In a corner, the normal is diagonal whatever the angle of the move, so that a ricochet leads out of it.
        const auto against = [](Fixed along) { return along > 0 ? -1 : along < 0 ? 1 : 0; };
        Vec2 detail = with_length({against(stopped.x), against(stopped.y)}, length(stopped) * ticks_per_second);
        if (const auto normal = CollisionMap(sim, through_of(sim, slot)).slanted_wall(sim.body_of(slot), move))
            detail = *normal * Fixed::from_raw(-raw_dot(move, *normal) / Fixed::one) * ticks_per_second;
        send(sim, {.to = sim.creatures.id(slot), .id = MessageId::wall, .detail = to_value(detail)});
    }
    moves.clear();
}

}  // namespace bestiary::sim
