// A watched game keeps its work in memory, which must never show in what it bakes.
#include <fmt/core.h>

#include "bake/sprite/sprite_baker.h"
#include "bake/toml_tree.h"
#include "core/files.h"
#include "core/random.h"
#include "model/game.h"
#include "support/stage.h"

namespace bestiary::test {

using namespace baker;

namespace {

TEST(Reloading, AfterAnyEditsGivesWhatAFirstBakeDoes) {
    std::uint32_t draws = 0;
    const auto any = [&](int least, int most) { return random_between(random_bits(5, 1, ++draws), least, most); };
    const auto one_of = [&](const std::vector<std::string>& texts) { return texts[any(0, std::ssize(texts) - 1)]; };
    const auto any_sheet = [&] {
        Image sheet({12, 8});
        for (int dots = any(0, 9); dots > 0; --dots) sheet.at(any(0, 11), any(0, 7)) = any(0, 1) == 0 ? red : blue;
        const std::string bytes = png(sheet), animated = png_chunk("acTL", std::string(8, '\0'));
        return one_of({bytes, bytes, bytes, std::string(bytes).insert(33, animated)});
    };
    const auto any_creature = [&] {
        std::string text = one_of({"", "\n", "health = 2\n", "outline = '#ffffff'\n"}) + "[sprite]\n";
        text += one_of({"frame = [4, 4]\n", "frame = [4, 4]\n", "frame = [3, 4]\n", "frame = [4, 8]\n"});
        text += one_of({"", "", "spacing = [1, 0]\n", "margin = [1, 0]\n", "color_key = '#ff0000'\n"});
        text += one_of({"", "palettes.p = { '#ff0000' = '#00ff00' }\n", "palettes.p = { '#0000ff' = '#ff0000' }\n"});
        for (const char* clip : {"idle", "walk"}) {
            const std::string image = one_of({"a", "b", "c"});
            text += fmt::format("clips.{} = {{ image = '{}.png'{} }}\n", clip, image,
                                one_of({"", "", ", row = 0", ", row = 1", ", frames = [0, 1]", ", shadow = 'c.png'"}));
        }
        return text;
    };
    const Folder store, folder{{{"game.toml", ""},
                                {"creatures/x.toml", any_creature()},
                                {"creatures/y.toml", any_creature()},
                                {"a.png", any_sheet()},
                                {"b.png", any_sheet()},
                                {"c.png", any_sheet()},
                                {"creatures/wider_than_a_page.toml", "sprite = 'wide.png'"},
                                {"wide.png", png(Image({2049, 1}, green))}}};
    std::optional<WatchedGame> game;
    int good = 0;
    for (int edit = 0; edit < 300; ++edit) {
        // Each start takes some of its sheets' notes from the disk.
        if (edit % 10 == 0) game.emplace(GameSource{.folder = folder / "", .cache = {store / ""}});
        const Result<Content> again = game->bake(), first = bestiary::bake({.folder = folder / ""});
        ASSERT_EQ(messages(again.problems()), messages(first.problems())) << edit;
        if (first) {
            ASSERT_TRUE(make_bundle(*again).or_exit() == make_bundle(*first).or_exit()) << edit;
            ++good;
        }
        const std::string file = one_of({"a.png", "b.png", "c.png", "creatures/x.toml", "creatures/y.toml"});
        write_file(folder / file, file.ends_with(".png") ? any_sheet() : any_creature()).or_exit();
    }
    EXPECT_GT(good, 150);
    EXPECT_LT(good, 300);
}

TEST(Reloading, CutsOnlyTheSheetsThatHaveChanged) {
    Files files{{"a.png", png(Image({2, 2}, red))}, {"b.png", png(Image({2, 2}, green))}};
    Problems problems;
    const Node tree = *parse_toml("sprite.clips = { idle.image = 'a.png', walk.image = 'b.png' }", "", problems);
    CachedSheets known;
    const auto pieces = [&] {
        SheetCache log{known};
        AtlasBuilder atlas;
        EXPECT_TRUE(bake_sprite(*tree.find("sprite"), GameFiles({}, files), atlas, problems, &log));
        for (const auto& [identity, notes] : log.notes) known[identity].learn(notes, atlas.pieces());
        return atlas.pieces();
    };
    const std::vector<TrimmedPicture> before = pieces();
    files["b.png"] = png(Image({2, 2}, blue));
    const std::vector<TrimmedPicture> after = pieces();
    EXPECT_EQ(after.at(0).pixels, before.at(0).pixels);
    EXPECT_EQ(after.at(1).pixels->loose, Image({2, 2}, blue));
}

TEST(Reloading, KeepsNoOlderAtlasAlive) {
    const Folder folder{{{"game.toml", ""},
                         {"creatures/a.toml", "sprite = 'a.png'"},
                         {"a.png", png(Image({2, 2}, blue))},
                         {"creatures/b.toml", "sprite = 'b.png'"},
                         {"b.png", png(Image({2, 2}, red))}}};
    WatchedGame game({.folder = folder / ""});
    const std::weak_ptr<const Atlas> older = game_of(game.bake().or_exit()).package.atlas;
    EXPECT_FALSE(older.expired());
    // The first sprite's picture now stands for the second's too.
    write_file(folder / "a.png", png(block({3, 3}, {0, 0, 2, 2}))).or_exit();
    ASSERT_TRUE(game.bake());
    EXPECT_TRUE(older.expired());
}

TEST(Reloading, AMendedMistakeLeavesThePixelsHeldOnce) {
    const Folder folder{{{"game.toml", ""},
                         {"creatures/a.toml", "sprite = 'a.png'"},
                         {"a.png", png(Image({2, 2}, red))},
                         {"b.png", png(Image({2, 2}, blue))}}};
    WatchedGame game({.folder = folder / ""});
    ASSERT_TRUE(game.bake());
    for (const char* mistake : {"sprite = 'b.png'\nhelth = 1", "sprite = 'b.png'\ndo = ['frobnicate']", "[[["}) {
        write_file(folder / "creatures/b.toml", mistake).or_exit();
        ASSERT_FALSE(game.bake());
        std::filesystem::remove(folder / "creatures/b.toml");
        const Content mended = game.bake().or_exit();
        // With only the content and the memory on it, the pieces would be on another.
        EXPECT_GE(game_of(mended).package.atlas.use_count(), 3) << mistake;
    }
}

TEST(Reloading, NeedsNoDiskCacheAndKeepsTheAtlasWhileThePicturesAreTheSame) {
    const Folder folder{
        {{"game.toml", ""}, {"creatures/a.toml", "sprite = 'a.png'"}, {"a.png", png(Image({2, 2}, red))}}};
    int work = 0;
    WatchedGame game({.folder = folder / "", .cache = {.on_work = [&](const Place&, const std::string&) { ++work; }}});
    const Content first = game.bake().or_exit();
    write_file(folder / "creatures/a.toml", "sprite = 'a.png'\nhealth = 9").or_exit();
    EXPECT_EQ(&game.bake().or_exit().atlas(), &first.atlas());
    EXPECT_EQ(work, 1);
    write_file(folder / "a.png", png(Image({2, 2}, blue))).or_exit();
    EXPECT_NE(game.bake().or_exit().atlas().pages, first.atlas().pages);
    EXPECT_EQ(work, 2);
}

}  // namespace
}  // namespace bestiary::test
