// Tests the importers of texture atlases, such as TexturePacker, Starling and libGDX.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <bestiary/bake.h>
#include <bestiary/tools/art.h>

#include "import/cells_atlas.h"

namespace bestiary::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// The figure  rgb  upright at 0, 0; turned clockwise at 3, 0; anticlockwise at 5, 0; and upside down at 7, 0.
//             wk.
std::string turned_page() { return png(picture({"rgbwrb..kw", "wk.kggkbgr", "....brw..."})); }
Image figure_in_its_frame() { return picture({"......", "..rgb.", "..wk..", "......", "......"}); }

Image region_of(const std::string& name, const std::string& text, const ArtOptions& view) {
    const Folder folder(Files{{name, text}, {"page.png", turned_page()}});
    const Result<Image> image = render_art(folder / name, view);
    EXPECT_EQ(messages(image.problems()), "");
    return image ? *image : Image();
}

std::string json_entry(int x, bool rotated, const std::string& more = "") {
    return fmt::format(R"({{ "frame": {{"x": {}, "y": 0, "w": 3, "h": 2}}, "rotated": {}, {}
        "spriteSourceSize": {{"x": 2, "y": 1, "w": 3, "h": 2}}, "sourceSize": {{"w": 6, "h": 5}} }})",
                       x, rotated, more);
}

TEST(AtlasFormats, TexturePackersThreeFormsKeepTrimmedAndTurnedRegionsInPlace) {
    const std::string list =
        json_entry(0, false, R"("filename": "up.png",)") + ',' + json_entry(3, true, R"("filename": "side, 2.png",)");
    for (const std::string& text :
         {fmt::format(R"({{"frames": {{"up.png": {}, "side, 2.png": {}}}, "meta": {{"image": "page.png"}}}})",
                      json_entry(0, false), json_entry(3, true)),
          fmt::format("\xEF\xBB\xBF\r\n"
                      R"({{"frames": [{}], "meta": {{"image": "PAGE.png"}}}})",
                      list),
          fmt::format(R"({{"textures": [{{"image": "page.png", "frames": [{}]}}]}})", list)}) {
        for (const char* name : {"up.png", "side, 2.png", "side,"})
            EXPECT_EQ(region_of("a.json", text, {.clip = name}), figure_in_its_frame()) << text;
    }
}

TEST(AtlasFormats, StarlingGivesTheSizeAfterTheTurnInUtf8OrUtf16) {
    const std::string text = R"(<TextureAtlas imagePath="page.png">
        <SubTexture name="a&amp;b" x="0" y="0" width="3" height="2" frameX="-2" frameY="-1" frameWidth="6" frameHeight="5"/>
        <SubTexture name="b" x="3" y="0" width="2" height="3" rotated="true" frameX="-2.0" frameY="-1" frameWidth="6" frameHeight="5"/>
        </TextureAtlas>)";
    std::string wide = "\xFF\xFE";
    for (const char letter : text) wide.append({letter, '\0'});
    for (const char* name : {"a&b", "b"}) {
        EXPECT_EQ(region_of("a.xml", text, {.clip = name}), figure_in_its_frame());
        EXPECT_EQ(region_of("a.xml", wide, {.clip = name}), figure_in_its_frame());
    }
}

TEST(AtlasFormats, LibGdxTurnsTheOtherWayAndMeasuresFromTheBottom) {
    const std::string old_syntax =
        "\r\npage.png\r\nsize: 10, 3\r\nformat: RGBA8888\r\nrun:fast\r\n  rotate: true\r\n"
        "  xy: 5, 0\r\n  size: 3, 2\r\n  orig: 6, 5\r\n  offset: 2, 2\r\n  index: -1\r\n";
    EXPECT_EQ(region_of("a.pack", old_syntax, {.clip = "run:fast"}), figure_in_its_frame());
    std::string text = "page.png\nfilter:Linear,Linear\n";
    for (const auto& [index, x, degrees] : {std::tuple(9, 0, 0), {2, 5, 90}, {5, 7, 180}, {0, 3, 270}})
        text += fmt::format("run\n\nindex:{}\nbounds:{},0,3,2\noffsets:2,2,6,5\nrotate:{}\n", index, x, degrees);
    for (const int index : {9, 2, 5, 0})
        EXPECT_EQ(region_of("a.atlas", text, {.clip = "run", .index = index}), figure_in_its_frame()) << index;
}

TEST(AtlasFormats, ARegionThatSticksOutOfItsFrameKeepsItsPixelsAndItsPlace) {
    // The figure lies one pixel left of a frame of 4 by 1, and its second row is below the frame.
    const Files atlases{
        {"a.xml", R"(<TextureAtlas imagePath="page.png">
            <SubTexture name="a" x="3" y="0" width="2" height="3" rotated="true" frameX="1" frameWidth="4" frameHeight="1"/>
            </TextureAtlas>)"},
        {"a.json", R"({"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 3, "h": 2}, "sourceSize": {"w": 4, "h": 1},
            "spriteSourceSize": {"x": -1, "y": 0, "w": 3, "h": 2}}}, "meta": {"image": "page.png"}})"},
        {"a.atlas", "page.png\na\nbounds:0,0,3,2\noffsets:-1,-1,4,1\n"}};
    for (const auto& [name, text] : atlases) {
        const Image whole = picture({"rgb..", "wk..."});
        EXPECT_EQ(region_of(name, text, {.clip = "a"}), whole) << name;
        EXPECT_EQ(region_of(name, text, {.clip = "a", .direction = Angle{}}), whole) << name;
        const Baked baked = bake(fmt::format("sprite = {{ file = '{}', pivot = [2, 1] }}", name),
                                 {{name, text}, {"page.png", turned_page()}});
        EXPECT_EQ(baked.pixels(baked.frame("a").body), picture({"rgb", "wk."})) << name;
        EXPECT_EQ(baked.frame("a").body.offset, (Point{-3, -1})) << name;
    }
}

TEST(AtlasFormats, LibGdxHasPagesAndIndexesAndMayBePremultiplied) {
    const Files files{
        {"a.atlas", "one.png\nwalk\nindex:10\nbounds:0,0,1,1\n\ntwo.png\npma:true\nwalk\nindex:2\nbounds:0,0,1,1"},
        {"one.png", png(picture({"r"}))},
        {"two.png", png(Image({1, 1}, {0, 100, 0, 100}))}};
    const Folder folder(files);
    EXPECT_EQ(render_art(folder / "a.atlas", {.clip = "walk"}).or_exit(), Image({1, 1}, {0, 255, 0, 100}));
    EXPECT_EQ(render_art(folder / "a.atlas", {.frame = 1, .clip = "walk"}).or_exit(), picture({"r"}));
    EXPECT_THAT(messages(render_art(folder / "a.atlas", {.clip = "walk", .index = 3}).problems()),
                HasSubstr("no region \"walk\" has the index 3"));
}

TEST(NumberedFrames, BecomeClipsInTheOrderOfTheirNumbers) {
    const Baked baked = bake_atlas(cells_json({"walk_10.png", "Walk_2.png", "Jump (1).png", "walk_1.png", "sign.png",
                                               "attack20001", "attack20000", "attack10000"}));
    EXPECT_THAT(baked.names(), ElementsAre("walk", "Jump", "sign", "attack2", "attack1"));
    EXPECT_THAT(baked.cells("walk"), ElementsAre(3, 1, 0));
    EXPECT_THAT(baked.cells("attack2"), ElementsAre(6, 5));
}

TEST(NumberedFrames, TakeDirectionsFromTheirNamesAndFolders) {
    const Baked baked = bake_atlas(cells_json({"walk/left/0", "walk/down/0", "walk/down/1", "Run/orc_run_01", "7"}));
    EXPECT_THAT(baked.names(), ElementsAre("walk", "orc_run", "idle"));
    EXPECT_EQ(baked.angles("walk"), "0m 90 180");
    EXPECT_THAT(baked.cells("walk", 90), ElementsAre(1, 2));
}

TEST(NumberedFrames, AreFoundInTheWaysThatToolsNameThem) {
    using Names = std::vector<std::string>;
    for (const auto& [frames, clips] : std::vector<std::pair<Names, Names>>{
             {{"Run/grunt_1", "Die/soldier_1"}, {"Run_grunt", "Die_soldier"}},
             {{"frame_00_delay-0.1s.gif", "frame_01_delay-0.25s.gif"}, {"frame"}},
             {{"walk_1@2x.png", "walk_2@2x.png", "1_hop", "2_hop", "imp1_sit", "imp2_sit"},
              {"walk", "hop", "imp1_sit", "imp2_sit"}},
             {{"walk_1_left", "walk_2_left", "walk_1_up", "walk_2_up"}, {"walk"}},
             {{"walk/north/frame_001", "walk/east/frame_001"}, {"walk"}},
             {{"orc/walk_1", "elf/walk_1"}, {"orc_walk", "elf_walk"}},
             {{"lvl010000", "lvl020000", "a00001", "a00002"}, {"lvl01", "lvl02", "a"}},
             {{"Été_1", "e\u0301te\u0301_2"}, {"Été"}}}) {
        EXPECT_EQ(bake_atlas(cells_json(frames)).names(), clips);
    }
}

TEST(NumberedFrames, APrefixTakesOneCreatureOutOfASharedAtlas) {
    const std::string text = cells_json({"bat/fly/0", "orc/walk/0", "orcking/walk/0", "orcBite1", "orc.png"});
    const Baked baked = bake_atlas(text, "prefix = 'Orc/'\nclips.walk.fps = 5");
    EXPECT_THAT(baked.names(), ElementsAre("walk", "Bite", "idle"));
    EXPECT_THAT(baked.cells("walk"), ElementsAre(1));
    EXPECT_THAT(baked.times("walk"), ElementsAre(200));
    EXPECT_THAT(bake_atlas(text, "prefix = 'elf'").messages,
                HasSubstr("a.toml:3: no clip of \"art/a.txt\" begins with"));
}

TEST(AtlasFormats, PixisAnimationsMayRepeatFramesAndReachIntoRelatedFiles) {
    const std::string text = cells_json({"a1", "a2", "rock"}, R"("related_multi_packs": ["b.json"],)",
                                        R"("animations": {"spin": ["a2", "a1", "a2", "far"]},)");
    const Baked baked =
        bake("sprite = 'a.json'",
             {{"a.json", text}, {"b.json", cells_json({"far"})}, {"cells.png", png(numbered_sheet({4, 4}, 3, 1))}});
    EXPECT_THAT(baked.names(), ElementsAre("spin", "rock"));
    EXPECT_THAT(baked.cells("spin"), ElementsAre(1, 0, 1, 0));
}

TEST(AtlasFormats, APivotCountsUnlessItIsThePackersDefault) {
    const auto corner = [](const std::string& pivot) {
        return bake_atlas(cells_json({"a"}, "", "", pivot)).frame("a").body.offset;
    };
    EXPECT_EQ(corner(R"("anchor": {"x": 0.25, "y": 0.75},)"), (Point{-1, -3}));
    EXPECT_EQ(corner(R"("pivot": {"x": 0.5, "y": 0.5},)"), (Point{-2, -4}));
    const Baked baked = bake_atlas(R"(<TextureAtlas imagePath="cells.png">
        <SubTexture name="a0000" x="0" y="0" width="4" height="4" pivotX="1" pivotY="3"/>
        <SubTexture name="a0001" x="4" y="0" width="4" height="4"/></TextureAtlas>)");
    EXPECT_EQ(baked.frame("a", 1).body.offset, (Point{-1, -3}));
    const Baked mixed = bake_atlas(R"(<TextureAtlas imagePath="cells">
        <SubTexture name="a0" x="0" y="0" width="4" height="4" pivotX="1" pivotY="3"/>
        <SubTexture name="a1" x="4" y="0" width="4" height="4" pivotX="2" pivotY="2"/></TextureAtlas>)");
    EXPECT_EQ(mixed.frame("a", 1).body.offset, (Point{-2, -2}));
}

TEST(AsepriteExport, HasTheTagsTimesSlicesAndEventsOfItsFile) {
    const Baked baked = bake_atlas(cells_json({"k 9.ase", "k 10.ase", "k 11.ase"}, R"(
        "frameTags": [{"name": "walk_left", "from": 0, "to": 2, "direction": "pingpong_reverse", "repeat": "3"},
                      {"name": "die", "from": 2, "to": 2, "direction": "forward", "repeat": "1"}],
        "layers": [{"name": "body", "cels": [{"frame": 1, "data": "event:step"}]}],
        "slices": [{"name": "pivot", "keys": [{"frame": 0, "bounds": {"x": 1, "y": 1, "w": 2, "h": 2}, "pivot": {"x": 0, "y": 2}}]},
                   {"name": "hit", "keys": [{"frame": 2, "bounds": {"x": 2, "y": 0, "w": 2, "h": 1}}]}],)",
                                              "", R"("duration": 45,)"));
    EXPECT_EQ(baked.messages, "");
    EXPECT_THAT(baked.cells("walk", 180), ElementsAre(0, 1, 2));
    EXPECT_THAT(baked.times("die"), ElementsAre(45));
    const Clip& walk = baked.clip("walk");
    EXPECT_EQ(std::tuple(walk.mode, walk.reverse, walk.passes), std::tuple(PlayMode::ping_pong, true, 3));
    EXPECT_EQ(baked.clip("die").mode, PlayMode::once);
    EXPECT_THAT(baked.frame("walk", 1, 180).events, ElementsAre("step"));
    EXPECT_THAT(baked.frame("walk", 1, 180).hit, ElementsAre());
    EXPECT_THAT(baked.frame("die").hit, ElementsAre(Rect{1, -3, 2, 1}));
}

TEST(AsepriteExport, SplitTagsGivesEachTagItsOwnFrames) {
    const Baked baked = bake_atlas(cells_json(
        {"k #attack 0.ase", "k #attack 1.ase", "k #wind up 0.ase", "k #idle 0.ase"},
        R"("frameTags": [{"name": "attack", "from": 0, "to": 1}, {"name": "wind up", "from": 0, "to": 0}, {"name": "idle", "from": 2, "to": 2}],)"));
    EXPECT_THAT(baked.cells("idle"), ElementsAre(3));
    EXPECT_EQ(baked.messages, "");
}

TEST(AsepriteExport, WithNoTagsIsOneClipAndInnerPaddingIsNoPartOfAFrame) {
    EXPECT_THAT(bake_atlas(cells_json({"k 0.ase", "k 1.ase"}, R"("frameTags": [],)")).names(), ElementsAre("idle"));
    EXPECT_EQ(
        region_of("a.json", R"({"frames": [{"frame": {"x": 3, "y": 0, "w": 3, "h": 3}, "sourceSize": {"w": 1, "h": 1},
        "spriteSourceSize": {"x": 0, "y": 0, "w": 1, "h": 1}}], "meta": {"image": "page.png"}})",
                  {}),
        picture({"g"}));
}

TEST(AtlasImages, AreSoughtAsGivenThenBesideTheAtlasThenByItsName) {
    const auto found = [](const std::string& image, Files files) {
        files["art/hero.json"] = fmt::format(R"({{"frames": {{"a": {{"frame": {{"x": 0, "y": 0, "w": 1, "h": 1}}}}}},
            "meta": {{"image": "{}"}}}})",
                                             image);
        return bake("sprite = 'art/hero.json'", files);
    };
    const Files all{{"pages/p.png", png(picture({"r"}))},
                    {"art/p.png", png(picture({"g"}))},
                    {"art/hero.png", png(picture({"b"}))}};
    for (const auto& [image, letter] :
         {std::pair("../pages/p.png", "r"), {R"(C:\\Users\\p.png)", "g"}, {"/home/a/p.png", "g"}, {"q.png", "b"}}) {
        const Baked baked = found(image, all);
        EXPECT_EQ(baked.pixels(baked.frame("a").body), picture({letter})) << image;
    }
    EXPECT_EQ(found("q.png", all).messages,
              "art/hero.json:2: warning: there is no image \"q.png\", so \"hero.png\" is used\n");
    EXPECT_EQ(found("x/q.png", {}).messages,
              "art/hero.json:2: its image is missing; tried \"x/q.png\", \"q.png\", \"hero.png\"\n");
}

TEST(AtlasImages, AreThenSoughtInTheFoldersAround) {
    const auto outcome = [](const std::string& image, const std::vector<std::string>& places) {
        Files files{{"assets/data/orc.xml", "<TextureAtlas imagePath='" + image +
                                                "'><SubTexture name='a' x='0' y='0' w='1' h='1'/></TextureAtlas>"}};
        for (const std::string& place : places) files[place] = png(picture({place == places.front() ? "r" : "b"}));
        const Baked baked = bake("sprite = 'assets/data/orc.xml'", files);
        if (baked.sprite) {
            EXPECT_EQ(baked.pixels(baked.frame("a").body), picture({"r"})) << image;
        }
        return baked.messages;
    };
    EXPECT_EQ(outcome("p.png", {"assets/images/P.png", "assets/images/p.webp", "other/p.png"}), "");
    EXPECT_EQ(outcome("p.png", {"assets/data/pages/p.png", "assets/images/p.png"}), "");
    EXPECT_EQ(outcome("", {"assets/images/orc.png"}), "");
    EXPECT_EQ(outcome(R"(C:\game\assets\big\p.png)", {"assets/big/p.png", "assets/a/p.png"}), "");
    EXPECT_THAT(outcome("p.png", {"assets/1x/p.png", "assets/2x/p.png"}),
                HasSubstr(R"(so "../1x/p.png" is used, although "../2x/p.png" would fit too)"));
    EXPECT_THAT(outcome("p.png", {"assets/data/p.webp"}),
                HasSubstr(R"(there is no image "p.png", so "p.webp" is used)"));
    EXPECT_THAT(outcome("p.png", {"other/p.png"}), HasSubstr(R"(so "../../other/p.png" is used)"));
    EXPECT_THAT(outcome("p.png", {"assets/images/q.png"}), HasSubstr("its image is missing"));
}

TEST(AtlasImages, AreNeverGuessedOutsideTheGame) {
    const Folder folder(
        {{"game/game.toml", "icon = 'orc.xml'"},
         {"game/orc.xml", "<TextureAtlas imagePath='art/p.png'><SubTexture x='0' y='0' w='1' h='1'/></TextureAtlas>"},
         {"art/p.png", png(picture({"r"}))}});
    EXPECT_THAT(messages(bestiary::bake({.folder = folder / "game"}).problems()), HasSubstr("its image is missing"));
    EXPECT_EQ(render_art(folder / "game/orc.xml", {}).or_exit(), picture({"r"}));
}

TEST(AtlasErrors, NameTheirLineAndCause) {
    const std::string starling =
        "<TextureAtlas imagePath='cells.png'>\n<SubTexture name='a' y='0' width='4' height='4' ";
    for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
             {"{\n\"frames\": {,}}", "a.txt:2: this is not valid JSON"},
             {"{\n\"frames\": 7\n}", "a.txt:2: \"frames\" must be a list or an object"},
             {"{\"tiles\": []}", "a.txt:1: this JSON is no sprite"},
             {"{\"a\":" + std::string(100'000, '['), "limit of 64 levels"},
             {cells_json({"a", "b"}, "", "", R"("rotated": 1,)"), "a.txt:1: \"rotated\" must be true or false"},
             {cells_json({"1", "2", "3", "4", "5", "6", "7", "8", "far"}),
              "a.txt:9: the region \"far\" reaches outside its image of 32x4"},
             {cells_json({"1", "2"}, "", "", R"("sourceSize": {"w": 16384, "h": 16384},)"), "limit of 1 GiB"},
             {cells_json({"a"}, "", R"("animations": {"spin": ["b"]},)"), "there is no frame \"b\""},
             {cells_json({"a"}, R"("related_multi_packs": ["b.json"],)"),
              "its other part \"b.json\": there is no such file"},
             {cells_json({}), "it has no frames"},
             {starling + "x='left'/></TextureAtlas>", "a.txt:2: \"x\" must be a number"},
             {starling + "x='nan'/></TextureAtlas>", "a.txt:2: \"x\" must be a number"},
             {starling + "x='0' flipX='true'/></TextureAtlas>", "a.txt:2: \"flipX\" is not supported"},
             {starling, "a.txt:2: this is not valid XML"},
             {"<map/>", "it holds <map>"},
             {"cells.png\na\nbounds:0,0,4", "a.txt:3: \"bounds\" must be 4 whole numbers"},
             {"cells.png\na\nbounds:0,0,4,4\nrotate:45", "a.txt:4: a turn of 45 degrees is not supported"},
             {"a\nbounds:0,0,4,4", "must begin with the name of its image"},
             {"hello", "it is not a PNG, GIF"}}) {
        const Baked baked = bake_atlas(text);
        EXPECT_FALSE(baked.sprite) << message;
        EXPECT_THAT(baked.messages, HasSubstr(message));
    }
}

TEST(AtlasErrors, WhatWouldLookWrongIsWarnedOf) {
    for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
             {cells_json({"a"}, "", "", R"("triangles": [],)"), "polygon packing"},
             {cells_json({"a"}, R"("size": {"w": 64, "h": 8},)"), "is 32x4, but was 64x8"},
             {cells_json({"a"}, R"("frameTags": [], "layers": [{"name": "hit"}],)"), "gives no boxes"}}) {
        const Baked baked = bake_atlas(text);
        EXPECT_TRUE(baked.sprite) << message;
        EXPECT_THAT(baked.messages, HasSubstr(message));
    }
}

TEST(FrameFolder, SortsByNumberAndMakesAClipOfEachSubfolder) {
    const auto cell = [](int number) { return png(Image({2, 2}, {static_cast<std::uint8_t>(number), 0, 0, 255})); };
    const Files files{{"orc é/Walk/10.png", cell(10)},  {"orc é/Walk/2.PNG", cell(2)},
                      {"orc é/die_1.png", cell(1)},     {"orc é/Thumbs.db", "?"},
                      {"orc é/Walk/._2.png", "hidden"}, {"orc.toml", "sprite = 'orc é/'"}};
    const Baked baked = bake("sprite = { file = 'orc é', clips.run.image = 'orc é/Walk' }", files);
    EXPECT_THAT(baked.names(), ElementsAre("die", "Walk", "run"));
    EXPECT_THAT(baked.cells("Walk"), ElementsAre(2, 10));
    EXPECT_THAT(baked.cells("run"), ElementsAre(2, 10));
    const Folder folder(files);
    for (const char* path : {"orc é", "orc é/", "orc.toml"})
        EXPECT_EQ(render_art(folder / path, {.frame = 1, .clip = "walk"}).or_exit().at(0, 0).r, 10) << path;
}

TEST(FrameFolder, OneForEachDirectionAndFramesOfDifferentSizesStandOnOneSpot) {
    const Baked baked =
        bake("sprite.clips.walk.image = 'walk_{direction}'", {{"walk_up/0.png", png(Image({2, 2}, red))},
                                                              {"walk_up/1.png", png(Image({6, 5}, red))},
                                                              {"walk_down/0.png", png(Image({2, 2}, red))}});
    EXPECT_EQ(baked.angles("walk"), "90 270");
    EXPECT_EQ(baked.frame("walk", 0, 270).body.offset, (Point{-1, -2}));
    EXPECT_EQ(baked.frame("walk", 1, 270).body.offset, (Point{-3, -5}));
    EXPECT_THAT(bake("sprite = 'a'", {{"a/1.jpg", "\xFF\xD8\xFF"}}).messages,
                HasSubstr("\"1.jpg\": this JPEG file is cut short"));
}

TEST(SheetGaps, MarginSpacingAndAColorKey) {
    const Files files{{"a.png", png(picture({"wwwwwwww", "wrrwwbww", "wwwwwwww", "wggwwwww", "wwwwwwww"}))}};
    const std::string keys = "[sprite]\nfile = 'a.png'\nframe = [2, 1]\nmargin = 1\ncolor_key = '#ffffff'\n";
    const Baked baked = bake(keys + "spacing = [2, 1]", files);
    EXPECT_EQ(baked.messages, "");
    ASSERT_EQ(baked.direction("idle").frames.size(), 3);
    EXPECT_EQ(baked.pixels(baked.frame("idle", 0).body), picture({"rr"}));
    EXPECT_EQ(baked.pixels(baked.frame("idle", 1).body), picture({"b"}));
    EXPECT_EQ(baked.pixels(baked.frame("idle", 2).body), picture({"gg"}));
    EXPECT_THAT(bake(keys + "spacing = -1", files).messages, HasSubstr("a.toml:6:"));
    EXPECT_THAT(bake("sprite = { file = 'a.png', margin = 1 }", files).messages, HasSubstr("and its margin"));
}

}  // namespace
}  // namespace bestiary::test
