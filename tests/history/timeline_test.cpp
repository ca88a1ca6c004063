// Tests rewinding a world with a Timeline, and keeping the timeline within its memory budget.
#include <bestiary/creature.h>
#include <bestiary/save.h>
#include <bestiary/tools/timeline.h>
#include <gmock/gmock.h>

#include "core/files.h"
#include "support/yard.h"

namespace bestiary::test {
namespace {

struct Journal {
    explicit Journal(const Draft& draft = yard(), TimelineDef def = {})
        : world(draft.content()), timeline(world, std::move(def)) {}

    void play(int ticks) {
        for (; ticks > 0; --ticks) {
            const Input input = restless(world.tick() + 1);
            world.step(input);
            timeline.add(input);
            hashes[world.tick()] = world.hash();
            most_bytes = std::max(most_bytes, timeline.bytes());
        }
    }

    void expect_as_played(std::int64_t tick) {
        timeline.seek(tick);
        ASSERT_EQ(world.tick(), tick);
        ASSERT_EQ(world.hash(), hashes.at(tick)) << tick;
        most_bytes = std::max(most_bytes, timeline.bytes());
    }

    World world;
    Timeline timeline;
    std::map<std::int64_t, std::uint64_t> hashes{{0, world.hash()}};
    std::size_t most_bytes = 0;
};

TEST(Timeline, AnyTickComesBackInAnyOrder) {
    Journal journal;
    journal.play(1000);
    for (std::uint32_t i = 0; i < 200; ++i) journal.expect_as_played(random_between(random_bits(1, 1, i), 0, 1000));
    for (int tick = 1000; tick >= 0; --tick) journal.expect_as_played(tick);
    journal.timeline.seek(5000);
    EXPECT_EQ(journal.world.tick(), 1000);
}

TEST(Timeline, ASmallBudgetSpreadsTheSnapshotsAndLosesNoTick) {
    Journal journal(yard(), {.budget = 400'000});
    journal.play(5000);
    for (std::uint32_t i = 0; i < 40; ++i) journal.expect_as_played(random_between(random_bits(1, 2, i), 0, 5000));
    EXPECT_EQ(journal.timeline.first(), 0);
    EXPECT_LE(journal.most_bytes, 400'000U);
}

TEST(Timeline, GoingBackTickByTickPlaysFewTicksForEach) {
    int played = 0;
    Journal journal(yard(), {[&](World&) { ++played; }, 500'000});
    journal.play(6000);
    for (int tick = 6000; tick > 5000; --tick) journal.expect_as_played(tick);
    EXPECT_LT(played, 15'000);
}

TEST(Timeline, ChangesThatFillTheBudgetCostTheBeginning) {
    Journal journal(yard(), {.budget = 200'000});
    for (int change = 1; change <= 100; ++change) {
        journal.play(10);
        journal.world.game().set("score", change);
        journal.timeline.note_change();
        journal.hashes[journal.world.tick()] = journal.world.hash();
    }
    EXPECT_GT(journal.timeline.first(), 0);
    EXPECT_LE(journal.timeline.bytes(), 200'000U);
    for (std::int64_t tick = journal.timeline.first(); tick <= 1000; ++tick) journal.expect_as_played(tick);
}

TEST(Timeline, ArtThatVersionsShareIsCountedOnce) {
    constexpr std::size_t art_bytes = 4 * 1024 * 1024;
    const auto bytes_after_edits = [](bool shares) {
        const Draft draft =
            yard().file("big.png", png(Image({1024, 1024}, red))).creature("tower", "sprite = 'big.png'");
        WatchedGame game(draft.source());
        World world(game.bake().or_exit());
        Timeline timeline(world);
        for (int edit = 0; edit < 3; ++edit) {
            world.step();
            timeline.add({});
            change_content(world, shares ? game.bake().or_exit() : draft.content());
            timeline.note_change();
        }
        return timeline.bytes();
    };
    EXPECT_LT(bytes_after_edits(true), art_bytes);
    EXPECT_GT(bytes_after_edits(false), 3 * art_bytes);
}

TEST(Timeline, AnEditToOnePictureCostsOnlyThatPicture) {
    const Folder folder(Files{{"game.toml", ""},
                              {"creatures/tower.toml", "sprite = 'big.png'"},
                              {"big.png", png(Image({1024, 1024}, red))},
                              {"creatures/flag.toml", "sprite = 'small.png'"},
                              {"small.png", png(Image({8, 8}, green))}});
    WatchedGame game({.folder = folder / ""});
    World world(game.bake().or_exit());
    Timeline timeline(world);
    for (int side = 9; side < 12; ++side) {
        world.step();
        timeline.add({});
        write_file(folder / "small.png", png(Image({side, side}, green))).or_exit();
        change_content(world, game.bake().or_exit());
        timeline.note_change();
    }
    EXPECT_LT(timeline.bytes(), 1024 * 1024 * sizeof(Color));
}

TEST(Timeline, OtherInputForgetsTheFutureAndTheSameKeepsIt) {
    Journal journal;
    journal.play(300);
    journal.timeline.seek(100);
    journal.play(10);
    EXPECT_EQ(journal.timeline.last(), 300);

    Input other;
    other.players[1].press(Action::left);
    journal.world.step(other);
    journal.timeline.add(other);
    EXPECT_EQ(journal.timeline.last(), 111);
    EXPECT_EQ(journal.timeline.input(111), other);
    journal.expect_as_played(110);
}

TEST(Timeline, AfterAChangeTheKnownInputsPlayInTheChangedWorld) {
    Journal journal;
    journal.play(300);
    journal.timeline.seek(100);
    journal.world.game().set("score", 7);
    journal.timeline.note_change();
    journal.timeline.seek(300);
    EXPECT_EQ(journal.world.game().get("score"), 7);
    EXPECT_EQ(journal.timeline.last_change(), 100);
    journal.expect_as_played(99);
    journal.timeline.seek(100);
    EXPECT_EQ(journal.world.game().get("score"), 7);
}

TEST(Timeline, KnownInputsFollowAnActionThatAnEditRenumbers) {
    const std::string rule = "on.press.wave = ['score += 1']\n";
    World world(yard(rule + "controls.wave = ['v']\n").content());
    Timeline timeline(world);
    Input waving;
    waving.players[0].press(world.content().action("wave").or_exit());
    for (const Input& input : {Input(), waving, Input()}) timeline.append(input);

    const Content edited = yard(rule + "controls = { bow = ['b'], wave = ['v'] }\n").content();
    ASSERT_NE(edited.action("wave").or_exit(), world.content().action("wave").or_exit());
    change_content(world, edited);
    timeline.note_change();
    timeline.seek(3);
    EXPECT_EQ(world.game().get("score"), 1);
}

TEST(Snapshots, OneThatIsReusedLeavesItsCopiesAlone) {
    World world(yard().content());
    Snapshot reused = world.snapshot();
    const Snapshot copy = reused;
    play_restlessly(world, 10);
    world.snapshot(reused);
    world.restore(copy);
    EXPECT_EQ(world.tick(), 0);
    world.restore(reused);
    EXPECT_EQ(world.tick(), 10);
}

}  // namespace
}  // namespace bestiary::test
