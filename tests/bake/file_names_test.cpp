// Slips in the names and places of a game's files, and creatures in subfolders.
#include <thread>

#include <bestiary/tools/exhibit_file.h>

#include "core/files.h"
#include "support/stage.h"
#include "support/system.h"

namespace bestiary::test {

using namespace core;

namespace {

using testing::HasSubstr;

TEST(Backslashes, InAPathAreNamedAsTheCause) {
    const std::vector<std::pair<std::string, std::string>> paths{
        {R"(art\hero.png)", "art/hero.png"},         {R"(art\new.png)", "art/new.png"},
        {R"(art\bats\run.png)", "art/bats/run.png"}, {R"(art\bats\idle.png)", "art/bats/idle.png"},
        {R"(C:\Users\a.png)", "C:/Users/a.png"},     {R"(art\undead.png)", "art/undead.png"},
        {R"(art\enemy.png)", "art/enemy.png"},       {R"(frames\)", "frames/"}};
    for (const auto& [written, meant] : paths) {
        EXPECT_THAT(
            Draft().creature("a", "team = 'b\\'\nsprite = \"" + written + "\"\n").errors(),
            testing::AllOf(testing::StartsWith("creatures/a.toml:2: a backslash"), HasSubstr('"' + meant + '"')));
    }
    for (const char* keys :
         {R"(levels = ["levels\two.txt"])", R"(levels = ["levels\two.toml"])", R"(backdrop = "levels\two.png")",
          R"(levels = ["a.txt", "levels\two.tmx"])", R"(sounds.a.file = "levels\two.wav")"})
        EXPECT_THAT(Draft().game(keys).errors(), HasSubstr(R"(write this path as "levels/two.)")) << keys;
}

TEST(Backslashes, ThatAreRightAreLeftAlone) {
    for (const char* path : {R"('levels\two.txt')", R"("levels\\two.txt")"})
        EXPECT_EQ(Draft().game(std::string("levels = [") + path + "]").file("levels/two.txt", ".").errors(), "");
    EXPECT_THAT(Draft().game(R"(name = "One\nTwo" oops)").errors(), HasSubstr("not valid TOML"));
    EXPECT_THAT(Draft().game(R"(name = "One\nTwo)").errors(), HasSubstr("not valid TOML"));
}

TEST(DoubledExtensions, OfAFileThatIsNamedAreInTheMessage) {
    const Folder folder(Files{{"game.toml.txt", ""}});
    EXPECT_THAT(messages(open_game(folder / "").problems()), HasSubstr(R"(but there is "game.toml.txt")"));
    EXPECT_THAT(messages(open_game(folder / "game.toml.txt").problems()), HasSubstr(R"(rename it to "game.toml")"));
    EXPECT_THAT(Draft().game("levels = ['levels/one.txt']").file("levels/one.txt.txt", ".").errors(),
                HasSubstr(R"(game.toml:1: no file "levels/one.txt", but there is "one.txt.txt")"));
    EXPECT_THAT(Draft().creature("a", "sprite = 'art/a.png'").file("art/A.PNG.png", "").errors(),
                HasSubstr(R"(but there is "A.PNG.png")"));
}

TEST(MisnamedFiles, ThatWouldBePassedOverBringAWarning) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"creatures/chaser.toml.txt", R"(rename it to "chaser.toml")"},
        {"creatures/cave/bat.TOML.TXT", R"(rename it to "bat.TOML")"},
        {"creatures/bat.toml.toml", R"(is called "bat.toml")"},
        {"creatures/bat.txt", R"(rename it to "bat.toml")"},
        {"creatures/bat", R"(rename it to "bat.toml")"},
        {"bat.toml", R"(into a folder called "creatures")"},
        {"creature/bat.toml", R"(into a folder called "creatures")"},
        {"Creatrues/bat.toml", R"(into a folder called "creatures")"},
        {"game.toml.txt", R"(rename it to "game.toml")"},
        {"tests/win.toml.txt", R"(rename it to "win.toml")"},
        {"sounds/jump.wav.wav", R"(rename it to "jump.wav")"},
        {"sounds/gem.m4a", R"(convert it to "gem.ogg" or "gem.wav")"},
        {"sounds/jump.ogg.txt", R"(a name like "jump.ogg")"}};
    for (const auto& [path, fix] : cases) {
        EXPECT_THAT(Draft().game("").file(path, "like = 'chaser'").errors(),
                    testing::AllOf(HasSubstr(path + ": warning: "), HasSubstr(fix)));
    }
}

TEST(MisnamedFiles, GameTxtIsNamedAsTheCause) {
    const Folder folder(Files{{"game.txt", ""}});
    for (const char* path : {"", "game.txt"})
        EXPECT_THAT(messages(open_game(folder / path).problems()), HasSubstr(R"(rename it to "game.toml")"));
}

TEST(MisnamedFiles, AFolderInTheSingularIsNamedUnlessItIsInUse) {
    EXPECT_THAT(Draft().game("enter = ['sound(gem)']").file("sound/gem.wav", "").errors(),
                HasSubstr(R"(sound: warning: this folder is ignored; rename it to "sounds")"));
    EXPECT_THAT(Draft().game("").file("test/win.toml", "").errors(), HasSubstr(R"(rename it to "tests")"));
    EXPECT_THAT(Draft().game("sounds.gem = 'sound/gem.wav'").file("sound/gem.wav", "").errors(),
                testing::Not(HasSubstr("ignored")));
    EXPECT_EQ(Draft().game("").file("test/notes.txt", "").errors(), "");
}

TEST(MisnamedFiles, AreNotBackupsNotesOrOtherKindsOfToml) {
    Draft draft = Draft().game("").creature("bat", "").file("cellar.toml", "like = 'base.toml'");
    draft.file("creatures/notes.txt", "Bats are fast.").file("pyproject.toml", "[tool]\nname = 'a'");
    for (const char* path : {"creatures/bat.toml.bak", "creatures/bat.toml~", "creatures/.old/bat.toml"})
        draft.file(path, "like = 'chaser'");
    EXPECT_EQ(draft.errors(), "");
}

TEST(Subfolders, HoldCreaturesThatAreNamedAfterTheirFiles) {
    Draft draft = Draft().level({"b"}, "", "b = 'bat'").creature("cave/deep/bat", "like = 'beast'");
    draft.creature("bases/beast", "like = 'chaser'\nhealth = 7");
    const Stage stage(draft);
    EXPECT_EQ(stage[stage.first("bat")].health, 7);
    EXPECT_THAT(draft.creature("bases/beast", "helth = 7").errors(),
                HasSubstr("creatures/bases/beast.toml:1: unknown key"));
    EXPECT_THAT(
        draft.creature("old/bat", "").errors(),
        HasSubstr(R"(creatures/cave/deep/bat.toml:1: this creature has the same name as "creatures/old/bat.toml")"));
}

TEST(Subfolders, ABackupOfACreatureIsLeftOutWithAWarning) {
    const Draft draft = Draft().level({"b"}, "", "b = 'bat'").creature("bat", "health = 7").creature("old/bat", "[");
    const Stage stage(draft);
    EXPECT_EQ(stage[stage.first("bat")].health, 7);
    EXPECT_THAT(draft.errors(), HasSubstr("creatures/old/bat.toml:1: warning: this creature has the same name"));
}

TEST(Subfolders, AreWatchedAndCanBeViewed) {
    const Folder folder(
        Files{{"game.toml", ""}, {"a.png", png(Image({4, 4}, red))}, {"creatures/cave/bat.toml", "sprite = 'a.png'"}});
    const Result<Exhibit> exhibit = ExhibitFile(folder / "creatures/cave/bat.toml", {}).open();
    EXPECT_TRUE(exhibit);
    EXPECT_EQ(messages(exhibit.problems()), "");

    WatchedGame game({.folder = folder / ""});
    ASSERT_TRUE(game.bake());
    std::this_thread::sleep_for(std::chrono::milliseconds(50));  // A file system's clock moves in steps.
    EXPECT_FALSE(game.has_changed());
    write_file(folder / "creatures/cave/rat.toml", "").or_exit();
    EXPECT_TRUE(game.has_changed());
    EXPECT_TRUE(game.bake().or_exit().kind("rat"));
}

TEST(Subfolders, ThatLinksLeadBackToAreReadOnce) {
    if (!has_posix_files) GTEST_SKIP();
    const Folder folder(Files{{"game.toml", ""}, {"creatures/cave/bat.toml", ""}});
    for (const auto& [link, target] :
         {std::pair("here", "."), {"up", ".."}, {"game", "../.."}, {"root", "/"}, {"self", "self"}})
        std::filesystem::create_directory_symlink(target, folder / (std::string("creatures/cave/") + link));
    const Result<Content> content = bestiary::bake({.folder = folder / ""});
    ASSERT_EQ(messages(content.problems()), "");
    EXPECT_TRUE(content->kind("bat"));
    EXPECT_FALSE(content->kind("game"));
}

}  // namespace
}  // namespace bestiary::test
