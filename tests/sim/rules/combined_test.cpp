// Concepts of the rules where they meet each other.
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

}  // namespace
}  // namespace bestiary::test
