// Keys that spare a maker a workaround or a copied block.
#include <bestiary/creature.h>
#include <gmock/gmock.h>

#include "support/stage.h"

namespace bestiary::test {
namespace {

using testing::HasSubstr;

Draft patrolled(const std::vector<std::string>& rows, const std::string& route = "['1', '2']") {
    return Draft().level(rows, "", "g = { creature = 'patroller', route = " + route + " }");
}

TEST(TextRoutes, EachWalkerTakesTheNearestOfItsStopsInTurn) {
    Stage stage(patrolled({"g.1......1.g", "............", "2..........2"}));
    const std::vector<CreatureId> guards = stage.world.creatures();
    std::vector<Vec2> stops;
    for (int tick = 0; tick < 300; ++tick) {
        stage.run();
        const Vec2 at = stage[guards[1]].position;
        if ((at == Vec2{152, 8} || at == Vec2{184, 40}) && (stops.empty() || stops.back() != at)) stops.push_back(at);
        ASSERT_LE(stage[guards[0]].position.x, 40);
    }
    EXPECT_THAT(stops, testing::ElementsAre(Vec2{152, 8}, Vec2{184, 40}, Vec2{152, 8}));
}

TEST(TextRoutes, AMissingOrRunTogetherStopIsAMistake) {
    EXPECT_THAT(patrolled({"....", "g.1."}).errors(), HasSubstr(R"(:2: its route has the stop "2")"));
    EXPECT_THAT(patrolled({"gab"}, "'ab'").errors(), HasSubstr("each stop of a route is one character"));
}

TEST(SpriteLike, TakesAnotherCreaturesSheetAndNotItsBrain) {
    const Draft base = Draft().creature("thief",
                                        "like = 'player'\nsprite = { file = 'sheet.png', frame = [8, 8], "
                                        "clips.idle.frames = [0, 3], clips.walk.frames = [4, 5] }");
    Stage stage(
        Draft(base).creature("guard", "like = 'chaser'\nsprite = { like = 'thief', clips.idle.frames = [7, 7] }"));
    const CreatureId guard = stage.spawn("guard");
    stage.run(20);
    EXPECT_EQ(stage[guard].frame, 0);
    stage.spawn("thief", {200, 100});
    stage.run(5);
    EXPECT_EQ(stage[guard].state, "chase");
    EXPECT_EQ(stage[guard].clip, "walk");

    EXPECT_THAT(Draft(base).creature("guard", "sprite.like = 'theif'").errors(), HasSubstr(R"(did you mean "thief"?)"));
    EXPECT_THAT(Draft(base).creature("guard", "sprite.like = 'chaser'").errors(),
                HasSubstr("has no sprite to be like"));
    EXPECT_THAT(Draft().creature("a", "sprite.like = 'b'").creature("b", "like = 'a'").errors(), HasSubstr("circle"));
}

TEST(SpriteLike, ALongLineWithTwoParentsEachIsQuick) {
    Draft draft = Draft().creature("c0", "sprite = 'sheet.png'");
    for (int i = 1; i < 50; ++i) {
        const std::string parent = "'c" + std::to_string(i - 1) + "'";
        draft.creature("c" + std::to_string(i), ("like = " + parent + "\nsprite.like = ").append(parent));
    }
    EXPECT_EQ(draft.errors(), "");
}

TEST(CreatureDefaults, HurtFalseHoldsInEveryStateThatDoesNotSayOtherwise) {
    Stage struck(Draft()
                     .creature("boss",
                               "team = 'players'\nhealth = 9\nhurt = false\nstates.idle.go = ['dizzy if time > "
                               "3']\nstates.dizzy.hurt = true")
                     .creature("imp", "like = 'chaser'"));
    const CreatureId victim = struck.spawn("boss");
    struck.spawn("imp", {130, 100});
    struck.run(180);
    EXPECT_EQ(struck[victim].health, 9);
    struck.run(120);
    EXPECT_LT(struck[victim].health, 9);
}

TEST(Words, DtCountsASecondDownInSixtyTicksAndVelocityIsInPixelsASecond) {
    Stage stage(Draft().creature("imp", "vars.left = 1\nbody.speed = 30\ndo = ['left = max(left - dt, 0); move(90)']"));
    const CreatureId imp = stage.spawn("imp");
    stage.run(59);
    EXPECT_GT(stage.number("left", imp), 0);
    stage.run();
    EXPECT_EQ(stage.number("left", imp), 0);
    EXPECT_EQ(stage.world.creature(imp).velocity(), (Vec2{0, 30}));
}

}  // namespace
}  // namespace bestiary::test
