// A player's own walk sheet.
#include <set>

#include <bestiary/bake.h>
#include <bestiary/play.h>
#include <gmock/gmock.h>

#include "history/recording/content_hash.h"
#include "import/pixels.h"
#include "model/game.h"
#include "support/art.h"
#include "support/stage.h"

namespace bestiary::test {

using namespace history;
using namespace importers;

namespace {

// Each figure is a block whose red tells its row, and whose blue its column.
Image walk_sheet(Size size, int columns, Color background = {}) {
    Image sheet(size, background);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const int across = x * columns * 8 / size.width, down = y * 4 * 8 / size.height;
            if (across % 8 >= 2 && across % 8 < 6 && down % 8 >= 1 && down % 8 < 7)
                sheet.at(x, y) = {static_cast<std::uint8_t>(down / 8 * 60), 255,
                                  static_cast<std::uint8_t>(across / 8 * 20), 255};
        }
    }
    return sheet;
}

Content arena() {
    return Draft().level({".....", "..@..", "....."}, "grid = true\nsize = [80, 48]", "'@' = 'player'").content();
}

TEST(Skin, AnySheetIsFoundOutAndScaledToTheTile) {
    for (const auto& [size, columns] : {std::pair(Size{64, 64}, 4),
                                        {{48, 64}, 3},
                                        {{24, 32}, 3},
                                        {{576, 256}, 9},
                                        {{1001, 1003}, 4},
                                        {{400, 900}, 6}}) {
        for (const Color background : {Color{}, Color{255, 0, 255, 255}}) {
            SCOPED_TRACE(size.width);
            const Folder folder({{"my héro.png", png(walk_sheet(size, columns, background))}});
            Stage stage(with_skin(arena(), "player", folder / "my héro.png").or_exit());
            const auto shown = [&] {
                const Vec2 at = stage[stage.first("player")].position;
                const Color color = screenshot(stage.world).at(at.x.floor(), at.y.floor());
                return Point{(color.b + 10) / 20, (color.r + 30) / 60};
            };
            EXPECT_EQ(shown(), (Point{0, 2}));
            const Image picture = screenshot(stage.world);
            const auto area = std::ranges::count_if(picture.pixels, [](Color color) { return color.g > 200; });
            EXPECT_THAT(area, testing::AllOf(testing::Ge(5 * 24), testing::Le(16 * 24)));

            std::set<int> frames;
            for (int tick = 0; tick < 64; ++tick) {
                stage.press(tick % 16 < 8 ? Action::left : Action::right);
                frames.insert(shown().x);
            }
            EXPECT_EQ(std::ssize(frames), columns);
            stage.run(20);
            stage.press(Action::up);
            stage.run(20);
            EXPECT_EQ(shown(), (Point{0, 3}));
        }
    }
}

TEST(Skin, LeavesTheHashAndRecordingsAlone) {
    const Folder folder({{"skin.png", png(walk_sheet({256, 256}, 4))}});
    const Content plain = arena(), skinned = with_skin(plain, "player", folder / "skin.png").or_exit();
    Stage a(plain), b(skinned);
    for (Stage* stage : {&a, &b}) stage->hold(Action::right, 20);
    EXPECT_EQ(a.world.hash(), b.world.hash());
    EXPECT_EQ(recording::content_hash(game_of(plain).package), recording::content_hash(game_of(skinned).package));
    EXPECT_NE(screenshot(a.world), screenshot(b.world));
}

TEST(Skin, MistakesAreNamed) {
    const Folder folder({{"eight.png", png(flipped(walk_sheet({256, 128}, 8), false, false, true))},
                         {"blank.png", png(Image({64, 64}))},
                         {"thin.png", png(Image({64, 3}, white))},
                         {"dot.png", png(Image({1, 4}, white))}});
    const auto refusal = [&](const char* kind, const char* file) {
        return messages(with_skin(arena(), kind, folder / file).problems());
    };
    EXPECT_THAT(refusal("plyer", "blank.png"), testing::HasSubstr("did you mean \"player\""));
    EXPECT_THAT(refusal("player", "none.png"), testing::HasSubstr("none.png"));
    EXPECT_THAT(refusal("player", "blank.png"), testing::HasSubstr("four rows"));
    EXPECT_THAT(refusal("player", "thin.png"), testing::HasSubstr("four rows"));
    EXPECT_THAT(refusal("player", "dot.png"), testing::HasSubstr("warning: it has no even gaps"));
    EXPECT_THAT(refusal("player", "eight.png"), testing::HasSubstr("it has 8 rows"));
}

}  // namespace
}  // namespace bestiary::test
