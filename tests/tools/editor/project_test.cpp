#include <gmock/gmock.h>

#include "core/files.h"
#include "tools/editor/edited_folder.h"
#include "tools/export/zip_file.h"

namespace bestiary::test {
namespace {

using testing::HasSubstr;

TEST(EditorProject, BakingReportsAMistakeWithItsPathInTheProject) {
    EditedFolder game({{"game.toml", "name = 'Pond'"}, {"creatures/toad.toml", "health = 3\nhelth = 2"}});
    const nlohmann::json broken = game.ask("bake");
    EXPECT_FALSE(broken.contains("value"));
    EXPECT_EQ(broken["problems"][0]["file"], "creatures/toad.toml");
    EXPECT_EQ(broken["problems"][0]["line"], 2);

    ASSERT_TRUE(core::write_file(game.folder / "creatures/toad.toml", "health = 3"));
    EXPECT_EQ(game.ask("bake")["value"]["name"], "Pond");
}

TEST(EditorProject, ABadRequestIsAnError) {
    EditedFolder game;
    EXPECT_THAT(game.ask("dance")["problems"][0]["message"].get<std::string>(), HasSubstr("no request \"dance\""));
    EXPECT_THAT(game.ask("unzip")["problems"][0]["message"].get<std::string>(), HasSubstr("\"unzip\" failed"));
}

TEST(EditorProject, AZipFileIsUnpackedOnlyInsideItsFolder) {
    const std::string zip = *tools::write_zip({{"a/b.txt", "b"}, {"../out.txt", "out"}, {"__MACOSX/a/._b.txt", "x"}});
    EditedFolder game({{"in.zip", zip}});
    const std::filesystem::path folder = game.folder / "project";
    ASSERT_TRUE(
        game.ask("unzip", {{"zip", (game.folder / "in.zip").string()}, {"folder", folder.string()}}).contains("value"));
    EXPECT_EQ(*core::read_file(folder / "a/b.txt"), "b");
    EXPECT_FALSE(std::filesystem::exists(game.folder / "out.txt"));
    EXPECT_FALSE(std::filesystem::exists(folder / "__MACOSX"));
}

TEST(EditorProject, ItsZipHasTheNamedFilesInOneFolder) {
    EditedFolder game({{"game.toml", "name = 'Pond'"}, {"creatures/toad.toml", "health = 3"}, {"other.txt", "x"}});
    const std::string zip = (game.folder / "out.zip").string();
    const nlohmann::json paths = nlohmann::json::array({"game.toml", "creatures/toad.toml"});
    ASSERT_TRUE(game.ask("zip_project", {{"zip", zip}, {"name", "Pond"}, {"paths", paths}}).contains("value"));
    const tools::FileSet expected = {{"Pond/game.toml", "name = 'Pond'"}, {"Pond/creatures/toad.toml", "health = 3"}};
    EXPECT_EQ(*tools::read_zip(*core::read_file(zip), [](const std::string& /*path*/) { return true; }), expected);
}

}  // namespace
}  // namespace bestiary::test
