// Sprites named the DOOM way, in folders and WADs.
#include <cstdlib>
#include <filesystem>
#include <set>

#include <gmock/gmock.h>

#include "core/files.h"
#include "core/text.h"
#include "import/pixels.h"
#include "import/sprite/sprite_formats.h"
#include "support/art.h"
#include "support/wad_writer.h"

namespace bestiary::test {

using namespace importers;

namespace {

int mark_in(const Baked& baked, const std::string& clip, int frame, double degrees) {
    const Image image = baked.pixels(baked.frame(clip, frame, degrees).body);
    return std::max(image.at(0, 0).r, image.at(2, 0).r);
}

TEST(Doom, SidesBecomeDirectionsAndASecondNameIsTheMirrorImageAboutThePivot) {
    const Baked baked = bake("sprite = 'a.wad'", {{"a.wad", sprites_wad(five_sides("GOBL", 'A', 10))}});
    for (const auto& [degrees, mark] :
         {std::pair(90, 11), {135, 12}, {180, 13}, {225, 14}, {270, 15}, {315, 14}, {0, 13}, {45, 12}})
        EXPECT_EQ(mark_in(baked, "idle", 0, degrees), mark) << degrees;
    EXPECT_EQ(baked.frame("idle", 0, 180).body.offset, (Point{-1, -1}));
    EXPECT_EQ(baked.frame("idle", 0, 0).body.offset, (Point{-2, -1}));
    EXPECT_EQ(baked.pixels(baked.frame("idle", 0, 0).body).at(0, 0).r, 13);
}

TEST(Doom, AClipIsSpelledWithFrameLettersAndSide0ServesForAll) {
    std::vector<Lump> lumps = five_sides("GOBL", 'A', 10);
    std::ranges::copy(five_sides("GOBL", 'B', 20), std::back_inserter(lumps));
    lumps.insert(lumps.end(),
                 {{"GOBLC0", marked_patch(30)}, {"GOBL\\0", marked_patch(40)}, {"COINA0", marked_patch(50)}});
    const Baked baked = bake("sprite = { file = 'a.wad', prefix = 'gobl', clips = { walk = 'BAC', die = 'C^' } }",
                             {{"a.wad", sprites_wad(lumps)}});
    EXPECT_THAT(
        (std::array{mark_in(baked, "walk", 0, 180), mark_in(baked, "walk", 1, 180), mark_in(baked, "walk", 2, 180)}),
        testing::ElementsAre(23, 13, 30));
    EXPECT_EQ(baked.clip("die").directions.size(), 1U) << "and so it is never mirrored";
    EXPECT_EQ(mark_in(baked, "die", 1, 90), 40);
}

TEST(Doom, TheBackslashComesBetweenTheBrackets) {
    const std::vector<Lump> lumps{{"MAGE]0", marked_patch(4)},
                                  {"MAGE\\0", marked_patch(3)},
                                  {"MAGE[0", marked_patch(2)},
                                  {"MAGEZ0", marked_patch(1)}};
    const Baked baked = bake("sprite = 'a.wad'", {{"a.wad", sprites_wad(lumps)}});
    for (int frame = 0; frame < 4; ++frame) EXPECT_EQ(mark_in(baked, "idle", frame, 90), frame + 1);
}

TEST(Doom, TheUsualMonstersComeWithTheirClips) {
    std::vector<Lump> lumps;
    for (char letter = 'A'; letter <= 'M'; ++letter)
        lumps.emplace_back(std::string("TROO") + letter + '0', marked_patch(letter));
    const Baked baked = bake("sprite = { file = 'a.wad', prefix = 'TROO' }", {{"a.wad", sprites_wad(lumps)}});
    EXPECT_THAT(baked.names(), testing::ElementsAre("idle", "walk", "attack", "hurt", "die"));
    EXPECT_EQ(mark_in(baked, "attack", 2, 90), 'G');
    EXPECT_EQ(baked.clip("die").mode, PlayMode::once);
}

TEST(Doom, AWeaponsPivotIsTheMiddleOfTheScreensBottomEdge) {
    const Baked baked =
        bake("sprite = 'a.wad'", {{"a.wad", sprites_wad({{"PISGA0", patch_of(1, {-158, -167}, {run_of(0, "\1")})}})}});
    EXPECT_EQ(baked.frame("idle", 0, 90).body.offset, (Point{-2, -1}));
}

TEST(Doom, ATallPictureCountsOnFromItsLastRun) {
    const SourceSprite art =
        import_sprite(sprites_wad({{"TALLA0", patch_of(400, {}, {run_of(200, "\7") + run_of(150, "\10")})}})).or_exit();
    const Image image = art.draw(0, Part::body, {});
    EXPECT_EQ(image.at(0, 200).r, 7);
    EXPECT_EQ(image.at(0, 350).r, 8);
    EXPECT_EQ(image.at(0, 150).a, 0);
}

TEST(Doom, AFolderTakesOffsetsFromItsPngFiles) {
    std::string file = png(Image({4, 6}, white));
    file.insert(33, png_chunk("grAb", std::string("\0\0\0\1\0\0\0\11", 8)));
    const Baked baked = bake("sprite = 'imp'", {{"imp/trooa1.png", file}, {"imp/TROOA3A7.PNG", file}});
    EXPECT_EQ(baked.frame("idle", 0, 180).body.offset, (Point{-1, -9}));
    EXPECT_EQ(baked.frame("idle", 0, 0).body.offset, (Point{-3, -9}));
}

TEST(Doom, FramesThatOnlyLookLikeThatStayOneClip) {
    const std::string file = png(Image({4, 6}, white));
    for (const char* stem : {"n/ninja", "n/NINJA"}) {
        for (const char* numbers : {"123", "01234567"}) {
            Files files;
            for (const char number : std::string_view(numbers)) files[std::string(stem) + number + ".png"] = file;
            EXPECT_EQ(bake("sprite = 'n'", files).times(stem + 2).size(), files.size()) << stem << numbers;
        }
    }
}

TEST(Doom, ADamagedWadIsRefusedWithItsCause) {
    const auto refusal = [](const std::string& bytes) { return messages(import_sprite(bytes).problems()); };
    EXPECT_THAT(refusal(wad_of({red_palette()})), testing::HasSubstr("no sprites"));
    EXPECT_THAT(refusal(wad_of({{"SS_START", ""}, {"GOBLA0", marked_patch(2)}})), testing::HasSubstr("playpal.lmp"));
    EXPECT_THAT(refusal(sprites_wad({{"GOBLA0", little(60'000, 2) + little(60'000, 6)}})),
                testing::HasSubstr("GOBLA0"));
    EXPECT_THAT(refusal(sprites_wad({{"GOBLA0", patch_of(16'000, {}, std::vector<std::string>(4000))}})),
                testing::HasSubstr("pass the limit"));
    const std::string whole = sprites_wad(five_sides("GOBL", 'A', 10));
    for (std::size_t size = 4; size < whole.size(); ++size) EXPECT_NE(refusal(whole.substr(0, size)), "") << size;
}

// scripts/test-freedoom has DeuTex, an outside tool, write each WAD's sprites as PNG files.
TEST(Freedoom, EverySpriteMatchesDeutexAndBakes) {
    const char* wad = std::getenv("BESTIARY_WAD");
    const char* extracted = std::getenv("BESTIARY_WAD_SPRITES");
    if (wad == nullptr || extracted == nullptr) GTEST_SKIP() << "scripts/test-freedoom runs this";
    const std::string bytes = read_file(wad).or_exit();
    const SourceSprite art = import_sprite(bytes).or_exit();
    std::map<std::string, int> frames;
    for (const SourceFrame& frame : art.frames) frames.emplace(lower_case(frame.name), frames.size());

    std::map<std::string, Files> folders;
    std::size_t pictures = 0, sides = 0;
    for (const auto& entry : std::filesystem::directory_iterator(extracted)) {
        std::string name = entry.path().stem().string();
        std::ranges::replace(name, '\\', '^');
        const std::string file = folders[name.substr(0, 4)]["art/" + name + ".png"] = read_file(entry.path()).or_exit();
        Image expected = import_picture(file).or_exit();
        for (Color& pixel : expected.pixels) pixel = pixel.a == 0 ? Color{} : pixel;
        EXPECT_TRUE(art.draw(frames.at(name.substr(0, 6)), Part::body, {}) == expected) << name;
        if (name.size() == 8) {
            EXPECT_TRUE(art.draw(frames.at(name.substr(0, 4) + name.substr(6)), Part::body, {}) ==
                        flipped(expected, true, false, false))
                << name;
        }
        ++pictures;
        sides += name.size() / 2 - 2;
    }
    EXPECT_EQ(sides, art.frames.size());

    // The folder's offsets are DeuTex's, and each letter is made a clip so that none is passed over.
    for (const auto& [sprite, files] : folders) {
        std::set<char> letters;
        for (const auto& [name, frame] : frames) {
            if (name.starts_with(sprite)) letters.insert(art.frames[frame].name[4]);
        }
        const std::string clips = "\nsprite.clips.all = '" + std::string(letters.begin(), letters.end()) + "'";
        const Baked from_wad =
            bake(("sprite.file = 'a.wad'\nsprite.prefix = '" + sprite + "'").append(clips), {{"a.wad", bytes}});
        const Baked from_folder = bake("sprite.file = 'art'" + clips, files);
        ASSERT_EQ(from_wad.names(), from_folder.names()) << sprite;
        for (const Direction& side : from_wad.clip("all").directions) {
            for (int i = 0; i < std::ssize(side.frames); ++i) {
                const Cutout other = from_folder.frame("all", i, side.angle.in_degrees()).body;
                EXPECT_EQ(side.frames[i].body.offset, other.offset) << sprite << " " << i;
                EXPECT_TRUE(from_wad.pixels(side.frames[i].body) == from_folder.pixels(other)) << sprite << " " << i;
            }
        }
    }
    EXPECT_GT(pictures, 500U);
    std::cout << pictures << " pictures, " << sides << " sides and " << folders.size() << " sprites\n";
}

}  // namespace
}  // namespace bestiary::test
