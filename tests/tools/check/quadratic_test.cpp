// Tests the warning about rules whose cost grows with the square of a crowd's size.
#include <bestiary/tools/playable.h>

#include "support/stage.h"

namespace bestiary::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

const std::string quadratic = "n = count(mob, it.x + x > 500)";

std::string keys_with(const std::string& rule) {
    return "vars = { n = 0, mate = 'creature' }\ndo = ['" + rule + "']\n";
}

std::string crowd_warnings(const std::string& mob, int placed = 60, const std::string& game = "",
                           const std::string& hero = "") {
    return messages(check_playable(
        Draft()
            .level({"@..", std::string(static_cast<std::size_t>(placed), 'm') + "."}, game, "'@' = 'hero'\nm = 'mob'")
            .creature("hero", "like = 'player'\n" + hero)
            .creature("mob", mob)
            .content()));
}

TEST(QuadraticRules, AreAWarningWithTheLineAndAFix) {
    for (const char* rule : {quadratic.c_str(), "n = sum(mob, distance(it))", "mate = pick(mob, it.n > n)",
                             "n = count(mob, it.n == n or it.owner == self)"}) {
        EXPECT_THAT(crowd_warnings(keys_with(rule)),
                    AllOf(StartsWith("creatures/mob.toml:2: "), HasSubstr("each mob goes through a whole crowd"),
                          HasSubstr("distance(it) < 100")))
            << rule;
    }
    EXPECT_THAT(crowd_warnings(keys_with("damage(all(mob), 1)")), HasSubstr("run the rule once"));
    EXPECT_THAT(crowd_warnings(keys_with("all(mob).n *= 2")), HasSubstr("run the rule once"));
    EXPECT_THAT(crowd_warnings("target = 'nearest(mob, chance(0.5))'"),
                AllOf(StartsWith("creatures/mob.toml:1: "), HasSubstr("take random numbers")));
}

TEST(QuadraticRules, DoNotIncludeThoseThatAnIndexAnswers) {
    for (const char* rule :
         {"n = count(mob, it.health > 0)", "n = count(mob, it.health > health)",
          "n = sum(mob, it.x - x, distance(it) < 48)", "n = count(mob, it.owner == self and it.x + x > 500)",
          "mate = pick(mob, it != self)", "all(mob).n += 1", "mate = nearest(mob, it.n != n)",
          "damage(all(mob, distance(it) < 8), 1)", "n = sum(hero, distance(it))"})
        EXPECT_EQ(crowd_warnings(keys_with(rule)), "") << rule;
}

TEST(QuadraticRules, IncludeASearchThatNoMemberMayEnd) {
    for (const char* rule : {"mate = nearest(mob, it.x + x < 0)", "mate = first(mob, it.n == n or it.x == x)"})
        EXPECT_THAT(crowd_warnings(keys_with(rule)), HasSubstr("whenever no member passes")) << rule;
    EXPECT_EQ(crowd_warnings(keys_with("mate = nearest(mob, it.x + x < 0 and distance(it) < 64)")), "");
}

TEST(QuadraticRules, IncludeACountOfWhatAllRewrite) {
    EXPECT_THAT(crowd_warnings(keys_with("n = count(mob, it.n > n)")), HasSubstr("sorted again and again"));
    EXPECT_THAT(crowd_warnings(keys_with("n += 1") + "states.idle.do = ['health = 1 + count(mob, it.n > n)']"),
                StartsWith("creatures/mob.toml:3: "));
    EXPECT_EQ(crowd_warnings(keys_with("n = count(mob, it.n > n) if chance(0.01)")), "");
}

TEST(QuadraticRules, IncludeTheEnterRulesOfAWave) {
    const auto entering = [](const std::string& rule) { return "vars.n = 0\nenter = ['" + rule + "']"; };
    const std::string wave = "on.level = ['spawn(mob, copies = 500)']", write = entering("all(mob).n = 1");
    EXPECT_THAT(crowd_warnings(write, 1, wave),
                AllOf(StartsWith("creatures/mob.toml:2: "), HasSubstr("run the rule once")));
    EXPECT_THAT(crowd_warnings(entering(quadratic), 500), HasSubstr("each mob goes through a whole crowd"));
    // The writes of those that a map places are merged.
    EXPECT_EQ(crowd_warnings(write, 500), "");
    EXPECT_EQ(crowd_warnings(write, 60, "do = ['spawn(mob) if every(1)']"), "");
    EXPECT_EQ(crowd_warnings(entering(quadratic), 60), "");
}

TEST(QuadraticRules, NeedACrowdThatRunsThem) {
    EXPECT_EQ(crowd_warnings(keys_with(quadratic), 5), "");
    EXPECT_EQ(crowd_warnings("vars.n = 0", 60, "", keys_with(quadratic)), "");
    EXPECT_EQ(crowd_warnings("vars.n = 0", 60, keys_with("n = count(mob, it.x + n > 500)")), "");
    EXPECT_EQ(crowd_warnings(keys_with(quadratic), 1, "on.level = ['spawn(mob, copies = 10)']"), "");
    EXPECT_EQ(crowd_warnings(keys_with(quadratic), 1, "", "on.press.attack = ['spawn(mob)']"), "");
    EXPECT_THAT(crowd_warnings(keys_with(quadratic), 1, "on.level = ['spawn(mob, copies = 500)']"),
                HasSubstr("each mob"));
    EXPECT_THAT(crowd_warnings(keys_with(quadratic), 1, "do = ['spawn(mob) if every(1)']"), HasSubstr("each mob"));
}

}  // namespace
}  // namespace bestiary::test
