// What a creature stops doing when its health falls to 0, and how a rule can still ask for the dead.
#include <bestiary/threads.h>

#include "support/stage.h"

namespace bestiary::test {
namespace {

using testing::IsEmpty;
using Type = Event::Type;

// Its corpse stays for ever.
const std::string lasting = "states.die.go = []\n";

void kill(Stage& stage, CreatureId id) { ASSERT_TRUE(stage.world.creature(id).set("health", 0)); }

TEST(TheDead, ACorpseKnockedOntoAPickupIsNotHealedAndTheGameIsOver) {
    for (const std::string view : {"", "view = 'side'", "view = 'isometric'", "view = 'first-person'", "grid = true"}) {
        Stage stage(Draft()
                        .level({"#########", "#g..@...#", "#########"}, view, "'@' = 'hero'\ng = 'chaser'")
                        .creature("hero", "like = 'player'\nhealth = 1\non.hit = ['...', 'spawn(heart)']")
                        .creature("heart", "like = 'pickup'\nvars.heal = 2"));
        stage.run(300);
        EXPECT_EQ(stage.count("heart"), 1) << view;
        EXPECT_EQ(stage.world.screen(), "game_over") << view;
    }
}

TEST(TheDead, NeitherTouchNorAreTouchedEvenBeforeTheirDeathStateBegins) {
    Stage stage(Draft()
                    .game("vars = { exits = 0, stings = 0 }")
                    .creature("hero", "like = 'player'\n" + lasting)
                    .creature("exit", "on.touch.players = ['game.exits += 1']")
                    .creature("wasp",
                              "like = 'chaser'\nsenses.sight = 0\non.touch.exit = ['game.stings += 1']\n"
                              "states.idle.on.touch.exit = ['game.stings += 1']"));
    const CreatureId hero = stage.spawn("hero"), wasp = stage.spawn("wasp");
    stage.spawn("exit");
    stage.run();
    kill(stage, hero);
    kill(stage, wasp);
    stage.run(20);
    EXPECT_EQ(stage.number("exits"), 1);
    EXPECT_EQ(stage.number("stings"), 2);
}

TEST(TheDead, ARuleThatAsksForThemStillGetsThem) {
    Stage stage(Draft()
                    .game("vars = { loot = 0, fallen = 0, lying = 0 }\n"
                          "do = ['fallen = count(monsters, it.health <= 0); lying = count(monsters, it.state == die)']")
                    .creature("hero", "like = 'player'\nstates.die.go = ['idle if health > 0']")
                    .creature("shrine", "on.touch.players = ['other.health += 2 if other.health <= 0']")
                    .creature("rat", "like = 'chaser'\nsenses.sight = 0\n" + lasting +
                                         "states.die.on.touch.players = ['game.loot = 1']"));
    const CreatureId hero = stage.spawn("hero");
    kill(stage, stage.spawn("rat"));
    stage.run(3);
    EXPECT_EQ(stage.number("loot"), 1);
    EXPECT_EQ(stage.number("fallen"), 1);
    EXPECT_EQ(stage.number("lying"), 1);
    kill(stage, hero);
    stage.run(3);
    stage.spawn("shrine");
    stage.run(3);
    EXPECT_EQ(stage[hero].health, 2);
    EXPECT_EQ(stage[hero].state, "idle");
}

TEST(TheDead, AreNotHealedByAnAmountButCanBeRevived) {
    for (const std::string heal : {"hero.health += 1", "hero.health = min(hero.health + 1, 5)",
                                   "all(players).health += 1", "all(players).health = 5"}) {
        Stage stage(Draft()
                        .game("do = ['" + heal + "']\non.press.jump = ['hero.health = 3']")
                        .creature("hero", "like = 'player'\ndo = ['health += 0.5']\n" + lasting));
        const CreatureId hero = stage.spawn("hero");
        kill(stage, hero);
        stage.run(10);
        EXPECT_EQ(stage[hero].health, 0) << heal;
        stage.press(Action::jump);
        EXPECT_EQ(stage[hero].health, 3) << heal;
    }
}

TEST(TheDead, AShieldCanStillGiveBackALethalHit) {
    Stage stage(Draft()
                    .creature("knight", "like = 'player'\nhealth = 1\non.hit = ['health += event.damage']")
                    .creature("spike", "team = 'traps'\nstates.idle.hit = { radius = 8, frames = [0, 0] }"));
    const CreatureId knight = stage.spawn("knight");
    stage.spawn("spike");
    stage.run(10);
    EXPECT_EQ(stage.ticks_of(Type::hit).size(), 1U);
    EXPECT_EQ(stage[knight].state, "idle");
}

TEST(TheDead, TheGameIsOverWhenTheLastPlayerGoesEvenIfItsCorpseWasGivenHealth) {
    Stage stage(Draft().creature("hero", "like = 'player'"));
    const CreatureId one = stage.spawn("hero"), two = stage.spawn("hero");
    kill(stage, one);
    stage.run(60);
    EXPECT_EQ(stage.world.screen(), "");
    kill(stage, two);
    stage.run(2);
    stage.world.creature(two).set("health", 5);
    stage.run(60);
    EXPECT_EQ(stage.world.screen(), "game_over");
}

TEST(TheDead, TakeNoInputAndDoNotWalkShootOrLeaveTheirDeathState) {
    Stage stage(Draft().creature("hero", "like = 'player'\n" + lasting + R"toml(
        vars = { ticks = 0, retries = 0 }
        any = ["...", "attack if held(jump)"]
        do = ["steer", "spawn(shot) if every(0.1)", "ticks += 1"]
        on.press.attack = ["go(attack)"]
        states.die.on.press.attack = ["retries += 1"])toml"));
    const CreatureId hero = stage.spawn("hero");
    kill(stage, hero);
    stage.run();
    for (const Action action : {Action::right, Action::jump, Action::attack}) stage.hold(action, 10);
    EXPECT_EQ(stage[hero].position, (Vec2{100, 100}));
    EXPECT_THAT(stage.ticks_of(Type::spawn, "shot"), IsEmpty());
    EXPECT_EQ(stage.ticks_of(Type::state).size(), 1U);
    EXPECT_EQ(stage.number("ticks", hero), 31);
    EXPECT_EQ(stage.number("retries", hero), 1);
}

TEST(TheDead, AWeaponLosesItsOwnersInputAndItsTarget) {
    Stage stage(Draft()
                    .creature("hero", "like = 'player'\nenter = ['spawn(gun)']\n" + lasting)
                    .creature("gun",
                              "rides = [4, 0]\nvars = { held_for = 0, aimed_for = 0 }\n"
                              "do = ['held_for += 1 if held(jump)', 'aimed_for += 1 if target']")
                    .creature("dummy", "team = 'dummies'"));
    const CreatureId hero = stage.spawn("hero");
    stage.spawn("dummy", {200, 100});
    stage.run();
    stage.hold(Action::jump, 5);
    kill(stage, hero);
    stage.hold(Action::jump, 5);
    EXPECT_EQ(stage.number("held_for", stage.first("gun")), 5);
    EXPECT_EQ(stage.number("aimed_for", stage.first("gun")), 5);
}

TEST(TheDead, SeeNothingAndCallNoHelp) {
    Stage stage(Draft()
                    .creature("guard", "like = 'chaser'\nvars.seen = false\ndo = ['seen = sees']\nsenses.call = 500")
                    .creature("friend", "like = 'chaser'\nsenses.sight = 0")
                    .creature("hero", "like = 'player'"));
    const CreatureId guard = stage.spawn("guard"), other = stage.spawn("friend", {200, 100});
    stage.spawn("hero", {130, 100});
    kill(stage, guard);
    stage.run(10);
    EXPECT_FALSE(std::get<bool>(stage.variable("seen", guard).value));
    EXPECT_EQ(stage[other].state, "idle");
}

TEST(TheDead, AreNotChosenButCanStillBeAskedByName) {
    for (const std::string target : {"nearest(rat)", "first(rat, it.x > 0)", "rat"}) {
        Stage stage(Draft()
                        .creature("cat", "target = '" + target + "'\nvars.first_x = 0\ndo = ['first_x = rat.x']")
                        .creature("rat", "like = 'chaser'\n" + lasting));
        const CreatureId cat = stage.spawn("cat"), near = stage.spawn("rat", {120, 100});
        const CreatureId far = stage.spawn("rat", {200, 100});
        kill(stage, near);
        stage.run();
        EXPECT_EQ(stage[cat].target, far) << target;
        EXPECT_EQ(stage.number("first_x", cat), 120);
    }
}

TEST(TheDead, CountWaitsForTheDyingButNotForACorpseThatStays) {
    Stage stage(Draft()
                    .game("vars = { least = 9, left = 0 }\ndo = ['left = count(monsters); least = min(least, left)']")
                    .creature("slime", "like = 'chaser'\nexit = ['spawn(drop, copies = 2)']")
                    .creature("drop", "like = 'chaser'\n" + lasting));
    kill(stage, stage.spawn("slime"));
    stage.run(60);
    EXPECT_EQ(stage.number("least"), 1);
    EXPECT_EQ(stage.number("left"), 2);
    const Snapshot before = stage.world.snapshot();
    for (const CreatureId id : stage.world.creatures()) kill(stage, id);
    stage.run(2);
    EXPECT_EQ(stage.number("left"), 0);
    const Snapshot after = stage.world.snapshot();
    for (const auto& [snapshot, left] : {std::pair(before, 2), std::pair(after, 0)}) {
        stage.world.restore(snapshot);
        stage.run();
        EXPECT_EQ(stage.number("left"), left);
    }
}

TEST(TheDead, CountWaitsForOneThatWillRiseAgainOrSplit) {
    for (const std::string rules :
         {"states.down = { go = ['idle if time > 0.5'], exit = ['health = 3'] }",
          "states.down = { do = ['health = 3 if time > 0.5'], go = ['idle if health > 0'] }",
          "states.down.do = ['spawn(boss) if every(0.5)']", "states.down.enter = ['spawn(boss)']",
          "any = ['idle if state == down and time > 0.5']\nstates.down.exit = ['health = 3']"}) {
        Stage stage(
            Draft()
                .level({"b..."}, "vars = { least = 9 }\ndo = ['least = min(least, count(monsters))']", "b = 'boss'")
                .creature("boss", "team = 'monsters'\nstates.idle.go = ['down if health <= 0']\n" + rules));
        kill(stage, stage.first("boss"));
        stage.run(60);
        EXPECT_EQ(stage.number("least"), 1) << rules;
    }
}

// These are the recipes in docs/rules.md.
TEST(TheDead, ABossHasASecondPhaseAndASkeletonRises) {
    for (const auto& [rules, deaths] : {std::pair(R"toml(vars = { phase = 1 }
                           any = ["rage if health <= 0 and phase == 1", "..."]
                           states.rage = { enter = ["phase = 2; health = 6"], go = ["idle if done"] })toml",
                                                  0U),
                                        std::pair(R"toml(states.die.go = ["rise if time > 3"]
                           states.rise = { enter = ["health = max_health"], go = ["idle if done"] })toml",
                                                  1U)}) {
        Stage stage(Draft().creature("boss", std::string("like = 'chaser'\n") + rules));
        const CreatureId boss = stage.spawn("boss");
        kill(stage, boss);
        stage.run(300);
        EXPECT_EQ(stage[boss].state, "idle");
        EXPECT_EQ(stage.ticks_of(Type::state, "die").size(), deaths);
    }
}

TEST(TheDead, ARuleThatFollowsFromDeathRunsOutsideAnyState) {
    const std::string common = "like = 'chaser'\nvars.fuse = 0\n" + lasting;
    for (const std::string rules :
         {"do = ['fuse += dt if state == die', 'spawn(pickup) if fuse > 0.5 and fuse < 0.51']",
          "do = ['spawn(pickup); go(gone) if clock > 0.5']"}) {
        Stage stage(Draft().creature("bomb", common + rules));
        kill(stage, stage.spawn("bomb"));
        stage.run(60);
        EXPECT_EQ(stage.count("pickup"), 1) << rules;
    }
}

TEST(TheDead, TheirRidersNeitherHitNorTouchNorShoot) {
    for (const std::string rules :
         {"states.idle.go = ['swing if time > 0.2']\nstates.swing = { hit = { radius = 50 }, go = ['idle if done'] }",
          "on.touch.players = ['other.health -= 1 if clock > 0.2']", "do = ['spawn(shot) if every(0.2)']"}) {
        for (const bool dies : {false, true}) {
            Stage stage(Draft()
                            .creature("hero", "like = 'player'\nhealth = 99")
                            .creature("orc", "like = 'chaser'\nsenses.sight = 0\nenter = ['spawn(blade)']\n" + lasting)
                            .creature("blade", "rides = [20, 0]\n" + rules));
            const CreatureId orc = stage.spawn("orc"), hero = stage.spawn("hero", {124, 100});
            stage.run(2);
            if (dies) kill(stage, orc);
            stage.run(90);
            EXPECT_EQ(stage[hero].health == 99, dies) << rules;
        }
    }
}

TEST(TheDead, ARiderThatAnswersItsOwnersDeathStillStrikes) {
    const std::string blast = "states.blast.hit = { radius = 50 }\n";
    for (const auto& [orc_rules, blade_rules] :
         {std::pair("states.die.enter = ['spawn(blade)']", "start = 'blast'"),
          std::pair("enter = ['spawn(blade)']", "start = 'idle'\nstates.idle.go = ['blast if owner.state == die']"),
          std::pair("enter = ['spawn(blade)']",
                    "start = 'idle'\nstates.idle.go = ['fuse if owner.health <= 0']\nstates.fuse.go = ['blast']"),
          std::pair("enter = ['spawn(blade)']", "start = 'idle'\nstates.idle.go = ['blast if owner.health <= 0']")}) {
        Stage stage(Draft()
                        .creature("hero", "like = 'player'\nhealth = 9")
                        .creature("orc", "like = 'chaser'\nsenses.sight = 0\n" + lasting + orc_rules)
                        .creature("blade", "rides = [0, 0]\n" + blast + blade_rules));
        const CreatureId orc = stage.spawn("orc"), hero = stage.spawn("hero", {124, 100});
        stage.run(2);
        kill(stage, orc);
        stage.run(10);
        EXPECT_EQ(stage[hero].health, 8) << blade_rules;
    }
}

TEST(TheDead, ACorpseSetsOffNoTriggerAndEndsNoLevel) {
    Stage stage(Draft()
                    .game("vars = { near = 0 }")
                    .creature("hero", "like = 'player'\ndo = ['next_level if clock > 0.1']\n" + lasting)
                    .creature("exit", "do = ['game.near += 1 if distance(hero) < 20']"));
    const CreatureId hero = stage.spawn("hero");
    stage.spawn("exit");
    stage.run(2);
    kill(stage, hero);
    stage.run(20);
    EXPECT_EQ(stage.number("near"), 2);
    EXPECT_NE(stage.world.screen(), "win");
}

TEST(TheDead, CorpsesOfACrowdThatRiseAreCountedAgainOnAnyNumberOfThreads) {
    const Content content = Draft()
                                .game(
                                    "vars = { fast = 0, slow = 0 }\non.level = ['spawn(zombie, copies = 1500)']\n"
                                    "do = ['fast = count(zombie); slow = count(zombie, it.x > -1)']")
                                .creature("zombie", R"toml(
                                    any = ["down if health <= 0"]
                                    do = ["health = 1 if chance(0.2)"]
                                    states.idle.do = ["health = 0 if chance(0.2)"]
                                    states.down.go = ["idle if health > 0"])toml")
                                .content();
    for (const int threads : {1, 3}) {
        const std::unique_ptr<Workers> workers = make_thread_pool(threads);
        Stage stage(content);
        stage.world.use_workers(workers.get());
        for (int tick = 0; tick < 20; ++tick) {
            stage.run();
            ASSERT_EQ(stage.number("fast"), stage.number("slow"));
        }
        EXPECT_LT(stage.number("fast"), 1200);
    }
}

TEST(TheDead, AStruckLeverAndATrapWithNoHealthAreNotDead) {
    Stage stage(Draft()
                    .game("vars = { touches = 0 }")
                    .creature("lever", "on.hit = ['emit(pulled)']\non.touch.players = ['game.touches += 1']")
                    .creature("trap", "team = 'traps'\nhealth = 0\non.touch.players = ['game.touches += 1']")
                    .creature("hero", "like = 'player'"));
    kill(stage, stage.spawn("lever"));
    stage.spawn("trap");
    stage.spawn("hero");
    stage.run();
    EXPECT_EQ(stage.number("touches"), 2);
}

TEST(TheDead, TheCameraLeavesACorpseForALivingPlayer) {
    Stage stage(
        Draft().level({std::string(100, '.')}, "size = [100, 16]").creature("hero", "like = 'player'\n" + lasting));
    const CreatureId one = stage.spawn("hero", {100, 8});
    stage.spawn("hero", {900, 8});
    stage.run();
    EXPECT_EQ(stage.world.camera().x, 50);
    kill(stage, one);
    stage.run(120);
    EXPECT_NEAR(stage.world.camera().x.to_double(), 850, 1);
}

}  // namespace
}  // namespace bestiary::test
