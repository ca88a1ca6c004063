#include "draw/icon.h"

#include "support/stage.h"

namespace bestiary::test {
namespace {

Image icon_of(const Image& art, int side, const std::string& keys = "") {
    return draw::draw_icon(Draft().file("i.png", png(art)).game("icon = 'i.png'\n" + keys).content(), side);
}

TEST(Icon, ScalesPixelArtByAWholeNumberAndCentresIt) {
    EXPECT_EQ(icon_of(picture({"rg"}), 5), picture({".....", "rrgg.", "rrgg.", ".....", "....."}));
}

TEST(Icon, FillsTheSquareWithSmoothArt) {
    EXPECT_EQ(icon_of(picture({"rr", "rr"}), 3, "smooth = true"), picture({"rrr", "rrr", "rrr"}));
}

TEST(Icon, AveragesLargeArtWithoutDarkeningItsEdges) {
    EXPECT_EQ(icon_of(picture({"r.", ".r"}), 1).at(0, 0), (Color{255, 0, 0, 128}));
    EXPECT_EQ(icon_of(picture({"rb", "br"}), 1).at(0, 0), (Color{128, 0, 128, 255}));
}

TEST(Icon, IsThePlayersArtByDefaultAndEmptyWithNone) {
    Draft draft;
    draft.file("b.png", png(picture({"b"}))).file("g.png", png(picture({"g"})));
    draft.game("").creature("bat", "sprite = 'b.png'");
    EXPECT_TRUE(draw::draw_icon(draft.content(), 2).pixels.empty());
    draft.creature("hero", "like = 'player'\nsprite = 'g.png'");
    EXPECT_EQ(draw::draw_icon(draft.content(), 2), picture({"gg", "gg"}));
}

TEST(Icon, AMissingFileIsReportedAtItsLine) {
    EXPECT_THAT(Draft().game("name = 'A'\nicon = 'absent.png'").errors(), testing::StartsWith("game.toml:2: "));
}

}  // namespace
}  // namespace bestiary::test
