// What creatures are told: hits, touches, input, the events of frames, and what they send each other.
#pragma once

#include "sim/rules/rules.h"
#include "sim/systems/camera.h"

namespace bestiary::sim {

// Queues it for the next delivery, if the receiver has a rule for it.
void send(Simulation& sim, const Message& message);
// Runs the receiver's rules for it now: first those of the whole creature, then those of its state.
void deliver(Simulation& sim, const Message& message);
void handle(Simulation& sim, const Script& script, MessageId message, const Lane& lane);

// Turns this tick's input into messages and presses.
void announce_input(Simulation& sim);
// A creature in hit-stop gets its messages afterwards, so that no press is lost.
void deliver_messages(Simulation& sim);
// For the moves of the tick before.
void deliver_touches(Simulation& sim);

// Calls `visit(id, detail)` for each.
template <typename Visit>
void each_input_message(const Simulation& sim, const PlayerInput& input, Visit visit) {
    if (input.tapped != 0) visit(MessageId::tap, to_value(place_on_screen(sim, input.pointer)));
    for (std::size_t action = 0; action < sim.game->controls.actions.size(); ++action) {
        const auto announce = [&](std::uint32_t bits, MessageId first) {
            if ((bits >> action & 1) != 0) visit(first + action, 0);
        };
        // When both happened in one tick, the last to arrive agrees with what is held.
        announce(input.released & input.held, MessageId::first_release);
        announce(input.pressed, MessageId::first_press);
        announce(input.released & ~input.held, MessageId::first_release);
    }
}

}  // namespace bestiary::sim
