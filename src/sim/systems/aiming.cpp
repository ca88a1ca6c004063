#include "sim/systems/aiming.h"

#include "sim/bodies/steering.h"
#include "sim/rooms/travellers.h"
#include "sim/systems/camera.h"

namespace bestiary::sim {

Angle aim_of(const Simulation& sim, Slot slot) {
    const Creatures& c = sim.creatures;
    // A gun that measured from its own position would spin when the mouse came between it and its owner.
    if (const Slot carrier = carrier_of(sim, slot); !is_director(carrier)) slot = carrier;
    if (sim.game->view == View::first_person) return c.heading[slot];

    const PlayerInput& input = sim.input_of(slot);
    Vec2 offset;
    if (input.aiming == Aiming::pointer) {
        offset = point_under_pixel(sim, input.pointer) - sim.centre_of(slot);
    } else if (input.aiming == Aiming::stick) {
        if (sim.game->view != View::isometric) return input.aim;
        offset = sim.level().projection().vector_on_ground(unit_vector(input.aim) * 16);
    } else {
        // The rule `facing = aim` undoes the turn that walking makes, so the facing alone would never change.
        offset = steering_of(sim, slot);
    }
    return offset == Vec2{} ? c.heading[slot] : angle_of(offset);
}

}  // namespace bestiary::sim
