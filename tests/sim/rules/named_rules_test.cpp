// The key `define`, and asking words and named rules of other creatures.
#include <fmt/core.h>

#include "support/rule_values.h"

namespace bestiary::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* definitions = R"toml(
[define]
top = 7
small = "n < top"
"twice(a)" = "a + a"
"add(amount)" = "n += amount"
"bump(what)" = "what += 1"
"grow(by)" = ["n += by; n += by if n == 0", "n *= 10 if n > 3"]
)toml";

TEST(NamedRules, StandForValuesConditionsAndActions) {
    EXPECT_EQ(result_of("add(twice(top - 4) * 2); bump(n) if small", definitions), 13);
    EXPECT_EQ(result_of("add(amount = twice(twice(1)))", definitions), 4);
}

TEST(NamedRules, TestEachConditionOnceAndOnlyForTheirOwnActions) {
    EXPECT_EQ(result_of("grow(2); n += 1", definitions), 41);
    EXPECT_EQ(result_of("grow(1); n += 1 if n == 0", definitions), 3);
    EXPECT_EQ(result_of("grow(2); n += 1 if n == 0", definitions), 41);
    EXPECT_EQ(result_of("grow(2) if n == 1", definitions), 0);
}

TEST(NamedRules, OfACreatureReplaceTheGamesAndTheInheritedOnes) {
    Stage stage(Draft()
                    .game("define = { worth = 1, 'cry(times)' = 'emit(cry, worth * times)' }")
                    .creature("a", "enter = ['cry(2)']")
                    .creature("b", "like = 'a'\ndefine.worth = 5")
                    .creature("c", "like = 'b'\ndefine.'cry(n)' = 'emit(cry, -n)'"));
    for (const char* kind : {"a", "b", "c"}) stage.spawn(kind);
    stage.run();
    std::vector<Number> values;
    for (const auto& [tick, event] : stage.history) {
        if (event.type == Event::Type::emit) values.push_back(event.value);
    }
    EXPECT_THAT(values, ElementsAre(2, 10, -2));
}

TEST(NamedRules, DoNotHideAStateOrABuiltInWordOfTheStockRules) {
    Stage stage(Draft().creature("a", R"toml(
like = "chaser"
define = { hurt = "go(hurt)", sees = "1 / 0" }
enter = ["hurt"])toml"));
    const CreatureId id = stage.spawn("a");
    stage.run();
    EXPECT_EQ(stage[id].state, "hurt");
}

TEST(NamedRules, AreSkippedByTheDeadRuleByRule) {
    Stage stage(Draft().creature("a", R"toml(
team = "t"
vars.rot = 0
define.upkeep = ["health += 1 if time > 0", "rot += 1 if health <= 0"]
enter = ["health = 0"]
do = ["upkeep"])toml"));
    const CreatureId id = stage.spawn("a");
    stage.run(5);
    EXPECT_EQ(stage[id].health, 0);
    EXPECT_EQ(stage.number("rot", id), 5);
}

TEST(NamedRules, MistakesNameTheDefinitionAndTheUse) {
    EXPECT_EQ(errors_in("n = bad", "define.bad = '1 + nn'"),
              "game.toml:3: no variable or word \"nn\"; did you mean \"n\"? (in \"bad\", as game.toml:2 uses it) "
              "(column 19)\n");
    EXPECT_THAT(errors_in("small", definitions), HasSubstr("\"small\" is a value, and does nothing"));
    EXPECT_THAT(errors_in("n = add(1)", definitions), HasSubstr("\"add\" does something, and has no value"));
    EXPECT_THAT(errors_in("add", definitions), HasSubstr("lacks its amount; write add(amount)"));
    EXPECT_THAT(errors_in("ad(1)", definitions), HasSubstr("did you mean \"add\"?"));
    EXPECT_THAT(errors_in("n = twice(random(0, 1))", definitions), HasSubstr("uses this more than once"));
    EXPECT_THAT(errors_in("n = a", "define = { a = 'b + 1', b = 'a' }"), HasSubstr("\"a\" uses itself"));
    EXPECT_THAT(errors_in("n = 1", "define.'a(1)' = 'quit'"), HasSubstr("cannot name a rule"));
    EXPECT_THAT(errors_in("n = 1", "define.a = 'n + * 2'"), HasSubstr("game.toml:3: expected a name or a number"));
    EXPECT_THAT(errors_in("n = 1", "define.n = 2"), HasSubstr("is a variable too"));
}

TEST(NamedRules, ExpansionIsBounded) {
    std::string doubling = "[define]\nv0 = 1\na0 = 'n += 1'\n'f0(x)' = 'x'\n";
    for (int i = 1; i <= 60; ++i)
        doubling += fmt::format("v{0} = 'v{1} + v{1}'\na{0} = 'a{1}; a{1}'\n'f{0}(x)' = 'f{1}(x + x)'\n", i, i - 1);
    EXPECT_EQ(result_of("n = v8 + f8(1); a8", doubling), 768);
    for (const char* rule : {"n = v60", "a60", "n = f60(1)"})
        EXPECT_THAT(errors_in(rule, doubling), HasSubstr("named rules can expand to 20000 words in one rule"));
}

Number asked(const std::string& rule) {
    Stage stage(Draft()
                    .game("define = { healthy = 'health > max_health / 2', 'near(p)' = 'distance(p) < 20' }")
                    .creature("hero", "team = 'players'\nhealth = 4")
                    .creature("guard", "team = 'guards'\nhealth = 8\nenter = ['health = 3']\nshapes.post.radius = 35")
                    .creature("a", "vars = { n = 0, far = 10 }\ndo = ['" + rule + "']"));
    const CreatureId id = stage.spawn("a", {100, 100});
    stage.spawn("guard", {130, 100});
    stage.spawn("hero", {130, 110});
    stage.run(2);
    stage.player().press(Action::jump);
    stage.run();
    return stage.number("n", id);
}

TEST(OtherCreatures, CanBeAskedAnyWordAboutThem) {
    EXPECT_EQ(asked("n = guard.distance if guard.sees and guard.target == first(hero)"), 10);
    EXPECT_EQ(asked("n = guard.nearest(foes).health"), 4);
    EXPECT_EQ(asked("n = 1 if guard.inside(post, self) and hero.pressed(jump)"), 1);
    EXPECT_THAT(errors_in("n = game.copy"), HasSubstr("is about this rule"));
}

TEST(OtherCreatures, GetTheArgumentsOfWhoeverAsks) {
    EXPECT_EQ(asked("n = guard.distance(self)"), 30);
    EXPECT_EQ(asked("n = guard.ahead(far).x"), 140);
    EXPECT_EQ(asked("n = guard.angle_to(position)"), 180);
}

TEST(OtherCreatures, CanBeAskedANamedRule) {
    EXPECT_EQ(asked("n = 1 if hero.healthy and not guard.healthy"), 1);
    EXPECT_EQ(asked("n = count(foes, it.healthy)"), 1);
    EXPECT_EQ(asked("n = 1 if guard.near(hero) and not guard.near(self)"), 1);
    EXPECT_THAT(
        Draft().creature("a", "define.big = 1\ndo = ['health = owner.big']").creature("b", "define.big = 2").errors(),
        HasSubstr("has one meaning at creatures/a.toml:1 and another at creatures/b.toml:1"));
}

TEST(NamedRules, AVariableOfTheGameWithoutItsPrefixIsOneErrorHoweverManyCreaturesUseIt) {
    for (const std::string rule : {"coins += 1", "emit(rich) if coins > 9", "game.bag[axe] += bag[axe]", "spawn(pet)",
                                   "emit(armed) if held_item == axe"}) {
        const std::string errors =
            Draft()
                .game(
                    "vars = { coins = 0, pet = 'a', bag.each = 'items', held_item.row = 'items' }\n"
                    "tables.items.axe = {}\ndefine.earn = '" +
                    rule + "'")
                .creature("a", "enter = ['earn']\ndo = ['earn']")
                .creature("b", "do = ['earn']")
                .errors();
        EXPECT_THAT(errors, HasSubstr(R"(a creature or a level uses the named rule "earn")")) << rule;
        EXPECT_THAT(errors, HasSubstr("; write game."));
        EXPECT_EQ(errors.find("game.toml:"), errors.rfind("game.toml:")) << errors;
    }
}

}  // namespace
}  // namespace bestiary::test
