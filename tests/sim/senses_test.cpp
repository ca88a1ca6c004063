// Senses, and the stock creatures that live by them.
#include "support/stage.h"

namespace bestiary::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;
using Type = Event::Type;

// A wall at x = 160 reaches down to y = 96.
Draft yard(const std::string& monster) {
    std::vector<std::string> rows(11, "..........#.........");
    std::fill(rows.begin() + 6, rows.end(), std::string(20, '.'));
    Draft draft;
    draft.level(rows).creature("hero", "like = 'player'\nhealth = 100").creature("monster", monster);
    return draft;
}

TEST(Senses, AFieldOfViewLeavesItsBackBlind) {
    for (const auto& [degrees, notices] : {std::pair{0, true}, {44, true}, {46, false}, {180, false}, {316, true}}) {
        Stage stage(yard("like = 'chaser'\nsenses.field = 90"));
        const CreatureId monster = stage.spawn("monster", {50, 50}, degrees);
        stage.spawn("hero", {120, 50});
        stage.run(2);
        EXPECT_EQ(stage[monster].state == "chase", notices) << degrees;
    }
}

TEST(Senses, AStrikeIsHeardThroughAWallWithinEarshot) {
    Stage stage(yard(
        "like = 'chaser'\nsenses.hearing = 100\nvars = { at = 0 }\non.noise = ['at = event.point.x + other.health']"));
    stage.spawn("hero", {120, 20});
    const CreatureId near = stage.spawn("monster", {215, 20}), far = stage.spawn("monster", {225, 20});
    stage.run(30);
    EXPECT_THAT(stage.ticks_of(Type::state), IsEmpty());
    stage.press(Action::attack);
    stage.run(2);
    EXPECT_EQ(stage[near].state, "chase");
    EXPECT_EQ(stage.number("at", near), 220);
    EXPECT_EQ(stage[far].state, "idle");
}

TEST(Senses, ACallForHelpPassesFromFriendToFriendAndEnds) {
    Stage stage(yard("like = 'chaser'\nbody.speed = 0\nsenses.call = 70"));
    const CreatureId hero = stage.spawn("hero", {60, 20});
    std::vector<CreatureId> line;
    for (const int x : {130, 190, 250, 316}) line.push_back(stage.spawn("monster", {x, x == 316 ? 80 : 20}));
    stage.run(10);
    for (int i = 0; i < 3; ++i) EXPECT_THAT(stage.ticks_of(Type::state, "chase", line[i]), ElementsAre(i + 1));
    EXPECT_EQ(stage[line[3]].state, "idle");
    stage.world.creature(hero).place({300, 170});
    stage.world.creature(hero).go("gone");
    stage.run(300);
    for (const CreatureId id : line) EXPECT_EQ(stage[id].state, "idle");
}

TEST(Stock, ThePatrollerWalksItsBeatSearchesAndReturns) {
    Stage stage(yard("like = 'patroller'"));
    const CreatureId monster = stage.spawn("monster", {100, 20});
    Fixed least = 100, most = 100;
    for (int tick = 0; tick < 900; ++tick, stage.run()) {
        least = std::min(least, stage[monster].position.x);
        most = std::max(most, stage[monster].position.x);
        ASSERT_EQ(stage[monster].position.y, 20);
    }
    EXPECT_EQ(least, 6);
    EXPECT_EQ(most, 154);

    stage.world.creature(monster).place({100, 20});
    const Vec2 spot{stage[monster].facing == Angle{} ? 140 : 60, 60};
    const CreatureId hero = stage.spawn("hero", spot);
    stage.run(3);
    ASSERT_EQ(stage[monster].state, "chase");
    stage.world.creature(hero).place({300, 20});
    while (stage[monster].state != "look" && stage.world.tick() < 2000) stage.run();
    EXPECT_EQ(stage[monster].position, spot);
    while (stage[monster].state != "idle" && stage.world.tick() < 2000) stage.run();
    EXPECT_LT(length(stage[monster].position - Vec2{100, 20}), 1);
}

TEST(Stock, TheWandererRoamsNearHome) {
    Stage stage(Draft().creature("monster", "like = 'wanderer'\nvars.range = 30"));
    const CreatureId monster = stage.spawn("monster", {160, 90});
    Fixed furthest;
    for (int tick = 0; tick < 6000; ++tick, stage.run())
        furthest = std::max(furthest, length(stage[monster].position - Vec2{160, 90}));
    EXPECT_TRUE(furthest > 25 && furthest < 33) << furthest;
    EXPECT_GT(stage.ticks_of(Type::state, "idle").size(), 10);
}

TEST(Stock, TheShooterHitsFromADistanceInEitherView) {
    for (const char* view : {"top", "side"}) {
        Stage stage(Draft()
                        .game(std::string("view = '") + view + "'")
                        .creature("hero", "like = 'player'\nhealth = 100")
                        .creature("monster", "like = 'shooter'"));
        const CreatureId hero = stage.spawn("hero", {120, 120}), monster = stage.spawn("monster", {150, 100});
        stage.run(600);
        EXPECT_GE(stage.ticks_of(Type::hit, "", hero).size(), 4) << view;
        EXPECT_THAT(stage.ticks_of(Type::hit, "", monster), IsEmpty());
        EXPECT_GE(length(stage[monster].position - stage[hero].position), 60);
    }
}

TEST(Stock, TheFlyerDivesAndSwingsAway) {
    Stage stage(yard("like = 'flyer'"));
    const CreatureId hero = stage.spawn("hero", {160, 140}), monster = stage.spawn("monster", {60, 120});
    while (stage.ticks_of(Type::hit).empty() && stage.world.tick() < 600) stage.run();
    EXPECT_EQ(stage[hero].health, 99);
    stage.run(45);
    EXPECT_GT(length(stage[monster].position - stage[hero].position), 20);
    stage.run(600);
    EXPECT_LE(stage[hero].health, 96);
}

TEST(Stock, APickupHealsUpToFullHealth) {
    Stage stage(Draft().creature("hero", "like = 'player'").creature("apple", "like = 'pickup'\nvars.heal = 2"));
    Creature hero = stage.world.creature(stage.spawn("hero"));
    hero.set("health", 2);
    for (const int health : {4, 5}) {
        stage.spawn("apple");
        stage.run(2);
        EXPECT_EQ(hero.health(), health);
    }
    EXPECT_EQ(stage.count("apple"), 0);
}

TEST(Monsters, OfTwoTeamsFight) {
    Stage stage(Draft()
                    .creature("orc", "like = 'chaser'\nteam = 'orcs'\nhealth = 9\ntarget = 'nearest(foes)'")
                    .creature("elf", "like = 'orc'\nteam = 'elves'\nhealth = 2"));
    const CreatureId orc = stage.spawn("orc", {60, 90}), elf = stage.spawn("elf", {160, 90});
    stage.run(600);
    EXPECT_FALSE(stage.world.alive(elf));
    EXPECT_LT(stage[orc].health, 9);
}

TEST(Monsters, TurnOnAFriendWhoseShotHitsThem) {
    Stage stage(Draft()
                    .creature("hero", "like = 'player'")
                    .creature("wild", "like = 'shot'\nstates.fly.hit.teams = 'others'")
                    .creature("imp", "like = 'shooter'\nvars.projectile = 'wild'\nbody.speed = 0")
                    .creature("ogre", "like = 'chaser'\nhealth = 50\nsenses.sight = 45"));
    stage.spawn("hero", {160, 90});
    const CreatureId imp = stage.spawn("imp", {50, 90}), ogre = stage.spawn("ogre", {90, 90});
    stage.run(60);
    EXPECT_EQ(stage[ogre].target, imp);
    stage.run(500);
    EXPECT_FALSE(stage.world.alive(imp));
    EXPECT_THAT(stage[ogre].target, Not(imp));
}

}  // namespace
}  // namespace bestiary::test
