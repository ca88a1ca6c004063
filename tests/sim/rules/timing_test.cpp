// Timers, and the `steps` of a state.
#include "support/rule_values.h"

namespace bestiary::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Timers, CountDownThroughChangesOfStateAndSendTheirName) {
    Stage stage(Draft().creature("a", R"toml(
timers = ["reload"]
do = ["emit(shot); reload = 0.5 if reload == 0"]
on.reload = ["emit(ready)"]
states = { idle.go = ["other_state"], other_state.go = ["idle"] })toml"));
    stage.spawn("a");
    stage.run(70);
    EXPECT_THAT(emitted(stage, "shot"), ElementsAre(1, 31, 61));
    EXPECT_THAT(emitted(stage, "ready"), ElementsAre(31, 61));
}

TEST(Timers, DoNotDriftAndCanStartRunning) {
    Stage stage(
        Draft().game("timers = ['long', 'short']\nvars = { long = 1200, short = 0.01 }\n"
                     "on = { long = ['emit(long)'], short = ['emit(short)'] }"));
    stage.run(72'010);
    EXPECT_THAT(emitted(stage, "short"), ElementsAre(1));
    EXPECT_THAT(emitted(stage, "long"), ElementsAre(72'000));
}

TEST(Timers, ThatARuleClearsSendNothingAndAPauseHoldsThem) {
    Stage stage(Draft().game(R"toml(
timers = ["a", "b"]
enter = ["a = 0.1; b = 1"]
do = ["a = 0", "open(pause) if clock == 0.5"]
on.a = ["emit(a)"])toml"));
    stage.run(100);
    EXPECT_THAT(emitted(stage, "a"), ElementsAre());
    EXPECT_NEAR(stage.number("b").to_double(), 0.5, 1e-5);
}

TEST(Timers, CanHaveAValueForEachRow) {
    Stage stage(Draft().game(R"toml(
timers = ["cooldown"]
vars.cooldown = { each = "spells", first = "it.wait" }
on.cooldown = ["emit(ready)"]
tables.spells = { fire.wait = 0.1, ice.wait = 0.2 })toml"));
    stage.run(20);
    EXPECT_THAT(emitted(stage, "ready"), ElementsAre(6, 12));
}

TEST(Timers, MistakesNameTheirFix) {
    EXPECT_THAT(Draft().creature("a", "timers = ['t']\nvars.t = true").errors(), HasSubstr("a timer holds seconds"));
    EXPECT_THAT(Draft().creature("a", "timers = ['hit']\non.hit = []").errors(), HasSubstr("rename the timer"));
    EXPECT_EQ(Draft().creature("a", "timers = ['dash']").errors(), "");
}

TEST(Steps, RunOnceInOrderWithWaits) {
    Stage stage(Draft().creature("a", R"toml(
vars.n = 0
do = ["n += 1"]
states.idle.steps = [
    "emit(a)", "wait(0.5)", "emit(b); wait(0.1); emit(c) if n < 32", "wait(9) if n < 0", "wait_until(n >= 50)", "emit(d)",
    "go(rest)", "emit(never)",
]
states.rest.steps = ["emit(e)"])toml"));
    stage.spawn("a");
    stage.run(100);
    for (const auto& [name, tick] : {std::pair("a", 1), {"b", 31}, {"c", 37}, {"d", 51}, {"e", 52}})
        EXPECT_THAT(emitted(stage, name), ElementsAre(tick)) << name;
    EXPECT_THAT(emitted(stage, "never"), ElementsAre());
}

TEST(Steps, StartAgainWithTheStateAndByGoingToIt) {
    Stage stage(Draft().creature("a", R"toml(
states.idle = { steps = ["emit(beat); wait(0.1)", "go(idle)"], go = ["away if time > 0.3"] }
states.away.go = ["idle"])toml"));
    stage.spawn("a");
    stage.run(22);
    EXPECT_THAT(emitted(stage, "beat"), ElementsAre(1, 8, 15, 20));
}

TEST(Steps, KeepWalkingDuringTheWaitAfterAWalk) {
    Stage stage(Draft().creature("a", R"toml(
define."walk(to)" = ["move_to(to); wait_until(arrived) if to"]
states.idle.steps = ["walk(point(60, 20))", "walk(point(60, 50))", "move(180)", "wait(0.5)", "wait(9)"])toml"));
    const CreatureId id = stage.spawn("a", {20, 20});
    stage.run(200);
    EXPECT_EQ(stage[id].position, Vec2(30, 50));
}

TEST(Steps, AreRestoredWithASnapshot) {
    Stage stage(Draft().game("vars.n = 0\nstates.idle.steps = ['n = 1; wait(1)', 'n += 1']"));
    stage.run(30);
    const Snapshot middle = stage.world.snapshot();
    stage.run(60);
    stage.world.restore(middle);
    stage.run(30);
    EXPECT_EQ(stage.number("n"), 1);
    stage.run();
    EXPECT_EQ(stage.number("n"), 2);
}

TEST(Steps, AreTheOnlyPlaceForAWait) { EXPECT_THAT(errors_in("wait(1)"), HasSubstr("only in a state's steps")); }

}  // namespace
}  // namespace bestiary::test
