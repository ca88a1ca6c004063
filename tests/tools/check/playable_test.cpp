// Games that bake but cannot be played, and games that only look like them.
#include <bestiary/tools/playable.h>

#include "support/regex.h"
#include "support/stage.h"

namespace bestiary::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;
using Rows = std::vector<std::string>;

const Rows room{"#######", "#.....#", "#@.o.e#", "#######"};
const Rows room_without_hero{"#######", "#.....#", "#..o.e#", "#######"};
const Rows cell{"########", "###....#", "#@#.o.e#", "########"};
const Rows pit{"..@..", ".....", "#...#"};
const std::vector<std::string> views{"view = 'top'", "view = 'side'", "grid = true", "view = 'first-person'",
                                     "view = 'isometric'"};

// The keys of the hero's file start on its line 2, and those of game.toml too.
Draft game_of(const Rows& rows, const std::string& keys = "", const std::string& hero = "") {
    return Draft()
        .level(rows, keys, "'@' = 'hero'\no = 'pickup'\ne = 'chaser'\n'^' = 'hazard'\nx = 'thing'")
        .creature("thing", "")
        .creature("hero", "like = 'player'\n" + hero);
}

std::string findings(const Draft& draft) { return messages(check_playable(draft.content())); }
std::string findings(const Rows& rows, const std::string& keys = "", const std::string& hero = "") {
    return findings(game_of(rows, keys, hero));
}

// Exactly one finding, which starts with the place.
auto is_mistake(const std::string& place, const std::string& words) {
    return AllOf(StartsWith(place + ": "), HasSubstr(words), Not(HasSubstr("warning")), matches_regex("[^\n]*\n"));
}
auto is_warning(const std::string& place, const std::string& words) {
    return AllOf(StartsWith(place + ": warning: "), HasSubstr(words), matches_regex("[^\n]*\n"));
}

Draft two_levels(const std::string& keys, const std::string& second_level = "") {
    return game_of(room)
        .game("levels = ['level.txt', 'two.toml']\n" + keys +
              "\nlegend = { '#' = 'solid', '@' = 'hero', o = 'pickup', e = 'chaser', x = 'thing' }")
        .file("two.toml", "map = 'two.txt'\n" + second_level)
        .file("two.txt", ".....\n.x.e.\n");
}

TEST(Playable, APlayerCanComeFromATableAConditionalValueOrAStep) {
    const std::string tables =
        "vars = { who = 'thing', choice.row = 'roles' }\ntables = { roles.fighter.body = 'hero', loot.pickup = {} }\n";
    for (const std::string keys :
         {"on.level = ['spawn(thing if clock > 1 else hero)']", "on.level = ['spawn(pick(roles).body)']",
          "on.level = ['choice = fighter; who = choice.body; spawn(who)']",
          "states.idle.steps = ['wait(1)', 'spawn(hero)']"})
        EXPECT_EQ(findings(room_without_hero, tables + keys), "") << keys;
    EXPECT_THAT(findings(room_without_hero, tables + "on.level = ['spawn(pick(loot))']"), HasSubstr("no player"));
}

TEST(Playable, ALevelCanEndByATimerOrBySteps) {
    for (const std::string keys : {"timers = ['limit']\nvars.limit = 2\non.limit = ['next_level']",
                                   "states.idle.steps = ['wait(2)', 'next_level']"}) {
        EXPECT_EQ(findings(room_without_hero, keys), "") << keys;
        EXPECT_EQ(findings(cell, keys), "") << keys;
    }
    const Rows yard{"###########", "#..#......#", "#@.#..o.e.#", "###########"};
    EXPECT_THAT(findings(yard), is_mistake("level.txt:3", "walled in"));
    EXPECT_THAT(findings(yard, "states.idle.steps = ['wait_until(hero.x > 90)', 'next_level']"),
                is_warning("level.txt:3", "walled in"));
}

TEST(Playable, DamageHarmsAPlayerAndReachesThroughWalls) {
    const auto with = [](const std::string& keys) {
        return findings(game_of({"@.x"}).creature("hero", "team = 'players'\nhealth = 3\ndo = ['steer']\n" + keys));
    };
    const std::string drowns = "timers = ['air']\non.air = ['damage(self, 1)']\n";
    EXPECT_EQ(with(""), "");
    EXPECT_THAT(with(drowns), HasSubstr("game over never opens"));
    EXPECT_EQ(with(drowns + "on.incoming = ['refuse; open(game_over) if event.damage >= health']"), "");
    EXPECT_EQ(with(drowns + "on.incoming = ['refuse']"), "");
    EXPECT_THAT(findings(cell, "", "on.press.attack = ['damage(nearest(foes), 1)']"), Not(HasSubstr("walled in")));
}

TEST(Playable, EachKindOfMistakeIsFoundInEveryView) {
    for (const std::string& view : views) {
        SCOPED_TRACE(view);
        EXPECT_EQ(findings(room, view), "");
        EXPECT_THAT(findings(room_without_hero, view), is_mistake("level.txt:1", "no player; put the hero in its map"));
        EXPECT_THAT(findings(room, view, "health = 0"), is_mistake("creatures/hero.toml:2", "born dead"));
        EXPECT_THAT(findings(cell, view), is_mistake("level.txt:3", "the hero on tile 1, 2 is walled in"));
        EXPECT_THAT(findings(room, view, "exit = ['shake(2)']"),
                    is_mistake("creatures/hero.toml:2", R"(inherited "exit")"));
    }
}

TEST(Playable, AnEditorsMapIsNamedWithTheLineThatListsIt) {
    const auto in_map = [](const std::string& name, const std::string& text) {
        return findings(game_of({}).file(name, text).game("view = 'side'\nlevels = ['" + name + "']"));
    };
    const auto tiled = [&](const std::string& objects) {
        return in_map("a.tmx", R"(<map orientation="orthogonal" width="8" height="4" tilewidth="16" tileheight="16">
            <objectgroup><object id="1" type="solid" x="0" y="48" width="32" height="16"/>)" +
                                   objects + "</objectgroup></map>");
    };
    EXPECT_EQ(tiled(R"(<object id="2" type="hero" x="8" y="48"><point/></object>)"), "");
    EXPECT_THAT(tiled(""), is_mistake("game.toml:2", R"(in "a.tmx", this level has no player)"));
    EXPECT_THAT(tiled(R"(<object id="2" type="hero" x="104" y="48"><point/></object>)"),
                is_mistake("game.toml:2", R"(in "a.tmx", the hero on tile 6, 2 starts over a pit)"));
    EXPECT_THAT(tiled(R"(<object id="2" type="hero" x="8" y="48"><point/>
                         <properties><property name="health" type="int" value="0"/></properties></object>)"),
                is_mistake("game.toml:2", "born dead; give it a health above 0 in the map"));
    EXPECT_THAT(in_map("a.ldtk", R"({"jsonVersion": "1.5.3", "defaultGridSize": 16,
                    "defs": {"layers": [], "entities": [], "tilesets": []},
                    "levels": [{"identifier": "Cellar", "pxWid": 64, "pxHei": 64, "layerInstances": []}]})"),
                is_mistake("game.toml:2", R"(in "a.ldtk#Cellar", this level has no player)"));
}

TEST(NoPlayer, IsFoundWhateverTheGameThenDoes) {
    for (const char* keys :
         {"do = ['next_level if count(pickup) == 0']", "do = ['retry if not hero']", "do = ['restart if not hero']",
          "do = ['open(game_over) if not hero']", "on.level = ['open(pause)']", "on.press.attack = ['open(pause)']"})
        EXPECT_THAT(findings(room_without_hero, keys), is_mistake("level.txt:1", "no player")) << keys;
    EXPECT_THAT(findings(two_levels("")), is_mistake("two.txt:1", "no player"));
    EXPECT_THAT(findings(two_levels("enter = ['spawn(hero)']")),
                is_mistake("two.txt:1", R"(move spawn(hero) to "on.level")"));
    EXPECT_THAT(findings(game_of(room).creature("hero", "health = 5")),
                is_warning("level.txt:1", R"(like = "player")"));
}

TEST(NoPlayer, IsNotHiddenByAnAllyAShooterOrAShopkeeper) {
    for (const char* thing : {"team = 'players'", "like = 'shooter'", "on.press.attack = ['go(gone) if distance < 9']"})
        EXPECT_THAT(findings(two_levels("").creature("thing", thing)), is_mistake("two.txt:1", "no player")) << thing;
}

TEST(NoPlayer, IsFineWhereARuleSpawnsOne) {
    for (const char* keys : {"on.level = ['spawn(hero)']", "do = ['spawn(hero) if clock > 100 and not hero']",
                             "on.press.jump = ['spawn(hero)']", "vars.chosen = 'hero'\non.level = ['spawn(chosen)']"})
        EXPECT_EQ(findings(two_levels(keys)), "") << keys;
    EXPECT_EQ(findings(two_levels("").creature("thing", "enter = ['spawn(hero)']")), "");
}

TEST(NoPlayer, IsFineInACutsceneAMenuOrAGameOfTaps) {
    for (const char* level : {"do = ['next_level if clock > 20']", "on.press.jump = ['next_level']",
                              "do = ['restart if clock > 5']", "enter = ['open(credits)']"})
        EXPECT_EQ(findings(two_levels("screens.credits.menu = [{ text = 'End', do = ['quit'] }]", level)), "") << level;
    EXPECT_EQ(findings(two_levels("do = ['next_level if last_level and pressed(attack)']")), "");
    EXPECT_EQ(findings(two_levels("").creature("thing", "on.tap = ['go(gone) if distance(event.point) < 9']")), "");
    EXPECT_EQ(findings(Draft().level({".e"}, "on.tap = ['all(chaser).health = 0']", "e = 'chaser'")), "");
    EXPECT_EQ(findings(room_without_hero, "screens.title.menu = [{ text = 'Go', do = ['load_level(1)'] }]"), "");
}

TEST(NoPlayer, IsLeftToAProgramThatHasCodeOfItsOwn) {
    const Content content = game_of(cell).file("level.txt", "###..\n#.#.o\n###..").content();
    EXPECT_EQ(messages(check_playable(content, {[](World&) {}})), "");
    const auto place_hero = [&](World& world) { world.spawn({content.kind("hero").or_exit(), {24, 24}}); };
    EXPECT_THAT(messages(check_playable(content, {place_hero})), is_warning("level.txt:2", "walled in"));
}

TEST(BornDead, NamesTheLineThatDoesIt) {
    for (const char* hero : {"health = 'game.hearts'", "enter = ['health = game.hearts']", "start = 'die'",
                             "health = 0\nexit = ['retry']"})
        EXPECT_THAT(findings(room, "vars.hearts = 0", hero), is_mistake("creatures/hero.toml:2", "born dead")) << hero;
    EXPECT_THAT(findings(room, "", "any = ['die if health >= 0']"),
                is_mistake("level.txt:3", "dies as the level begins"));
    EXPECT_THAT(findings(room_without_hero, "do = ['spawn(hero) if every(2) and not hero']", "health = 0"),
                is_mistake("creatures/hero.toml:2", "born dead"));
}

TEST(BornDead, IsFineIfEarlierPlayOrARuleGivesHealth) {
    const std::string hero = "like = 'player'\nhealth = 'game.hearts + 3 - 3 * level_number'\ndo = ['game.hearts = 2']";
    EXPECT_EQ(findings(two_levels("vars.hearts = 0").file("two.txt", "@.").creature("hero", hero)), "");
    EXPECT_EQ(
        findings(room, "vars.hearts = 0\nscreens.title.menu = [{ text = 'Easy', do = ['hearts = 5; load_level(0)'] }]",
                 "health = 'game.hearts'"),
        "");
    EXPECT_EQ(findings(room, "", "health = 0\nenter = ['health = 3']"), "");
}

TEST(BornDead, IsFineForAHeroWhoHasNoUseForHealth) {
    EXPECT_EQ(findings(game_of(room).creature("hero", "team = 'players'\nhealth = 0\ndo = ['steer']")), "");
}

TEST(OverAPit, IsFoundWhateverFollowsTheFall) {
    for (const char* hero :
         {"", "on.fall_out = ['retry']", "on.fall_out = ['restart']", "on.fall_out = ['position = home']"})
        EXPECT_THAT(findings(pit, "view = 'side'", hero), is_mistake("level.txt:1", "tile 2, 0 starts over a pit"))
            << hero;
    EXPECT_THAT(findings({"..@..", ".....", "^^^^^", "#####"}, "view = 'side'"),
                is_mistake("level.txt:1", "over a hazard"));
    EXPECT_THAT(findings(game_of({"@..x.", "#...."}, "view = 'side'").creature("thing", "like = 'player'\nplayer = 2")),
                is_mistake("level.txt:1", "the thing on tile 3, 0 starts over a pit"));
}

TEST(OverAPit, IsAWarningIfThereIsTimeToSteerAway) {
    Rows shaft(30, ".....");
    shaft.front() = "..@..";
    shaft.back() = "##.##";
    EXPECT_THAT(findings(shaft, "view = 'side'"), is_warning("level.txt:1", "unless the player steers away"));
}

TEST(OverAPit, IsFineIfTheFallIsMeant) {
    for (const char* hero : {"on.fall_out = ['next_level']", "on.fall_out = ['position = point(8, 16)']",
                             "on.press.jump = ['bounce(20)']", "body.gravity = 0"})
        EXPECT_EQ(findings(pit, "view = 'side'", hero), "") << hero;
    EXPECT_EQ(findings(game_of({"..@..", "..x..", "#...#"}, "view = 'side'").creature("thing", "solid = true")), "");
    EXPECT_EQ(findings({"..@..", "^^^^^", "#####"}, "view = 'side'", "on.hazard = ['body.speed = 20']"), "");
    EXPECT_EQ(findings({"@.......", "###....."}, "view = 'side'", "do = ['move(0)']"), "");
}

TEST(OverAPit, OrOnAHazardInAGameWithHeight) {
    const auto in_pit = [](const std::string& hero) {
        return findings(Draft()
                            .level({"...", ".@.", "..."}, "", "'@' = { tile = 'hazard', creature = 'hero' }")
                            .creature("hero", "like = 'player'\n" + hero));
    };
    EXPECT_EQ(in_pit(""), "");
    EXPECT_THAT(in_pit("on.hit = ['bounce(8)']"), is_mistake("level.txt:2", "starts on a hazard"));
}

TEST(WalledIn, ByARoomADiagonalStatuesOrItsOwnSize) {
    EXPECT_THAT(findings({"......#..", ".@....#.o", "......#.."}), is_mistake("level.txt:2", "walled in"));
    EXPECT_THAT(findings({"@.#..", ".#..e", "#...."}), is_mistake("level.txt:1", "walled in"));
    EXPECT_THAT(findings(game_of({".x...", "@x..o", ".x..."}).creature("thing", "solid = true")),
                is_mistake("level.txt:2", "walled in"));
    const Rows narrow_door{"...#...", "...#...", ".@....o", "...#...", "...#..."};
    EXPECT_EQ(findings(narrow_door, "", "body.size = [16, 16]"), "");
    EXPECT_THAT(findings(narrow_door, "", "body.size = [17, 17]"), is_mistake("level.txt:3", "too big"));
    EXPECT_THAT(findings({"###", "#@#", "###"}, "", "body.size = [20, 20]"),
                is_mistake("level.txt:2", "stuck in a wall"));
    EXPECT_THAT(findings(cell, "view = 'side'", "on.hazard = ['position = home']"),
                is_mistake("level.txt:3", "walled in"));
    EXPECT_THAT(findings(game_of({"@#x.o"}).creature("thing", "on.touch.players = ['other.position = position']")),
                is_mistake("level.txt:1", "walled in"));
}

TEST(WalledIn, IsFineIfThereIsAWayOutOrNothingOutside) {
    for (const char* hero : {"on.press.attack = ['set_tile(position + point(16, 0), empty)']", "body.through = true",
                             "on.press.jump = ['position = centre']", "assume_reachable = true"})
        EXPECT_EQ(findings(cell, "", hero), "") << hero;
    EXPECT_EQ(findings(cell, "do = ['next_level if clock > 4']"), "");
    for (const char* thing : {"like = 'sliding_door'", "solid = true\non.hit = ['go(gone)']"})
        EXPECT_EQ(findings(game_of({"@x..o"}).creature("thing", thing)), "") << thing;
    EXPECT_EQ(findings(game_of({"@x#.o"}).creature("thing", "on.touch.players = ['other.position = point(56, 8)']")),
              "");
    EXPECT_EQ(findings({".......", ".#####.", ".#@.e#.", ".#####.", "......."}), "");
    EXPECT_EQ(findings({"####", "#@.#", "####"}), "");
}

TEST(WalledIn, NotBySolidsThatAPlayerWithHeightMayJump) {
    Draft draft = game_of({".x...", "@x..o", ".x..."}, "", "body.jump_height = 30");
    EXPECT_EQ(findings(draft.creature("thing", "solid = true")), "");
    EXPECT_THAT(findings(draft.creature("thing", "solid = true\npanel = true")),
                is_mistake("level.txt:2", "walled in"));
}

TEST(WalledIn, InAWellThatAProgramHasPutThePlayerIn) {
    Rows well(14, "#.#.......");
    well[0] = well[1] = "..........";
    well[12] = "#.#....o..";
    well[13] = "##########";
    const Content content = game_of(well, "view = 'side'").content();
    const auto place_hero = [&](World& world) { world.spawn({content.kind("hero").or_exit(), {24, 13 * 16}}); };
    EXPECT_THAT(messages(check_playable(content, {place_hero})), HasSubstr("walled in"));
}

TEST(WalledIn, ByWallsTooHighToJump) {
    Rows well(14, "#.#.......");
    well[0] = well[1] = "..........";
    well[12] = "#@#...o...";
    well[13] = "##########";
    EXPECT_THAT(findings(well, "view = 'side'"), is_mistake("level.txt:13", "walled in"));
    for (const char* hero : {"body.jump_height = 200", "body.wall_jump = true", "on.press.up = ['bounce(200)']"})
        EXPECT_EQ(findings(well, "view = 'side'", hero), "") << hero;
}

TEST(WalledIn, APrizeThatIsShutOffIsAWarning) {
    EXPECT_THAT(findings({"@.o#o", "...#o"}), is_warning("level.txt:1", "the pickup on tile 4, 0, and from 1 more"));
}

TEST(GameOver, ThatNeverOpensNamesTheReplacedRule) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"exit = []", R"(inherited "exit")"},
        {"any = ['hurt if was_hit']", R"(inherited "any")"},
        {"any = ['die if health < 0']", R"(inherited "any")"},
        {"states.die.go = []", R"(add "gone if done")"},
        {"states.die.go = ['idle if done']", R"(add "gone if done")"},
        {"exit = ['game.lives -= 1', 'spawn(hero) if game.lives > 1']", R"(inherited "exit")"},
        {"exit = []\nany = ['die if game.lives == 0']", R"(inherited "exit")"}};
    for (const auto& [hero, words] : cases)
        EXPECT_THAT(findings(room, "vars.lives = 3", hero), is_mistake("creatures/hero.toml:2", words)) << hero;
    EXPECT_THAT(findings(room, "screens.game_over = false"), is_mistake("game.toml:2", "no game over screen"));
}

TEST(GameOver, MustOpenWhicheverPlayerDiesLast) {
    Draft draft = game_of({"@.x"}).creature("thing", "like = 'player'\nplayer = 2");
    EXPECT_EQ(findings(draft), "");
    EXPECT_THAT(findings(draft.creature("thing", "like = 'player'\nplayer = 2\nexit = []")),
                is_mistake("creatures/thing.toml:3", R"(inherited "exit")"));
    EXPECT_THAT(findings(draft.creature("thing", "team = 'players'")),
                is_warning("creatures/hero.toml:1", "while the thing lives"));
}

TEST(GameOver, IsNotNeededIfSomethingElseFollowsADeath) {
    for (const char* hero : {"exit = ['shake(2)', '...']", "exit = ['retry']", "exit = ['spawn(hero, at = home)']",
                             "any = []\non.hit = ['restart if health <= 0']", "any = ['die if game.lives == 0']",
                             "states.die = { go = ['idle if time > 1'], enter = ['health = 5'] }",
                             "states.die = { go = [], on.press.jump = ['retry'] }", "exit = []\nhurt = false"})
        EXPECT_EQ(findings(room, "vars.lives = 3", hero), "") << hero;
    EXPECT_EQ(findings(room, "do = ['open(game_over) if not hero and every(8)']", "exit = []"), "");
    EXPECT_EQ(findings(game_of({"@.o"}).creature("hero", "team = 'players'\ndo = ['steer']")), "");
}

std::string findings_with_shop(const std::string& screens) {
    return findings(
        room,
        screens + "\nvars.coins = 0\ncontrols.map = []\noptional_actions = ['map']\non.press.jump = ['open(shop)']");
}

TEST(Screens, WithNoWayOutAreMistakes) {
    for (const char* shop :
         {"screens.shop.show = [{ text = 'Hi' }]", "screens.shop.menu = [{ text = 'Buy', do = ['coins -= 1'] }]",
          "screens.shop = { pauses = false, menu = [{ text = 'Buy', do = ['coins -= 1'] }] }",
          "screens.shop.on.press.map = ['close']", "screens.shop.exit = ['close']",
          "screens.shop.do = ['close if time > 3']", "screens.shop.do = ['close if pressed(jump)']",
          "screens.shop.on.tap = ['open(help)']\nscreens.help.on.tap = ['close']"})
        EXPECT_THAT(findings_with_shop(shop), is_mistake("game.toml:2", R"(the screen "shop" has no way out)")) << shop;
    EXPECT_THAT(findings(room, "screens.title.menu = [{ text = 'Quit', do = ['quit'] }]"),
                is_mistake("game.toml:2", "no way into the game"));
    EXPECT_THAT(findings(room, "screens.pause = { menu = [], on.press.pause = [] }"),
                is_mistake("game.toml:2", "no way out"));
    EXPECT_THAT(findings(room, "screens.game_over.menu = [{ text = 'Oh', do = ['shake(1)'] }]"),
                is_mistake("game.toml:2", R"(do = ["retry"])"));
}

TEST(Screens, ThatMayBeMeantAreWarnings) {
    EXPECT_THAT(findings_with_shop("screens.shop.menu = [{ text = 'Buy', when = 'coins > 4', do = ['close'] }]"),
                is_warning("game.toml:2", "may have no way out"));
    EXPECT_THAT(findings_with_shop("screens.shop.on.tap = ['close; open(shop)']"),
                is_warning("game.toml:2", "may have"));
    EXPECT_THAT(findings(room, "screens.win.menu = []\ndo = ['next_level if clock > 99']"),
                is_warning("game.toml:2", "quit"));
    EXPECT_THAT(findings(room, "screens.game_over.menu = []"), is_warning("game.toml:2", "retry"));
}

TEST(Screens, WithAWayOutAreFine) {
    for (const char* shop :
         {"screens.shop.menu = [{ text = 'The end', do = ['quit'] }]",
          "screens.shop.do = ['close if screen_time > 90']", "screens.shop = { delay = 100, on.tap = ['next_level'] }",
          "screens.shop = { pauses = false, show = [{ text = 'A hint' }] }",
          "screens.shop.on.press.attack = ['coins += 1', 'close if coins > 3']",
          "screens.shop.on.tap = ['close; open(help)']\nscreens.help.on.tap = ['close']",
          "screens.shop.on.tap = ['open(help)']\nscreens.help.on.tap = ['close', 'close']",
          "screens.shop.on.tap = ['close']\nscreens.never_opened.show = []"})
        EXPECT_EQ(findings_with_shop(shop), "") << shop;
}

TEST(Screens, OfALongConversationAreFine) {
    std::string pages = "screens.shop.enter = ['close; open(page0)']\nscreens.page400.on.tap = ['close']";
    for (int i = 0; i < 400; ++i)
        pages += "\nscreens.page" + std::to_string(i) + ".on.press.jump = ['close; open(page" + std::to_string(i + 1) +
                 ")']";
    EXPECT_EQ(findings_with_shop(pages), "");
}

TEST(Playable, EveryGameThatComesWithTheEngineIsFine) {
    int games = 0;
    for (const char* folder :
         {"games", "templates", "examples/cookbook", "examples/levels", "apps/menu", "tests/fixtures/format1/game"}) {
        for (const auto& entry :
             std::filesystem::recursive_directory_iterator(std::filesystem::path(SOURCE_DIR) / folder)) {
            if (entry.path().filename() != "game.toml") continue;
            const Result<Content> content = bestiary::bake({.folder = entry.path().parent_path()});
            ASSERT_TRUE(content) << messages(content.problems());
            EXPECT_EQ(messages(check_playable(*content)), "") << entry.path();
            ++games;
        }
    }
    EXPECT_GT(games, 20);
}

}  // namespace
}  // namespace bestiary::test
