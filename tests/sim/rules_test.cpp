#include "support/stage.h"

namespace bestiary::test {
namespace {

using testing::ElementsAre;
using Type = Event::Type;

// As a creature at (100, 100) finds it on tick 3, among a hero at (130, 140) and two bats.
Number value_of(const std::string& rule) {
    Stage stage(Draft()
                    .game("vars = { score = 7 }")
                    .creature("hero", "team = 'players'\nhealth = 4\nvars = { keys = 2 }")
                    .creature("big-bat", "team = 'bats'\nstates.roost = {}")
                    .creature("a", "team = 'bats'\nvars = { n = 0, nest = [3, 4], pal = 'creature' }\ndo = [\"" + rule +
                                       "\"]"));
    const CreatureId id = stage.spawn("a");
    stage.spawn("hero", {130, 140});
    stage.spawn("big-bat", {90, 100});
    stage.spawn("big-bat", {20, 100});
    stage.player().press(Action::jump);
    stage.player().axis(Axis::turn) = -PlayerInput::axis_full / 4;
    stage.run(3);
    return stage.number("n", id);
}

bool holds(const std::string& condition) { return value_of("n = 1 if " + condition) == 1; }

TEST(Rules, Arithmetic) {
    EXPECT_EQ(value_of("n = 1 + 2 * 3 - 4 / 8"), Number(6.5));
    EXPECT_EQ(value_of("n = -(1 + 2) * -.5"), Number(1.5));
    EXPECT_EQ(value_of("n = 10 - 3 - 2"), 5);
    EXPECT_EQ(value_of("n = 1 / 0"), 0);
    EXPECT_EQ(value_of("n = 9000000000000 * 9000000000000").raw, INT64_MAX);
    EXPECT_EQ(value_of("n = min(3, max(1, abs(-2)))"), 2);
    EXPECT_EQ(value_of("n = 8; n -= 2; n *= 3; n /= 4; n += 1"), Number(5.5));
}

TEST(Rules, RoundingAndRemainders) {
    EXPECT_EQ(value_of("n = 7.5 % 2"), Number(1.5));
    EXPECT_EQ(value_of("n = -1 % 3"), 2);
    EXPECT_EQ(value_of("n = 1 % 0"), 0);
    EXPECT_EQ(value_of("n = floor(-1.5) * 10 + round(2.5) + round(-0.5)"), -17);
    EXPECT_EQ(value_of("n = clamp(9, 1, 4) + clamp(-9, 1, 4)"), 5);
}

TEST(Rules, RollsAndChancesAreFair) {
    Stage stage(Draft().game(R"toml(
vars = { die = 0, ones = 0, sixes = 0, odd = 0, lucky = 0 }
do = ["die = roll(1, 6)", "ones += 1 if die == 1", "sixes += 1 if die == 6", "odd += 1 if die % 1 > 0 or chance(0)",
      "lucky += 1 if chance(0.25) and chance(1)"])toml"));
    stage.run(6000);
    EXPECT_NEAR(stage.number("ones").to_double(), 1000, 100);
    EXPECT_NEAR(stage.number("sixes").to_double(), 1000, 100);
    EXPECT_NEAR(stage.number("lucky").to_double(), 1500, 120);
    EXPECT_EQ(stage.number("odd"), 0);
}

TEST(Rules, GroupsAndPlaces) {
    EXPECT_EQ(value_of("n = hero.keys + count(foes) * 10 + first('big-bat').x"), 102);
    EXPECT_EQ(value_of("n = ahead(7).x + round(angle_to(point(100, 0))) + tile + centre.y + my_tile.x"), 587);
    EXPECT_TRUE(holds("target.is(foes) and target.kind == hero and not is(foes) and home == position"));
    EXPECT_TRUE(holds("clock == time and level_number == 0 and last_level and screen == none"));
}

TEST(Rules, Conditions) {
    for (const char* truth :
         {"1 < 2", "2 <= 2", "3 > 2", "2 >= 2", "1 != 2", "0.1 + 0.2 == 0.3", "not 1 > 2", "true or false and false",
          "time == 0.05", "target", "not goal", "goal == none", "none == pal", "state == idle", "roost != state",
          "held(jump) and not pressed(jump)", "not moving", "sees", "lost == 0"}) {
        EXPECT_TRUE(holds(truth)) << truth;
    }
    for (const char* untruth :
         {"2 < 2", "3 <= 2", "2 > 2", "1 >= 2", "not true or false", "owner", "held(left)", "steering", "done"}) {
        EXPECT_FALSE(holds(untruth)) << untruth;
    }
}

TEST(Rules, PointsAndOtherCreatures) {
    EXPECT_EQ(value_of("n = distance"), 50);
    EXPECT_EQ(value_of("n = distance(position + nest)"), 5);
    EXPECT_EQ(value_of("n = (target - self).y + point(1, 2).x + y"), 141);
    EXPECT_EQ(value_of("n = target.health * 10 + target.keys + target.body.speed"), 102);
    EXPECT_EQ(value_of("n = game.score"), 7);
    EXPECT_EQ(value_of("n = axis(turn)"), Number(-0.25));
    EXPECT_EQ(value_of("n = pal.health + target.n + goal.x"), 0);
    EXPECT_TRUE(holds("not goal + nest"));
}

TEST(Rules, Selectors) {
    EXPECT_EQ(value_of("n = count(bats)"), 3);
    EXPECT_EQ(value_of("n = count('big-bat', it.x < 50)"), 1);
    EXPECT_EQ(value_of("n = nearest(bats).x"), 90);
    EXPECT_EQ(value_of("n = nearest(bats, where = distance(it) > 20 and it.state == roost).x"), 20);
    EXPECT_FALSE(holds("nearest(a)"));
}

TEST(Rules, AGamesVariableHidesAWordButNotFromStockRules) {
    Stage stage(
        Draft().creature("a", "like = 'chaser'\nvars = { time = 0, n = 0 }\nstart = 'recover'\ndo = ['n = time']"));
    const CreatureId id = stage.spawn("a");
    stage.run(24);
    EXPECT_EQ(stage.number("n", id), 0);
    EXPECT_THAT(stage.ticks_of(Type::state, "chase"), ElementsAre(24));
}

TEST(Brains, MakeOneChangeATickWithAnyFirstThenRequestsThenGo) {
    Stage stage(Draft().creature("a", R"toml(
        start = "one"
        any = ["three if state == two or state == three and time < 0.04"]
        on.press.jump = ["go(five)"]
        states.one.go = ["one", "two"]
        states.two.go = ["one"]
        states.three.go = ["four if time >= 0.05"]
        states.four.go = ["one"]
        states.five = {}
    )toml"));
    const CreatureId id = stage.spawn("a");
    std::vector<std::string_view> states;
    for (int tick = 1; tick <= 7; ++tick) {
        if (tick == 6) stage.player().press(Action::jump);
        stage.run();
        states.push_back(stage[id].state);
    }
    EXPECT_THAT(states, ElementsAre("two", "three", "three", "three", "four", "five", "five"));
}

TEST(Brains, RunExitEnterAndDoInOrder) {
    Stage stage(Draft().game("vars = { log = 0 }").creature("a", R"(
        enter = ["game.log *= 10; game.log += 1"]
        do = ["game.log *= 10; game.log += 5"]
        exit = ["game.log *= 10; game.log += 8"]
        [states.idle]
        enter = ["game.log *= 10; game.log += 2"]
        exit = ["game.log *= 10; game.log += 3"]
        go = ["next"]
        [states.next]
        enter = ["game.log *= 10; game.log += 4"]
        do = ["game.log *= 10; game.log += 6"]
        exit = ["game.log *= 10; game.log += 7"]
        go = ["gone"]
    )"));
    stage.spawn("a");
    stage.run(3);
    EXPECT_EQ(stage.number("log"), 12'345'678);
}

TEST(Brains, WritesToOthersWaitAndGoOldestWriterFirst) {
    Stage stage(Draft()
                    .game("vars = { last = 0 }")
                    .creature("a", "vars = { saw = 0 }\ndo = ['game.last = x; saw = game.last']")
                    .creature("b", "like = 'a'"));
    stage.spawn("b", {1, 1});
    const CreatureId younger = stage.spawn("a", {2, 1});
    stage.run();
    EXPECT_EQ(stage.number("last"), 2);
    EXPECT_EQ(stage.number("saw", younger), 0);
}

TEST(Brains, ACrowdOfManyBatchesGivesEachItsOwnResult) {
    Stage stage(Draft().creature("a", R"(
        vars = { n = 0 }
        states.idle.go = ["west if x < 100", "east if x > 200 or x == 150"]
        states.west.do = ["n += x"]
        states.east.do = ["n -= x if x > 250"]
    )"));
    for (int i = 0; i < 300; ++i) stage.spawn("a", {i * 7 % 300, 50});
    stage.run(2);
    for (const CreatureId id : stage.world.creatures()) {
        const int x = stage[id].position.x.floor();
        ASSERT_EQ(stage[id].state, x < 100 ? "west" : x > 200 || x == 150 ? "east" : "idle");
        ASSERT_EQ(stage.number("n", id), x < 100 ? 2 * x : x > 250 ? -2 * x : 0);
    }
}

TEST(Brains, TheDirectorHasStatesAndSpawnsOnTheBeat) {
    Stage stage(Draft().creature("bat", "").level({"#.##", "####"}, R"toml(
        states.calm.go = ["storm if time >= 1"]
        states.storm.do = ["spawn(bat, at = random_point()) if every(0.11) and count(bat) < 3"]
    )toml"));
    stage.run(120);
    EXPECT_THAT(stage.ticks_of(Type::spawn), ElementsAre(67, 74, 80));
    for (const CreatureId id : stage.world.creatures()) {
        const Vec2 at = stage[id].position;
        EXPECT_TRUE(at.x >= 16 && at.x < 32 && at.y < 16) << at;
    }
}

TEST(Brains, AChildKnowsItsOwnerAndEndlessSpawningTakesATickAGeneration) {
    Stage stage(Draft().creature("cell", "vars = { depth = 0 }\nenter = ['depth = owner.depth + 1', 'spawn(cell)']"));
    stage.spawn("cell");
    stage.run(5);
    EXPECT_EQ(stage.world.creatures().size(), 6);
    EXPECT_EQ(stage.number("depth", stage.world.creatures().back()), 6);
}

TEST(Rules, EveryOutsideAStateKeepsItsRhythmThroughChangesOfState) {
    Stage stage(Draft().creature("a", R"toml(
        do = ["emit(burn) if every(0.5)"]
        states.idle = { do = ["emit(early) if every(0.1)"], go = ["hurt if time >= 0.15"] }
        states.hurt.go = ["idle if time >= 0.05"])toml"));
    stage.spawn("a");
    stage.run(95);
    EXPECT_THAT(stage.ticks_of(Event::Type::emit, "burn"), testing::ElementsAre(30, 60, 90));
    EXPECT_THAT(stage.ticks_of(Event::Type::emit, "early"), testing::ElementsAre(6, 18, 30, 42, 54, 66, 78, 90));
}

TEST(Rules, SpawnMakesAsManyCopiesAsItIsAskedFor) {
    Stage stage(Draft().game("on.level = ['spawn(a, copies = 5000)']").creature("a", ""));
    EXPECT_EQ(stage.count("a"), 5000);
}

TEST(Rules, AnInheritedStateThatPlaysIdleFitsAnyArtAndAnyOtherMissingClipNamesTheHeir) {
    const auto mistakes = [](const std::string& clip) {
        return Draft()
            .creature("mob", "states.idle.play = '" + clip + "'")
            .creature("bat", "like = 'mob'\nsprite = { file = 'sheet.png', frame = [8, 8], clips.fly.row = 0 }")
            .errors();
    };
    EXPECT_EQ(mistakes("idle"), "");
    EXPECT_THAT(mistakes("roar"),
                testing::HasSubstr("creatures/mob.toml:1: for the art of creatures/bat.toml, no clip"));
}

}  // namespace
}  // namespace bestiary::test
