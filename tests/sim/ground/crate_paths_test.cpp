// Paths between solid creatures that cover only parts of tiles, in levels of whole tiles.
#include <algorithm>
#include <cstdlib>

#include <fmt/core.h>

#include <bestiary/save.h>

#include "sim/ground/shaped_level.h"
#include "sim/navigation/direction_table.h"

namespace bestiary::test {
namespace {

// A walker goes 2 pixels a tick. A post is 16 by 20, so it reaches into three rows of tiles.
Draft among_crates(const std::string& action, Spot size = {8, 8}) {
    return Draft()
        .creature("post", "solid = true\nbody.size = [16, 20]")
        .creature("mark", "team = 'players'\nbody.size = [2, 2]")
        .creature("walker",
                  fmt::format("team = 'foes'\nbody = {{ size = [{}, {}], speed = 120 }}\nstart = 'walk'\n"
                              "vars.stops = 0\nstates.there = {{}}\n"
                              "states.walk = {{ do = ['stops += 1 if blocked', '{}'], go = ['there if arrived'] }}",
                              size.x, size.y, action));
}

bool gets_there(Stage& stage, CreatureId walker, int ticks) {
    for (; ticks > 0 && stage[walker].state != "there"; --ticks) stage.run();
    return stage[walker].state == "there";
}

bool uses_fine_grid(const Stage& stage, CreatureId walker) {
    return sim::simulation_of(stage.world).creatures.has(walker.slot, sim::Flag::needs_fine_grid);
}

// An open level of 16 by 12 tiles, with a fence of posts down the middle whose only gap is from y = 140 to 152.
struct PostFence : Stage {
    CreatureId last_post;

    explicit PostFence(const Content& content) : Stage(content) {
        for (const int y : {10, 30, 50, 70, 90, 110, 130, 162, 182}) last_post = spawn("post", {120, y});
        spawn("mark", {220, 30});
    }
};

// An errand has a search of its own, and a chase follows a shared field.
class CratePaths : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(, CratePaths, testing::Values("move_to(mark)", "chase"),
                         [](const auto& given) { return given.index == 0 ? "Errand" : "Chase"; });

TEST_P(CratePaths, GoThroughAGapInEveryViewWithNoDetourToTheDeadEnd) {
    for (const char* view : {"view = 'top'", "view = 'isometric'", "view = 'first-person'"}) {
        PostFence stage(ShapedLevel{}.content(among_crates(GetParam(), {12, 12}), view));
        const CreatureId walker = stage.spawn("walker", {20, 170});
        // The shortest path is about 270 pixels long, and the one by the dead end is over 400.
        EXPECT_TRUE(gets_there(stage, walker, 175)) << view;
        EXPECT_EQ(stage.number("stops", walker), 0) << view;
    }
}

TEST_P(CratePaths, EndAtTheNearestPlaceIfTheGapIsTooSmall) {
    PostFence stage(ShapedLevel{}.content(among_crates(GetParam(), {13, 13})));
    const CreatureId walker = stage.spawn("walker", {20, 170});
    EXPECT_FALSE(gets_there(stage, walker, 200));
    EXPECT_LT(length(stage[walker].position - Vec2{105, 30}), 7);
    EXPECT_GT(stage.number("stops", walker), 50);
}

TEST_P(CratePaths, KeepToWholeTilesWhereThoseHaveAPath) {
    Stage stage(ShapedLevel{}.content(among_crates(GetParam())));
    for (const int y : {10, 30, 50, 70}) stage.spawn("post", {120, y});
    stage.spawn("mark", {220, 30});
    const CreatureId walker = stage.spawn("walker", {20, 30});
    while (stage[walker].state == "walk" && stage.world.tick() < 200) {
        stage.run();
        ASSERT_FALSE(uses_fine_grid(stage, walker));
    }
    EXPECT_EQ(stage[walker].state, "there");
}

TEST_P(CratePaths, KeepToWholeTilesBehindAShutDoor) {
    const ShapedLevel level{.walls = {rectangle(112, 0, 16, 176)}};
    Stage stage(level.content(among_crates(GetParam()).creature("door", "solid = true\nbody.size = [16, 16]")));
    stage.spawn("door", {120, 184});
    stage.spawn("post", {56, 88});
    stage.spawn("mark", {220, 30});
    const CreatureId walker = stage.spawn("walker", {20, 170});
    while (stage.world.tick() < 120) {
        stage.run();
        ASSERT_FALSE(uses_fine_grid(stage, walker));
    }
    EXPECT_GT(stage.number("stops", walker), 0);
}

TEST_P(CratePaths, LeadACrowdThroughAndSurviveSavesWithNoDirectionTable) {
    const Content content =
        ShapedLevel{}.content(among_crates(GetParam()).creature("follower", "like = 'walker'\nstates.walk.go = []"));
    PostFence stage(content);
    std::vector<CreatureId> crowd(30);
    for (int i = 0; i < 30; ++i) crowd[i] = stage.spawn("follower", {20 + i % 5 * 14, 20 + i / 5 * 14});
    World loaded(content);
    for (int tick = 0; tick < 500; ++tick) {
        if (tick % 90 == 0) {
            ASSERT_TRUE(load_save(loaded, make_save(stage.world)));
        }
        for (sim::DirectionTable& table : sim::direction_tables_of(sim::simulation_of(loaded))) table.fresh = false;
        stage.run();
        loaded.step();
        ASSERT_EQ(loaded.hash(), stage.world.hash()) << tick;
    }
    for (const CreatureId id : crowd) EXPECT_GT(stage[id].position.x, 128);
}

TEST(CrateChase, GoesBackToWholeTilesBeyondTheGap) {
    PostFence stage(ShapedLevel{}.content(among_crates("chase")));
    const CreatureId walker = stage.spawn("walker", {20, 170});
    stage.run(30);
    EXPECT_TRUE(uses_fine_grid(stage, walker));
    while (stage[walker].position.x < 175 && stage.world.tick() < 200) stage.run();
    EXPECT_FALSE(uses_fine_grid(stage, walker));
    EXPECT_TRUE(gets_there(stage, walker, 60));
}

TEST(CrateChase, ACrowdKeepsToWholeTilesWhenItsTargetSharesATileWithASolid) {
    Stage stage(ShapedLevel{}.content(among_crates("chase")));
    stage.spawn("post", {216, 40});
    stage.spawn("mark", {216, 60});
    const CreatureId walker = stage.spawn("walker", {20, 170});
    while (stage[walker].position.x < 180 && stage.world.tick() < 200) {
        stage.run();
        ASSERT_FALSE(uses_fine_grid(stage, walker));
    }
    EXPECT_TRUE(gets_there(stage, walker, 60));
}

// The goal is the furthest place that a flood fill reaches with the body a pixel larger. BESTIARY_LEVELS in the
// environment asks for a longer run.
TEST_P(CratePaths, ArriveAmongRandomCratesWhereverTheBodyFitsWithAPixelToSpare) {
    const char* const given = std::getenv("BESTIARY_LEVELS");
    const std::uint32_t levels = given != nullptr ? std::stoul(given) : 60;
    std::vector<std::uint32_t> failed, stopped;
    std::uint32_t cut_off = 0;
    for (std::uint32_t seed = 0; seed < levels; ++seed) {
        Dice dice(seed);
        const Spot size{5.0 + dice.below(15), 5.0 + dice.below(15)}, larger{size.x + 1, size.y + 1};
        ShapedLevel level;
        for (int count = dice.below(12); count > 0; --count)
            level.walls.push_back(rectangle(16 * dice.below(16), 16 * dice.below(12), 16, 16));
        Draft draft = among_crates(GetParam(), size);
        std::array<Spot, 4> crates;
        for (std::size_t i = 0; i < crates.size(); ++i) {
            crates[i] = {2.0 + dice.below(28), 2.0 + dice.below(28)};
            draft.creature(fmt::format("crate{}", i),
                           fmt::format("solid = true\nbody.size = [{}, {}]", crates[i].x, crates[i].y));
        }
        Stage stage(level.content(draft));
        for (int count = 12 + dice.below(24); count > 0; --count) {
            const int kind = dice.below(4);
            const Spot crate = crates[kind], at = level.free_spot(dice, crate);
            stage.spawn(fmt::format("crate{}", kind), vec_of(at));
            level.walls.push_back(rectangle(at.x - crate.x / 2, at.y - crate.y / 2, crate.x, crate.y));
        }
        const Spot start = level.free_spot(dice, larger), goal = level.reachable_from(start, larger).back();
        stage.spawn("mark", vec_of(goal));
        const CreatureId walker = stage.spawn("walker", vec_of(start));
        bool was_cut_off = false;
        while (!gets_there(stage, walker, 1) && stage.world.tick() < 1000) was_cut_off |= uses_fine_grid(stage, walker);
        cut_off += was_cut_off ? 1 : 0;
        if (stage[walker].state != "there") failed.push_back(seed);
        if (stage.number("stops", walker) != 0) stopped.push_back(seed);
    }
    fmt::print("arrived in {} of {} levels; {} needed the fine grid\n", levels - failed.size(), levels, cut_off);
    EXPECT_GT(cut_off, levels / 4);
    EXPECT_THAT(failed, testing::IsEmpty());
    EXPECT_THAT(stopped, testing::IsEmpty());
}

}  // namespace
}  // namespace bestiary::test
