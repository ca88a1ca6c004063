#include "sim/rules/messages.h"

#include <algorithm>

#include "sim/bodies/body_kind.h"
#include "sim/collision/geometry.h"
#include "sim/rules/index_cache.h"
#include "sim/rules/selectors.h"
#include "sim/state/height.h"
#include "sim/systems/spawn_tickets.h"

namespace bestiary::sim {
namespace {

struct MessageScratch {
    std::vector<Message> arriving;
};

Box touch_box_of(const Simulation& sim, Slot slot) { return operations_of(sim, slot).touch_box(sim, slot); }

// Whether two bodies touched at any moment of their last moves. Shared edges count, so that a creature that a solid
// door stops is touching that door.
bool have_met(const Simulation& sim, Slot a, Slot b) {
    const Creatures& c = sim.creatures;
    const Box body = box_at(touch_box_of(sim, a), c.previous_position[a]);
    const Vec2 move = sim.last_move_of(a) - sim.last_move_of(b);
    return time_of_impact(grown(body, epsilon), move, box_at(touch_box_of(sim, b), c.previous_position[b])) &&
           meets(heights_of(sim, a), heights_of(sim, b));
}

void run_touch_rules(Simulation& sim, Slot slot, const Script& script) {
    const Creatures& c = sim.creatures;
    for (const Handler& handler : script.handlers) {
        if (!is_touch(handler.message)) continue;
        const GroupId group = static_cast<GroupId>(handler.message) - static_cast<GroupId>(MessageId::first_touch);
        const Box swept_box = swept_between(touch_box_of(sim, slot), c.previous_position[slot], c.position[slot]);
        each_member_near(
            sim, group, slot, swept_box, [](const GroupPart& part) { return part.extent; },
            [&](Slot other) {
                // A creature that has called `go` takes no more touches, so that two players cannot both collect one
                // coin.
                if (other == slot || !has_come_near(sim, other, swept_box, sim.kind_of(other).physics.extent + 1) ||
                    c.requested[slot] != no_state || !have_met(sim, slot, other))
                    return;
                execute(sim, handler.statements, Lane{slot, slot, to_value(c.id(other)), 0, 0});
            });
    }
}

}  // namespace

void send(Simulation& sim, const Message& message) {
    if (is_ticket(message.to) || sim.kind_of(message.to.slot).listens(message.id)) sim.enqueue(sim.messages, message);
}

void handle(Simulation& sim, const Script& script, MessageId message, const Lane& lane) {
    for (const Handler& handler : script.handlers) {
        if (handler.message == message) execute(sim, handler.statements, lane);
    }
}

void deliver(Simulation& sim, const Message& message) {
    const Slot slot = message.to.slot;
    const Lane lane{slot, slot, to_value(message.other), 0, message.detail};
    handle(sim, sim.kind_of(slot).script, message.id, lane);
    handle(sim, sim.state_of(slot).script, message.id, lane);
}

void announce_input(Simulation& sim) {
    const auto is_quiet = [](const PlayerInput& input) { return (input.pressed | input.released | input.tapped) == 0; };
    if (std::all_of(sim.globals.input.players.begin(), sim.globals.input.players.end(), is_quiet)) return;
    for (std::size_t index = 0; index < sim.slots_by_kind.size(); ++index) {
        const Kind& kind = sim.game->kinds[index];
        if (!kind.uses.reads_presses && !kind.listens(MessageId::tap, MessageId::first_frame)) continue;
        for (const Slot slot : sim.slots_by_kind[index]) {
            PlayerInput input = sim.input_of(slot);
            // Any player may pause, so the game's and the level's rules get every player's press of pause.
            for (const PlayerInput& other : sim.globals.input.players) {
                if (is_director(slot)) input.pressed |= other.pressed & PlayerInput::bit(Action::pause);
            }
            sim.creatures.presses[slot] |= input.pressed;
            each_input_message(sim, input, [&](MessageId id, Value detail) {
                send(sim, {.to = sim.creatures.id(slot), .id = id, .detail = detail});
            });
        }
    }
}

void deliver_messages(Simulation& sim) {
    std::vector<Message>& arriving = sim.scratch.of<MessageScratch>().arriving;
    const IndexedPass pass(sim);
    arriving.swap(sim.messages);
    for (const Message& message : arriving) {
        const bool exists = sim.creatures.alive(message.to);
        if (!exists && !is_awaited(sim, message.to)) continue;
        // A hit from the action `damage` stays in the queue until `resolve_hits` takes it.
        if (!exists || sim.creatures.has(message.to.slot, Flag::frozen) || message.id == MessageId::incoming) {
            sim.enqueue(sim.messages, message);
        } else {
            deliver(sim, message);
        }
    }
    arriving.clear();
}

void deliver_touches(Simulation& sim) {
    const IndexedPass pass(sim);
    for (std::size_t index = 0; index < sim.slots_by_kind.size(); ++index) {
        const Kind& kind = sim.game->kinds[index];
        if (!kind.listens(MessageId::first_touch, MessageId::first_named)) continue;
        for (const Slot slot : sim.slots_by_kind[index]) {
            if (!sim.creatures.active(slot)) continue;
            if (!kind.script.handlers.empty()) run_touch_rules(sim, slot, kind.script);
            if (const Script& own = kind.states[sim.creatures.state[slot]].script; !own.handlers.empty())
                run_touch_rules(sim, slot, own);
        }
    }
}

}  // namespace bestiary::sim
