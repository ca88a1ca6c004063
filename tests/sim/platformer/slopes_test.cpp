// Platformers on slopes of any angle, on steps, and under sloped ceilings.
#include <cmath>
#include <numbers>

#include <fmt/core.h>

#include "sim/collision/collision_map.h"
#include "sim/platformer/side.h"

namespace bestiary::test {
namespace {

// A level of 16-pixel tiles whose ground has these heights at the tiles' sides, above a floor of whole tiles.
class Terrain {
public:
    static constexpr int floor_y = 16 * 23;

    explicit Terrain(const std::vector<double>& heights, bool hangs = false, int base_row = 23)
        : rows_(24, std::string(heights.size() - 1, '.')) {
        rows_.back().assign(heights.size() - 1, '#');
        for (std::size_t x = 0; x + 1 < heights.size(); ++x) {
            for (int level = 0; 16 * level + 0.01 < std::max(heights[x], heights[x + 1]); ++level) {
                rows_[hangs ? base_row + level : base_row - 1 - level][x] =
                    symbol_for(heights[x] - 16 * level, heights[x + 1] - 16 * level, hangs);
            }
        }
    }

    Side with_hero(Vec2 at, const std::string& keys = "") const {
        return Side(side_on(
            rows_, fmt::format("enter = ['position = point({}, {})']\n{}", at.x.to_double(), at.y.to_double(), keys),
            "", legend_, "enter = ['spawn(hero)']"));
    }
    Draft draft(const std::string& goblin = "") const { return side_on(rows_, "", goblin, legend_); }

private:
    char symbol_for(double left, double right, bool hangs) {
        if (std::min(left, right) >= 16) return '#';
        const std::string corners = slope_corners(left, right, hangs, 4);
        legend_ += fmt::format("'{}' = {{ tile = 'solid', shape = [{}] }}\n", shape_symbols.at(used_), corners);
        return shape_symbols[used_++];
    }

    Rows rows_;
    std::string legend_;
    std::size_t used_ = 0;
};

// Four flat tiles, a ramp that rises to the right, and four more flat tiles.
std::vector<double> ramp(double degrees, int tiles) {
    std::vector<double> heights(4, 0);
    for (int x = 0; x <= tiles; ++x) heights.push_back(16 * x * std::tan(degrees * std::numbers::pi / 180));
    heights.resize(heights.size() + 4, heights.back());
    return heights;
}

bool is_clear(Side& side) {
    const sim::Simulation& sim = sim::simulation_of(side.world);
    return sim::CollisionMap(sim).is_clear_of_ground(sim.body_of(side.hero.slot));
}

TEST(Slopes, P8AndP9HoldAtAnyAngleUpToTheLimit) {
    for (const double degrees : {3.0, 14.0, 26.565, 33.0, 45.0, 50.0, 64.0, 75.0}) {
        for (const int speed : {30, 90, 180, 600}) {
            SCOPED_TRACE(fmt::format("{} degrees at {}", degrees, speed));
            const int tiles = degrees > 50 ? 4 : 8;
            const std::vector<double> heights = ramp(degrees, tiles);
            Side side = Terrain(heights).with_hero(
                {20.25, Terrain::floor_y}, fmt::format("body.speed = {}\nbody.acceleration = 0\nbody.max_slope = {}\n"
                                                       "vars.walls = 0\non.wall = ['walls += 1']",
                                                       speed, std::max(degrees, 50.0)));
            side.run(2);
            const int ticks = 16 * (tiles + 5) * ticks_per_second / speed;
            const auto runs = [&](Action action, int count) {
                const Fixed from = side.at().x;
                side.player().press(action);
                EXPECT_FALSE(side.run_until(count, [&] { return !side.grounded() || !is_clear(side); }));
                side.player().release(action);
                EXPECT_NEAR(abs(side.at().x - from).to_double(), 1.0 * count * speed / ticks_per_second, 0.5);
            };
            runs(Action::right, ticks);
            EXPECT_NEAR(side.at().y.to_double(), Terrain::floor_y - heights.back(), 0.01);
            runs(Action::left, ticks);
            EXPECT_EQ(side.at().y, Terrain::floor_y);
            runs(Action::right, ticks / 2);
            const Vec2 halfway = side.at();
            side.run(600);
            EXPECT_EQ(side.at(), halfway);
            EXPECT_TRUE(side.ticks_of(Event::Type::land).empty());
            EXPECT_EQ(side.number("walls", side.hero), 0);
        }
    }
}

TEST(Slopes, ASteeperOneStopsAWalkAndShedsWhoeverLandsOnIt) {
    const std::vector<double> heights = ramp(60, 4);
    Side side = Terrain(heights).with_hero({20, Terrain::floor_y}, "body.jumps = 1");
    side.hold(Action::right, 120);
    EXPECT_EQ(side.at(), (Vec2{58, Terrain::floor_y}));
    side.player().press(Action::right);
    for (int jump = 0; jump < 10; ++jump) {
        side.hold(Action::jump, 30);
        side.run();
        EXPECT_GT(side.at().y, Terrain::floor_y - 50) << "jumping gains no foothold";
    }
    side.player().release(Action::right);
    side.world.creature(side.hero).place({110, Terrain::floor_y - 120});
    EXPECT_TRUE(side.run_until(120, [&] { return side.grounded(); }));
    EXPECT_EQ(side.at().y, Terrain::floor_y);
}

TEST(Slopes, ABodyWedgedBetweenTwoSteepOnesCanJumpOut) {
    Side side = Terrain({32, 32, 32, 0, 32, 32, 32}).with_hero({44, Terrain::floor_y - 60});
    ASSERT_TRUE(side.run_until(200, [&] { return side.grounded(); }));
    side.player().press(Action::right);
    side.hold(Action::jump, 60);
    EXPECT_EQ(side.at().y, Terrain::floor_y - 32);
}

TEST(Slopes, P11HoldsOffTheTopOfARamp) {
    for (const int tick : {6, 7}) {
        const std::string legend = "'r' = { tile = 'solid', shape = [[0, 16], [16, 9], [16, 16]] }";
        Side side(side_on(under_sky(6, {"@.r.....", "###.....", "........", "........", "########"}),
                          "body.jumps = 1\nbody.jump_buffer = 0", "", legend));
        side.player().press(Action::right);
        ASSERT_TRUE(side.run_until(200, [&] { return !side.grounded(); }));
        side.run(tick - 2);
        side.hold(Action::jump, 2);
        EXPECT_EQ(side.jumps(), tick == 6 ? 1U : 0U) << tick;
    }
}

TEST(Slopes, P10HoldsForALiftThatPassesAHill) {
    const std::string legend =
        std::string(lift_legend) + "'r' = { tile = 'solid', shape = [[0, 16], [16, 13], [16, 16]] }";
    Side side(side_on(under_sky(3, {"..@.......", "..L.......", "....r.....", "##########"}), "", "", legend));
    ASSERT_TRUE(side.run_until(60, [&] { return side.grounded(); }));
    const CreatureId lift = side.first("lift");
    const Vec2 offset = side.at() - side.at(lift);
    EXPECT_FALSE(side.run_until(600, [&] { return !side.grounded() || side.at() - side.at(lift) != offset; }));
}

TEST(Steps, ABodyWalksUpAndDownThoseNoHigherThanItsStepUp) {
    for (const auto& [height, step_up] :
         {std::pair(2, 4), std::pair(4, 4), std::pair(5, 4), std::pair(8, 8), std::pair(1, 0)}) {
        const std::string legend =
            fmt::format("'s' = {{ tile = 'solid', shape = [[0, {0}], [16, {0}], [16, 16], [0, 16]] }}", 16 - height);
        Side side(
            side_on(under_sky(2, {"@..ss...", "########"}), fmt::format("body.step_up = {}", step_up), "", legend));
        side.hold(Action::right, 120);
        EXPECT_EQ(side.at(), (Vec2{height <= step_up ? 122 : 42, 48})) << height;
        EXPECT_TRUE(side.ticks_of(Event::Type::land).empty()) << height;
    }
}

TEST(Steps, AFineGridOfWholeTilesCanStandInForASlope) {
    Rows rows(20, std::string(60, '.'));
    for (int step = 0; step < 6; ++step) rows[19 - step].replace(step * 8, 60 - step * 8, 60 - step * 8, '#');
    rows[18][3] = '@';
    Side side(side_on(rows, "", "", "", "tile = 2"));
    side.hold(Action::right, 120);
    EXPECT_EQ(side.at(), (Vec2{114, 28}));
}

TEST(Ceilings, ASlopedOneStopsAWalkWhereTheHeadMeetsItAndNeverTrapsTheBody) {
    const std::vector<double> depths{0, 0, 0, 0, 8, 16, 24, 32, 32, 32};
    Side side = Terrain(depths, true, 21).with_hero({20, Terrain::floor_y});
    side.hold(Action::right, 200);
    EXPECT_NEAR(side.at().x.to_double(), 78, 0.1);
    EXPECT_EQ(side.at().y, Terrain::floor_y);
    side.player().press(Action::right);
    side.hold(Action::jump, 30);
    side.player().release(Action::right);
    EXPECT_TRUE(is_clear(side));
    side.hold(Action::left, 120);
    EXPECT_EQ(side.at(), (Vec2{6, Terrain::floor_y}));
}

// The ground is a random line that is nowhere too steep, so nothing but a seam could stop the walk or end it in the
// air.
TEST(Slopes, NoSeamOfRandomGroundStopsAWalk) {
    std::mt19937 random(1);
    const auto between = [&](int least, int most) { return least + static_cast<int>(random() % (most - least + 1U)); };
    for (int round = 0; round < 150; ++round) {
        std::vector<double> heights{20};
        while (heights.size() < 24)
            heights.push_back(std::clamp(heights.back() + between(-180, 180) / 10.0, 0.0, 60.0));
        const int width = between(2, 30), speed = std::array{25, 90, 333, 900}[round % 4];
        Stage stage(Terrain(heights).draft().creature(
            "walker", fmt::format("like = 'player'\nbody = {{ size = [{}, {}], speed = {}, acceleration = 0 }}", width,
                                  between(4, 30), speed)));
        const CreatureId walker = stage.spawn("walker", {16, Terrain::floor_y - 70});
        stage.run(60);
        for (const Action action : {Action::right, Action::left}) {
            stage.player().press(action);
            for (int tick = 0; tick < 23 * 16 * ticks_per_second / speed + 2; ++tick) {
                stage.run();
                ASSERT_TRUE(stage.world.creature(walker).grounded()) << round << " at " << stage[walker].position;
            }
            stage.player().release(action);
            ASSERT_EQ(stage[walker].position.x, action == Action::right ? 23 * 16 - Fixed(width) / 2 : Fixed(width) / 2)
                << round;
        }
    }
}

TEST(Slopes, AWaryPatrollerCrossesGentleHillsAndTurnsAtACliff) {
    Stage stage(Terrain({0, 0, 10, 27, 20, 5, 12, 12, 12, 60, 60}).draft().creature("guard", "like = 'patroller'"));
    const CreatureId guard = stage.spawn("guard", {20, Terrain::floor_y - 20});
    Fixed furthest, nearest = 100;
    for (int tick = 0; tick < 1200; ++tick) {
        stage.run();
        furthest = std::max(furthest, stage[guard].position.x);
        if (furthest > 100) nearest = std::min(nearest, stage[guard].position.x);
    }
    EXPECT_NEAR(furthest.to_double(), 122, 4);
    EXPECT_LT(nearest, 10);
}

}  // namespace
}  // namespace bestiary::test
