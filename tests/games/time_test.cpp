// The sample games' own scenarios, and going back in each of them.
#include <bestiary/bake.h>
#include <bestiary/play.h>
#include <bestiary/save.h>
#include <bestiary/tools/scenario.h>
#include <bestiary/tools/timeline.h>
#include <gmock/gmock.h>

#include "core/random.h"
#include "support/stage.h"

namespace bestiary::test {

using namespace core;

namespace {

class SampleGame : public testing::TestWithParam<std::string> {
protected:
    const std::filesystem::path folder = std::filesystem::path(SOURCE_DIR "/games") / GetParam();
};

INSTANTIATE_TEST_SUITE_P(Each, SampleGame, testing::Values("hydra", "horde", "cavern", "bomber", "crypt"),
                         [](const auto& game) { return game.param; });

TEST_P(SampleGame, PassesItsScenarios) {
    const Program program{{.folder = folder}};
    const std::vector<std::string> files = find_scenarios(program.game);
    EXPECT_GE(files.size(), 2U);
    for (const std::string& file : files) {
        for (const Problem& problem : run_scenario(program, file).problems) ADD_FAILURE() << to_string(problem);
    }
}

// Two more worlds keep up with the run. Again and again each is put back to it, and must then play on alike. They
// have played other ticks before, so whatever they remember outside the state would show.
TEST_P(SampleGame, ASnapshotOrASaveOfAnyTickPlaysOnAsIfItHadNeverStopped) {
    Recording recording = Recording::open(folder / "tests/win.recording").or_exit();
    const Content content = open_game(folder).or_exit();
    // A world that began without its title could fill a save slot, and the title would then offer Continue.
    World run = recording.start(content).or_exit(), restored(content, {.seed = 1}),
          loaded(content, {.seed = 2, .title = true});
    std::int64_t next_stop = 0;
    for (std::uint32_t stops = 0; run.tick() < 7000;) {
        if (run.tick() == next_stop) {
            for (World* world : {&restored, &loaded}) {
                for (int astray = 0; astray < 5; ++astray) world->step();
            }
            restored.restore(run.snapshot());
            load_save(loaded, make_save(run)).or_exit();
            next_stop += random_between(random_bits(1, 1, stops++), 1, 80);
        }
        const Input input = *recording.next();
        for (World* world : {&run, &restored, &loaded}) world->step(input);
        ASSERT_EQ(restored.hash(), run.hash()) << run.tick();
        ASSERT_EQ(loaded.hash(), run.hash()) << run.tick();
    }
}

// Twenty enemies make random choices for 3,600 ticks.
TEST(Replays, StayInStepAfterARestartARewindAndDrawing) {
    const Content content =
        Draft()
            .level({"@.........#.........", "..........#.........", "....................", "...................."},
                   "enter = ['spawn(imp, at = centre, copies = 20, spread = 360)']", "'@' = 'hero'")
            .creature("hero", "like = 'player'\nhealth = 100000")
            .creature(
                "imp",
                "like = 'shooter'\nhealth = 100000\ndo = ['push(random(-90, 90), random(-90, 90)) if chance(0.05)']")
            .content();
    std::vector<std::uint64_t> hashes;
    const auto input_for = [](std::int64_t tick) {
        Input input;
        input.players[0].held =
            static_cast<std::uint32_t>(random_bits(1, 1, static_cast<std::uint32_t>(tick / 30)) & 15);
        return input;
    };
    World world(content);
    const Snapshot start = world.snapshot();
    Timeline timeline(world);
    for (hashes.push_back(world.hash()); world.tick() < 3600; hashes.push_back(world.hash())) {
        world.step(input_for(world.tick()));
        timeline.add(input_for(world.tick() - 1));
    }
    const auto play_on = [&](bool is_watched) {
        while (world.tick() < 3600) {
            world.step(input_for(world.tick()));
            if (is_watched && world.tick() % 5 == 0) {
                screenshot(world, {.between = 0.5F, .overlay = true});
                trace_line(world);
            }
            ASSERT_EQ(world.hash(), hashes[static_cast<std::size_t>(world.tick())]) << world.tick();
        }
    };
    timeline.seek(2000);
    timeline.seek(1400);
    play_on(true);
    ASSERT_EQ(world.count(content.kind("imp").or_exit()), 20);
    ASSERT_GT(world.count(content.kind("shot").or_exit()), 0);
    world.restore(start);
    play_on(false);
}

}  // namespace
}  // namespace bestiary::test
