#include "maps.h"

namespace bestiary::test {
namespace {

class LevelExample : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(, LevelExample, testing::Values("tiled", "ldtk", "isometric"));

TEST_P(LevelExample, IsWonByTakingEveryCoinAndItsGuardsPatrol) {
    const Result<Content> content = open_game(std::string(SOURCE_DIR "/examples/levels/") + GetParam());
    ASSERT_EQ(messages(content.problems()), "");
    Stage stage(*content);
    const Vec2 post = stage[stage.first("guard")].position;
    stage.run(60);
    EXPECT_GT(length(stage[stage.first("guard")].position - post), 8);
    while (stage.world.screen() != "win") {
        ASSERT_LT(stage.world.tick(), 60 * 180);
        Creature hero = stage.world.creature(stage.first("hero"));
        hero.set("health", 5);
        hero.move_to(stage[stage.first(stage.count("coin") > 0 ? "coin" : "exit")].position);
        stage.run();
    }
    EXPECT_GE(stage.number("coins"), 4);
}

}  // namespace
}  // namespace bestiary::test
