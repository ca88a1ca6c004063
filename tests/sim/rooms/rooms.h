// Small worlds of text rooms, for the tests of this folder.
#pragma once

#include <fmt/format.h>

#include "support/stage.h"

namespace bestiary::test {

using Rows = std::vector<std::string>;

struct RoomPlan {
    std::string name;
    std::optional<Point> at;  // In tiles.
    Rows rows;
    std::string keys;  // More keys of the level, each after a comma.
};

// "@" is the hero, "c" a chest that opens at a touch, "o" a coin that is remembered, "e" one that is not, and "x" a
// creature that each test defines as it likes.
inline Draft world_of(const std::vector<RoomPlan>& rooms, const std::string& keys = "", const std::string& hero = "") {
    Draft draft;
    std::string levels;
    for (const auto& [name, at, rows, own] : rooms) {
        draft.file(name + ".txt", fmt::format("{}\n", fmt::join(rows, "\n")));
        levels += fmt::format("{{ map = '{}.txt'{}{} }}, ", name,
                              at ? fmt::format(", at = [{}, {}]", at->x * 16, at->y * 16) : "", own);
    }
    return draft
        .game(fmt::format("levels = [{}]\n{}\n", levels, keys) +
              "legend = { '#' = 'solid', H = 'ladder', '@' = 'hero', c = 'chest', o = 'coin', e = 'pickup', x = "
              "'thing' }")
        .creature("hero", "like = 'player'\nbody.size = [10, 12]\nvars.gold = 0\n" + hero)
        .creature("coin", "remember = true\nbody.size = [8, 8]\non.touch.players = ['other.gold += 1; go(gone)']")
        .creature("chest",
                  "remember = true\nbody.size = [8, 8]\nvars.openings = 0\n"
                  "states.shut.on.touch.players = ['go(open)']\nstates.open.enter = ['openings += 1; hero.gold += 10']")
        .creature("thing", "");
}

inline const std::string& room_of(const Stage& stage) { return stage.world.content().level_name(stage.world.level()); }

// Holds a direction until the hero is in the room. It fails the test if that takes more than ten seconds.
inline void walk_to(Stage& stage, Action direction, const std::string& room) {
    stage.player().press(direction);
    for (int tick = 0; tick < 600 && room_of(stage) != room; ++tick) stage.run();
    stage.player().release(direction);
    EXPECT_EQ(room_of(stage), room);
}

}  // namespace bestiary::test
