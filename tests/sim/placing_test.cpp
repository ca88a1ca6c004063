// A level's creatures begin together: nothing depends on where each stands in the map's file.
#include <fmt/core.h>

#include "support/stage.h"

namespace bestiary::test {
namespace {

const std::string legend = "'@' = 'hero'\ng = 'mob'\n";

TEST(Placing, EnterAndKeysSeeEveryCreatureAsItWasPlaced) {
    for (const std::string row : {"#@..#..g#", "#g..#..@#"}) {
        Stage stage(Draft()
                        .level({"#########", row, "#.......#", "#########"}, "", legend)
                        .creature("hero", "like = 'player'\nhealth = '2 + count(mob)'\nenter = ['health = 9']")
                        .creature("mob",
                                  "like = 'chaser'\nvars = { heroes = 0, life = 0 }\n"
                                  "enter = ['hunt(hero); heroes = count(hero); life = hero.health']"));
        EXPECT_EQ(stage.number("heroes", stage.first("mob")), 1) << row;
        EXPECT_EQ(stage.number("life", stage.first("mob")), 3) << row;
        EXPECT_EQ(stage[stage.first("hero")].health, 9) << row;
        stage.run(300);
        EXPECT_FALSE(stage.ticks_of(Event::Type::hit).empty()) << row;
    }
}

TEST(Placing, APlatformerStandsOnASolidThatComesLaterInTheFile) {
    Stage stage(Draft()
                    .level({".@.", ".g.", "###"}, "view = 'side'", legend)
                    .creature("hero", "like = 'player'")
                    .creature("mob", "solid = true\nbody.size = [16, 16]"));
    EXPECT_TRUE(stage.world.creature(stage.first("hero")).grounded());
}

// A Tiled map that lists one mob at each of these places, in this order.
std::string map_of(int first_x, int second_x) {
    return fmt::format(
        R"(<map orientation="orthogonal" width="8" height="2" tilewidth="16" tileheight="16"><objectgroup name="o">
           <object id="1" type="mob" x="{}" y="8"/><object id="2" type="mob" x="{}" y="8"/></objectgroup></map>)",
        first_x, second_x);
}

TEST(Placing, TiesGoToTheFirstInReadingOrder) {
    for (const std::string& map : {map_of(20, 90), map_of(90, 20)}) {
        Stage stage(Draft()
                        .game("levels = ['m.tmx']\nvars = { named = 0, last_writer = 0 }\ndo = ['named = mob.x']")
                        .file("m.tmx", map)
                        .creature("mob", "do = ['game.last_writer = x']")
                        .creature("cat", "target = 'nearest(mob)'"));
        const CreatureId cat = stage.spawn("cat", {55, 8});
        stage.run();
        EXPECT_EQ(stage.number("named"), 20);
        EXPECT_EQ(stage.number("last_writer"), 90);
        EXPECT_EQ(stage[stage[cat].target].position.x, 20);
    }
}

TEST(Placing, RandomChoicesDoNotDependOnTheOrderOfAnEditorsObjects) {
    const auto rolls_by_place = [](int first_x, int second_x) {
        Stage stage(Draft()
                        .game("levels = ['m.tmx']")
                        .file("m.tmx", map_of(first_x, second_x))
                        .creature("mob", "vars.luck = 0\nenter = ['luck = random(0, 1000)']"));
        std::map<Fixed, Number> rolls;
        for (const CreatureId id : stage.world.creatures()) rolls[stage[id].position.x] = stage.number("luck", id);
        return rolls;
    };
    const std::map<Fixed, Number> rolls = rolls_by_place(20, 90);
    EXPECT_NE(rolls.at(20), rolls.at(90));
    EXPECT_EQ(rolls, rolls_by_place(90, 20));
}

}  // namespace
}  // namespace bestiary::test
