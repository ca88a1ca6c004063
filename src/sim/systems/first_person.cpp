#include "sim/systems/first_person.h"

#include <algorithm>

#include "sim/bodies/body_kind.h"
#include "sim/bodies/steering.h"
#include "sim/collision/geometry.h"
#include "sim/state/keys.h"
#include "sim/systems/animation.h"

namespace bestiary::sim {

Number degrees_by_mouse(const Simulation& sim, Slot slot) {
    return Number(45 * sim.input_of(slot).axis(Axis::look)) / PlayerInput::axis_full *
           sim.number(game_slot, VariableId::look_speed) / 100;
}

Angle free_turn(Simulation& sim, Slot slot) {
    const Fixed push = axis_value(sim.input_of(slot), Action::left, Action::right, Axis::turn);
    return Angle::degrees(Number(push * body_setting(sim, slot, &BodySettings::turn_speed)) +
                          degrees_by_mouse(sim, slot));
}

void look_around(Simulation& sim) {
    if (sim.game->view != View::first_person) return;
    for (std::size_t index = 1; index <= sim.game->package.creatures.size(); ++index) {
        if (!sim.game->kinds[index].uses.steers) continue;
        for (const Slot slot : sim.slots_by_kind[index]) {
            if (sim.number(slot, VariableId::health) <= 0) continue;
            const Angle by = operations_of(sim, slot).turn_by_player(sim, slot);
            turn(sim, slot, rotated(sim.creatures.heading[slot], by.raw));
        }
    }
}

void snap_first_person_camera(Simulation& sim, Slot viewer) {
    const Creatures& c = sim.creatures;
    sim.globals.first_person_camera = {c.id(viewer), c.position[viewer], c.position[viewer], c.heading[viewer],
                                       c.heading[viewer]};
}

void move_first_person_camera(Simulation& sim, Slot viewer) {
    const Creatures& c = sim.creatures;
    FirstPersonCamera& camera = sim.globals.first_person_camera;
    if (camera.viewer != c.id(viewer)) return snap_first_person_camera(sim, viewer);
    // A teleport also sets the creature's previous position, so the camera jumps there and does not slide.
    camera.previous_at = c.previous_position[viewer];
    camera.at = c.position[viewer];

    const Time lag = std::max(camera_rules_of(sim).lag, operations_of(sim, viewer).least_camera_lag);
    const int behind = static_cast<std::int16_t>(c.heading[viewer].raw - camera.facing.raw);
    camera.facing = rotated(c.heading[viewer], -std::int64_t{behind} * lag.raw / (lag + one_tick).raw);
    camera.sway =
        move_toward(camera.sway, c.velocity[viewer] != Vec2{} && camera.at != camera.previous_at ? 1 : 0, 0.1);
    camera.sunk = move_toward(camera.sunk, sim.number(viewer, VariableId::health) <= 0 ? 1 : 0, 0.03);
}

}  // namespace bestiary::sim
