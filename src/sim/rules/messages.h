// Delivers messages to the `on` rules of creatures: hits, touches, input, animation events, and what rules send.
#pragma once

#include "sim/rules/rules.h"
#include "sim/systems/camera.h"

namespace bestiary::sim {

// Queues a message for the next delivery, if the receiver's kind has a rule for it in any state.
void send(Simulation& sim, const Message& message);
// Runs the receiver's rules for a message now: first those outside any state, then those of its present state.
void deliver(Simulation& sim, const Message& message);
// Runs those of one script's `on` rules that are for this message.
void handle(Simulation& sim, const Script& script, MessageId message, const Lane& lane);

// Turns this tick's input into messages, and records presses for the rule `pressed`.
void announce_input(Simulation& sim);
// Delivers the queued messages. A creature in hit-stop gets its messages once that ends, so that no press is lost.
void deliver_messages(Simulation& sim);
// Runs the `on.touch` rules of the creatures that met during the previous tick's moves.
void deliver_touches(Simulation& sim);

// Calls `visit(id, detail)` for each tap, press and release in the input.
template <typename Visit>
void each_input_message(const Simulation& sim, const PlayerInput& input, Visit visit) {
    if (input.tapped != 0) visit(MessageId::tap, to_value(point_under_pixel(sim, input.pointer)));
    for (std::size_t action = 0; action < sim.game->controls.actions.size(); ++action) {
        const auto announce = [&](std::uint32_t bits, MessageId first) {
            if ((bits >> action & 1) != 0) visit(first + action, 0);
        };
        // If a press and a release fell in one tick, they are ordered so that the last agrees with what is held.
        announce(input.released & input.held, MessageId::first_release);
        announce(input.pressed, MessageId::first_press);
        announce(input.released & ~input.held, MessageId::first_release);
    }
}

}  // namespace bestiary::sim
