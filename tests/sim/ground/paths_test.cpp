// Paths among shaped walls.
#include <cstdlib>

#include <fmt/core.h>

#include <bestiary/save.h>

#include "history/save/state_check.h"
#include "sim/ground/shaped_level.h"
#include "sim/navigation/direction_table.h"
#include "sim/navigation/path_searches.h"
#include "sim/navigation/planner.h"

namespace bestiary::test {
namespace {

// An errand has a search of its own, and a chase follows a shared field.
class ShapedPaths : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(, ShapedPaths, testing::Values("move_to(mark)", "chase"),
                         [](const auto& given) { return given.index == 0 ? "Errand" : "Chase"; });

// It walks 2 pixels a tick.
Draft walking(const std::string& action, Spot size) {
    return Draft()
        .creature("crate", "solid = true\nbody.size = [16, 16]")
        .creature("mark", "team = 'players'\nbody = { size = [2, 2], kind = 'free' }")
        .creature("walker",
                  fmt::format("team = 'foes'\nbody = {{ size = [{0}, {1}], speed = 120 }}\nstart = 'walk'\n"
                              "states.walk = {{ do = ['{2}'], go = ['there if arrived', 'stuck if blocked'] }}\n"
                              "states.there = {{}}\nstates.stuck = {{ do = ['{2}'], go = ['there if arrived'] }}",
                              size.x, size.y, action));
}

// Returns how many ticks the creature took to get into the state, or `most`.
int ticks_until(Stage& stage, CreatureId id, const std::string& state, int most) {
    int ticks = 0;
    for (; ticks < most && stage[id].state != state; ++ticks) stage.run();
    return ticks;
}

// A fence from the top of the level to the bottom, with one gap.
ShapedLevel fence(double gap_top, double gap) {
    return {.walls = {rectangle(121, 0, 3, gap_top), rectangle(121, gap_top + gap, 3, 192 - gap_top - gap)}};
}

// A random level, with a goal that a flood fill reaches when the body is one pixel larger. If it can be, the goal is
// behind a gap that stops a body which is three pixels larger.
struct Trip {
    ShapedLevel level;
    Spot size, start, goal;
    bool is_tight = false;

    explicit Trip(std::uint32_t seed) {
        Dice dice(seed);
        level.tile = std::array{8, 16, 16, 24}[dice.below(4)];
        level.scatter(dice, 24 + dice.below(24));
        const int half = level.tile / 2;
        size.x = half + dice.below(half + 3);
        size.y = dice.below(2) == 0 ? size.x : half + dice.below(half + 3);
        const Spot larger{size.x + 3, size.y + 3};
        std::vector<Spot> easy;
        for (int attempt = 0; attempt < 4 && std::ssize(easy) < 8 * level.tile * level.tile; ++attempt)
            easy = level.reachable_from(start = level.free_spot(dice, larger), larger);
        std::vector<bool> is_easy(static_cast<std::size_t>(level.width()) * level.height());
        const auto index_of = [&](Spot at) { return static_cast<std::size_t>(at.y * level.width() + at.x); };
        for (const Spot at : easy) is_easy[index_of(at)] = true;
        const std::vector<Spot> reached = level.reachable_from(start, {size.x + 1, size.y + 1});
        goal = reached.back();
        for (auto at = reached.rbegin(); at != reached.rend() && !is_tight; ++at) {
            is_tight = !is_easy[index_of(*at)] && level.fits(*at, {size.x + 5, size.y + 5});
            if (is_tight) goal = *at;
        }
    }
};

// BESTIARY_LEVELS in the environment asks for a longer run.
std::uint32_t level_count() {
    const char* const given = std::getenv("BESTIARY_LEVELS");
    return given != nullptr ? std::stoul(given) : 100;
}

TEST(ShapedChase, TheStockChaserArrivesWhereverItFitsWithAPixelToSpare) {
    std::vector<std::uint32_t> failed;
    std::uint32_t tight = 0;
    for (std::uint32_t seed = 0; seed < level_count(); ++seed) {
        const Trip trip(seed);
        tight += trip.is_tight ? 1 : 0;
        // The stock chaser gives up two seconds after it loses sight, so this one is kept from giving up.
        Stage stage(trip.level.content(
            Draft()
                .creature("mark", "team = 'players'\nbody.size = [4, 4]")
                .creature("chaser",
                          fmt::format("like = 'chaser'\nbody = {{ size = [{}, {}], speed = {}{} }}\nstart = 'chase'\n"
                                      "states.chase.go = ['attack if arrived']",
                                      trip.size.x, trip.size.y, seed % 2 == 0 ? 60 : 150,
                                      seed % 5 == 0 ? ", acceleration = 600" : ""))));
        stage.spawn("mark", vec_of(trip.goal));
        if (ticks_until(stage, stage.spawn("chaser", vec_of(trip.start)), "attack", 2000) == 2000)
            failed.push_back(seed);
    }
    fmt::print("arrived in {} of {} levels, {} of them tight\n", level_count() - failed.size(), level_count(), tight);
    EXPECT_GT(tight, level_count() / 4);
    EXPECT_THAT(failed, testing::IsEmpty());
}

TEST(ShapedErrand, ArrivesExactlyAndIsNeverBlockedOnTheWay) {
    std::vector<std::uint32_t> failed;
    for (std::uint32_t seed = 0; seed < level_count(); ++seed) {
        const Trip trip(seed);
        Stage stage(trip.level.content(walking("move_to(mark)", trip.size)));
        stage.spawn("mark", vec_of(trip.goal));
        const CreatureId walker = stage.spawn("walker", vec_of(trip.start));
        while (stage.world.tick() < 1000 && stage[walker].state == "walk") stage.run();
        if (stage[walker].state != "there" || stage[walker].position != vec_of(trip.goal)) failed.push_back(seed);
    }
    fmt::print("arrived in {} of {} levels\n", level_count() - failed.size(), level_count());
    EXPECT_THAT(failed, testing::IsEmpty());
}

TEST_P(ShapedPaths, GoThroughAGapThatFitsExactlyWhereverItIs) {
    for (int top = 130; top < 146; ++top) {
        Stage stage(fence(top, 12).content(walking(GetParam(), {12, 12})));
        stage.spawn("mark", {200, 30});
        // The shortest path is about 280 pixels long.
        EXPECT_LT(ticks_until(stage, stage.spawn("walker", {40, 30}), "there", 400), 170) << top;
    }
}

TEST_P(ShapedPaths, EndAtTheNearestPlaceIfTheGapIsTooSmall) {
    Stage stage(fence(130, 11).content(walking(GetParam(), {12, 12})));
    stage.spawn("mark", {200, 30});
    const CreatureId walker = stage.spawn("walker", {40, 150});
    EXPECT_LT(ticks_until(stage, walker, "stuck", 400), 150);
    stage.run(10);
    const Vec2 end = stage[walker].position;
    EXPECT_LT(length(end - Vec2{115, 30}), 7) << end;
    stage.run(7);
    EXPECT_EQ(stage[walker].position, end);
}

TEST_P(ShapedPaths, GoBetweenSolidCreaturesThatShareATile) {
    Stage stage(fence(100, 45).content(walking(GetParam(), {12, 12})));
    stage.spawn("crate", {122, 108});
    stage.spawn("crate", {122, 137});
    stage.spawn("mark", {200, 30});
    EXPECT_LT(ticks_until(stage, stage.spawn("walker", {40, 30}), "there", 400), 170);
}

TEST_P(ShapedPaths, ServeFlyersInTheSideViewAndWalkersInTheIsometricView) {
    for (const char* view : {"view = 'side'", "view = 'isometric'"}) {
        Stage stage(fence(135, 13).content(
            walking(GetParam(), {12, 12}).creature("flyer", "like = 'walker'\nbody.kind = 'free'"), view));
        stage.spawn("mark", {200, 30});
        EXPECT_LT(ticks_until(stage, stage.spawn("flyer", {40, 30}), "there", 400), 180) << view;
    }
}

TEST_P(ShapedPaths, FollowTilesThatChangeToAndFromShapes) {
    // A whole wall with no gap. Its rock is a triangle, which leaves room for the walker only beside an empty tile.
    const ShapedLevel level{.walls = {rectangle(112, 0, 16, 192)}};
    const Content content = level.content(
        walking(GetParam(), {12, 12})
            .creature("digger",
                      "states.go.enter = ['set_tile(point(120, 136), floor)', 'set_tile(point(120, 152), rock)']")
            .creature("filler", "states.go.enter = ['set_tile(point(120, 136), rock)']"),
        "", "'r' = { tile = 'solid', name = 'rock' }\n'f' = { tile = 'empty', name = 'floor' }");
    Stage stage(content);
    stage.spawn("mark", {200, 30});
    const CreatureId first = stage.spawn("walker", {40, 30});
    EXPECT_LT(ticks_until(stage, first, "stuck", 100), 100);
    stage.spawn("digger");
    EXPECT_LT(ticks_until(stage, first, "there", 300), 200);
    const CreatureId second = stage.spawn("walker", {40, 30});
    stage.run(20);
    stage.spawn("filler");
    EXPECT_LT(ticks_until(stage, second, "stuck", 300), 100);
    EXPECT_LT(stage[second].position.y, 50);
}

TEST_P(ShapedPaths, KeepToTheirBudgetAndSurviveSavesAndSnapshots) {
    ShapedLevel level{.tiles = {60, 60}};
    Dice dice(1);
    level.scatter(dice, 250);
    const Content content = level.content(walking(GetParam(), {10, 10}));
    Stage stage(content);
    stage.spawn("mark", vec_of(level.free_spot(dice, {12, 12})));
    for (int i = 0; i < 6; ++i) stage.spawn("walker", vec_of(level.free_spot(dice, {12, 12})));
    const auto settled = [&] {
        const sim::Navigation& navigation = sim::simulation_of(stage.world).navigation;
        std::int64_t sum = navigation.path_search.progress.settled;
        for (const sim::FlowField& field : navigation.fields)
            sum += field.near.progress.settled + field.far.progress.settled;
        return sum;
    };
    World restored(content), loaded(content);
    for (int tick = 0; tick < 60; ++tick) {
        if (tick % 20 == 3) {
            ASSERT_TRUE(history::has_valid_navigation(sim::simulation_of(stage.world), level.tiles, level.tile));
            restored.restore(stage.world.snapshot());
            ASSERT_TRUE(load_save(loaded, make_save(stage.world)));
        }
        const std::int64_t before = settled();
        stage.run();
        ASSERT_LE(settled() - before, sim::near_effort + sim::far_effort + sim::path_effort);
        if (tick < 3) continue;
        restored.step();
        loaded.step();
        ASSERT_EQ(restored.hash(), stage.world.hash()) << tick;
        ASSERT_EQ(loaded.hash(), stage.world.hash()) << tick;
    }
}

TEST_P(ShapedPaths, FollowAnEditOfAShape) {
    const Draft draft = walking(GetParam(), {12, 12});
    Stage stage(fence(130, 11).content(draft));
    stage.spawn("mark", {200, 30});
    const CreatureId walker = stage.spawn("walker", {40, 30});
    ASSERT_LT(ticks_until(stage, walker, "stuck", 200), 200);
    change_content(stage.world, fence(130, 13).content(draft));
    EXPECT_LT(ticks_until(stage, walker, "there", 300), 200);
}

TEST(ShapedChase, ASaveWithADamagedFineGridSearchesAgain) {
    const std::vector<void (*)(sim::FlowField&)> damages{
        [](sim::FlowField& field) { field.near.pages[0].clearances.pop_back(); },
        [](sim::FlowField& field) { field.use.query.cell_size = -1; },
        [](sim::FlowField& field) { field.near.progress.query.cell_size = INT64_MAX; },
        [](sim::FlowField& field) { field.use.query.body = {1, 500'000}; },
    };
    const Content content = fence(130, 13).content(walking("chase", {12, 12}));
    for (std::size_t i = 0; i < damages.size(); ++i) {
        Stage stage(content);
        stage.spawn("mark", {200, 30});
        const CreatureId walker = stage.spawn("walker", {40, 30});
        stage.run(5);
        damages[i](sim::simulation_of(stage.world).navigation.fields.at(0));
        ASSERT_TRUE(load_save(stage.world, make_save(stage.world))) << i;
        EXPECT_TRUE(sim::simulation_of(stage.world).navigation.fields.empty()) << i;
        EXPECT_LT(ticks_until(stage, walker, "there", 300), 200) << i;
    }
}

TEST(ShapedChase, ACrowdFilesThroughAGapAndItsDirectionTableChangesNothing) {
    const ShapedLevel level = fence(131, 15);
    const Content content = level.content(
        walking("chase", {10, 10})
            .creature("chaser", "team = 'foes'\nbody = { size = [10, 10], speed = 90 }\nstates.go.do = ['chase']"));
    Stage stage(content);
    stage.spawn("mark", {220, 30});
    for (int i = 0; i < 40; ++i) stage.spawn("chaser", {20 + i % 5 * 14, 20 + i / 5 * 14});
    World twin(content);
    twin.restore(stage.world.snapshot());
    for (int tick = 0; tick < 700; ++tick) {
        for (sim::DirectionTable& table : sim::direction_tables_of(sim::simulation_of(twin))) table.fresh = false;
        stage.run();
        twin.step();
        ASSERT_EQ(twin.hash(), stage.world.hash()) << tick;
    }
    EXPECT_TRUE(sim::direction_tables_of(sim::simulation_of(stage.world))[0].fresh);
    for (const CreatureId id : stage.world.creatures()) EXPECT_GT(stage[id].position.x, 124);
}

}  // namespace
}  // namespace bestiary::test
