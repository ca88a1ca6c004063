// Where a game's creatures come from besides its files: the stock ones that it spawns, and `add_creature`.
#include "support/stage.h"

namespace bestiary::test {
namespace {

using testing::HasSubstr;

bool has_stock_shot(const Draft& draft) { return bool(bestiary::bake(draft.source()).or_exit().kind("shot")); }

TEST(StockCreatures, AreAddedWhereverARuleSpawnsThem) {
    for (const char* keys :
         {"enter = 'spawn(shot)'", "on.press.jump = ['spawn(Shot)']", "states.a.exit = ['spawn(kind = shot)']",
          "hud = { text = 'a', do = ['spawn(shot)'] }", "screens.shop.menu = [{ text = 'a', more = ['spawn(shot)'] }]",
          "levels = [{ do = ['spawn(shot)'] }]", "vars.ammo = ['none', 'shot']"})
        EXPECT_TRUE(has_stock_shot(Draft().game(keys))) << keys;
}

TEST(StockCreatures, AreNotAddedForTextThatOnlyLooksLikeARule) {
    EXPECT_FALSE(has_stock_shot(Draft().game("hud = [{ text = 'spawn(shot)' }]")));
}

TEST(AddCreature, ReplacesTheFileOfItsNameAndCanBeInherited) {
    GameSource game = Draft().creature("bat", "health = [").creature("big_bat", "like = 'bat'").source();
    game.add_creature({.name = "bat", .like = "chaser", .health = 7});
    Stage stage(bestiary::bake(game).or_exit());
    EXPECT_EQ(stage[stage.spawn("big_bat")].health, 7);
}

TEST(AddCreature, ErrorsNameTheCall) {
    GameSource game;
    game.add_creature({.name = "bat", .speed = -1, .states = {{.name = "idle", .go = {{"idel"}}}}});
    const std::string said = messages(bestiary::bake(game).problems());
    EXPECT_THAT(said, HasSubstr(R"(add_creature(bat): "speed" must be a number)"));
    EXPECT_THAT(said, HasSubstr(R"(add_creature(bat): no state "idel"; did you mean "idle"?)"));
}

}  // namespace
}  // namespace bestiary::test
