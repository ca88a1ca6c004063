// Tests rewind, hot reload, quick saves and the inspector, by pressing keys in a fake window.
#include "tools/inspector/workbench.h"

#include <bestiary/creature.h>
#include <bestiary/play.h>
#include <bestiary/save.h>
#include <bestiary/tools/scenario.h>
#include <gmock/gmock.h>

#include "core/files.h"
#include "sim/systems/saves.h"
#include "support/art.h"
#include "support/fakes.h"
#include "support/system.h"
#include "support/yard.h"

namespace bestiary::test {

using namespace tools;

namespace {

namespace fs = std::filesystem;
using Mode = TimeMachine::Mode;
using testing::HasSubstr;

class Bench : public testing::Test {
protected:
    void SetUp() override {
        fs::remove_all(folder);
        fs::create_directories(folder);
        use_data_folder(folder);
        window.size = {800, 480};
    }
    void TearDown() override {
        std::error_code still_open;  // On Windows, a recording cannot be deleted while the workbench has it open.
        fs::remove_all(folder, still_open);
    }

    void frames(int count) {
        for (; count > 0; --count) {
            window.clock += std::chrono::nanoseconds(1'000'000'000 / ticks_per_second + 1);
            ASSERT_TRUE(bench.frame());
        }
    }
    void hold(Button key, int count = 1) {
        window.events.push_back({{}, {WindowEvent::Type::button_down, key}});
        frames(count);
        window.events.push_back({{}, {WindowEvent::Type::button_up, key}});
    }
    void hold(const char* key, int count) { hold(*find_button(key), count); }
    void click(Point at) {
        window.events.push_back({{}, {.type = WindowEvent::Type::pointer, .pixel = at}});
        frames(1);
        for (const auto edge : {WindowEvent::Type::button_down, WindowEvent::Type::button_up})
            window.events.push_back({{}, {.type = edge, .button = Button::first_mouse, .pixel = at}});
        frames(4);
    }
    Vec2 hero() const { return world.view(world.creatures()[0])->position; }

    const fs::path folder =
        fs::path(testing::TempDir()) /
        (std::string("bestiary-bench-") + testing::UnitTest::GetInstance()->current_test_info()->name());
    World world{yard().content()};
    WorkbenchOptions options{.folder = folder};
    FakeWindow window;
    Workbench bench{world, options, window, window.display, {}};
    TimeMachine& machine = bench.machine();
};

TEST_F(Bench, RewindsStepsAndPlaysOnAsBefore) {
    hold("right", 50);
    frames(10);
    const std::uint64_t end = world.hash();
    hold(Button::backspace, 30);
    frames(5);
    EXPECT_EQ(world.tick(), 30);
    hold(Button::f7);
    EXPECT_EQ(world.tick(), 29);
    hold(Button::f8);
    EXPECT_EQ(world.tick(), 30);
    hold(Button::f3);
    frames(60);
    EXPECT_EQ(world.hash(), end);
    EXPECT_EQ(machine.mode(), Mode::stopped);
    hold(Button::f8);
    EXPECT_EQ(world.tick(), 61);
}

TEST_F(Bench, SlowMotionIsAFifth) {
    hold(Button::f4);
    frames(100);
    EXPECT_EQ(world.tick(), 20);
}

TEST_F(Bench, AKeyOfTheGameTakesControlAndTheRecordingFollows) {
    machine.record({.file = folder / "r.rec"}).or_exit();
    hold("right", 200);
    hold(Button::backspace, 55);
    hold("down", 30);
    EXPECT_EQ(machine.timeline().last(), 175);
    ASSERT_TRUE(bench.finish());

    Recording recording = Recording::open(folder / "r.rec").or_exit();
    World again = recording.start(world.content()).or_exit();
    while (const std::optional<Input> input = recording.next()) {
        again.step(*input);
        ASSERT_TRUE(recording.verify(again));
    }
    EXPECT_EQ(again.hash(), world.hash());
}

TEST_F(Bench, TheTimelineIsDragged) {
    frames(200);
    hold(Button::f3);
    click({430, 437});
    EXPECT_NEAR(static_cast<double>(world.tick()), 100, 10);
}

TEST_F(Bench, AnEditIsReplayedBesideTheOldPaths) {
    hold("right", 20);
    frames(20);
    const Vec2 before = hero();
    for (const int speed : {20, 40}) {
        const Vec2 last = hero();
        machine.reload(yard().creature("hero", "like = 'player'\nbody.speed = " + std::to_string(speed)).content());
        EXPECT_EQ(hero(), last);
        hold(Button::f6);
        frames(50);
        EXPECT_EQ(world.tick(), 40);
        EXPECT_LT(hero().x, before.x);
        EXPECT_NE(hero(), last);
        EXPECT_EQ(std::ranges::find(machine.ghosts().all, "hero", &Ghost::kind)->step_at(40)->at, last);
    }
}

TEST_F(Bench, AfterARewindTheGhostsAreOfTheOldVersionOnBothSidesOfTheEdit) {
    hold("right", 40);
    frames(5);
    const Vec2 before = hero();
    hold(Button::backspace, 25);
    machine.reload(yard().creature("hero", "like = 'player'\nbody.speed = 20").content());
    hold(Button::f6);
    frames(50);
    EXPECT_EQ(world.tick(), 45);
    EXPECT_LT(hero().x, before.x);
    EXPECT_EQ(std::ranges::find(machine.ghosts().all, "hero", &Ghost::kind)->step_at(45)->at, before);
}

TEST_F(Bench, QuickLoadGoesBackAndADamagedSaveIsLeftAlone) {
    hold("right", 20);
    hold(Button::f5, 0);
    hold(Button::f3);
    const std::uint64_t saved = world.hash();
    hold("down", 20);
    hold(Button::f9, 0);
    hold(Button::f3);
    EXPECT_EQ(world.hash(), saved);

    const fs::path file = save_path(world.content()).or_exit();
    write_file(file, "BESTSAVE and then nonsense").or_exit();
    hold(Button::f9);
    EXPECT_EQ(world.hash(), saved);
    EXPECT_EQ(read_file(file).or_exit(), "BESTSAVE and then nonsense");
}

TEST_F(Bench, QuickSaveKeepsTheSaveBeforeItForShiftF9) {
    hold("right", 20);
    hold(Button::f3);
    hold(Button::f5);
    const std::int64_t first = world.tick();
    hold("down", 20);
    hold(Button::f3);
    hold(Button::f5);
    hold(Button::f5);
    const std::int64_t second = world.tick();
    ASSERT_GT(second, first + 10);

    window.events.push_back({{}, {WindowEvent::Type::button_down, *find_button("right-shift")}});
    hold(Button::f9);
    EXPECT_EQ(world.tick(), first + 1);
    window.events.push_back({{}, {WindowEvent::Type::button_up, *find_button("right-shift")}});
    hold(Button::f9);
    EXPECT_EQ(world.tick(), second + 1);
}

TEST_F(Bench, QuickSaveRefusesWhileThePlayerDiesAndAfterwards) {
    frames(10);
    hold(Button::f5);
    const fs::path file = save_path(world.content()).or_exit();
    const std::string saved = read_file(file).or_exit();
    world.creature(world.creatures()[0]).set("health", 0);
    for (int press = 0; press < 60; ++press) hold(Button::f5, 2);
    EXPECT_EQ(world.screen(), "game_over");
    EXPECT_TRUE(read_file(file).or_exit() == saved);
    EXPECT_FALSE(fs::exists(quick_save_path(world.content(), QuickSlot::previous).or_exit()));
}

TEST(QuickSave, OnlyAMomentFromWhichPlayCanGoOnIsWorthSaving) {
    const auto reason = [](const Draft& game, bool title = false) {
        Stage stage(game, {.title = title});
        stage.run(5);
        return reason_not_to_save(simulation_of(stage.world)).value_or("");
    };
    EXPECT_EQ(reason_not_to_save(simulation_of(World(yard().content(), {.title = true}))), "the game has not begun");
    EXPECT_EQ(reason(yard("screens.title.enter = ['open(pause)']\n"), true), "the game has not begun");
    EXPECT_EQ(reason(yard("enter = ['next_level']\n")), "the game is won");
    EXPECT_EQ(reason(yard("enter = ['open(game_over)']\n")), "the game is over");
    EXPECT_EQ(reason(yard("screens.game_over = false\n").creature("hero", "like = 'player'\ndo = ['go(gone)']")),
              "no player is alive");

    EXPECT_EQ(reason(yard("enter = ['open(pause)']\n")), "");
    EXPECT_EQ(reason(yard("screens.title = false\n"), true), "");
    EXPECT_EQ(reason(yard("do = ['first(hero).health = 0 if clock < 0.03']\n", {"@.@"})), "");
    EXPECT_EQ(reason(yard("", {"..g"})), "");
}

TEST_F(Bench, PlayingOnFromARewindLowersNoStoredBestScore) {
    machine.reload(yard("do = ['best += 1']\n").content());
    bench.session().start_saving_kept();
    frames(100);
    hold(Button::backspace, 50);
    hold("down", 5);
    bench.session().save_kept();
    EXPECT_LT(world.game().get("best"), Number(60));
    EXPECT_EQ(load_kept(world.content())->at("best"), 100);
    frames(100);
    bench.session().save_kept();
    EXPECT_EQ(load_kept(world.content())->at("best"), world.game().get("best"));
}

TEST_F(Bench, AMomentBecomesAScenarioThatPassesUntilTheGameChanges) {
    hold("right", 350);
    hold("down", 20);
    hold(Button::f10);
    const auto problems_in = [&](const Draft& game) {
        GameSource source = game.source();
        source.folder = folder;
        return run_scenario({source}, "tests/moment-1.toml").problems;
    };
    EXPECT_THAT(problems_in(yard()), testing::IsEmpty());
    EXPECT_THAT(to_string(problems_in(yard().creature("hero", "like = 'player'\nbody.speed = 1")).at(0)),
                HasSubstr("fails in tick 300"));
}

TEST_F(Bench, AMomentBeginsAfterARulesLoad) {
    const Draft game = yard("on.press.jump = ['save']\non.press.confirm = ['load']\n");
    machine.reload(game.content());
    hold("space", 2);
    hold("right", 330);
    hold("enter", 2);
    hold("down", 20);
    hold(Button::f10);
    GameSource source = game.source();
    source.folder = folder;
    EXPECT_EQ(messages(run_scenario({source}, "tests/moment-1.toml").problems), "");
}

TEST_F(Bench, RewindingAndReplayingASaveLeavesItsFileAlone) {
    const Content content = yard("on.press.jump = ['save']\n").content();
    world = start_game(content, {.level = 0}).world;
    machine.note_change();
    machine.reload(content);
    bench.session().start_saving_kept();
    hold("space", 2);
    hold("right", 40);
    hold("space", 40);
    bench.session().slots()->flush();
    const fs::path file = save_path(content, "slot-0").or_exit();
    const std::string latest = read_file(file).or_exit();
    machine.seek_to(0);
    frames(2);
    hold(Button::f3, 20);
    EXPECT_EQ(machine.mode(), Mode::replaying);
    EXPECT_GT(world.tick(), 10);
    bench.finish().or_exit();
    EXPECT_EQ(read_file(file).or_exit(), latest);
}

TEST_F(Bench, AMomentExpectsEachPlayerAndNotWhomTheCameraFollows) {
    const Draft filmed = yard("camera.follow = 'dolly'\ndo = ['spawn(dolly); spawn(friend) if count(dolly) == 0']")
                             .creature("dolly", "visible = false\nteam = 'players'")
                             .creature("friend", "like = 'player'\nplayer = 2\nhealth = 1000");
    machine.reload(filmed.content());
    hold("right", 20);
    hold(Button::f10);
    const std::string scenario = read_file(folder / "tests/moment-1.toml").or_exit();
    EXPECT_THAT(scenario, HasSubstr("finally hero.state"));
    EXPECT_THAT(scenario, HasSubstr("finally friend.state"));
    EXPECT_THAT(scenario, testing::Not(HasSubstr("dolly")));
}

TEST_F(Bench, AMomentIsNotWrittenThroughALinkOutOfTheGame) {
    if (!has_posix_files) GTEST_SKIP();
    const Folder elsewhere(Files{{"notes", "mine"}});
    fs::create_directory_symlink(elsewhere / "", folder / "tests");
    hold("right", 20);
    hold(Button::f10);
    EXPECT_EQ(std::distance(fs::directory_iterator(elsewhere / ""), {}), 1);
    fs::remove(folder / "tests");
    frames(2);
    hold(Button::f10);
    EXPECT_TRUE(fs::exists(folder / "tests/moment-1.toml"));
}

TEST_F(Bench, AMomentInWhichThePlayerDiesExpectsThat) {
    const Draft frail = yard().creature("hero", "like = 'player'\ndo = ['go(gone) if clock > 1']");
    machine.reload(frail.content());
    frames(100);
    hold(Button::f10);
    const auto problems_in = [&](const Draft& game) {
        GameSource source = game.source();
        source.folder = folder;
        return to_string(run_scenario({source}, "tests/moment-1.toml").problems);
    };
    EXPECT_EQ(problems_in(frail), "");
    EXPECT_THAT(problems_in(yard()), HasSubstr("count(hero) == 0"));
}

TEST_F(Bench, AVersionWithNoPlayerIsAMistake) {
    std::vector<std::string> rows = yard_rows;
    rows[1][1] = '.';
    EXPECT_THAT(machine.check_players_survive(yard("", rows).content()).value().message, HasSubstr("no player"));
    rows[2][2] = '@';
    EXPECT_FALSE(machine.check_players_survive(yard("", rows).content()));
}

TEST_F(Bench, InspectingChangesNothing) {
    hold(Button::f2);
    for (int x = 30; x < 400; x += 20) click({x, 200});
    frames(100);
    World plain(world.content());
    while (plain.tick() < world.tick()) plain.step();
    EXPECT_EQ(world.hash(), plain.hash());
}

TEST(TickMonitor, TellsWhichRuleFiredAndItsValuesThoughItWasNotWatching) {
    Stage stage(yard().creature("imp",
                                "vars.n = 0\ndo = ['n += 1']\nstates.idle.go = ['hop if n >= 20 and chance(1) and "
                                "abs(hero.x) > 0']\nstates.hop.do = ['go(idle); n = -99 if time > 0.1']"));
    const CreatureId imp = stage.spawn("imp");
    Timeline timeline(stage.world);
    for (int tick = 0; tick < 100; ++tick) {
        stage.run();
        timeline.add({});
    }
    const std::uint64_t hash = stage.world.hash();
    TickMonitor dossier(stage.world);
    dossier.watch(imp);
    dossier.catch_up(timeline);
    EXPECT_EQ(stage.world.hash(), hash);

    const std::vector<TickMonitor::Change> changes = dossier.changes();
    ASSERT_EQ(changes.size(), 2U);
    EXPECT_EQ(changes[0].rule, "do: go(idle); n = -99 if time > 0.1");
    EXPECT_EQ(changes[1].tick, 21);
    EXPECT_EQ(changes[1].place, "creatures/imp.toml:3");
    EXPECT_EQ(changes[1].values, "n = 20, chance(1) = by chance, abs(hero.x) = 24, hero.x = 24");
    timeline.seek(25);
    EXPECT_EQ(dossier.changes().size(), 1U);
}

}  // namespace
}  // namespace bestiary::test
