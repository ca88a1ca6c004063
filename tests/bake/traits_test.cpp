// A list in `like`: the order of rules, files that are reached twice, groups, and errors.
#include <fstream>

#include <fmt/core.h>

#include "support/stage.h"

namespace bestiary::test {
namespace {

using testing::HasSubstr;
using testing::Not;

// Each rule that this makes appends one digit to `log`.
std::string logs(int digit) { return "'log = log * 10 + " + std::to_string(digit) + "'"; }

Number value_in(const Draft& draft, const std::string& variable, const std::string& kind = "a") {
    Stage stage(draft);
    const CreatureId id = stage.spawn(kind);
    stage.run();
    return variable == "health" ? stage[id].health : stage.number(variable, id);
}

std::string state_after(const Draft& draft, int ticks) {
    Stage stage(draft);
    const CreatureId id = stage.spawn("a");
    stage.run(ticks);
    return std::string(stage[id].state);
}

Draft three_logs() {
    return Draft()
        .creature("base", "vars.log = 0\nenter = [" + logs(1) + "]")
        .creature("two", "enter = " + logs(2))
        .creature("three", "enter = [" + logs(3) + ", '...']");
}

TEST(Traits, AddTheirRulesInOrderUnlessTheyPlaceThem) {
    EXPECT_EQ(value_in(three_logs().creature("a", "like = ['base', 'two', 'three']"), "log"), 312);
    const std::string like = "like = ['base', 'three', 'two']\nenter = [";
    EXPECT_EQ(value_in(three_logs().creature("a", like + logs(4) + ", '...']"), "log"), 4312);
    EXPECT_EQ(value_in(three_logs().creature("a", like + logs(4) + "]"), "log"), 342);
}

TEST(Traits, AListOfTheFilesOwnReplacesOnlyTheBasesItems) {
    for (const std::string list : {"enter", "do", "states.idle.enter", "states.idle.do", "on.ping"}) {
        const std::string ping = list == "on.ping" ? "\nenter = ['send(self, ping)']" : "";
        const auto with = [&](int digit) {
            return "\n" + list + " = ['log = log * 10 + " + std::to_string(digit) + " if log < 10']";
        };
        Stage stage(Draft()
                        .creature("base", "vars.log = 0" + ping + with(1))
                        .creature("trait", with(2))
                        .creature("a", "like = ['base', 'trait']" + with(3)));
        const CreatureId id = stage.spawn("a");
        stage.run(3);
        EXPECT_EQ(stage.number("log", id), 32) << list;
    }
    for (const std::string list : {"any", "states.idle.go"}) {
        const Draft draft = Draft()
                                .creature("base", list + " = ['walk']\nstates.walk = {}\nstates.idle.pace = 1")
                                .creature("cold", list + " = ['frozen']\nstates.frozen = {}")
                                .creature("a", "like = ['base', 'cold']\n" + list + " = []");
        EXPECT_EQ(state_after(draft, 1), "frozen") << list;
    }
    const Draft tagged =
        Draft()
            .creature("base", "")
            .creature("shiny", "tags = ['gold']")
            .creature("a", "like = ['base', 'shiny']\ntags = ['new']\nvars.n = 0\ndo = ['n = count(gold)']");
    EXPECT_EQ(value_in(tagged, "n"), 1);
    // A child's list replaces all that its parent has, including what the parent's traits gave it.
    const Draft child = three_logs()
                            .creature("parent", "like = ['base', 'two', 'three']")
                            .creature("a", "like = 'parent'\nenter = [" + logs(4) + "]");
    EXPECT_EQ(value_in(child, "log"), 4);
}

TEST(Traits, AListOrATraitInPlaceOfACreatureIsToldToMakeAFile) {
    const auto says_to_make_a_file = HasSubstr("make a file in creatures/ with like = [BASE, ");
    for (const std::string entry :
         {"['chaser', 'elite']", "{ creature = ['chaser', 'elite'] }", "{ like = ['chaser', 'elite'] }", "'elite'"})
        EXPECT_THAT(Draft().level({"g"}, "", "g = " + entry).errors(), says_to_make_a_file) << entry;
    const Draft draft =
        Draft().creature("touchy", "on.hit = ['go(hurt)']").creature("a", "like = ['chaser', 'touchy']");
    for (const std::string kind : {"[chaser, elite]", "elite", "touchy"})
        EXPECT_THAT(Draft(draft).game("enter = ['spawn(" + kind + ")']").errors(), says_to_make_a_file) << kind;
}

TEST(Traits, ScaleTheBaseAndKeepItsOtherKeys) {
    const Draft draft = Draft()
                            .creature("elite", "enter = ['max_health *= 3; health = max_health']")
                            .creature("a", "like = ['chaser', 'elite']");
    EXPECT_EQ(value_in(draft, "health"), 9);
}

TEST(Traits, AFileThatIsReachedTwiceCountsOnce) {
    Draft draft = three_logs()
                      .creature("changed", "like = ['base', 'two']\nvars.log = 7")
                      .creature("heir", "like = 'base'\nenter = ['...', " + logs(5) + "]")
                      .creature("a", "like = ['changed', 'two', 'heir', 'three', 'three']");
    EXPECT_EQ(value_in(draft, "log"), 73125);
}

TEST(Traits, ADiamondLatticeIsQuickAndTooManyFilesAreRefused) {
    Draft draft = Draft().creature("l0", "vars.log = 0").creature("r0", "");
    for (int i = 1; i <= 40; ++i) {
        const std::string keys = fmt::format("like = ['l{0}', 'r{0}']\nenter = ['...', 'log += 1']", i - 1);
        draft.creature("l" + std::to_string(i), keys).creature("r" + std::to_string(i), keys);
    }
    EXPECT_EQ(value_in(draft.creature("a", "like = ['l40', 'r40']"), "log"), 80);

    Draft wide;
    std::string like = "like = ['chaser'";
    for (int i = 0; i < 256; ++i) {
        wide.creature("t" + std::to_string(i), "");
        like += ", 't" + std::to_string(i) + "'";
    }
    EXPECT_THAT(wide.creature("a", like + "]").errors(), HasSubstr("more than the limit of 256 files"));
    EXPECT_THAT(Draft().creature("a", "like = ['shot', 'b']").creature("b", "like = ['shot', 'a']").errors(),
                HasSubstr("circle"));
}

TEST(Traits, TransitionsBeatAStatesExitsButNotDeath) {
    for (const std::string where : {"any", "states.idle.go"}) {
        const std::string base = "vars.doomed = false\nstates = { idle.go = ['walk'], walk = {}, die = {} }\n";
        Draft draft = Draft()
                          .creature("base", base + "any = ['die if doomed']")
                          .creature("cold", where + " = ['frozen']\nstates.frozen = {}")
                          .creature("a", "like = ['base', 'cold']");
        EXPECT_EQ(state_after(draft, 1), "frozen");
        EXPECT_EQ(state_after(draft.creature("a", "like = ['base', 'cold']\nvars.doomed = true"), 1), "die");
    }
    const Draft draft = Draft()
                            .creature("base", "states = { idle.go = ['die', 'idle'], die = {} }")
                            .creature("cold", "states = { idle.go = ['frozen'], frozen = {} }")
                            .creature("a", "like = ['base', 'cold']");
    EXPECT_EQ(state_after(draft, 1), "die");
}

TEST(Traits, DoNotChangeTheStartByAccident) {
    Draft draft = Draft()
                      .creature("box", "")
                      .creature("mortal", "any = ['die if health <= 0']\nstates.die = {}")
                      .creature("a", "like = ['box', 'mortal']");
    EXPECT_EQ(state_after(draft, 1), "idle");
    EXPECT_EQ(state_after(draft.creature("a", "like = ['box', 'mortal']\nstates.shut = {}"), 1), "shut");
    draft.creature("box", "states.fly = {}").creature("mortal", "states.idle.pace = 2");
    EXPECT_EQ(state_after(draft.creature("a", "like = ['box', 'mortal']"), 1), "fly");
    draft.creature("box", "").creature("mortal", "states.spin = {}");
    EXPECT_EQ(state_after(draft, 1), "spin");
}

TEST(Traits, AreKindsOnlyIfPlacedOrSpawned) {
    const Draft draft = Draft()
                            .creature("status", "on.hit = ['go(hurt)']")
                            .creature("touchy", "like = 'status'")
                            .creature("a", "like = ['chaser', 'touchy']");
    EXPECT_EQ(draft.errors(), "");
    EXPECT_FALSE(draft.content().kind("touchy"));
    EXPECT_THAT(Draft(draft).game("enter = ['spawn(touchy)']").errors(), HasSubstr(R"(no state "hurt")"));
    EXPECT_THAT(Draft(draft).level({"t"}, "", "t = 'touchy'").errors(), HasSubstr(R"(no state "hurt")"));
}

TEST(Traits, ANameInATableOrAVariableMakesAKindOnlyOfOneThatWorksAlone) {
    const Draft draft = Draft()
                            .game("vars.item = ['touchy', 'tough']\ntables.items.touchy.text = 'Touchy'")
                            .creature("touchy", "on.hit = ['go(hurt)']")
                            .creature("tough", "health = 9")
                            .creature("a", "like = ['chaser', 'touchy', 'tough']");
    EXPECT_EQ(draft.errors(), "");
    EXPECT_FALSE(draft.content().kind("touchy"));
    EXPECT_TRUE(draft.content().kind("tough"));
}

TEST(Traits, AreGroupsWhateverTheCreaturesOwnTags) {
    Stage stage(Draft()
                    .game("vars = { elites = 0, shiny = 0, chasers = 0 }\n"
                          "do = ['elites = count(elite); shiny = count(gold); chasers = count(base)']")
                    .creature("base", "tags = 'old'")
                    .creature("elite", "tags = ['gold']")
                    .creature("a", "like = ['base', 'elite']")
                    .creature("b", "like = 'a'\ntags = ['new']"));
    for (const char* kind : {"a", "b", "base"}) stage.spawn(kind);
    stage.run(2);
    EXPECT_EQ(stage.number("elites"), 2);
    EXPECT_EQ(stage.number("shiny"), 1);
    EXPECT_EQ(stage.number("chasers"), 1);
    EXPECT_THAT(Draft().creature("a", "on.touch.flyer = ['noise']").errors(),
                HasSubstr("no creature has it as a trait"));
    EXPECT_EQ(Draft().creature("champion", "tint = '#ffd040'").creature("a", "on.touch.champion = ['noise']").errors(),
              "");
}

TEST(Traits, AnErrorIsReportedOnceAndNamesTheCreatures) {
    Draft draft = Draft()
                      .creature("touchy", "\non.hit = ['go(hurt)']")
                      .creature("fine", "like = ['chaser', 'touchy']")
                      .creature("lamp", "like = ['shot', 'touchy']");
    EXPECT_THAT(draft.errors(), testing::StartsWith("creatures/touchy.toml:2:"));
    EXPECT_THAT(draft.errors(), HasSubstr(R"(as a trait of "lamp": no state "hurt")"));
    draft.creature("rock", "like = ['pickup', 'touchy']").creature("sign", "like = ['lift', 'touchy']");
    const std::string errors = draft.errors();
    EXPECT_THAT(errors, HasSubstr(R"(as a trait of "lamp" and 2 other creatures: )"));
    EXPECT_EQ(errors.find("no state"), errors.rfind("no state"));
}

TEST(Traits, AMisspeltOneBringsNoSecondError) {
    const std::string errors =
        Draft().creature("touchy", "on.hit = ['go(hurt)']").creature("z", "like = ['chaser', 'tuchy']").errors();
    EXPECT_THAT(errors, HasSubstr(R"(did you mean "touchy"?)"));
    EXPECT_THAT(errors, Not(HasSubstr("no state")));
}

TEST(Traits, GiveAStockCreatureTheGamesOwnChaser) {
    Draft draft = Draft()
                      .creature("chaser", "like = 'chaser'\nvars.poison = 0")
                      .creature("a", "like = 'flyer'\ndo = ['poison += 1']");
    EXPECT_THAT(draft.errors(), HasSubstr(R"("poison" is declared in creatures/chaser.toml, but the stock "flyer")"));
    EXPECT_THAT(draft.errors(), HasSubstr(R"(write like = ["flyer", "chaser"])"));
    draft.creature("a", "like = ['flyer', 'chaser']\ndo = ['poison += 1']");
    EXPECT_EQ(value_in(draft, "poison"), 1);
    EXPECT_EQ(value_in(draft, "health"), 2);
}

TEST(Traits, WorkForLevels) {
    Stage stage(Draft()
                    .game("vars.seen = 0\ndo = ['seen = level.log']\nlevels = [{ like = ['b.toml', 't.toml'] }]")
                    .file("b.toml", "vars.log = 0\nenter = [" + logs(1) + "]")
                    .file("t.toml", "like = 'b.toml'\nenter = [" + logs(2) + "]"));
    stage.run(2);
    EXPECT_EQ(stage.number("seen"), 12);
}

TEST(Traits, CanBeGivenInCpp) {
    GameSource source = three_logs().source();
    source.add_creature({.name = "a", .like = "base", .traits = {"two", "three"}});
    Stage stage(bestiary::bake(source).or_exit());
    const CreatureId id = stage.spawn("a");
    stage.run();
    EXPECT_EQ(stage.number("log", id), 312);
}

TEST(Traits, AreWatchedByHotReload) {
    const Folder folder({{"game.toml", ""},
                         {"creatures/a.toml", "like = ['chaser', 'tough']"},
                         {"creatures/tough.toml", "health = 8"}});
    WatchedGame game({.folder = folder / ""});
    ASSERT_TRUE(game.bake());
    std::ofstream(folder / "creatures/tough.toml") << "health = 20";
    EXPECT_TRUE(game.has_changed());
    Stage stage(game.bake().or_exit());
    EXPECT_EQ(stage[stage.spawn("a")].health, 20);
}

TEST(SharedStates, AddToEachStatesOwnRules) {
    const std::string base = "vars.log = 0\nstates.idle = { go = ['walk'], exit = [" + logs(1) +
                             "] }\nstates.walk.go = ['rest']\nstates.rest = {}\n";
    const std::string shared = "states.'idle,walk , idle'.exit = [" + logs(2) + "]";
    for (const Draft& draft :
         {Draft().creature("a", base + shared), Draft().creature("b", base).creature("a", "like = 'b'\n" + shared),
          Draft().creature("b", base).creature("t", shared).creature("a", "like = ['b', 't']")}) {
        Stage stage(draft);
        const CreatureId id = stage.spawn("a");
        stage.run(4);
        EXPECT_EQ(stage.number("log", id), 122);
    }
}

TEST(SharedStates, TransitionsComeAfterTheFilesOwnAndBeforeInheritedOnes) {
    const auto first_taken = [](const std::string& own, const std::string& shared) {
        return state_after(
            Draft()
                .creature("b", "states = { idle.go = ['old'], walk = {}, old = {}, own = {}, shared = {} }")
                .creature("a", "like = 'b'\nstates.idle.go = " + own + "\nstates.'idle, walk'.go = " + shared),
            1);
    };
    EXPECT_EQ(first_taken("['own']", "['shared']"), "own");
    EXPECT_EQ(first_taken("['own', '...']", "['shared']"), "own");
    EXPECT_EQ(first_taken("['own if false', '...']", "['shared']"), "shared");
    EXPECT_EQ(first_taken("['own']", "['shared', '...']"), "shared");
}

TEST(SharedStates, AValueBeatsAnInheritedOneButNotTheFilesOwn) {
    Stage stage(Draft()
                    .creature("b",
                              "sprite = { file = 'sheet.png', frame = [8, 8], clips = { x.row = 0, y.row = 1 } }\n"
                              "states = { idle = { play = 'x', go = ['walk if time > 0.1'] }, walk.play = 'x' }")
                    .creature("a", "like = 'b'\nstates.walk.play = 'x'\nstates.'idle, walk'.play = 'y'"));
    const CreatureId id = stage.spawn("a");
    stage.run();
    EXPECT_EQ(stage[id].clip, "y");
    stage.run(20);
    EXPECT_EQ(stage[id].clip, "x");
}

TEST(SharedStates, AnUnknownNameIsAnErrorAndAQuotedNameIsOneState) {
    EXPECT_THAT(Draft().creature("a", "like = 'player'\nstates.'idle, wlak'.pace = 2").errors(),
                HasSubstr(R"(a.toml:2: creatures/a.toml has no state "wlak"; did you mean "walk"?)"));
    EXPECT_EQ(state_after(Draft().creature("a", "states.idle.go = [\"'up, up'\"]\nstates.'up, up' = {}"), 1), "up, up");
}

}  // namespace
}  // namespace bestiary::test
