// What every system works on: the constant game, the state, and scratch space that is rebuilt from those two.
#pragma once

#include <vector>

#include "content/game.h"
#include "core/limits.h"
#include "core/random.h"
#include "sim/state.h"

namespace bestiary {

// A hit box that is live in this tick.
struct Strike {
    Slot attacker = 0;
    StateId state = 0;
    std::uint16_t direction = 0;
    std::uint32_t frame = 0;
    std::uint32_t swing = 0;
};

struct Blow {
    Struck record;
    Slot victim = 0;
    const Hit* hit = nullptr;
    std::int64_t nearness = 0;  // Less is nearer. It is 0 unless the hit has a `most`.
};

enum class Limit : std::uint8_t { creatures, queue, effort };

struct Simulation : WorldState {
    explicit Simulation(Content played) : content(std::move(played)), game(&content.game()) {}

    Content content;
    const Game* game;

    std::vector<std::vector<Slot>> roster;     // By kind: its living creatures' slots, rising.
    std::vector<std::uint16_t> changed_cells;  // The level's, once any has changed.
    std::vector<Event> events;                 // Of the step being played.
    std::vector<Event> last_events;

    // Empty between ticks. They are kept so that a tick allocates nothing.
    std::vector<Strike> strikes;
    std::vector<Blow> blows;
    std::vector<Slot> wrapping;
    std::vector<Slot> leavers;
    std::vector<Message> arriving;
    std::vector<Birth> being_born;
    std::vector<Gift> being_given;
    std::vector<std::int32_t> obeying;

    // Only a tick counts its effort: drawing, which may run on any thread, changes nothing.
    bool ticking = false;
    mutable std::int64_t effort = 0;
    mutable unsigned limits_met = 0;  // A bit for each Limit.

    // False once this tick has considered too many creatures: the caller then does without.
    bool spend(std::size_t creatures_considered) const {
        if (!ticking) return true;
        effort += static_cast<std::int64_t>(creatures_considered);
        return within(effort <= limits::effort, Limit::effort);
    }
    bool within(bool fits, Limit limit) const {
        if (!fits) limits_met |= 1U << static_cast<unsigned>(limit);
        return fits;
    }
    // Drops the item if the queue is at its limit.
    template <typename T>
    void enqueue(std::vector<T>& queue, const T& item) {
        if (within(queue.size() < limits::queued, Limit::queue)) queue.push_back(item);
    }

    std::uint64_t draw(Slot slot) { return random_bits(globals.seed, creatures.serial[slot], creatures.draws[slot]++); }

    const Level& level() const { return game->package.levels[globals.level]; }
    const std::vector<std::uint16_t>& cells() const { return tile_changes.empty() ? level().cells : changed_cells; }
    const Kind& kind_of(Slot slot) const { return game->kind(creatures.kind[slot]); }
    const State& state_of(Slot slot) const { return kind_of(slot).states[creatures.state[slot]]; }
    const std::vector<Slot>& all(KindId kind) const { return roster[static_cast<std::size_t>(kind)]; }
    const PlayerInput& input_of(Slot slot) const { return globals.input.players[creatures.player[slot]]; }
    Box body_of(Slot slot) const { return kind_of(slot).body.moved(creatures.position[slot]); }

    Value read(Slot slot, VariableId variable) const {
        const VariableSlot& where = kind_of(slot).variables[static_cast<std::size_t>(variable)];
        return where.offset < 0 ? where.initial
                                : variables[creatures.block[slot] + static_cast<std::size_t>(where.offset)];
    }
    Number number(Slot slot, VariableId variable) const { return Number::from_raw(read(slot, variable)); }

    // Does nothing if its kind has no such variable.
    void write(Slot slot, VariableId variable, Value value) {
        const VariableSlot& where = kind_of(slot).variables[static_cast<std::size_t>(variable)];
        if (where.offset >= 0) variables[creatures.block[slot] + static_cast<std::size_t>(where.offset)] = value;
    }

    // Calls `visit(slot)` for the directors and every creature, kind by kind.
    template <typename Visit>
    void for_each(Visit visit) const {
        for (const std::vector<Slot>& slots : roster) {
            for (const Slot slot : slots) visit(slot);
        }
    }
};

}  // namespace bestiary
