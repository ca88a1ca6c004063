// Tests how a window stores its save slots and continues from them, and that no default loses a player's progress.
#include <bestiary/save.h>

#include "core/files.h"
#include "host/session.h"
#include "support/fakes.h"
#include "support/purse.h"

namespace bestiary::test {

using namespace host;

namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using enum Action;
using testing::HasSubstr;

// One run of a game in a window. Leaving its scope without `close` is like being killed.
class GameRun {
public:
    GameRun(const Content& content, const fs::path& data, std::optional<int> level = {})
        : game(start_game(content, {.level = level, .seed = 1, .data = data})) {
        session.start_saving_kept(data);
    }

    GameRun& press(std::initializer_list<Action> actions) {
        for (const Action action : actions) {
            Input input;
            input.players[0].press(action);
            is_open = session.play(input, true) && session.play({}, true) && is_open;
            session.slots()->flush();
        }
        return *this;
    }
    void close() { session.finish().or_exit(); }
    Number gold() { return game.world.game().get("gold").value(); }
    bool shows_failure() {
        session.frame();
        return session.devices().has_failed_save;
    }

    StartedGame game;
    FakeWindow window;
    Session session{game.world, window, window.display, {}};
    bool is_open = true;
};

class StoredSaves : public testing::Test {
protected:
    GameRun open(std::optional<int> level = {}) const { return {content, data, level}; }
    // The gold that the title's first item gives.
    Number continued() const { return open().press({confirm}).gold(); }
    fs::path file(const char* name) const { return save_path(content, name, data).or_exit(); }

    Folder folder;
    fs::path data = folder / "data";
    Content content = purse().content();
};

TEST_F(StoredSaves, AClosedGameContinues) {
    open().press({confirm, right, up, right}).close();
    GameRun next = open();
    next.press({confirm});
    EXPECT_EQ(next.gold(), 2);
    EXPECT_EQ(next.game.world.level(), 1);
    EXPECT_EQ(next.game.world.screen(), "");
}

TEST_F(StoredSaves, AKilledGameContinuesFromTheStartOfItsLevel) {
    open().press({confirm, right, up, right});
    EXPECT_EQ(continued(), 1);
}

TEST_F(StoredSaves, ASaveIsWrittenDuringPlayWithoutWaiting) {
    GameRun run = open();
    run.press({confirm, right});
    Input input;
    input.players[0].press(up);
    run.session.play(input, true);
    const auto deadline = std::chrono::steady_clock::now() + 60s;
    while (continued() != 1 && std::chrono::steady_clock::now() < deadline) run.session.autosave();
    EXPECT_EQ(continued(), 1);
}

TEST_F(StoredSaves, QuittingFromThePauseMenuContinuesWithoutIt) {
    GameRun run = open();
    run.press({confirm, right, Action::pause, up, confirm, down, confirm});
    EXPECT_FALSE(run.is_open);
    GameRun next = open();
    EXPECT_EQ(next.press({confirm}).gold(), 1);
    EXPECT_EQ(next.game.world.screen(), "");
}

TEST_F(StoredSaves, ClosingOnTheTitleOrDeadOrAfterAWinKeepsTheSave) {
    open().press({confirm, right, up, up}).close();
    open().close();
    open().press({confirm, right, left}).close();
    open().press({confirm, right, up}).close();
    EXPECT_EQ(continued(), 1);
}

TEST_F(StoredSaves, ANewGameAsksFirstAndKeepsTheOldFile) {
    open().press({confirm, right}).close();
    const std::string old = read_file(file("slot-0")).or_exit();
    open().press({down, confirm, confirm}).close();
    EXPECT_EQ(continued(), 1);
    open().press({down, confirm, down, confirm, right, right, right}).close();
    EXPECT_EQ(continued(), 3);
    EXPECT_EQ(read_file(file("slot-0-previous")).or_exit(), old);
}

TEST_F(StoredSaves, StartingInAChosenLevelLeavesTheSaveAlone) {
    open().press({confirm, right}).close();
    open(1).press({right, right, up}).close();
    EXPECT_EQ(continued(), 1);
}

TEST_F(StoredSaves, LoadingAnOldFileDoesNotReplaceThePlayersProgress) {
    const std::string old = make_save(World(content));
    open().press({confirm, right, right}).close();
    GameRun run = open();
    load_save(run.game.world, old).or_exit();
    run.press({up}).close();
    EXPECT_EQ(continued(), 2);
}

TEST_F(StoredSaves, AGameThatCannotLoadDoesNotSave) {
    content = Draft().game("screens.title.menu = [{ text = 'Go', do = ['close'] }]").content();
    open().press({confirm, right}).close();
    EXPECT_FALSE(fs::exists(file("slot-0")));
}

TEST_F(StoredSaves, AForgottenWindowDoesNotReplaceALongerPlay) {
    GameRun forgotten = open();
    forgotten.press({confirm, right});
    open().press({confirm, right, right, right}).close();
    forgotten.close();
    EXPECT_EQ(continued(), 3);
    forgotten.press({jump});
    EXPECT_EQ(continued(), 1);
}

TEST_F(StoredSaves, LookingAtThePastStoresNothing) {
    GameRun run = open();
    run.press({confirm, right, jump});
    run.session.freeze_kept();
    run.press({right, jump, up, down}).close();
    EXPECT_EQ(continued(), 1);
}

TEST_F(StoredSaves, TheSaveBeforeADamagedOneIsUsedAndKept) {
    open().press({confirm, right, jump, right, jump});
    for (const std::uintmax_t size : {100, 0}) {
        fs::resize_file(file("slot-0"), size);
        EXPECT_THAT(messages(read_slots(content, data).problems()), HasSubstr("slot-0.save"));
        EXPECT_EQ(continued(), 1);
    }
    const std::string previous = read_file(file("slot-0-previous")).or_exit();
    open().press({confirm, right, right}).close();
    EXPECT_EQ(continued(), 3);
    EXPECT_EQ(read_file(file("slot-0-previous")).or_exit(), previous);
    EXPECT_TRUE(fs::exists(file("slot-0-unreadable")));
}

TEST_F(StoredSaves, ASaveOfANewerFormatIsLeftAlone) {
    const std::string newer = make_save(World(content)).replace(8, 1, "\x7f");
    write_file(file("slot-0"), newer).or_exit();
    GameRun run = open();
    EXPECT_TRUE(run.press({confirm, jump, down}).shows_failure());
    EXPECT_EQ(read_file(file("slot-0")).or_exit(), newer);
}

TEST_F(StoredSaves, AFailureIsShownAndHoldsBackTheFirstQuit) {
    GameRun run = open();
    run.window.size = {320, 180};
    EXPECT_FALSE(run.press({confirm, right}).shows_failure());
    const Image before = run.window.shown;
    fs::create_directory(file("slot-0-previous"));
    const WindowEvent quit{.type = WindowEvent::Type::quit};
    EXPECT_TRUE(run.session.handle(quit, {}));
    EXPECT_TRUE(run.shows_failure());
    EXPECT_FALSE(run.window.shown.pixels == before.pixels);
    EXPECT_FALSE(run.session.handle(quit, {}));
}

TEST_F(StoredSaves, ASaveOpensInTheNextVersionOfItsGame) {
    open().press({confirm, right, up, right}).close();
    content =
        purse("vars.added = 7").creature("ant", "health = 2").file("room.txt", "....\n....\n.@..\n....\n").content();
    GameRun next = open();
    EXPECT_EQ(next.press({confirm}).gold(), 2);
    EXPECT_EQ(next.game.world.level(), 1);
    EXPECT_EQ(next.game.world.game().get("added"), 7);
}

TEST_F(StoredSaves, ARecordingThatLoadsVerifiesWithoutTheSave) {
    open().press({confirm, right, up, right}).close();
    GameRun run = open();
    run.session.record({.file = folder / "play.rec", .world = run.game.def}).or_exit();
    run.press({confirm, right, jump, right, attack}).close();
    fs::remove_all(data);
    Recording recording = Recording::open(folder / "play.rec").or_exit();
    World world = recording.start(content).or_exit();
    EXPECT_EQ(messages(replay(world, recording, {.verify = true, .headless = true}).problems()), "");
    EXPECT_EQ(world.game().get("gold"), 3);
    EXPECT_EQ(world.hash(), run.game.world.hash());
}

}  // namespace
}  // namespace bestiary::test
