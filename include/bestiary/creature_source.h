/// The definition of a creature in C++, for `GameSource::add_creature`. Each field means the same as the TOML key of
/// its name. A field that is left empty is inherited from the creature that `like` names, or has the key's default.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <bestiary/math.h>

namespace bestiary {

class Creature;

/// The attack that a state makes.
struct HitSource {
    std::optional<Box> box;
    std::optional<Number> damage;
    std::optional<Number> knockback;
    std::optional<std::pair<int, int>> frames;  ///< The hitbox's first and last active frames, counted from 0.
};

/// A change to `state`, which happens when `when` returns true. If `when` is empty, it always happens.
struct TransitionSource {
    std::string state;
    std::function<bool(const Creature&)> when;
};

struct StateSource {
    std::string name;
    std::string play;
    std::function<void(Creature&)> enter;
    std::function<void(Creature&)> each_tick;  ///< The key `do`.
    std::optional<HitSource> hit;
    std::vector<TransitionSource> go;
};

struct CreatureSource {
    std::string name;
    std::string like;
    std::string sprite;  ///< A path relative to the game's folder. A creature without art is drawn as a box.
    std::string team;
    std::optional<Number> health;
    std::optional<Number> speed;        ///< The key `body.speed`, in pixels per second.
    std::optional<Number> sight;        ///< The key `senses.sight`, in pixels.
    std::vector<TransitionSource> any;  ///< Transitions that apply in every state.
    std::vector<StateSource> states;
    /// The traits that are laid over `like`, in order. In TOML they are the later items of the list `like`.
    std::vector<std::string> traits;
};

}  // namespace bestiary
