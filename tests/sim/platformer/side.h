#pragma once

#include "support/caves.h"
#include "support/stage.h"

namespace bestiary::test {

using Rows = std::vector<std::string>;

// "@" is the stock player with a body of 12 by 14 and the keys `hero`; "g" is the stock chaser with those of `goblin`.
inline Draft side_on(const Rows& rows, const std::string& hero = "", const std::string& goblin = "",
                     const std::string& legend = "", const std::string& game = "") {
    return Draft()
        .level(rows, "view = 'side'\n" + game, std::string(cave_legend) + "'@' = 'hero'\n'g' = 'goblin'\n" + legend)
        .creature("hero", "like = 'player'\nbody.size = [12, 14]\n" + hero)
        .creature("goblin", "like = 'chaser'\nbody.size = [12, 14]\n" + goblin);
}

inline constexpr const char* lift_legend = "'L' = 'lift'\n'U' = { creature = 'lift', facing = 90 }\n";

// So many rows of air, and then these.
inline Rows under_sky(int air, const Rows& rows) {
    Rows all(static_cast<std::size_t>(air), std::string(rows.front().size(), '.'));
    all.insert(all.end(), rows.begin(), rows.end());
    return all;
}

class Side : public Stage {
public:
    explicit Side(const Draft& draft) : Stage(draft), hero(first("hero")), goblin(first("goblin")) {}

    Vec2 at() const { return (*this)[hero].position; }
    Vec2 at(CreatureId id) const { return (*this)[id].position; }
    bool grounded() { return world.creature(hero).grounded(); }
    std::size_t jumps(CreatureId of = {}) const { return ticks_of(Event::Type::jump, "", of ? of : hero).size(); }

    // False if it does not hold within so many ticks.
    template <typename Holds>
    bool run_until(int most, Holds holds) {
        for (; most > 0 && !holds(); --most) run();
        return holds();
    }
    // The least y of the hero in so many ticks.
    Fixed peak(int ticks) {
        Fixed least = at().y;
        for (; ticks > 0; --ticks, least = std::min(least, at().y)) run();
        return least;
    }
    bool goblin_attacks(int within) {
        return run_until(within, [&] { return !world.alive(goblin) || (*this)[goblin].state == "attack"; }) &&
               world.alive(goblin);
    }

    CreatureId hero;
    CreatureId goblin;
};

}  // namespace bestiary::test
