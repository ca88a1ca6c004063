#include <map>
#include <numbers>
#include <queue>

#include <fmt/core.h>

#include "core/random.h"
#include "sim/navigation/path_searches.h"
#include "sim/navigation/planner.h"
#include "support/ground.h"
#include "support/stage.h"

namespace bestiary::test {

using namespace sim;

namespace {

// An errand has a search of its own, and a chase follows a shared field.
class Navigating : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(, Navigating, testing::Values("move_to(mark)", "chase"),
                         [](const auto& given) { return given.index == 0 ? "Errand" : "Chase"; });

// It walks 2 pixels a tick.
Draft walking(const Rows& rows, const std::string& verb, int side = 12, const std::string& keys = "") {
    return Draft()
        .level(rows, keys, "'c' = 'crate'")
        .creature("crate", "solid = true\nbody.size = [16, 16]")
        .creature("mark", "team = 'players'\nbody = { size = [1, 1], through = true }")
        .creature("walker", fmt::format("team = 'foes'\nbody = {{ size = [{0}, {0}], speed = 120 }}\nstates.walk = {{ "
                                        "do = ['{1}'], go = ['there if arrived', 'stuck if blocked'] }}\n"
                                        "states.there = {{}}\nstates.stuck.do = ['{1}']\nstart = 'walk'",
                                        side, verb));
}

struct Walk {
    std::string end;
    Vec2 at;
    double length = 0;
    int ticks = 0;
    bool met_wall = false;
    std::vector<Vec2> steps;
};

Walk walk_on(Stage& stage, CreatureId walker, const Rows& rows, int side, int most_ticks) {
    Walk walk{.at = stage[walker].position};
    for (; walk.ticks < most_ticks && stage[walker].state == "walk"; ++walk.ticks) {
        stage.run();
        walk.length += apart(std::exchange(walk.at, stage[walker].position), stage[walker].position);
        walk.met_wall = walk.met_wall || is_in_wall(rows, walk.at, side);
        walk.steps.push_back(walk.at);
    }
    walk.end = stage[walker].state;
    return walk;
}

Walk walk_between(const Rows& rows, const std::string& verb, Vec2 from, Vec2 to, int side = 12) {
    Stage stage(walking(rows, verb, side));
    stage.spawn("mark", to);
    return walk_on(stage, stage.spawn("walker", from), rows, side, 3000);
}

// In tiles, to each block of `span` tiles a side that can be reached with no corner cut.
std::map<std::pair<int, int>, double> shortest_ways(const Rows& rows, Point start, int span) {
    const auto fits = [&](int x, int y) {
        return !is_in_wall(rows, {x * 16 + span * 8, y * 16 + span * 8}, span * 16);
    };
    std::map<std::pair<int, int>, double> found;
    std::priority_queue<std::tuple<double, int, int>> open;
    if (fits(start.x, start.y)) open.emplace(0, start.x, start.y);
    while (!open.empty()) {
        const auto [minus_length, x, y] = open.top();
        open.pop();
        if (!found.emplace(std::pair(x, y), -minus_length).second) continue;
        for (const int across : {-1, 0, 1}) {
            for (const int down : {-1, 0, 1}) {
                if (fits(x + across, y + down) && fits(x + across, y) && fits(x, y + down))
                    open.emplace(minus_length - std::hypot(across, down), x + across, y + down);
            }
        }
    }
    return found;
}

TEST_P(Navigating, FindsTheShortestWayOrTheNearestPlaceOnRandomGround) {
    int reached = 0, unreachable = 0;
    for (std::uint32_t index = 0; index < 750; ++index) {
        // The first has a goal between two corners, which only one side leads to.
        const std::uint32_t seed = index == 0 ? 2108 : index;
        std::uint32_t draws = 0;
        const auto roll = [&](int sides) { return static_cast<int>(random_bits(1, seed, draws++) % sides); };
        const int side = std::array{6, 12, 16, 24, 32, 40}[roll(6)], span = (side + 15) / 16;
        Rows rows = open_ground(40, 24);
        for (int walls = (150 + roll(300)) / (span * span); walls > 0; --walls) rows[roll(24)][roll(40)] = '#';
        const Point start{roll(40), roll(24)}, goal{roll(40), roll(24)};
        const auto middle = [&](int x, int y) { return Vec2{x * 16 + span * 8, y * 16 + span * 8}; };
        const auto ways = shortest_ways(rows, start, span);
        if (ways.empty() || is_in_wall(rows, middle(goal.x, goal.y), span * 16)) continue;

        SCOPED_TRACE(testing::Message() << "seed " << seed << ", side " << side);
        const Vec2 to = middle(goal.x, goal.y);
        const Walk walk = walk_between(rows, GetParam(), middle(start.x, start.y), to, side);
        ASSERT_FALSE(walk.met_wall);
        if (const auto way = ways.find({goal.x, goal.y}); way != ways.end()) {
            ++reached;
            EXPECT_EQ(walk.end, "there");
            EXPECT_LE(walk.ticks * 2, way->second * 16 * 1.1 + 24);
        } else {
            ++unreachable;
            double nearest = 1e9;
            for (const auto& [place, length] : ways)
                nearest = std::min(nearest, apart(middle(place.first, place.second), to));
            EXPECT_NE(walk.end, "walk");
            // A search aims at the goal's tile, and not at the point within that.
            EXPECT_LE(apart(walk.at, to), nearest + (span == 1 ? 0.01 : 16));
        }
    }
    EXPECT_GT(reached, 80);
    EXPECT_GT(unreachable, 15);
}

TEST_P(Navigating, GoesRoundASolidThatIsOnlyPushedOrHasNoSpeed) {
    const Rows rows{".........", "....c....", "....c....", "....c....", "........."};
    for (const char* keys : {"on.hit = ['push(50, 0)']", "body.speed = 0\ndo = ['chase']"}) {
        Stage stage(
            walking(rows, GetParam()).creature("crate", fmt::format("solid = true\nbody.size = [16, 16]\n{}", keys)));
        stage.spawn("mark", tile_middle({8, 2}));
        EXPECT_EQ(walk_on(stage, stage.spawn("walker", tile_middle({0, 2})), rows, 12, 200).end, "there") << keys;
    }
}

TEST(Errand, NeitherWaitsForHopelessOnesNorFloodsTheLevelFromACell) {
    Rows rows = open_ground(600, 600);
    for (std::string& row : rows) row[300] = '#';
    for (int y = 10; y < 15; ++y) rows[y].replace(10, 5, y == 10 || y == 14 ? "#####" : "#...#");
    Stage stage(walking(rows, "move_to(mark)").creature("dreamer", "do = ['move_to(point(8000, 8000))']"));
    stage.spawn("mark", tile_middle({16, 12}));
    const Walk shut_in = walk_on(stage, stage.spawn("walker", tile_middle({11, 11})), rows, 12, 30);
    EXPECT_EQ(shut_in.end, "stuck");
    EXPECT_EQ(shut_in.at, (Vec2{218, 200}));
    for (int i = 0; i < 6; ++i) stage.spawn("dreamer", tile_middle({100 + i, 100}));
    stage.run(2);
    EXPECT_EQ(walk_on(stage, stage.spawn("walker", tile_middle({8, 12})), rows, 12, 110).end, "there");
}

TEST_P(Navigating, NeverSlipsBetweenTwoCorners) {
    const Walk walk = walk_between({"...#", "..#.", ".#..", "#..."}, GetParam(), {24, 24}, {56, 56}, 2);
    EXPECT_EQ(walk.end, "stuck");
    EXPECT_LT(walk.at.x + walk.at.y, 64);
}

TEST_P(Navigating, TakesTheDoorThatItsBodyFits) {
    const Rows rows{".....#.....", "...........", ".....#.....", ".....#.....", "...........",
                    "...........", ".....#.....", "...........", "...........", "..........."};
    for (const auto& [side, top, bottom] : {std::tuple(16, 16, 32), std::tuple(17, 64, 96), std::tuple(33, 112, 160)}) {
        const Walk walk = walk_between(rows, GetParam(), {24, 24}, {152, 24}, side);
        EXPECT_EQ(walk.end, "there") << side;
        const auto door = std::find_if(walk.steps.begin(), walk.steps.end(), [](Vec2 at) { return at.x > 88; });
        ASSERT_NE(door, walk.steps.end());
        EXPECT_TRUE(door->y > top && door->y < bottom) << side << " passed at " << *door;
    }
}

TEST_P(Navigating, WalksInStraightLinesAndNotInEighthsOfATurn) {
    Rows rows = open_ground(41, 14);
    for (int y = 0; y < 9; ++y) rows[y][20] = '#';
    const Walk walk = walk_between(rows, GetParam(), tile_middle({0, 1}), tile_middle({40, 1}));
    EXPECT_EQ(walk.end, "there");
    const double taut = 2 * 16 * (std::hypot(19, 8) + 1), by_eighths = 2 * 16 * (8 * std::numbers::sqrt2 + 12);
    EXPECT_LT(walk.length, taut + (by_eighths - taut) / 4);
}

TEST_P(Navigating, FollowsTilesThatChange) {
    Rows rows = open_ground(21, 15);
    for (int y = 1; y < 14; ++y) rows[y][10] = '#';
    // The near door shuts in its face; as it makes for the far one, a third opens.
    Stage stage(walking(rows, GetParam(), 12,
                        "do = ['set_tile(point(168, 8), solid) if clock == 1', "
                        "'set_tile(point(168, 120), empty) if clock == 1.5']"));
    stage.spawn("mark", tile_middle({20, 2}));
    const CreatureId walker = stage.spawn("walker", tile_middle({0, 2}));
    std::swap(rows[0][10], rows[7][10]);
    const Walk walk = walk_on(stage, walker, rows, 12, 400);
    EXPECT_EQ(walk.end, "there");
    EXPECT_FALSE(walk.met_wall);
    EXPECT_LT(walk.steps[59].y, 24);
    for (const Vec2 step : walk.steps) ASSERT_LT(step.y, 136);
}

TEST_P(Navigating, WaitsAtAShutDoorAndGoesOnWhenItOpens) {
    const Rows rows{"...#...", "...#...", "...#...", "...#...", "...#..."};
    Stage stage(walking(rows, GetParam(), 12, "do = ['set_tile(point(56, 72), empty) if clock == 2']"));
    const Vec2 goal = tile_middle({6, 0});
    stage.spawn("mark", goal);
    const CreatureId walker = stage.spawn("walker", tile_middle({0, 3}));
    stage.run(110);
    EXPECT_EQ(stage[walker].state, "stuck");
    EXPECT_EQ(stage[walker].position, (Vec2{42, 8}));
    stage.run(130);
    EXPECT_LT(apart(stage[walker].position, goal), 10);
}

TEST_P(Navigating, GoesRoundSolidCreaturesThatStandStill) {
    const Walk walk = walk_between({"..ccc....", "....c....", "....c....", "..ccc....", "........."}, GetParam(),
                                   tile_middle({3, 1}), tile_middle({7, 1}));
    EXPECT_EQ(walk.end, "there");
}

// One corridor that winds through the whole level.
Rows serpentine(int side) {
    Rows rows = open_ground(side, side);
    for (int y = 1; y < side; y += 2) {
        rows[y].assign(side, '#');
        rows[y][y % 4 == 1 ? side - 1 : 0] = '.';
    }
    return rows;
}

// The level is about the largest in which a lone walker waits for an exact search.
TEST_P(Navigating, SpreadsALongSearchOverTicksAndASnapshotHoldsItsProgress) {
    const Content content = walking(serpentine(313), GetParam()).content();
    Stage stage(content);
    stage.spawn("mark", tile_middle({0, 312}));
    const CreatureId walker = stage.spawn("walker", tile_middle({150, 0}));
    const auto settled = [&] {
        const Navigation& navigation = simulation_of(stage.world).navigation;
        std::int64_t sum = navigation.path_search.progress.settled;
        for (const FlowField& field : navigation.fields)
            sum += field.near.progress.settled + field.far.progress.settled;
        return sum;
    };
    World twin(content);
    while (stage[walker].position.x < 152 * 16) {
        ASSERT_LT(stage.world.tick(), 200);
        if (stage.world.tick() % 20 == 10) twin.restore(stage.world.snapshot());
        const std::int64_t before = settled();
        stage.run();
        twin.step();
        ASSERT_LE(settled() - before, near_effort + far_effort + path_effort);
        ASSERT_TRUE(stage.world.tick() <= 10 || twin.hash() == stage.world.hash());
    }
    EXPECT_GT(stage.world.tick(), 156 * 312 / far_effort);
}

TEST_P(Navigating, ServesMoreGoalsThanThereAreFields) {
    constexpr int pairs = 3 * max_flow_fields;
    Rows rows = open_ground(21, pairs + 1);
    for (int y = 0; y < pairs; ++y) rows[y][10] = '#';
    Stage stage(Draft()
                    .level(rows)
                    .creature("post", "team = 'players'\nenter = ['spawn(walker, at = position - point(300, 0))']")
                    .creature("walker", fmt::format("team = 'foes'\ntarget = 'owner'\nvars.mark = 'creature'\n"
                                                    "body = {{ speed = 240, crowd = false }}\n"
                                                    "do = ['mark = owner', '{}']",
                                                    GetParam())));
    std::vector<CreatureId> table;
    table.reserve(pairs);
    for (int y = 0; y < pairs; ++y) table.push_back(stage.spawn("post", tile_middle({20, y})));
    stage.run(480);
    ASSERT_EQ(stage.count("walker"), pairs);
    for (const CreatureId id : stage.world.creatures()) {
        if (stage[id].kind != "walker") continue;
        EXPECT_LT(apart(stage[id].position, stage[stage[id].target].position), 18);
    }
}

TEST(Navigation, AChaserKeepsUpWithATargetThatRunsRoundAWall) {
    Rows rows = open_ground(60, 60);
    for (int y = 10; y < 50; ++y) rows[y].replace(10, 40, 40, '#');
    Stage stage(walking(rows, "chase"));
    const CreatureId mark = stage.spawn("mark", tile_middle({55, 55})),
                     walker = stage.spawn("walker", tile_middle({5, 5}));
    for (int tick = 0; tick < 1500 && stage[walker].state == "walk"; ++tick, stage.run())
        stage.world.creature(mark).place({888 - std::max(tick - 800, 0), 888 - std::min(tick, 800)});
    EXPECT_EQ(stage[walker].state, "there");
}

TEST(Navigation, AStandOffIsNotTakenBehindAWall) {
    const Rows rows{"...#...", "...#...", "...#...", "...#...", "......."};
    const Walk walk = walk_between(rows, "chase(40)", tile_middle({2, 0}), tile_middle({4, 0}));
    EXPECT_EQ(walk.end, "there");
    EXPECT_GT(walk.at.x, 64);
    EXPECT_NEAR(apart(walk.at, tile_middle({4, 0})), 40, 3);
}

}  // namespace
}  // namespace bestiary::test
