#include <bestiary/tools/starter.h>

#include "core/files.h"
#include "model/clip_names.h"
#include "model/game.h"
#include "support/stage.h"
#include "support/system.h"

namespace bestiary::test {

using namespace model;

namespace {

using testing::HasSubstr;

Draft with_level(const std::string& text, const std::string& keys = "") {
    return Draft().level({}, keys, "'@' = 'player'\n'é' = 'one-way'").file("level.txt", text);
}

// The level, drawn again.
std::string picture_of(const std::string& text) {
    const Content content = with_level(text).content();
    const Package& package = game_of(content).package;
    const Level& level = package.levels.at(0);
    std::string drawn;
    for (std::size_t i = 0; i < level.cells.size(); ++i) {
        drawn += ".#-"[static_cast<int>(package.tiles[level.cells[i]].collision)];
        if ((i + 1) % level.size_in_tiles.width == 0) drawn += "|";
    }
    for (const Placement& placed : level.placements) drawn += testing::PrintToString(placed.at);
    return drawn;
}

TEST(TextLevel, ReadsTheSameHoweverItWasSaved) {
    for (const char* text : {"#.é\n0@\n", "#.é\r\n0@\r\n", "\xEF\xBB\xBF#.é\n0@", "#.é\r0@\r", "\n\n#.é\n0@\n\n\n",
                             "#.é  \n0@\t\n  \n", "# é\n @ \n"}) {
        EXPECT_EQ(picture_of(text), "#.-|...|(24, 24)") << text;
    }
}

TEST(TextLevel, NamesWhatItCannotRead) {
    EXPECT_EQ(with_level("..\n.?\n??").errors(),
              "level.txt:2: \"?\" is not in the legend; add it to [legend] in game.toml (column 2)\n");
    EXPECT_THAT(with_level("..\n\n..").errors(), HasSubstr("level.txt:2: a blank line inside a level"));
    EXPECT_THAT(with_level("..\t..").errors(), HasSubstr("a tab is not a tile"));
    EXPECT_THAT(with_level(".\xE9.").errors(), HasSubstr("not UTF-8"));
    EXPECT_THAT(with_level("\xFF\xFE.").errors(), HasSubstr("UTF-16"));
    EXPECT_THAT(with_level("\n").errors(), HasSubstr("the level is empty"));
}

TEST(TextLevel, RefusesPastItsLimits) {
    EXPECT_EQ(with_level(std::string(16'384, '.')).errors(), "");
    EXPECT_THAT(with_level(std::string(16'385, '.')).errors(), HasSubstr("limit of 262144 pixels a side"));
    std::string ragged(16'000, '.');
    for (int row = 0; row < 1000; ++row) ragged += "\n.";
    EXPECT_THAT(with_level(ragged).errors(), HasSubstr("level.txt:1001: the level passes the limit of 16000000 tiles"));
}

TEST(Like, MergesTablesReplacesListsAndSplicesAtAnEllipsis) {
    Stage stage(Draft()
                    .creature("base", "vars = { a = 1, b = 2 }\nenter = ['a = a * 10 + 2']\nhealth = 7")
                    .creature("replaces", "like = 'base'\nvars.b = 5\nenter = ['a = 0']")
                    .creature("wraps", "like = 'BASE'\nenter = ['a = 3', '...', 'a = a * 10 + 1']"));
    const CreatureId replaces = stage.spawn("replaces"), wraps = stage.spawn("wraps");
    EXPECT_EQ(stage.number("a", replaces), 0);
    EXPECT_EQ(stage.number("b", replaces), 5);
    EXPECT_EQ(stage.number("a", wraps), 321);
    EXPECT_EQ(stage[wraps].health, 7);
}

TEST(Like, AGamesOwnPlayerCanBeLikeTheStockOneAndHeirsShareArt) {
    const Content content = Draft()
                                .creature("player", "like = 'player'\nsprite = 'sheet.png'\nstates.attack.hit = false")
                                .creature("twin", "like = 'player'")
                                .creature("cut", "like = 'player'\nsprite.frame = [8, 8]")
                                .content();
    const auto kind = [&](const char* name) -> const Kind& {
        return game_of(content).kind(content.kind(name).or_exit());
    };
    EXPECT_EQ(kind("twin").combat.attack, no_state);
    EXPECT_EQ(kind("twin").appearance.sprite, kind("player").appearance.sprite);
    EXPECT_EQ(kind("cut").appearance.sprite->clips.at(0).directions.at(0).frames.size(), 256);
}

TEST(Body, ByDefaultFitsTheFigure) {
    const auto body = [](const std::string& view) {
        const Content content = Draft()
                                    .game("view = '" + view + "'")
                                    .file("a.png", png(block({32, 32}, {6, 4, 10, 20})))
                                    .creature("a", "sprite = 'a.png'\nscale = 2")
                                    .content();
        return game_of(content).kinds.at(1).physics.box;
    };
    EXPECT_EQ(body("side"), (Box{-10, -40, 20, 40}));
    EXPECT_EQ(body("top"), (Box{-10, -5, 20, 10}));
}

TEST(ClipNames, BoughtArtIsFoundWithoutRenaming) {
    const auto found = [](const char* wanted, const std::vector<std::string>& names) {
        Sprite sprite;
        for (const std::string& name : names) sprite.clips.push_back({.name = name});
        const std::optional<std::size_t> index = find_clip(sprite, wanted);
        return index ? names[*index] : "nothing";
    };
    EXPECT_EQ(found("walk", {"Idle", "Run"}), "Run");
    EXPECT_EQ(found("walk", {"Run", "Walking"}), "Walking");
    EXPECT_EQ(found("walk", {"run_shoot", "Orc_RUN"}), "Orc_RUN");
    EXPECT_EQ(found("run", {"walk", "RUN"}), "RUN");
    EXPECT_EQ(found("attack", {"JumpAttack", "Attack1", "Attack2"}), "Attack1");
    EXPECT_EQ(found("hurt", {"Take Hit", "Death"}), "Take Hit");
    EXPECT_EQ(found("die", {"Take Hit", "Death"}), "Death");
    EXPECT_EQ(found("attack", {"idle", "walk"}), "nothing");
    EXPECT_EQ(found("climb", {"idle", "climbIdle", "climbMove"}), "climbMove");
    EXPECT_EQ(found("climb", {"idle", "climbIdle"}), "climbIdle");
    EXPECT_EQ(found("walk", {"idle", "climbIdle", "climbMove"}), "nothing");
}

TEST(Folder, OpensWithOtherLetterCasesAccentsAndSpaces) {
    const Folder folder({{"Game.TOML", "\xEF\xBB\xBFlevels = ['Levels\\Été 1.txt']\r\nlegend.g = 'grosse bête'\r\n"},
                         {"levels/Été 1.TXT", "g"},
                         {"Creatures/Grosse bête.toml", "like = 'chaser'"},
                         {"Creatures/.#Grosse bête.toml", "an editor's lock file"}});
    const Result<Content> content = open_game(folder / "");
    ASSERT_EQ(messages(content.problems()), "");
    const World world(*content);
    EXPECT_EQ(world.view(world.creatures().at(0))->kind, "Grosse bête");
}

TEST(Folder, NamesEachFileFromOutside) {
    const Folder folder({{"game/game.toml", "backdrop = '../a.png'"}, {"a.png", png(picture({"r"}))}});
    const Result<Content> content = open_game(folder / "game");
    EXPECT_TRUE(content);
    EXPECT_EQ(messages(content.problems()),
              "game.toml:1: warning: \"../a.png\" is taken from outside the game's folder\n");
    EXPECT_THAT(messages(open_game(folder / "").problems()), HasSubstr("it has no game.toml"));
}

TEST(Output, IsWholeOrAbsent) {
    const Folder folder(Files{{"out", "old"}});
    {
        OutputFile abandoned(folder / "out");
        abandoned.write("half");
    }
    EXPECT_EQ(read_file(folder / "out").or_exit(), "old");
    EXPECT_TRUE(write_file(folder / "out", "new"));
    EXPECT_EQ(read_file(folder / "out").or_exit(), "new");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder / ""), {}), 1);
    EXPECT_THAT(messages(write_file(folder / "no/such", "x").problems()), HasSubstr("cannot write it: No such file"));
}

TEST(Output, KeepsThePermissionsOfWhatItReplaces) {
    if (!has_posix_files) GTEST_SKIP();
    namespace fs = std::filesystem;
    const Folder folder(Files{{"a", "old"}});
    fs::permissions(folder / "a", fs::perms::owner_all);
    ASSERT_TRUE(write_file(folder / "a", "new"));
    EXPECT_EQ(fs::status(folder / "a").permissions(), fs::perms::owner_all);
}

TEST(WatchedGame, AFileCaughtHalfWrittenIsTakenAgainOnceItIsWhole) {
    const Files files{{"game.toml", "levels = ['one.txt']\n[legend]\n'#' = 'solid'\ng = 'goblin'\n"},
                      {"one.txt", "####\n#.g#\n####\n"},
                      {"creatures/goblin.toml", "like = 'chaser'\nsprite = 'a.aseprite'\nhealth = 30\n"},
                      {"a.aseprite", read_file(SOURCE_DIR "/templates/side/art/coin.aseprite").or_exit()}};
    const Folder folder(files), cache;
    WatchedGame game({.folder = folder / "", .cache = {cache / ""}});
    const std::string whole = make_bundle(game.bake().or_exit()).or_exit();
    int refused = 0;
    for (const auto& [name, bytes] : files) {
        for (const std::size_t quarters : {0, 1, 2, 3}) {
            write_file(folder / name, bytes.substr(0, bytes.size() * quarters / 4)).or_exit();
            refused += game.bake() ? 0 : 1;
            write_file(folder / name, bytes).or_exit();
            EXPECT_TRUE(game.has_changed()) << name;
            EXPECT_TRUE(make_bundle(game.bake().or_exit()).or_exit() == whole) << name;
        }
    }
    EXPECT_GE(refused, 8);
}

TEST(GameName, IsFilledInWhereverItStands) {
    EXPECT_EQ(Draft().game("name = 'Cave'\nhud = [{ text = '{game_name} and {game_name}' }]").errors(), "");
}

TEST(Reference, TheCommittedPageIsCurrent) {
    EXPECT_TRUE(read_file(SOURCE_DIR "/docs/reference.md").or_exit() == reference_manual())
        << "run: ./run reference > docs/reference.md";
}

}  // namespace
}  // namespace bestiary::test
