/// Reads and controls one creature from C++, either between steps or inside a custom condition or action.
#pragma once

#include <cstring>
#include <optional>
#include <string_view>

#include <bestiary/extensions.h>
#include <bestiary/world.h>

namespace bestiary {

/// A handle to a creature, from `World::creature`. It is cheap to copy, and valid as long as its world exists.
/// `World::game` and `World::current_level` return such handles too, but they have no body, so they cannot move or see.
/// Most functions do what the rule word of the same name does (see docs/reference.md). Once the creature has been
/// removed, functions that read return an empty value and the others do nothing.
class Creature {
public:
    CreatureId id() const { return id_; }
    bool alive() const;              ///< True until the creature is removed, even while its death animation plays.
    std::string_view kind() const;   ///< The name of its kind. It is empty for the game and for a level.
    std::string_view state() const;  ///< The name of the current state of its state machine.
    Time time() const;               ///< How long it has been in its current state.
    bool done() const;               ///< Whether its clip has played once. A state with no clip is done after 0.5 s.
    Vec2 position() const;           ///< The centre of its footprint, or its feet in the side view.
    Fixed z() const;                 ///< Its height above the ground. It is always 0 in the side view.
    Vec2 velocity() const;           ///< How fast it moved in the last tick, in pixels a second.
    Angle facing() const;
    Angle aim() const;  ///< The direction in which its player aims, as the rules' word `aim` gives it.
    Number health() const;
    Creature owner() const;   ///< The creature that it belongs to, as a shot belongs to whoever fired it.
    Creature target() const;  ///< The creature that it is hunting. With none, the handle is not `alive`.
    Creature game() const;    ///< The same handle as `World::game`.
    Creature level() const;   ///< The same handle as `World::current_level`.
    bool sees() const;        ///< Whether it can see its target.
    bool in_reach() const;    ///< Whether its attack would reach its target.
    bool grounded() const;    ///< Whether it is standing on a floor.
    Time lost() const;        ///< How long ago it last saw or heard of its target.

    /// Reads a variable of any type, or a key such as "scale". Returns nothing if the creature has none of that name. A
    /// timer is a number of seconds, and a row is its name. One row's value of a variable is named as in a rule:
    /// "bag[potion]".
    std::optional<VariableValue> variable(std::string_view name) const;
    /// Sets a variable of any type. It changes nothing and returns false in these cases:
    /// - The creature has no such variable, or the value is of another type.
    /// - The value is a name that the game never uses, or is not among the variable's listed choices or
    ///   the rows of its table.
    /// - The variable is built in, no rule sets it, and `Extensions::writes` does not list it.
    bool set_variable(std::string_view name, const VariableValue& value);

    /// A shorthand for `variable` that reads only numbers and flags. A flag is 0 or 1.
    std::optional<Number> get(std::string_view name) const;
    /// A shorthand for `set_variable` that sets only numbers and flags. Any number but 0 makes a flag true.
    bool set(std::string_view name, Number value);

    /// Reads the creature's value of a type that `Extensions::data` added.
    template <typename T>
    T get(Data<T> data) const {
        T value{};
        if (const std::int64_t* stored = data_at(data.offset_, sizeof(T)))
            std::memcpy(static_cast<void*>(&value), stored, sizeof(T));
        return value;
    }
    /// Sets the creature's value of a type that `Extensions::data` added.
    template <typename T>
    void set(Data<T> data, const std::type_identity_t<T>& value) {
        if (std::int64_t* stored = data_at(data.offset_, sizeof(T))) std::memcpy(stored, &value, sizeof(T));
    }

    // `move`, `move_to` and `chase` last for one tick. If the creature's rules also move it then, the rules win.
    void move(Angle direction);         ///< Walks in a direction.
    void move_to(Vec2 point);           ///< Walks towards a point.
    void chase();                       ///< Walks towards its target.
    void face(Vec2 point);              ///< Turns towards a point.
    void push(Vec2 velocity);           ///< Gives it an impulse, in pixels a second.
    void jump();                        ///< Makes it jump, if it is a body that `bounce` can launch.
    void place(Vec2 point);             ///< Teleports it to a point.
    void hunt(const Creature& target);  ///< Makes another creature its target.
    /// Launches it upward by so many pixels. In the side view it must be a platformer. In the other views, its rules
    /// must be able to lift it, or `Extensions::writes` must list "z". Any other creature ignores this.
    void bounce(Fixed height);

    /// Requests a change of state, or removal with "gone". Returns false if the creature has no such state.
    bool go(std::string_view state);
    /// Plays an animation clip. Returns false if the creature's art has no such clip.
    bool play(std::string_view clip);
    /// Sends a message to this creature. Returns false if it has no handler for the message.
    bool send(std::string_view message, Number value = 0);
    /// Hits this creature, as the action `damage` does: `on.incoming` can answer the hit, and invulnerability stops it.
    /// It lands during the current tick, or during the next if none is running or hits have landed already. `by` is the
    /// attacker, if there is one.
    void damage(Number amount, CreatureId by = {});

    /// Spawns a creature that this one owns. It appears during the current tick, or during the next if none is running.
    /// It does nothing if the world is full, or if `def.kind` is not a kind of this game.
    void spawn(const SpawnDef& def);
    /// Returns a random number between `low` and `high`, from the creature's own deterministic sequence.
    Number random(Number low, Number high);

private:
    friend struct detail::WorldAccess;
    Creature(detail::Simulation& simulation, CreatureId id) : sim_(&simulation), id_(id) {}

    // False for a creature that is gone, and for the handles of the game and the level.
    bool has_body() const;
    // Points into the creature's custom data, at `offset` 64-bit words. Null if those bytes do not exist.
    std::int64_t* data_at(std::size_t offset, std::size_t bytes) const;

    detail::Simulation* sim_;
    CreatureId id_;
};

}  // namespace bestiary
