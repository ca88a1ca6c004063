// Trigonometry, points as vectors, conditional values, and the words about motion.
#include <cmath>
#include <numbers>

#include "support/rule_values.h"

namespace bestiary::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Arithmetic, SineAndCosineAreRightToAMillionth) {
    EXPECT_EQ(result_of("n = sin(30)"), Number(0.5));
    EXPECT_EQ(result_of("n = sin(90) + cos(180) + sin(-720)"), 0);
    Stage stage(Draft().game("vars = { a = -400, s = 0, c = 0 }\ndo = ['a += 1.7; s = sin(a); c = cos(a)']"));
    for (int i = 0; i < 500; ++i) {
        stage.run();
        const double radians = stage.number("a").to_double() * std::numbers::pi / 180;
        EXPECT_NEAR(stage.number("s").to_double(), std::sin(radians), 1e-6);
        EXPECT_NEAR(stage.number("c").to_double(), std::cos(radians), 1e-6);
    }
}

TEST(Arithmetic, SquareRoots) {
    EXPECT_EQ(result_of("n = sqrt(2)"), Number(1.414213));
    EXPECT_EQ(result_of("n = sqrt(9000000000000)"), 3'000'000);
    EXPECT_EQ(result_of("n = sqrt(-4)"), 0);
}

TEST(Arithmetic, PointsScaleAndHaveALengthAndAnAngle) {
    const std::string points = "vars.a = [1, 2]\nvars.b = [3, 4]\nvars.gone = 'point'";
    EXPECT_TRUE(is_true("(a + b) / 2 == point(2, 3) and a * 3 == 3 * a and -a == point(-1, -2)", points));
    EXPECT_EQ(result_of("a += b; a *= 2; a -= point(1, 1); a /= 2; n = a.x * 10 + a.y", points), Number(40.5));
    EXPECT_EQ(result_of("n = length(b)", points), 5);
    EXPECT_TRUE(is_true("direction(90) * 20 == point(0, 20) and angle(point(-3, 0)) == 180"));
    EXPECT_TRUE(is_true("not gone * 2 and length(gone) == 0", points));
    EXPECT_THAT(errors_in("a = a * b", points), HasSubstr("this is a point, but a number is needed"));
}

TEST(Arithmetic, AConditionalValueTakesOneBranch) {
    EXPECT_EQ(result_of("n = 1 if n > 0 else 2 if n < 0 else 3"), 3);
    EXPECT_EQ(result_of("n = 10 + (1 if n == 0 else 2)"), 11);
    EXPECT_EQ(result_of("n = 1 if n == 0 else 2 if false"), 0);
    EXPECT_EQ(result_of("n = (0 if true else random(0, 1)) + random(0, 1)"), result_of("n = random(0, 1)"));
    EXPECT_THAT(errors_in("n = 1 if true else point(1, 2)"), HasSubstr("this is a point"));
    EXPECT_THAT(errors_in("quit if true else retry"), HasSubstr("\"else\" chooses only between values"));
}

TEST(Arithmetic, EachCreatureOfABatchTakesItsOwnBranch) {
    Stage stage(Draft().creature("a", "vars.n = 0\ndo = ['n = x if x % 20 == 0 else -x']"));
    std::vector<CreatureId> all;
    for (int i = 1; i <= 9; ++i) all.push_back(stage.spawn("a", {i * 10, 50}));
    stage.run();
    for (int i = 1; i <= 9; ++i) EXPECT_EQ(stage.number("n", all[i - 1]), i % 2 == 0 ? i * 10 : -i * 10);
}

TEST(Motion, VelocityIsTheLastMoveAndPushTakesAPoint) {
    Stage stage(Draft().creature("a", R"toml(
vars.v = 0
body = { speed = 60, drag = 0 }
enter = ["push(direction(90) * 120)"]
do = ["move(0); v = velocity.x * 1000 + velocity.y"])toml"));
    const CreatureId id = stage.spawn("a", {20, 20});
    stage.run(3);
    EXPECT_EQ(stage.number("v", id), 60'120);
}

TEST(Motion, FaceWithARateTurnsTheShortWayAndStops) {
    Stage stage(Draft().creature("a", "vars.f = 0\ndo = ['face(point(100, 0), 180); f = facing']"));
    const CreatureId id = stage.spawn("a", {100, 100}, 30);
    stage.run(20);
    EXPECT_NEAR(stage.number("f", id).to_double(), 330, 0.1);
    stage.run(40);
    EXPECT_EQ(stage.number("f", id), 270);
}

TEST(Motion, FaceWithARateTurnsAPlatformerAtOnce) {
    Stage stage(Draft().game("view = 'side'").creature("a", "team = 't'\ndo = ['face(point(0, 0), 10)']"));
    const CreatureId id = stage.spawn("a");
    stage.run();
    EXPECT_EQ(stage[id].facing, Angle::degrees(180));
}

TEST(Walls, AShotRicochetsForEver) {
    Stage stage(Draft().level({"########", "#......#", "#..#...#", "#......#", "########"}).creature("ball", R"toml(
body = { size = [4, 4], speed = 200, slides = false }
do = ["move(facing)"]
on.wall = ["facing = 2 * angle(event.normal) + 180 - facing; emit(bounce, event.value)"])toml"));
    for (const int degrees : {45, 17, 200, 90}) {
        const CreatureId id = stage.spawn("ball", {24, 24}, degrees);
        for (int second = 0; second < 20; ++second) {
            double travelled = 0;
            for (int tick = 0; tick < 60; ++tick) {
                const Vec2 before = stage[id].position;
                stage.run();
                travelled += Number(length(stage[id].position - before)).to_double();
            }
            EXPECT_GT(travelled, 150) << degrees << " " << second;
        }
    }
}

TEST(Walls, EveryKindOfBodyHearsOfThemOnlyWhileItPushes) {
    for (const char* keys : {"view = 'top'", "view = 'side'", "grid = true"}) {
        Stage stage(Draft().level({"#####", "#a..#", "#####"}, keys, "a = 'a'").creature("a", R"toml(
team = "t"
vars = { normal = "point", speed = 0, count = 0 }
do = ["move(0) if time < 1"]
on.wall = ["normal = event.normal; speed = event.value; count += 1"])toml"));
        const CreatureId id = stage.first("a");
        stage.run(20);
        EXPECT_EQ(stage.number("count", id), 0) << keys;
        stage.run(42);
        const Number count = stage.number("count", id);
        EXPECT_GT(count, 20) << keys;
        EXPECT_EQ(std::get<std::optional<Vec2>>(stage.variable("normal", id).value), Vec2(-1, 0)) << keys;
        EXPECT_EQ(stage.number("speed", id), 60) << keys;
        stage.run(10);
        EXPECT_EQ(stage.number("count", id), count) << keys;
    }
}

TEST(Walls, AGameThatSendsItsOwnMessageOfThatNameKeepsIt) {
    Stage stage(Draft().creature("a", R"toml(
enter = ["send(self, wall, 7); send(self, incoming)"]
do = ["move(180)"]
on.wall = ["emit(own) if event.value == 7", "emit(engine) if event.value != 7"]
on.incoming = ["emit(own)"])toml"));
    stage.spawn("a", {10, 10});
    stage.run(30);
    EXPECT_THAT(emitted(stage, "own"), ElementsAre(1, 1));
    EXPECT_THAT(emitted(stage, "engine"), ElementsAre());
}

}  // namespace
}  // namespace bestiary::test
