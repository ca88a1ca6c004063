// The verbs that walk, on the grid.
#include <set>

#include <gmock/gmock.h>

#include "core/random.h"
#include "support/stage.h"

namespace bestiary::test {

using namespace core;

namespace {

Vec2 on_tile(int column, int row) { return {column * 16 + 8, row * 16 + 8}; }

Draft board(const std::vector<std::string>& rows, const std::string& walker) {
    return Draft()
        .creature("hero", "team = 'players'\nhealth = 100")
        .creature("crate", "solid = true")
        .creature("walker", walker)
        .creature("bomb",
                  "solid = 'once-clear'\nstates.idle.go = ['blast if time >= 2.5']\nstates.blast.hit = { shape = "
                  "'cross', length = 64, teams = 'all' }")
        .level(rows, "grid = true", "'@' = 'hero'\nw = 'walker'\nx = 'crate'\nb = 'bomb'");
}

// By a search of its own.
int steps_between(std::vector<std::string> rows, Point from, Point to) {
    std::vector<std::pair<Point, int>> queue{{from, 0}};
    for (std::size_t i = 0; i < queue.size(); ++i) {
        const auto [at, steps] = queue[i];
        if (at == to) return steps;
        for (const Point next : {Point{at.x + 1, at.y}, {at.x - 1, at.y}, {at.x, at.y + 1}, {at.x, at.y - 1}}) {
            char& cell = rows[next.y][next.x];
            if (cell != '#' && cell != 'x') queue.emplace_back(next, steps + 1);
            cell = '#';
        }
    }
    return -1;
}

TEST(OnTheGrid, ChaseAndMoveToGetThroughRandomMazes) {
    int open_mazes = 0;
    for (std::uint32_t seed = 0; seed < 200; ++seed) {
        std::vector<std::string> rows(25, std::string(31, '#'));
        for (std::uint32_t y = 1; y < 24; ++y) {
            for (std::uint32_t x = 1; x < 30; ++x) rows[y][x] = "#x#........"[random_bits(seed, x, y) % 11];
        }
        rows[1][1] = 'w';
        rows[23][29] = '@';
        const int least = steps_between(rows, {1, 1}, {29, 23});
        if (least < 0) continue;
        ++open_mazes;
        for (const char* verb : {"chase", "move_to(target.position)"}) {
            Stage stage(board(rows, std::string("team = 'm'\nbody.speed = 240\ndo = ['") + verb + "']"));
            stage.run(4 * least * 5 / 4 + 8);
            EXPECT_EQ(stage[stage.first("walker")].position, on_tile(29, 23)) << verb << " in maze " << seed;
        }
    }
    EXPECT_GT(open_mazes, 50);
}

TEST(OnTheGrid, OneThatDriftsThroughCratesStillGoesRoundWalls) {
    const std::vector<std::string> rows{"#######", "#wx#x@#", "#.x#x.#", "#.xxx.#", "#######"};
    for (const char* kind : {"grid", "free"}) {
        const std::string chaser = std::string("team = 'm'\ndo = ['chase']\nbody.kind = '") + kind + "'\n";
        Stage drifts(board(rows, chaser + "body.through = 'solids'")), walks(board(rows, chaser));
        int lowest = 0;
        for (int tick = 0; tick < 200; ++tick, drifts.run(), walks.run())
            lowest = std::max(lowest, drifts[drifts.first("walker")].position.y.floor());
        EXPECT_GT(lowest, 48) << kind;
        EXPECT_LT(length(drifts[drifts.first("walker")].position - on_tile(5, 1)), 20) << kind;
        EXPECT_LT(walks[walks.first("walker")].position.x, 32) << kind;
    }
}

TEST(OnTheGrid, AvoidFindsShelterRoundACornerAndWaitsThere) {
    Stage stage(board({"########", "#bw..@.#", "###.####", "########"},
                      "team = 'm'\nhealth = 9\ndo = ['chase', 'avoid(bomb)']"));
    stage.run(200);
    EXPECT_EQ(stage[stage.first("walker")].position, on_tile(3, 2));
    EXPECT_EQ(stage[stage.first("walker")].health, 9);
    EXPECT_LT(stage[stage.first("hero")].health, 100);
}

TEST(OnTheGrid, WanderVisitsEveryTileAndNeverStands) {
    Stage stage(board({"#######", "#w....#", "#.#.#x#", "#....x#", "#######"}, "do = ['wander']"));
    std::set<std::pair<int, int>> visited;
    const CreatureId walker = stage.first("walker");
    for (int tick = 0; tick < 6000; ++tick) {
        const Vec2 before = stage[walker].position;
        stage.run();
        ASSERT_NE(stage[walker].position, before);
        visited.emplace(before.x.floor() / 16, before.y.floor() / 16);
    }
    EXPECT_EQ(visited.size(), 11U);
}

TEST(OnTheGrid, KeepDistanceAndFleeStopOnTiles) {
    const std::vector<std::string> rows{"############", "#@w........#", "############"};
    const auto end_of = [&](const std::string& verb) {
        Stage stage(board(rows, "team = 'm'\ndo = ['" + verb + "']"));
        stage.run(200);
        const Vec2 end = stage[stage.first("walker")].position;
        stage.run(7);
        EXPECT_EQ(stage[stage.first("walker")].position, end) << verb;
        return end;
    };
    EXPECT_EQ(end_of("keep_distance(60, 100)"), on_tile(5, 1));
    EXPECT_EQ(end_of("keep_distance(36, 44)"), on_tile(3, 1)) << "no tile is in that range";
    EXPECT_EQ(end_of("flee"), on_tile(10, 1));
}

}  // namespace
}  // namespace bestiary::test
