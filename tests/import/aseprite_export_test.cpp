// The options of Aseprite's "Export Sprite Sheet", by the names and lists that each one writes.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "import/cells_atlas.h"
#include "support/aseprite_writer.h"

namespace bestiary::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Export {
    std::vector<std::string> names;
    std::vector<ase::Tag> tags;
    std::string clips;  // Each clip's name, and the cells of the sheet that it shows.
    std::string warning;
};

std::string listed_tags(const std::vector<ase::Tag>& tags) {
    std::vector<std::string> entries;
    entries.reserve(tags.size());
    for (const ase::Tag& tag : tags) {
        entries.push_back(fmt::format(R"({{"name": "{}", "from": {}, "to": {}, "repeat": "{}"}})", tag.name, tag.first,
                                      tag.last, tag.repeat));
    }
    return fmt::format(R"("frameTags": [{}],)", fmt::join(entries, ","));
}

void expect_clips(const std::vector<Export>& exports) {
    for (const auto& [names, tags, clips, warning] : exports) {
        SCOPED_TRACE(fmt::format("{}", fmt::join(names, " | ")));
        const Baked baked = bake_atlas(cells_json(names, listed_tags(tags)));
        ASSERT_TRUE(baked.sprite) << baked.messages;
        std::vector<std::string> found;
        for (const std::string& clip : baked.names())
            found.push_back(fmt::format("{}:{}", clip, fmt::join(baked.cells(clip), "")));
        EXPECT_EQ(fmt::format("{}", fmt::join(found, " ")), clips);
        EXPECT_THAT(baked.messages, HasSubstr(warning));
        EXPECT_EQ(baked.messages.empty(), warning.empty()) << baked.messages;
    }
}

std::vector<ase::Tag> idle_and_walk() { return {{"idle", 0, 1}, {"walk", 2, 4}}; }

TEST(AsepriteExport, OfOneTagHasOnlyThatClip) {
    expect_clips({{{"k #walk 0.ase", "k #walk 1.ase", "k #walk 2.ase"}, idle_and_walk(), "walk:012"},
                  {{"k #idle 0.ase", "k #idle 1.ase"}, idle_and_walk(), "idle:01"},
                  {{"k #jump.ase"}, {{"idle", 0, 0}, {"jump", 1, 1}}, "jump:0"},
                  {{"walk_1", "walk_2", "walk_3"}, idle_and_walk(), "walk:012"}});
}

TEST(AsepriteExport, WithSplitTagsFindsEachTagsFrames) {
    expect_clips(
        {{{"k #idle 0.ase", "k #idle 1.ase", "k #jump.ase", "k #walk 0.ase", "k #walk 1.ase"},
          {{"idle", 1, 2}, {"jump", 3, 3}, {"walk", 4, 5}},
          "idle:01 jump:2 walk:34"},
         {{"k #fall.ase", "k #fall 0.ase", "k #fall 1.ase"}, {{"fall", 1, 1}, {"fall", 5, 6}}, "fall:0 fall_2:12"},
         {{"k #2 #hit 0.ase", "k #2 #hit 1.ase", "k #2 #hit 1.ase"},
          {{"hit", 0, 1}, {"hit 1", 4, 4}},
          "hit:01 hit 1:2"},
         {{"0", "1", "0", "1", "2"}, {{"idle", 1, 2}, {"walk", 4, 6}}, "idle:01 walk:234"},
         {{"idle", "idle", "walk"}, {{"idle", 1, 2}, {"walk", 4, 4}}, "idle:01 walk:2"}});
}

TEST(AsepriteExport, MayHaveAnyFormatOfFrameAndTagNames) {
    expect_clips(
        {{{"0", "1", "2", "3", "4"}, idle_and_walk(), "idle:01 walk:234"},
         {{"k_001", "k_002", "k_003", "k_004", "k_005"}, idle_and_walk(), "idle:01 walk:234"},
         {{"idle:0", "idle:1", "walk:2", "walk:3", "walk:4"}, idle_and_walk(), "idle:01 walk:234"},
         {{"k-walk0-100", "k-walk1-100", "k-idle0-100"}, {{"walk", 3, 4}, {"idle", 6, 6}}, "walk:01 idle:2"},
         {{"_0", "idle_0", "idle_1", "_3", "walk_0"}, {{"idle", 1, 2}, {"walk", 4, 4}}, "idle:12 walk:4"},
         {{"idle 0.ase", "idle 1.ase", "walk 0.ase", "walk 1.ase", "walk 2.ase"}, idle_and_walk(), "idle:01 walk:234"},
         {{"walk_0", "walk_1", "walk_2", "walk_3", "walk_4"}, idle_and_walk(), "idle:01 walk:234"},
         {{"k #walk 0.ase", "k #walk 1.ase"}, {{"k_idle", 0, 1}, {"k_walk", 2, 3}}, "k_walk:01"},
         {{"idle_0", "walk_0", "walk_1"}, {{"k_idle", 1, 1}, {"k_walk", 3, 4}}, "k_idle:0 k_walk:12"},
         {{"a", "b", "c", "d", "e"}, idle_and_walk(), "idle:01 walk:234"}});
}

TEST(AsepriteExport, WithIgnoreEmptyKeepsLaterTagsInPlace) {
    expect_clips(
        {{{"k 0.ase", "k 2.ase", "k 3.ase", "k 4.ase"}, idle_and_walk(), "idle:0 walk:123", "Ignore Empty"},
         {{"k 1.ase", "k 2.ase", "k 3.ase", "k 4.ase"}, idle_and_walk(), "idle:0 walk:123", "1 of its 2"},
         {{"k 0.ase", "k 2.ase", "k 3.ase"}, {{"idle", 0, 0}, {"walk", 2, 3}}, "idle:0 walk:12"},
         {{"k #idle 1.ase", "k #walk 0.ase", "k #walk 2.ase"}, idle_and_walk(), "idle:0 walk:12", "2 of its 3"}});
}

TEST(AsepriteExport, OfAFrameRangeIsPlacedByItsTagsOrSaysThatItCannotBe) {
    expect_clips({{{"idle_0", "walk_1", "walk_2", "walk_3"}, idle_and_walk(), "idle:0 walk:123", "1 of its 2"},
                  {{"k 0.ase", "k 1.ase"}, idle_and_walk(), "idle:01", "If a frame range or one tag was exported"}});
}

TEST(AsepriteExport, OfSeveralFilesGivesEachItsOwnTags) {
    const std::vector<std::string> names{"orc 0.ase", "orc 1.ase", "elf 0.ase", "elf 1.ase"};
    expect_clips({{names, {{"idle", 0, 0}, {"walk", 1, 1}, {"walk", 0, 1}}, "orc_idle:0 orc_walk:1 elf_walk:23"},
                  {names, {{"idle", 0, 1}, {"walk", 0, 1}}, "idle:01 walk:23"},
                  {names, {{"elf_walk", 0, 1}}, "orc:01 elf_walk:23"},
                  {names, {}, "orc:01 elf:23"},
                  {names, {{"walk", 0, 1}}, "walk:01", "does not say which tags belong to which"},
                  {{"0", "1", "0", "1"}, {{"walk", 0, 1}}, "walk:01", "names repeat or start again"}});
}

TEST(AsepriteExport, PlaysInnerTagsAsTheFileDoes) {
    const std::vector<ase::Tag> tags{{"attack", 0, 3}, {"spin", 1, 2, 0, 2}};
    expect_clips({{{"k 0.ase", "k 1.ase", "k 2.ase", "k 3.ase"}, tags, "attack:012123 spin:12"},
                  {{"attack_0", "spin_0", "spin_1", "attack_3"}, tags, "attack:012123 spin:12"},
                  {{"k 1.ase", "k 2.ase", "k 3.ase"}, tags, "attack:01012 spin:01", "3 of its 4"},
                  {{"k #attack 0.ase", "k #attack 1.ase", "k #attack 2.ase", "k #attack 3.ase", "k #spin 0.ase",
                    "k #spin 1.ase"},
                   tags,
                   "attack:012123 spin:45"}});
}

TEST(AsepriteExport, MovesSlicesAndEventsWithTheirFrames) {
    const Baked baked =
        bake_atlas(cells_json({"k #walk 0.ase", "k #walk 1.ase", "k #walk 2.ase"}, listed_tags(idle_and_walk()) + R"(
        "layers": [{"name": "body", "cels": [{"frame": 0, "data": "event:blink"}, {"frame": 3, "data": "event:step"}]}],
        "slices": [{"name": "hit", "keys": [{"frame": 4, "bounds": {"x": 2, "y": 0, "w": 2, "h": 1}}]}],)"));
    EXPECT_EQ(baked.messages, "");
    EXPECT_THAT(baked.frame("walk", 0).events, IsEmpty());
    EXPECT_THAT(baked.frame("walk", 1).events, ElementsAre("step"));
    EXPECT_THAT(baked.frame("walk", 1).hit, IsEmpty());
    EXPECT_THAT(baked.frame("walk", 2).hit, ElementsAre(Rect{0, -4, 2, 1}));
}

TEST(AsepriteExport, WithSplitLayersIsPutTogetherAgain) {
    const Files sheet{
        {"cells.png", png(picture({"ww..bb....g.kkk.", "................", "................", "...............r"}))}};
    const auto bake_layers = [&](const std::vector<std::string>& names, const std::string& meta) {
        Files files = sheet;
        files["a.json"] = cells_json(names, meta);
        return bake("sprite = { file = 'a.json', pivot = [0, 0] }", files);
    };
    const Baked plain =
        bake_layers({"k (body) 0.ase", "k (body) 1.ase", "k (hat (new)) 0.ase", "k (hit) 1.ase"}, listed_tags({}));
    EXPECT_EQ(plain.messages, "");
    EXPECT_EQ(plain.pixels(plain.frame("idle", 0).body), picture({"wwg"}));
    EXPECT_EQ(plain.pixels(plain.frame("idle", 1).body), picture({"bb"}));
    EXPECT_THAT(plain.frame("idle", 1).hit, ElementsAre(Rect{0, 0, 4, 4}));

    const Baked listed = bake_layers(
        {"shadow/walk/0", "body/walk/0", "hat/walk/0"},
        listed_tags(idle_and_walk()) + R"("layers": [{"name": "shadow"}, {"name": "body"}, {"name": "hat"}],)");
    EXPECT_THAT(listed.names(), ElementsAre("walk"));
    EXPECT_EQ(listed.pixels(listed.frame("walk").body), picture({"bbg"}));
    EXPECT_EQ(listed.pixels(listed.frame("walk").shadow), picture({"ww"}));

    const Baked blended =
        bake_layers({"k (a).ase", "k (b).ase"},
                    listed_tags({}) + R"("layers": [{"name": "a"}, {"name": "b", "blendMode": "lighten"}],)");
    EXPECT_EQ(blended.pixels(blended.frame("idle").body), picture({"ww"}));
}

TEST(AsepriteExport, WithExtrudePaddingAndSplitGridHasOnlyTheCellsPixels) {
    // An extruded pixel inside one of padding; and a cell of a grid, which is listed at its place on the canvas.
    const Baked baked = bake("sprite = { file = 'a.json', pivot = [0, 0] }",
                             {{"a.png", png(picture({"......", ".rrr..", ".rgr.b", ".rrr..", "......"}))},
                              {"a.json", R"({"meta": {"frameTags": []}, "frames": [
        {"frame": {"x": 1, "y": 1, "w": 3, "h": 3}, "spriteSourceSize": {"x": 2, "y": 1, "w": 1, "h": 1}, "sourceSize": {"w": 4, "h": 4}},
        {"frame": {"x": 5, "y": 2, "w": 1, "h": 1}, "spriteSourceSize": {"x": 7, "y": 3, "w": 1, "h": 1}, "sourceSize": {"w": 1, "h": 1}}]})"}});
    EXPECT_EQ(baked.pixels(baked.frame("idle", 0).body), picture({"g"}));
    EXPECT_EQ(baked.frame("idle", 0).body.offset, (Point{2, 1}));
    EXPECT_EQ(baked.pixels(baked.frame("idle", 1).body), picture({"b"}));
    EXPECT_EQ(baked.frame("idle", 1).body.offset, Point{});
}

}  // namespace
}  // namespace bestiary::test
