// The key `tables`, variables that refer to tables, and variables that stand for names.
#include "support/rule_values.h"

namespace bestiary::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* shop = R"toml(
vars.prize = { row = "items" }
vars.bag = { each = "items", first = 0 }
vars.stock = { each = "items", first = "it.price" }
[tables.items]
potion = { price = 5, weight = 6, text = "Potion" }
sword = { price = 30, rare = true, better = "axe" }
axe = { price = 50, weight = 3, at = [1, 2], glow = "#ff0000" }
)toml";

TEST(Tables, CellsAreReadByRowAndMissingOnesAreEmpty) {
    EXPECT_EQ(result_of("prize = sword; n = prize.price + items.axe.at.y + prize.index * 100", shop), 132);
    EXPECT_TRUE(is_true("items.sword.rare and not items.axe.rare and items.axe.glow == #ff0000", shop));
    EXPECT_TRUE(is_true("not prize and prize.price == 0 and not items.potion.at", shop));
    EXPECT_EQ(result_of("n = items.sword.better.price", shop), 50);
    EXPECT_EQ(result_of("n = items[1.5].price + items[3].price + items[-1].price", shop), 30);
    EXPECT_EQ(result_of("prize = axe; prize = next(prize); n = prize.price", shop), 5);
}

TEST(Tables, AnyNameCanBeTheKeyOfARow) {
    EXPECT_EQ(result_of("n = state.pay", "states = { idle = {} }\ntables.wages.idle.pay = 3"), 3);
    const std::string two = "tables = { a.idle.pay = 3, b.idle.pay = 4 }";
    EXPECT_THAT(errors_in("n = state.pay", two), HasSubstr("both a and b have a column \"pay\""));
    EXPECT_EQ(result_of("n = b[state].pay", two), 4);
}

TEST(Tables, SelectorsRangeOverRows) {
    EXPECT_EQ(result_of("n = count(items) * 10 + count(items, it.price > 5)", shop), 32);
    EXPECT_EQ(result_of("n = first(items, it.price > 5).price", shop), 30);
    EXPECT_EQ(result_of("bag[axe] = 2; bag[potion] = 1; n = sum(items, bag[it] * it.price, it != potion)", shop), 100);
    EXPECT_TRUE(is_true("first(items, it.price > 99) == none and not pick(items, weight = 0)", shop));
}

TEST(Tables, ALongTableIsSearchedToItsEnd) {
    std::string rows = "[tables.t]\n";
    for (int i = 0; i < 1024; ++i) rows += "r" + std::to_string(i) + ".v = " + std::to_string(i) + "\n";
    EXPECT_EQ(result_of("n = sum(t, it.v, it.v % 2 == 1)", rows), 512 * 512);
    EXPECT_EQ(result_of("n = pick(t, it.v > 1022).v", rows), 1023);
    EXPECT_THAT(errors_in("n = 1", rows + "more = {}"), HasSubstr("of 1024 rows each"));
}

TEST(Tables, PickFollowsTheWeights) {
    Stage stage(Draft().game(std::string("do = ['bag[pick(items)] += 1']") + shop));
    stage.run(5000);
    EXPECT_NEAR(stage.number("bag[potion]").to_double(), 3000, 120);
    EXPECT_NEAR(stage.number("bag[sword]").to_double(), 500, 80);
    EXPECT_NEAR(stage.number("bag[axe]").to_double(), 1500, 120);
}

TEST(Tables, AVariableCanHaveAValueForEachRow) {
    EXPECT_EQ(result_of("prize = axe; stock[prize] -= 1; n = stock[axe] + stock[potion]", shop), 54);
    EXPECT_EQ(result_of("bag[prize] = 9; n = bag[prize] + sum(items, bag[it])", shop), 0);
    EXPECT_EQ(result_of("stock[all(items, it.price > 5)] = 1; n = sum(items, stock[it])", shop), 7);
}

TEST(Tables, ACreatureReadsAndWritesTheGamesValuesByItsOwnRow) {
    Stage stage(Draft().game(shop).creature("drop", R"toml(
vars = { item = { row = "items", first = "axe" }, seen = 0 }
enter = ["game.bag[item] += 2"]
do = ["seen = game.bag[item]"])toml"));
    const CreatureId id = stage.spawn("drop");
    stage.spawn("drop");
    stage.run(2);
    EXPECT_EQ(name_in(stage, "item", id), "axe");
    EXPECT_EQ(stage.number("seen", id), 4);
}

TEST(Tables, RowsCanNameWhatToSpawn) {
    Stage stage(Draft().creature("coin", "").game(R"toml(
enter = ["spawn(pick(loot), copies = 400)"]
tables.loot = { none.weight = 2, coin.weight = 1, pickup.weight = 1 })toml"));
    EXPECT_NEAR(stage.count("coin"), 100, 30);
    EXPECT_NEAR(stage.count("pickup"), 100, 30);
    EXPECT_THAT(
        Draft().creature("coin", "").game("enter = ['spawn(pick(loot))']\ntables.loot.coins = {}").errors(),
        HasSubstr("warning: this can be the row of loot \"coins\", but there is no creature \"coins\"; did you"));
}

TEST(Tables, KeptValuesAreStoredByRow) {
    const Draft draft = Draft().game(std::string("keep = ['bag']\nenter = ['bag[sword] += 1']") + shop);
    const Kept kept = Stage(draft).world.kept();
    EXPECT_EQ(kept.at("bag[sword]"), 1);
    EXPECT_EQ(Stage(draft, {.kept = kept}).number("bag[sword]"), 2);
}

TEST(Tables, MistakesNameTheirFix) {
    EXPECT_THAT(errors_in("n = prize.prise", shop), HasSubstr("no column \"prise\"; did you mean \"price\"?"));
    EXPECT_THAT(errors_in("prize = swrd", shop), HasSubstr("no row of items \"swrd\"; did you mean \"sword\"?"));
    EXPECT_THAT(errors_in("n = bag", shop), HasSubstr("say which, as in bag[ROW]"));
    EXPECT_THAT(errors_in("n = potion.price", shop), HasSubstr("write items.potion"));
    EXPECT_THAT(errors_in("prize.price = 1", shop), HasSubstr("a table is constant"));
    EXPECT_THAT(errors_in("n = n[axe]", shop), HasSubstr("neither a table nor"));
    EXPECT_THAT(errors_in("n = bag[all(items)]", shop), HasSubstr("can only be set at once"));
    EXPECT_THAT(errors_in("prize = pick(other_items)", std::string(shop) + "[tables.other_items]\nx = {}"),
                HasSubstr("this is a row of other_items, but a row of items is needed"));
    EXPECT_THAT(errors_in("n = 1", "vars.p = { row = 'itmes' }\ntables.items.a = {}"),
                HasSubstr("did you mean \"items\"?"));
    EXPECT_THAT(errors_in("n = 1", "tables.t = { a.v = 1, b.v = 'x' }"), HasSubstr("but a number in an earlier row"));
    EXPECT_THAT(errors_in("n = 1", "tables.t = {}\nvars.v.each = 't'"), HasSubstr("has no rows"));
    EXPECT_THAT(errors_in("n = 1", "tables.players.a = {}"), HasSubstr("has the name of a kind, a team or a tag"));
}

TEST(Selectors, SumAndPickWorkOnCreatures) {
    Stage stage(Draft().creature("a", "team = 't'\nhealth = 3\nvars.picked = 0").game(R"toml(
vars.n = 0
do = ["n = sum(a, it.health * it.x, it.x > 10); pick(a, it.x > 10).picked += 1"])toml"));
    const CreatureId left = stage.spawn("a", {10, 50}), middle = stage.spawn("a", {40, 50});
    stage.spawn("a", {70, 50});
    stage.run(400);
    EXPECT_EQ(stage.number("n"), 330);
    EXPECT_EQ(stage.number("picked", left), 0);
    EXPECT_NEAR(stage.number("picked", middle).to_double(), 200, 40);
}

TEST(Names, AVariableServesForAStateAClipAGroupAMessageAndAnAction) {
    Stage stage(Draft().creature("bat", "on.boo = ['emit(heard)']").creature("a", R"toml(
sprite = { file = "sheet.png", frame = [8, 8], clips = { idle.row = 0, wave.row = 1, two.row = 2 } }
vars = { pose = "none", next_state = ["two"], prey = "bat", word = "boo", button = "jump", n = 0 }
states.idle = { do = ["play(pose); pose = wave; n = count(prey)", "send(all(prey), word); go(next_state) if pressed(button)"] }
states.two = {})toml"));
    const CreatureId id = stage.spawn("a");
    stage.spawn("bat");
    stage.run();
    EXPECT_EQ(stage[id].clip, "idle");
    stage.run();
    EXPECT_EQ(stage[id].clip, "wave");
    EXPECT_EQ(stage.number("n", id), 1);
    stage.press(Action::jump);
    stage.run();
    EXPECT_EQ(stage[id].state, "two");
    EXPECT_THAT(emitted(stage, "heard"), ElementsAre(4));
}

TEST(Names, ATransitionCanFollowAVariable) {
    const std::string states = "states = { idle.go = ['plan if time > 0.1'], left = {}, right = {} }\n";
    Stage stage(Draft().creature("a", states + "vars.plan = ['left', 'right']\nenter = ['plan = right']"));
    const CreatureId id = stage.spawn("a");
    stage.run(10);
    EXPECT_EQ(stage[id].state, "right");
    EXPECT_THAT(Draft().creature("a", states + "vars.plan = ['left', 'rihgt']").errors(),
                HasSubstr("no state \"rihgt\""));
}

TEST(Names, EveryNameInAListMustExist) {
    EXPECT_THAT(errors_in("open(where)", "vars.where = ['pause', 'shop']"),
                HasSubstr("this can be the where \"shop\", but there is no screen \"shop\""));
}

TEST(Names, AListThatStartsWithNoneStartsAsNone) { EXPECT_TRUE(is_true("w == none", "vars.w = ['none', 'bow']")); }

TEST(Tables, AMisspeltColumnThatNothingReadsIsAWarning) {
    const auto problems = [](const std::string& rows, const std::string& rule = "n = items.axe.price") {
        return errors_in(rule, "[tables.items]\naxe.price = 1\n" + rows);
    };
    EXPECT_THAT(problems("bow.prise = 2"),
                HasSubstr(R"(:5: warning: nothing reads the column "prise"; did you mean "price"?)"));
    EXPECT_THAT(problems("bow.wieght = 2"), HasSubstr(R"(did you mean "weight"?)"));
    EXPECT_THAT(problems("bow.weight = 2\ncap.wieght = 2"), HasSubstr(R"(did you mean "weight"?)"));
    EXPECT_EQ(problems("bow.prize = 2", "n = items.axe.price + items.bow.prize"), "");
    EXPECT_EQ(problems("bow = { price = 2, prize = 2, height = 2, notes = 'old' }"), "");
}

TEST(Tables, AKeyOfTheGameBelowTheirHeaderIsToldToMoveUp) {
    for (const std::string key : {"hud = [{ text = 'Hi' }]", "name = 'Shop'", "camera.lag = 1",
                                  "[tables.items.bow]\nhud = [{ text = 'Hi' }]"}) {
        EXPECT_THAT(errors_in("n = 1", "[tables.items]\naxe.price = 1\n" + key),
                    HasSubstr("is a key of the game, but it is below a [tables] line"))
            << key;
    }
    EXPECT_EQ(errors_in("n = 1", "[tables.items]\naxe.price = 1\ncamera.price = 9"), "");
}

}  // namespace
}  // namespace bestiary::test
