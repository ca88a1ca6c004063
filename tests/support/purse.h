// A game for the tests of save slots, in which each key does one thing to them.
#pragma once

#include "support/stage.h"

namespace bestiary::test {

// Right earns gold, left takes the hero's life, and up goes to the next of three levels. Jump saves in the slot that
// the variable `slot` names, and attack loads it. Down deletes it.
inline Draft purse(const std::string& more = "") {
    return Draft()
        .file("room.txt", "....\n.@..\n....\n")
        .creature("hero", "team = 'players'\nhealth = 1\nstates.idle = {}")
        .game(R"toml(
            name = "Purse"
            size = [320, 180]
            levels = ["room.txt", "room.txt", "room.txt"]
            legend."@" = "hero"
            vars.gold = 0
            vars.best = 0
            vars.slot = 0
            keep = ["best", "slot"]
            on.press.right = ["gold += 1; best += 1"]
            on.press.left = ["hero.health = 0"]
            on.press.up = ["next_level"]
            on.press.jump = ["save(slot)"]
            on.press.attack = ["load(slot)"]
            on.press.down = ["delete_save(slot)"]
            )toml" +
              more);
}

}  // namespace bestiary::test
