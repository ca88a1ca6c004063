#include <gmock/gmock.h>

#include <bestiary/png.h>
#include <bestiary/tools/art.h>

#include "import/pixels.h"
#include "support/art.h"
#include "support/aseprite_writer.h"

namespace bestiary::test {

using namespace importers;

namespace {

using namespace ase;
using testing::HasSubstr;

std::string guard() {
    const std::vector<Chunk> first = {layer({"shadow"}),
                                      layer({"body"}),
                                      user_data("ink"),
                                      layer({"hit"}),
                                      tags({{"walk_left", 0, 1}, {"walk_up", 1, 1}}),
                                      user_data("slow"),
                                      user_data("fast"),
                                      slice("feet", {{0, {1, 0, 2, 1}, Point{1, 1}}}),
                                      user_data("here"),
                                      cel({0}, picture({"kk"})),
                                      cel({1}, picture({"r"})),
                                      cel({2, {3, 0}}, picture({"b"}))};
    return File{.size = {4, 1}, .frames = {{first}, {{cel({1}, picture({".g"}))}}}}.bytes();
}

class ArtFile : public testing::Test {
protected:
    Image drawn(const std::string& name, const ArtOptions& view = {}) const {
        const Result<Image> image = render_art(folder / name, view);
        EXPECT_EQ(messages(image.problems()), "");
        return image ? *image : Image();
    }

    std::string refusal(const std::string& name, const ArtOptions& view = {}) const {
        return messages(render_art(folder / name, view).problems());
    }

    const Folder folder{Files{
        {"art/guard.ase", guard()},
        {"art/{odd}.png", png(Image({1, 1}, {200, 100, 50, 3}))},
        {"art/bat.png", png(picture({"r..g"}))},
        {"art/bat_shadow.png", png(picture({"kk.."}))},
        {"art/empty.ase", ""},
        {"creatures/bat.toml",
         "health = 1\n[sprite]\nframe = [2, 1]\nclips.fly = { image = 'art/bat.png', shadow = 'art/bat_shadow.png' }"},
        {"creatures/box.toml", "health = 1"},
        {"guard.toml", "sprite = 'art/guard.ase'"},
    }};
};

TEST_F(ArtFile, ListsWhatTheFileHolds) {
    const Result<Art> art = read_art(folder / "art/guard.ase");
    ASSERT_TRUE(art);
    EXPECT_EQ(art->format, "aseprite");
    EXPECT_EQ(art->size, (Size{4, 1}));
    EXPECT_EQ(art->frames, 2);
    EXPECT_EQ(art->layers.at(0).role, LayerRole::shadow);
    EXPECT_EQ(art->layers.at(1).user_data, "ink");
    EXPECT_EQ(art->layers.at(2).role, LayerRole::hit);
    EXPECT_EQ(art->tags.at(1).user_data, "fast");
    EXPECT_EQ(art->slices.at(0).user_data, "here");
    EXPECT_EQ(art->slices.at(0).keys.at(0).pivot, (Point{2, 1}));
    EXPECT_EQ(art->sources.at(0).at(2).at(0).frame, 1);
    EXPECT_EQ(art->sources.at(0).at(2).at(0).pivot, (Point{2, 1}));
}

TEST_F(ArtFile, ACreaturesPathsAreFromTheGamesFolder) {
    const Result<Art> bat = read_art(folder / "creatures/bat.toml");
    ASSERT_TRUE(bat);
    EXPECT_EQ(bat->format, "sheets");
    EXPECT_EQ(bat->sources.at(0).at(0).at(1).area, (Rect{2, 0, 2, 1}));
    EXPECT_EQ(read_art(folder / "guard.toml")->layers.size(), 3);
}

TEST_F(ArtFile, AFilesFrameIsWhatItsEditorShows) {
    EXPECT_EQ(drawn("art/guard.ase"), picture({"rk.b"}));
    EXPECT_EQ(drawn("art/guard.ase", {.frame = 1}), picture({".g.."}));
    EXPECT_EQ(drawn("art/guard.ase", {.hidden = {"body", "hit"}}), picture({"kk.."}));
}

TEST_F(ArtFile, AClipsFrameIsWhatAGameShows) {
    EXPECT_EQ(drawn("art/guard.ase", {.clip = "Walk"}), picture({".g.."}));
    EXPECT_EQ(drawn("art/guard.ase", {.clip = "walk_left"}), picture({"rk.."}));
    EXPECT_EQ(drawn("art/guard.ase", {.direction = Angle::degrees(20)}), picture({"..kr"}));
    EXPECT_EQ(drawn("creatures/bat.toml"), picture({"rk"}));
    EXPECT_EQ(drawn("creatures/bat.toml", {.hidden = {"shadow"}}), picture({"r."}));
    EXPECT_EQ(drawn("creatures/bat.toml", {.frame = 1, .clip = "fly"}), picture({".g"}));
}

TEST_F(ArtFile, AlphaStaysStraight) {
    EXPECT_EQ(drawn("art/{odd}.png"), Image({1, 1}, {200, 100, 50, 3}));
    EXPECT_EQ(drawn("art/{odd}.png", {.clip = "idle"}), Image({1, 1}, {200, 100, 50, 3}));
}

TEST_F(ArtFile, Mistakes) {
    EXPECT_THAT(refusal("art/guard.ase", {.frame = 2}), HasSubstr("no frame 2: the file has frames 0 to 1"));
    EXPECT_THAT(refusal("creatures/bat.toml", {.frame = -1}), HasSubstr("no frame -1: the clip \"fly\""));
    EXPECT_THAT(refusal("art/guard.ase", {.clip = "wlak"}), HasSubstr("did you mean \"walk\"?"));
    EXPECT_THAT(refusal("art/guard.ase", {.hidden = {"bdy"}}), HasSubstr("did you mean \"body\"?"));
    EXPECT_THAT(refusal("creatures/box.toml"), HasSubstr("no \"sprite\" key"));
    EXPECT_THAT(refusal("creatures"), HasSubstr("this folder has no pictures"));
    EXPECT_THAT(messages(read_art(folder / "art/empty.ase").problems()), HasSubstr("empty.ase: the file is empty"));
}

TEST(ExampleArt, TheKnightsAsepriteFileMatchesItsSheet) {
    const Image sheet = read_png(SOURCE_DIR "/examples/art/knight.png").or_exit();
    int row = 0;
    for (const int degrees : {90, 180, 0, 270}) {
        for (const auto& [clip, frame] : {std::pair{"idle", 0}, {"walk", 1}, {"walk", 3}}) {
            Image expected = cropped(sheet, {32 * frame, 32 * row, 32, 32});
            for (Color& pixel : expected.pixels) pixel = pixel.a == 0 ? clear : pixel;
            EXPECT_EQ(render_art(SOURCE_DIR "/examples/art/knight.aseprite", {frame, clip, Angle::degrees(degrees)})
                          .or_exit(),
                      expected);
        }
        ++row;
    }
}

}  // namespace
}  // namespace bestiary::test
