// Everything that can affect a later tick. It holds no pointer and no padding, so a snapshot is a copy of it and the
// hash is of its bytes.
#pragma once

#include <cstdint>
#include <vector>

#include <bestiary/world.h>

#include "model/game.h"
#include "sim/state/grid_body_state.h"
#include "sim/state/navigation_state.h"
#include "sim/state/platformer_state.h"

namespace bestiary::sim {

using Slot = std::uint32_t;  // A row of the columns.

// The directors run the rules of game.toml and of the level. They are creatures like any other, but with no body, and
// hidden from the outside.
inline constexpr Slot game_slot = 0;
inline constexpr Slot level_slot = 1;
inline constexpr std::uint32_t last_creature_serial = UINT32_MAX - 2;
constexpr bool is_director(Slot slot) { return slot <= level_slot; }

inline constexpr Time one_tick = Time::ticks(1);
inline constexpr Time long_ago{INT32_MAX};

using model::to_value;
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
    hears = 1 << 9,
    aiming = 1 << 10,               // It has turned by its own rules in this state.
    at_dead_end = 1 << 11,          // In this tick it is as near to its goal as it can get.
    stalled = 1 << 12,              // When it was last judged, its crowd was holding it still.
    has_right_of_way = 1 << 13,     // It has the right of way, and its crowd does not slow or push it.
    spawned_by_the_dead = 1 << 14,  // Its owner was already dead when it appeared.
};

constexpr unsigned bit(Flag flag) { return static_cast<unsigned>(flag); }

struct Creatures {
    std::vector<std::uint32_t> serial;  // 0 in a free slot.
    std::vector<KindId> kind;
    std::vector<std::uint16_t> flags;
    std::vector<CreatureId> owner;
    // Its own if it has a team; otherwise what its owner's were at its birth, so that a shot outlives its shooter.
    std::vector<CreatureId> master;
    std::vector<TeamId> team;
    std::vector<std::uint8_t> player;
    std::vector<std::uint32_t> origin;        // 1 more than the place of its Placement in the level, or 0.
    std::vector<std::uint32_t> block;         // Where its variables start.
    std::vector<std::uint32_t> random_draws;  // How many random numbers it has used.
    std::vector<std::uint32_t> presses;

    std::vector<StateId> state;
    std::vector<StateId> requested;
    std::vector<Time> time;                            // In its present state.
    std::vector<std::int64_t> time_in_earlier_states;  // A raw Time. With `time`, it makes the creature's age.
    std::vector<std::uint8_t> entered_dead;            // 1 if it was already dead when it entered its present state.
    std::vector<CreatureId> target;
    std::vector<CreatureId> hunted;
    std::vector<Time> time_since_seen;

    // Speeds are pixels a tick.
    std::vector<Vec2> position;
    std::vector<Vec2> previous_position;  // A tick ago, for drawing between ticks.
    std::vector<Vec2> desired_velocity;   // How its rules want to walk in this tick.
    std::vector<Vec2> velocity;           // How it walks.
    std::vector<Vec2> drift;              // From knockback, pushes and gravity.
    std::vector<Angle> heading;
    std::vector<GridBodyState> grid_states;

    std::vector<PathRequest> path_request;
    std::vector<Vec2> path_goal;      // The goal that it last asked the way to.
    std::vector<std::uint32_t> path;  // 1 more than its place in Navigation::routes, or 0.

    std::vector<ClipId> clip;
    std::vector<std::uint16_t> direction;  // Of the clip that is shown.
    std::vector<Angle> shown_angle;        // That direction's angle, which outlives the clip.
    std::vector<std::uint32_t> step;       // See playback.h.
    std::vector<std::int32_t> into_step;   // A Time with the fraction of a Fixed, so that no speed loses any.
    std::vector<std::int32_t> step_lasts;  // Likewise. With it, most ticks need no look at the art.

    std::vector<std::uint32_t> swing;
    std::vector<std::uint32_t> hits_landed;  // Hits, in this state.
    std::vector<Time> time_since_hit;
    std::vector<Time> hit_stop;

    // A column that is missing here would never grow, so none can be left out of the hash.
    template <typename Self, typename Visit>
    static void each_column(Self& c, Visit visit) {
        [&](auto&... columns) {
            (visit(columns), ...);
        }(c.serial, c.kind, c.flags, c.owner, c.master, c.team, c.player, c.origin, c.block, c.random_draws, c.presses,
          c.state, c.requested, c.time, c.time_in_earlier_states, c.entered_dead, c.target, c.hunted, c.time_since_seen,
          c.position, c.previous_position, c.desired_velocity, c.velocity, c.drift, c.heading, c.grid_states,
          c.path_request, c.path_goal, c.path, c.clip, c.direction, c.shown_angle, c.step, c.into_step, c.step_lasts,
          c.swing, c.hits_landed, c.time_since_hit, c.hit_stop);
    }

    Slot slots() const { return static_cast<Slot>(serial.size()); }
    CreatureId id(Slot slot) const { return {slot, serial[slot]}; }
    bool alive(CreatureId id) const { return id.serial != 0 && id.slot < slots() && serial[id.slot] == id.serial; }

    bool has(Slot slot, Flag flag) const { return (flags[slot] & bit(flag)) != 0; }
    void set(Slot slot, Flag flag, bool on = true) {
        flags[slot] = static_cast<std::uint16_t>((flags[slot] & ~bit(flag)) | (on ? bit(flag) : 0));
    }
    // Whether it thinks, moves and animates in this tick.
    bool active(Slot slot) const { return (flags[slot] & (bit(Flag::frozen) | bit(Flag::leaving))) == 0; }
};

struct Message {
    CreatureId to;
    MessageId id{};
    CreatureId other;
    std::uint32_t unused = 0;
    Value detail = 0;
};

// A change to another creature's variable, which waits until all have thought.
struct QueuedWrite {
    CreatureId to;
    std::uint32_t by = 0;  // A serial.
    std::uint32_t sequence = 0;
    Value value = 0;
    VariableId variable{};
    Assignment how{};
    std::array<std::uint8_t, 5> unused{};
};

struct QueuedSpawn {
    Vec2 at;
    CreatureId owner;
    CreatureId master;
    KindId kind{};
    Angle heading;
    TeamId team = no_team;
    std::uint16_t player = 0;
    std::uint32_t first_initial_value = 0;
    std::uint32_t initial_value_count = 0;
};

// A first value for a newborn's variable.
struct InitialValue {
    Value value = 0;
    VariableId variable{};
    std::array<std::uint16_t, 3> unused{};
};

// A noise, or a call for help, which is heard in the next tick.
struct Noise {
    Value about = no_point;
    Vec2 at;
    CreatureId by;
    Fixed loudness;
    TeamId friends = no_team;  // Those called; none for a noise.
    std::uint16_t unused = 0;
};

struct TileChange {
    std::uint32_t cell = 0;
    std::uint32_t tile = 0;
};

struct OpenScreen {
    std::uint64_t offered = 0;  // A bit for each choice, if it offers only some.
    Time age;
    ScreenId id = 0;
    std::uint16_t selected = 0;
};

// Each particle's place is a function of these, so none is stored.
struct ParticleBurst {
    std::int64_t born = 0;  // By Globals::clock.
    Vec2 at;
    std::uint32_t effect = 0;
    std::uint16_t seed = 0;
    Angle heading;
};

// A quantity on its way from one value to another.
struct Tween {
    Fixed from;
    Fixed to;
    Time length;
    Time age;

    Fixed now() const {
        return age >= length ? to : from + Fixed::from_raw(std::int64_t{(to - from).raw} * age.raw / length.raw);
    }
};

// This swing has hit this victim.
struct HitRecord {
    std::uint32_t attacker = 0;  // A serial.
    std::uint32_t swing = 0;
    std::uint32_t victim = 0;  // A serial.
    Slot attacker_slot = 0;
};

// The first-person camera.
struct FirstPersonCamera {
    CreatureId viewer;
    Vec2 at;
    Vec2 previous_at;
    Angle facing;
    Angle previous_facing;
    Fixed sway;  // From 0, standing, to 1, walking.
    Fixed sunk;  // From 0 to 1, once the viewer has died.
    std::uint32_t unused = 0;
};

enum class LevelChange : std::uint32_t { none, onward, retry, restart };

struct Globals {
    std::int64_t tick = 0;
    std::int64_t clock = 0;  // Ticks of play in this level, which a pause stops.
    std::uint64_t seed = 0;
    std::uint32_t level = 0;
    std::uint32_t last_serial = 0;
    LevelChange level_change = LevelChange::none;  // Made as this tick ends.
    std::uint32_t destination = 0;
    Vec2 camera;
    Vec2 previous_camera;
    Vec2 glide;  // The camera, before it is kept in step with the pixels of whom it follows.
    Vec2 lead;   // How far it looks ahead.
    FirstPersonCamera first_person_camera;
    Input input;         // What the creatures get, which a menu keeps from them.
    Point menu_pointer;  // These two are as they were a tick ago.
    Point menu_stick;
    Tween shake;
    Tween darkness;
    SoundId music = no_sound;
    std::uint32_t bursts_made = 0;
};

inline constexpr std::int32_t close_screen = -1;

using detail::Simulation;
using detail::WorldState;

}  // namespace bestiary::sim

namespace bestiary::detail {

using namespace sim;

struct WorldState {
    Globals globals;
    Creatures creatures;
    std::vector<PlatformerState> platformer_states;  // By slot, as far as the last platformer.
    std::vector<Slot> free_slots;
    std::vector<Value> variables;           // Blocks, one for each creature.
    std::vector<std::int64_t> free_blocks;  // For each kind, the first of a chain through `variables`, or -1.
    std::vector<Message> messages;
    std::vector<QueuedWrite> writes;
    std::vector<QueuedSpawn> queued_spawns;
    std::vector<InitialValue> initial_values;
    std::vector<HitRecord> hit_records;  // Sorted.
    std::vector<Noise> noises;
    std::vector<TileChange> tile_changes;  // By rising cell.
    std::vector<TileChange> tile_writes;
    std::vector<Value> saved_block;           // The game's variables as this level began.
    std::vector<OpenScreen> screens;          // The topmost is last.
    std::vector<std::int32_t> screen_orders;  // Each a screen to open, or close_screen.
    std::vector<ParticleBurst> bursts;
    std::vector<std::uint8_t> explored;  // By cell, if the game has a map to show it on.
    Navigation navigation;
};

}  // namespace bestiary::detail

namespace bestiary::sim {

std::uint64_t hash_of(const WorldState& state);
// Of all that the hash covers.
std::size_t bytes_of(const WorldState& state);

}  // namespace bestiary::sim
