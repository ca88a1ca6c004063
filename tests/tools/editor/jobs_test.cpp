#include <gmock/gmock.h>

#include "core/files.h"
#include "tools/editor/edited_folder.h"
#include "tools/export/zip_file.h"

namespace bestiary::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

// A game with one level, and a pack of two strips beside it.
class EditorJobs : public testing::Test {
protected:
    void start(const std::string& level, const std::string& view = "top", Files more = {}) {
        more.insert({{"game.toml", "view = '" + view + R"('
tile = 16
levels = ["one.txt"]    # In order.

[legend]
"@" = "hero"    # The player.
"#" = "solid"
"^" = "hazard"
":" = { sprite = "path.png" }
)"},
                     {"one.txt", level},
                     {"path.png", png(block({16, 16}, {0, 0, 16, 16}))},
                     {"creatures/hero.toml", "like = \"player\"\nbody.size = [10, 10]\nsprite = \"path.png\"\n"}});
        game.emplace(more);
    }

    json ask(std::string_view request, json arguments = json::object()) {
        arguments["input"] = (input / "").string();
        arguments["output"] = (output / "").string();
        return game->ask(request, arguments);
    }

    json add_imp() { return ask("add_enemy", {{"pack", "Imp"}, {"frame", {16, 16}}}); }
    std::string text(const std::string& file) { return *core::read_file(game->folder / file); }

    std::optional<EditedFolder> game;
    Folder input{Files{{"Imp/idle.png", png(numbered_sheet({16, 16}, 2, 1))},
                       {"Imp/walk.png", png(numbered_sheet({16, 16}, 4, 1))},
                       {"a.tsx", "<tileset/>"},
                       {"a.tmx", "<map/>"},
                       {"atlas.json", R"({"frames": []})"}}};
    Folder output{Files{}};
};

TEST_F(EditorJobs, CheckingAddsToTheBakeAndDoesNotRepeatIt) {
    start("#######\n#.....#\n#######\n", "top", {{"tests/a.toml", "expct = []"}, {"creatures/lost.toml.txt", ""}});
    ASSERT_THAT(ask("bake")["problems"].dump(), HasSubstr("lost.toml.txt"));
    const std::string found = ask("check")["value"].dump();
    EXPECT_THAT(found, HasSubstr("one.txt"));
    EXPECT_THAT(found, HasSubstr("tests/a.toml"));
    EXPECT_THAT(found, Not(HasSubstr("lost.toml.txt")));
}

TEST_F(EditorJobs, AJobNeverUsesAnOlderVersionOfTheGame) {
    start("@..\n", "top", {{"tests/a.toml", "expect = ['count(hero) == 1 within 1']"}});
    ASSERT_TRUE(ask("bake").contains("value"));
    EXPECT_EQ(ask("run_scenario", {{"file", "tests/a.toml"}})["value"]["passed"], true);
    ASSERT_TRUE(core::write_file(game->folder / "one.txt", "@.?\n"));
    EXPECT_FALSE(ask("run_scenario", {{"file", "tests/a.toml"}}).contains("value"));
}

TEST_F(EditorJobs, AFailedScenarioHasItsLineAndAPicture) {
    start("@..\n", "top", {{"tests/a.toml", "\nexpect = ['count(hero) == 2 within 0.5']"}});
    const json outcome = ask("run_scenario", {{"file", "tests/a.toml"}})["value"];
    EXPECT_EQ(outcome["passed"], false);
    EXPECT_EQ(outcome["seconds"], 0.5);
    EXPECT_EQ(outcome["problems"][0]["line"], 2);
    EXPECT_TRUE(std::filesystem::exists(output / "picture.png"));
}

TEST_F(EditorJobs, AFindingOfTheExplorerCanBeKeptAsAScenario) {
    start("#####\n#@..#\n#####\n");
    const json finding = ask("explore", {{"ticks", 5000}, {"megabytes", 16}})["value"]["findings"][0];
    EXPECT_EQ(finding["type"], "unfinished");
    EXPECT_TRUE(std::filesystem::exists(output / "report.html"));
    const json kept =
        game->ask("keep_finding", {{"input", (output / "").string()}, {"recording", finding["recording"]}});
    EXPECT_THAT(text(kept["value"]), HasSubstr("never_finds = \"unfinished\""));
}

TEST_F(EditorJobs, ANewEnemyStandsInThePlayersSightAndTheLegendKeepsItsComments) {
    start("###########\n#.....@#..#\n###########\n");
    const json added = add_imp()["value"];
    EXPECT_EQ(added["name"], "imp");
    EXPECT_EQ(added["level"], "one.txt");
    EXPECT_EQ(text("one.txt"), "###########\n#.i...@#..#\n###########\n");
    EXPECT_THAT(text("game.toml"), HasSubstr("\"@\" = \"hero\"    # The player."));
    EXPECT_THAT(text("game.toml"), HasSubstr("{ creature = \"imp\" }"));
}

TEST_F(EditorJobs, ANewEnemysCellKeepsItsPictureAndTheLevelItsLineEndings) {
    start("\xEF\xBB\xBF\r\n@:::::\r\n");
    ASSERT_TRUE(add_imp().contains("value"));
    EXPECT_EQ(text("one.txt"), "\xEF\xBB\xBF\r\n@:::i:\r\n");
    EXPECT_THAT(text("game.toml"), HasSubstr("{ like = \":\", creature = \"imp\", facing = 180 }"));
}

TEST_F(EditorJobs, InTheSideViewANewEnemyHasSafeGround) {
    start("........\n@.......\n####^.##\n", "side");
    ASSERT_TRUE(add_imp().contains("value"));
    EXPECT_EQ(text("one.txt"), "........\n@..i....\n####^.##\n");
}

TEST_F(EditorJobs, AnEnemyWithNoRoomIsAddedButNotPlaced) {
    start("###\n#@#\n###\n");
    const std::string before = text("game.toml");
    const json added = add_imp()["value"];
    EXPECT_EQ(added["file"], "creatures/imp.toml");
    EXPECT_FALSE(added.contains("level"));
    EXPECT_EQ(text("game.toml"), before);
}

TEST_F(EditorJobs, TheHeroCanBeGivenArtTwice) {
    start("@..\n");
    json arguments{{"pack", "Imp"}, {"frame", {16, 16}}};
    std::string first;
    for (int time = 0; time < 2; ++time) {
        arguments["files"] = json::array();
        for (const auto& entry : std::filesystem::recursive_directory_iterator(game->folder / "")) {
            if (entry.is_regular_file())
                arguments["files"].push_back(entry.path().lexically_relative(game->folder / "").generic_string());
        }
        const json reply = ask("dress_hero", arguments);
        ASSERT_TRUE(reply.contains("value")) << reply;
        if (time == 0) first = text("creatures/hero.toml");
    }
    EXPECT_THAT(first, HasSubstr("art/hero/walk.png"));
    EXPECT_EQ(text("creatures/hero.toml"), first);
}

TEST_F(EditorJobs, AZipThatUnpacksToTooMuchIsRefused) {
    start("@..\n");
    ASSERT_TRUE(core::write_file(input / "a.zip", *tools::write_zip({{"big.png", std::string(3 << 19, 'x')}})));
    EXPECT_THAT(ask("unpack_dropped", {{"zip", "a.zip"}, {"megabytes", 1}}).dump(), HasSubstr("more than 1 MB"));
    EXPECT_FALSE(std::filesystem::exists(output / "big.png"));
    EXPECT_TRUE(ask("unpack_dropped", {{"zip", "a.zip"}, {"megabytes", 2}}).contains("value"));
    EXPECT_TRUE(std::filesystem::exists(output / "big.png"));
}

TEST_F(EditorJobs, OnlyWholeMapsAreLevelsAndEachIsListedOnce) {
    start("@..\n");
    const json files{"a.tsx", "a.tmx", "atlas.json", "Imp/idle.png"};
    EXPECT_EQ(ask("find_maps", {{"files", files}})["value"], json::array({"a.tmx"}));
    for (int time = 0; time < 2; ++time)
        EXPECT_EQ(ask("add_maps", {{"files", files}, {"maps", json::array({"a.tmx"})}})["value"][0]["file"], "a.tmx");
    EXPECT_THAT(text("game.toml"), HasSubstr(R"(levels = ["one.txt", "a.tmx"]    # In order.)"));
}

}  // namespace
}  // namespace bestiary::test
