// Free bodies, shots, sight and grid bodies among shaped walls.
#include <cmath>
#include <numbers>

#include <fmt/core.h>

#include "sim/collision/collision_map.h"
#include "sim/ground/shaped_level.h"

namespace bestiary::test {
namespace {

constexpr double degree = std::numbers::pi / 180;

ShapedLevel random_level(Dice& dice, int walls = 24) {
    ShapedLevel level{.tile = std::array{8, 16, 16, 24, 32}[dice.below(5)]};
    level.scatter(dice, walls);
    return level;
}

Spot random_size(Dice& dice, const ShapedLevel& level) {
    return {2.0 + dice.below(level.tile), 2.0 + dice.below(level.tile)};
}

std::string body_of(Spot size, double speed, const std::string& more = "") {
    return fmt::format("body = {{ size = [{}, {}], speed = {}{} }}\n", size.x, size.y, speed, more);
}

// A level with one long wall through its middle, at an angle. The side that is clockwise from that angle is solid.
ShapedLevel slanted_level(double degrees, bool is_line) {
    const Spot along{std::cos(degrees * degree) * 400, std::sin(degrees * degree) * 400};
    Polygon wall{{200 - along.x, 200 - along.y}, {200 + along.x, 200 + along.y}};
    if (!is_line) wall.push_back({200 - along.y, 200 + along.x});
    return {.tiles = {25, 25}, .walls = {wall}};
}

Spot beside_wall(double degrees, double far) {
    return {200 + std::sin(degrees * degree) * far, 200 - std::cos(degrees * degree) * far};
}

TEST(ShapedWalls, NoBodyEndsInsideOne) {
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
        Dice dice(seed);
        const ShapedLevel level = random_level(dice);
        const Spot size = random_size(dice, level);
        const double speed = std::array{30, 90, 400, 3000, 20'000}[dice.below(5)];
        const char* const action = std::array{"wander", "flee", "chase", "avoid(mark)"}[seed % 4];
        const char* const more = std::array{"", "", ", acceleration = 600", ", gravity = 600"}[dice.below(4)];
        Stage stage(level.content(
            Draft()
                .creature("mark", "team = 'players'\nstates.go.hit = { damage = 0, radius = 40 }\n" +
                                      body_of({2, 2}, 40) + "states.go.do = ['wander']")
                .creature("walker", "team = 'foes'\n" + body_of(size, speed, more) +
                                        fmt::format("states.go.do = ['{}', 'push(random(-300, 300), random(-300, 300)) "
                                                    "if chance(0.02)']",
                                                    action))));
        stage.spawn("mark", vec_of(level.free_spot(dice, {2, 2})));
        std::vector<CreatureId> walkers;
        for (int i = 0; i < 12; ++i) walkers.push_back(stage.spawn("walker", vec_of(level.free_spot(dice, size))));
        for (int tick = 0; tick < 150; ++tick) {
            stage.run();
            for (const CreatureId id : walkers)
                ASSERT_TRUE(level.fits(spot_of(stage[id].position), shrunk(size))) << seed << " at tick " << tick;
        }
    }
}

TEST(ShapedWalls, ALineWithNoThicknessHoldsInACrowdAndItsShots) {
    for (std::uint32_t seed = 0; seed < 30; ++seed) {
        Dice dice(seed);
        ShapedLevel level{.tile = std::array{8, 16, 32}[seed % 3], .tiles = {32, 32}};
        const double middle = level.width() / 2.0;
        Polygon ring;
        const int sides = 4 + dice.below(9);
        const double first = seed % 5 == 0 ? 45 : dice.between(0, 90);
        for (int i = 0; i < sides; ++i) {
            const double angle = (first + 360.0 * i / sides) * degree;
            ring.push_back({middle + std::round(60 * std::cos(angle)), middle + std::round(60 * std::sin(angle))});
        }
        for (int i = 0; i < sides; ++i) level.walls.push_back({ring[i], ring[(i + 1) % sides]});
        const Spot size{1.0 + dice.below(10), 1.0 + dice.below(10)};
        const double speed = std::array{60, 500, 4000, 30'000}[dice.below(4)];
        Stage stage(level.content(
            Draft()
                .creature("pusher", "team = 'foes'\nstates.go.do = ['move(time * 90)']\n" + body_of(size, speed))
                .creature("shot",
                          "states.go.do = ['move(facing)']\n"
                          "on.wall = ['facing = 2 * angle(event.normal) + 180 - facing']\n" +
                              body_of(size, speed, ", slides = false"))));
        for (int i = 0; i < 40; ++i) {
            stage.spawn(i % 4 == 0 ? "shot" : "pusher",
                        vec_of({middle + dice.between(-15, 15), middle + dice.between(-15, 15)}), dice.below(360));
        }
        const ShapedLevel inside{level.tile, level.tiles, {ring}};
        for (int tick = 0; tick < 240; ++tick) {
            stage.run();
            for (const CreatureId id : stage.world.creatures()) {
                const Spot at = spot_of(stage[id].position);
                ASSERT_TRUE(level.fits(at, shrunk(size)) && !inside.fits(at, {0.1, 0.1}))
                    << seed << ": " << stage[id].kind << " at tick " << tick;
            }
        }
    }
}

TEST(ShapedWalls, ABodySlidesAlongASlantAtThePartOfItsSpeedThatRunsAlongIt) {
    for (std::uint32_t seed = 0; seed < 120; ++seed) {
        Dice dice(seed);
        const double slant = seed < 8 ? 45.0 * seed : dice.between(0, 360), speed = seed % 3 == 0 ? 150 : 60;
        const int into = 10 + dice.below(65), heading = static_cast<int>(slant) + (seed % 2 == 0 ? into : 180 - into);
        const Spot size{2.0 + dice.below(14), 2.0 + dice.below(14)};
        Stage stage(
            slanted_level(slant, seed % 4 < 2)
                .content(Draft().creature("walker", "states.go.do = ['move(facing)']\n" + body_of(size, speed))));
        const double touching =
            (std::fabs(std::sin(slant * degree)) * size.x + std::fabs(std::cos(slant * degree)) * size.y) / 2;
        const CreatureId walker = stage.spawn("walker", vec_of(beside_wall(slant, touching + 0.1)), heading);
        stage.run(3);
        const double expected = std::fabs(std::cos((heading - slant) * degree)) * speed / 60;
        for (int tick = 0; tick < 60; ++tick) {
            const Spot before = spot_of(stage[walker].position);
            stage.run();
            ASSERT_NEAR(distance_between(before, spot_of(stage[walker].position)), expected, 0.03)
                << seed << " at tick " << tick << ", slant " << slant << ", heading " << heading;
        }
    }
}

TEST(ShapedWalls, ABodySlidesRoundAnEllipseWithoutAStop) {
    for (int heading = 0; heading < 360; heading += 15) {
        ShapedLevel level{.tiles = {25, 25}, .walls = {{}}};
        for (int i = 0; i < 24; ++i)
            level.walls[0].push_back({200 + 40 * std::cos(i * 15 * degree), 200 + 34 * std::sin(i * 15 * degree)});
        Stage stage(
            level.content(Draft().creature("walker", "states.go.do = ['move(facing)']\n" + body_of({8, 8}, 60))));
        const Spot ahead{std::cos(heading * degree), std::sin(heading * degree)};
        const CreatureId walker = stage.spawn(
            "walker", vec_of({200 - 60 * ahead.x - 25 * ahead.y, 200 - 60 * ahead.y + 25 * ahead.x}), heading);
        stage.run(180);
        const Spot at = spot_of(stage[walker].position);
        EXPECT_GT((at.x - 200) * ahead.x + (at.y - 200) * ahead.y, 50) << heading;
    }
}

TEST(ShapedWalls, AFallingBodyRestsOnAGentleSlopeAndSlidesDownASteepOne) {
    const auto slid = [](double slant) {
        Stage stage(slanted_level(slant, false)
                        .content(Draft().creature("coin", body_of({6, 6}, 0, ", gravity = 600")), "view = 'side'"));
        const CreatureId coin = stage.spawn("coin", {200, 180});
        stage.run(50);
        return stage[coin].position.x.to_double() - 200;
    };
    EXPECT_EQ(slid(20), 0);
    EXPECT_EQ(slid(-45), 0);
    EXPECT_GT(slid(65), 20);
    EXPECT_LT(slid(-65), -20);
}

TEST(ShapedWalls, AShotFliesStraightAndStopsWhereItFirstTouches) {
    for (std::uint32_t seed = 0; seed < 40; ++seed) {
        Dice dice(seed);
        const ShapedLevel level = random_level(dice);
        const Spot size{1.0 + dice.below(6), 1.0 + dice.below(6)};
        Stage stage(level.content(Draft().creature(
            "shot", "states.go.do = ['move(facing)']\nstates.stopped = {}\nstart = 'go'\non.wall = ['go(stopped)']\n" +
                        body_of(size, std::array{300, 1000, 30'000}[seed % 3], ", slides = false"))));
        std::vector<std::tuple<CreatureId, Spot, int>> shots;
        for (int i = 0; i < 40; ++i) {
            const Spot from = level.free_spot(dice, {size.x + 1, size.y + 1});
            const int heading = dice.below(360);
            shots.emplace_back(stage.spawn("shot", vec_of(from), heading), from, heading);
        }
        stage.run(140);
        for (const auto& [id, from, heading] : shots) {
            const Spot at = spot_of(stage[id].position), ahead{std::cos(heading * degree), std::sin(heading * degree)};
            SCOPED_TRACE(testing::Message() << seed << " from " << vec_of(from) << " at " << heading);
            ASSERT_EQ(stage[id].state, "stopped");
            ASSERT_NEAR((at.x - from.x) * ahead.y, (at.y - from.y) * ahead.x, 0.3);
            ASSERT_TRUE(level.is_clear(from, at, {size.x - 0.1, size.y - 0.1}));
            ASSERT_FALSE(level.fits(at, {size.x + 0.6, size.y + 0.6}));
        }
    }
}

TEST(ShapedWalls, AShotRicochetsAsInAMirror) {
    for (std::uint32_t seed = 0; seed < 100; ++seed) {
        Dice dice(seed);
        const int slant = dice.below(360), heading = slant + 15 + dice.below(150);
        Stage stage(slanted_level(slant, seed % 2 == 0)
                        .content(Draft().creature(
                            "shot",
                            "states.go.do = ['move(facing)']\nvars.bounces = 0\n"
                            "on.wall = ['facing = 2 * angle(event.normal) + 180 - facing', 'bounces += 1']\n" +
                                body_of({4, 4}, 60 + dice.below(600), ", slides = false"))));
        const CreatureId shot = stage.spawn("shot", vec_of(beside_wall(slant, 12)), heading);
        while (stage.number("bounces", shot) == 0 && stage.world.tick() < 60) stage.run();
        const Spot turned_at = spot_of(stage[shot].position);
        stage.run(4);
        const Spot at = spot_of(stage[shot].position);
        ASSERT_EQ(stage.number("bounces", shot), 1) << seed;
        const double leaving = std::atan2(at.y - turned_at.y, at.x - turned_at.x) / degree;
        ASSERT_NEAR(std::remainder(leaving - (2 * slant - heading), 360), 0, 1) << seed;
    }
}

TEST(ShapedWalls, SightAndRaysStopAtWhatIsDrawn) {
    int hidden = 0, seen = 0;
    for (std::uint32_t seed = 0; seed < 30; ++seed) {
        Dice dice(seed);
        const ShapedLevel level = random_level(dice, 12);
        const Stage stage(level.content(Draft()));
        const sim::CollisionMap map(sim::simulation_of(stage.world));
        for (int i = 0; i < 300; ++i) {
            const Spot from = level.free_spot(dice, {0.1, 0.1});
            Spot to = level.free_spot(dice, {0.1, 0.1});
            // Level and upright rays run along the seams between tiles and between pieces.
            if (i % 3 == 0) (i % 2 == 0 ? to.x : to.y) = i % 2 == 0 ? from.x : from.y;
            const bool sees = map.in_sight(vec_of(from), vec_of(to));
            const std::optional<std::int64_t> hit = map.cast_ray(vec_of(from), vec_of(to));
            SCOPED_TRACE(testing::Message() << seed << " from " << vec_of(from) << " to " << vec_of(to));
            ASSERT_EQ(sees, !hit);
            ++(sees ? seen : hidden);
            if (sees) {
                // A ray that only grazes a wall may count either way, so it is enough that one beside it is clear.
                const auto is_clear = [&](double x, double y) {
                    return level.is_clear({from.x + x, from.y + y}, {to.x + x, to.y + y}, {});
                };
                ASSERT_TRUE(is_clear(0.01, 0.01) || is_clear(-0.01, -0.01) || is_clear(0.01, -0.01) ||
                            is_clear(-0.01, 0.01));
            } else {
                const Spot end = spot_of(vec_of(from) + sim::fraction_of(vec_of(to) - vec_of(from), *hit));
                ASSERT_FALSE(level.fits(end, {0.02, 0.02}));
            }
        }
    }
    EXPECT_GT(std::min(seen, hidden), 2000);
}

TEST(ShapedWalls, AWallSheltersFromABlastAndTheOpenPartOfItsTileDoesNot) {
    const ShapedLevel level{.walls = {{{96, 40}, {112, 72}}, rectangle(96, 108, 16, 4)}};
    Stage stage(level.content(
        Draft()
            .creature("blast", "team = 'players'\nstates.go.hit = { damage = 1, radius = 80, walls = true }")
            .creature("victim", "team = 'foes'\nhealth = 5\nbody.size = [4, 4]")));
    const CreatureId sheltered = stage.spawn("victim", {109, 54}), before = stage.spawn("victim", {99, 58}),
                     past = stage.spawn("victim", {116, 104});
    stage.spawn("blast", {80, 80});
    stage.run(3);
    EXPECT_EQ(stage[sheltered].health, 5);
    EXPECT_EQ(stage[before].health, 4);
    EXPECT_EQ(stage[past].health, 4);
}

TEST(ShapedWalls, WhatSpawnsInOneIsMovedOutAndRandomPointsAreOpen) {
    for (std::uint32_t seed = 0; seed < 30; ++seed) {
        Dice dice(seed);
        const ShapedLevel level = random_level(dice);
        const Spot size = random_size(dice, level);
        Stage stage(level.content(Draft()
                                      .creature("walker", "team = 'foes'\n" + body_of(size, 0))
                                      .creature("dot", "body.size = [1, 1]")
                                      .creature("sower", "states.go.do = ['spawn(dot, random_point)']")));
        for (int i = 0; i < 60; ++i) {
            const Spot wanted{dice.between(0, level.width()), dice.between(0, level.height())};
            const Spot at = spot_of(stage[stage.spawn("walker", vec_of(wanted))].position);
            ASSERT_TRUE(level.fits(at, shrunk(size))) << seed << " " << vec_of(wanted);
            if (level.fits(wanted, {size.x + 0.1, size.y + 0.1})) {
                ASSERT_LT(distance_between(at, wanted), 0.01);
            }
        }
        stage.spawn("sower");
        stage.run(60);
        ASSERT_GT(stage.count("dot"), 50);
        for (const CreatureId id : stage.world.creatures())
            ASSERT_TRUE(stage[id].kind != "dot" || level.fits(spot_of(stage[id].position), {})) << seed;
    }
}

TEST(ShapedWalls, WalkingSquarelyIntoASlantIsBlocked) {
    for (int slant = 5; slant < 360; slant += 25) {
        Stage stage(slanted_level(slant, false)
                        .content(Draft().creature(
                            "walker",
                            "states.go = { do = ['move(facing)'], go = ['stuck if blocked'] }\nstates.stuck = {}\n"
                            "start = 'go'\n" +
                                body_of({8, 8}, 60))));
        const CreatureId square = stage.spawn("walker", vec_of(beside_wall(slant, 10)), slant + 88),
                         glancing = stage.spawn("walker", vec_of(beside_wall(slant, 10)), slant + 45);
        stage.run(30);
        EXPECT_EQ(stage[square].state, "stuck") << slant;
        EXPECT_EQ(stage[glancing].state, "go") << slant;
    }
}

TEST(ShapedWalls, AGridBodyKeepsOutOfATileWithAnySolidPiece) {
    // Each post is in a corner of its tile, where the body would not touch it.
    ShapedLevel level;
    for (int row = 0; row < 10; ++row) level.walls.push_back(rectangle(96, row * 16, 2, 2));
    Stage stage(level.content(Draft()
                                  .creature("mark", "team = 'players'\nbody.size = [4, 4]")
                                  .creature("walker", "team = 'foes'\nstates.go.do = ['chase']\n" +
                                                          body_of({8, 8}, 120, ", kind = 'grid'"))));
    const CreatureId mark = stage.spawn("mark", {168, 24}), walker = stage.spawn("walker", {40, 24});
    for (int tick = 0; tick < 300; ++tick) {
        stage.run();
        const Vec2 at = stage[walker].position;
        ASSERT_FALSE(at.x > 92 && at.x < 116 && at.y < 164) << at;
    }
    EXPECT_LT(length(stage[walker].position - stage[mark].position), 16);
    EXPECT_NE(stage[stage.spawn("walker", {104, 40})].position.x, 104);
}

}  // namespace
}  // namespace bestiary::test
