// Keeping a spawned creature in a variable, and the word `copy`.
#include "support/rule_values.h"

namespace bestiary::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

CreatureId creature_in(const Stage& stage, const std::string& variable, CreatureId of = {}) {
    return std::get<CreatureId>(stage.variable(variable, of).value);
}

constexpr const char* wolf =
    "vars = { mate = 'creature', number = 0 }\non.howl = ['emit(howl)']\nenter = ['send(self, howl) if false']";

TEST(Spawning, GivesEachCreatureItsOwnPetOnce) {
    Stage stage(Draft().creature("wolf", wolf).creature("a", R"toml(
vars.pet = "creature"
do = ["pet = spawn(wolf, number = x) if not pet", "pet = spawn(wolf) if not pet"])toml"));
    std::vector<CreatureId> owners;
    for (int i = 1; i <= 100; ++i) owners.push_back(stage.spawn("a", {i + 10, 50}));
    stage.run(3);
    EXPECT_EQ(stage.count("wolf"), 100);
    for (int i = 1; i <= 100; ++i) EXPECT_EQ(stage.number("number", creature_in(stage, "pet", owners[i - 1])), i + 10);
}

TEST(Spawning, TheNewCreatureCanBeSetSentToAndPassedOnAtOnce) {
    Stage stage(Draft()
                    .creature("wolf", wolf)
                    .creature("den", R"toml(
vars = { he = "creature", she = "creature" }
enter = ["he = spawn(wolf); she = spawn(wolf, mate = he); he.mate = she; she.number = 7; send(she, howl)"])toml")
                    .game("on.level = ['spawn(den)']"));
    stage.run(3);
    const CreatureId he = creature_in(stage, "he", stage.first("den")),
                     she = creature_in(stage, "she", stage.first("den"));
    EXPECT_EQ(creature_in(stage, "mate", he), she);
    EXPECT_EQ(creature_in(stage, "mate", she), he);
    EXPECT_EQ(stage.number("number", she), 7);
    EXPECT_EQ(stage.ticks_of(Event::Type::emit, "howl", she).size(), 1U);
}

TEST(Spawning, ALaterRuleOfTheListCanNameTheKind) {
    const Stage stage(
        Draft()
            .creature("wolf", wolf)
            .game("on.level = ['spawn(chaser, at = point(70, 90))', 'spawn(wolf, mate = chaser)', 'wolf.number = 3']"));
    EXPECT_EQ(creature_in(stage, "mate", stage.first("wolf")), stage.first("chaser"));
    EXPECT_EQ(stage.number("number", stage.first("wolf")), 3);
}

TEST(Spawning, NothingGivesNoneAndSoDoesASpawnThatALevelChangeDrops) {
    Stage stage(Draft().creature("wolf", wolf).game(R"toml(
vars = { pet = "creature", nowhere = "point" }
on.level = ["emit(held) if pet"]
enter = ["pet = spawn(wolf); pet = spawn(wolf, at = nowhere)"]
screens.pause.enter = ["pet = spawn(wolf); load_level(0)"]
do = ["open(pause) if clock == 0.1"])toml"));
    stage.run(5);
    EXPECT_EQ(stage.count("wolf"), 1);
    EXPECT_FALSE(creature_in(stage, "pet"));
    stage.run(5);
    EXPECT_THAT(emitted(stage, "held"), ElementsAre());
}

TEST(Spawning, CopyCountsTheCopies) {
    const Stage stage(
        Draft()
            .creature("wolf", wolf)
            .game("enter = ['spawn(wolf, at = point(20 + copy * 30, 50), copies = 3, number = copy + 1)']"));
    for (const CreatureId id : stage.world.creatures())
        EXPECT_EQ(Number(stage[id].position.x), stage.number("number", id) * 30 - 10);
    EXPECT_EQ(stage.count("wolf"), 3);
    EXPECT_THAT(errors_in("n = copy"), HasSubstr("only in the arguments of spawn"));
}

}  // namespace
}  // namespace bestiary::test
