// Shapes, shots, teams and solid creatures.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "sim/collision/geometry.h"
#include "support/stage.h"

namespace bestiary::test {

using namespace sim;

namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Type = Event::Type;

const std::string dummy = "team = 'dummies'\nhealth = 9\nbody.size = [4, 4]";

Draft range_with_wall(const std::string& wall_row = "..........#.........") {
    Draft draft;
    draft.level(std::vector<std::string>(11, wall_row))
        .creature("dummy", dummy)
        .creature("bolt", "like = 'shot'\nbody = { size = [2, 2], speed = 6000 }");
    return draft;
}

TEST(Pitfalls, P7AShotStopsAtTheWallOnItsSecondTick) {
    Stage stage(range_with_wall());
    const CreatureId bolt = stage.spawn("bolt", {8, 50}), behind = stage.spawn("dummy", {180, 50});
    stage.run();
    EXPECT_EQ(stage[bolt].position.x, 108);
    stage.run();
    EXPECT_EQ(stage[bolt].position.x + 1, 160);
    stage.run();
    EXPECT_FALSE(stage.world.alive(bolt));
    EXPECT_EQ(stage[behind].health, 9);
}

TEST(Pitfalls, P7AShotHitsTheFirstHurtBoxOnItsWayAndNotTheWall) {
    Stage stage(range_with_wall());
    const CreatureId second = stage.spawn("dummy", {142, 50}), first = stage.spawn("dummy", {132, 50});
    const CreatureId bolt = stage.spawn("bolt", {8, 50});
    stage.run(2);
    EXPECT_THAT(stage.ticks_of(Type::hit, "", first), ElementsAre(2));
    EXPECT_NEAR(stage[bolt].position.x.to_double() + 1, 130, 0.001);
    stage.run(5);
    EXPECT_EQ(stage[second].health, 9);
}

TEST(Pitfalls, P7AFallingBodyLandsOnAThinFloor) {
    std::vector<std::string> rows(40, "....");
    rows[20] = "####";
    Stage stage(Draft().level(rows, "view = 'side'").creature("rock", "body.gravity = 1\nenter = ['push(0, 3000)']"));
    const CreatureId rock = stage.spawn("rock", {30, 17});
    stage.run(30);
    EXPECT_EQ(stage[rock].position.y, 320);
}

RC_GTEST_PROP(Shots, NeverPassAThinWallAtAnySpeedOrAngle, ()) {
    static const Content content =
        range_with_wall()
            .creature("gun", "vars = { s = 0 }\non.tap = ['spawn(bolt, body.speed = event.point.x)']")
            .content();
    Stage stage(content);
    stage.spawn("gun", {*rc::gen::inRange(2, 161), *rc::gen::inRange(2, 170)}, *rc::gen::inRange(-89, 90));
    stage.player().tap({*rc::gen::inRange(60, 100'000), 0});
    for (int tick = 0; tick < 20; ++tick) {
        stage.run();
        if (const CreatureId bolt = stage.first("bolt")) RC_ASSERT(stage[bolt].position.x <= 160);
    }
    RC_ASSERT(stage.ticks_of(Type::spawn, "bolt").size() == 1U);
}

TEST(Shots, StrikeTheSolidCreatureThatStopsThem) {
    for (const char* hurtbox : {"", "hurt = [-2, -2, 4, 4]"}) {
        for (const int facing : {0, 37, 90, 200}) {
            Stage stage(Draft()
                            .creature("bolt", "like = 'shot'")
                            .creature("crate", "team = 'crates'\nhealth = 9\nsolid = true\nbody.size = [16, 16]\n" +
                                                   std::string(hurtbox)));
            const CreatureId crate = stage.spawn("crate", {100, 80});
            const CreatureId bolt =
                stage.spawn("bolt", Vec2{100, 80} - unit_vector(Angle::degrees(facing)) * 40, facing);
            stage.run(30);
            EXPECT_FALSE(stage.world.alive(bolt));
            EXPECT_EQ(stage[crate].health, 8) << hurtbox << " from " << facing;
        }
    }
}

TEST(Shots, KeepTheirLine) {
    Stage stage(Draft().creature("bolt", "like = 'shot'\nbody.speed = 60"));
    const CreatureId bolt = stage.spawn("bolt", {10, 10}, 23);
    stage.run(200);
    EXPECT_NEAR(stage[bolt].facing.in_degrees(), 23, 0.01);
    EXPECT_NEAR(stage[bolt].position.y.to_double(), 10 + 200 * 0.39073, 0.1);
}

TEST(Shots, FightForWhoeverFiredThemEvenOnceThatIsGone) {
    Stage stage(Draft()
                    .creature("gun", "team = 'dummies'\nenter = ['spawn(shot); go(gone)']")
                    .creature("dummy", dummy)
                    .creature("hero", "like = 'player'"));
    stage.spawn("gun", {20, 50});
    const CreatureId ally = stage.spawn("dummy", {60, 50}), hero = stage.spawn("hero", {120, 50});
    stage.run(60);
    EXPECT_EQ(stage[ally].health, 9);
    EXPECT_EQ(stage[hero].health, 4);
}

RC_GTEST_PROP(Geometry, ASweepMeetsWhatSomeStepOfItOverlaps, ()) {
    const auto any = [](int most) { return Fixed(*rc::gen::inRange(-most, most)); };
    const Box a{any(40), any(40), 6, 4}, b{any(40), any(40), 8, 10};
    const Vec2 move{any(100), any(100)};
    std::optional<int> first;
    for (int step = 1024; step >= 0; --step) {
        if (overlaps(a.moved(fraction_of(move, whole_move / 1024 * step)), b)) first = step;
    }
    const std::optional<std::int64_t> share = time_of_impact(a, move, b);
    if (first) RC_ASSERT(share && std::abs(*share / (whole_move / 1024) - *first) <= 1);
    // It may graze a corner between two steps.
    if (share) RC_ASSERT(overlaps(a.moved(fraction_of(move, *share)), Box{b.x - 1, b.y - 1, 10, 12}));
}

// The dummies that a creature at (100, 88), facing right, strikes with this hit. The wall is at x = 160.
std::vector<int> struck_by(const std::string& hit, const std::vector<Vec2>& places) {
    Stage stage(range_with_wall().creature("a", "team = 'a'\nvars = { n = 2 }\nstates.idle.hit = { " + hit + " }"));
    std::vector<CreatureId> dummies;
    for (const Vec2 place : places) dummies.push_back(stage.spawn("dummy", place));
    stage.spawn("a", {100, 88});
    stage.run(3);
    std::vector<int> struck;
    for (std::size_t i = 0; i < dummies.size(); ++i) {
        if (stage[dummies[i]].health < 9) struck.push_back(static_cast<int>(i));
    }
    return struck;
}

TEST(Shapes, StrikeWhatIsInThem) {
    const std::vector<Vec2> places{{130, 88}, {70, 88}, {100, 118}, {125, 113}, {150, 88}, {185, 88}};
    EXPECT_THAT(struck_by("radius = 'n * 15'", places), ElementsAre(0, 1, 2));
    EXPECT_THAT(struck_by("radius = 40, arc = 100", places), ElementsAre(0, 3));
    EXPECT_THAT(struck_by("radius = 90, walls = false", places), ElementsAre(0, 1, 2, 3, 4, 5));
    EXPECT_THAT(struck_by("radius = 90", places), ElementsAre(0, 1, 2, 3, 4));
    EXPECT_THAT(struck_by("radius = 5, at = [50, 0]", places), ElementsAre(4));
    EXPECT_THAT(struck_by("length = 200", places), ElementsAre(0, 4));
    EXPECT_THAT(struck_by("length = 200, walls = false", places), ElementsAre(0, 4, 5));
    EXPECT_THAT(struck_by("length = 200, most = 1", {{150, 88}, {130, 88}}), ElementsAre(1));
    EXPECT_THAT(struck_by("shape = 'cross', length = 100", places), ElementsAre(0, 1, 2, 4));
    EXPECT_THAT(struck_by("radius = 90, teams = ['a']", places), IsEmpty());
}

TEST(Shapes, ServeSensesAndSpawning) {
    Stage stage(range_with_wall().creature("a", R"(
shapes.cone = { radius = 60, arc = 60, walls = true }
vars = { inside_cone = 0 }
enter = ['spawn(dummy, at = random_in(cone), copies = 200)']
do = ['inside_cone = count(dummy, inside(cone, it))'])"));
    const CreatureId a = stage.spawn("a", {130, 88});
    stage.run(2);
    EXPECT_EQ(stage.count("dummy"), 200);
    EXPECT_GT(stage.number("inside_cone", a), 190) << "but for those that were moved out of the wall";
    for (const CreatureId id : stage.world.creatures()) {
        const Vec2 way = stage[id].position - stage[a].position;
        EXPECT_TRUE(way.x >= 0 && way.x <= 30 && abs(way.y) <= 18) << way;
    }
}

TEST(Shapes, AreAvoided) {
    Stage stage(range_with_wall()
                    .creature("mine", "states.idle.go = ['blast if time > 1']\nstates.blast.hit = { radius = 20 }")
                    .creature("shy", dummy + "\ndo = ['move_to(mine)', 'avoid(mine)']"));
    stage.spawn("mine", {100, 88});
    const CreatureId inside = stage.spawn("shy", {104, 90}), outside = stage.spawn("shy", {60, 88});
    stage.run(80);
    EXPECT_THAT(stage.ticks_of(Type::hit), IsEmpty());
    EXPECT_GE(stage[inside].position.x, 118);
    EXPECT_GE(stage[outside].position.x, 76) << "it came as near as it dared";
}

TEST(Solids, BlockBodiesSightAndShotsAndPushOutWhoIsInside) {
    Stage stage(range_with_wall(std::string(20, '.'))
                    .creature("pillar", "solid = true\nbody.size = [20, 20]")
                    .creature("hero", "like = 'player'")
                    .creature("goblin", "like = 'chaser'")
                    .creature("ghost", "body.through = true\ndo = ['move(0)']"));
    stage.spawn("pillar", {100, 50});
    const CreatureId hero = stage.spawn("hero", {96, 50}), goblin = stage.spawn("goblin", {140, 50});
    stage.run();
    EXPECT_EQ(stage[hero].position, (Vec2{84, 50}));
    stage.world.creature(goblin).go("gone");
    const CreatureId blind = stage.spawn("goblin", {140, 50}), ghost = stage.spawn("ghost", {70, 50});
    stage.spawn("bolt", {125, 50}, 180);
    stage.hold(Action::right, 60);
    EXPECT_EQ(stage[hero].position, (Vec2{84, 50}));
    EXPECT_EQ(stage[hero].health, 5);
    EXPECT_EQ(stage[blind].state, "idle");
    EXPECT_EQ(stage[ghost].position.x, 130);
}

}  // namespace
}  // namespace bestiary::test
