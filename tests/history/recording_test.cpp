// Tests recording play to a file, replaying and verifying it, and refusing damaged files.
#include <bestiary/recording.h>

#include <cstring>
#include <fstream>
#include <random>
#include <set>

#include <bestiary/play.h>

#include "core/files.h"
#include "history/recording/content_hash.h"
#include "history/recording/format.h"
#include "model/game.h"
#include "support/stage.h"

namespace bestiary::test {

using namespace history;

namespace {

using testing::HasSubstr;

Draft arena(const std::string& hero = "", const std::string& keys = "") {
    return Draft()
        .level({"..........", ".@......g.", ".........."}, keys, "'@' = 'hero'\ng = 'goblin'")
        .creature("hero", "like = 'player'\nhealth = 1000\n" + hero)
        .creature("goblin", "like = 'chaser'");
}

// This input changes every field of every player now and then.
std::vector<Input> fidgeting(int ticks) {
    std::mt19937 random(1);
    const auto around = [&](int most) { return static_cast<int>(random() % (2 * most + 1)) - most; };
    std::vector<Input> inputs;
    for (Input input; std::ssize(inputs) < ticks; input.next_tick()) {
        for (PlayerInput& player : input.players) {
            if (random() % 9 == 0) player.press(static_cast<Action>(random() % 6));
            if (random() % 5 == 0) player.release(static_cast<Action>(random() % 6));
            if (random() % 9 == 0) player.axes[random() % 3] = static_cast<std::int16_t>(around(1024));
            if (random() % 30 == 0) player.tap({around(300), around(300)});
        }
        inputs.push_back(input);
    }
    return inputs;
}

class Recorded : public testing::Test {
protected:
    std::uint64_t record(const Content& content, const std::vector<Input>& inputs, const WorldDef& def = {}) const {
        World world(content, def);
        Recorder recorder = Recorder::create({.file = file, .world = def}, world).or_exit();
        for (const Input& input : inputs) {
            world.step(input);
            recorder.add(input, world);
        }
        EXPECT_TRUE(recorder.finish());
        return world.hash();
    }

    // Replays with verification, and returns every message.
    std::string verdict(const Content& content) const {
        Result<Recording> recording = Recording::open(file);
        if (!recording) return messages(recording.problems());
        Result<World> world = recording->start(content);
        const std::string said = messages(recording.problems()) + messages(world.problems());
        return world ? said + messages(replay(*world, *recording, {.verify = true, .headless = true}).problems())
                     : said;
    }

    std::string bytes() const { return read_file(file).or_exit(); }
    void rewrite(const std::string& bytes) const { std::ofstream(file, std::ios::binary) << bytes; }

    Folder folder;
    std::filesystem::path file = folder / "play.rec";
};

TEST_F(Recorded, GivesBackItsBeginningAndEveryInput) {
    const Content content = arena().content();
    const std::vector<Input> inputs = fidgeting(200);
    const WorldDef def{.seed = UINT64_MAX - 5, .kept = {{"best", Number(-12.5)}, {"é", 3}}};
    const std::uint64_t hash = record(content, inputs, def);

    Recording recording = Recording::open(file).or_exit();
    EXPECT_EQ(recording.ticks(), 200);
    EXPECT_EQ(recording.world().seed, def.seed);
    EXPECT_EQ(recording.world().kept, def.kept);
    for (int pass = 0; pass < 2; ++pass) {
        World world = recording.start(content).or_exit();
        for (const Input& expected : inputs) {
            const Input input = recording.next().value();
            ASSERT_EQ(std::memcmp(&input, &expected, sizeof input), 0) << world.tick();
            world.step(input);
            ASSERT_TRUE(recording.verify(world));
        }
        EXPECT_FALSE(recording.next());
        EXPECT_EQ(world.hash(), hash);
    }
    record(content, {}, {.title = true});
    EXPECT_TRUE(Recording::open(file)->world().title);
}

TEST_F(Recorded, AnIdleMinuteIsSmall) {
    record(arena().content(), std::vector<Input>(3600));
    EXPECT_LT(bytes().size(), 8500);
}

TEST_F(Recorded, EachSecondIsOnDiskAsSoonAsItIsOver) {
    World world(arena().content());
    Recorder recorder = Recorder::create({.file = file}, world).or_exit();
    while (world.tick() < 130) {
        world.step();
        recorder.add({}, world);
        const Result<Recording> so_far = Recording::open(file);
        ASSERT_EQ(messages(so_far.problems()), "");
        ASSERT_EQ(so_far->ticks(), world.tick() / 60 * 60);
    }
}

TEST_F(Recorded, CutAnywhereItPlaysItsWholeSecondsOrSaysWhyNot) {
    record(arena().content(), fidgeting(130));
    const std::string whole = bytes();
    std::set<std::int64_t> lengths;
    int quiet = 0;
    for (std::size_t size = 1; size <= whole.size(); ++size) {
        rewrite(whole.substr(0, size));
        const Result<Recording> cut = Recording::open(file);
        if (cut) lengths.insert(cut->ticks());
        quiet += cut.problems().empty() ? 1 : 0;
        if (cut.problems().empty()) continue;
        ASSERT_THAT(messages(cut.problems()),
                    HasSubstr(lengths.empty() ? "cut short inside its header" : "warning: its last second"));
    }
    EXPECT_THAT(lengths, testing::ElementsAre(0, 60, 120, 130));
    EXPECT_EQ(quiet, 4);
    rewrite(whole.substr(0, whole.size() - 9) + std::string(4096, '\0'));
    EXPECT_THAT(verdict(arena().content()), testing::EndsWith("it plays up to tick 120\n"));
}

TEST_F(Recorded, DamageBeforeTheLastSecondIsAnError) {
    record(arena().content(), fidgeting(60));
    const std::size_t one_second = bytes().size();
    record(arena().content(), fidgeting(120));
    const std::size_t two_seconds = bytes().size();
    record(arena().content(), fidgeting(130));
    const std::string whole = bytes();
    for (std::size_t at = 0; at < whole.size(); ++at) {
        std::string damaged = whole;
        damaged[at] = static_cast<char>(damaged[at] ^ 1 << at % 8);
        rewrite(damaged);
        const Result<Recording> opened = Recording::open(file);
        ASSERT_FALSE(opened.problems().empty()) << at;
        ASSERT_TRUE(!opened || at >= two_seconds) << at;
    }
    rewrite(whole.substr(0, one_second) + whole.substr(two_seconds));
    EXPECT_THAT(verdict(arena().content()), HasSubstr("damaged after tick 60"));
}

TEST_F(Recorded, WhatCannotBePlayedIsNamed) {
    const Content content = arena().content();
    recording::BlockChain chain;
    const std::string header = recording::write_header({}, chain);
    recording::Block wild{.ticks = 1};
    wild.inputs[0].players[3].pointer.x = INT32_MIN;
    const std::string wild_block = recording::write_block(wild, chain);
    const auto starting_on = [&](int level, std::size_t actions = 0) {
        recording::Header start;
        start.actions.resize(actions);
        start.world.level = level;
        return recording::write_header(start, chain);
    };
    for (const auto& [text, message] : std::vector<std::pair<std::string, const char*>>{
             {"", "not a recording"},
             {"1 +right\n30 -right\n", "not a recording"},
             {make_bundle(content).or_exit(), "not a recording"},
             {std::string(header).replace(8, 1, "\4"), "has format 4, and this program reads up to 3"},
             {std::string(header).replace(12, 4, "\xff\xff\xff\xff"), "limit of 64 MiB"},
             {header + wild_block, "damaged after tick 0"},
             {starting_on(-1), "header is damaged"},
             {starting_on(0, 33), "header is damaged"},
             {starting_on(7), "level 7, which the game does not have"}}) {
        rewrite(text);
        EXPECT_THAT(verdict(content), HasSubstr(message));
    }
    std::filesystem::resize_file(file, recording::max_file_bytes + 1);
    EXPECT_THAT(verdict(content), HasSubstr("limit of 256 MiB"));
}

TEST_F(Recorded, OneOfAnotherSimulationVersionOpensWithAWarning) {
    recording::BlockChain chain;
    rewrite(recording::write_header({.simulation = simulation_version + 1}, chain));
    const Result<World> world = Recording::open(file).or_exit().start(arena().content());
    EXPECT_TRUE(world);
    EXPECT_THAT(messages(world.problems()), HasSubstr("warning: this is of simulation version"));
}

TEST_F(Recorded, TheFirstTickThatDiffersIsNamedEvenIfTheNextAgrees) {
    const auto blinking_at = [](int tick) {
        return arena("", "vars = { n = 0, lit = false }\ndo = ['n += 1', 'lit = n == " + std::to_string(tick) + "']")
            .content();
    };
    record(blinking_at(0), std::vector<Input>(130));
    EXPECT_EQ(verdict(blinking_at(0)), "");
    for (const int tick : {1, 60, 61, 97, 130}) {
        EXPECT_THAT(verdict(blinking_at(tick)),
                    testing::AllOf(HasSubstr("warning: the game has changed"),
                                   HasSubstr(": tick " + std::to_string(tick) + " differs")));
    }
}

TEST_F(Recorded, StillVerifiesWhenKindsVariablesAndActionsAreNumberedOtherwise) {
    const std::string rules = "\non.press.dash = ['a += 1']";
    const Content before = arena("vars = { a = 0, b = 2 }" + rules, "controls.dash = ['q']").content();
    const Content after = arena("vars = { b = 2, a = 0 }" + rules, "controls = { duck = ['e'], dash = ['q'] }")
                              .creature("ant", "")
                              .content();
    std::vector<Input> inputs(5);
    inputs[2].players[0].press(*before.action("dash"));
    record(before, inputs);
    EXPECT_THAT(verdict(after), testing::EndsWith("so the play may differ\n"));
}

TEST_F(Recorded, StopsWhereItCouldNotBePlayedBack) {
    for (const bool rewinds : {false, true}) {
        World world(arena().content());
        const Snapshot start = world.snapshot();
        Recorder recorder = Recorder::create({.file = file}, world).or_exit();
        Input input;
        for (int tick = 1; tick < 9; ++tick) {
            if (tick == 5 && rewinds) world.restore(start);
            if (tick == 5 && !rewinds) input.players[0].axes[0] = 2000;
            world.step(input);
            recorder.add(input, world);
        }
        EXPECT_THAT(messages(recorder.finish().problems()), HasSubstr("stops after tick 4"));
        EXPECT_FALSE(Recorder::create({.file = file}, world));
        EXPECT_EQ(Recording::open(file)->ticks(), 4);
    }
}

// The file follows the manual's tables: three ticks, with a jump in the second. If this fails, recordings that people
// have made no longer play.
TEST(RecordingFormat, TheFirstStaysAsItIs) {
    const Content content =
        Draft()
            .level({".@"}, "vars = { ticks = 0 }\ndo = ['ticks += 1']", "'@' = 'a'")
            .creature("a", "vars = { n = 0, at = 'point' }\non.press.jump = ['n += 1.5']\nstates.only = {}")
            .content();
    Recording recording = Recording::open(SOURCE_DIR "/tests/history/format1.rec").or_exit();
    Result<World> world = recording.start(content);  // It warns: the file has no content hash.
    EXPECT_EQ(messages(replay(*world, recording, {.verify = true, .headless = true}).problems()), "");
    EXPECT_EQ(world->tick(), 3);
}

TEST(ContentHash, FollowsWhatAGameSaysButNotWhereOrHowItLooks) {
    const auto hash = [](const Content& content) { return recording::content_hash(game_of(content).package); };
    const auto with = [&](const std::string& toml) { return hash(arena().creature("a", toml).content()); };
    EXPECT_EQ(with("health = 3\nteam = 'x'\ndo = ['''\nhealth += 1\n''']"),
              with("# Note\r\n\r\n  team = \"x\"\r\ndo = ['''\r\nhealth += 1\r\n''']\r\nhealth = 3.0 # Why\r\n"));
    EXPECT_NE(with("health = 3"), with("health = 4"));
    EXPECT_NE(with("states = { x = {}, y = {} }"), with("states = { y = {}, x = {} }"));
    EXPECT_NE(hash(Draft().level({"#."}).content()), hash(Draft().level({".#"}).content()));

    const Content content = arena("sprite = 'sheet.png'").content();
    EXPECT_EQ(hash(content), hash(load_bundle(make_bundle(content).or_exit()).or_exit()));
    Package package = game_of(content).package;
    package.sounds.push_back({"bite", "one take"});
    const std::uint64_t before = recording::content_hash(package);
    Frame& frame = package.sprites[0].clips[0].directions[0].frames[0];
    package.sounds.back().file = "another take";
    package.atlas = std::make_shared<Atlas>();
    frame.body = {};
    EXPECT_EQ(recording::content_hash(package), before);
    frame.duration = Time::ms(7);
    EXPECT_NE(recording::content_hash(package), before);
}

}  // namespace
}  // namespace bestiary::test
