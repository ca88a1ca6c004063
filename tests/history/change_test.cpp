// Tests what a world keeps when its game is edited.
#include <bestiary/creature.h>
#include <bestiary/save.h>
#include <gmock/gmock.h>

#include "support/yard.h"

namespace bestiary::test {
namespace {

std::vector<Vec2> places_of(const World& world, std::string_view kind) {
    std::vector<Vec2> places;
    for (const CreatureId id : world.creatures()) {
        if (world.view(id)->kind == kind) places.push_back(world.view(id)->position);
    }
    return places;
}

TEST(ContentChange, ACommentChangesNothing) {
    World world(yard().content());
    play_restlessly(world, 200);
    const std::uint64_t hash = world.hash();
    EXPECT_EQ(change_content(world, yard("# A comment.\n").content()), CarriedOver::exactly);
    EXPECT_EQ(world.hash(), hash);
}

TEST(ContentChange, NewKindsVariablesAndStatesDisturbNoPlay) {
    const Content edited =
        yard()
            .creature("ant",
                      "like = 'chaser'\nteam = 'ants'\nvars = { load = ['leaf', 'cross'] }\non.shout = ['load = "
                      "leaf']\ndo = ['send(self, shout)']")
            .creature("goblin", std::string(goblin_toml) +
                                    "states.bored.go = ['idle']\nstates.recover.on.hit = ['go(bored) if health > 50']")
            .content();
    for (const int tick : {0, 1, 150, 151, 400}) {
        Stage kept(yard()), changed(yard());
        play_restlessly(kept.world, tick);
        play_restlessly(changed.world, tick);
        EXPECT_EQ(change_content(changed.world, edited), CarriedOver::by_name);
        play_restlessly(kept.world, 300);
        play_restlessly(changed.world, 300);
        ASSERT_EQ(changed.world.creatures(), kept.world.creatures());
        for (const CreatureId id : kept.world.creatures()) {
            EXPECT_EQ(changed[id].position, kept[id].position);
            EXPECT_EQ(changed[id].state, kept[id].state);
            EXPECT_EQ(changed[id].health, kept[id].health);
            if (kept[id].kind == "goblin") {
                EXPECT_EQ(changed.variable("mood", id).value, kept.variable("mood", id).value);
            }
        }
    }
}

TEST(ContentChange, AValueThatPlayHasChangedStaysAndAnUntouchedOneFollowsTheFile) {
    Stage stage(yard());
    const std::vector<CreatureId> all = stage.world.creatures();
    stage.world.creature(all[1]).set("health", 2);
    change_content(stage.world, yard().creature("goblin", std::string("health = 9\n") + goblin_toml).content());
    EXPECT_EQ(stage[all[1]].health, 2);
    EXPECT_EQ(stage[all[2]].health, 9);
}

TEST(ContentChange, AnEditedExpressionIsWorkedOutAgainButHealsNoWound) {
    const auto imps = [](const std::string& keys) { return yard().creature("imp", "team = 'imps'\n" + keys); };
    Stage stage(imps("health = '3 + level_number'\nbody.speed = '60 + level_number'\nsenses.sight = 'random(1, 99)'"));
    const CreatureId whole = stage.spawn("imp"), wounded = stage.spawn("imp");
    const std::optional<Number> sight = stage.world.creature(whole).get("senses.sight");
    stage.world.creature(wounded).set("health", 1);
    change_content(stage.world,
                   imps("health = 9\nbody.speed = '20 + level_number'\nsenses.sight = 'random(1, 99)'").content());
    EXPECT_EQ(stage.world.creature(whole).get("body.speed"), 20);
    EXPECT_EQ(stage.world.creature(whole).get("senses.sight"), sight);
    EXPECT_EQ(stage[whole].health, 9);
    EXPECT_EQ(stage[wounded].health, 1);
}

TEST(ContentChange, APatrollerKeepsItsPlaceAndItsRouteWhenAnotherIsAddedBeforeIt) {
    const auto game = [](const std::string& first) {
        return Draft()
            .game("levels = ['a.tmx']")
            .creature("guard", "like = 'patroller'")
            .file("a.tmx",
                  "<map orientation='orthogonal' width='20' height='20' tilewidth='16' tileheight='16'><objectgroup>" +
                      first +
                      "<object id='1' type='guard' x='20' y='200'><polyline points='0,0 "
                      "200,0'/></object></objectgroup></map>");
    };
    Stage stage(game(""));
    const CreatureId guard = stage.first("guard");
    stage.run(60);
    change_content(stage.world,
                   game("<object id='2' type='guard' x='20' y='20'><polyline points='0,0 200,0'/></object>").content());
    stage.run(120);
    EXPECT_EQ(stage.count("guard"), 2);
    EXPECT_EQ(stage[guard].position.y, 200);
}

TEST(ContentChange, AVariableOfAnotherTypeOrALostNameStartsAfresh) {
    Stage stage(
        yard().creature("imp", "vars = { hat = ['none', 'red', 'blue'], size = 1 }\ndo = ['hat = blue; size = 5']"));
    const CreatureId imp = stage.spawn("imp");
    stage.run();
    change_content(stage.world, yard().creature("imp", "vars = { hat = ['red'], size = false }").content());
    EXPECT_EQ(std::get<std::string_view>(stage.variable("hat", imp).value), "red");
    EXPECT_FALSE(std::get<bool>(stage.variable("size", imp).value));
}

TEST(ContentChange, OneWhoseStateIsGoneEntersItsFirstAndOneWhoseKindIsGoneLeaves) {
    Stage stage(yard().creature("imp", "states.idle.go = ['dance']\nstates.dance = {}").creature("elf", ""));
    const CreatureId imp = stage.spawn("imp"), elf = stage.spawn("elf");
    stage.run(2);
    change_content(stage.world,
                   yard().creature("imp", "vars.n = 0\nenter = ['n += 10']\nstates.rest.enter = ['n += 1']").content());
    EXPECT_EQ(stage[imp].state, "rest");
    EXPECT_EQ(stage.number("n", imp), 1);
    EXPECT_FALSE(stage.world.alive(elf));
    EXPECT_EQ(stage.spawn("imp").slot, elf.slot);
}

TEST(ContentChange, AClipThatIsNowShorterOrPlaysOnceGoesOn) {
    const auto imp = [](const std::string& clip) {
        return yard().creature(
            "imp", "[sprite]\nframe = [8, 8]\nframe_ms = 50\nclips.idle = { image = 'sheet.png', " + clip + " }");
    };
    Stage stage(imp("frames = [0, 9]"));
    const CreatureId id = stage.spawn("imp");
    stage.run(55);
    change_content(stage.world, imp("frames = [0, 2], mode = 'once'").content());
    stage.run(20);
    EXPECT_EQ(stage[id].frame, 2);
    change_content(stage.world, imp("frames = [0, 4]").content());
    std::set<int> frames;
    for (int tick = 0; tick < 20; ++tick, stage.run()) frames.insert(stage[id].frame);
    EXPECT_EQ(frames.size(), 5U);
}

TEST(ContentChange, AnEditedLevelMovesOnlyWhatWasMovedAndFreesThoseInNewWalls) {
    Stage stage(yard().creature("goblin", "team = 'monsters'\nstates.idle.go = ['gone if health <= 0']"));
    const std::vector<CreatureId> before = stage.world.creatures();
    stage.world.creature(before[0]).place({56, 40});
    stage.world.creature(before[1]).set("health", 0);
    stage.world.creature(before[2]).place({88, 72});
    stage.run(2);

    const std::vector<std::string> rows{"##################", "#.@....#....g....#", "#..#...#.........#",
                                        "#..g.............#", "#......#.......g.#", "##################"};
    change_content(stage.world, yard("", rows).creature("goblin", "team = 'monsters'").content());
    const Vec2 hero = stage[before[0]].position;
    EXPECT_GT(length(hero - Vec2{56, 40}), 8);
    EXPECT_LT(length(hero - Vec2{56, 40}), 16);
    // The dead one stays dead, the second stays where it walked, and the third is placed anew.
    EXPECT_THAT(places_of(stage.world, "goblin"), testing::ElementsAre(Vec2{88, 72}, Vec2{248, 72}));
}

TEST(ContentChange, ChangedTilesKeepTheirPlacesInAWiderLevel) {
    const std::string keys =
        "do = ['score = 1 if tile_at(point(40, 40)) == solid', 'set_tile(point(40, 40), solid) if clock < 0.05']\n";
    Stage stage(yard(keys));
    stage.run(10);
    std::vector<std::string> wider = yard_rows;
    for (std::string& row : wider) row += "###";
    change_content(stage.world, yard(keys, wider).content());
    stage.world.game().set("score", 0);
    stage.run();
    EXPECT_EQ(stage.number("score"), 1);
}

TEST(ContentChange, EveryKindOfBodyCanBecomeAnother) {
    const std::vector<std::string> views{"", "view = 'side'\n", "grid = true\n", "view = 'first-person'\n",
                                         "tile = 24\n"};
    for (const std::string& from : views) {
        for (const std::string& to : views) {
            Stage stage(yard(from));
            play_restlessly(stage.world, 100);
            change_content(stage.world, yard(to).content());
            const std::vector<Vec2> before = places_of(stage.world, "hero");
            bool has_moved = false;
            for (int tick = 0; tick < 300; ++tick) {
                play_restlessly(stage.world, 1);
                has_moved = has_moved || places_of(stage.world, "hero") != before;
            }
            EXPECT_TRUE(has_moved) << from << to;
        }
    }
}

TEST(ContentChange, AMenuThatHasChangedStaysOpen) {
    Stage stage(yard());
    stage.press(Action::pause);
    stage.run(2);
    stage.press(Action::up);
    change_content(stage.world, yard("screens.pause.menu = [{ text = 'On', do = ['score = 4; close'] }]\n").content());
    ASSERT_EQ(stage.world.screen(), "pause");
    stage.run(2);
    stage.press(Action::confirm);
    EXPECT_EQ(stage.number("score"), 4);
}

}  // namespace
}  // namespace bestiary::test
