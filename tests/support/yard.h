// A small game in which much happens by chance.
#pragma once

#include "core/random.h"
#include "support/stage.h"

namespace bestiary::test {

using namespace core;

inline const std::vector<std::string> yard_rows{
    "################", "#@.....#....g..#", "#......#.......#",
    "#..g...........#", "#......#....g..#", "################",
};

inline constexpr const char* goblin_toml =
    "like = 'chaser'\nvars = { mood = ['calm', 'cross'], blows = 0 }\n"
    "senses.sight = 90\non.strike = ['blows += 1; mood = cross']\nstates.idle.do = ['wander']\n";

inline Draft yard(const std::string& keys = "", const std::vector<std::string>& rows = yard_rows) {
    Draft draft;
    draft.level(rows, "name = 'Yard'\nvars = { score = 0, best = 0 }\nkeep = ['best']\n" + keys,
                "'@' = 'hero'\ng = 'goblin'\n");
    return draft.creature("hero", "like = 'player'\nhealth = 1000").creature("goblin", goblin_toml);
}

// Each direction and the attack, held for a while at random.
inline Input restless(std::int64_t tick) {
    const auto held = [](std::int64_t at) {
        return at < 1 ? 0U : static_cast<std::uint32_t>(random_bits(3, 1, static_cast<std::uint32_t>(at / 17)) & 0x2f);
    };
    Input input;
    input.players[0] = {
        .held = held(tick), .pressed = held(tick) & ~held(tick - 1), .released = held(tick - 1) & ~held(tick)};
    return input;
}

inline void play_restlessly(World& world, int ticks) {
    for (; ticks > 0; --ticks) world.step(restless(world.tick() + 1));
}

}  // namespace bestiary::test
