#include "sim/ui/conversation.h"

#include <algorithm>

#include "sim/rules/steps.h"
#include "sim/tick.h"
#include "sim/ui/screens.h"

namespace bestiary::sim {
namespace {

// Dialogue can loop, so one that runs this many blocks without waiting goes on in the next tick.
constexpr int blocks_per_tick = 4096;

class Conversation {
public:
    explicit Conversation(Simulation& sim) : sim_(sim), dialogue_(sim.game->dialogue) {}

    bool run() {
        close_box_of_lost_block();
        int count = 0;
        for (; count < blocks_per_tick && is_talking(sim_) && !must_wait(); ++count) {
            const Value place = read(DialogueVariable::place);
            const DialogueBlock* block = find(place);
            if (block == nullptr || block->key != place) {
                place != 0 ? enter(place) : enter_requested_node();
                continue;
            }
            const bool has_ended = run_steps(sim_, game_slot, block->steps, id_of(DialogueVariable::steps_position));
            apply_queued(sim_);
            if (!has_ended) {
                if (!sim_.screen_orders.empty()) announce_texts();
                return true;
            }
            const Value jump = read(DialogueVariable::place);
            enter(jump != place ? jump : block == &dialogue_.blocks.back() ? 0 : block[1].key);
        }
        return count > 0;
    }

private:
    VariableId id_of(DialogueVariable which) const { return dialogue_.variable(which); }
    Value read(DialogueVariable which) const { return sim_.read(game_slot, id_of(which)); }
    void write(DialogueVariable which, Value value) { sim_.write(game_slot, id_of(which), value); }

    const DialogueBlock* find(Value key) const {
        const auto found = dialogue_.by_key.find(key);
        return found != dialogue_.by_key.end() ? &dialogue_.blocks[found->second] : nullptr;
    }

    // A conversation waits for its box to close, and for any other screen that has the player's attention.
    bool must_wait() const {
        const auto holds_up = [&](const OpenScreen& open) {
            const Screen& screen = sim_.game->interface.screens[open.id];
            return open.id == dialogue_.screen || screen.pauses || !screen.menu.empty();
        };
        return sim_.globals.level_change != LevelChange::none || !sim_.screen_orders.empty() ||
               std::any_of(sim_.screens.begin(), sim_.screens.end(), holds_up);
    }

    // After an edit of the dialogue, the box may be showing a line that no longer exists.
    void close_box_of_lost_block() {
        const Value place = read(DialogueVariable::place);
        if (place == 0 || find(place) != nullptr || !sim_.screen_orders.empty() || sim_.screens.empty() ||
            sim_.screens.back().id != dialogue_.screen)
            return;
        sim_.screen_orders.push_back(close_screen);
        change_screens(sim_);
    }

    void enter_requested_node() {
        const Value key = dialogue_.nodes(read(DialogueVariable::node));
        write(DialogueVariable::node, no_name);
        enter(key);
    }

    // Begins the block that has this key, or what has taken its place. The key 0 ends the conversation.
    void enter(Value key) {
        const DialogueBlock* block = find(key);
        for (const DialogueVariable otherwise : {DialogueVariable::after, DialogueVariable::restart}) {
            if (block == nullptr && key != 0) block = find(read(otherwise));
        }
        write(DialogueVariable::place, block != nullptr ? block->key : 0);
        write(DialogueVariable::after, block != nullptr ? block->after : 0);
        const VariableId end = id_of(DialogueVariable::line) + dialogue_.texts.size();
        for (VariableId id = id_of(DialogueVariable::steps_position); id < end; id = id + 1)
            sim_.write(game_slot, id, 0);
    }

    void announce_texts() {
        for (std::size_t slot = 0; slot < dialogue_.texts.size(); ++slot) {
            const auto text = dialogue_.texts[slot].find(sim_.read(game_slot, id_of(DialogueVariable::line) + slot));
            if (text == dialogue_.texts[slot].end()) continue;
            sim_.events.push_back({.type = slot == 0 ? Event::Type::line : Event::Type::choice,
                                   .name = text->second.source->text,
                                   .from = sim_.game->named(read(DialogueVariable::speaker)).text,
                                   .value = Number::from_raw(text->first)});
        }
    }

    Simulation& sim_;
    const Dialogue& dialogue_;
};

}  // namespace

bool is_talking(const Simulation& sim) {
    const Dialogue& dialogue = sim.game->dialogue;
    return !dialogue.blocks.empty() && (sim.read(game_slot, dialogue.variable(DialogueVariable::place)) != 0 ||
                                        sim.read(game_slot, dialogue.variable(DialogueVariable::node)) != no_name);
}

bool run_conversation(Simulation& sim) { return is_talking(sim) && Conversation(sim).run(); }

}  // namespace bestiary::sim
