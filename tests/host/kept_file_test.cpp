// Tests how kept values, such as high scores, are loaded, merged between windows and stored.
#include "host/kept_file.h"

#include <set>
#include <thread>

#include <bestiary/play.h>

#include "core/files.h"
#include "platform/user_data.h"
#include "support/regex.h"
#include "support/stage.h"
#include "support/system.h"

namespace bestiary::test {

using namespace host;

namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

constexpr const char* cave_toml =
    "name = 'Cave'\nvars = { best = 0, fastest = 0, coins = 0, lives = 3, unlocked = false }\n"
    "keep = ['best', 'fastest', 'coins', 'lives', 'unlocked']\n";

// One window of a game, which began with what was stored when it was opened.
class OpenGame {
public:
    explicit OpenGame(const Content& content) : world_(content, {.kept = *load_kept(content)}), saver_(world_) {}

    void set(const std::string& name, Number value) {
        world_.game().set(name, value);
        saver_.save(world_.kept(), game_of(world_.content()));
    }

private:
    World world_;
    KeptSaver saver_;
};

class KeptFile : public testing::Test {
protected:
    KeptFile() {
        use_data_folder(folder / "data");
        file = kept_path("Cave").or_exit();
    }

    void put(const std::string& text) const { write_file(file, text).or_exit(); }
    Number stored(const std::string& name) const { return load_kept(cave)->at(name); }

    // Two windows begin with `start`, and then each sets the value in turn.
    Number after_both(const std::string& name, int start, int first, int second) const {
        put(R"({"format": 1, "values": {")" + name + "\": " + std::to_string(start) + "}}");
        OpenGame a(cave), b(cave);
        a.set(name, first);
        b.set(name, second);
        return stored(name);
    }

    Folder folder;
    Content cave = Draft().game(cave_toml).content();
    std::filesystem::path file;
};

TEST_F(KeptFile, ValuesComeBackExactly) {
    EXPECT_EQ(messages(load_kept(cave).problems()), "");
    const Kept kept{{"best", Number::from_raw(8'999'999'999'999 * Number::one)},
                    {"sound_volume", Number(0.3)},
                    {"coins", Number(-1234567.000001)}};
    KeptSaver(World(cave)).save(kept, game_of(cave));
    EXPECT_EQ(*load_kept(cave), kept);
    EXPECT_EQ(*load_kept(Draft().game("name = 'cave'").content()), Kept());
    EXPECT_EQ(*load_kept(Draft().game("name = 'Grotto'\nid = 'Cave'").content()), kept);
}

TEST_F(KeptFile, NamesThatTheGameNoLongerKeepsStay) {
    put(R"({"format": 1, "values": {"é": true, "best": 1}})");
    OpenGame(cave).set("best", 2);
    EXPECT_EQ(*load_kept(cave), (Kept{{"best", 2}, {"é", 1}}));
}

TEST_F(KeptFile, AnUntouchedFirstValueIsNotStored) {
    OpenGame(cave).set("best", 2);
    EXPECT_EQ(*load_kept(cave), (Kept{{"best", 2}}));
}

TEST_F(KeptFile, AValueThatThisWindowDidNotChangeNeverReplacesANewerOne) {
    put(R"({"format": 1, "values": {"best": 100}})");
    World slow_to_open(cave, {.kept = *load_kept(cave)});
    OpenGame other(cave);
    other.set("best", 500);
    other.set("unlocked", 1);
    KeptSaver saver(slow_to_open);
    slow_to_open.game().set("coins", 8);
    saver.save(slow_to_open.kept(), game_of(cave));
    EXPECT_EQ(*load_kept(cave), (Kept{{"best", 500}, {"coins", 8}, {"unlocked", 1}}));
}

TEST_F(KeptFile, WhatTheGameChangesAsItBeginsIsStored) {
    cave = Draft().game(std::string(cave_toml) + "enter = ['coins += 1']").content();
    for (int run = 1; run <= 3; ++run) {
        OpenGame(cave).set("best", 0);
        EXPECT_EQ(stored("coins"), run);
    }
}

TEST_F(KeptFile, AVariableThatAHotReloadAddsLeavesItsStoredValueAlone) {
    put(R"({"format": 1, "values": {"best": 500, "lives": 1}})");
    const Content without = Draft().game("name = 'Cave'").content();
    KeptSaver added_later(World(without, {.kept = *load_kept(cave)}));
    added_later.save(World(cave).kept(), game_of(cave));
    KeptSaver removed_and_added(World(cave, {.kept = *load_kept(cave)}));
    removed_and_added.save(World(without).kept(), game_of(without));
    removed_and_added.save(World(cave).kept(), game_of(cave));
    EXPECT_EQ(*load_kept(cave), (Kept{{"best", 500}, {"lives", 1}}));
}

TEST_F(KeptFile, TheBetterOfTwoWindowsRecordsSurvives) {
    EXPECT_EQ(after_both("best", 100, 500, 200), 500);
    EXPECT_EQ(after_both("best", 100, 200, 500), 500);
    EXPECT_EQ(after_both("fastest", 60, 40, 50), 40);
    EXPECT_EQ(after_both("fastest", 60, 50, 40), 40);

    put(R"({"format": 1, "values": {"best": 100}})");
    OpenGame a(cave), b(cave);
    a.set("best", 500);
    for (int score = 110; score < 600; score += 50) {
        b.set("best", score);
        EXPECT_EQ(stored("best"), std::max(score, 500));
    }
}

TEST_F(KeptFile, ABestTimeThatStartsAtZeroIsKnownByItsRule) {
    for (const std::string rule :
         {"fastest = clock if fastest == 0 or clock < fastest", "fastest = floor(clock) if fastest >= floor(clock)",
          "game.fastest = min(clock, game.fastest)"}) {
        cave = Draft().game(cave_toml + ("screens.win.enter = ['" + rule + "']")).content();
        EXPECT_EQ(after_both("fastest", 0, 40, 50), 40) << rule;
        EXPECT_EQ(after_both("fastest", 0, 50, 40), 40) << rule;
        EXPECT_EQ(after_both("fastest", 60, 40, 0), 0) << rule;
        EXPECT_EQ(after_both("fastest", 60, 0, 50), 50) << rule;
    }
    for (const std::string rule : {"best = coins if coins > best", "best = coins if best <= coins",
                                   "best = min(best, 9999)", "best = coins if lives < best"}) {
        cave = Draft().game(cave_toml + ("screens.win.enter = ['" + rule + "']")).content();
        EXPECT_EQ(after_both("best", 0, 500, 200), 500) << rule;
    }
}

TEST_F(KeptFile, SettingsResetsAndSpendingAreStored) {
    EXPECT_EQ(after_both("sound_volume", 80, 100, 70), 70);
    EXPECT_EQ(after_both("sound_volume", 80, 20, 70), 70);
    EXPECT_EQ(after_both("best", 100, 500, 0), 0);
    EXPECT_EQ(after_both("coins", 100, 100, 30), 30);
    EXPECT_EQ(after_both("coins", 100, 150, 30), 30);
    EXPECT_EQ(after_both("unlocked", 1, 1, 0), 0);
}

TEST_F(KeptFile, AWindowWaitsWhileAnotherIsWritingAndThenSeesWhatItWrote) {
    OpenGame waiting(cave);
    std::thread other;
    with_user_data_lock(file, [&] {
        other = std::thread([&] { waiting.set("coins", 7); });
        std::this_thread::sleep_for(100ms);
        return write_file(file, R"({"format": 1, "values": {"best": 500}})");
    }).or_exit();
    other.join();
    EXPECT_EQ(*load_kept(cave), (Kept{{"best", 500}, {"coins", 7}}));
}

TEST_F(KeptFile, ValuesForRowsSurviveEditsOfTheTable) {
    const auto with = [](const std::string& rows) {
        return Draft()
            .game("name = 'Cave'\nvars.bag.each = 'items'\nkeep = ['bag']\n[tables.items]\n" + rows)
            .content();
    };
    OpenGame(with("potion = {}\nsword = {}")).set("bag[sword]", 3);
    OpenGame(with("axe = {}\npotion = {}")).set("bag[potion]", 2);
    const Content last = with("sword = {}\naxe = {}\npotion = {}");
    const Stage stage(last, {.kept = *load_kept(last)});
    EXPECT_EQ(stage.number("bag[sword]"), 3);
    EXPECT_EQ(stage.number("bag[axe]"), 0);
    EXPECT_EQ(stage.number("bag[potion]"), 2);
}

TEST_F(KeptFile, ABestTimeIsRecognisedForEachRowInANamedRuleAndInAConditionalValue) {
    for (const std::string rule : {"times[course] = min(times[course], clock)", "shake(1); record if course",
                                   "times[hill] = clock if clock < times[hill] else times[hill]",
                                   "times[course] = times[course] if times[course] < clock else clock"}) {
        cave = Draft()
                   .game(R"toml(
name = "Cave"
tables.courses = { dale = {}, hill = {} }
vars = { course.row = "courses", times.each = "courses" }
keep = ["times"]
define.record = "times[course] = clock if clock < times[course]"
screens.win.enter = [")toml" +
                         rule + "\"]")
                   .content();
        EXPECT_EQ(after_both("times[hill]", 0, 40, 50), 40) << rule;
    }
}

TEST_F(KeptFile, IsWrittenOnlyAfterAChangeAndAtMostOnceASecond) {
    KeptSaver saver{World(cave)};
    saver.save({{"best", 2}}, game_of(cave));
    std::filesystem::remove(file);
    saver.save({{"best", 2}}, game_of(cave));
    EXPECT_FALSE(std::filesystem::exists(file));
    int due = 0;
    for (auto now = 5000ms; now < 8500ms; now += 10ms) due += saver.is_due(now) ? 1 : 0;
    EXPECT_EQ(due, 3);
}

TEST_F(KeptFile, OneThatIsDamagedOrNewerIsAWarningAndIsLeftAlone) {
    for (const auto& [text, message] : std::vector<std::pair<std::string, const char*>>{
             {"", "damaged"},
             {R"({"format": 1, "values": {"best": 1)", "damaged"},
             {R"({"format": 1, "values": {"best": "many"}})", "damaged"},
             {R"({"format": 1, "values": [1]})", "damaged"},
             {std::string(400'000, '[') + std::string(400'000, ']'), "damaged"},
             {std::string(2 << 20, ' '), "limit of 1 MiB"},
             {R"({"format": 2})", "newer"}}) {
        put(text);
        const Result<Kept> loaded = load_kept(cave);
        EXPECT_EQ(*loaded, Kept());
        EXPECT_THAT(messages(loaded.problems()), testing::AllOf(HasSubstr("kept.json: warning"), HasSubstr(message)));
        OpenGame(cave).set("best", 2);
        EXPECT_TRUE(*read_file(file) == text);
    }
}

TEST_F(KeptFile, AFailedSaveIsOneWarningAndIsTriedAgain) {
    KeptSaver saver{World(cave)};
    std::filesystem::remove(file.parent_path());
    testing::internal::CaptureStderr();
    for (int i = 0; i < 3; ++i) saver.save({{"best", 2}}, game_of(cave));
    EXPECT_THAT(testing::internal::GetCapturedStderr(), matches_regex("[^\n]*are not saved[^\n]*\n"));
    std::filesystem::create_directory(file.parent_path());
    saver.save({{"best", 2}}, game_of(cave));
    EXPECT_EQ(*load_kept(cave), (Kept{{"best", 2}}));
}

TEST_F(KeptFile, AGamesNameCannotChooseThePath) {
    std::set<std::filesystem::path> paths;
    for (const std::string& name :
         std::vector<std::string>{"", "..", "../up", "/up", "a\\b", "洞窟", std::string(5000, 'x')}) {
        const std::filesystem::path path = kept_path(name).or_exit();
        EXPECT_TRUE(std::filesystem::equivalent(path.parent_path() / "..", folder / "data/bestiary")) << path;
        EXPECT_TRUE(paths.insert(path).second);
    }
}

}  // namespace
}  // namespace bestiary::test
