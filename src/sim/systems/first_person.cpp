#include "sim/systems/first_person.h"

#include <algorithm>

#include "sim/bodies/body_kind.h"
#include "sim/bodies/steering.h"
#include "sim/collision/geometry.h"
#include "sim/rooms/travellers.h"
#include "sim/state/keys.h"
#include "sim/systems/animation.h"

namespace bestiary::sim {
namespace {

// The mouse turns a zoomed view more slowly, so that the picture moves as fast as it does without zoom.
Number degrees_of_motion(const Simulation& sim, int axis) {
    return Number(45 * axis) / PlayerInput::axis_full * sim.number(game_slot, VariableId::look_speed) / 100 /
           sim.globals.camera.zoom;
}

// Returns how many degrees a player's input raises the view in this tick. The controls for that are not built in, so
// that other games keep all their free actions and axes. They are therefore found by name.
Number pitch_by_player(const Simulation& sim, Slot slot) {
    const Controls& controls = sim.game->controls;
    const PlayerInput& input = sim.input_of(slot);
    const int upwards = keys_of(sim, game_slot).flag(VariableId::camera_invert_y) ? 1 : -1;
    int push = 0, motion = 0;
    for (std::size_t i = 0; i < controls.axes.size(); ++i) {
        if (controls.axes[i] == "turn_y") push = upwards * input.axes[i];
        if (controls.axes[i] == "look_y") motion = upwards * input.axes[i];
    }
    for (std::size_t i = 0; i < controls.actions.size(); ++i) {
        if (((input.held | input.pressed) >> i & 1) == 0) continue;
        if (controls.actions[i] == "look_up") push += PlayerInput::axis_full;
        if (controls.actions[i] == "look_down") push -= PlayerInput::axis_full;
    }
    // There is much less room to look up than to turn, so keys and sticks do it at half the speed.
    const Number speed = Number(body_setting(sim, slot, &BodySettings::turn_speed)) / 2;
    return speed * std::clamp(push, -PlayerInput::axis_full, PlayerInput::axis_full) / PlayerInput::axis_full +
           degrees_of_motion(sim, motion);
}

void look_up_or_down(Simulation& sim, Slot slot) {
    const KeyReader keys = keys_of(sim, game_slot);
    const Number limit = keys.number(VariableId::camera_max_pitch), pitch = keys.number(VariableId::camera_pitch);
    if (limit == 0) return;
    // If a rule has set a pitch beyond the limit, the player can come back from it, but cannot go further.
    const Number wanted = pitch + pitch_by_player(sim, slot);
    sim.write(game_slot, VariableId::camera_pitch,
              std::clamp(wanted, std::min(-limit, pitch), std::max(limit, pitch)).raw);
}

Angle camera_pitch_of(const Simulation& sim) {
    return Angle::degrees(keys_of(sim, game_slot).number(VariableId::camera_pitch));
}

}  // namespace

bool moves_with_viewer(const Simulation& sim, Slot slot, const FirstPersonCamera& camera) {
    return sim.game->view == View::first_person &&
           (sim.creatures.id(slot) == camera.viewer || sim.creatures.id(carrier_of(sim, slot)) == camera.viewer);
}

Number degrees_by_mouse(const Simulation& sim, Slot slot) {
    return degrees_of_motion(sim, sim.input_of(slot).axis(Axis::look));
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
            if (sim.creatures.id(slot) == sim.globals.camera.first_person.viewer) look_up_or_down(sim, slot);
        }
    }
}

void snap_first_person_camera(Simulation& sim, Slot viewer) {
    const Creatures& c = sim.creatures;
    FirstPersonCamera& camera = sim.globals.camera.first_person;
    camera = {c.id(viewer), c.position[viewer], c.position[viewer], c.heading[viewer], c.heading[viewer]};
    camera.pitch = camera.previous_pitch = camera_pitch_of(sim);
}

void move_first_person_camera(Simulation& sim, Slot viewer) {
    const Creatures& c = sim.creatures;
    FirstPersonCamera& camera = sim.globals.camera.first_person;
    if (camera.viewer != c.id(viewer)) return snap_first_person_camera(sim, viewer);
    // A teleport also sets the creature's previous position, so the camera jumps there and does not slide.
    camera.previous_at = c.previous_position[viewer];
    camera.at = c.position[viewer];

    const Time lag = std::max(camera_rules_of(sim).lag, operations_of(sim, viewer).least_camera_lag);
    const int behind = static_cast<std::int16_t>(c.heading[viewer].raw - camera.facing.raw);
    camera.facing = rotated(c.heading[viewer], -std::int64_t{behind} * lag.raw / (lag + one_tick).raw);
    camera.pitch = camera_pitch_of(sim);
    camera.sway =
        move_toward(camera.sway, c.velocity[viewer] != Vec2{} && camera.at != camera.previous_at ? 1 : 0, 0.1);
    camera.sunk = move_toward(camera.sunk, sim.number(viewer, VariableId::health) <= 0 ? 1 : 0, 0.03);
}

}  // namespace bestiary::sim
