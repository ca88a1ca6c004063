/// A creature defined in C++, for `GameSource::add_creature`. Each field is the TOML key of its name, and one that is
/// left empty is inherited.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <bestiary/math.h>

namespace bestiary {

class Creature;

struct HitSource {
    std::optional<Box> box;
    std::optional<Number> damage;
    std::optional<Number> knockback;
    std::optional<std::pair<int, int>> frames;  ///< The first and the last.
};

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
    std::string sprite;  ///< A path from the game's folder. With none, even by inheritance, it is a plain box.
    std::string team;
    std::optional<Number> health;
    std::optional<Number> speed;  ///< `body.speed`.
    std::optional<Number> sight;  ///< `senses.sight`.
    std::vector<TransitionSource> any;
    std::vector<StateSource> states;
};

}  // namespace bestiary
