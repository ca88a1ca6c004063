// Paths with `{clip}` and `{kind}`, and the keys that a sprite gives to all its clips.
#include <fstream>

#include "support/stage.h"

namespace bestiary::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Files strips(const std::vector<std::string>& paths) {
    Files files;
    for (const std::string& path : paths) files[path] = png(numbered_sheet({2, 2}, 2, 1));
    return files;
}

TEST(ClipPatterns, FindTheClipsFromTheFiles) {
    const Files files = strips({"art/imp_walk.png", "art/Imp_Die.PNG", "art/imp_idle.png", "art/orc_hurt.png"});
    Files lower = files;
    lower.erase("art/Imp_Die.PNG");
    EXPECT_THAT(bake("sprite = 'art/imp_{clip}.png'", lower).names(), ElementsAre("idle", "walk"));

    Files game = files;
    game["game.toml"] = "";
    game["creatures/imp.toml"] = "sprite = 'art/{kind}_{clip}.png'\nstates.idle.play = 'die'";
    const Folder folder(game);
    Stage stage(bestiary::bake({.folder = folder / ""}).or_exit());
    EXPECT_EQ(stage[stage.spawn("imp")].clip, "Die");
}

TEST(ClipPatterns, AParentThatNamesArtByKindNeedsNoneOfItsOwn) {
    Files game = strips({"art/imp_idle.png", "art/imp_die.png", "art/orc_idle.png", "art/orc_Die.png"});
    game["game.toml"] = "on.level = ['spawn(imp)']";
    game["creatures/monster.toml"] = "sprite = 'art/{kind}_{clip}.png'\nstates.idle.play = 'die'";
    game["creatures/small.toml"] = "like = 'monster'";
    game["creatures/imp.toml"] = "like = 'small'";
    game["creatures/orc.toml"] = "like = 'imp'";
    const Folder folder(game);
    Stage stage(bestiary::bake({.folder = folder / ""}).or_exit());
    EXPECT_EQ(stage[stage.first("imp")].clip, "die");
    EXPECT_EQ(stage[stage.spawn("orc")].clip, "Die");
}

TEST(ClipPatterns, ServeListedClipsWithShadowsAndAMode) {
    const Baked baked = bake(
        "[sprite]\nimage = 'a_{clip}.png'\nshadow = 'a_{clip}_shadow.png'\nframe = [2, 2]\nmode = 'once'\n"
        "clips.walk.frame_ms = 45\nclips.win.mode = 'ping-pong'\nclips.face = false\nclips.hurt.image = 'a_ouch.png'",
        strips(
            {"a_walk.png", "a_walk_shadow.png", "a_idle.png", "a_die.png", "a_win.png", "a_face.png", "a_ouch.png"}));
    EXPECT_EQ(baked.messages, "");
    EXPECT_THAT(baked.names(), ElementsAre("walk", "win", "hurt", "die", "idle"));
    EXPECT_THAT(baked.times("walk"), ElementsAre(45, 45));
    EXPECT_NE(baked.frame("walk").shadow.picture, PictureId::none);
    EXPECT_EQ(baked.frame("idle").shadow.picture, PictureId::none);
    EXPECT_EQ(baked.clip("walk").mode, PlayMode::loop);
    EXPECT_EQ(baked.clip("idle").mode, PlayMode::loop);
    EXPECT_EQ(baked.clip("die").mode, PlayMode::once);
    EXPECT_EQ(baked.clip("win").mode, PlayMode::ping_pong);
}

TEST(ClipPatterns, ALoneClipTakesTheSpritesModeAndShadow) {
    const Baked baked =
        bake("sprite = { file = 'a.png', shadow = 'b.png', mode = 'once' }", strips({"a.png", "b.png"}));
    EXPECT_EQ(baked.clip("idle").mode, PlayMode::once);
    EXPECT_NE(baked.frame("idle").shadow.picture, PictureId::none);
}

TEST(ClipPatterns, CombineWithDirectionsAndFolders) {
    const Baked baked = bake("sprite = { image = '{clip}_{direction}.png', mirror = false }",
                             strips({"big_walk_down_left.png", "big_walk_up.png", "idle_down.png", "logo.png"}));
    EXPECT_THAT(baked.names(), ElementsAre("big_walk", "idle"));
    EXPECT_EQ(baked.angles("big_walk"), "135 270");
    EXPECT_THAT(bake("sprite = 'a/{clip}/{clip}.png'", strips({"a/run/run.png", "a/sit/x.png"})).names(),
                ElementsAre("run"));
}

TEST(ClipPatterns, MistakesSayWhatToWrite) {
    const Files files = strips({"a_walk.png"});
    EXPECT_THAT(bake("sprite = 'b_{clip}.png'", files).messages,
                HasSubstr(R"(no file fits "b_{clip}.png"; one would be "b_idle.png")"));
    EXPECT_THAT(bake("[sprite]\nimage = 'a_{clip}.png'\nclips.wlak.fps = 3", files).messages,
                HasSubstr(R"(:3: no file "a_wlak.png"; did you mean "a_walk.png"?)"));
    EXPECT_THAT(bake("sprite = { image = 'a_{clip}.png', shadow = '{clip}_s.png' }", files).messages,
                HasSubstr("no file fits"));
    EXPECT_THAT(bake("sprite = { image = 'a_{clip}.png', file = 'a_{clip}.png' }", files).messages,
                HasSubstr("use one of the two keys"));
    EXPECT_THAT(bake("sprite = { image = 'a_{clip}.png', clips.wlak = false }", files).messages,
                HasSubstr(R"(no clip "wlak" to take away)"));
}

TEST(ClipPatterns, AnHeirChangesEveryPictureOrTakesAClipAway) {
    Draft draft = Draft()
                      .creature("a", "sprite = 'a_{clip}.png'")
                      .creature("b", "like = 'a'\nsprite.image = 'b_{clip}.png'")
                      .creature("c", "sprite = { file = 'sheet.png', clips = { idle.row = 0, sit.row = 0 } }")
                      .creature("d", "like = 'c'\nsprite.clips.idle = false");
    for (const auto& [path, bytes] : strips({"a_run.png", "b_fly.png"})) draft.file(path, bytes);
    EXPECT_EQ(draft.errors(), "");
    Stage stage(draft);
    EXPECT_EQ(stage[stage.spawn("b")].clip, "fly");
    EXPECT_EQ(stage[stage.spawn("d")].clip, "sit");
}

TEST(ClipPatterns, HotReloadAndTheCacheNoticeANewFile) {
    Files files = strips({"art/walk.png"});
    files["game.toml"] = "";
    files["creatures/a.toml"] = "sprite = 'art/{clip}.png'";
    const Folder folder(files), cache;
    const GameSource source{.folder = folder / "", .cache = {.folder = cache / ""}};
    WatchedGame game(source);
    ASSERT_TRUE(game.bake());
    std::ofstream(folder / "art/idle.png", std::ios::binary) << files["art/walk.png"];
    // A folder's time may be too coarse to show a change that follows at once.
    std::filesystem::last_write_time(folder / "art",
                                     std::filesystem::last_write_time(folder / "art") + std::chrono::seconds(2));
    EXPECT_TRUE(game.has_changed());
    for (const Content& content : {game.bake().or_exit(), bestiary::bake(source).or_exit()}) {
        Stage stage(content);
        EXPECT_EQ(stage[stage.spawn("a")].clip, "idle");
    }
}

}  // namespace
}  // namespace bestiary::test
