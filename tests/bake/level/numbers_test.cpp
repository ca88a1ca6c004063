// Levels that are rows of numbers.
#include <gmock/gmock.h>

#include "support/stage.h"

namespace bestiary::test {
namespace {

Draft numbered(const std::string& text) {
    return Draft()
        .creature("foe", "like = 'chaser'")
        .file("a.txt", text)
        .game("levels = ['a.txt']\nlegend = { 1 = 'solid', 12 = 'solid', 9 = 'foe' }");
}

TEST(NumberLevels, GiveTheSameLevelHoweverTheyAreSpaced) {
    const std::uint64_t drawn = Stage(numbered("1111\n1 91\n1111\n")).world.hash();
    for (const char* text : {"1,1,1,1\n1,0,9,1\n1,1,1,1", "1 1 1 1\n1 0 9 1\n1 1 1 1\n",
                             " 1, 12,  1, 1,\r\n 1, -1, 09, 1,\r\n 1,  1,  1, 1\r\n\r\n",
                             "\xEF\xBB\xBF"
                             "1\t1\t12\t1\n1\t0\t9\t1\n1  1  1  1 \n"}) {
        Stage stage(numbered(text));
        EXPECT_EQ(stage[stage.first("foe")].position, (Vec2{40, 24})) << text;
        EXPECT_EQ(stage.world.hash(), drawn) << text;
    }
}

TEST(NumberLevels, DigitsWithSpacesForAFloorAreStillADrawing) {
    Stage stage(numbered("1     1\n1     1\n1     1\n1 9   1\n1111111"));
    EXPECT_EQ(stage[stage.first("foe")].position, (Vec2{40, 56}));
}

TEST(NumberLevels, TheLegendCanGiveAFacing) {
    Stage stage(
        numbered("1,8").game("levels = ['a.txt']\nlegend = { 1 = 'solid', 8 = { creature = 'foe', facing = 90 } }"));
    EXPECT_EQ(stage[stage.first("foe")].facing.in_degrees(), 90);
}

TEST(NumberLevels, MistakesHaveTheirPlace) {
    EXPECT_THAT(numbered("1,1,1\n1,9\n1,1,1").errors(),
                testing::HasSubstr("a.txt:2: this row has 2 numbers, and the first has 3"));
    EXPECT_THAT(numbered("1 1 1\n1 9 1 1\n1 1 1").errors(), testing::HasSubstr("a.txt:2: this row has 4 numbers"));
    EXPECT_THAT(numbered("1,1,1\n1,77,1").errors(),
                testing::HasSubstr("a.txt:2: \"77\" is not in the legend; add it to [legend] in game.toml (column 3)"));
}

}  // namespace
}  // namespace bestiary::test
