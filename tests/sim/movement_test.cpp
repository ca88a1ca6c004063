#include <fmt/core.h>
#include <rapidcheck.h>

#include "sim/collision/collision_map.h"
#include "support/stage.h"

namespace bestiary::test {

using namespace sim;

namespace {

const std::vector<std::string> room = {
    "............",  //
    "............",  //
    "......#.....",  //
    "......#.....",  //
    "......#.....",  //
    "............",  //
    "............",
};

TEST(Movement, P14AMoverArrivesOnItsTwentyFirstTickAndStays) {
    for (const Point tap : {Point{203, 100}, Point{20, 35}}) {
        Stage stage(Draft().creature("mover", "like = 'player'\nbody.speed = 300"));
        const CreatureId mover = stage.spawn("mover");
        stage.player().tap(tap);
        const Vec2 goal{tap.x, tap.y};
        for (int tick = 1; tick <= 150; ++tick) {
            const Fixed before = length(goal - stage[mover].position);
            stage.run();
            ASSERT_EQ(stage[mover].position == goal, tick >= 21) << tick;
            ASSERT_NEAR(length(goal - stage[mover].position).to_double(), std::max(before.to_double() - 5, 0.0), 0.01);
        }
        EXPECT_EQ(stage[mover].state, "idle");
    }
}

TEST(Movement, P14AStandOffIsKeptWithoutJitter) {
    for (const char* verb : {"chase(48)", "keep_distance(48, 48)", "keep_distance(20, 49)"}) {
        Stage stage(Draft()
                        .creature("hero",
                                  "team = 'players'\nvars = { side = 1 }\nbody.speed = 120\n"
                                  "do = ['side = -side if every(0.25)', 'move_to(point(200 + side, 100)) if time > 2']")
                        .creature("foe", fmt::format("team = 'foes'\ndo = ['{}']", verb)));
        const CreatureId hero = stage.spawn("hero", {200, 100}), foe = stage.spawn("foe", {60, 100});
        stage.run(120);
        EXPECT_NEAR(length(stage[hero].position - stage[foe].position).to_double(), 48, 2) << verb;
        int switches = 0;
        for (bool was_moving = false; stage.world.tick() < 420;) {
            const Vec2 before = stage[foe].position;
            stage.run();
            switches +=
                std::exchange(was_moving, stage[foe].position != before) == (stage[foe].position != before) ? 0 : 1;
        }
        EXPECT_LE(switches, 1) << verb;
    }
}

TEST(Movement, KeepDistanceBacksAwayStillFacingAndFleeTurnsTail) {
    Stage stage(Draft()
                    .creature("hero", "team = 'players'")
                    .creature("archer", "do = ['keep_distance(30, 50)']")
                    .creature("hare", "do = ['flee']"));
    stage.spawn("hero");
    const CreatureId archer = stage.spawn("archer", {110, 100}), hare = stage.spawn("hare", {110, 100});
    stage.run(60);
    EXPECT_EQ(stage[archer].position, (Vec2{132, 100}));
    EXPECT_EQ(stage[archer].facing.in_degrees(), 180);
    EXPECT_EQ(stage[hare].position, (Vec2{170, 100}));
    EXPECT_EQ(stage[hare].facing.in_degrees(), 0);
}

TEST(Movement, WithAccelerationItBrakesAndNeverPassesTheGoal) {
    EXPECT_TRUE(rc::check([] {
        const int acceleration = *rc::gen::inRange(60, 5000), speed = *rc::gen::inRange(30, 900),
                  x = *rc::gen::inRange(101, 300);
        Stage stage(Draft().creature(
            "mover", fmt::format("like = 'player'\nbody = {{ speed = {}, acceleration = {} }}", speed, acceleration)));
        const CreatureId mover = stage.spawn("mover");
        stage.player().tap({x, 100});
        for (int tick = 0; tick < 600; ++tick) {
            const Fixed before = stage[mover].position.x;
            stage.run();
            RC_ASSERT(stage[mover].position.x >= before && stage[mover].position.x <= x);
        }
        RC_ASSERT(stage[mover].position == (Vec2{x, 100}));
    }));
}

TEST(Movement, DiagonalsAreNoFasterAndAStickWalksSlowly) {
    Stage stage(Draft().creature("hero", "like = 'player'\nbody.speed = 60"));
    const CreatureId hero = stage.spawn("hero");
    stage.player().press(Action::right);
    stage.player().press(Action::up);
    stage.run(60);
    EXPECT_NEAR(length(stage[hero].position - Vec2{100, 100}).to_double(), 60, 0.05);
    const Vec2 before = stage[hero].position;
    stage.input = {};
    stage.player().axis(Axis::move_y) = PlayerInput::axis_full / 4;
    stage.run(60);
    EXPECT_EQ(stage[hero].position - before, (Vec2{0, 15}));
}

TEST(Movement, SlidesAlongATiledWallWithoutCatching) {
    Stage stage(Draft().creature("a", "do = ['move(45)']").level({"....................", "####################"}));
    const CreatureId id = stage.spawn("a", {10, 10});
    stage.run(300);
    EXPECT_NEAR(stage[id].position.x.to_double(), 10 + 300 * 0.70711, 0.1);
    EXPECT_EQ(stage[id].position.y, 10);
}

TEST(Movement, NoSpeedPassesAWallOrTheLevelsEdge) {
    Stage stage(Draft().creature("a", "body.speed = 100000\ndo = ['move(facing)']").level(room));
    const CreatureId walled = stage.spawn("a", {10, 56}), edged = stage.spawn("a", {10, 8}),
                     back = stage.spawn("a", {180, 56}, 180);
    stage.run(2);
    EXPECT_EQ(stage[walled].position, (Vec2{90, 56}));
    EXPECT_EQ(stage[edged].position, (Vec2{186, 8}));
    EXPECT_EQ(stage[back].position, (Vec2{118, 56}));
}

TEST(Movement, StepsRoundACornerThatItBarelyClips) {
    Stage stage(Draft().creature("a", "do = ['move(0)']").level(room));
    const CreatureId clips = stage.spawn("a", {70, 30}), square_on = stage.spawn("a", {70, 40});
    stage.run(70);
    EXPECT_GT(stage[clips].position.x, 130);
    EXPECT_EQ(stage[clips].position.y, 26);
    EXPECT_EQ(stage[square_on].position, (Vec2{90, 40}));
}

TEST(Movement, ATapBehindAWallInOneOrPastTheEdgeEndsInStandingStill) {
    for (const auto& [tap, end] :
         {std::pair{Point{150, 56}, Vec2{150, 56}}, {Point{98, 56}, Vec2{90, 56}}, {Point{-40, 300}, Vec2{6, 106}}}) {
        Stage stage(Draft().creature("hero", "like = 'player'").level(room, "size = [192, 112]"));
        const CreatureId hero = stage.spawn("hero", {40, 56});
        stage.player().tap(tap);
        stage.run(120);
        EXPECT_EQ(stage[hero].position, end);
        EXPECT_EQ(stage[hero].state, "idle");
    }
}

TEST(Movement, ABigBodyIsBornBesideAWallNotInIt) {
    Stage stage(Draft().creature("ogre", "team = 'a'\nbody.size = [24, 24]").creature("torch", "").level(room));
    EXPECT_EQ(stage[stage.spawn("ogre", {88, 56})].position, (Vec2{84, 56}));
    EXPECT_EQ(stage[stage.spawn("torch", {104, 56})].position, (Vec2{104, 56}));
}

TEST(Movement, NobodyEverEndsInAWall) {
    const Content content = Draft()
                                .level({"..#....#..", "#...##....", "..#....#.#", ".#..#.....", "......##.."})
                                .creature("a", R"toml(
        vars = { way = 0 }
        enter = ["body.speed = random(10, 2000)", "body.acceleration = max(0, random(-3000, 3000))"]
        do = ["way = random(0, 360); push(random(-200, 200), random(-200, 200)) if every(0.3)", "move(way)"]
    )toml")
                                .content();
    Stage stage(content);
    for (int i = 0; i < 100; ++i) stage.spawn("a", {8, 8});
    const Simulation& sim = simulation_of(stage.world);
    for (int tick = 0; tick < 600; ++tick) {
        stage.run();
        for (const CreatureId id : stage.world.creatures()) {
            const Box body = sim.body_of(id.slot);
            ASSERT_TRUE(CollisionMap(sim).is_clear_of_walls(body) && CollisionMap(sim).keep_inside(body, {}) == Vec2{})
                << stage[id].position;
        }
    }
}

TEST(Movement, InTheSideViewThePositionIsTheFeetAndGravityLandsThem) {
    Stage stage(Draft()
                    .creature("a", "body.gravity = 900\ndo = ['move(170)']")
                    .level({"......a.", "........", "########"}, "view = 'side'", "a = 'a'"));
    const CreatureId id = stage.world.creatures().at(0);
    EXPECT_EQ(stage[id].position, (Vec2{104, 16}));
    stage.run(40);
    EXPECT_EQ(stage[id].position.y, 32);
    EXPECT_EQ(stage[id].facing.in_degrees(), 180);
}

}  // namespace
}  // namespace bestiary::test
