// Tests that the library's functions that write files obey the rules of output.h, even without the command line's
// checks.
#include <bestiary/play.h>
#include <bestiary/png.h>
#include <bestiary/save.h>
#include <bestiary/tools/art.h>
#include <bestiary/tools/gif.h>
#include <bestiary/tools/output.h>
#include <gmock/gmock.h>

#include "core/files.h"
#include "core/paths.h"
#include "support/art.h"
#include "support/yard.h"

namespace bestiary::test {

using namespace core;

namespace {

TEST(Writers, ReplaceTheirOwnKindOfFileAndNoOther) {
    using Path = std::filesystem::path;
    const Content content = yard().content();
    const Image image({2, 2});
    const Folder art(Files{{"walk.png", png(picture({"r"}))}});
    const auto play_a_tick = [&](const HeadlessOptions& options) {
        World world(content);
        return play_headless(world, options);
    };
    const std::vector<std::function<Result<Done>(const Path&)>> writers{
        [&](const Path& file) { return write_png(file, image); },
        [&](const Path& file) { return write_gif(file, {{{image, Time::ticks(6)}}}); },
        [&](const Path& file) { return save_bundle(content, file); },
        [&](const Path& file) { return save_game(World(content), file); },
        [&](const Path& file) { return play_a_tick({.ticks = 1, .trace = file}); },
        [&](const Path& file) { return play_a_tick({.ticks = 1, .record = {.file = file}}); },
        [&](const Path& file) { return pack_sheets({.sheets = {art / "walk.png"}, .frame = {1, 1}, .fps = 9}, file); },
    };
    for (const auto& first : writers) {
        const Folder folder(Files{{"out", ""}});
        ASSERT_TRUE(first(folder / "out"));
        const std::string bytes = read_file(folder / "out").or_exit();
        for (const auto& second : writers) {
            EXPECT_EQ(static_cast<bool>(second(folder / "out")), &second == &first);
            EXPECT_TRUE(read_file(folder / "out").or_exit() == bytes);
        }
    }
}

TEST(Bundles, TakeFilesFromOutsideTheGameOnlyFromPlacesThatAreAllowed) {
    const Folder folder(Files{{"game/game.toml", "backdrop = '../art/a.png'"}, {"art/a.png", png(picture({"r"}))}});
    const auto bundle_allowing = [&](const std::filesystem::path& place) {
        return make_bundle(*bestiary::bake({.folder = folder / "game", .allow = {place}}));
    };
    EXPECT_TRUE(bundle_allowing(folder / "art"));
    EXPECT_THAT(messages(bundle_allowing(folder / "ar").problems()), testing::HasSubstr("--allow"));
    EXPECT_FALSE(bundle_allowing(""));
}

TEST(Paths, OnlyThoseThatLeaveTheGameLoseTheirFolders) {
    for (const char* path : {"/home/user/a.png", R"(C:\Users\ann\a.png)", "C:/Users/ann/a.png", R"(\\server\ann\a.png)",
                             "../../ann/a.png", "art/../../ann/a.png"})
        EXPECT_EQ(without_outside_folders(path), "a.png");
    for (const char* text : {"art/a.png", "art/../more/a.png", "../a.png", "/", "/help", "x = 1 / 2 / 3", ""})
        EXPECT_EQ(without_outside_folders(text), text);
}

}  // namespace
}  // namespace bestiary::test
