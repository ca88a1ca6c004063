#include <bestiary/creature.h>
#include <bestiary/play.h>
#include <gmock/gmock.h>

#include "support/stage.h"

namespace bestiary::test {
namespace {

// Round all that is pure white, as letters are.
Rect lettered_part(const World& world) {
    const Image picture = screenshot(world);
    Point low{picture.width, picture.height}, high;
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            if (picture.at(x, y) != white) continue;
            low = {std::min(low.x, x), std::min(low.y, y)};
            high = {std::max(high.x, x + 1), std::max(high.y, y + 1)};
        }
    }
    return high == Point{} ? Rect{} : Rect{low.x, low.y, high.x - low.x, high.y - low.y};
}

constexpr const char* talker = "vars.n = 1\nstates.idle.go = ['talk if time > 0']\nstates.talk.say = 'Coins: {n}'";

TEST(Speech, IsOverTheSpeakersHeadWithItsOwnValuesAndStaysInThePicture) {
    Stage stage(Draft().creature("imp", talker));
    Creature imp = stage.world.creature(stage.spawn("imp", {100, 100}));
    EXPECT_EQ(lettered_part(stage.world), Rect{});
    stage.run();
    const Rect words = lettered_part(stage.world);
    EXPECT_NEAR(2 * words.x + words.width, 200, 4);
    EXPECT_NEAR(words.y + words.height, 88, 6);
    imp.set("n", 1000);
    EXPECT_GT(lettered_part(stage.world).width, words.width);
    imp.set("n", 1);
    imp.place({2, 2});
    EXPECT_EQ(lettered_part(stage.world).width, words.width);
    EXPECT_EQ(lettered_part(stage.world).height, words.height);
}

TEST(Speech, InTheFirstPersonIsASubtitleUnlessAWallIsBetween) {
    for (const std::string row : {"@..i", "@.#i"}) {
        Stage stage(
            Draft().level({row}, "view = 'first-person'\n", "'@' = 'player'\ni = 'imp'").creature("imp", talker));
        stage.run(2);
        EXPECT_EQ(lettered_part(stage.world).y > stage.world.content().size().height / 2, row == "@..i");
    }
}

}  // namespace
}  // namespace bestiary::test
