// Tables, rows, timers and hits, as a C++ program uses them.
#include "support/rule_values.h"

namespace bestiary::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* armoury = R"toml(
timers = ["reload"]
on.reload = ["emit(ready)"]
vars = { prize = { row = "items", first = "potion" }, bag.each = "items", worth = 0, mood = "calm" }
do = ["worth = bag[prize] * prize.price"]
[tables.items]
potion = { price = 5, text = "Potion" }
sword = { price = 30, rare = true, at = [1, 2], glow = "#ff0000" }
none = { price = 1 }
)toml";

TEST(FromCpp, TablesAreReadByName) {
    const Content content = Draft().game(armoury).content();
    ASSERT_EQ(content.tables().size(), 1U);
    EXPECT_EQ(content.tables()[0].name, "items");
    EXPECT_THAT(content.tables()[0].rows, ElementsAre("potion", "sword", ""));
    EXPECT_THAT(content.tables()[0].columns, ElementsAre("price", "text", "rare", "at", "glow"));
    const auto cell = [&](const char* row, const char* column) { return content.cell("items", row, column).or_exit(); };
    EXPECT_EQ(std::get<Number>(cell("sword", "price")), 30);
    EXPECT_EQ(std::get<Number>(cell("none", "price")), std::get<Number>(cell("", "price")));
    EXPECT_EQ(std::get<std::string_view>(cell("potion", "text")), "Potion");
    EXPECT_TRUE(std::get<bool>(cell("sword", "rare")) && !std::get<bool>(cell("potion", "rare")));
    EXPECT_EQ(std::get<std::optional<Vec2>>(cell("sword", "at")), Vec2(1, 2));
    EXPECT_FALSE(std::get<std::optional<Vec2>>(cell("potion", "at")));
    EXPECT_TRUE(std::get<Color>(cell("sword", "glow")) == Color({255, 0, 0, 255}));
    EXPECT_THAT(content.cell("itmes", "sword", "price").problems()[0].message, HasSubstr("did you mean \"items\""));
    EXPECT_THAT(content.cell("items", "swrd", "price").problems()[0].message, HasSubstr("did you mean \"sword\""));
    EXPECT_THAT(content.cell("items", "sword", "prise").problems()[0].message, HasSubstr("did you mean \"price\""));
}

TEST(FromCpp, RowsTheirValuesAndTimersAreVariables) {
    Stage stage(Draft().game(armoury));
    Creature game = stage.world.game();
    EXPECT_FALSE(game.set_variable("prize", "calm"));
    EXPECT_TRUE(game.set_variable("prize", "sword") && game.set("bag[sword]", 2) && game.set("reload", 0.1));
    stage.run(10);
    EXPECT_EQ(game.get("worth"), 60);
    EXPECT_THAT(emitted(stage, "ready"), ElementsAre(6));

    Stage plain(Draft().game("vars.prize = { row = 'items', first = 'axe' }\ntables.items.axe = {}"));
    EXPECT_TRUE(plain.world.game().set_variable("prize", ""));
    EXPECT_EQ(name_in(plain, "prize"), "");
}

TEST(FromCpp, DamageCanBeAnsweredAndCustomWordsWorkEverywhere) {
    Draft draft = Draft().creature("b", "").creature("a", R"toml(
team = "t"
health = 10
vars.calls = 0
define = { weak = "is_low", brace = "note(10) if weak" }
on.incoming = ["refuse; brace if weak", "note(1) if other.is(b)"]
states.idle.steps = ["wait_until(weak)", "note(100)"])toml");
    draft.extensions().condition("is_low", [](const Creature& self) { return self.health() < 7; });
    draft.extensions().action(
        "note", [](Creature& self, const Numbers& by) { self.set("calls", *self.get("calls") + by[0]); }, 1);
    Stage stage(draft);
    const CreatureId a = stage.spawn("a"), b = stage.spawn("b");
    for (int tick = 0; tick < 2; ++tick) {
        stage.world.creature(a).damage(4, b);
        stage.run();
    }
    EXPECT_EQ(stage[a].health, 6);
    EXPECT_EQ(stage.number("calls", a), 111);
    EXPECT_THAT(stage.ticks_of(Event::Type::hit), ElementsAre(1));
    EXPECT_THAT(stage.ticks_of(Event::Type::refuse), ElementsAre(2));
}

}  // namespace
}  // namespace bestiary::test
