// A Tiled map as a game's level.
#include "core/random.h"
#include "maps.h"
#include "support/regex.h"

namespace bestiary::test {

using namespace core;

namespace {

using testing::HasSubstr;

constexpr Size strip{8, 1};
const std::string marked_tiles =
    tileset(R"(<tile id="0">)" + properties(property("Collides", "bool", "true")) +
            R"(</tile><tile id="1"><objectgroup><object width="8" height="8"/></objectgroup></tile>
    <tile id="2" type="Lava"/><tile id="3">)" +
            properties(property("tile", "string", "empty")) + R"(</tile><tile id="4" class="coin"/>)");

// Of one who walks right from the first cell.
Fixed stop_in(const std::string& layers, const std::string& keys = "") {
    Stage stage(
        game_of(tmx(strip, marked_tiles + layers), keys).creature("walker", "body.size = [4, 4]\ndo = ['move(0)']"));
    const CreatureId walker = stage.spawn("walker", {4, 4});
    stage.run(70);
    return stage[walker].position.x + 2;
}

TEST(MapWalls, ComeFromPropertiesShapesLayersObjectsAndTheLegend) {
    EXPECT_EQ(stop_in(layer(strip, "9,9,3,9,1,9,9,9")), 32);
    EXPECT_EQ(stop_in(layer(strip, "0,0,0,2,0,0,0,0")), 24);
    EXPECT_EQ(stop_in(layer(strip, "0,0,3,0,0,0,0,0"), "legend.lava = 'solid'"), 16);
    EXPECT_EQ(stop_in(layer(strip, "0,0,0,0,0,9,0,0", R"(name="Collision" visible="0" offsetx="8")")), 48);
    EXPECT_EQ(stop_in(objects(R"(<object type="Wall" x="40" width="8" height="8"/>)")), 40);
    EXPECT_EQ(
        stop_in(
            R"(<objectgroup name="Walls"><object x="16" y="-20"><polygon points="0,0 40,0 40,40"/></object></objectgroup>)"),
        40);
}

TEST(MapWalls, ATileMaySayThatItIsNone) {
    const std::string set =
        R"(<tileset firstgid="300" tilewidth="8" tileheight="8"><image source="sheet.png"/><tile id="0">)" +
        properties(property("solid", "bool", "false")) +
        R"(<objectgroup><object width="8" height="8"/></objectgroup></tile>
        <tile id="1"><objectgroup><object><point/></object></objectgroup></tile></tileset>)";
    EXPECT_EQ(stop_in(set + layer(strip, "0,301,0,0,0,0,0,0") + layer(strip, "0,0,300,0,9,0,0,0", R"(name="Walls")")),
              32);
}

TEST(MapWalls, AHigherLayerOpensOneOnlyIfItSaysSo) {
    EXPECT_EQ(stop_in(layer(strip, "0,0,1,1,1,0,0,0") + layer(strip, "0,0,4,3,9,0,0,0")), 24);
}

TEST(MapWalls, ATileThatIsSetLosesItsPictureAndNothingElseDoes) {
    Stage stage(game_of(tmx(strip, marked_tiles + layer(strip, "9,9,9,9,9,9,9,9") + layer(strip, "1,1,0,0,0,0,0,0")),
                        "size = [64, 8]\ndo = ['set_tile(point(4, 4), empty)']"));
    stage.run();
    EXPECT_THAT(tiles_in(screenshot(stage.world)), testing::ElementsAre(9, 1, 9, 9, 9, 9, 9, 9));
}

TEST(MapWalls, AGridThatDoesNotFitIsReported) {
    EXPECT_THAT(game_of(tmx(strip, marked_tiles + layer(strip, "1,0,0,0,0,0,0,0")), "tile = 16").errors(),
                HasSubstr("put tile = 8 in game.toml"));
    EXPECT_EQ(stop_in(layer(strip, "0,0,0,2,0,0,0,0"), "tile = 4"), 24);
    EXPECT_THAT(game_of(tmx(strip, ""), "view = 'isometric'").errors(), HasSubstr("this map is not isometric"));
}

TEST(MapObjects, SpawnByClassNameTileOrLegendAndLeaveNoPicture) {
    const std::string things = R"(<object class="Coin" x="4" y="4"/><object name="coin" x="8" width="8" height="8"/>
        <object gid="2147483653" x="16" y="8"/><object type="Gold" x="28" y="4" rotation="90"/><object type="Cion"/><object name="note"/>)";
    const Draft draft = game_of(tmx(strip, marked_tiles + layer(strip, "0,0,0,0,0,0,0,5") + objects(things)),
                                "size = [64, 8]\nlegend.gold = 'coin'\nbackground = '#ff0000'")
                            .creature("coin", "states.idle.visible = false");
    EXPECT_THAT(draft.errors(),
                matches_regex("a.tmx:[0-9]+: warning: nothing starts here[^\n]*did you mean \"coin\".\n"));
    Stage stage(draft);
    std::set<std::pair<int, int>> found;
    for (const CreatureId id : stage.world.creatures())
        found.emplace(stage[id].position.x.floor(), stage[id].facing.in_degrees());
    EXPECT_EQ(found, (std::set<std::pair<int, int>>{{4, 0}, {12, 0}, {20, 180}, {28, 90}, {60, 0}}));
    EXPECT_EQ(screenshot(stage.world), Image({64, 8}, red));
}

TEST(MapObjects, ACreatureComesBeforeAWallAndTheLegendBeforeAClass) {
    const std::string solid = properties(property("solid", "bool", "true"));
    for (const std::string& things :
         {objects(R"(<object gid="2" name="rat" y="8"/>)"), objects(R"(<object gid="2" type="RÄT" y="8"/>)"),
          objects(R"(<object type="rat">)" + solid + "</object>"), objects(R"(<object type="Place" name="den"/>)"),
          std::string(R"(<objectgroup name="rat"><object/></objectgroup>)")}) {
        Stage stage(game_of(tmx(strip, marked_tiles + things), "legend = { den = 'rat', 'ra\u0308t' = 'rat' }")
                        .creature("rat", ""));
        EXPECT_EQ(stage.count("rat"), 1) << things;
    }
    EXPECT_THAT(game_of(tmx(strip, marked_tiles + objects(R"(<object gid="2" type="chasr" y="8"/>)"))).errors(),
                HasSubstr("did you mean"));
}

TEST(MapObjects, FieldsSetVariablesAndOverrideKeysOfWhatIsStillTheSameKind) {
    const std::string boss = property("health", "int", "20") + property("angry", "string", "true") +
                             property("body.size", "string", "[30, 6]") + R"(<property name="states" type="class">)" +
                             properties(property("idle.tint", "color", "#ff0000ff")) + "</property>";
    const Draft draft =
        game_of(tmx(strip, objects(R"(<object type="rat" x="4" y="4"/><object type="rat" x="40" y="4">)" +
                                   properties(boss) + "</object>")),
                "size = [64, 8]\nvars = { rats = 0 }\ndo = ['rats = count(rat, it.kind == rat)']")
            .creature("rat",
                      "body.size = [2, 2]\nhealth = 2\nvars = { angry = false, most = 0 }\nenter = "
                      "['most = max_health']\nstates.idle = {}");
    EXPECT_EQ(draft.errors(), "");
    Stage stage(load_bundle(make_bundle(draft.content()).or_exit()).or_exit());
    stage.run();
    const std::vector<CreatureId> rats = stage.world.creatures();
    EXPECT_EQ(stage.number("rats"), 2);
    EXPECT_EQ(stage.count("rat"), 2);
    EXPECT_EQ(stage.number("most", rats[0]), 2);
    EXPECT_EQ(stage.number("most", rats[1]), 20);
    EXPECT_TRUE(std::get<bool>(stage.variable("angry", rats[1]).value));
    EXPECT_EQ(screenshot(stage.world).at(26, 2), blue);
}

TEST(MapObjects, AWrongFieldIsReportedOnItsLine) {
    const auto said = [](const std::string& field) {
        return game_of(tmx(strip, objects("<object type='rat'>\n" + properties(field) + "</object>")))
            .creature("rat", "vars = { loot = ['none', 'meat'], angry = false }")
            .errors();
    };
    EXPECT_THAT(said(property("helth", "int", "2")),
                HasSubstr(R"(a.tmx:3: warning: "helth" is no key or variable of rat)"));
    EXPECT_THAT(
        said(property("loot", "string", "meet")),
        HasSubstr(R"(a.tmx:3: warning: the property "loot" is left out: no loot "meet"; did you mean "meat"?)"));
    EXPECT_THAT(said(property("angry", "int", "2")),
                HasSubstr(R"(a.tmx:3: warning: the property "angry" is left out: "angry" must be true or false)"));
    EXPECT_THAT(said(property("scale", "int", "900")),
                HasSubstr(R"(a.tmx:3: warning: the property "scale" is left out: "scale" must be a number from)"));
    EXPECT_THAT(said(property("route", "object", "77")), HasSubstr("names no object"));
}

TEST(MapObjects, OneWithNoArtFillsItsRectangle) {
    Stage stage(game_of(tmx(strip, objects(R"(<object type="zone" x="16" width="40" height="8"/>)")))
                    .creature("zone", "on.touch.rat = ['go(gone)']")
                    .creature("rat", "body.size = [2, 2]\ndo = ['move(0)']"));
    stage.spawn("rat", {4, 4});
    stage.run(10);
    EXPECT_EQ(stage.count("zone"), 1);
    stage.run(4);
    EXPECT_EQ(stage.count("zone"), 0);
}

std::vector<Vec2> corners_walked(const std::string& things) {
    Stage stage(game_of(tmx({16, 16}, objects(things))));
    const CreatureId guard = stage.first("patroller");
    std::vector<Vec2> corners;
    for (int tick = 0; tick < 900 && corners.size() < 5; ++tick) {
        const Vec2 at = stage[guard].position;
        const bool is_corner = at.x.raw % Fixed(20).raw == 0 && at.y.raw % Fixed(20).raw == 0;
        if (is_corner && (corners.empty() || corners.back() != at)) corners.push_back(at);
        stage.run();
    }
    return corners;
}

TEST(MapRoutes, ALineIsWalkedThereAndBackAndAPolygonRound) {
    const Vec2 a{20, 20}, b{40, 20}, c{40, 40};
    EXPECT_EQ(corners_walked(R"(<object type="patroller" x="20" y="20"><polyline points="0,0 20,0 20,20"/></object>)"),
              (std::vector{a, b, c, b, a}));
    for (const std::string& field : {property("route", "object", "5"), property("Route", "string", "Beat")}) {
        EXPECT_EQ(corners_walked(R"(<object id="5" name="beat" x="20" y="20"><polygon points="0,0 20,0 20,20"/></object>
            <object type="patroller" x="25" y="21">)" +
                                 properties(field) + "</object>"),
                  (std::vector{a, b, c, a, b}));
    }
    EXPECT_THAT(game_of(tmx(strip, objects(R"(<object type="chaser"><polyline points="0,0 9,0"/></object>)"))).errors(),
                HasSubstr("none of its rules says patrol"));
}

TEST(MapPicture, IsWhatRenderDrawsForAnyLayers) {
    for (std::uint32_t seed = 0; seed < 12; ++seed) {
        std::uint32_t draws = 0;
        const auto any = [&](int below) { return static_cast<int>(random_bits(6, seed, draws++) % below); };
        Image sheet({128, 128});
        for (Color& pixel : sheet.pixels)
            pixel = any(3) == 0 ? clear : Color{static_cast<std::uint8_t>(any(256)), 9, 9, 255};
        std::string layers =
            R"(<tileset firstgid="1" tilewidth="16" tileheight="12"><tileoffset x="-3" y="2"/><image source="sheet.png"/></tileset>)";
        for (int i = 0; i < 2; ++i) {
            std::string csv;
            for (int cell = 0; cell < 36; ++cell)
                csv += fmt::format("{},", any(3) == 0 ? 0U : static_cast<unsigned>(any(8)) << 29 | (1 + any(60)));
            layers += layer({6, 6}, csv, "", properties(property("draw", "string", "under")));
        }
        const std::string map = tmx({6, 6}, layers,
                                    seed % 3 == 0 ? R"(orientation="isometric" tilewidth="16")"
                                                  : R"(orientation="orthogonal" tilewidth="8" renderorder="left-up")");
        const Image exported = picture_of(map, {{"sheet.png", png(sheet)}});
        const World world(game_of(map, "size = [200, 200]").file("sheet.png", png(sheet)).content());
        const Image played = screenshot(world);
        for (int y = 0; y < exported.height; ++y) {
            for (int x = 0; x < exported.width; ++x) {
                if (exported.at(x, y).a == 0) continue;
                ASSERT_EQ(played.at(x - world.camera().x.floor(), y - world.camera().y.floor()), exported.at(x, y))
                    << seed << ": " << x << ", " << y;
            }
        }
    }
}

TEST(MapPicture, TilesAnimateOnTheGamesClock) {
    Stage stage(game_of(
        tmx({1, 1},
            tileset(
                R"(<tile id="0"><animation><frame tileid="4" duration="100"/><frame tileid="5" duration="50"/></animation></tile>)") +
                layer({1, 1}, "1")),
        "size = [8, 8]"));
    std::vector<int> shown;
    for (int i = 0; i < 5; ++i, stage.run(3)) shown.push_back(tiles_in(screenshot(stage.world))[0]);
    EXPECT_THAT(shown, testing::ElementsAre(5, 5, 6, 5, 5));
}

TEST(MapPicture, ParallaxFollowsTheMiddleOfTheScreenAndImagesRepeat) {
    const std::string sky = R"(<imagelayer parallaxx="0.5" repeatx="1"><image source="sky.png"/></imagelayer>)";
    const auto red_at = [&](int hero_x) {
        Stage stage(game_of(tmx({100, 1}, sky + objects(fmt::format(R"(<object type="eye" x="{}" y="4"/>)", hero_x))),
                            "size = [20, 8]")
                        .file("sky.png", png(picture({"rggggggggg"})))
                        .creature("eye", "team = 'players'\nbody.size = [1, 1]"));
        const Image image = screenshot(stage.world);
        return std::ranges::find(image.pixels, red) - image.pixels.begin();
    };
    EXPECT_EQ(red_at(400), 0);
    EXPECT_EQ(red_at(406), 7);
}

TEST(MapPicture, LayersAboveTheCreaturesCoverThemUnlessTheLevelSaysOtherwise) {
    const std::string map =
        tmx({1, 1}, tileset() + objects(R"(<object type="rat" x="4" y="4"/>)") + layer({1, 1}, "7", R"(name="Roof")"));
    const auto seen = [&](const std::string& level) {
        return screenshot(World(game_of(map)
                                    .game("size = [8, 8]\nlevels = [" + level + "]")
                                    .creature("rat", "tint = '#0000ff'")
                                    .content()))
            .at(4, 4);
    };
    EXPECT_EQ(seen("'a.tmx'").r, 6);
    EXPECT_EQ(seen("{ map = 'a.tmx', layers.roof = 'under' }"), blue);
}

}  // namespace
}  // namespace bestiary::test
