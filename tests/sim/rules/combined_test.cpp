// Concepts of the rules where they meet each other.
#include "language/compile.h"
#include "language/rules/scope.h"
#include "model/game.h"
#include "support/rule_values.h"

namespace bestiary::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Incoming, TheRestOfARefusingRuleRunsEvenIfItIsANamedRule) {
    Stage stage(Draft().creature("a", R"toml(
team = "t"
define.counter = "emit(counter) if health > 0"
enter = ["damage(self, 2)"]
on.incoming = ["refuse; counter", "emit(later)"])toml"));
    const CreatureId id = stage.spawn("a");
    stage.run(2);
    EXPECT_THAT(emitted(stage, "counter"), ElementsAre(1));
    EXPECT_THAT(emitted(stage, "later"), ElementsAre());
    EXPECT_THAT(stage.ticks_of(Event::Type::refuse, "", id), ElementsAre(1));
}

TEST(Damage, OfTheOldestSourceLandsFirstWhateverItsKindIsCalled) {
    for (const auto& [older, younger] : {std::pair("ant", "bee"), {"bee", "ant"}}) {
        Stage stage(Draft()
                        .creature(older, "do = ['damage(knight, 1)']")
                        .creature(younger, "do = ['damage(knight, 5)']")
                        .creature("knight", R"toml(
team = "t"
health = 9
vars.shield = true
on.incoming = ["refuse; shield = false if shield"])toml"));
        const CreatureId knight = stage.spawn("knight");
        stage.spawn(older);
        stage.spawn(younger);
        stage.run();
        EXPECT_EQ(stage[knight].health, 4) << older;
    }
}

TEST(Steps, OfTheGameGoOnAfterARetry) {
    Stage stage(Draft().game("states.idle.steps = ['emit(before); wait(0.1)', 'retry; wait(0.1)', 'emit(after)']"));
    stage.run(40);
    EXPECT_THAT(emitted(stage, "before"), ElementsAre(1));
    EXPECT_THAT(emitted(stage, "after"), ElementsAre(13));
}

TEST(NamedRules, OneCalledFirstIsNotMistakenForAll) {
    EXPECT_THAT(Draft().creature("a", "define.'first(g)' = 'target.owner'\ndo = ['all(a).health = 0']").errors(),
                HasSubstr("rename that rule"));
}

std::vector<int> entered(const Stage& stage, const std::string& state) {
    return stage.ticks_of(Event::Type::state, state);
}

TEST(RemovedStates, AConditionalGoToOneDoesNothing) {
    for (const std::string keys : {"", "rides = [0, 0]\n"}) {
        Stage stage(Draft()
                        .creature("base", keys + R"toml(
states = { idle = {}, hurt = {}, rest = {} }
enter = ["go(rest)", "go(hurt if health > 0 else idle)"]
do = ["go(hurt if time > 9 else rest) if health <= 0"])toml")
                        .creature("a", "like = 'base'\nstates.hurt = false"));
        stage.spawn("a");
        stage.run(3);
        EXPECT_THAT(entered(stage, "rest"), ElementsAre(1)) << keys;
    }
}

TEST(Transitions, ChooseBetweenAVariableAndAStateThatIsNotInItsList) {
    Stage stage(Draft().creature("a", R"toml(
vars.plan = ["charge", "volley"]
states = { idle.go = ["(plan if health > 5 else rest)"], charge = {}, volley = {}, rest = {} })toml"));
    stage.spawn("a");
    stage.run(3);
    EXPECT_THAT(entered(stage, "rest"), ElementsAre(1));
}

TEST(Transitions, AConditionalOneCannotNameTheStateOfAnotherKind) {
    const Draft draft = Draft()
                            .creature("b", "states.nap = {}")
                            .creature("a", "states = { idle.go = ['(nap if time > 1 else rest)'], rest = {} }");
    EXPECT_THAT(draft.errors(), HasSubstr("no state \"nap\""));
}

TEST(Transitions, ThroughAVariableAreLimited) {
    std::string toml = "vars.plan = 'idle'\n[states]\nidle = {}\n";
    for (int i = 0; i < 720; ++i) toml += "s" + std::to_string(i) + ".go = ['plan']\n";
    EXPECT_THAT(Draft().creature("a", toml).errors(), HasSubstr("too many transitions"));
}

TEST(Tables, ACellOfAKnownRowIsCheckedWithoutTheRestOfItsColumn) {
    const Draft plans = Draft().game("tables.plans = { mine.next = 'rest', theirs.next = 'fly' }");
    for (const std::string rule : {"go = ['plans.mine.next']", "enter = ['go(plans.mine.next)']"}) {
        Stage stage(Draft(plans).creature("a", "states.rest = {}\nstates.idle." + rule));
        stage.spawn("a");
        stage.run(3);
        EXPECT_THAT(entered(stage, "rest"), ElementsAre(1)) << rule;
    }
    EXPECT_THAT(Draft(plans).creature("a", "enter = ['go(plans.theirs.next)']").errors(),
                HasSubstr("no state \"fly\""));
}

TEST(Steps, AGoWaitsForItsTurnInAStateThatIsFull) {
    Stage stage(Draft().creature("a", R"toml(
team = "t"
states.idle.steps = ["go(strike)", "emit(never)"]
states.strike = { at_once = 1, go = ["rest if time > 0.1"] }
states.rest = {})toml"));
    stage.spawn("a");
    stage.spawn("a");
    stage.run(30);
    EXPECT_EQ(entered(stage, "strike").size(), 2U);
    EXPECT_THAT(emitted(stage, "never"), ElementsAre());
}

TEST(Steps, GoOnAtOnceAfterAGoThatNamesNoState) {
    Stage stage(Draft().creature("a", "vars.plan = 'none'\nstates.idle.steps = ['go(plan); emit(after)']"));
    stage.spawn("a");
    stage.run(3);
    EXPECT_THAT(emitted(stage, "after"), ElementsAre(1));
}

TEST(Keys, OneThatHoldsANameHasNoNext) {
    EXPECT_THAT(Draft().creature("a", "team = 't'\nvars.n = 't'\nenter = ['n = next(team)']").errors(),
                HasSubstr("needs a variable with a list of names"));
}

TEST(NamedRules, OneFileCannotDefineANameTwice) {
    EXPECT_THAT(errors_in("n = f(1, 2)", "define = { 'f(a)' = 'a', 'f(a, b)' = 'a + b' }"), HasSubstr("rename one"));
}

TEST(Notices, AColumnIsListedOnceHoweverManyRulesShowIt) {
    const Content content = Draft()
                                .game(R"toml(
vars.prize.row = "items"
do = ["notify(prize.text)", "notify(prize.text, 1)", "notify(items.axe.text)"]
tables.items = { axe.text = "Axe", bow.text = "Bow" })toml")
                                .content();
    std::size_t notices = 0;
    const auto count = [&](language::Scope& director, Problems&) { notices = director.symbols.notices.size(); };
    ASSERT_TRUE(language::compile_game(model::game_of(content).package, {}, {}, count));
    EXPECT_EQ(notices, 3U);
}

TEST(FromCpp, EachRowOfAnElementThatUsesACustomWordHasItsText) {
    Draft draft = Draft().game(R"toml(
tables.items = { axe.text = "Axe", bow.text = "Bow" }
hud = [{ each = "items", text = "{it.text}", when = "is_open" }])toml");
    draft.extensions().condition("is_open", [](const Creature&) { return true; });
    const Content content = draft.content();
    const std::vector<model::Element>& hud = model::game_of(content).interface.hud;
    ASSERT_EQ(hud.size(), 2U);
    EXPECT_TRUE(hud[0].text && hud[1].text && hud[0].text != hud[1].text);
}

}  // namespace
}  // namespace bestiary::test
