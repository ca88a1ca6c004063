// The files around a map: Tiled's project, old tilesets, and files that have moved or are missing.
#include <thread>

#include "core/files.h"
#include "maps.h"

namespace bestiary::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

const std::string custom_types = R"({"propertyTypes": [
    {"type": "enum", "name": "Mood", "storageType": "int", "values": ["calm", "angry"]},
    {"type": "enum", "name": "Ground", "storageType": "int", "valuesAsFlags": true, "values": ["wet", "ladder", "solid"]},
    {"type": "class", "name": "Body", "useAs": ["property"], "members": [
        {"name": "speed", "type": "float", "value": 11}, {"name": "acceleration", "type": "float", "value": 12}]},
    {"type": "class", "name": "rat", "useAs": ["object", "tile"], "members": [
        {"name": "health", "type": "int", "value": 7}, {"name": "gold", "type": "int", "value": 1},
        {"name": "mood", "type": "int", "propertyType": "Mood", "value": 1},
        {"name": "rank", "type": "int", "propertyType": "Mood", "value": 1},
        {"name": "body", "type": "class", "propertyType": "Body", "value": {"speed": 21}}]},
    {"type": "class", "name": "Rock", "useAs": ["tile", "layer"], "members": [{"name": "solid", "type": "bool", "value": true}]},
    {"type": "class", "name": "Cave", "useAs": ["map"], "members": [{"name": "depth", "type": "int", "value": 4}]},
    {"type": "class", "name": "Loop", "useAs": ["tile"], "members": [{"name": "self", "type": "class", "propertyType": "Loop", "value": {}}]}]})";
const std::string rat_keys =
    "vars = { gold = 0, mood = 'calm', rank = 0, pace = 0, grip = 0 }\n"
    "do = ['pace = body.speed', 'grip = body.acceleration']";

Draft with_project(const std::string& map) {
    return game_of(map).file("a.tiled-project", custom_types).creature("rat", rat_keys);
}

// The health, gold, speed and acceleration of the first rat.
std::vector<Number> numbers_of(const Draft& draft) {
    Stage stage(draft);
    stage.run();
    const CreatureId id = stage.first("rat");
    return {stage[id].health, stage.number("gold", id), stage.number("pace", id), stage.number("grip", id)};
}

TEST(TiledProject, GivesAnObjectTheDefaultsOfItsClass) {
    const Draft draft = with_project(tmx({4, 4}, objects(R"(<object type="rat" x="9" y="9"/>)")));
    EXPECT_EQ(draft.errors(), "");
    EXPECT_EQ(numbers_of(draft), (std::vector<Number>{7, 1, 21, 12}));
    const Stage stage(draft);
    EXPECT_EQ(std::get<std::string_view>(stage.variable("mood", stage.first("rat")).value), "angry");
    EXPECT_EQ(stage.number("rank", stage.first("rat")), 1);
}

TEST(TiledProject, ATileATemplateAndTheObjectOverrideThemInTurn) {
    const std::string tile = R"(<tile id="0" type="rat">)" +
                             properties(property("health", "int", "8") + property("gold", "int", "2")) + "</tile>";
    const std::string body = R"(<property name="body" type="class" propertytype="Body">)" +
                             properties(property("acceleration", "float", "30")) + "</property>";
    const Draft draft =
        with_project(tmx({4, 4}, tileset(tile) + objects(R"(<object template="a.tx" gid="1" x="9" y="9">)" +
                                                         properties(body) + "</object>")))
            .file("a.tx", "<template><object>" + properties(property("gold", "int", "3")) + "</object></template>");
    EXPECT_EQ(numbers_of(draft), (std::vector<Number>{8, 3, 21, 30}));
}

TEST(TiledProject, ServesAJsonMapInASubfolder) {
    const Draft draft =
        Draft()
            .game("levels = ['maps/deep/a.tmj']")
            .creature("rat", rat_keys)
            .file("maps/A.Tiled-Project", "\xEF\xBB\xBF" + custom_types)
            .file("maps/deep/a.tmj",
                  R"({"orientation": "orthogonal", "width": 4, "height": 4, "tilewidth": 8, "tileheight": 8,
                "layers": [{"type": "objectgroup", "objects": [{"name": "rat", "x": 9, "y": 9, "properties": [
                {"name": "body", "type": "class", "propertytype": "Body", "value": {"acceleration": 5}}]}]}]})");
    const std::vector<Number> numbers = numbers_of(draft);
    EXPECT_EQ(numbers[2], 11);
    EXPECT_EQ(numbers[3], 5);
}

TEST(TiledProject, GivesDefaultsToTilesLayersAndMapsWhereTheClassIsForThem) {
    const std::string flags = R"(<property name="tile" type="int" propertytype="Ground" value="3"/>)";
    const std::string set = tileset(R"(<tile id="0" type="Rock"/><tile id="1" type="Rock">)" +
                                    properties(property("solid", "bool", "false")) + R"(</tile><tile id="2">)" +
                                    properties(flags) + R"(</tile><tile id="3" type="Loop"/>)");
    const std::string map = tmx({6, 1},
                                set + layer({6, 1}, "1,2,3,4,0,0") + layer({6, 1}, "0,0,0,0,9,0", R"(class="Rock")") +
                                    objects(R"(<object type="Rock" x="40" width="8" height="8"/>)"),
                                R"(orientation="orthogonal" tilewidth="8" class="Cave")");
    EXPECT_EQ(collisions_of(with_project(map)), "#.H.#.");
    const Stage stage(with_project(map).game("levels = [{ map = 'a.tmx', vars.depth = 0 }]"));
    EXPECT_EQ(std::get<Number>(stage.world.level_variables().at(0).value), 4);
}

TEST(TiledProject, NamesItsOwnFaults) {
    const std::string map = tmx({1, 1}, "");
    EXPECT_THAT(game_of(map).file("a.tiled-project", "{\n\"propertyTypes\": 3}").errors(),
                HasSubstr("a.tiled-project:2: "));
    EXPECT_THAT(with_project(map).file("b.tiled-project", "{}").errors(),
                HasSubstr("b.tiled-project:1: warning: this Tiled project is not read"));
}

TEST(TiledProject, HotReloadSeesItAppearAndChangeButNotAboveTheGame) {
    const Folder folder(Files{{"a.tiled-project", custom_types},
                              {"game/game.toml", "levels = ['maps/a.tmx']"},
                              {"game/creatures/rat.toml", "health = 2"},
                              {"game/maps/a.tmx", tmx({4, 4}, objects(R"(<object type="rat" x="9" y="9"/>)"))}});
    WatchedGame game({.folder = folder / "game"});
    const auto health = [&] {
        const Stage stage(game.bake().or_exit());
        return stage[stage.first("rat")].health;
    };
    EXPECT_EQ(health(), 2);
    for (const int given : {5, 60}) {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));  // A file system's clock moves in steps.
        core::write_file(folder / "game/a.tiled-project",
                         fmt::format(R"({{"propertyTypes": [{{"type": "class", "name": "rat", "useAs": ["object"], )"
                                     R"("members": [{{"name": "health", "type": "int", "value": {}}}]}}]}})",
                                     given))
            .or_exit();
        EXPECT_TRUE(game.has_changed());
        EXPECT_EQ(health(), given);
    }
}

TEST(TiledProject, IsNotLookedForOutsideTheGame) {
    const Folder folder(Files{{"game/game.toml", "levels = ['../maps/a.tmx']"},
                              {"game/creatures/rat.toml", "health = 2"},
                              {"maps/a.tiled-project", "not a project"},
                              {"maps/a.tmx", tmx({4, 4}, objects(R"(<object type="rat" x="9" y="9"/>)"))}});
    EXPECT_TRUE(bestiary::bake({.folder = folder / "game"}));
    EXPECT_FALSE(bestiary::bake({.folder = folder / "game", .allow = {folder / "maps"}}));
}

TEST(OldTilesets, HaveTheirPropertiesApartFromTheirTiles) {
    const Draft draft =
        Draft().game("levels = ['a.json']").file("a.json", R"({"orientation": "orthogonal", "width": 3, "height": 1,
        "tilewidth": 8, "tileheight": 8, "layers": [{"type": "tilelayer", "width": 3, "height": 1, "data": [1, 2, 3]}],
        "tilesets": [{"firstgid": 1, "image": "sheet.png", "tilewidth": 8, "tileheight": 8, "tiles": {"1": {"type": "ladder"}},
                      "tileproperties": {"0": {"collides": true}, "1": {"slippery": "yes"}, "2": {"hazard": "true"}},
                      "tilepropertytypes": {"0": {"collides": "bool"}}}]})");
    EXPECT_EQ(draft.errors(), "");
    EXPECT_EQ(collisions_of(draft), "#H^");
}

TEST(MissingFiles, AreAllReportedAtOnce) {
    const std::string said = said_of(
        tmx({4, 1}, R"(<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="one.png"/></tileset>
        <tileset firstgid="10" source="two.tsx"/>
        <tileset firstgid="20" source="set.tsx"/>
        <imagelayer><image source="four.png"/></imagelayer>
        <objectgroup><object template="five.tx"/><object template="five.tx"/></objectgroup>)" +
                        layer({4, 1}, "1,2,10,20")),
        {{"set.tsx",
          "<tileset tilewidth='8' tileheight='8'>\n<tile id='0'><image source='three.png'/></tile></tileset>"}});
    EXPECT_THAT(said,
                AllOf(HasSubstr(R"(a.tmx:2: its image is missing; tried "one.png")"),
                      HasSubstr(R"(a.tmx:3: its tileset is missing; tried "two.tsx")"),
                      HasSubstr(R"(set.tsx:2: its image is missing; tried "three.png")"),
                      HasSubstr(R"(a.tmx:5: its image is missing; tried "four.png")"),
                      HasSubstr(R"(a.tmx:6: its template is missing; tried "five.tx")"), Not(HasSubstr("warning"))));
    EXPECT_EQ(std::ranges::count(said, ';'), 5);
}

TEST(MovedFiles, AreFoundByTheirNames) {
    const std::string map = tmx({1, 1}, R"(<tileset firstgid="1" source="C:\Users\ann\set.tsx"/>)" +
                                            layer({1, 1}, "3") + objects(R"(<object template="../../gone/a.tx"/>)"));
    const Files files{
        {"sets/set.tsx", "<tileset tilewidth='8' tileheight='8'><image source='/home/ann/art/tiles.png'/></tileset>"},
        {"a.tx", "<template><object/></template>"},
        {"set.png", "no tileset"},
        {"sets/tiles.png", png(numbered_sheet({8, 8}, 4, 1))}};
    EXPECT_EQ(tiles_in(picture_of(map, files)), std::vector{3});
    EXPECT_THAT(said_of(map, files), HasSubstr(R"(no tileset "C:/Users/ann/set.tsx", so "sets/set.tsx" is used)"));
}

TEST(MovedFiles, AreNotLookedForOutsideAGame) {
    const Folder folder(Files{
        {"art/tiles.png", png(numbered_sheet({8, 8}, 4, 1))},
        {"tiles.png", png(numbered_sheet({8, 8}, 4, 1))},
        {"game/game.toml", "levels = ['a.tmx']"},
        {"game/a.tmx",
         tmx({1, 1},
             R"(<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="D:/art/tiles.png"/></tileset>)" +
                 layer({1, 1}, "1"))}});
    EXPECT_THAT(messages(bestiary::bake({.folder = folder / "game"}).problems()), HasSubstr("its image is missing"));
}

}  // namespace
}  // namespace bestiary::test
