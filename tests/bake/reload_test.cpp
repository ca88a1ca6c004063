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
        return png(sheet);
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

std::size_t pixels_not_in(const Content& newer, const Content& older) {
    std::set<const Image*> known;
    for (const Image& page : older.atlas().pages) known.insert(&page);
    std::size_t pixels = 0;
    for (const Image& page : newer.atlas().pages) pixels += known.contains(&page) ? 0 : page.pixels.size();
    return pixels;
}

// A game with one sprite of 64 frames, each of 16 by 16 pixels.
Files game_with_large_sheet() {
    return {{"game.toml", ""},
            {"creatures/a.toml", "sprite = { file = 'a.png', frame = [16, 16] }"},
            {"a.png", png(numbered_sheet({16, 16}, 8, 8))}};
}

TEST(Reloading, AnEditAddsOnlyThePicturesThatChanged) {
    const Folder folder(game_with_large_sheet());
    WatchedGame game({.folder = folder / ""});
    const Content first = game.bake().or_exit();
    Image sheet = numbered_sheet({16, 16}, 8, 8);
    for (int x = 0; x < 16; ++x) sheet.at(x, 0) = clear;
    write_file(folder / "a.png", png(sheet)).or_exit();
    EXPECT_EQ(pixels_not_in(game.bake().or_exit(), first), 16 * 15);
}

TEST(Reloading, ManyEditsLeaveFewPagesAndFewUnusedPixels) {
    const Folder folder(game_with_large_sheet());
    WatchedGame game({.folder = folder / ""});
    const std::size_t first_bytes = atlas_bytes(game.bake().or_exit().atlas());
    Image sheet = numbered_sheet({16, 16}, 8, 8);
    for (int edit = 0; edit < 150; ++edit) {
        sheet.at(edit * 48 % 128 + edit / 64, edit / 8 * 16 % 128) = green;
        write_file(folder / "a.png", png(sheet)).or_exit();
        const Content content = game.bake().or_exit();
        ASSERT_LE(content.atlas().pages.size(), 5) << edit;
        ASSERT_LE(atlas_bytes(content.atlas()), 2 * first_bytes) << edit;
    }
}

TEST(Reloading, AMendedMistakeLeavesThePixelsHeldOnce) {
    const Folder folder(game_with_large_sheet());
    write_file(folder / "b.png", png(Image({2, 2}, blue))).or_exit();
    WatchedGame game({.folder = folder / ""});
    const Content first = game.bake().or_exit();
    for (const char* mistake : {"sprite = 'b.png'\nhelth = 1", "sprite = 'b.png'\ndo = ['frobnicate']", "[[["}) {
        write_file(folder / "creatures/b.toml", mistake).or_exit();
        ASSERT_FALSE(game.bake());
        std::filesystem::remove(folder / "creatures/b.toml");
        EXPECT_EQ(pixels_not_in(game.bake().or_exit(), first), 0) << mistake;
    }
}

TEST(AtlasPages, ACopySharesEachPageUntilItChanges) {
    const AtlasPages original{Image({1, 1}, red), Image({1, 1}, green)};
    AtlasPages copy = original;
    copy[1].at(0, 0) = blue;
    EXPECT_EQ(&copy.at(0), &original[0]);
    EXPECT_EQ(original[1], Image({1, 1}, green));
    EXPECT_EQ(copy, AtlasPages({Image({1, 1}, red), Image({1, 1}, blue)}));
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
