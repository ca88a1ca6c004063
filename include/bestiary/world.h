/// The simulation of one running game. The same content, seed and inputs give the same world on every machine.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <bestiary/content.h>
#include <bestiary/input.h>
#include <bestiary/math.h>
#include <bestiary/parallel.h>

namespace bestiary {

class Creature;

namespace detail {
struct Simulation;
struct SnapshotState;
struct StoredSaves;
struct WorldAccess;
struct WorldState;
}  // namespace detail

/// Identifies a creature. Ids are never reused, so it is safe to store one: `World::alive` says when it is stale.
struct CreatureId {
    std::uint32_t slot = 0;    ///< Where the world stores the creature. Slots are reused.
    std::uint32_t serial = 0;  ///< Counts creatures from 1 in the order of spawning. 0 means no creature.

    explicit operator bool() const { return serial != 0; }
    bool operator==(const CreatureId&) const = default;
};

/// The values that persist between runs, by name: the variables that game.toml lists under `keep`, and the settings. A
/// flag that is true is stored as 1.
using Kept = std::map<std::string, Number>;

/// How a new world starts.
struct WorldDef {
    int level = 0;           ///< The first level, counted from 0. It must be less than `Content::level_count()`.
    std::uint64_t seed = 0;  ///< The seed of all random numbers.
    bool title = false;      ///< Starts with the screen named `title` open.
    Kept kept;               ///< Values from an earlier run. Names that the game does not keep are ignored.
    /// The save slots of earlier runs, as `start_game` read them for this same content. If it is null, the slots start
    /// empty and last only as long as the world.
    std::shared_ptr<const detail::StoredSaves> saves;
};

/// What to spawn, and where.
struct SpawnDef {
    KindId kind = KindId::none;
    Vec2 at;  ///< The position. It is moved inside the level and, unless the creature is scenery, out of walls.
    Angle facing;
};

/// A copy of a creature's main properties. The strings are valid as long as the content exists.
struct CreatureView {
    CreatureId id;
    std::string_view kind;
    Vec2 position;  ///< The centre of the creature's footprint, or its feet in the side view.
    Angle facing;   ///< If the art has four or more directions, this is the direction that is drawn.
    std::string_view state;
    std::string_view clip;  ///< The animation clip, as the art names it. It is empty for a creature with no art.
    int frame = 0;          ///< The frame within the clip, counted from 0.
    Number health;
    CreatureId target;
    Fixed z;  ///< Its height above the ground. It is always 0 in the side view.
};

/// One active hitbox: a rotated rectangle, or a sector of a circle. A hit with the shape `body` is given as the
/// creature's body, at the end of its last move.
struct HitboxView {
    Vec2 centre;
    Vec2 half_size;  ///< Half of the rectangle's width and height, before rotation. For a sector, both are the radius.
    Angle rotation;  ///< The direction of the rectangle's x axis, or of the middle of the sector.
    Number arc;      ///< The angle of a sector in degrees, where 360 is a whole circle. It is 0 for a rectangle.
};

/// A creature's collision shapes, in level pixels. The debug overlay outlines the same shapes.
struct CreatureBoxes {
    Box body;                          ///< The box that collides with walls and with other bodies.
    std::vector<Box> hurtboxes;        ///< Where it can be hit. The list is empty while no hit could land on it.
    std::vector<HitboxView> hitboxes;  ///< Where its attack hits in this tick. The list is empty between attacks.
};

/// The value of a variable: a number, a flag, a point (which may be unset), a creature or a name. A colour is
/// given like a name, as the text "#rrggbb" or "#rrggbbaa". That text is empty for `none`.
using VariableValue = std::variant<Number, bool, std::optional<Vec2>, CreatureId, std::string_view>;

/// A variable and its current value. The strings are valid as long as the content exists.
struct VariableView {
    std::string_view name;
    VariableValue value;
};

/// One cell of the level's tile map.
struct TileView {
    std::string_view name;  ///< The name by which rules know the tile. It is valid as long as the content exists.
    TileCollision collision = TileCollision::empty;
};

/// Something that happened during a step. The comment on each type says which fields it uses.
struct Event {
    enum class Type : std::uint8_t {
        spawn,     ///< `creature` was spawned. `name` is its kind.
        state,     ///< `creature` changed from the state `from` to the state `name`, because of `rule`.
        frame,     ///< `creature` began an animation frame that is marked with the event `name`.
        finished,  ///< `creature` has played the clip `name` through once.
        hit,       ///< `creature` took `damage` from `by`.
        gone,      ///< `creature` was removed. `name` is its kind.
        sound,     ///< The sound `name` starts, at the gain `value` and the speed `pitch`. `at` is the position of the
                   ///< `creature` that made it, if any.
        emit,      ///< A rule ran `emit(name, value)`.
        level,     ///< Level `value` (from 0), called `name`, began. Creatures left behind get no `gone` event.
        open,      ///< The screen `name` opened.
        close,     ///< The screen `name` closed.
        quit,      ///< The player chose to quit the game.
        overload,  ///< The rules asked for more work than a tick allows, and the rest was dropped. `name` is the limit.
        jump,      ///< `creature` jumped. `value` is 1 from the ground or a wall, 2 for a double jump, and so on.
        land,      ///< `creature` landed, while falling at `value` pixels a second.
        refuse,    ///< `creature` refused a hit of `damage` from `by`, with the `on.incoming` rule `rule`.
        rebind,    ///< Player `value` (from 1) wants a new key or button for the input action `name`.
        reset_controls,      ///< The player wants the game's own bindings back.
        toggle_full_screen,  ///< The player wants to enter or leave full screen.
        save,                ///< A rule saved the game in the slot `value`.
        load,    ///< A rule loaded the slot `value`. That replaced every creature, with no events of their own.
        line,    ///< The speaker `from` began the line of dialogue `name`, whose placeholders are not filled in.
        choice,  ///< A conversation offered the choice `name`, whose placeholders are not filled in.
    };

    Type type = Type::spawn;
    CreatureId creature;
    std::string_view name;
    std::string_view from;
    std::string_view rule;  ///< The text of the rule. It is empty if the action `go` requested the state.
    CreatureId by;
    Number damage;
    Number value;
    Vec2 at;
    Number pitch = 1;  ///< The speed at which to play a `sound`, from 0.25 to 4. 2 is an octave higher.
};

/// A copy of a world's whole state at one moment, for `World::restore`.
class Snapshot {
    friend class World;
    std::optional<Content> content_;
    std::shared_ptr<detail::SnapshotState> state_;  // Copies share this, so it is overwritten only if there are none.
};

/// A running game. Call `step` 60 times a second, and read `events` after each step. Two worlds share nothing mutable.
class World {
public:
    explicit World(Content content, const WorldDef& def = {});
    World(World&&) noexcept;
    World& operator=(World&&) noexcept;
    ~World();

    /// Advances the world by one tick, which is 1/60 s.
    void step(const Input& input = {});
    /// Lets `step` spread large crowds over worker threads; pass null to stop. The workers must exist for as long as
    /// the world uses them. The results are the same with any number of threads.
    void use_workers(Workers* workers);
    /// Lists what happened in the last step, in order. Events from calls made just before that step, such as `spawn`,
    /// come first. The list does not change until the next step, so you can spawn creatures while you loop over it.
    const std::vector<Event>& events() const;

    /// Adds a creature at once. Returns a null id if the world already has a million creatures. `def.kind` must be a
    /// kind of this world's content. Call it only between steps: inside a custom action, use `Creature::spawn`.
    CreatureId spawn(const SpawnDef& def);
    /// Returns a handle with which to control a creature, and to read and set its variables. See creature.h.
    Creature creature(CreatureId id);
    /// Returns a handle to the game itself, which has the variables, states and message handlers of game.toml.
    Creature game();
    /// Returns a handle to the current level, which has that level's variables, states and message handlers. Get a
    /// new handle after the level changes.
    Creature current_level();

    const Content& content() const;
    std::int64_t tick() const;  ///< The number of ticks that have been played.
    int level() const;          ///< The index of the current level, counted from 0.
    /// The point of the level's 2D picture that is at the screen's top left corner, in pixels.
    Vec2 camera() const;
    /// Returns the camera's zoom, which is how many of the screen's logical pixels one pixel of the level covers.
    Number zoom() const;

    Size level_size() const;           ///< The size of the current level, in pixels.
    Size level_size_in_tiles() const;  ///< The number of columns and rows in the current level's tile map.
    /// Returns the tile at a column and row, with any change that rules have made. Outside the level, returns nothing.
    std::optional<TileView> tile(Point cell) const;
    /// Casts a ray, and returns the first point at which it meets a wall or a solid creature, or nothing if the line is
    /// clear. It ignores the tile and any creature that contain `from`, and the level's edges.
    std::optional<Vec2> cast_ray(Vec2 from, Vec2 to) const;

    std::string_view screen() const;  ///< The name of the topmost open screen, such as "pause"; empty if none is open.
    std::string_view music() const;   ///< The name of the sound that should be looping as music; empty for silence.
    Number sound_volume() const;      ///< The volume of sound effects, from 0 to 1.
    Number music_volume() const;      ///< The volume of the music, from 0 to 1.
    Kept kept() const;                ///< The values to store for the next run's `WorldDef::kept`.

    std::string_view language() const;  ///< The code of the language that is shown, such as "fr".
    /// Shows the language that `Content::language` finds for this tag. It does not change the hash.
    Result<Done> set_language(std::string_view tag);

    bool alive(
        CreatureId creature) const;  ///< True until the creature is removed, even while its death animation plays.
    int count(KindId kind) const;    ///< The number of creatures of this kind that are in the world.
    std::vector<CreatureId> creatures() const;  ///< Lists every creature, oldest first.
    /// Returns a creature's main properties, or nothing if it has been removed.
    std::optional<CreatureView> view(CreatureId creature) const;
    /// Returns a creature's body, hurtboxes and active hitboxes, or nothing if it has been removed.
    std::optional<CreatureBoxes> boxes(CreatureId creature) const;
    std::vector<VariableView> variables(CreatureId creature) const;  ///< Lists the `vars` of a creature.
    std::vector<VariableView> game_variables() const;                ///< Lists the `vars` of game.toml.
    std::vector<VariableView> level_variables() const;               ///< Lists the `vars` of the current level.

    /// Returns a hash of everything that can affect a later tick. Compare hashes to detect a desync.
    std::uint64_t hash() const;
    /// Copies the world's state.
    Snapshot snapshot() const;
    /// Copies the world's state into an existing snapshot. It reuses that memory, so it is about as fast as a memcpy.
    void snapshot(Snapshot& into) const;
    /// Returns the world to a snapshot, and switches to the snapshot's content. The snapshot must not be empty.
    void restore(const Snapshot& snapshot);

private:
    friend struct detail::WorldAccess;

    std::unique_ptr<detail::Simulation> simulation_;
};

}  // namespace bestiary
