#include "import/level/level_formats.h"
#include "maps.h"
#include "model/game.h"

namespace bestiary::test {

using namespace model;

namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string ldtk_layer(const std::string& name, const std::string& type, const std::string& members) {
    return fmt::format(
        R"({{"__identifier": "{}", "__type": "{}", "layerDefUid": 1, "__gridSize": 8, "__cWid": 4, "__cHei": 1,
        "__tilesetDefUid": 2, {}}})",
        name, type, members);
}

std::string ldtk_level(const std::string& name, const std::string& layers, const std::string& members = "") {
    return fmt::format(R"({{"identifier": "{}", "pxWid": 32, "pxHei": 8, "layerInstances": [{}]{}}})", name, layers,
                       members);
}

std::string project(const std::string& members, const std::string& layer_def = "") {
    return fmt::format(R"({{"defs": {{"layers": [{{"uid": 1, {} "intGridValues": [{{"value": 1, "identifier": "Walls"}},
        {{"value": 2, "identifier": "Deep water"}}, {{"value": 3, "identifier": null, "groupUid": 1}}],
        "intGridValuesGroups": [{{"uid": 1, "identifier": "rock"}}]}}],
        "tilesets": [{{"uid": 2, "relPath": "sheet.png", "tileGridSize": 8, "enumTags": [{{"enumValueId": "Solid", "tileIds": [9]}}]}}]}}, {}}})",
                       layer_def, members);
}

std::string tiles(const std::string& list) { return ldtk_layer("Look", "Tiles", R"("gridTiles": [)" + list + "]"); }
std::string tile(int x, int number, const std::string& members = "") {
    return fmt::format(R"({{"px": [{}, 0], "src": [{}, 0], "t": {}{}}})", x, (number - 1) * 8, number - 1, members);
}
Draft playing(const std::string& level, const std::string& keys = "") {
    return Draft().file("a.ldtk", project(R"("levels": [)" + level + "]")).game("levels = ['a.ldtk']\n" + keys);
}

TEST(Ldtk, TheFirstLayerIsOnTopAndTilesStackInOrder) {
    const std::string layers =
        tiles(tile(0, 2) + ',' + tile(0, 3) + ',' + tile(24, 9, R"(, "a": 0.5)")) + ',' +
        ldtk_layer("Hidden", "AutoLayer", R"("visible": false, "autoLayerTiles": [)" + tile(16, 7) + "]") + ',' +
        ldtk_layer("Auto", "AutoLayer",
                   R"("__pxTotalOffsetX": 8, "autoLayerTiles": [)" + tile(-8, 4) + ',' + tile(0, 5) + "]");
    const Image image =
        drawn("a.ldtk", {{"a.ldtk", project(R"("levels": [)" + ldtk_level("One", layers) + "]")}}).or_exit();
    EXPECT_THAT(tiles_in(image), ElementsAre(3, 5, 0, testing::_));
    EXPECT_EQ(image.at(24, 0).a, 128);
}

TEST(Ldtk, ATileLargerThanItsCellLiesByThePivot) {
    std::string level = ldtk_level("One", tiles(tile(12, 2)));
    level.replace(level.find("Size\": 8"), 8, "Size\": 4");
    const Image image =
        drawn("a.ldtk", {{"a.ldtk", project(R"("levels": [)" + level + "]", R"("tilePivotX": 1,)")}}).or_exit();
    EXPECT_EQ(image.at(8, 0).a, 255);
    EXPECT_EQ(image.at(16, 0).a, 0);
}

TEST(Ldtk, LevelsCountOnThroughWorldsAndMayBeInFilesOfTheirOwn) {
    const Files files{
        {"p/a.ldtk",
         project(
             R"("levels": [], "worlds": [{"identifier": "Up", "levels": [)" + ldtk_level("One", tiles(tile(0, 1))) +
             R"(]}, {"identifier": "Down", "levels": [{"identifier": "One", "layerInstances": null, "externalRelPath": "a/1.ldtkl"}]}])")},
        {"p/a/1.ldtkl", ldtk_level("One", tiles(tile(0, 2)))},
        {"p/sheet.png", png(numbered_sheet({8, 8}, 16, 1))}};
    for (const char* which : {"1", "down/one"}) EXPECT_EQ(tiles_in(drawn("p/a.ldtk", files, {which}).or_exit())[0], 2);
    EXPECT_THAT(messages(drawn("p/a.ldtk", files, {"One"}).problems()),
                HasSubstr(R"(could be "Up/One" or "Down/One")"));
    EXPECT_THAT(messages(drawn("p/a.ldtk", files, {"2"}).problems()), HasSubstr("among levels 0 to 1"));
    EXPECT_THAT(messages(drawn("p/a/1.ldtkl", files).problems()), HasSubstr("open the project's .ldtk file"));
    Draft draft;
    for (const auto& [path, bytes] : files) draft.file(path, bytes);
    EXPECT_EQ(draft.game("levels = ['p/a.ldtk', 'p/a.ldtk#Up/One']").content().level_count(), 3);
}

TEST(Ldtk, TheLevelsOfAProjectShareThePicturesOfTheirTiles) {
    const std::string levels = ldtk_level("One", tiles(tile(0, 2))) + ',' +
                               ldtk_level("Two", tiles(tile(0, 2) + ',' + tile(8, 2, R"(, "f": 1)")));
    const auto sheet = [](const std::string& /*path*/) { return std::optional(png(numbered_sheet({8, 8}, 16, 1))); };
    const std::vector<importers::SourceLevel> read =
        importers::import_levels(project(R"("levels": [)" + levels + "]"), {"a.ldtk", sheet}, "").or_exit();
    EXPECT_EQ(read[0].tile_arts[0].pictures.frames, read[1].tile_arts[0].pictures.frames);
    EXPECT_NE(read[0].tile_arts[0].pictures.frames, read[1].tile_arts[1].pictures.frames);
}

TEST(Ldtk, ValuesTheirGroupsAndTaggedTilesGiveNamedTiles) {
    const std::string level =
        ldtk_level("One", ldtk_layer("Grid", "IntGrid", R"("intGridCsv": [1, 2, 3, 0])") + ',' + tiles(tile(24, 10)));
    Stage stage(playing(level,
                        "vars = { a = 'x', b = 'x', c = 'x', d = 'x' }\nlegend.Rock = 'one-way'\n"
                        "do = ['a = tile_at(point(4, 4)); b = tile_at(point(12, 4)); c = tile_at(point(20, 4)); d = "
                        "tile_at(point(28, 4))']"));
    stage.run();
    std::vector<std::string_view> names;
    for (const char* name : {"a", "b", "c", "d"})
        names.push_back(std::get<std::string_view>(stage.variable(name).value));
    EXPECT_THAT(names, ElementsAre("walls", "deep_water", "one-way", "solid"));
    EXPECT_THAT(
        playing(ldtk_level("One", ldtk_layer("Grid", "IntGrid", R"("intGridCsv": [0, 2, 0, 0])"))).errors(),
        HasSubstr(
            R"(nothing in this level is solid; if it should be, add a name from the map to [legend], as in "Deep water" = "solid")"));
}

TEST(Ldtk, TheLegendGivesShapesToValuesFlippedTilesAndEntities) {
    const std::string entity =
        R"("entityInstances": [{"__identifier": "Bar", "px": [16, 0], "width": 16, "height": 8}])";
    const std::string level =
        ldtk_level("One", ldtk_layer("Grid", "IntGrid", R"("intGridCsv": [2, 0, 0, 0])") + ',' +
                              tiles(tile(8, 10, R"(, "f": 3)")) + ',' + ldtk_layer("Things", "Entities", entity));
    EXPECT_EQ(shapes_of(playing(level, R"(
        legend.deep_water = { tile = 'hazard', shape = [[0, 0], [4, 0], [4, 4], [0, 4]] }
        legend.solid = { like = 'deep_water', tile = 'solid' }
        legend.bar = { like = 'solid' })"),
                        4),
              "^...##..|...#....");
}

TEST(Ldtk, EntitiesStandByTheirPivotAndTakeTheirFields) {
    const std::string entities =
        R"("entityInstances": [{"__identifier": "Big_Rat", "iid": "r", "px": [4, 8], "__pivot": [0.5, 1], "width": 4, "height": 4,
        "fieldInstances": [{"__identifier": "Health", "__type": "Int", "__value": 9}, {"__identifier": "body_speed", "__type": "Float", "__value": 120},
            {"__identifier": "Loot", "__type": "Array<LocalEnum.Item>", "__value": ["Meat"]}, {"__identifier": "unset", "__type": "Int", "__value": null},
            {"__identifier": "friend", "__type": "EntityRef", "__value": {"entityIid": "d"}}, {"__identifier": "den", "__type": "Point", "__value": {"cx": 2, "cy": 0}},
            {"__identifier": "path", "__type": "Array<Point>", "__value": [{"cx": 3, "cy": 0}]}]},
        {"__identifier": "Door", "iid": "d", "px": [8, 0], "__pivot": [0, 0], "width": 8, "height": 8}])";
    const Draft draft =
        playing(ldtk_level("One", ldtk_layer("Things", "Entities", entities) + ',' + tiles(""),
                           R"(, "fieldInstances": [{"__identifier": "Par", "__type": "Int", "__value": 30}])"))
            .game("levels = [{ map = 'a.ldtk', vars = { par = 0 } }]")
            .creature("door", "")
            .creature("big-rat",
                      "body.size = [2, 2]\nvars = { loot = ['none', 'meat'], friend = 'creature', den = 'point' }\ndo "
                      "= ['patrol']");
    EXPECT_EQ(draft.errors(), "");
    Stage stage(draft);
    const CreatureId rat = stage.first("big-rat");
    EXPECT_EQ(stage[rat].position, (Vec2{4, 6}));
    EXPECT_EQ(stage[rat].health, 9);
    EXPECT_EQ(std::get<std::string_view>(stage.variable("loot", rat).value), "meat");
    EXPECT_EQ(stage.variable("friend", rat).value, VariableView{.value = stage.first("door")}.value);
    EXPECT_EQ(stage.variable("den", rat).value, (VariableView{.value = Vec2{20, 4}}.value));
    EXPECT_EQ(std::get<Number>(stage.world.level_variables().at(0).value), 30);
    stage.run(12);
    EXPECT_EQ(stage[rat].position, (Vec2{28, 6}));
    stage.run(12);
    EXPECT_EQ(stage[rat].position, (Vec2{4, 6}));
}

TEST(Ldtk, AFlippedSlopeFollowsItsPicture) {
    std::string file = project(
        R"("levels": [)" +
        ldtk_level("One", tiles(tile(0, 10) + ',' + tile(8, 10, R"(, "f": 1)") + ',' + tile(16, 10, R"(, "f": 2)"))) +
        "]");
    file.replace(file.find("Solid"), 5, "Slope_up");
    EXPECT_EQ(collisions_of(playing("").file("a.ldtk", file)), R"(/\#.)");
}

TEST(Ldtk, ALayerWithParallaxOrCalledEmptyMakesNoWalls) {
    const std::string level =
        ldtk_level("One", ldtk_layer("Grid", "IntGrid", R"("intGridCsv": [1, 0, 0, 0])") + ',' +
                              ldtk_layer("Hills", "AutoLayer", R"("autoLayerTiles": [)" + tile(24, 10) + "]"));
    EXPECT_EQ(collisions_of(playing(level)), "#..#");
    EXPECT_EQ(collisions_of(playing(level, "legend.hills = 'empty'")), "#...");
    EXPECT_EQ(collisions_of(
                  playing("").file("a.ldtk", project(R"("levels": [)" + level + "]", R"("parallaxFactorX": 0.5,)"))),
              "....");
}

// Of an entity of 24 by 8 whose top left corner is at (0, 0), as the distances from where it starts.
std::vector<Vec2> route_through(const std::string& points, const std::string& definition) {
    const std::string entity = R"("entityInstances": [{"__identifier": "Lift", "defUid": 7, "px": [0, 0], "width": 24,
        "fieldInstances": [{"__identifier": "path", "__type": "Array<Point>", "defUid": 8, "__value": [)" +
                               points + "]}]}]";
    std::string file = project(R"("levels": [)" + ldtk_level("One", ldtk_layer("Things", "Entities", entity)) + "]");
    file.insert(file.find(R"("layers")"), R"("entities": [{"uid": 7, )" + definition + "}], ");
    const Content content = playing("", "view = 'side'").file("a.ldtk", file).content();
    const Level& level = model::game_of(content).package.levels.front();
    std::vector<Vec2> route = level.routes.front();
    for (Vec2& stop : route) stop -= level.placements.front().at;
    return route;
}

TEST(Ldtk, ARouteMovesAWideEntityAsTheEditorDrawsIt) {
    const std::string points = R"({"cx": 0, "cy": 2}, {"cx": 3, "cy": 2})";
    const Vec2 start{}, below{0, 16};
    EXPECT_THAT(route_through(points, R"("resizableX": false)"), ElementsAre(start, below, Vec2{24, 16}, below));
    EXPECT_THAT(route_through(points, R"("resizableX": true)"), ElementsAre(start, below, Vec2{16, 16}, below));
    EXPECT_THAT(route_through(points, R"("fieldDefs": [{"uid": 8, "editorDisplayMode": "PointPathLoop"}])"),
                ElementsAre(start, below, Vec2{24, 16}));
}

TEST(Ldtk, AnArrayGivesItsFirstItemAndAForeignFieldIsAWarning) {
    const std::string entities = R"("entityInstances": [{"__identifier": "Rat", "px": [0, 0], "fieldInstances": [
        {"__identifier": "loot", "__type": "Array<Int>", "__value": [7, null, 9]},
        {"__identifier": "target", "__type": "String", "__value": "door1"}]}])";
    const Draft draft =
        playing(ldtk_level("One", ldtk_layer("Things", "Entities", entities),
                           R"(, "fieldInstances": [{"__identifier": "Music", "__type": "Int", "__value": 3}])"))
            .creature("rat", "vars.loot = 1");
    EXPECT_THAT(draft.errors(),
                testing::AllOf(HasSubstr(R"("music" is left out)"), HasSubstr(R"("target" is left out)")));
    Stage stage(draft);
    EXPECT_EQ(stage.number("loot", stage.first("rat")), 7);
}

TEST(Ldtk, TheBackgroundIsPlayedButNotExported) {
    const std::string level = ldtk_level("One", tiles(tile(0, 2)), R"(, "__bgColor": "#0000ff", "bgRelPath": "red.png",
        "__bgPos": {"topLeftPx": [8, 0], "scale": [8, 8], "cropRect": [0, 0, 1, 1]})");
    const std::string red_dot = png(picture({"rg"}));
    const Image image = screenshot(World(playing(level, "size = [32, 8]").file("red.png", red_dot).content()));
    EXPECT_EQ(image.at(12, 4), red);
    EXPECT_EQ(image.at(20, 4), blue);
    EXPECT_THAT(
        tiles_in(
            drawn("a.ldtk", {{"a.ldtk", project(R"("levels": [)" + level + "]")}, {"red.png", red_dot}}).or_exit()),
        ElementsAre(2, 0, 0, 0));
}

}  // namespace
}  // namespace bestiary::test
