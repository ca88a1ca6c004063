// `states.NAME = false`, names that accumulate, and `like` in the legend.
#include "support/stage.h"

namespace bestiary::test {
namespace {

using testing::HasSubstr;

const std::string flincher = R"toml(
vars = { count = 0, calm = 0 }
define.flinch = "go(hurt)"
do = ["go(walk)", "count += 1; go(hurt); flinch; count += 10", "calm += 1 if state != hurt"]
any = ["hurt if count > 0"]
states = { idle.go = ["hurt", "walk"], walk = {}, hurt = {} }
)toml";

TEST(RemovedStates, InheritedRulesSkipThemAndDoTheRest) {
    for (const char* keys : {"like = 'b'\nstates.hurt = false", "like = ['b', 'steady', 'sore']"}) {
        const Draft draft = Draft()
                                .creature("b", flincher)
                                .creature("steady", "states = { hurt = false, absent = false }")
                                .creature("sore", "states.hurt.do = ['count = 0']")
                                .creature("c", "like = ['b', 'steady', 'sore']")
                                .creature("a", keys);
        EXPECT_EQ(draft.errors(), "");
        Stage stage(draft);
        const CreatureId id = stage.spawn("a");
        stage.run(3);
        EXPECT_EQ(stage[id].state, "walk");
        EXPECT_EQ(stage.number("count", id), 33);
        EXPECT_EQ(stage.number("calm", id), 3);
    }
}

TEST(RemovedStates, ADroppedGoLeavesAnEarlierOneAlone) {
    Stage stage(Draft()
                    .creature("b", "do = ['go(walk); go(hurt)']\nstates = { idle = {}, walk = {}, hurt = {} }")
                    .creature("a", "like = 'b'\nstates.hurt = false"));
    const CreatureId id = stage.spawn("a");
    stage.run(3);
    EXPECT_EQ(stage[id].state, "walk");
}

TEST(RemovedStates, StockCreaturesNeedNoOtherEdit) {
    for (const char* keys : {"like = 'chaser'\nstates.hurt = false", "like = 'flyer'\nstates.attack = false",
                             "like = 'player'\nstates.'hurt, attack, die' = false"})
        EXPECT_EQ(Draft().creature("a", keys).errors(), "") << keys;
}

TEST(RemovedStates, MistakesSayWhatToDo) {
    const auto errors = [](const std::string& keys) {
        return Draft().creature("a", "like = 'chaser'\n" + keys).errors();
    };
    for (const std::string rule : {"any = ['hurt']", "do = ['go(hurt)']", "do = ['noise if state == hurt']"})
        EXPECT_THAT(errors("states.hurt = false\n" + rule), HasSubstr(R"(:3: the state "hurt" is taken away at)"));
    EXPECT_THAT(errors("states.hrut = false"), HasSubstr(R"(has no state "hrut"; did you mean "hurt"?)"));
    EXPECT_THAT(errors("states.idle = false"), HasSubstr(R"(starts in; name another, as in start = "chase")"));
    EXPECT_EQ(errors("states.idle = false\nstart = 'chase'"), "");
    EXPECT_THAT(errors("states.recover = false"),
                HasSubstr(R"(:2: without "recover", the state "attack" of a has no)"));
    EXPECT_EQ(errors("states.recover = false\nstates.attack.go = []"), "");
    EXPECT_EQ(errors("states.recover = false\nstates.attack.go = ['chase if done']"), "");
}

TEST(Inheritance, TimersAccumulateAndStepsAreReplaced) {
    const Draft draft =
        Draft()
            .creature("b",
                      "timers = ['x', 'y']\nvars.log = 0\nstates.idle.steps = ['log += 1']\n"
                      "define.begin = ['x = 1']\nenter = ['begin']")
            .creature("t", "timers = ['y', 'z']\nstates.idle.steps = ['log += 10']\ndefine.begin = ['...', 'z = 1']")
            .creature("a", "like = ['b', 't']\ntimers = ['w', 'x']\ndo = ['log += 100 if x > 0 and z > 0 and w == y']");
    EXPECT_EQ(draft.errors(), "");
    Stage stage(draft);
    const CreatureId id = stage.spawn("a");
    stage.run(2);
    EXPECT_EQ(stage.number("log", id), 210);
}

TEST(Inheritance, AnEntryOfTheLegendCanBeLikeAnother) {
    const auto level = [](const std::string& legend) {
        return Draft().creature("a", "").level({"xy"}, "vars.n = 0\ndo = ['n = 1 if tile_at(point(24, 8)) == mud']",
                                               legend);
    };
    const Draft draft = level("muddy.name = 'mud'\n7 = { like = 'muddy' }\nx = 'a'\ny = { like = 7, creature = 'a' }");
    EXPECT_EQ(draft.errors(), "");
    Stage stage(draft);
    stage.run();
    EXPECT_EQ(stage.count("a"), 2);
    EXPECT_EQ(stage.number("n"), 1);
    EXPECT_EQ(Stage(level("x = 'a'\ny = { like = 'x', name = 'mud' }")).count("a"), 2);
    EXPECT_THAT(level("x.like = 'y'\ny.like = 'x'").errors(), HasSubstr("circle"));
    EXPECT_THAT(level("x.like = 'q'\ny.name = 'mud'").errors(), HasSubstr(R"(the legend has no entry "q")"));
}

}  // namespace
}  // namespace bestiary::test
