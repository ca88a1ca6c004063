#include "sim/messages.h"

#include <algorithm>

#include "sim/camera.h"
#include "sim/rules.h"

namespace bestiary {
namespace {

void announce_to(Simulation& sim, Slot slot, const PlayerInput& input) {
    const CreatureId to = sim.creatures.id(slot);
    sim.creatures.presses[slot] |= input.pressed;
    if (input.tapped != 0) {
        send(sim, {.to = to, .id = MessageId::tap, .detail = to_value(place_on_screen(sim, input.pointer))});
    }
    for (std::size_t action = 0; action < sim.game->controls.actions.size(); ++action) {
        const auto announce = [&](std::uint32_t bits, MessageId first) {
            if ((bits >> action & 1) != 0) send(sim, {.to = to, .id = first + action});
        };
        // When both happened in one tick, the last to arrive agrees with what is held.
        announce(input.released & input.held, MessageId::first_release);
        announce(input.pressed, MessageId::first_press);
        announce(input.released & ~input.held, MessageId::first_release);
    }
}

}  // namespace

void send(Simulation& sim, const Message& message) {
    const std::vector<MessageId>& hears = sim.kind_of(message.to.slot).hears;
    if (std::binary_search(hears.begin(), hears.end(), message.id)) sim.messages.push_back(message);
}

void announce_input(Simulation& sim) {
    const auto is_input = [](MessageId id) { return id >= MessageId::tap && id < MessageId::first_named; };
    for (std::size_t index = 0; index < sim.roster.size(); ++index) {
        const Kind& kind = sim.game->kinds[index];
        const PlayerInput& input = sim.globals.input.players[static_cast<std::size_t>(kind.player)];
        if ((input.pressed | input.released | input.tapped) == 0) continue;
        if (!kind.reads_presses && std::none_of(kind.hears.begin(), kind.hears.end(), is_input)) continue;
        for (const Slot slot : sim.roster[index]) announce_to(sim, slot, input);
    }
}

void deliver_messages(Simulation& sim) {
    sim.arriving.swap(sim.messages);
    for (const Message& message : sim.arriving) {
        const Slot slot = message.to.slot;
        if (!sim.creatures.alive(message.to)) continue;
        if (sim.creatures.has(slot, Flag::frozen)) {
            sim.messages.push_back(message);
            continue;
        }
        Batch batch;
        batch.add({slot, to_value(message.other), 0, message.detail});
        for (const Script* script : {&sim.kind_of(slot).script, &sim.state_of(slot).script}) {
            for (const Handler& handler : script->handlers) {
                if (handler.message == message.id) execute(sim, handler.statements, batch);
            }
        }
    }
    sim.arriving.clear();
}

}  // namespace bestiary
