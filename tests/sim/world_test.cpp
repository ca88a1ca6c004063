#include <set>

#include "core/random.h"
#include "support/allocations.h"
#include "support/stage.h"

namespace bestiary::test {

using namespace core;

namespace {

Content arena() { return open_game(SOURCE_DIR "/tests/portable/arena").or_exit(); }

std::vector<Input> mashing(std::uint32_t ticks) {
    std::vector<Input> inputs;
    Input input;
    for (std::uint32_t tick = 0; tick < ticks; ++tick) {
        const auto roll = [&](std::uint32_t stream, int sides) {
            return static_cast<int>(random_bits(3, stream, tick) % sides);
        };
        if (roll(0, 70) == 0) input.players[0].tap({roll(1, 160), roll(2, 120)});
        if (roll(3, 40) == 0) input.players[0].press(static_cast<Action>(roll(4, 4)));
        if (roll(5, 25) == 0) input.players[0].press(Action::attack);
        if (roll(6, 2) == 0) input.players[0].release(static_cast<Action>(roll(7, 6)));
        inputs.push_back(input);
        input.next_tick();
    }
    return inputs;
}

TEST(World, RestoringAtAnyTickAndPlayingOnGivesTheSameHashes) {
    const std::vector<Input> inputs = mashing(3000);
    World straight(arena(), {.seed = 5});
    std::vector<Snapshot> snapshots;
    std::vector<std::uint64_t> hashes;
    for (const Input& input : inputs) {
        snapshots.push_back(straight.snapshot());
        straight.step(input);
        hashes.push_back(straight.hash());
    }
    EXPECT_GT(std::get<Number>(straight.game_variables().at(0).value), 3) << "too few kills to prove much";

    World other(Draft().content(), {.seed = 99});
    for (std::size_t from = 0; from < inputs.size(); ++from) {
        other.restore(snapshots[from]);
        const std::size_t to = from % 200 == 0 ? inputs.size() : std::min(from + 40, inputs.size());
        for (std::size_t tick = from; tick < to; ++tick) other.step(inputs[tick]);
        ASSERT_EQ(other.hash(), hashes[to - 1]) << "restored at tick " << from;
    }
}

// A change to this constant is a change to the simulation: say why in the commit, and see docs/compatibility.md.
TEST(World, TheArenaEndsAsItDoesOnEveryMachine) {
    World world(arena(), {.seed = 5});
    for (const Input& input : mashing(3000)) world.step(input);
    EXPECT_EQ(std::get<Number>(world.game_variables().at(0).value), 11);
    EXPECT_EQ(world.hash(), 5105864818346392169U);
}

TEST(World, TheHashTellsSeedsAndInputsApart) {
    std::set<std::uint64_t> hashes;
    for (const std::uint64_t seed : {1, 2}) {
        for (const bool presses : {false, true}) {
            Stage stage(arena(), {.seed = seed});
            if (presses) stage.player().press(Action::left);
            stage.run();
            stage.input = {};
            stage.run(10);
            hashes.insert(stage.world.hash());
        }
    }
    EXPECT_EQ(hashes.size(), 4);
}

TEST(World, AWarmTickAllocatesNothing) {
    const std::vector<Input> inputs = mashing(2000);
    World world(arena());
    // To go back to before the first search would free its pages.
    for (const Input& input : inputs) world.step(input);
    const Snapshot start = world.snapshot();
    // Two lists swap places each tick, so each needs its turn to grow.
    for (int pass = 0; pass < 3; ++pass) {
        for (const Input& input : inputs) world.step(input);
        world.step();
        world.restore(start);
    }
    const long warm = allocations();
    if (warm == 0) GTEST_SKIP() << "a sanitizer owns operator new";
    for (const Input& input : inputs) world.step(input);
    EXPECT_EQ(allocations(), warm);
}

TEST(World, AnOldIdNeverNamesANewCreature) {
    Stage stage(Draft().creature("mayfly", "vars = { n = 3 }\nstates.idle = { exit = ['n = 9'], go = ['gone'] }"));
    const CreatureId first = stage.spawn("mayfly");
    stage.run();
    const CreatureId second = stage.spawn("mayfly");
    EXPECT_EQ(second.slot, first.slot);
    EXPECT_EQ(second.serial, 2);
    EXPECT_FALSE(stage.world.alive(first));
    EXPECT_FALSE(stage.world.view(first));
    EXPECT_EQ(stage.number("n", second), 3);
}

TEST(World, HoldsAMillionCreaturesAndNoMore) {
    World world(Draft().creature("cell", "enter = ['spawn(cell); spawn(cell); spawn(cell); spawn(cell)']").content());
    const KindId cell = world.content().kind("cell").or_exit();
    world.spawn({cell});
    for (int tick = 0; tick < 10; ++tick) world.step();
    EXPECT_EQ(world.count(cell), 1'000'000);
    EXPECT_FALSE(world.spawn({cell}));
}

TEST(Camera, FollowsWithinTheLevelAndTapsGoThroughIt) {
    Stage stage(Draft()
                    .level(std::vector<std::string>(2, std::string(40, '.')), "size = [100, 60]")
                    .creature("hero", "like = 'player'"));
    const CreatureId hero = stage.spawn("hero", {300, 16});
    stage.player().tap({80, 30});
    stage.run(60);
    EXPECT_EQ(stage[hero].position, (Vec2{330, 16}));
    EXPECT_EQ(stage.world.camera(), (Vec2{280, -14}));
    stage.player().press(Action::right);
    stage.run(300);
    EXPECT_EQ(stage.world.camera().x, 540);
}

}  // namespace
}  // namespace bestiary::test
