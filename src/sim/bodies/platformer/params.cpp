#include "sim/bodies/platformer/params.h"

#include <algorithm>

#include "core/sort.h"
#include "sim/bodies/bodies.h"
#include "sim/collision/geometry.h"
#include "sim/collision/nearby.h"
#include "sim/state/keys.h"

namespace bestiary::sim {
namespace {

constexpr int max_gravity = 1000;

// Rounds down to two significant bits.
Value coarse(Value value) {
    int dropped = 0;
    while (value >> dropped >= 4) ++dropped;
    return value >> dropped << dropped;
}

// Rounds a value as `planning_params_of` describes.
Value for_planning(Value value, Value initial) {
    return value >= initial && value / 2 < initial ? initial : coarse(std::max<Value>(value, 0));
}

// Replaces the kind's settings by the creature's own.
void take_own_keys(const KeyReader& keys, const Game& game, PlatformerParams& params) {
    params.abilities = platformer_def_from(keys);
    params.drag = body_settings_from(keys, game).drag;
    const Number usual = KeyReader{keys.kind}.number(VariableId::jump_time), now = keys.number(VariableId::jump_time);
    if (!keys.kind.physics.derives_gravity || now == usual || params.gravity == 0) return;
    const Number gravity = Number(params.gravity) * (usual / now) * (usual / now);
    params.gravity = std::clamp<Fixed>(gravity.to_fixed(), epsilon, max_gravity);
}

template <typename Read>
PlatformerParams params_from(const Kind& kind, Read read) {
    const auto number = [&](VariableId id) { return Number::from_raw(std::max<Value>(read(id), 0)); };
    return {.body = kind.physics.box,
            .speed = speed_from(read(VariableId::speed)),
            .acceleration = acceleration_from(read(VariableId::acceleration)),
            .gravity = std::min<Fixed>(acceleration_from(read(VariableId::gravity)), max_gravity),
            .drag = kind.physics.drag,
            .jump_height = std::min<Fixed>(number(VariableId::jump_height).to_fixed(), limits::image_side),
            .jumps = static_cast<int>(std::min<Value>(number(VariableId::jumps).raw / Number::one, max_jumps)),
            .abilities = kind.physics.platformer};
}

}  // namespace

NearbySolids::NearbySolids(const Simulation& sim, Slot slot, Fixed within) {
    const Creatures& c = sim.creatures;
    const Box body = sim.body_of(slot), near = grown(body, within);
    const auto is_nearer = [&](const SolidBody& a, const SolidBody& b) {
        return std::pair(squared_distance(a.box.centre(), body.centre()), a.id.serial) <
               std::pair(squared_distance(b.box.centre(), body.centre()), b.id.serial);
    };
    for (const KindId kind : sim.game->solid_kinds) {
        each_near(sim, kind, near, sim.game->kind(kind).physics.extent, [&](Slot other) {
            const Solidity solid = solidity_of(sim, other);
            if (other == slot || solid == Solidity::no) return;
            const SolidBody platform{sim.body_of(other), sim.last_move_of(other), c.id(other), !is_barrier(solid)};
            if (!overlaps(near, swept(platform.box, Vec2{} - platform.moved))) return;
            if (count_ < platforms_.size()) {
                platforms_[count_++] = platform;
            } else if (SolidBody& furthest = *std::max_element(platforms_.begin(), platforms_.end(), is_nearer);
                       is_nearer(platform, furthest)) {
                furthest = platform;
            }
        });
    }
    compact_sort(platforms_.begin(), platforms_.begin() + static_cast<std::ptrdiff_t>(count_), is_nearer);
}

PlatformerParams platformer_params_of(const Simulation& sim, Slot slot) {
    const Kind& kind = sim.kind_of(slot);
    PlatformerParams params = params_from(kind, [&](VariableId id) { return sim.read(kind, slot, id); });
    if (kind.varies.platformer) take_own_keys(keys_of(sim, slot), *sim.game, params);
    return params;
}

PlatformerParams planning_params_of(const Simulation& sim, Slot slot) {
    const Kind& kind = sim.kind_of(slot);
    PlatformerParams params = params_from(kind, [&](VariableId id) {
        const Value value = sim.read(kind, slot, id);
        if (id == VariableId::jumps || kind.is_constant(id)) return value;
        return for_planning(value, kind.variables[static_cast<std::size_t>(id)].initial);
    });
    if (kind.varies.platformer) take_own_keys({kind, keys_of(sim, slot).block, for_planning}, *sim.game, params);
    return params;
}

}  // namespace bestiary::sim
