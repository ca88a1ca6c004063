// Crowds of walkers with goals of their own, and the coarse paths that they follow.
#include <numbers>
#include <queue>

#include "sim/state/simulation.h"
#include "support/errands.h"
#include "support/stage.h"

namespace bestiary::test {
namespace {

constexpr int half_a_second = 30;

std::string terrain_name(const testing::TestParamInfo<Terrain>& given) {
    return std::array{"Blocks", "Maze", "Rooms", "Shapes", "Grid", "Ledges"}[static_cast<std::size_t>(given.param)];
}

// Returns the length in pixels of the shortest way by empty tiles, or -1 if there is none.
double shortest_way(const Rows& rows, const Errands::Walker& walker, bool has_diagonals) {
    const auto width = static_cast<int>(rows[0].size()), height = static_cast<int>(rows.size());
    const auto is_open = [&](int x, int y) { return x >= 0 && y >= 0 && x < width && y < height && rows[y][x] == '.'; };
    const Point goal{walker.goal.x.floor() / 16, walker.goal.y.floor() / 16};
    std::vector<double> lengths(rows.size() * width, 1e9);
    std::priority_queue<std::pair<double, int>> open;
    const auto offer = [&](int x, int y, double length) {
        if (length > lengths[y * width + x] - 1e-6) return;
        lengths[y * width + x] = length;
        const int across = std::abs(goal.x - x), down = std::abs(goal.y - y);
        open.emplace(-(length + across + down - (has_diagonals ? 0.586 * std::min(across, down) : 0)), y * width + x);
    };
    for (offer(walker.start.x.floor() / 16, walker.start.y.floor() / 16, 0); !open.empty();) {
        const int cell = open.top().second, x = cell % width, y = cell / width;
        open.pop();
        if (Point{x, y} == goal) return 16 * lengths[cell];
        for (int across = -1; across <= 1; ++across) {
            for (int down = -1; down <= 1; ++down) {
                if ((has_diagonals || across * down == 0) && is_open(x + across, y + down) && is_open(x + across, y) &&
                    is_open(x, y + down))
                    offer(x + across, y + down, lengths[cell] + (across * down == 0 ? 1 : std::numbers::sqrt2));
            }
        }
    }
    return -1;
}

class OwnGoals : public testing::TestWithParam<Terrain> {};
INSTANTIATE_TEST_SUITE_P(, OwnGoals,
                         testing::Values(Terrain::blocks, Terrain::maze, Terrain::rooms, Terrain::shapes, Terrain::grid,
                                         Terrain::ledges),
                         terrain_name);

TEST_P(OwnGoals, TenThousandWalkersSetOffWithinHalfASecond) {
    Errands errands(GetParam(), GetParam() == Terrain::ledges ? Size{600, 200} : Size{1000, 1000}, "crowd = false");
    Stage stage(bake(errands.source).or_exit());
    errands.spawn_walkers(stage.world, 10'000);
    for (int tick = 0; tick < half_a_second; ++tick) {
        stage.run();
        errands.count_waiting(stage.world);
    }
    EXPECT_EQ(errands.count_waiting(stage.world), 0);
    EXPECT_THAT(stage.ticks_of(Event::Type::overload), testing::IsEmpty());
}

TEST_P(OwnGoals, EveryWalkerArrivesByASensiblePath) {
    const Terrain terrain = GetParam();
    const bool is_side_on = terrain == Terrain::ledges;
    const Size size = is_side_on ? Size{150, 50} : terrain == Terrain::maze ? Size{100, 80} : Size{160, 128};
    Errands errands(terrain, size, is_side_on ? "crowd = false\nspeed = 90" : "crowd = false\nspeed = 240");
    Stage stage(bake(errands.source).or_exit());
    errands.spawn_walkers(stage.world, 150);
    std::vector<double> walked(errands.walkers.size());
    std::vector<Vec2> places;
    for (const Errands::Walker& walker : errands.walkers) places.push_back(walker.start);
    for (int tick = 0, still = 0; tick < 20'000 && still < 120; ++tick, ++still) {
        stage.world.step();
        for (std::size_t i = 0; i < places.size(); ++i) {
            const Vec2 now = sim::simulation_of(stage.world).creatures.position[errands.walkers[i].id.slot];
            if (now != places[i]) still = 0;
            walked[i] += apart(std::exchange(places[i], now), now);
        }
    }
    double all_walked = 0, all_shortest = 0;
    for (std::size_t i = 0; i < places.size(); ++i) {
        const Errands::Walker& walker = errands.walkers[i];
        SCOPED_TRACE(testing::Message() << "from " << walker.start << " to " << walker.goal);
        const double shortest = is_side_on ? apart(walker.start, walker.goal)
                                           : shortest_way(errands.rows, walker, terrain != Terrain::grid);
        if (shortest < 0) continue;
        EXPECT_EQ(places[i], walker.goal);
        if (!is_side_on) {
            EXPECT_LE(walked[i], (terrain == Terrain::rooms ? 2 : 1.3) * shortest + 64);
        }
        all_walked += walked[i];
        all_shortest += shortest;
    }
    // Side-on, the measure is the straight line, and every jump is a detour from that.
    EXPECT_LE(all_walked / all_shortest, is_side_on ? 2 : 1.04);
    RecordProperty("detour", std::to_string(all_walked / all_shortest));
}

// The restored world surveys the whole level, where the other has only mended its graph.
TEST_P(OwnGoals, ARestoredWorldPlaysOnTheSameWhileTheLevelChanges) {
    Errands errands(GetParam(), {130, 100}, "speed = 200",
                    "do = ['set_tile(random_point, solid)', 'spawn(crate, at = random_point) if chance(0.3)', "
                    "'set_tile(point(random(0, 2080), random(0, 1600)), empty)']");
    errands.source.files.emplace("creatures/crate.toml", "solid = true\nstates.idle.go = ['gone if time > 1']");
    const Content content = bake(errands.source).or_exit();
    Stage stage(content);
    errands.spawn_walkers(stage.world, 100);
    std::optional<World> twin;
    for (int tick = 0; tick < 300; ++tick) {
        if (tick % 50 == 0) twin.emplace(content).restore(stage.world.snapshot());
        stage.world.step();
        twin->step();
        ASSERT_EQ(twin->hash(), stage.world.hash()) << tick;
    }
}

Draft with_walker(const Rows& rows, const std::string& verb, const std::string& keys = "", int side = 12) {
    return Draft()
        .level(rows, keys, "'c' = 'crate'")
        .creature("crate", "solid = true\nbody.size = [16, 16]\nstates.idle.go = ['gone if clock > 4']")
        .creature("mark", "team = 'players'\nbody = { size = [1, 1], through = true }")
        .creature("walker", fmt::format("team = 'foes'\nvars.was_blocked = false\n"
                                        "body = {{ size = [{0}, {0}], speed = 960, crowd = false }}\n"
                                        "do = ['was_blocked = true if blocked', '{1}']",
                                        side, verb));
}

// A wall runs down the middle of a level that is too large for an exact search.
Rows divided_level() {
    Rows rows = open_ground(400, 400);
    for (std::string& row : rows) row[200] = '#';
    return rows;
}

TEST(CoarsePaths, LeadAsNearAsTheyCanAndGoOnWhenAWayOpens) {
    for (const char* keys : {"", "do = ['set_tile(point(3208, 808), empty) if clock == 4']"}) {
        Rows rows = divided_level();
        if (*keys == 0) rows[50][200] = 'c';
        Stage stage(with_walker(rows, "move_to(mark)", keys));
        stage.spawn("mark", tile_middle({300, 150}));
        const CreatureId walker = stage.spawn("walker", tile_middle({50, 100}));
        stage.run(230);
        EXPECT_EQ(stage[walker].position, (Vec2{200 * 16 - 6, 150 * 16 + 8}));
        EXPECT_TRUE(std::get<bool>(stage.variable("was_blocked", walker).value));
        stage.run(300);
        EXPECT_EQ(stage[walker].position, tile_middle({300, 150}));
    }
}

TEST(CoarsePaths, TakeTheDoorThatTheBodyFits) {
    Rows rows = divided_level();
    for (const int row : {100, 160, 161}) rows[row][200] = '.';
    for (const auto& [side, door] : {std::pair(16, 100), std::pair(24, 161)}) {
        Stage stage(with_walker(rows, "move_to(mark)", "", side));
        stage.spawn("mark", tile_middle({300, 100}));
        const CreatureId walker = stage.spawn("walker", tile_middle({100, 100}));
        while (stage[walker].position.x < 200 * 16 && stage.world.tick() < 300) stage.run();
        EXPECT_NEAR(stage[walker].position.y.to_double(), door * 16, 24) << side;
        stage.run(200);
        EXPECT_EQ(stage[walker].position, tile_middle({300, 100})) << side;
        EXPECT_FALSE(std::get<bool>(stage.variable("was_blocked", walker).value));
    }
}

TEST(CoarsePaths, LeadAChaserUntilItsFlowFieldHasSpreadThatFar) {
    Rows rows = open_ground(700, 700);
    for (int y = 1; y < 700; ++y) rows[y][5] = '#';
    Stage stage(with_walker(rows, "chase"));
    stage.spawn("mark", tile_middle({690, 690}));
    const CreatureId walker = stage.spawn("walker", tile_middle({4, 600}));
    stage.run(half_a_second);
    EXPECT_LT(stage[walker].position.y, 580 * 16);
    stage.run(1700);
    EXPECT_LT(apart(stage[walker].position, tile_middle({690, 690})), 12);
}

// The level has about 70 cells of the fine grid for each walker, of which a wall hides most from their goal.
TEST(CoarsePaths, AreNotNeededByAThinCrowdAmongShapesWithOneGoal) {
    Rows rows = open_ground(140, 140);
    for (int y = 1; y < 140; ++y) rows[y][120] = '#';
    rows[70][130] = 'o';
    Stage stage(
        Draft()
            .level(rows, "", "o = { tile = 'solid', shape = [[8, 2], [14, 8], [8, 14], [2, 8]] }")
            .creature("walker", "body = { size = [12, 12], crowd = false }\ndo = ['move_to(point(2200, 1120))']"));
    std::vector<std::pair<CreatureId, Vec2>> walkers;
    for (int i = 0; i < 2000; ++i) {
        const Vec2 start = tile_middle({i % 50 * 2 + 2, i / 50 * 3 + 4});
        walkers.emplace_back(stage.spawn("walker", start), start);
    }
    stage.run(half_a_second);
    for (const auto& [walker, start] : walkers) ASSERT_NE(stage[walker].position, start);
    stage.run(half_a_second);
    EXPECT_THAT(sim::simulation_of(stage.world).navigation.paths, testing::IsEmpty());
}

}  // namespace
}  // namespace bestiary::test
