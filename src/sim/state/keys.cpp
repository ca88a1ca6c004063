#include "sim/state/keys.h"

namespace bestiary::sim {

DrawSettings own_draw_settings(const Simulation& sim, Slot slot) {
    return draw_settings_from(keys_of(sim, slot), *sim.game);
}

BodySettings own_body_settings(const Simulation& sim, Slot slot) {
    return body_settings_from(keys_of(sim, slot), *sim.game);
}

Solidity own_solidity(const Simulation& sim, Slot slot) {
    return sim.read(slot, VariableId::solid) != 0 ? sim.kind_of(slot).physics.solid_when_set : Solidity::no;
}

Fixed rescaled(const Simulation& sim, Slot slot, Fixed length) {
    const Kind& kind = sim.kind_of(slot);
    if (!kind.varies.scale) return length;
    const Fixed result =
        Fixed::from_raw(std::int64_t{length.raw} * scale_of(sim, slot).raw / kind.appearance.scale.raw);
    // The tests for overlap are safe from overflow only for boxes of a size that a file could give.
    const Fixed limit = std::max<Fixed>(abs(length), 2 * limits::image_side);
    return std::clamp(result, -limit, limit);
}

Box rescaled(const Simulation& sim, Slot slot, const Box& box) {
    if (!sim.kind_of(slot).varies.scale) return box;
    const Fixed left = rescaled(sim, slot, box.x), top = rescaled(sim, slot, box.y);
    return {left, top, rescaled(sim, slot, box.right()) - left, rescaled(sim, slot, box.bottom()) - top};
}

}  // namespace bestiary::sim
