#include "sim/bodies/platformer/params.h"

#include <algorithm>

#include "sim/bodies/bodies.h"
#include "sim/collision/geometry.h"
#include "sim/collision/nearby.h"

namespace bestiary::sim {
namespace {

// Rounds down to two significant bits.
Value coarse(Value value) {
    int dropped = 0;
    while (value >> dropped >= 4) ++dropped;
    return value >> dropped << dropped;
}

template <typename Read>
PlatformerParams params_from(const Kind& kind, Read read) {
    const auto number = [&](VariableId id) { return Number::from_raw(std::max<Value>(read(id), 0)); };
    return {.body = kind.physics.box,
            .speed = speed_from(read(VariableId::speed)),
            .acceleration = acceleration_from(read(VariableId::acceleration)),
            .gravity = std::min<Fixed>(acceleration_from(read(VariableId::gravity)), 1000),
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
            const Solidity solid = sim.state_of(other).solid;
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
    std::sort(platforms_.begin(), platforms_.begin() + static_cast<std::ptrdiff_t>(count_), is_nearer);
}

const SolidBody* NearbySolids::find(CreatureId id) const {
    const auto found =
        std::find_if(all().begin(), all().end(), [&](const SolidBody& platform) { return platform.id == id; });
    return found == all().end() ? nullptr : &*found;
}

PlatformerParams platformer_params_of(const Simulation& sim, Slot slot) {
    const Kind& kind = sim.kind_of(slot);
    return params_from(kind, [&](VariableId id) { return sim.read(kind, slot, id); });
}

PlatformerParams planning_params_of(const Simulation& sim, Slot slot) {
    const Kind& kind = sim.kind_of(slot);
    return params_from(kind, [&](VariableId id) {
        const Value value = sim.read(kind, slot, id);
        const Value given = kind.variables[static_cast<std::size_t>(id)].initial;
        if (id == VariableId::jumps) return value;
        return value >= given && value / 2 < given ? given : coarse(std::max<Value>(value, 0));
    });
}

}  // namespace bestiary::sim
