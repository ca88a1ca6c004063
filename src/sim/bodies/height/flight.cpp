#include "sim/bodies/height/flight.h"

#include <algorithm>

#include "model/key_variables.h"
#include "sim/bodies/bodies.h"
#include "sim/bodies/platformer/params.h"
#include "sim/bodies/steering.h"
#include "sim/collision/collision_map.h"
#include "sim/systems/animation.h"

namespace bestiary::sim {
namespace {

void write_length(Simulation& sim, Slot slot, VariableId variable, Fixed length) {
    sim.write(slot, variable, Number(length).raw);
}

bool is_on_floor(const Simulation& sim, Slot slot) {
    return z_of(sim, slot) <= floor_of(sim, slot) && z_speed_of(sim, slot) <= 0;
}

// A press of jump waits in the buffer until the creature is steered and has a jump left, as a platformer's does.
void answer_jump_button(Simulation& sim, Slot slot) {
    const PlatformerDef abilities = platformer_params_of(sim, slot).abilities;
    const PlayerInput& input = sim.input_of(slot);
    Number buffer = sim.number(slot, VariableId::z_jump_buffer);
    if (is_pressed(input, Action::jump)) buffer = abilities.buffer_ticks + 1;
    if (sim.creatures.active(slot)) {
        if (buffer > 0 && sim.read(slot, VariableId::z_is_steered) != 0 && jump_up(sim, slot)) {
            buffer = 0;
            sim.write(slot, VariableId::z_can_cut, 1);
        }
        buffer = std::max<Number>(buffer - 1, 0);
        if (sim.read(slot, VariableId::z_can_cut) != 0 && !is_down(input, Action::jump)) {
            const Fixed speed = z_speed_of(sim, slot);
            write_length(sim, slot, VariableId::z_speed, std::min(speed, speed * abilities.jump_cut));
            sim.write(slot, VariableId::z_can_cut, 0);
        }
    }
    sim.write(slot, VariableId::z_jump_buffer, buffer.raw);
    sim.write(slot, VariableId::z_is_steered, 0);
}

void rise_or_fall(Simulation& sim, Slot slot) {
    const Fixed from = z_of(sim, slot), before = z_speed_of(sim, slot);
    const std::optional<Slot> solid = solid_under(sim, slot);
    const Fixed floor = solid ? heights_of(sim, *solid).high : Fixed();
    write_length(sim, slot, VariableId::z_floor, floor);
    Fixed z = from, speed;
    if (from > floor || before != 0) {
        const PlatformerParams params = platformer_params_of(sim, slot);
        // A body with no gravity hovers where it is. For any other, the mean of two speeds gives the true parabola.
        if (params.gravity != 0) {
            speed = std::clamp(before - params.gravity, -params.abilities.fall_speed, max_body_speed);
            z = std::clamp(from + (before + speed) / 2, floor, key_variable(VariableId::z).range.max.to_fixed());
        }
        if (z == floor && speed <= 0) {
            announce_move(sim, slot, Event::Type::land, MessageId::land, Number(-speed) * ticks_per_second);
            sim.write(slot, VariableId::z_air_jumps, 0);
            speed = 0;
        }
    }
    write_length(sim, slot, VariableId::z, z);
    write_length(sim, slot, VariableId::z_speed, speed);
    write_length(sim, slot, VariableId::z_moved, z - from);
}

// Shows the clips for rising and falling in place of the idle or the walk clip. One that a rule asked for plays on.
void show_flight(Simulation& sim, Slot slot) {
    const State& state = sim.state_of(slot);
    const MovementClips& clips = sim.kind_of(slot).appearance.movement_clips;
    if (!state.uses_movement_clips || clips.rise == blank_clip) return;
    const ClipId playing = sim.creatures.clip[slot];
    const bool shows_flight = playing == clips.rise || playing == clips.fall;
    if (!shows_flight && playing != clips.idle && playing != clips.walk) return;
    const ClipId wanted = test_flight(sim, slot, ExprOp::rising)    ? clips.rise
                          : test_flight(sim, slot, ExprOp::falling) ? clips.fall
                          : shows_flight                            ? state.clip
                                                                    : playing;
    if (wanted != playing) start_clip(sim, slot, wanted);
}

}  // namespace

bool test_flight(const Simulation& sim, Slot slot, ExprOp condition) {
    if (is_on_floor(sim, slot)) return condition == ExprOp::grounded;
    if (z_speed_of(sim, slot) > 0) return condition == ExprOp::rising;
    return condition == ExprOp::falling && sim.read(slot, VariableId::gravity) > 0;
}

bool jump_up(Simulation& sim, Slot slot) {
    const PlatformerParams params = platformer_params_of(sim, slot);
    // A rule and the button may both ask for a jump in one tick, which must not use up two.
    if (z_speed_of(sim, slot) >= speed_for_height(params, params.jump_height)) return true;
    const Number jump =
        is_on_floor(sim, slot) ? Number(1) : std::max<Number>(sim.number(slot, VariableId::z_air_jumps), 0) + 2;
    if (jump > params.jumps) return false;
    sim.write(slot, VariableId::z_air_jumps, (jump - 1).raw);
    bounce_up(sim, slot, params.jump_height);
    announce_move(sim, slot, Event::Type::jump, MessageId::jump, jump);
    return true;
}

void bounce_up(Simulation& sim, Slot slot, Fixed height) {
    const Fixed speed = height > 0 ? speed_for_height(platformer_params_of(sim, slot), height) : Fixed();
    write_length(sim, slot, VariableId::z_speed, std::min(speed, max_body_speed));
    sim.write(slot, VariableId::z_can_cut, 0);
}

std::optional<Slot> solid_under(const Simulation& sim, Slot slot) {
    const Fixed z = z_of(sim, slot);
    if (z == 0) return std::nullopt;
    const Box body = sim.body_of(slot);
    std::optional<Slot> tallest;
    const auto rank = [&](Slot solid) { return std::pair(heights_of(sim, solid).high, sim.seniority(solid)); };
    CollisionMap(sim, through_of(sim, slot)).each_solid(body, [&](Slot solid, const Box& box) {
        if (overlaps(body, box) && heights_of(sim, solid).high <= z && (!tallest || rank(solid) > rank(*tallest)))
            tallest = solid;
    });
    return tallest;
}

void share_flight(Simulation& sim, Slot owner, Slot rider) {
    for (const VariableId id : {VariableId::z, VariableId::z_speed, VariableId::z_moved, VariableId::z_floor})
        sim.write(rider, id, sim.read(owner, id));
}

void move_flights(Simulation& sim) {
    // Solid creatures move first, since others stand on them.
    for (const bool solids : {true, false}) {
        for (std::size_t index = 0; index < sim.slots_by_kind.size(); ++index) {
            const Physics& physics = sim.game->kinds[index].physics;
            if (!physics.has_height || physics.can_be_solid != solids) continue;
            for (const Slot slot : sim.slots_by_kind[index]) {
                if (physics.rides && sim.creatures.owner[slot]) continue;
                if (physics.jumps_by_button) answer_jump_button(sim, slot);
                sim.write(slot, VariableId::z_moved, 0);
                if (!sim.creatures.active(slot)) continue;
                rise_or_fall(sim, slot);
                show_flight(sim, slot);
            }
        }
    }
}

}  // namespace bestiary::sim
