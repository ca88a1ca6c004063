/// Reading and steering one creature from C++: between steps, or inside an extension's condition or action.
#pragma once

#include <cstring>
#include <optional>
#include <string_view>

#include <bestiary/extensions.h>
#include <bestiary/world.h>

namespace bestiary {

/// A handle, cheap to copy, that lives as long as its world. A function with no comment means what the rule word
/// of its name does. Once the creature is gone, questions give nothing and actions do nothing.
class Creature {
public:
    /// For the engine's own layers. A program gets one from `World::creature` or `World::game`.
    Creature(detail::Simulation& simulation, CreatureId id) : sim_(&simulation), id_(id) {}

    CreatureId id() const { return id_; }
    bool alive() const;  ///< Until it is gone: so also while it dies.
    std::string_view kind() const;
    std::string_view state() const;
    Time time() const;
    bool done() const;
    Vec2 position() const;
    Vec2 velocity() const;  ///< Of its last move, in pixels a second.
    Angle facing() const;
    Number health() const;
    Creature owner() const;
    Creature target() const;
    Creature game() const;
    bool sees() const;
    bool in_reach() const;
    bool grounded() const;
    Time lost() const;

    /// A variable that is a number, or a flag as 0 or 1. Nothing if it has none of that name.
    std::optional<Number> get(std::string_view variable) const;
    /// False if it has none, or if that is a built-in one which neither a rule nor `Extensions::writes` sets.
    bool set(std::string_view variable, Number value);

    template <typename T>
    T get(Data<T> data) const {
        T value{};
        if (const std::int64_t* held = words(data.word, sizeof(T)))
            std::memcpy(static_cast<void*>(&value), held, sizeof(T));
        return value;
    }
    template <typename T>
    void set(Data<T> data, const std::type_identity_t<T>& value) {
        if (std::int64_t* held = words(data.word, sizeof(T))) std::memcpy(held, &value, sizeof(T));
    }

    // The three that walk hold for one tick; if its rules walk it too, they win.
    void move(Angle direction);
    void move_to(Vec2 point);
    void chase();
    void face(Vec2 point);
    void push(Vec2 speed);  ///< Pixels a second.
    void jump();            ///< These two move only a platformer.
    void bounce(Fixed height);
    void place(Vec2 point);  ///< Puts it there at once.
    void hunt(const Creature& prey);

    // These three give false for a name that means nothing to it.
    bool go(std::string_view state);
    bool play(std::string_view clip);
    bool send(std::string_view message, Number value = 0);  ///< To this creature.

    void spawn(const SpawnDef& def);  ///< As its owner, in the tick being played or else the next.
    Number random(Number low, Number high);

private:
    bool has_body() const;
    std::int64_t* words(std::size_t first, std::size_t bytes) const;

    detail::Simulation* sim_;
    CreatureId id_;
};

}  // namespace bestiary
