#include <gmock/gmock.h>

#include "bake/sprite/sprite_baker.h"
#include "support/art.h"

namespace bestiary::test {

using namespace baker;

namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// The keys start on line 4. The sheet has 4 by 4 cells, of which the last two are empty.
Baked bake_sheet(const std::string& keys) {
    return bake("[sprite]\nfile = 's.png'\nframe = [2, 2]\n" + keys,
                {{"s.png", png(numbered_sheet({2, 2}, 4, 4, 14))}});
}

TEST(Sheet, ALonePngIsAStillThatStandsOnItsPixels) {
    const Baked baked = bake("sprite = 'a.png'", {{"a.png", png(block({32, 32}, {6, 4, 10, 20}))}});
    EXPECT_THAT(baked.names(), ElementsAre("idle"));
    EXPECT_EQ(baked.angles("idle"), "0 180m");
    EXPECT_THAT(baked.times("idle"), ElementsAre(100));
    EXPECT_EQ(baked.frame("idle").body.offset, (Point{-5, -20}));
    EXPECT_EQ(baked.frame("idle", 0, 180).body.offset, (Point{-5, -20}));
    EXPECT_EQ(baked.sprite->figure, (Rect{-5, -20, 10, 20}));
}

TEST(Sheet, RunsRowByRowUpToTheLastDrawnCell) {
    EXPECT_THAT(bake_sheet("").cells("idle"), ElementsAre(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13));
}

TEST(Sheet, ColumnsRunDownwardsAndASequenceIsInAnyOrder) {
    const Baked baked = bake_sheet(R"(clips.a = { columns = ["down", "up"], column = 1, frames = [1, 2] }
        clips.b = { column = 1 }
        clips.c = { row = 1, column = 2 }
        clips.d = { row = 1, sequence = [2, 0, 2] })");
    EXPECT_THAT(baked.cells("a", 90), ElementsAre(5, 9));
    EXPECT_THAT(baked.cells("a", 270), ElementsAre(6, 10));
    EXPECT_THAT(baked.cells("b"), ElementsAre(1, 5, 9, 13));
    EXPECT_THAT(baked.cells("c"), ElementsAre(6, 7));
    EXPECT_THAT(baked.cells("d"), ElementsAre(6, 4, 6));
    EXPECT_THAT(bake_sheet("clips.a = { columns = 4, column = 1 }").messages, HasSubstr("there is no column 4"));
    EXPECT_THAT(bake_sheet("clips.a.sequence = [16]").messages, HasSubstr("there is no frame 16"));
    EXPECT_THAT(bake_sheet("rows = 4\ncolumns = 4").messages, HasSubstr("keep one"));
}

TEST(Sheet, ALayoutGivesClipsThatKeysCanChange) {
    const auto with = [](const std::string& keys) {
        return bake("[sprite]\nfile = 's.png'\nlayout = 'rpg-maker'\n" + keys,
                    {{"s.png", png(numbered_sheet({2, 2}, 12, 8))}});
    };
    const Baked baked = with("frame = [2, 2]\ncharacter = 5\nfps = 20\nclips.idle = false\nclips.walk.mode = 'loop'");
    EXPECT_THAT(baked.messages, IsEmpty());
    EXPECT_THAT(baked.names(), ElementsAre("walk"));
    EXPECT_THAT(baked.cells("walk", 180), ElementsAre(63, 64, 65));
    EXPECT_THAT(baked.times("walk"), ElementsAre(50, 50, 50));
    EXPECT_THAT(with("").messages, HasSubstr("add frame = [width, height]"));
    EXPECT_THAT(bake_sheet("character = 1").messages, HasSubstr("needs layout"));
}

TEST(Sheet, FrameCutsTheStripsOfAFolderAndLeavesItsFrames) {
    const Baked baked =
        bake("sprite = { file = 'a', frame = [2, 2] }", {{"a/Attack1.png", png(numbered_sheet({2, 2}, 3, 1))},
                                                         {"a/Attack2.png", png(numbered_sheet({2, 2}, 4, 1, 2))},
                                                         {"a/walk_0.png", png(numbered_sheet({2, 2}, 1, 1))},
                                                         {"a/walk_1.png", png(numbered_sheet({2, 2}, 1, 1))}});
    EXPECT_THAT(baked.names(), ElementsAre("walk", "Attack1", "Attack2"));
    EXPECT_THAT(baked.cells("Attack1"), ElementsAre(0, 1, 2));
    EXPECT_THAT(baked.cells("Attack2"), ElementsAre(0, 1));
    EXPECT_THAT(baked.cells("walk"), ElementsAre(0, 0));
}

TEST(Sheet, RowAndFramesChooseCells) {
    const Baked baked = bake_sheet(R"(clips.a = { frames = [3, 5] }
        clips.b = { row = 1 }
        clips.c = { row = 3 }
        clips.d = { row = 2, frames = [3, 6] })");
    EXPECT_THAT(baked.names(), ElementsAre("a", "b", "c", "d"));
    EXPECT_THAT(baked.cells("a"), ElementsAre(3, 4, 5));
    EXPECT_THAT(baked.cells("b"), ElementsAre(4, 5, 6, 7));
    EXPECT_THAT(baked.cells("c"), ElementsAre(12, 13));
    EXPECT_THAT(baked.cells("d"), ElementsAre(11, 12, 13, -1));
}

TEST(Sheet, RowsGiveDirections) {
    const Baked baked = bake_sheet(R"(rows = 4
        clips.even = {}
        clips.named = { rows = ["Down", "ne", 270], row = 1, frames = [0, 1] }
        clips.single = { direction = "left", row = 1 })");
    EXPECT_EQ(baked.angles("even"), "0 90 180 270");
    EXPECT_THAT(baked.cells("even", 270), ElementsAre(12, 13, -1, -1));
    EXPECT_EQ(baked.angles("named"), "90 225m 270 315");
    EXPECT_THAT(baked.cells("named", 90), ElementsAre(4, 5));
    EXPECT_THAT(baked.cells("named", 225), ElementsAre(8, 9));
    EXPECT_EQ(baked.angles("single"), "0m 180");
}

TEST(Sheet, SixteenRows) {
    const Baked baked =
        bake("sprite = { file = 's.png', frame = [1, 1], rows = 16 }", {{"s.png", png(numbered_sheet({1, 1}, 1, 16))}});
    EXPECT_EQ(baked.clip("idle").directions.size(), 16);
    EXPECT_THAT(baked.cells("idle", 67.5), ElementsAre(3));
}

TEST(Sheet, ClipNamesGiveDirections) {
    const Baked baked = bake_sheet("clips.walk_left = { row = 0 }\nclips.walk_up = { row = 1 }");
    EXPECT_EQ(baked.angles("walk"), "0m 180 270");
    EXPECT_THAT(baked.cells("walk", 270), ElementsAre(4, 5, 6, 7));
}

TEST(Sheet, FacesAndMirror) {
    EXPECT_EQ(bake_sheet("faces = 'left'").angles("idle"), "0m 180");
    EXPECT_EQ(bake_sheet("faces = 'down'").angles("idle"), "90");
    EXPECT_EQ(bake_sheet("mirror = false").angles("idle"), "0");
}

TEST(Sheet, TimesAndModes) {
    const Baked baked = bake_sheet(R"(fps = 12
        clips.a = { row = 3 }
        clips.b = { row = 3, frame_ms = 45, mode = "once" }
        clips.c = { row = 3, frame_ms = [1, 65535], mode = "ping-pong", reverse = true })");
    EXPECT_EQ(baked.frame("a").duration, Time::ticks(5));
    EXPECT_THAT(baked.times("b"), ElementsAre(45, 45));
    EXPECT_THAT(baked.times("c"), ElementsAre(1, 65535));
    EXPECT_EQ(baked.clip("a").mode, PlayMode::loop);
    EXPECT_EQ(baked.clip("b").mode, PlayMode::once);
    EXPECT_EQ(baked.clip("c").mode, PlayMode::ping_pong);
    EXPECT_TRUE(baked.clip("c").reverse);
    EXPECT_THAT(baked.cells("c"), ElementsAre(12, 13));
}

TEST(Sheet, EventsAndBoxes) {
    const Baked baked = bake_sheet(R"([sprite.clips.a]
        row = 0
        events = { step = [1, 3, 3], dust = 1 }
        hit = [{ frames = [1, 2], box = [6, -14, 24, 14] }, { frames = [2, 2], box = [0.5, 0, 1, 1] }]
        hurt = { box = [-2, -4, 4, 4] })");
    EXPECT_THAT(baked.frame("a", 0).events, IsEmpty());
    EXPECT_THAT(baked.frame("a", 1).events, ElementsAre("step", "dust"));
    EXPECT_THAT(baked.frame("a", 3).events, ElementsAre("step"));
    EXPECT_THAT(baked.frame("a", 0).hit, IsEmpty());
    EXPECT_THAT(baked.frame("a", 1, 180).hit, ElementsAre(Rect{6, -14, 24, 14}));
    EXPECT_THAT(baked.frame("a", 2).hit, ElementsAre(Rect{6, -14, 24, 14}, Rect{0, 0, 2, 1}));
    EXPECT_THAT(baked.frame("a", 3).hurt, ElementsAre(Rect{-2, -4, 4, 4}));
}

TEST(Sheet, HitBoxesTurnWithTheDrawnDirectionAndHurtBoxesOnlyMirror) {
    const Baked baked =
        bake_sheet("clips.a = { rows = 4, hit = { box = [10, -2, 20, 4] }, hurt = { box = [1, -8, 3, 8] } }");
    EXPECT_THAT(baked.frame("a", 0, 0).hit, ElementsAre(Rect{10, -2, 20, 4}));
    EXPECT_THAT(baked.frame("a", 0, 90).hit, ElementsAre(Rect{-2, 10, 4, 20}));
    EXPECT_THAT(baked.frame("a", 0, 180).hit, ElementsAre(Rect{-30, -2, 20, 4}));
    EXPECT_THAT(baked.frame("a", 0, 270).hit, ElementsAre(Rect{-2, -30, 4, 20}));
    EXPECT_THAT(baked.frame("a", 0, 90).hurt, ElementsAre(Rect{1, -8, 3, 8}));
    EXPECT_THAT(baked.frame("a", 0, 180).hurt, ElementsAre(Rect{-4, -8, 3, 8}));
}

TEST(Sheet, TheRestingClipSetsOnePivotForAll) {
    const Files files = {{"run.png", png(block({16, 16}, {0, 0, 16, 9}))},
                         {"rest.png", png(block({16, 16}, {4, 2, 4, 10}))},
                         {"big.png", png(block({48, 48}, {20, 18, 20, 10}))}};
    const Baked baked = bake(R"([sprite.clips]
        Run.image = "run.png"
        Standing.image = "rest.png"
        big.image = "big.png"
        own = { image = "run.png", pivot = [1, 2] })",
                             files);
    EXPECT_EQ(baked.sprite->figure, (Rect{-2, -10, 4, 10}));
    EXPECT_EQ(baked.frame("Run").body.offset, (Point{-6, -12}));
    EXPECT_EQ(baked.frame("big").body.offset, (Point{-2, -10}));
    EXPECT_EQ(baked.frame("own").body.offset, (Point{-1, -2}));
}

TEST(Sheet, TheFigureFacesRight) {
    const Files files = {{"a.png", png(block({32, 32}, {6, 0, 20, 30}))}};
    EXPECT_EQ(bake("sprite = { file = 'a.png', pivot = [10, 32] }", files).sprite->figure, (Rect{-4, -32, 20, 30}));
    EXPECT_EQ(bake("sprite = { file = 'a.png', pivot = [10, 32], faces = 'left' }", files).sprite->figure,
              (Rect{-16, -32, 20, 30}));
}

TEST(Sheet, BlankArtStillHasAFrame) {
    const Baked baked = bake("sprite = { file = 'a.png', frame = [2, 2] }", {{"a.png", png(Image({8, 2}))}});
    EXPECT_THAT(baked.cells("idle"), ElementsAre(-1));
    EXPECT_EQ(baked.sprite->figure, Rect{});
}

TEST(Sheet, FilesByAngleWithShadows) {
    Files files = {{"art/ghost.png", png(numbered_sheet({256, 256}, 2, 4))},
                   {"art/bite.png", png(numbered_sheet({256, 256}, 2, 1))}};
    for (const std::string angle : {"000", "22", "90"}) {
        files["art/walk_" + angle + ".png"] = png(block({256, 256}, {100, 100, 8, 8}));
        files["art/walk_" + angle + "_shadow.png"] = png(block({256, 256}, {120, 160 + std::stoi(angle), 2, 1}, black));
    }
    const Baked baked = bake(R"([sprite]
        frame = [256, 256]
        frame_ms = 45
        pivot = [128, 170]
        clips.walk = { image = "art/walk_{angle}.png", shadow = "art/walk_{angle}_shadow.png" }
        clips.idle = { image = "art/ghost.png", rows = ["down", "left", "right", "up"], frames = [0, 0] }
        clips.attack = { image = "art/bite.png", mode = "once" })",
                             files);
    EXPECT_EQ(baked.messages, "");
    EXPECT_EQ(baked.angles("walk"), "0 22.5 90 157.5m 180m");
    EXPECT_EQ(baked.frame("walk").body.offset, (Point{-28, -70}));
    EXPECT_EQ(baked.frame("walk", 0, 90).shadow.offset, (Point{-8, 80}));
    EXPECT_EQ(baked.pixels(baked.frame("walk").shadow), picture({"kk"}));
    EXPECT_THAT(baked.cells("idle", 0), ElementsAre(4));
    EXPECT_THAT(baked.times("attack"), ElementsAre(45, 45));
}

TEST(Sheet, FilesAndFoldersByDirection) {
    const std::string dot = png(picture({"r"}));
    const Files files = {{"Walk-Down_Left.png", dot}, {"walk-n.png", dot},       {"walk-old.png", dot},
                         {"left/run.png", dot},       {"up_right/run.png", dot}, {"045/fly.png", dot}};
    const Baked baked = bake(R"([sprite]
        mirror = false
        clips.walk.image = "walk-{direction}.png"
        clips.run.image = "{direction}/run.png"
        clips.fly.image = "{angle}/fly.png")",
                             files);
    EXPECT_EQ(baked.angles("walk"), "135 270");
    EXPECT_EQ(baked.angles("run"), "180 315");
    EXPECT_EQ(baked.angles("fly"), "45");
}

TEST(SheetMistakes, AreAllReportedAtOnceInOrder) {
    const Baked baked = bake_sheet(R"(pivott = [1, 1]
        clips.a = { image = "z.png" }
        clips.b = { frames = [0, 16] }
        clips.c = { rows = ["left", "dwon"] }
        clips.d = { row = 0, events = { step = [4] } })");
    EXPECT_FALSE(baked.sprite);
    EXPECT_EQ(baked.messages, R"(a.toml:4: unknown key "pivott"; did you mean "pivot"?
a.toml:5: no file "z.png"; did you mean "s.png"?
a.toml:6: there is no frame 16: "s.png" has frames 0 to 15
a.toml:7: no direction "dwon"; did you mean "down"?
a.toml:8: there is no frame 4: the clip "d" has frames 0 to 3
)");
}

TEST(SheetMistakes, EachNamesItsCause) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"rows = 3", "1, 2, 4, 8 or 16, not 3"},
        {"rows = []", "a list of directions"},
        {"rows = 8", "there is no row 7"},
        {"rows = ['left', 180]", "rows 0 and 1 have the same direction"},
        {"fps = 0", "\"fps\" must be"},
        {"frame_ms = 65536", "\"frame_ms\" must be"},
        {"fps = 5\nframe_ms = 5", "keep one"},
        {"clips.a = 3", "a table, the name of a tag, or false"},
        {"clips.a = 'Step'", "is a plain sheet"},
        {"clips.a.frame = [9, 9]", "smaller than a frame of 9x9"},
        {"clips.a.row = 4", "there is no row 4"},
        {"clips.a.mode = 'twice'", "\"ping-pong\""},
        {"clips.a = { row = 0, frame_ms = [1, 2] }", "has 2 times, but the clip \"a\" needs 4"},
        {"clips.a = { rows = 2, frames = [0, 4] }", "a row of \"s.png\" has frames 0 to 3"},
        {"clips.a = { rows = 2, direction = 'up' }", "keep one"},
        {"clips.a.hit = { frames = [0, 0] }", "needs box ="},
        {"clips.a.hit = { frames = [0, 14], box = [0, 0, 1, 1] }", "there is no frame 14"},
        {"clips.a.image = 's_{angle}.png'", "one would be \"s_90.png\""},
        {"clips.a.image = 's_{angel}.png'", "did you mean \"{angle}\"?"},
    };
    for (const auto& [keys, cause] : cases) {
        const Baked baked = bake_sheet(keys);
        EXPECT_FALSE(baked.sprite) << keys;
        EXPECT_THAT(baked.messages, HasSubstr(cause)) << keys;
    }
}

TEST(SheetMistakes, InFiles) {
    const Files files = {{"a_0.png", png(picture({"r"}))},
                         {"a_90.png", png(picture({"r"}))},
                         {"b_0.png", png(picture({"rr"}))},
                         {"c_0.png", ""},
                         {"c_000.png", ""},
                         {"d.png", "8BPS"}};
    const auto mistakes = [&](const std::string& keys) { return bake("sprite = " + keys, files).messages; };
    EXPECT_THAT(mistakes("7"), HasSubstr("the path of an art file, or a table"));
    EXPECT_THAT(mistakes("{}"), HasSubstr("the sprite has no art"));
    EXPECT_THAT(mistakes("{ clips.a = {} }"), HasSubstr("the clip \"a\" has no art"));
    EXPECT_THAT(mistakes("{ file = 'a_0.png', rows = 2 }"), HasSubstr("add frame ="));
    EXPECT_THAT(mistakes("'c_{angle}.png'"), HasSubstr("have the same direction"));
    EXPECT_THAT(mistakes("{ clips.a = { image = 'a_0.png', shadow = 'b_0.png' } }"),
                HasSubstr("must be a sheet of 1x1"));
    EXPECT_THAT(mistakes("{ clips.a = { image = 'a_{angle}.png', shadow = 'b_{angle}.png' } }"),
                HasSubstr("in the direction of \"a_90.png\""));
    EXPECT_EQ(mistakes("{ file = 'd.png', clips.a = {}, clips.b = {} }"),
              "a.toml:1: \"d.png\": Photoshop files are not supported; save it as a PNG\n");
}

TEST(SheetMistakes, ASheetThatFramesDoNotFillIsOnlyAWarning) {
    const Baked baked = bake_sheet("clips.a.frame = [3, 8]");
    EXPECT_THAT(baked.cells("a"), ElementsAre(0, 1));
    EXPECT_THAT(baked.messages, HasSubstr("a.toml:4: warning:"));
}

TEST(SheetLimits, Frames) {
    const Files files = {{"a.png", png(Image({256, 256}, red))}};
    EXPECT_THAT(bake("sprite = { file = 'a.png', frame = [1, 1] }", files).messages,
                HasSubstr("limit of 65535 frames"));
    EXPECT_EQ(bake("sprite = { file = 'a.png', frame = [1, 1], clips.a.frames = [0, 65534] }", files).times("a").size(),
              65'535);
}

TEST(SheetLimits, PixelsCutFromOneFile) {
    std::string toml = "[sprite]\nfile = 'a.png'\n";
    for (int i = 0; i < 257; ++i) toml += "clips.c" + std::to_string(i) + "x = {}\n";
    EXPECT_THAT(bake(toml, {{"a.png", png(Image({1024, 1024}))}}).messages, HasSubstr("limit of 1 GiB"));
}

TEST(SheetKeys, AreAllDocumented) {
    for (const std::vector<KeyDoc>& docs : {sprite_key_docs(), clip_key_docs()}) {
        EXPECT_GE(docs.size(), 9);
        for (const KeyDoc& doc : docs) EXPECT_TRUE(!doc.form.empty() && doc.meaning.ends_with('.')) << doc.name;
    }
}

}  // namespace
}  // namespace bestiary::test
