// Defines WorldState, which holds everything that can affect a later tick. The state has no pointers, so a snapshot is
// a plain copy. Its structs have no hidden padding (hence the members named `unused`), so their bytes can be hashed.
//
// Saves store each struct's members by name. The names are in history/save/stored_fields.h, which stops compiling when
// a struct gains a member that it does not list.
#pragma once

#include <cstdint>
#include <vector>

#include <bestiary/world.h>

#include "model/game.h"
#include "sim/state/grid_body_state.h"
#include "sim/state/look_state.h"
#include "sim/state/navigation_state.h"
#include "sim/state/platformer_state.h"

namespace bestiary::sim {

using Slot = std::uint32_t;  // A creature's index in each of the columns of Creatures.

// The two directors run the rules of game.toml and of the level. A director is stored like any creature, but it has no
// body, and the public API does not list it.
inline constexpr Slot game_slot = 0;
inline constexpr Slot level_slot = 1;
inline constexpr std::uint32_t last_creature_serial = UINT32_MAX - 2;
constexpr bool is_director(Slot slot) { return slot <= level_slot; }

inline constexpr Time one_tick = Time::ticks(1);
inline constexpr Time long_ago{INT32_MAX};  // The time since something that has never happened.
// A save may count no more ticks than this. It is over 500 years of play, and a rule can still hold it in seconds.
inline constexpr std::int64_t max_tick = std::int64_t{1} << 40;
static_assert(max_tick < INT64_MAX / 2 / Number::one);

// A rule's variable holds a CreatureId packed into one Value.
using model::to_value;
constexpr Value to_value(CreatureId id) { return static_cast<Value>(std::uint64_t{id.serial} << 32 | id.slot); }
constexpr CreatureId to_creature(Value value) {
    return {static_cast<Slot>(value), static_cast<std::uint32_t>(static_cast<std::uint64_t>(value) >> 32)};
}

// The bits of Creatures::flags. Saves hold these numbers, so none may change.
enum class Flag : std::uint16_t {
    frozen = 1 << 0,                // Hit-stop holds the creature still in this tick.
    leaving = 1 << 1,               // The creature will be removed at the end of this tick.
    done = 1 << 2,                  // The creature's clip has played through at least once.
    ended = 1 << 3,                 // The creature's clip has stopped on its last frame.
    sees = 1 << 4,                  // The creature sees its target.
    arrived = 1 << 5,               // The creature has reached the goal that it was walking to.
    arriving = 1 << 6,              // This tick's desired velocity ends exactly on the goal.
    blocked = 1 << 7,               // Something stopped the creature's last move.
    closing = 1 << 8,               // The creature is still approaching the distance that it keeps from its target.
    hears = 1 << 9,                 // It has just heard its target or a call for help, or it is hunting.
    aiming = 1 << 10,               // A rule has turned the creature in this state, so walking does not turn it.
    at_dead_end = 1 << 11,          // In this tick the creature is as near to its goal as it can get.
    stalled = 1 << 12,              // At the last check, the crowd was holding the creature still.
    has_right_of_way = 1 << 13,     // The crowd neither slows nor pushes the creature.
    spawned_by_the_dead = 1 << 14,  // The creature's owner was already dead when the creature spawned.
    needs_fine_grid = 1 << 15,      // The creature has no path by whole tiles, so it looks for gaps between solids.
};

constexpr unsigned bit(Flag flag) { return static_cast<unsigned>(flag); }

// What the bounds in creature_columns.h compare one creature's values with.
struct ColumnLimits {
    std::size_t states = 0;      // How many states the creature's kind has.
    std::size_t clips = 0;       // How many clips the creature's kind has.
    std::size_t placements = 0;  // How many creatures the level places.
    Slot slots = 0;              // The length of the columns.
    bool is_director = false;
};

// All creatures, as a struct of arrays. creature_columns.h declares and explains the columns.
struct Creatures {
#define BESTIARY_COLUMN(Type, member, name, bounds) std::vector<Type> member;
#include "creature_columns.h"

    // Calls `visit(column)` for each column of `creatures`, which may be const.
    template <typename Self, typename Visit>
    static void each_column(Self& creatures, Visit visit) {
#define BESTIARY_COLUMN(Type, member, name, bounds) visit(creatures.member);
#include "creature_columns.h"
    }
    // Calls `visit(name in a save, pointer to the member)` for each column.
    template <typename Visit>
    static void each_named_column(Visit visit) {
#define BESTIARY_COLUMN(Type, member, name, bounds) visit(name, &Creatures::member);
#include "creature_columns.h"
    }
    // Returns whether each value in a slot that is in use is within its column's bounds.
    bool is_within_bounds(Slot slot, const ColumnLimits& limit) const;

    Slot slots() const { return static_cast<Slot>(serial.size()); }
    CreatureId id(Slot slot) const { return {slot, serial[slot]}; }
    // Whether the creature still exists. One with no health left is `alive` until it is removed: see
    // Simulation::is_dead.
    bool alive(CreatureId id) const { return id.serial != 0 && id.slot < slots() && serial[id.slot] == id.serial; }

    bool has(Slot slot, Flag flag) const { return (flags[slot] & bit(flag)) != 0; }
    void set(Slot slot, Flag flag, bool on = true) {
        flags[slot] = static_cast<std::uint16_t>((flags[slot] & ~bit(flag)) | (on ? bit(flag) : 0));
    }
    // Turns each of the given flags off.
    void clear(Slot slot, auto... which) { (set(slot, which, false), ...); }
    // Returns whether the creature runs its rules, moves and animates in this tick.
    bool active(Slot slot) const { return (flags[slot] & (bit(Flag::frozen) | bit(Flag::leaving))) == 0; }
};

// A message that waits to be delivered to a creature's `on` rules.
struct Message {
    CreatureId to;
    MessageId id{};
    CreatureId other;  // The creature that rules know as `other`, such as the sender.
    std::uint32_t unused = 0;
    Value detail = 0;  // An extra value, whose meaning depends on the message.
};

// A change to another creature's variable, or to any creature's position. It is applied after all creatures have run
// their rules, so that their order does not matter.
struct QueuedWrite {
    CreatureId to;
    std::uint32_t by = 0;        // The Simulation::seniority of the creature that made the change.
    std::uint32_t sequence = 0;  // Keeps the changes of one creature in order.
    Value value = 0;
    VariableId variable{};
    Assignment how{};
    std::array<std::uint8_t, 5> unused{};
};

// A creature that a rule has spawned, and that has not been added to the world yet.
struct QueuedSpawn {
    Vec2 at;
    CreatureId owner;
    CreatureId master;
    KindId kind{};
    Angle heading;
    TeamId team = no_team;
    std::uint16_t player = 0;
    std::uint32_t first_initial_value = 0;  // An index into WorldState::initial_values.
    std::uint32_t initial_value_count = 0;
    std::uint32_t ticket = 0;  // Not 0 if a rule holds a ticket for the creature: see sim/systems/spawn_tickets.h.
};

// The value that one variable of a QueuedSpawn starts with.
struct InitialValue {
    Value value = 0;
    VariableId variable{};
    std::array<std::uint16_t, 3> unused{};
};

// A noise or a call for help. Other creatures hear it in the next tick.
struct Noise {
    Value about = no_point;  // The point that the noise draws attention to.
    Vec2 at;
    CreatureId by;
    // For a noise, a factor on each listener's `hearing`. For a call for help, its range in pixels.
    Fixed loudness;
    TeamId friends = no_team;  // The team that a call for help is for. A plain noise has no_team.
    std::uint16_t unused = 0;
};

// A cell of the level that a rule has set to another tile.
struct TileChange {
    std::uint32_t cell = 0;  // Counted row by row.
    std::uint32_t tile = 0;  // An index into Package::tiles.
};

// A screen that is open, such as a menu.
struct OpenScreen {
    // A bit for each choice that `offer` has picked. The first 64 bits are a field of their own in the format of saves.
    std::uint64_t offered = 0;
    std::array<std::uint64_t, limits::repeated_elements / 64 - 1> more_offered{};
    Time age;
    ScreenId id = 0;
    std::uint16_t selected = 0;   // The index of the highlighted choice.
    std::int32_t scroll = 0;      // How many rows of the menu are scrolled out of view at the top.
    std::int32_t announced = -1;  // The choice whose `select` rules ran last, or -1.

    bool offers(std::size_t choice) const {
        return ((choice < 64 ? offered : more_offered[choice / 64 - 1]) >> choice % 64 & 1) != 0;
    }
    void offer(std::size_t choice) {
        (choice < 64 ? offered : more_offered[choice / 64 - 1]) |= std::uint64_t{1} << choice % 64;
    }
    bool has_offer() const { return offered != 0 || more_offered != decltype(more_offered){}; }
};

// One burst of a particle effect. Each particle's position is computed from these values, so no particle is stored.
struct ParticleBurst {
    std::int64_t began = 0;  // The value of Globals::clock when the burst began.
    Vec2 at;
    std::uint32_t effect = 0;  // An index into Game::particles.
    std::uint16_t seed = 0;
    Angle heading;
};

// A value that changes linearly from `from` to `to` over the time `length`.
struct Tween {
    Fixed from;
    Fixed to;
    Time length;
    Time age;

    Fixed now() const {
        return age >= length ? to : from + Fixed::from_raw(std::int64_t{(to - from).raw} * age.raw / length.raw);
    }
};

// Records that one attack has hit one victim, so that it does not hit that victim again.
struct HitRecord {
    std::uint32_t attacker = 0;  // The attacker's serial.
    std::uint32_t swing = 0;     // The attacker's Creatures::swing at the time.
    std::uint32_t victim = 0;    // The victim's serial.
    Slot attacker_slot = 0;
};

// The camera of the first-person view. The `previous` values are those of a tick ago, for drawing between ticks.
struct FirstPersonCamera {
    CreatureId viewer;  // The creature whose eyes the player looks through.
    Vec2 at;
    Vec2 previous_at;
    Angle facing;
    Angle previous_facing;
    Fixed sway;   // The strength of the head bob, from 0 when standing to 1 when walking.
    Fixed sunk;   // How far the camera has sunk since the viewer died, from 0 to 1.
    Angle pitch;  // How far the camera looks up. It follows the variable `camera.pitch`.
    Angle previous_pitch;
};

// All that one view of the world remembers. Positions are in the level as it is drawn, and the `previous` values are
// those of a tick ago, for drawing between ticks.
struct Camera {
    Vec2 corner;  // The top left corner that the screen would have with no zoom. Zooming keeps the screen's centre.
    Vec2 previous_corner;
    Vec2 glide;  // The smoothed corner, before it is aligned with the followed creature's pixels.
    Vec2 lead;   // How far the camera looks ahead of the creature that it follows.
    Number zoom = 1;
    Number previous_zoom = 1;
    Number wanted_zoom = 1;
    Number zoom_speed;  // How much 1 / zoom has changed in the last tick of easing.
    Vec2 ease_offset;   // How far the camera still is from where a new subject or zone puts it.
    Vec2 ease_speed;
    std::int32_t zoom_ticks = 0;  // The ticks that remain of easing the zoom.
    std::int32_t ease_ticks = 0;  // The ticks that remain of easing the position.
    std::uint32_t subject = 0;    // The sum of the serials of the creatures in view, to tell when they change.
    std::uint32_t zone = 0;       // The serial of the zone that holds the camera, or 0.
    // It is 1 for each axis on which the camera keeps a whole number of pixels from one creature. Drawing then rounds
    // the two alike. Otherwise a zoomed camera can rest between the level's pixels.
    Point is_on_subject;
    FirstPersonCamera first_person;
};

// The darkness or the slide that hides a change of level.
struct ScreenTransition {
    // The world stands still while the old level is being hidden, and while the new one slides in.
    enum class Stage : std::uint32_t { none, leaving, sliding };

    Stage stage = Stage::none;
    TransitionStyle style = TransitionStyle::none;  // It is also the shape of the darkness that `fade` makes.
    Point direction{1, 0};                          // The way on the screen in which the player is heading.
    Time age;                                       // The time since the stage began.
    Time length;                                    // The length of the whole transition.
    Fixed darkness_after;                           // The darkness to return to in the new level.
    std::uint32_t unused = 0;
};

// In slow motion the world is played only in some of the ticks.
struct SlowMotion {
    Number speed = 1;
    Number phase;  // It grows by `speed` in each tick, and the world is played whenever it reaches 1.
    Time left;     // The real time until full speed returns, or 0 if there is no limit.
    std::uint32_t unused = 0;
};

// A creature of a level that is not being played, or a traveller as it was when it arrived.
struct StoredCreature {
    Vec2 position;
    CreatureId id;  // The id that it had when it was stored. It is null if the creature is gone.
    CreatureId owner;
    CreatureId master;
    std::uint32_t origin = 0;  // As in Creatures::origin.
    std::uint32_t block = 0;   // The index in StoredRoom::variables at which its variables start.
    Time time;                 // How long it had been in its state.
    std::uint32_t clip_step = 0;
    KindId kind{};
    StateId state = 0;
    ClipId clip = 0;
    Angle heading;
    TeamId team = no_team;
    std::uint8_t player = 0;
    bool is_clip_done = false;
    bool entered_dead = false;
    std::array<std::uint8_t, 3> unused{};
};

// What a level remembers while the player is away.
struct StoredRoom {
    std::uint32_t level = 0;
    Size size_in_tiles;  // The level's size at the time, which the numbers of cells below depend on.
    std::uint32_t unused = 0;
    std::vector<StoredCreature> creatures;
    std::vector<Value> variables;
    std::vector<Value> level_variables;  // This and the lists below are empty unless the level has `remember`.
    std::vector<TileChange> tile_changes;
    std::vector<std::uint8_t> explored;  // A bit for each cell.
    RoomLayout stamps;

    bool is_explored(std::size_t cell) const {
        return cell / 8 < explored.size() && (explored[cell / 8] >> cell % 8 & 1) != 0;
    }
    void explore(std::size_t cell) {
        if (explored.size() <= cell / 8) explored.resize(cell / 8 + 1);
        explored[cell / 8] |= static_cast<std::uint8_t>(1U << cell % 8);
    }
};

// How a level is about to end: by going on to another with a fresh player, by trying it again, by restarting the game,
// by the action `travel`, or by a player's crossing its edge.
enum class LevelChange : std::uint32_t { none, onward, retry, restart, travel, crossing };

// The values of which a world has only one.
struct Globals {
    std::int64_t tick = 0;
    std::int64_t clock = 0;   // The ticks played in this level. It does not advance during a pause.
    std::int64_t played = 0;  // Like `clock`, but counted from the start of the game.
    std::uint64_t seed = 0;
    // An index into Package::levels.
    std::uint32_t level = 0;
    std::uint32_t last_serial = 0;                 // The serial of the creature that spawned last.
    LevelChange level_change = LevelChange::none;  // The change is made at the end of this tick.
    std::uint32_t destination = 0;                 // The level that `level_change` leads to.
    Value arrival = no_point;                      // The point there at which the travellers arrive, if one is given.
    std::uint32_t arrival_marker = 0;              // Or else the GroupId, plus 1, of a creature that marks the point.
    Slot crosser = 0;                              // The player who sets out, or 0 if none is alive.
    Camera camera;
    ScreenTransition transition;
    SlowMotion slow_motion;
    Input input;         // The input that creatures read. An open menu holds input back from them.
    Point menu_pointer;  // The pointer a tick ago, so that a menu can tell when it moves.
    Point menu_stick;    // The stick a tick ago, so that a menu can tell when it is pushed.
    Tween shake;
    Tween darkness;
    SoundId music = no_sound;
    std::uint32_t bursts_made = 0;       // Counts particle bursts, to give each its own seed.
    std::uint32_t last_ticket = 0;       // The latest QueuedSpawn::ticket.
    std::uint32_t levels_generated = 0;  // Counts the layouts so far, to give each its own seed.
};

// In WorldState::screen_orders, this closes the topmost screen.
inline constexpr std::int32_t close_screen = -1;

using detail::Simulation;
using detail::WorldState;

}  // namespace bestiary::sim

namespace bestiary::detail {

using namespace sim;

struct WorldState {
    Globals globals;
    Creatures creatures;
    std::vector<PlatformerState> platformer_states;  // By slot. It may end after the last platformer.
    std::vector<Slot> free_slots;
    std::vector<Value> variables;           // Each creature has a block of these: see Creatures::block.
    std::vector<std::int64_t> free_blocks;  // By kind: the head of a free list of blocks in `variables`, or -1.
    std::vector<Message> messages;
    std::vector<QueuedWrite> writes;
    std::vector<QueuedSpawn> queued_spawns;
    std::vector<InitialValue> initial_values;
    std::vector<HitRecord> hit_records;  // Kept sorted.
    std::vector<Noise> noises;
    std::vector<TileChange> tile_changes;     // How the level differs from its map, sorted by cell.
    std::vector<TileChange> tile_writes;      // Changes of tiles that rules have queued.
    std::vector<Value> saved_block;           // The game's variables when this level began, for a retry.
    std::vector<OpenScreen> screens;          // The topmost screen is last.
    std::vector<std::int32_t> screen_orders;  // Queued requests: a ScreenId to open, or close_screen.
    std::vector<ParticleBurst> bursts;
    std::vector<Input> waiting_input;          // The input of ticks in which the world was not played, oldest first.
    std::vector<Afterimage> afterimages;       // The oldest is first.
    std::vector<FloatingText> floating_texts;  // The oldest is first.
    std::vector<std::uint8_t> explored;        // By cell: whether it was seen. Empty if the game has no minimap.
    RoomLayout placed_rooms;   // The rooms of a generated level, and then the maps that rules have stamped into it.
    RoomLayout queued_stamps;  // The stamps that rules have asked for in this tick.
    Navigation navigation;
    std::vector<StoredRoom> rooms;  // What levels remember, as of when each was last left, sorted by level.
    StoredRoom arrivals;            // The creatures that travelled into this level, for a retry.
};

}  // namespace bestiary::detail

namespace bestiary::sim {

// A body can leave its level, but not by far.
bool is_near_level(Vec2 position);

// Hashes the state of a world of `game`. The player's settings (such as the volumes) are left out.
std::uint64_t hash_of(const WorldState& state, const Game& game);
// Returns how many bytes the hash covers.
std::size_t bytes_of(const WorldState& state);

}  // namespace bestiary::sim
