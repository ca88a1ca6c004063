// One creature model serves every view.
#include <gtest/gtest.h>

#include "core/files.h"
#include "support/stage.h"

namespace bestiary::test {

using namespace core;

namespace {

TEST(EveryView, OneEnemyFileHuntsAndHitsThePlayerUnchanged) {
    for (const char* enemy : {"like = 'chaser'", "like = 'shooter'", "like = 'wanderer'", "like = 'flyer'",
                              "like = 'patroller'", "like = 'chaser'\nsprite = 'knight.aseprite'\nscale = 0.5"}) {
        for (const char* view : {"view = 'top'", "grid = true", "view = 'side'", "view = 'first-person'",
                                 "view = 'first-person'\ngrid = true"}) {
            // It must get round the wall, or over it.
            Stage stage(Draft()
                            .file("knight.aseprite", read_file(SOURCE_DIR "/examples/art/knight.aseprite").or_exit())
                            .creature("enemy", std::string(enemy) + "\nenter = ['hunt(player)']")
                            .level({"##############", "#............#", "#............#", "#............#",
                                    "#.@...#....e.#", "##############"},
                                   view, "'@' = 'player'\ne = 'enemy'"));
            const CreatureId player = stage.first("player");
            stage.run(600);
            EXPECT_FALSE(stage.ticks_of(Event::Type::hit, "", player).empty()) << enemy << " with " << view;
        }
    }
}

}  // namespace
}  // namespace bestiary::test
