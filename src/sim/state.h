// Everything that can affect a later tick. It holds no pointer and no padding, so a snapshot is a copy of it and the
// hash is of its bytes.
#pragma once

#include <cstdint>
#include <vector>

#include <bestiary/world.h>

#include "content/game.h"

namespace bestiary {

using Slot = std::uint32_t;  // A row of the columns.

// The director is a creature like any other, but with no body, and hidden from the outside.
inline constexpr Slot director_slot = 0;
inline constexpr std::uint32_t director_serial = UINT32_MAX;

inline constexpr Time one_tick = Time::ticks(1);
inline constexpr Time long_ago{INT32_MAX};

constexpr Value to_value(CreatureId id) { return static_cast<Value>(std::uint64_t{id.serial} << 32 | id.slot); }
constexpr CreatureId to_creature(Value value) {
    return {static_cast<Slot>(value), static_cast<std::uint32_t>(static_cast<std::uint64_t>(value) >> 32)};
}

enum class Flag : std::uint16_t {
    frozen = 1 << 0,   // Held by hit-stop in this tick.
    leaving = 1 << 1,  // Gone at the end of this tick.
    done = 1 << 2,     // Its clip has played through once.
    ended = 1 << 3,    // Its clip rests on its last frame.
    sees = 1 << 4,
    arrived = 1 << 5,
    landing = 1 << 6,  // This tick's wish ends exactly on its goal.
    blocked = 1 << 7,
    closing = 1 << 8,  // It is on its way to its distance.
};

struct Creatures {
    std::vector<std::uint32_t> serial;  // 0 in a free slot.
    std::vector<KindId> kind;
    std::vector<std::uint16_t> flags;
    std::vector<CreatureId> owner;
    std::vector<std::uint32_t> block;  // Where its variables start.
    std::vector<std::uint32_t> draws;  // How many random numbers it has used.
    std::vector<std::uint32_t> presses;

    std::vector<StateId> state;
    std::vector<StateId> requested;
    std::vector<Time> time;
    std::vector<CreatureId> target;
    std::vector<Time> lost;

    // Speeds are pixels a tick.
    std::vector<Vec2> position;
    std::vector<Vec2> previous;  // A tick ago, for drawing between ticks.
    std::vector<Vec2> wish;      // How its rules want to walk in this tick.
    std::vector<Vec2> velocity;  // How it walks.
    std::vector<Vec2> drift;     // From knockback, pushes and gravity.
    std::vector<Angle> heading;

    std::vector<ClipId> clip;
    std::vector<std::uint16_t> direction;  // Of the clip that is shown.
    std::vector<Angle> shown;              // That direction's angle, which outlives the clip.
    std::vector<std::uint32_t> step;       // See playback.h.
    std::vector<std::int32_t> into_step;   // A Time with the fraction of a Fixed, so that no speed loses any.

    std::vector<std::uint32_t> swing;
    std::vector<Time> since_hit;
    std::vector<Time> stop;

    // A column that is missing here would never grow, so none can be left out of the hash.
    template <typename Self, typename Visit>
    static void each_column(Self& c, Visit visit) {
        [&](auto&... columns) {
            (visit(columns), ...);
        }(c.serial, c.kind, c.flags, c.owner, c.block, c.draws, c.presses, c.state, c.requested, c.time, c.target,
          c.lost, c.position, c.previous, c.wish, c.velocity, c.drift, c.heading, c.clip, c.direction, c.shown, c.step,
          c.into_step, c.swing, c.since_hit, c.stop);
    }

    Slot slots() const { return static_cast<Slot>(serial.size()); }
    CreatureId id(Slot slot) const { return {slot, serial[slot]}; }
    bool alive(CreatureId id) const { return id.serial != 0 && id.slot < slots() && serial[id.slot] == id.serial; }

    bool has(Slot slot, Flag flag) const { return (flags[slot] & static_cast<unsigned>(flag)) != 0; }
    void set(Slot slot, Flag flag, bool on = true) {
        const auto bit = static_cast<unsigned>(flag);
        flags[slot] = static_cast<std::uint16_t>(on ? flags[slot] | bit : flags[slot] & ~bit);
    }
    // Whether it thinks, moves and animates in this tick.
    bool active(Slot slot) const { return !has(slot, Flag::frozen) && !has(slot, Flag::leaving); }
};

struct Message {
    CreatureId to;
    MessageId id{};
    CreatureId other;
    std::uint32_t unused = 0;
    Value detail = 0;
};

// A change to another creature's variable, which waits until all have thought.
struct Write {
    CreatureId to;
    std::uint32_t by = 0;  // A serial.
    std::uint32_t sequence = 0;
    Value value = 0;
    VariableId variable{};
    Assignment how{};
    std::array<std::uint8_t, 5> unused{};
};

struct Birth {
    Vec2 at;
    CreatureId owner;
    KindId kind{};
    Angle heading;
};

// This swing has hit this victim.
struct Struck {
    std::uint32_t attacker = 0;  // A serial.
    std::uint32_t swing = 0;
    std::uint32_t victim = 0;  // A serial.
    Slot attacker_slot = 0;
};

struct Globals {
    std::int64_t tick = 0;
    std::uint64_t seed = 0;
    std::uint32_t level = 0;
    std::uint32_t last_serial = 0;
    Vec2 camera;
    Vec2 previous_camera;
    Input input;
};

struct WorldState {
    Globals globals;
    Creatures creatures;
    std::vector<Slot> free_slots;
    std::vector<Value> variables;           // Blocks, one for each creature.
    std::vector<std::int64_t> free_blocks;  // For each kind, the first of a chain through `variables`, or -1.
    std::vector<Message> messages;
    std::vector<Write> writes;
    std::vector<Birth> births;
    std::vector<Struck> struck;  // Sorted.
};

std::uint64_t hash_of(const WorldState& state);

}  // namespace bestiary
